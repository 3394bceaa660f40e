package dev.tenon.compiler.lower.joins;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.JoinFeature;
import dev.tenon.compiler.dialect.ValueFeature;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Expr.Subquery;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.JoinTerms;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A semi or anti join on one inequality, without listing pairs: {@code a < b} has a partner if
 * {@code a < MAX(b)}. It would be wrong for two, such as {@code a < b AND c < d}, since the
 * greatest b and d may be in different rows.
 *
 * <pre>{@code
 *    FROM a SEMI JOIN b ON a.t < b.t
 * => FROM a WHERE a.t < (SELECT MAX(b.t) FROM b)
 * }</pre>
 */
final class MinMaxFilter {
  private MinMaxFilter() {}

  /** Whether, keys aside, one inequality ties the sides, and its right operand has extremes. */
  static boolean fits(Join join, JoinTerms terms, TargetContext target) {
    if (!target.has(JoinFeature.MIN_MAX)
        || !terms.others().isEmpty()
        || terms.inequalities().size() != 1
        || join.right().sources().stream().anyMatch(Source::isDependent)) {
      return false;
    }
    Operation comparison = terms.inequalities().get(0);
    SqlType type = comparison.arg(1).type();
    // Every type that has < has MAX, but some have only <>.
    boolean hasExtremes =
        type.isNumber()
            || type.isTemporal()
            || type.kind() == SqlType.Kind.VARCHAR
            || (type.isUnknown() && comparison.op() != Operator.NE);
    return hasExtremes && !type.isFloat() && !Walks.any(comparison, Subquery.class::isInstance);
  }

  /** The WHERE term that stands for the join, or null if it is not of this kind. */
  static @Nullable Expr term(Join join, JoinTerms terms, TargetContext target) {
    if (!terms.keys().isEmpty() || !fits(join, terms, target)) {
      return null;
    }
    Operation comparison = terms.inequalities().get(0);
    SqlType type = comparison.arg(1).type();
    List<AggregateFunction> extremes =
        switch (comparison.op()) {
          case LT, LE -> List.of(AggregateFunction.MAX);
          case GT, GE -> List.of(AggregateFunction.MIN);
          default -> List.of(AggregateFunction.MIN, AggregateFunction.MAX);
        };
    List<Expr> tests = new ArrayList<>();
    for (AggregateFunction extreme : extremes) {
      Expr value = extreme.call(comparison.arg(1));
      Select query =
          Select.of(List.of(new Item(value, null)), join.right())
              .withWhere(terms.rightFilter())
              .withGrouping(Select.Grouping.ALL_ROWS);
      Expr scalar =
          new Subquery(Expr.SubqueryKind.SCALAR, null, query, type, comparison.arg(1).at());
      tests.add(comparison.withArgs(List.of(comparison.arg(0), scalar)));
    }
    List<Expr> all = new ArrayList<>(terms.leftOnly());
    all.add(Exprs.or(tests));
    Expr matches = Exprs.and(all);
    if (join.kind() == JoinType.SEMI) {
      return matches;
    }
    return target.has(ValueFeature.BOOLEANS)
        ? Exprs.not(Exprs.coalesce(matches, Exprs.FALSE))
        : Exprs.predicate(Operator.EQ, Exprs.flag(matches), Exprs.integer(0));
  }
}
