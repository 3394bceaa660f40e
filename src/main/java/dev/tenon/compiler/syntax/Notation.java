package dev.tenon.compiler.syntax;

/** How the source set out a call and its arguments. */
public enum Notation {
  /** {@code name(a, b)} */
  CALL,
  /** {@code CURRENT_DATE} */
  NILADIC,
  /** {@code a || b}, {@code a LIKE b ESCAPE c} */
  INFIX,
  /** {@code EXTRACT(YEAR FROM a)} */
  EXTRACT,
  /** {@code POSITION(a IN b)} */
  POSITION_IN,
  /** {@code TRIM(LEADING b FROM a)}, whose first argument is the text a. */
  TRIM_FROM,
  /** {@code [a, b]} */
  BRACKETS,
  /** {@code ARRAY[a, b]} */
  ARRAY_BRACKETS;

  public boolean isArray() {
    return this == BRACKETS || this == ARRAY_BRACKETS;
  }
}
