package dev.tenon.doctor;

import static dev.tenon.compiler.ports.Counting.arithmetic;
import static dev.tenon.compiler.ports.Counting.column;
import static dev.tenon.compiler.ports.Counting.compare;
import static dev.tenon.compiler.ports.Counting.derived;
import static dev.tenon.compiler.ports.Counting.firstColumns;
import static dev.tenon.compiler.ports.Counting.item;
import static dev.tenon.compiler.ports.Counting.keyItems;

import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.function.aggregate.WindowFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Window;
import dev.tenon.engine.ValueText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Keys sorted into numbered classes, with the totals and a few examples of each, from one query.
 */
final class Breakdown {
  static final int EXAMPLES = 5;

  /** A class that is counted, but too dull for examples. */
  static final int NO_EXAMPLES = -1;

  private static final int TOTALS = 5;

  private final Map<Integer, Group> groups = new TreeMap<>();

  /**
   * The keys of one or more classes.
   *
   * @param pairs the rows' partners, added up
   */
  record Group(long keys, long rows, long pairs, long mostPartners, List<Example> examples) {
    static final Group EMPTY = new Group(0, 0, 0, 0, List.of());

    Group plus(Group other) {
      List<Example> both = new ArrayList<>(examples);
      both.addAll(other.examples);
      both.sort(Comparator.comparingLong(Example::rows).reversed());
      return new Group(
          keys + other.keys,
          rows + other.rows,
          pairs + other.pairs,
          Math.max(mostPartners, other.mostPartners),
          List.copyOf(both.subList(0, Math.min(both.size(), EXAMPLES))));
    }
  }

  /**
   * What to break down.
   *
   * @param select gives one row for each key; its select list is not used
   */
  record Keys(
      Select select, List<Expr> key, List<Expr> nearly, Expr rows, Expr partners, Expr classOf) {}

  Breakdown(Questions questions, Keys keys) {
    int width = keys.key.size();
    for (List<@Nullable Object> row : questions.rows(query(keys))) {
      Group group =
          groups.computeIfAbsent(
              (int) Questions.count(row.get(0)),
              unused ->
                  new Group(
                      Questions.count(row.get(1)),
                      Questions.count(row.get(2)),
                      Questions.count(row.get(3)),
                      Questions.count(row.get(4)),
                      new ArrayList<>()));
      if (Questions.count(row.get(0)) != NO_EXAMPLES) {
        List<@Nullable String> values = texts(row.subList(TOTALS + 2, row.size()));
        group.examples.add(
            new Example(
                values.subList(0, width),
                Questions.count(row.get(TOTALS)),
                Questions.count(row.get(TOTALS + 1)),
                values.subList(width, values.size())));
      }
    }
  }

  Group of(int number) {
    return groups.getOrDefault(number, Group.EMPTY);
  }

  /** The classes that pass the test, taken together. */
  Group where(IntPredicate test) {
    return groups.keySet().stream()
        .filter(test::test)
        .map(this::of)
        .reduce(Group.EMPTY, Group::plus);
  }

  Group all() {
    return where(number -> true);
  }

  private static List<@Nullable String> texts(List<@Nullable Object> values) {
    List<@Nullable String> texts = new ArrayList<>();
    values.forEach(value -> texts.add(ValueText.of(value)));
    return Collections.unmodifiableList(texts);
  }

  /**
   * Windows read the keys once. With a CTE for that, DuckDB would test every pair of a range join.
   */
  private static Query query(Keys keys) {
    List<Expr> values = new ArrayList<>(keys.key);
    values.addAll(keys.nearly);
    List<SelectItem> items = keyItems(values);
    items.addAll(
        List.of(
            item(keys.rows, "n"), item(keys.partners, "partners"), item(keys.classOf, "class_no")));
    Source classified = derived("classified", keys.select.withItems(items));
    Expr rows = column(classified, "n");
    Expr partners = column(classified, "partners");
    List<Expr> ofClass = List.of(column(classified, "class_no"));
    List<Expr> answer = new ArrayList<>(ofClass);
    for (Expr.Call total :
        List.of(
            AggregateFunction.COUNT_ROWS.call(),
            AggregateFunction.SUM.call(rows),
            AggregateFunction.SUM.call(pairs(classified)),
            AggregateFunction.MAX.call(partners))) {
      answer.add(over(total, ofClass, List.of()));
    }
    answer.addAll(List.of(rows, partners));
    answer.addAll(firstColumns(classified, values.size()));
    List<SortKey> ranking = ranking(classified, values.size());
    return Select.of(keyItems(answer), classified)
        .withQualify(
            compare(
                over(WindowFunction.ROW_NUMBER.call(), ofClass, ranking), Operator.LE, EXAMPLES))
        .withOrderBy(ranking);
  }

  static Expr over(Expr.Call call, List<Expr> partitionBy, List<SortKey> orderBy) {
    return call.withModifiers(call.modifiers().withOver(new Window(partitionBy, orderBy, null)));
  }

  private static List<SortKey> ranking(Source keys, int width) {
    List<SortKey> order = new ArrayList<>();
    order.add(new SortKey(pairs(keys), true, false));
    order.add(new SortKey(column(keys, "n"), true, false));
    firstColumns(keys, width).forEach(value -> order.add(SortKey.of(value)));
    return order;
  }

  private static Expr pairs(Source keys) {
    return arithmetic(Operator.TIMES, column(keys, "n"), column(keys, "partners"));
  }
}
