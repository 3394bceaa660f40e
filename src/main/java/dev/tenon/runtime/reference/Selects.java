package dev.tenon.runtime.reference;

import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.function.aggregate.WindowFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Window;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The clauses of one SELECT that follow FROM. */
final class Selects {
  /** The joined rows that make one result row: a group, or a single row. */
  private final class Unit {
    final List<Joined> rows;
    final Expressions values;

    Unit(List<Joined> rows, Joined first) {
      this.rows = rows;
      this.values = evaluator.at(first, call -> overRows(call, this));
    }
  }

  private final Evaluator evaluator;
  private final Select select;
  private final IdentityHashMap<Expr.Call, Map<Unit, Long>> rowNumbers = new IdentityHashMap<>();
  private final IdentityHashMap<Expr.Call, Set<Unit>> takenOnce = new IdentityHashMap<>();
  private List<Unit> units = List.of();

  Selects(Evaluator evaluator, Select select) {
    this.evaluator = evaluator;
    this.select = select;
  }

  List<List<@Nullable Object>> rows(List<Joined> joined, Joined outer) {
    List<Joined> kept =
        joined.stream().filter(row -> evaluator.at(row).holds(select.where())).toList();
    units = units(kept, outer).stream().filter(unit -> unit.values.holds(select.having())).toList();
    List<Unit> shown = units.stream().filter(unit -> unit.values.holds(select.qualify())).toList();
    if (select.columns().isOpen()) {
      throw NoAnswer.unknown("a star over unknown columns");
    }
    List<Expr> items = Stars.expand(select, "verify").stream().map(SelectItem.Item::expr).toList();
    Function<Unit, List<@Nullable Object>> output = unit -> each(items, unit.values::output);
    if (select.distinct()) {
      shown =
          groups(shown, unit -> each(items, unit.values::value)).stream()
              .map(group -> group.get(0))
              .toList();
    }
    Select.Limit limit = select.limit();
    if (limit != null) {
      List<Unit> sorted = sorted(shown, select.orderBy());
      int from = (int) Math.min(limit.offset(), sorted.size());
      int to =
          limit.count() == null
              ? sorted.size()
              : from + (int) Math.min(limit.count(), sorted.size() - from);
      for (int cut : List.of(from, to)) {
        requireNoTie(sorted, cut, select.orderBy(), output, "LIMIT");
      }
      shown = sorted.subList(from, to);
    }
    return shown.stream().map(output).toList();
  }

  private List<Unit> units(List<Joined> rows, Joined outer) {
    Select.Grouping grouping = select.grouping();
    if (grouping == null) {
      return rows.stream().map(row -> new Unit(List.of(row), row)).toList();
    }
    if (grouping.sets() != null) {
      throw NoAnswer.unknown("grouping sets");
    }
    if (grouping.keys().isEmpty()) {
      return List.of(new Unit(rows, outer));
    }
    return groups(rows, row -> each(grouping.keys(), evaluator.at(row)::value)).stream()
        .map(group -> new Unit(group, group.get(0)))
        .toList();
  }

  private static <T> List<List<T>> groups(List<T> rows, Function<T, List<@Nullable Object>> key) {
    Map<List<@Nullable Object>, List<T>> groups = new LinkedHashMap<>();
    for (T row : rows) {
      groups.computeIfAbsent(Scalars.keys(key.apply(row)), unused -> new ArrayList<>()).add(row);
    }
    return List.copyOf(groups.values());
  }

  private static List<@Nullable Object> each(
      List<Expr> exprs, Function<Expr, @Nullable Object> valueOf) {
    List<@Nullable Object> values = new ArrayList<>(exprs.size());
    exprs.forEach(expr -> values.add(valueOf.apply(expr)));
    return values;
  }

  private static List<Unit> sorted(List<Unit> rows, List<SortKey> keys) {
    return rows.stream().sorted(order(keys)).toList();
  }

  private static Comparator<Unit> order(List<SortKey> keys) {
    return (a, b) -> {
      for (SortKey key : keys) {
        int order =
            Scalars.compare(
                a.values.value(key.expr()),
                b.values.value(key.expr()),
                key.nullsFirst() != key.descending());
        if (order != 0) {
          return key.descending() ? -order : order;
        }
      }
      return 0;
    };
  }

  /** An engine may put rows that tie on either side of the cut, so they have to be alike. */
  private static void requireNoTie(
      List<Unit> sorted,
      int cut,
      List<SortKey> keys,
      Function<Unit, List<@Nullable Object>> content,
      String clause) {
    if (cut == 0
        || cut == sorted.size()
        || order(keys).compare(sorted.get(cut - 1), sorted.get(cut)) != 0) {
      return;
    }
    List<Unit> tied =
        sorted.stream().filter(unit -> order(keys).compare(unit, sorted.get(cut)) == 0).toList();
    if (groups(tied, content).size() > 1) {
      throw NoAnswer.undefined(clause + " has an order with ties");
    }
  }

  private @Nullable Object overRows(Expr.Call call, Unit unit) {
    Window window = call.modifiers().over();
    if (window == null) {
      return aggregate(call, unit.rows);
    }
    if (call.is(WindowFunction.TAKEN_ONCE)) {
      return takenOnce.computeIfAbsent(call, unused -> takeOnce(call, window)).contains(unit);
    }
    if (!call.is(WindowFunction.ROW_NUMBER)) {
      throw NoAnswer.unknown("the window function " + call.function().id());
    }
    return rowNumbers.computeIfAbsent(call, unused -> number(window)).get(unit);
  }

  private Set<Unit> takeOnce(Expr.Call call, Window window) {
    Set<Unit> taken = new HashSet<>();
    Set<List<@Nullable Object>> used = new HashSet<>();
    for (Unit unit : sorted(units, window.orderBy())) {
      List<List<@Nullable Object>> rows =
          List.of(
              Arrays.asList(0, unit.values.value(call.arg(0))),
              Arrays.asList(1, unit.values.value(call.arg(1))));
      if (Collections.disjoint(used, rows)) {
        used.addAll(rows);
        taken.add(unit);
      }
    }
    return taken;
  }

  private Map<Unit, Long> number(Window window) {
    Map<Unit, Long> numbers = new HashMap<>();
    for (List<Unit> part : groups(units, unit -> each(window.partitionBy(), unit.values::value))) {
      List<Unit> sorted = sorted(part, window.orderBy());
      for (int i = 0; i < sorted.size(); i++) {
        if (i > 0
            && order(window.orderBy()).compare(sorted.get(i - 1), sorted.get(i)) == 0
            && !content(sorted.get(i - 1)).equals(content(sorted.get(i)))) {
          throw NoAnswer.undefined("ROW_NUMBER has an order with ties");
        }
        numbers.put(sorted.get(i), i + 1L);
      }
    }
    return numbers;
  }

  private List<@Nullable Object> content(Unit unit) {
    List<Expr> columns =
        Stars.known(SelectItem.Star.of(null), select.from()).stream()
            .map(SelectItem.Item::expr)
            .toList();
    return Scalars.keys(each(columns, unit.values::output));
  }

  private @Nullable Object aggregate(Expr.Call call, List<Joined> rows) {
    boolean counts = call.is(AggregateFunction.COUNT) || call.is(AggregateFunction.COUNT_ROWS);
    boolean isExtreme = call.is(AggregateFunction.MIN) || call.is(AggregateFunction.MAX);
    List<Object> values = new ArrayList<>();
    for (Joined row : rows) {
      Expressions at = evaluator.at(row);
      Object value = call.args().isEmpty() ? (Object) true : at.value(call.args().get(0));
      if (value != null && at.holds(call.modifiers().filter())) {
        values.add(value);
      }
    }
    if (call.modifiers().distinct()) {
      values =
          groups(values, Collections::<@Nullable Object>singletonList).stream()
              .map(group -> group.get(0))
              .toList();
    }
    if (!counts && !isExtreme && !call.is(AggregateFunction.SUM)) {
      throw NoAnswer.unknown("the function " + call.function().id());
    }
    if (counts) {
      return (long) values.size();
    }
    if (values.isEmpty()) {
      return null;
    }
    if (isExtreme) {
      Comparator<Object> order = Scalars::compare;
      return call.is(AggregateFunction.MIN)
          ? Collections.min(values, order)
          : Collections.max(values, order);
    }
    BigDecimal sum = BigDecimal.ZERO;
    for (Object value : values) {
      if (!(value instanceof Number number)) {
        throw NoAnswer.unknown("a SUM of " + value);
      }
      sum = sum.add(Scalars.decimal(number));
    }
    return call.type().isFloat() ? (Object) sum.doubleValue() : sum;
  }
}
