package dev.tenon;

import dev.tenon.compiler.lower.Refusals;
import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.TenonException;
import java.util.List;

/**
 * SQL that may be translated only in part.
 *
 * @param sql the translation. If there are causes, each is marked in it with {@link #MARK}, which
 *     no engine runs.
 * @param causes all that stands in the way, in the order of the source; none if the SQL is whole
 */
public record Draft(String sql, List<Cause> causes) {
  /** What stands on the line above each part that is not translated. */
  public static final String MARK = "<<UNTRANSLATED>>";

  /**
   * One part that is not translated.
   *
   * @param subject what it has in common with other causes of its kind, such as "the function
   *     INITCAP"
   */
  public record Cause(String subject, Diagnostic problem) {}

  public Draft {
    causes = List.copyOf(causes);
  }

  /** The draft of a source that could not be read at all: its own text, below the marks. */
  public static Draft of(SourceText source, TenonException refusal) {
    Refusals refusals = new Refusals();
    refusals.add(refusal);
    return refusals.above(source.text());
  }

  /** The SQL if it is whole; else an error with every cause. */
  public String whole() {
    requireWhole();
    return sql;
  }

  /** Throws an error with every cause, if there is any. */
  public void requireWhole() {
    if (!causes.isEmpty()) {
      throw new TenonException(causes.stream().map(Cause::problem).toList());
    }
  }
}
