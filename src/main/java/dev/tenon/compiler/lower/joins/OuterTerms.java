package dev.tenon.compiler.lower.joins;

import dev.tenon.compiler.dialect.Workaround;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.List;

/**
 * Ties the terms of an outer join that read only an outer query to the join's own rows. MariaDB
 * works such a term out for the first outer row, and keeps the answer for the rest.
 *
 * <pre>{@code
 *    ON a.k = b.k AND o.k IS NULL
 * => ON a.k = b.k AND CASE WHEN a.k = b.k AND o.k IS NULL THEN TRUE ELSE FALSE END
 * }</pre>
 */
public final class OuterTerms {
  private OuterTerms() {}

  public static Join apply(Join join, TargetContext target) {
    Expr on = join.on();
    if (on == null
        || !target.has(Workaround.KEEPS_OUTER_TERMS)
        || target.isAsWritten()
        || !(join.kind() == JoinType.LEFT || join.kind().keepsRight())) {
      return join;
    }
    List<Expr> terms = new ArrayList<>(Exprs.conjuncts(on));
    if (!terms.removeIf(term -> isOuter(term, join))) {
      return join;
    }
    terms.add(Exprs.when(on, Exprs.TRUE, Exprs.FALSE));
    return join.withOn(Exprs.and(terms));
  }

  private static boolean isOuter(Expr term, Join join) {
    List<ColumnRef> read = Walks.outerColumns(Select.of(List.of(), null).filtered(term));
    return !read.isEmpty() && read.stream().noneMatch(ref -> join.has(ref.range()));
  }
}
