package dev.tenon.compiler.dialect;

import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * How text is read and written.
 *
 * @param literalPrefix what stands before a string, such as {@code N}
 * @param parameters the forms of a parameter, with blanks between: {@code :name}, {@code $1} or
 *     {@code ?}
 */
public record SyntaxRules(Pipes pipes, String literalPrefix, String parameters) {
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

  /** What starts a named parameter; null if there are none. */
  public @Nullable String namedParameter() {
    return parameterPrefix("name");
  }

  /** What starts a numbered parameter; null if there are none. */
  public @Nullable String numberedParameter() {
    return parameterPrefix("1");
  }

  public boolean hasBareParameter() {
    return List.of(parameters.split(" ", -1)).contains("?");
  }

  private @Nullable String parameterPrefix(String ending) {
    return Stream.of(parameters.split(" ", -1))
        .filter(form -> form.endsWith(ending))
        .map(form -> Strings.CS.removeEnd(form, ending))
        .findFirst()
        .orElse(null);
  }
}
