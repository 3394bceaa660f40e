package dev.tenon.compiler.lower.joins;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.lower.Trees;
import dev.tenon.compiler.plan.ColumnMapper;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.Exposure;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.JoinTerms;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Semi and anti joins as ordinary joins, for engines that refuse EXISTS or run it slowly.
 *
 * <pre>{@code
 *    FROM a ANTI JOIN b ON a.k = b.k
 * => FROM a LEFT JOIN b ON a.k = b.k WHERE b.k IS NULL
 * }</pre>
 */
final class FilterByJoin {
  /** The join that takes the filter join's place, and the term that WHERE then needs. */
  record Result(Join join, @Nullable Expr filter) {}

  private FilterByJoin() {}

  /** Joins to the right side: to its distinct keys, if keys are all that the condition needs. */
  static Result onPartners(Join join, JoinTerms terms, TargetContext target, String purpose) {
    Expr on = Objects.requireNonNull(join.on());
    From right = join.right();
    if (terms.onlyKeys()) {
      Exposure keys = new Exposure(alias(right, target), Trees.table(right));
      List<Expr> matches = new ArrayList<>();
      for (Operation key : terms.keys()) {
        matches.add(key.withArgs(List.of(key.arg(0), keys.expose(key.arg(1), "key_value"))));
      }
      matches.addAll(terms.leftOnly());
      Expr filter = terms.rightFilter();
      return joinTo(join, keys, Exprs.and(matches), right, filter, true);
    }
    for (ColumnRef witness : inOrder(JoinTerms.notNull(on), on)) {
      if (right instanceof Source source && source.range() == witness.range()) {
        return new Result(join.withKind(JoinType.LEFT), Exprs.isNull(witness));
      }
    }
    Exposure values = new Exposure(alias(right, target), Trees.table(right));
    Expr matches =
        new ColumnMapper(Trees.ranges(right), purpose, ref -> values.expose(ref, "")).expr(on);
    return joinTo(join, values, matches, right, null, false);
  }

  /** Joins, on equalities alone, to the distinct left values that have a partner. */
  static Result onMatchedValues(
      Join join, JoinTerms terms, TargetContext target, CteScope scope, String purpose) {
    Expr on = Objects.requireNonNull(join.on());
    target.requireStable(join.left(), scope, purpose);
    Exposure matched = new Exposure(target.freshName("matched"), Trees.table(join.left()));
    new ColumnMapper(Trees.ranges(join.left()), purpose, ref -> matched.expose(ref, "")).expr(on);
    Set<ColumnRef> notNull = JoinTerms.notNull(on);
    Expr same = matched.sameValues(notNull);
    From left = narrowed(join.left(), on);
    // Some engines take a condition with no equality only in WHERE.
    return terms.keys().isEmpty()
        ? joinTo(join, matched, same, Join.of(JoinType.CROSS, left, join.right(), null), on, true)
        : joinTo(join, matched, same, Join.of(JoinType.INNER, left, join.right(), on), null, true);
  }

  /** The left side less later steps that only drop rows or add columns that are not read. */
  private static From narrowed(From left, Expr on) {
    From from = left;
    while (from instanceof Join join
        && join.kind().passesLeftFilter()
        && !Walks.reads(on, join.right())) {
      from = join.left();
    }
    return from;
  }

  private static Result joinTo(
      Join join, Exposure values, Expr on, From from, @Nullable Expr filter, boolean distinct) {
    Expr witness = null;
    if (join.kind() == JoinType.ANTI) {
      // A user's column will do only if no matched row can hold NULL in it.
      witness =
          inOrder(JoinTerms.notNull(on), on).stream()
              .filter(ref -> ref.range() == values.range())
              .findFirst()
              .orElseGet(() -> values.expose(Exprs.integer(1), "found"));
    }
    Source partners = values.source(values.select(from).withWhere(filter).withDistinct(distinct));
    JoinType kind = witness == null ? JoinType.INNER : JoinType.LEFT;
    return new Result(
        new Join(kind, join.left(), partners, on, Join.Form.PLAIN, join.at()),
        witness == null ? null : Exprs.isNull(witness));
  }

  /** The columns in the order in which the condition reads them, so that the SQL never varies. */
  private static List<ColumnRef> inOrder(Set<ColumnRef> columns, Expr on) {
    return Walks.find(on, ColumnRef.class::isInstance).stream()
        .map(ColumnRef.class::cast)
        .filter(ref -> columns.contains(ref.range().ref(ref.column())))
        .toList();
  }

  private static Name alias(From right, TargetContext target) {
    return right instanceof Source source ? source.range().alias() : target.freshName("partners");
  }
}
