package dev.tenon.compiler.plan;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.diagnostic.Span;
import java.util.List;

/** The alias and columns of one FROM item. Two ranges are the same only if they are one object. */
public final class Range {
  private final Name alias;
  private final Columns columns;
  private final String table;
  private final List<Name> hidden;
  private final Span at;

  /**
   * Makes a range.
   *
   * @param table what errors call the table whose columns or types are missing
   * @param hidden helper columns, such as a row number: conditions read them and stars omit them.
   *     They are not among {@code columns}.
   */
  public Range(Name alias, Columns columns, String table, List<Name> hidden, Span at) {
    this.alias = alias;
    this.columns = columns;
    this.table = table;
    this.hidden = hidden;
    this.at = at;
  }

  public Range(Name alias, Columns columns) {
    this(alias, columns, alias.text(), List.of(), Span.NONE);
  }

  public Name alias() {
    return alias;
  }

  public Columns columns() {
    return columns;
  }

  public String table() {
    return table;
  }

  public List<Name> hidden() {
    return hidden;
  }

  public Span at() {
    return at;
  }

  public Expr.ColumnRef ref(Column column) {
    return new Expr.ColumnRef(this, column, Span.NONE);
  }

  /** A reference to the known column at that place, from 0. */
  public Expr.ColumnRef ref(int place) {
    return ref(columns.known().get(place));
  }

  @Override
  public String toString() {
    return alias.text();
  }
}
