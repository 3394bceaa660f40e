package dev.tenon.compiler.lookup;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.plan.Comparisons;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.FreshNames;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.diagnostic.Span;
import dev.tenon.spec.Tolerance;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The {@code changes} port: one row for each cell in which the rows of a pair differ.
 *
 * @param pairs the inner join of the two inputs
 * @param keys what tells the pair, under the names to show
 */
public record Changes(Join pairs, List<Item> keys, List<Cell> cells) {
  private static final Column PLACE = Column.of("n", SqlType.INTEGER);
  private static final List<String> FIXED = List.of("column", "left", "right");

  /**
   * A column that both inputs have.
   *
   * @param differs 1 or 0
   */
  public record Cell(
      Expr.ColumnRef left, Expr.ColumnRef right, Expr differs, boolean hasTolerance) {
    /** NULL equals NULL. Shapes and JSON, which few engines compare, go by their text. */
    public static Cell of(
        Expr.ColumnRef left, Expr.ColumnRef right, @Nullable Tolerance tolerance) {
      boolean asText = left.type().isSpatial() || left.type().kind() == SqlType.Kind.JSON;
      List<Expr.When> same = new ArrayList<>();
      same.add(
          new Expr.When(
              Comparisons.compare(
                  Operator.NULL_SAFE_EQ,
                  asText ? Terms.printed(left) : left,
                  asText ? Terms.printed(right) : right,
                  left.at()),
              Exprs.integer(0)));
      if (tolerance != null) {
        same.add(new Expr.When(Within.of(left, right, tolerance).condition(), Exprs.integer(0)));
      }
      return new Cell(
          left,
          right,
          new Expr.Case(same, Exprs.integer(1), SqlType.INTEGER, left.at()),
          tolerance != null);
    }
  }

  /** The same, from a list of the pairs that differ, which a run then finds only once. */
  public Changes listed(Pairing pairing, Ctes ctes) {
    if (!Paired.is(pairs)
        || !Pairing.isStored(pairing.left())
        || !Pairing.isStored(pairing.right())) {
      return this;
    }
    List<Expr> rows = Paired.rowNumbers(pairing.on());
    Select differing =
        Select.of(
                List.of(
                    Terms.item(rows.get(0), "left_row"),
                    Terms.item(rows.get(1), "right_row"),
                    Terms.item(Exprs.integer(1), "pass_no")),
                pairs)
            .withWhere(anyDiffers());
    Name list = ctes.definePairs("changed_pairs", Paired.flattened(differing));
    From.Source source =
        new From.Source(
            new Range(Objects.requireNonNull(pairing.pairs()).range().alias(), PairList.COLUMNS),
            new Relation.CteRef(list));
    return new Changes(
        pairs.withOn(Paired.condition(source, rows.get(0), rows.get(1))), keys, cells);
  }

  /** The keys, then {@code column}, {@code left} and {@code right}, which are text. */
  public Query query() {
    FreshNames names = new FreshNames();
    FIXED.forEach(name -> names.reserve(Name.plain(name)));
    List<Expr> values = new ArrayList<>(keys.stream().map(Item::expr).toList());
    cells.forEach(cell -> values.addAll(List.of(cell.differs(), cell.left(), cell.right())));
    List<SelectItem> inner = new ArrayList<>();
    values.forEach(value -> inner.add(Terms.item(value, "c" + (inner.size() + 1))));
    inner.add(Terms.item(Exprs.integer(1), "one"));
    // Only the pairs with a change are repeated for each column.
    From.Source changed =
        From.Source.derived(Name.plain("changed"), Select.of(inner, pairs).withWhere(anyDiffers()));
    From.Source columns = columnList();
    Expr place = columns.range().ref(PLACE);
    List<SelectItem> items = new ArrayList<>();
    for (Item key : keys) {
      items.add(new Item(changed.range().ref(items.size()), names.take(key.column().name())));
    }
    IntFunction<Expr> ofColumn =
        offset -> {
          List<Expr.When> each = new ArrayList<>();
          for (int i = 0; i < cells.size(); i++) {
            Expr value = changed.range().ref(keys.size() + 3 * i + offset);
            each.add(
                new Expr.When(
                    Terms.equal(place, Exprs.integer(i)),
                    offset == 0 ? value : Terms.printed(value)));
          }
          SqlType type = offset == 0 ? SqlType.INTEGER : SqlType.VARCHAR;
          return each.isEmpty() ? Exprs.nullOf(type) : new Expr.Case(each, null, type, Span.NONE);
        };
    items.add(Terms.item(columns.range().ref(0), FIXED.get(0)));
    items.add(Terms.item(ofColumn.apply(1), FIXED.get(1)));
    items.add(Terms.item(ofColumn.apply(2), FIXED.get(2)));
    return Select.of(items, Terms.cross(changed, columns))
        .withWhere(Terms.equal(ofColumn.apply(0), Exprs.integer(1)));
  }

  /**
   * The pairs that differ: the keys, each column of both inputs, then each one's {@link
   * Cell#differs}.
   */
  public Query sideBySide() {
    FreshNames names = new FreshNames();
    List<SelectItem> items = new ArrayList<>();
    keys.forEach(key -> items.add(new Item(key.expr(), names.take(key.column().name()))));
    for (Cell cell : cells) {
      String name = cell.left().column().name().text();
      items.add(new Item(cell.left(), names.take(Name.plain("left " + name))));
      items.add(new Item(cell.right(), names.take(Name.plain("right " + name))));
    }
    cells.forEach(cell -> items.add(new Item(cell.differs(), names.take("differs"))));
    return Select.of(items, pairs).withWhere(anyDiffers());
  }

  /** One CASE, which an engine cannot mistake for a condition to join on. */
  private Expr anyDiffers() {
    Expr any =
        Exprs.or(
            cells.stream().map(cell -> Terms.equal(cell.differs(), Exprs.integer(1))).toList());
    return Terms.equal(Exprs.flag(any), Exprs.integer(1));
  }

  /** The columns' names, with their places hidden, as the row numbers of a file are. */
  private From.Source columnList() {
    List<List<Expr>> rows = new ArrayList<>();
    cells.forEach(
        cell ->
            rows.add(
                List.of(
                    Exprs.integer(rows.size()), Exprs.text(cell.left().column().name().text()))));
    Column name = Column.of("column_name", SqlType.VARCHAR);
    Range range =
        new Range(
            Name.plain("compared"),
            Columns.of(List.of(name)),
            "compared",
            List.of(PLACE.name()),
            Span.NONE);
    return new From.Source(
        range,
        new Relation.Derived(new Query.Values(rows, Columns.of(List.of(PLACE, name)), Span.NONE)));
  }
}
