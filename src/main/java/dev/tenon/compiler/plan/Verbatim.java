package dev.tenon.compiler.plan;

import dev.tenon.catalog.Columns;
import dev.tenon.catalog.SqlType;
import dev.tenon.diagnostic.Span;
import org.jspecify.annotations.Nullable;

/**
 * Source text that Tenon does not read, such as a Jinja macro. It is written back unchanged for the
 * plan's home dialect and is an error for any other.
 *
 * @param why what it is or why it was not read, as a phrase: "a Jinja macro"
 * @param at the place of what could not be read, which may be a part of the text
 * @param reading for a query, as much of it as could be bound; only its joins are looked at
 * @param partial whether the text, found inside a reading, cannot be written on its own
 */
public record Verbatim(String text, String why, Span at, @Nullable Query reading, boolean partial)
    implements Query, Expr, Relation {
  public Verbatim(String text, String why, Span at) {
    this(text, why, at, null, false);
  }

  @Override
  public Columns columns() {
    return Columns.UNKNOWN;
  }

  @Override
  public SqlType type() {
    return SqlType.UNKNOWN;
  }
}
