package dev.tenon.compiler.lookup;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.TextForm;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.JoinTerms;
import dev.tenon.compiler.plan.Sameness;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.spec.JoinType;
import dev.tenon.spec.Take;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * {@code take} and {@code once} on equal keys, with no list of pairs: the rows of each key are
 * numbered, and the join asks for the first, or for equal numbers.
 *
 * <pre>
 * a JOIN (SELECT *, ROW_NUMBER() OVER (PARTITION BY k ORDER BY seq) nth FROM b) b
 *   ON a.k = b.k AND b.nth = 1
 * </pre>
 */
record Ranking(Extended left, Extended right, Expr on) {
  /** Whether all rows of a key have the same partners. */
  static boolean fits(Rule rule, Side left, Side right) {
    List<Expr.Operation> keys = keys(rule, left, right);
    return rule.takesOne()
        && rule.distances().isEmpty()
        && keys.size() == Exprs.conjuncts(rule.condition()).size()
        && keys.stream().allMatch(Ranking::groupsAsItCompares);
  }

  static List<Expr.Operation> keys(Rule rule, Side left, Side right) {
    return JoinTerms.of(Join.of(JoinType.INNER, left.source(), right.source(), rule.condition()))
        .keys();
  }

  /**
   * Not so where two unequal values can equal one of the other side: long decimals beside a float,
   * or 1.0 and 1.00 in a file's column of text beside a number.
   */
  static boolean groupsAsItCompares(Expr.Operation key) {
    return key.arg(0).type().isFloat() == key.arg(1).type().isFloat()
        && !Walks.any(key, part -> part instanceof Expr.ColumnRef ref && isMixed(ref.column()));
  }

  private static boolean isMixed(Column column) {
    return column.type().isText() && TextForm.has(column, TextForm.Trait.RESPELT);
  }

  /** Ranks {@link Side#unnumbered}. */
  static Ranking of(Rule rule, Side left, Side right) {
    List<Expr.Operation> keys = keys(rule, left, right);
    Extended first = rule.once() ? ranked(left, keys, 0, false) : left.withoutNumbers();
    Extended second = ranked(right, keys, 1, rule.take() == Take.LAST);
    Expr wanted = rule.once() ? first.added(0, SqlType.BIGINT) : Exprs.integer(1);
    return new Ranking(
        first,
        second,
        Terms.and(
            first.read(second.read(rule.condition())),
            Terms.equal(second.added(0, SqlType.BIGINT), wanted)));
  }

  private static Extended ranked(
      Side side, List<Expr.Operation> keys, int operand, boolean backwards) {
    Extended rows = side.withoutNumbers();
    List<Expr> partition = keys.stream().map(key -> rows.read(key.arg(operand))).toList();
    Set<Expr> constant = partition.stream().map(Sameness::key).collect(Collectors.toSet());
    List<SortKey> order = new ArrayList<>();
    for (SortKey key : side.order()) {
      if (order.isEmpty() || !constant.contains(Sameness.key(key.expr()))) {
        order.add(backwards ? key.reversed() : key);
      }
    }
    return rows.plus(rows.source(), "nth", List.of(Terms.rowNumber(partition, order)));
  }
}
