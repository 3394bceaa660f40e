package dev.tenon.compiler.lookup;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.plan.ColumnMapper;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.FreshNames;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.Stars;
import java.util.ArrayList;
import java.util.List;

/**
 * A source that stands in for a range: it has the range's columns, and perhaps more hidden ones.
 */
record Extended(Range original, From.Source source) {
  static Extended of(From.Source source) {
    return new Extended(source.range(), source);
  }

  /** The range's columns, hidden ones too. */
  static List<SelectItem> wholeRow(Range range) {
    List<SelectItem> items = new ArrayList<>(Stars.known(SelectItem.Star.of(range), null));
    range.hidden().forEach(name -> items.add(new Item(hidden(range, name), null)));
    return items;
  }

  private static Expr hidden(Range range, Name name) {
    return range.ref(new Column(name, SqlType.BIGINT));
  }

  /** With a hidden column for each value, all read from joins that hold this source. */
  Extended plus(From from, String stem, List<Expr> values) {
    Range range = source.range();
    FreshNames names = new FreshNames();
    range.columns().known().forEach(column -> names.reserve(column.name()));
    range.hidden().forEach(names::reserve);
    List<SelectItem> items = wholeRow(range);
    List<Name> hidden = new ArrayList<>(range.hidden());
    for (Expr value : values) {
      Name name = names.take(stem);
      hidden.add(name);
      items.add(new Item(value, name));
    }
    Range wider = new Range(range.alias(), range.columns(), range.table(), hidden, range.at());
    return new Extended(
        original, new From.Source(wider, new Relation.Derived(Select.of(items, from))));
  }

  /** The column that {@link #plus} added so many places before the last. */
  Expr added(int fromLast, SqlType type) {
    List<Name> hidden = source.range().hidden();
    return source.range().ref(new Column(hidden.get(hidden.size() - 1 - fromLast), type));
  }

  /** An expression over the original range, as one over this source. */
  Expr read(Expr expr) {
    return new ColumnMapper(
            List.of(original),
            null,
            ref -> new Expr.ColumnRef(source.range(), ref.column(), ref.at()))
        .expr(expr);
  }
}
