package dev.tenon.compiler.ports;

import static dev.tenon.compiler.ports.Counting.column;
import static dev.tenon.compiler.ports.Counting.compare;
import static dev.tenon.compiler.ports.Counting.countRows;
import static dev.tenon.compiler.ports.Counting.derived;
import static dev.tenon.compiler.ports.Counting.firstColumns;
import static dev.tenon.compiler.ports.Counting.item;
import static dev.tenon.compiler.ports.Counting.keyItems;
import static dev.tenon.compiler.ports.Counting.sum;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.spec.JoinType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * How many partners the rows on one side of a join have, by key. A partner is a row of the other
 * side for which the condition holds, whatever the join type then does with the pair.
 *
 * @param source has the keys, then {@link #rows} and {@link #partners}
 * @param keys the values that the side is matched on, as the join reads them
 */
public record Partners(Source source, List<Expr> keys) {
  /** The joins of a FROM clause, in the order in which they apply. */
  public static List<Join> steps(From from) {
    Deque<Join> steps = new ArrayDeque<>();
    Deque<From> pending = new ArrayDeque<>(List.of(from));
    while (!pending.isEmpty()) {
      if (pending.pop() instanceof Join join) {
        steps.addFirst(join);
        pending.push(join.left());
        pending.push(join.right());
      }
    }
    return List.copyOf(steps);
  }

  /** The inputs on that side whose columns the condition reads; all of them if it reads none. */
  public static List<Range> inputs(Join join, From side) {
    Expr on = join.on();
    List<Range> read =
        side.sources().stream()
            .filter(source -> on != null && Walks.reads(on, source))
            .map(Source::range)
            .toList();
    return read.isEmpty() ? side.visibleRanges() : read;
  }

  /** The name of a side in a report: the aliases of its {@link #inputs}. */
  public static String name(Join join, From side) {
    return String.join(", ", inputs(join, side).stream().map(Range::toString).toList());
  }

  /**
   * The keys of one side, which is {@code join.left()} or {@code join.right()}, that have a
   * partner.
   */
  public static Partners matched(Join join, From side) {
    return of(join, side, SplitCondition.keys(join, side), false);
  }

  /** Every key of one side, with or without a partner. The join is neither as-of nor lateral. */
  public static Partners all(Join join, From side) {
    return of(join, side, SplitCondition.keys(join, side), true);
  }

  /**
   * By the keys that a lookup states. Rows of one key may differ in how many partners they have, so
   * it has a row for each such number.
   */
  public static Partners ofLookup(Join join, From side, List<Expr> keys, boolean withUnmatched) {
    Partners byRow = of(join, side, keys, withUnmatched);
    List<SelectItem> items = keyItems(byRow.keyColumns());
    items.add(item(sum(byRow.rows()), "n"));
    items.add(item(byRow.partners(), "partners"));
    List<Expr> groups = new ArrayList<>(byRow.keyColumns());
    groups.add(byRow.partners());
    return new Partners(
        derived("p", Select.of(items, byRow.source).withGrouping(Select.Grouping.by(groups))),
        keys);
  }

  private static Partners of(Join join, From side, List<Expr> keys, boolean withUnmatched) {
    boolean isLeft = side == join.left();
    Join matching = join.withKind(matchingKind(join));
    KeyCounts.Sides sides = KeyCounts.Sides.of(matching, keys, null, SqlType.BIGINT);
    KeyCounts own = isLeft ? sides.left() : sides.right();
    KeyCounts other = isLeft ? sides.right() : sides.left();

    List<Expr> groups = new ArrayList<>(own == null ? sides.values() : own.keyColumns());
    Expr rows = own == null ? Exprs.integer(1) : AggregateFunction.MAX.call(own.rows());
    Expr partners = other == null ? countRows() : sum(other.rows());
    Join pairs = sides.join();
    if (withUnmatched && own != null && other != null) {
      pairs =
          Join.of(
              JoinType.LEFT,
              own.source(),
              other.source(),
              pairs.on() == null ? Exprs.TRUE : pairs.on());
    }
    List<SelectItem> items = keyItems(sides.values());
    items.add(item(rows, "n"));
    items.add(item(partners, "partners"));
    Select select = Select.of(items, pairs).withGrouping(Select.Grouping.by(groups));
    if (groups.isEmpty()) {
      select = select.withHaving(compare(countRows(), Operator.GT, 0));
    }
    return new Partners(derived("p", select), keys);
  }

  private static JoinType matchingKind(Join join) {
    return switch (join.kind()) {
      case ASOF, ASOF_LEFT -> JoinType.ASOF;
      case CROSS, OTHER -> join.kind();
      default -> join.on() == null ? JoinType.CROSS : JoinType.INNER;
    };
  }

  public List<Expr> keyColumns() {
    return firstColumns(source, keys.size());
  }

  /** How many of the side's rows have the key. */
  public Expr rows() {
    return column(source, "n");
  }

  /** How many partners each of them has. */
  public Expr partners() {
    return column(source, "partners");
  }
}
