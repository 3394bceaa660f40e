package dev.tenon.compiler.lower.joins;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.function.aggregate.WindowFunction;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.lower.Trees;
import dev.tenon.compiler.lower.values.NullOrdering;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.FreshNames;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.JoinTerms;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Query.SetOperation;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Sameness;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.plan.Window;
import dev.tenon.diagnostic.Span;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Writes an as-of join for an engine that has none. The rows of both sides are sorted into one
 * timeline, in which each left row takes the values of the right row before it.
 *
 * <p>A join on the span from each right row to the next would be shorter, but it tests every pair
 * of rows that share a key.
 *
 * <pre>{@code
 *    SELECT a.x, b.y FROM a ASOF JOIN b ON a.t >= b.t
 * => SELECT x, FIRST_VALUE(y) OVER (PARTITION BY partner ORDER BY is_left)
 *    FROM (b UNION ALL a, with the count of b's rows up to each t as partner) QUALIFY is_left = 1
 * }</pre>
 */
final class AsofByWindows {
  private static final Window.Frame SO_FAR =
      new Window.Frame(
          Window.Unit.ROWS,
          new Window.Bound(Window.Side.PRECEDING, null),
          new Window.Bound(Window.Side.CURRENT_ROW, null));
  private static final Expr NULL = Exprs.nullOf(SqlType.NULL);

  private final Join join;
  private final Source right;
  private final JoinTerms terms;
  private final TargetContext target;
  private final Range timeline;
  private final FreshNames names = new FreshNames();

  // The select lists that put each side's rows into the timeline.
  private final List<SelectItem> ofLeft = new ArrayList<>();
  private final List<SelectItem> ofRight = new ArrayList<>();

  AsofByWindows(Join join, Source right, JoinTerms terms, TargetContext target) {
    this.target = target;
    this.join = join;
    this.right = right;
    this.terms = terms;
    this.timeline =
        new Range(
            target.freshName("timeline"), Columns.UNKNOWN, Trees.table(join), List.of(), Span.NONE);
  }

  /**
   * The join's rows.
   *
   * @param wanted columns of either side, with names that differ
   * @param tieBreakers of right rows that tie, the first by these wins
   */
  Select rows(List<Item> wanted, List<Expr> tieBreakers) {
    wanted.forEach(item -> names.reserve(item.column().name()));
    Map<Expr, ColumnRef> carried = new LinkedHashMap<>();
    for (Item item : wanted) {
      Expr value = item.expr();
      carried.put(
          Sameness.key(value),
          isRight(value) ? add(item.column(), NULL, value) : add(item.column(), value, NULL));
    }
    List<Expr> keys = new ArrayList<>();
    terms.keys().forEach(key -> keys.add(shared("asof_key", key.arg(0), key.arg(1))));
    Operation nearest = terms.inequalities().get(0);
    Expr asked =
        terms.leftOnly().isEmpty()
            ? nearest.arg(0)
            : Exprs.when(Exprs.and(terms.leftOnly()), nearest.arg(0), null);
    Expr time = shared("asof_time", asked, nearest.arg(1));
    ColumnRef isLeft = shared("is_left", Exprs.integer(1), Exprs.integer(0));

    Operator op = nearest.op();
    List<SortKey> order = new ArrayList<>();
    order.add(key(time, op == Operator.LT || op == Operator.LE));
    order.add(key(isLeft, op == Operator.LT || op == Operator.GT));
    for (Expr value : deciding(tieBreakers, wanted)) {
      ColumnRef column = carried.get(Sameness.key(value));
      if (column == null) {
        column = add(new Column(names.take("tie_breaker"), value.type()), NULL, value);
      }
      // The winner of a tie is sorted last.
      order.add(new SortKey(column, true, true));
    }

    // The count of right rows up to a row names the last of them. With no time there is none.
    Expr rightRow = Exprs.when(is(isLeft, 0), isLeft, null);
    Expr count =
        AsofJoins.over(AggregateFunction.COUNT.call(rightRow), new Window(keys, order, SO_FAR));
    Item partner =
        new Item(Exprs.when(Exprs.isNotNull(time), count, Exprs.integer(0)), names.take("partner"));
    List<SelectItem> numbered = new ArrayList<>();
    Stream.of(carried.values(), keys, List.of(isLeft))
        .flatMap(Collection::stream)
        .forEach(column -> numbered.add(new Item(column, null)));
    numbered.add(partner);
    return filled(
        Select.of(numbered, over(bothSides())),
        wanted,
        keys,
        timeline.ref(partner.column()),
        isLeft);
  }

  /** Copies each right row's values to the left rows after it, and keeps those. */
  private Select filled(
      Select numbered, List<Item> wanted, List<Expr> keys, Expr partner, Expr isLeft) {
    List<Expr> group = new ArrayList<>(keys);
    group.add(partner);
    Window window = new Window(group, List.of(key(isLeft, false)), SO_FAR);
    List<SelectItem> copies = new ArrayList<>();
    List<SelectItem> result = new ArrayList<>();
    for (Item item : wanted) {
      Expr column = timeline.ref(item.column());
      Expr copy = AsofJoins.over(WindowFunction.FIRST_VALUE.call(column), window);
      copies.add(new Item(isRight(item.expr()) ? copy : column, item.column().name()));
      result.add(new Item(column, null));
    }
    copies.add(new Item(isLeft, null));
    Select filled = Select.of(copies, over(numbered));
    if (join.kind() == JoinType.ASOF) {
      filled = filled.withWhere(Exprs.predicate(Operator.GT, partner, Exprs.integer(0)));
    }
    return Select.of(result, over(filled)).withWhere(is(isLeft, 1));
  }

  private Query bothSides() {
    Select usable = AsofJoins.usable(ofRight, right, terms);
    // A window puts NULL keys together, but under = they match nothing.
    List<Expr> tests = new ArrayList<>(Exprs.conjuncts(usable.where()));
    terms.keys().stream()
        .filter(key -> key.op() == Operator.EQ)
        .forEach(key -> tests.add(Exprs.isNotNull(key.arg(1))));
    return SetOperation.unionAll(
        List.of(usable.withWhere(Exprs.and(tests)), Select.of(ofLeft, join.left())));
  }

  /** Once every wanted value has had its turn, the rows that still tie give the same result. */
  private static List<Expr> deciding(List<Expr> tieBreakers, List<Item> wanted) {
    if (!wanted.stream().allMatch(item -> item.expr().type().isSortable())) {
      return tieBreakers;
    }
    List<Expr> values = wanted.stream().map(item -> Sameness.key(item.expr())).toList();
    int end = tieBreakers.size();
    while (end > 0 && !values.contains(Sameness.key(tieBreakers.get(end - 1)))) {
      end--;
    }
    return tieBreakers.subList(0, end);
  }

  private ColumnRef shared(String stem, Expr left, Expr right) {
    return add(new Column(names.take(stem), AsofJoins.commonType(left, right)), left, right);
  }

  private ColumnRef add(Column column, Expr left, Expr right) {
    ofLeft.add(new Item(left, null));
    ofRight.add(new Item(right, column.name()));
    return timeline.ref(column);
  }

  /** A key whose NULLs may fall anywhere. */
  private SortKey key(Expr value, boolean descending) {
    SortKey ascending = NullOrdering.natural(value, target);
    return descending ? ascending.reversed() : ascending;
  }

  private boolean isRight(Expr value) {
    return Walks.reads(value, right);
  }

  private static Expr is(Expr flag, int value) {
    return Exprs.predicate(Operator.EQ, flag, Exprs.integer(value));
  }

  private Source over(Query query) {
    return new Source(timeline, new Relation.Derived(query));
  }
}
