package dev.tenon.compiler.dialect;

/**
 * How text is read and written.
 *
 * @param literalPrefix what stands before a string, such as {@code N}
 */
public record SyntaxRules(Pipes pipes, String literalPrefix) {
  /** What {@code ||} is, and how tightly it binds. */
  public enum Pipes {
    /** More loosely than {@code +}. */
    CONCAT,
    CONCAT_AS_PLUS,
    CONCAT_AS_TIMES,
    /** More tightly than {@code *}. */
    CONCAT_FIRST,
    /** It is OR; so {@code &&} is AND, and {@code !} binds as a sign does. */
    OR
  }
}
