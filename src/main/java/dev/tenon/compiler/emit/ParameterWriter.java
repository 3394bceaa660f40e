package dev.tenon.compiler.emit;

import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.plan.Placeholder;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;

/**
 * Writes parameters in the target's form. A name or a number that the form has no room for follows
 * in a comment. A bare {@code ?} stays one only if the rewrites have left each once and in order.
 */
final class ParameterWriter {
  private final DialectModel dialect;
  private final boolean keepsBare;
  private int written;
  private boolean outOfPlace;

  ParameterWriter(DialectModel dialect, boolean keepsBare) {
    this.dialect = dialect;
    this.keepsBare = keepsBare;
  }

  /** Whether the query has to be written again, with a number for each bare parameter. */
  boolean needsNumbers() {
    return outOfPlace;
  }

  String write(Placeholder.Bound parameter, Span at) {
    String named = dialect.syntax().namedParameter();
    String numbered = dialect.syntax().numberedParameter();
    String name = parameter.name();
    if (parameter.byPlace() && keepsBare && dialect.syntax().hasBareParameter()) {
      outOfPlace |= ++written != parameter.number();
      return "?";
    }
    if (named != null && (!name.isEmpty() || numbered == null)) {
      return named + (name.isEmpty() ? "p" + parameter.number() : name);
    }
    if (numbered != null) {
      return numbered + parameter.number() + (name.isEmpty() ? "" : " /* " + name + " */");
    }
    if (parameter.byPlace()) {
      throw new TenonException(
          ErrorCode.UNSUPPORTED,
          "the SQL for "
              + dialect
              + " repeats or moves this parameter, and a bare ? would take another's value; name the parameters, as in :since",
          at);
    }
    return "? /* " + (name.isEmpty() ? String.valueOf(parameter.number()) : name) + " */";
  }
}
