package dev.tenon.compiler.lower.joins;

import dev.tenon.compiler.dialect.Workaround;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.JoinTerms;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.List;

/**
 * Leaves an outer, semi or anti join with no key two inequalities and one other term. DuckDB 2.0
 * counts the wrong rows as unmatched when its range join has both a third comparison and a further
 * term, as in {@code x >= w AND x <= e AND y >= s AND id % 2 = 0}. CASE keeps the rest together.
 */
public final class RangeJoinResidual {
  private RangeJoinResidual() {}

  public static Join apply(Join join, TargetContext target) {
    JoinType kind = join.kind();
    if (!target.has(Workaround.ONE_RANGE_RESIDUAL)
        || join.on() == null
        || !(kind.isFilter() || kind.keepsRight() || kind == JoinType.LEFT)
        || !Exprs.is(join.on(), Operator.AND)) {
      return join;
    }
    List<Expr> all = new ArrayList<>();
    for (Expr term : Exprs.conjuncts(join.on())) {
      if (term instanceof Operation between && between.op() == Operator.BETWEEN) {
        all.add(Exprs.predicate(Operator.GE, between.arg(0), between.arg(1)));
        all.add(Exprs.predicate(Operator.LE, between.arg(0), between.arg(2)));
      } else {
        all.add(term);
      }
    }
    if (all.size() < 4 || !JoinTerms.of(join).keys().isEmpty()) {
      return join;
    }
    List<Expr> range = new ArrayList<>();
    List<Expr> rest = new ArrayList<>();
    for (Expr term : all) {
      (range.size() < 2 && mayBoundRange(join, term) ? range : rest).add(term);
    }
    if (range.size() < 2) {
      return join;
    }
    range.add(Exprs.when(Exprs.and(rest), Exprs.TRUE, Exprs.FALSE));
    return join.withOn(Exprs.and(range));
  }

  private static boolean mayBoundRange(Join join, Expr term) {
    return term instanceof Operation comparison
        && comparison.op().isOrdering()
        && JoinTerms.of(join.withOn(term)).tiesSides();
  }
}
