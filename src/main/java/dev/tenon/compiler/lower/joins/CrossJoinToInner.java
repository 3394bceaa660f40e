package dev.tenon.compiler.lower.joins;

import dev.tenon.compiler.dialect.JoinRules;
import dev.tenon.compiler.lower.SelectRewrite;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.CrossJoins;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Expr.LooseColumn;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Expr.Subquery;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Sameness;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives a comma join its condition, so that it reads as a join and every engine plans it as one.
 *
 * <pre>{@code
 *    FROM a, b WHERE a.k = b.k AND a.x > 0
 * => FROM a JOIN b ON a.k = b.k WHERE a.x > 0
 * }</pre>
 */
public final class CrossJoinToInner implements SelectRewrite {
  @Override
  @SuppressWarnings("ReferenceEquality")
  public @Nullable Query apply(Select select, TargetContext target, CteScope scope) {
    if (select.where() == null
        || select.from() == null
        || target.isAsWritten()
        || !select.from().hasJoin(join -> join.kind() == JoinType.CROSS)) {
      return null;
    }
    Select factored = select.withWhere(withKeysOutsideOr(select.where()));
    boolean needsKey = target.dialect().joins().leftAndRight() != JoinRules.OuterJoin.NATIVE;
    Select joined =
        CrossJoins.withConditions(
            factored,
            term ->
                (!needsKey || Exprs.is(term, Operator.EQ))
                    && !Walks.any(term, CrossJoinToInner::pinsTermToWhere),
            true);
    return joined == factored ? null : joined;
  }

  /** {@code (k AND a) OR (k AND b)} as {@code k AND (a OR b)}, where k could be a join's key. */
  private static Expr withKeysOutsideOr(Expr condition) {
    List<Expr> terms = new ArrayList<>();
    for (Expr term : Exprs.conjuncts(condition)) {
      if (!(term instanceof Operation either && either.op() == Operator.OR)) {
        terms.add(term);
        continue;
      }
      List<Expr> branches = either.args();
      for (Expr key : Exprs.conjuncts(branches.get(0))) {
        if (key instanceof Operation equality
            && equality.op() == Operator.EQ
            && equality.arg(0) instanceof ColumnRef
            && equality.arg(1) instanceof ColumnRef) {
          List<Expr> rests = without(branches, key);
          if (rests != null) {
            terms.add(key);
            branches = rests;
          }
        }
      }
      terms.add(Exprs.or(branches));
    }
    return Exprs.and(terms);
  }

  /** Each AND less that equality; null if one does not have it. */
  private static @Nullable List<Expr> without(List<Expr> branches, Expr equality) {
    Expr id = Sameness.key(equality);
    List<Expr> rests = new ArrayList<>(branches.size());
    for (Expr branch : branches) {
      List<Expr> rest = Exprs.conjuncts(branch);
      if (!rest.removeIf(each -> Exprs.is(each, Operator.EQ) && Sameness.key(each).equals(id))) {
        return null;
      }
      rests.add(Exprs.and(rest));
    }
    return rests;
  }

  private static boolean pinsTermToWhere(Expr expr) {
    return expr instanceof Subquery || expr instanceof LooseColumn || expr instanceof Verbatim;
  }
}
