package dev.tenon.doctor;

import static dev.tenon.compiler.ports.Counting.arithmetic;
import static dev.tenon.compiler.ports.Counting.column;
import static dev.tenon.compiler.ports.Counting.compare;
import static dev.tenon.compiler.ports.Counting.countRows;
import static dev.tenon.compiler.ports.Counting.derived;
import static dev.tenon.compiler.ports.Counting.firstColumns;
import static dev.tenon.compiler.ports.Counting.item;
import static dev.tenon.compiler.ports.Counting.keyItems;
import static dev.tenon.compiler.ports.Counting.max;
import static dev.tenon.compiler.ports.Counting.sum;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.function.aggregate.WindowFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Window;
import dev.tenon.engine.ValueText;
import dev.tenon.spec.JoinType;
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

  /** A class that is counted, but too large and dull to rank for examples. */
  static final int NO_EXAMPLES = -1;

  private static final int TOTALS = 5;
  private static final Name KEYS = Name.plain("doctor_keys");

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
      if (row.get(TOTALS) != null) {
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

  private static Query query(Keys keys) {
    List<Expr> values = new ArrayList<>(keys.key);
    values.addAll(keys.nearly);
    List<SelectItem> items = keyItems(values);
    items.addAll(
        List.of(
            item(keys.rows, "n"), item(keys.partners, "partners"), item(keys.classOf, "class_no")));
    Select classified = keys.select.withItems(items);

    Source totals = derived("totals", totalsByClass(reference(classified)));
    Source examples = derived("examples", examplesByClass(reference(classified), values.size()));
    List<Expr> answer = new ArrayList<>(firstColumns(totals, TOTALS));
    answer.add(column(examples, "n"));
    answer.add(column(examples, "partners"));
    answer.addAll(firstColumns(examples, values.size()));
    Expr sameClass =
        Exprs.predicate(Operator.EQ, column(totals, "class_no"), column(examples, "class_no"));
    Select body =
        Select.of(keyItems(answer), Join.of(JoinType.LEFT, totals, examples, sameClass))
            .withOrderBy(ranking(examples, values.size()));
    return Query.With.of(List.of(new Query.Cte(KEYS, classified)), body);
  }

  private static Source reference(Select classified) {
    return new Source(new Range(KEYS, classified.columns()), new Relation.CteRef(KEYS));
  }

  private static Select totalsByClass(Source keys) {
    Expr number = column(keys, "class_no");
    return Select.of(
            List.of(
                item(number, "class_no"),
                item(countRows(), "key_count"),
                item(sum(column(keys, "n")), "row_count"),
                item(sum(pairs(keys)), "pairs"),
                item(max(column(keys, "partners")), "most")),
            keys)
        .withGrouping(Select.Grouping.by(List.of(number)));
  }

  private static Select examplesByClass(Source keys, int width) {
    Expr number = column(keys, "class_no");
    Expr rank = over(WindowFunction.ROW_NUMBER.call(), List.of(number), ranking(keys, width));
    return Select.of(List.of(SelectItem.Star.of(keys.range())), keys)
        .withWhere(compare(number, Operator.NE, NO_EXAMPLES))
        .withQualify(compare(rank, Operator.LE, EXAMPLES));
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
