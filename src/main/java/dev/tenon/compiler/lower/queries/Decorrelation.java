package dev.tenon.compiler.lower.queries;

import dev.tenon.compiler.function.aggregate.WindowFunction;
import dev.tenon.compiler.lower.Trees;
import dev.tenon.compiler.plan.ColumnMapper;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Expr.Subquery;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.FreshNames;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Stability;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.plan.Window;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A subquery less what it reads from outside. One that groups, ranks or limits its rows does so for
 * each value of the key that tied it to the outside, which therefore has to be an equality.
 */
final class Decorrelation {
  private final Range range;
  private final String purpose;
  private final Set<Range> own = new HashSet<>();
  private final FreshNames names = new FreshNames();
  private final List<SelectItem> items = new ArrayList<>();
  private final List<Expr> terms = new ArrayList<>();
  private final Map<String, Expr> values = new HashMap<>();
  private Select rows;

  private Decorrelation(Select inner, Range range, String purpose) {
    this.rows = StarsToColumns.byRange(inner, purpose);
    this.range = range;
    this.purpose = purpose;
    Walks.sources(inner).forEach(source -> own.add(source.range()));
    inner.columns().known().forEach(column -> names.reserve(column.name()));
    items.addAll(rows.items());
  }

  /** Null if something that it reads from outside cannot be moved out. */
  static @Nullable Decorrelation of(Select inner, Range range, String purpose) {
    Decorrelation result = new Decorrelation(inner, range, purpose);
    return result.move() && Walks.outerColumns(result.rows).isEmpty() ? result : null;
  }

  Select rows() {
    return rows;
  }

  /** The conditions that the select around it now has to test. */
  List<Expr> terms() {
    return terms;
  }

  /** The columns that the select around it now has to work out, by the keys of their names. */
  Map<String, Expr> values() {
    return values;
  }

  /**
   * Makes each of {@link #values} read a column of those inputs. An aggregate of outer columns
   * alone would belong to the outer select.
   */
  void tieValuesTo(From inputs) {
    if (values.values().stream().allMatch(value -> Walks.reads(value, inputs))) {
      return;
    }
    Item one = new Item(Exprs.integer(1), names.take("tie"));
    rows = rows.withItems(Stream.concat(rows.items().stream(), Stream.of(one)).toList());
    Expr always = Exprs.predicate(Operator.EQ, range.ref(one.column()), one.expr());
    values.replaceAll(
        (name, value) -> Walks.reads(value, inputs) ? value : Exprs.when(always, value, null));
  }

  /** Whether it has one row, whatever the rows around it. */
  boolean isOneRow() {
    return rows.from() == null && rows.isBare() && terms.isEmpty();
  }

  /** Aggregates over all rows give one row, so each can be a subquery of its own. */
  private boolean moveAggregates() {
    for (Item item : Stars.expand(rows, purpose)) {
      values.put(
          item.column().name().key(),
          new Subquery(
              Expr.SubqueryKind.SCALAR,
              null,
              rows.withItems(List.of(item)),
              item.expr().type(),
              item.expr().at()));
    }
    boolean eachAggregates =
        rows.items().stream()
            .allMatch(
                item ->
                    item instanceof Item single
                        && Walks.any(
                            single.expr(),
                            expr -> expr instanceof Call call && call.isAggregate()));
    boolean stable = Stability.holds(rows);
    rows = Select.of(List.of(new Item(Exprs.integer(1), names.take("one"))), null);
    return eachAggregates && stable;
  }

  private boolean move() {
    if (Select.Grouping.ALL_ROWS.equals(rows.grouping())
        && rows.withWhere(null).withGrouping(null).isBare()) {
      return moveAggregates();
    }
    Map<Boolean, List<Expr>> tests =
        Exprs.conjuncts(rows.where()).stream()
            .collect(Collectors.partitioningBy(this::readsOutside));
    List<Expr> staying = Objects.requireNonNull(tests.get(false));
    List<Expr> moving = Objects.requireNonNull(tests.get(true));
    rows = rows.withWhere(staying.isEmpty() ? null : Exprs.and(staying));
    if (!rows.withWhere(null).withOrderBy(List.of()).isBare() || !Windows.calls(rows).isEmpty()) {
      return moveKeys(moving);
    }
    List<Range> inputs = rows.from() == null ? List.of() : Trees.ranges(rows.from());
    ColumnMapper exposing = new ColumnMapper(inputs, purpose, ref -> exposed(ref, "inner_value"));
    terms.addAll(exposing.exprs(moving));
    for (SelectItem entry : rows.items()) {
      if (entry instanceof Item item && readsOutside(item.expr())) {
        values.put(item.column().name().key(), exposing.expr(item.expr()));
        items.remove(item);
      }
    }
    if (items.isEmpty()) {
      exposed(Exprs.integer(1), "one");
    }
    rows = rows.withItems(items).withOrderBy(List.of());
    return Stability.holds(
        Select.of(
            values.values().stream().<SelectItem>map(value -> new Item(value, null)).toList(),
            null));
  }

  private boolean moveKeys(List<Expr> tests) {
    List<Expr> keys = new ArrayList<>();
    for (Expr test : tests) {
      if (!readsInside(test)) {
        terms.add(test);
        continue;
      }
      int inner =
          test instanceof Operation equality
                  && equality.op().isEquality()
                  && readsOutside(equality.arg(0))
              ? 1
              : 0;
      if (!(test instanceof Operation equality)
          || !equality.op().isEquality()
          || readsOutside(equality.arg(inner))
          || readsInside(equality.arg(1 - inner))) {
        return false;
      }
      keys.add(equality.arg(inner));
      terms.add(
          equality.withArgs(
              List.of(exposed(equality.arg(inner), "outer_key"), equality.arg(1 - inner))));
    }
    Select.Grouping grouping = rows.grouping();
    if (grouping != null) {
      // With no key of its own, it has a row even for an outer value that meets none.
      if (grouping.keys().isEmpty() || grouping.sets() != null) {
        return false;
      }
      rows = rows.withGrouping(Select.Grouping.by(both(grouping.keys(), keys)));
    }
    rows =
        Windows.map(
            rows.withItems(List.copyOf(items)),
            call -> {
              Window over = Windows.of(call);
              return call.over(
                  new Window(both(keys, over.partitionBy()), over.orderBy(), over.frame()));
            });
    return rows.limit() == null || keys.isEmpty() || limitEach(keys, rows.limit());
  }

  private boolean limitEach(List<Expr> keys, Select.Limit limit) {
    if (!Windows.calls(rows).isEmpty() || (rows.distinct() && rows.columns().isOpen())) {
      return false;
    }
    List<SortKey> order =
        new ArrayList<>(Rewriter.map(rows.orderBy(), key -> key.withExpr(Exprs.value(key.expr()))));
    if (rows.distinct()) {
      Stars.expand(rows, purpose).forEach(item -> order.add(SortKey.of(item.expr())));
    }
    Expr place =
        exposed(
            (rows.distinct() ? WindowFunction.DENSE_RANK : WindowFunction.ROW_NUMBER)
                .call()
                .over(new Window(keys, order, null)),
            "place");
    if (limit.offset() > 0) {
      terms.add(Exprs.predicate(Operator.GT, place, Exprs.integer(limit.offset())));
    }
    if (limit.count() != null && limit.count() <= Long.MAX_VALUE - limit.offset()) {
      terms.add(Exprs.predicate(Operator.LE, place, Exprs.integer(limit.offset() + limit.count())));
    }
    rows = rows.withItems(items).withOrderBy(List.of()).withLimit(null);
    return true;
  }

  private Expr exposed(Expr value, String stem) {
    Item item = new Item(value, names.take(stem));
    items.add(item);
    return range.ref(item.column());
  }

  private boolean readsOutside(Expr expr) {
    return Walks.any(expr, inner -> inner instanceof ColumnRef ref && !own.contains(ref.range()));
  }

  private boolean readsInside(Expr expr) {
    return rows.from() != null && Walks.reads(expr, rows.from());
  }

  private static List<Expr> both(List<Expr> first, List<Expr> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
