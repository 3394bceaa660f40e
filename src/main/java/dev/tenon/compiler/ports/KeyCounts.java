package dev.tenon.compiler.ports;

import static dev.tenon.compiler.ports.Counting.arithmetic;
import static dev.tenon.compiler.ports.Counting.column;
import static dev.tenon.compiler.ports.Counting.compare;
import static dev.tenon.compiler.ports.Counting.countRows;
import static dev.tenon.compiler.ports.Counting.derived;
import static dev.tenon.compiler.ports.Counting.firstColumns;
import static dev.tenon.compiler.ports.Counting.item;
import static dev.tenon.compiler.ports.Counting.keyItems;
import static dev.tenon.compiler.ports.Counting.sum;
import static dev.tenon.compiler.ports.Counting.totals;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.JoinType;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a FROM clause, counted by key. A join is counted by joining the counts of its sides,
 * so a key with a million rows on each side costs one row, not a million million.
 *
 * @param source has one row for each combination of the keys: the keys, then the count
 */
public record KeyCounts(Source source, List<Expr> keys) {
  /** Counts exactly. */
  public static KeyCounts of(String alias, From from, List<Expr> keys) {
    return of(alias, from, keys, SqlType.BIGINT);
  }

  private static KeyCounts of(String alias, From from, List<Expr> keys, SqlType countType) {
    if (from instanceof Join join) {
      Sides sides = Sides.of(join, keys, null, countType);
      return grouped(alias, Select.of(List.of(), sides.join), sides.values, sides.weight(), keys);
    }
    Expr one = countType.isFloat() ? Expr.Cast.of(Exprs.integer(1), countType) : null;
    return grouped(alias, Select.of(List.of(), from), keys, one, keys);
  }

  /** Counts the rows that the select reads and keeps, whatever its select list. */
  public static KeyCounts ofRows(String alias, Select rows, List<Expr> keys) {
    return grouped(alias, rows, keys, null, keys);
  }

  /**
   * One row with the column {@code n}: how many rows of the FROM clause pass the filter.
   *
   * @param countType BIGINT, or DOUBLE where the count may overflow that
   */
  public static Select total(From from, @Nullable Expr filter, SqlType countType) {
    if (from instanceof Join join) {
      Sides sides = Sides.of(join, List.of(), filter, countType);
      return totals(sides.join, item(sum(sides.weight()), "n")).withWhere(sides.filter);
    }
    return totals(from, item(countRows(), "n")).withWhere(filter);
  }

  private static KeyCounts grouped(
      String alias, Select rows, List<Expr> values, @Nullable Expr weight, List<Expr> keys) {
    if (!values.stream().allMatch(value -> value instanceof Expr.ColumnRef)) {
      // Not every engine sees that an expression in the select list is the one in GROUP BY.
      List<SelectItem> items = keyItems(values);
      if (weight != null) {
        items.add(item(weight, "n"));
      }
      Source named = derived(alias + "_rows", rows.withItems(items));
      return grouped(
          alias,
          Select.of(List.of(), named),
          firstColumns(named, values.size()),
          weight == null ? null : column(named, "n"),
          keys);
    }
    List<SelectItem> items = keyItems(values);
    Expr count = weight == null ? countRows() : sum(weight);
    items.add(item(count, "n"));
    Select counts = rows.withItems(items).withGrouping(Select.Grouping.by(values));
    // With no GROUP BY, no rows would still give a row, which would then find partners.
    return new KeyCounts(
        derived(
            alias, values.isEmpty() ? counts.withHaving(compare(count, Operator.GT, 0)) : counts),
        keys);
  }

  /** The column that holds one of the keys. */
  public Expr key(Expr key) {
    return source.range().ref(keys.indexOf(key));
  }

  public List<Expr> keyColumns() {
    return firstColumns(source, keys.size());
  }

  /** The column that holds the count. */
  public Expr rows() {
    return source.range().ref(keys.size());
  }

  /** Whether the side reads the inputs before it, and so has no rows of its own. */
  public static boolean isLateral(From side) {
    return side instanceof Source source && source.isDependent();
  }

  /**
   * A join of the counts of two sides.
   *
   * @param right null where the right side is joined as it is
   * @param values the values that were asked for, as they are read from this join
   */
  record Sides(
      Join join,
      KeyCounts left,
      @Nullable KeyCounts right,
      List<Expr> values,
      @Nullable Expr filter) {

    static Sides of(Join join, List<Expr> values, @Nullable Expr filter, SqlType countType) {
      requireCondition(join);
      Set<Expr> parts = new LinkedHashSet<>();
      Reading.of(
          join,
          values,
          filter,
          part -> {
            parts.add(part);
            return part;
          });
      KeyCounts left = KeyCounts.of("l", join.left(), partsOf(join.left(), parts), countType);
      KeyCounts right =
          keepsRightRows(join)
              ? null
              : KeyCounts.of("r", join.right(), partsOf(join.right(), parts), countType);
      Reading read =
          Reading.of(
              join,
              values,
              filter,
              part ->
                  left.keys.contains(part)
                      ? left.key(part)
                      : right == null ? part : right.key(part));
      Join counts =
          new Join(
              join.kind(),
              left.source,
              right == null ? read.right : right.source,
              read.on,
              Join.Form.PLAIN,
              join.at());
      return new Sides(counts, left, right, read.values, read.filter);
    }

    /** How many rows one row of this join stands for. */
    Expr weight() {
      Expr leftRows = orOne(left.rows(), join.kind().keepsRight());
      return right == null || join.kind().isFilter()
          ? leftRows
          : arithmetic(Operator.TIMES, leftRows, orOne(right.rows(), join.kind().keepsLeft()));
    }

    private static Expr orOne(Expr rows, boolean mayBeMissing) {
      return mayBeMissing ? Exprs.coalesce(rows, Exprs.integer(1)) : rows;
    }

    private static List<Expr> partsOf(From side, Set<Expr> parts) {
      return parts.stream().filter(part -> Walks.reads(part, side)).toList();
    }
  }

  /** An as-of join breaks ties on all the columns of its right side. */
  private static boolean keepsRightRows(Join join) {
    return join.kind().isAsof() || isLateral(join.right());
  }

  /** Everything that reads a join's sides, with the parts that it takes from them replaced. */
  private record Reading(From right, @Nullable Expr on, List<Expr> values, @Nullable Expr filter) {
    static Reading of(
        Join join, List<Expr> values, @Nullable Expr filter, UnaryOperator<Expr> replace) {
      List<From> sides = List.of(join.left(), join.right());
      Rewriter columns = SplitCondition.columnReplacer(sides, replace);
      // After an outer join, coalesce(b.x, 0) is not what it was on b's own rows.
      UnaryOperator<Expr> afterJoin =
          part ->
              (Walks.reads(part, join.left()) ? join.kind().keepsRight() : join.kind().keepsLeft())
                  ? columns.expr(part)
                  : replace.apply(part);
      return new Reading(
          isLateral(join.right())
              ? SplitCondition.columnReplacer(List.of(join.left()), replace).from(join.right())
              : join.right(),
          join.on() == null ? null : SplitCondition.replaceParts(join.on(), sides, replace),
          values.stream()
              .map(value -> SplitCondition.replaceValues(value, sides, afterJoin))
              .toList(),
          filter == null ? null : SplitCondition.replaceParts(filter, sides, afterJoin));
    }
  }

  private static void requireCondition(Join join) {
    if (join.kind() == JoinType.OTHER) {
      throw new TenonException(
          ErrorCode.UNSUPPORTED,
          "Tenon does not know which rows a %s join keeps, so it cannot count them; use a standard type"
              .formatted(join.form().words()),
          join.at());
    }
    if (join.on() == null && join.form().mergesKeys()) {
      for (Source source : join.sources()) {
        if (source.range().columns().isOpen()) {
          throw Stars.needsColumns(source.range(), "Counting this join's rows", join.at());
        }
      }
    }
  }
}
