package dev.tenon.compiler.specbind;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.lookup.Side;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.FreshNames;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SortKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An input as a FROM item.
 *
 * @param rowNumber a hidden column that counts its rows from 1
 * @param marker a hidden column that is never NULL
 * @param sorted the rows before they were numbered, if nothing else has changed since
 */
record BoundInput(
    From.Source source, @Nullable Name rowNumber, @Nullable Name marker, @Nullable Sorted sorted) {
  record Sorted(From.Source source, List<SortKey> order) {}

  BoundInput(From.Source source, @Nullable Name rowNumber, @Nullable Name marker) {
    this(source, rowNumber, marker, null);
  }

  BoundInput(From.Source source) {
    this(source, null, null);
  }

  Range range() {
    return source.range();
  }

  Expr position() {
    return hidden(rowNumber);
  }

  Side side() {
    return sorted == null
        ? Side.of(source, position())
        : new Side(source, position(), sorted.source, sorted.order);
  }

  /** This input as a lookup has extended it. */
  BoundInput as(From.Source other) {
    return new BoundInput(
        other,
        rowNumber != null && other.range().hidden().contains(rowNumber) ? rowNumber : null,
        marker);
  }

  Expr hidden(@Nullable Name name) {
    return range().ref(new Column(Objects.requireNonNull(name), SqlType.BIGINT));
  }

  /** Every column, by name where they are known. */
  List<SelectItem> everyColumn() {
    Range range = range();
    if (range.columns().isOpen()) {
      return List.of(SelectItem.Star.of(range));
    }
    return range.columns().known().stream()
        .<SelectItem>map(column -> new Item(range.ref(column), null))
        .toList();
  }

  /** A subquery of this input under the same alias, which keeps the row number. */
  BoundInput selecting(List<SelectItem> items) {
    if (rowNumber == null) {
      return new BoundInput(subquery(items, List.of()));
    }
    return numbered(items, position());
  }

  BoundInput numbered(List<SelectItem> items, Expr number) {
    Name name = freeName("row_num", Select.of(items, source).columns());
    return new BoundInput(subquery(items, List.of(new Item(number, name))), name, null);
  }

  /** This input with a marker, which tells its rows from the padding of an outer join. */
  BoundInput marked() {
    if (rowNumber != null) {
      return new BoundInput(source, rowNumber, rowNumber);
    }
    Name name = freeName("present", range().columns());
    return new BoundInput(
        subquery(everyColumn(), List.of(new Item(Exprs.integer(1), name))), null, name);
  }

  static Name freeName(String stem, Columns columns) {
    FreshNames names = new FreshNames();
    columns.known().forEach(column -> names.reserve(column.name()));
    return names.take(stem);
  }

  private From.Source subquery(List<SelectItem> items, List<Item> helpers) {
    List<SelectItem> all = new ArrayList<>(items);
    all.addAll(helpers);
    Range range = range();
    return new From.Source(
        new Range(
            range.alias(),
            Select.of(items, source).columns(),
            range.table(),
            helpers.stream().map(helper -> helper.column().name()).toList(),
            range.at()),
        new Relation.Derived(Select.of(all, source)));
  }
}
