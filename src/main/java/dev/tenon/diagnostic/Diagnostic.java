package dev.tenon.diagnostic;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One problem.
 *
 * @param message the cause, and after a semicolon the fix
 * @param field the part of a spec at fault, such as {@code simple.match[1].left}
 * @param remedies the settings through which the fix is made, if any
 */
public record Diagnostic(
    ErrorCode code, String message, Span at, @Nullable String field, List<Remedy> remedies) {
  private static final int CONTEXT = 60;

  public Diagnostic {
    remedies = List.copyOf(remedies);
  }

  public Diagnostic(ErrorCode code, String message, Span at, @Nullable String field) {
    this(code, message, at, field, List.of());
  }

  public Diagnostic(ErrorCode code, String message, Span at) {
    this(code, message, at, null);
  }

  public Diagnostic inField(String name) {
    return new Diagnostic(code, message, at, name, remedies);
  }

  public Diagnostic withMessage(String other) {
    return new Diagnostic(code, other, at, field, remedies);
  }

  /** This problem with more settings that would get past it. */
  public Diagnostic fixedBy(Remedy... more) {
    return new Diagnostic(
        code,
        message,
        at,
        field,
        Stream.concat(remedies.stream(), Stream.of(more)).distinct().toList());
  }

  /** The line, from 1, or 0 where the problem has no place. */
  public int line() {
    return at.line();
  }

  /** The column, from 1, or 0 where the problem has no place. */
  public int column() {
    return at.column();
  }

  /** The place, the code and the message, then the source line with a mark under the fault. */
  public String render() {
    String headline = "error[" + code.id() + "]: " + message;
    if (!at.isKnown()) {
      return field == null ? headline : field + ": " + headline;
    }
    String text = at.source().text();
    int from = Math.max(at.lineStart(), at.start() - CONTEXT);
    int markEnd = Math.min(Math.min(at.end(), at.lineEnd()), at.start() + CONTEXT);
    int to = Math.min(at.lineEnd(), markEnd + CONTEXT);
    String before = (from > at.lineStart() ? "..." : "") + text.substring(from, at.start());
    String after = text.substring(at.start(), to) + (to < at.lineEnd() ? "..." : "");
    String number = Integer.toString(line());
    return String.join(
        "\n",
        at.source().name() + ":" + number + ":" + column() + ": " + headline,
        "  " + number + " | " + (before + after).replaceAll("\\p{Cntrl}", " "),
        " ".repeat(number.length() + 2)
            + " | "
            + " ".repeat(before.codePointCount(0, before.length()))
            + "^".repeat(Math.max(1, text.codePointCount(at.start(), markEnd))));
  }
}
