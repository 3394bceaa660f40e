package dev.tenon.compiler.lower;

import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Rewriter;
import java.util.ArrayList;
import java.util.List;

/**
 * Replaces each form of the source's own that has a meaning in plain SQL.
 *
 * <pre>
 * WHERE (a, b) IN (SELECT x, y FROM r)
 * WHERE EXISTS (SELECT 1 FROM r WHERE a = x AND b = y)
 * </pre>
 */
final class PlainForms extends Rewriter {
  @Override
  public Expr expr(Expr written) {
    Expr expr = super.expr(written);
    return expr instanceof Expr.Native form && form.meaning() != null
        ? form.meaning().of(form.text().args())
        : expr;
  }

  /** In a condition, unknown is as good as false. */
  @Override
  protected Expr condition(Expr condition) {
    List<Expr> terms = new ArrayList<>();
    for (Expr term : Exprs.conjuncts(expr(condition))) {
      boolean negated = Exprs.is(term, Operator.NOT);
      Expr tested = negated ? ((Expr.Operation) term).arg(0) : term;
      if (tested instanceof Expr.Case choice && Exprs.isThreeWay(choice)) {
        Expr holds = choice.branches().get(0).condition();
        terms.add(negated ? Exprs.not(orFalse(holds)) : holds);
        if (negated) {
          terms.add(Exprs.not(choice.branches().get(1).condition()));
        }
      } else {
        terms.add(term);
      }
    }
    return Exprs.and(terms);
  }

  private static Expr orFalse(Expr test) {
    return test instanceof Expr.Subquery ? test : Exprs.coalesce(test, Exprs.FALSE);
  }
}
