package dev.tenon.compiler.calcite;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.DynamicRecordType;
import org.jspecify.annotations.Nullable;

/**
 * A select that is being put together from Calcite nodes, bottom up. Each node is merged into the
 * block below it where SQL allows, so that the result is flat.
 */
final class Block {
  /** The block's select, but for its list, which is {@link #fields}. */
  Select select;

  /** What each field of the last node holds. */
  List<Expr> fields;

  /** The query itself while the block only reads all of it. */
  @Nullable Query whole;

  Block(@Nullable From from, List<Expr> fields) {
    this.select = Select.of(List.of(), from);
    this.fields = fields;
  }

  /** Whether the rows are those of FROM and WHERE, one for one. */
  boolean isUngrouped() {
    return select.grouping() == null
        && !select.distinct()
        && select.limit() == null
        && !hasWindow();
  }

  /** Whether the rows are those of the FROM clause, one for one. */
  boolean isBareFrom() {
    return select.from() != null && select.where() == null && isUngrouped();
  }

  boolean hasWindow() {
    return fields.stream()
        .filter(field -> !isColumn(field))
        .anyMatch(field -> Walks.any(field, Block::isWindow));
  }

  private static boolean isWindow(Expr expr) {
    return expr instanceof Expr.Call call && call.modifiers().over() != null;
  }

  static boolean isColumn(Expr field) {
    return field instanceof Expr.ColumnRef;
  }

  /** Whether the field stands for the columns of its range that no schema lists. */
  static boolean isRest(Expr field) {
    return field instanceof Expr.ColumnRef ref && isRest(ref.column().name().text());
  }

  static boolean isRest(String fieldName) {
    return DynamicRecordType.isDynamicStarColName(fieldName);
  }

  /** The select, with these output names. */
  Query query(List<Name> names) {
    if (whole != null && whole.columns().names().equals(names.stream().map(Name::text).toList())) {
      return whole;
    }
    List<SelectItem> items = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      Expr field = fields.get(i);
      if (isRest(field)) {
        items.add(star(((Expr.ColumnRef) field).range(), items));
      } else {
        boolean keepsName =
            field instanceof Expr.ColumnRef ref && ref.column().name().equals(names.get(i));
        items.add(new Item(field, keepsName ? null : names.get(i)));
      }
    }
    // SQL has no select without columns.
    return select.withItems(
        items.isEmpty() ? List.of(new Item(Exprs.integer(1), Name.plain("one"))) : items);
  }

  /** A star, which takes in the range's listed columns where they stand just before it. */
  private static SelectItem star(Range range, List<SelectItem> before) {
    List<Column> listed = range.columns().known();
    int from = before.size() - listed.size();
    boolean allListed =
        from >= 0
            && IntStream.range(0, listed.size())
                .allMatch(
                    i ->
                        before.get(from + i) instanceof Item item
                            && item.expr().equals(range.ref(i)));
    if (allListed) {
      before.subList(from, before.size()).clear();
      return SelectItem.Star.of(range);
    }
    return new SelectItem.Star(
        range, listed.stream().map(Column::name).toList(), List.of(), Span.NONE);
  }
}
