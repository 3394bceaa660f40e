package dev.tenon.compiler.plan;

import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Template;
import org.jspecify.annotations.Nullable;

/**
 * A function with one stated meaning, from the catalog, or one that only its own dialect knows.
 *
 * @param name the catalog's name for it, or the name as written if it is not {@code known}
 * @param stable whether equal arguments always give the same value within one run of the ports
 * @param source the dialect in which the call was written, if it was
 * @param written the call as the source wrote it, with the arguments in its holes
 */
public record Function(
    String name,
    Kind kind,
    boolean known,
    boolean stable,
    TextUse textUse,
    @Nullable DialectModel source,
    @Nullable Template written) {
  public Function(String name, Kind kind, boolean known, boolean stable, TextUse textUse) {
    this(name, kind, known, stable, textUse, null, null);
  }

  /** How many rows a call reads. */
  public enum Kind {
    SCALAR,
    AGGREGATE,
    /** Only with OVER. */
    WINDOW
  }

  /** Whether the result depends on a collation. Lowering then corrects the text arguments. */
  public enum TextUse {
    NONE,
    /** It tests text for equality, as LIKE, NULLIF and STRPOS do. */
    MATCHES,
    /** It orders text and gives one of the values, as MIN and GREATEST do. */
    ORDERS
  }
}
