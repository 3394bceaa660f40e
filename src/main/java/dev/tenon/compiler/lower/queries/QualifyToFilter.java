package dev.tenon.compiler.lower.queries;

import dev.tenon.compiler.dialect.QueryFeature;
import dev.tenon.compiler.dialect.Workaround;
import dev.tenon.compiler.lower.SelectRewrite;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.Verbatim;
import org.jspecify.annotations.Nullable;

/**
 * Computes a QUALIFY in a subquery and filters outside. In WHERE it would change the windows.
 *
 * <pre>{@code
 *    SELECT x FROM t QUALIFY RANK() OVER (ORDER BY x) = 1
 * => SELECT x FROM (SELECT x, RANK() OVER (ORDER BY x) AS r FROM t) t WHERE r = 1
 * }</pre>
 */
public final class QualifyToFilter implements SelectRewrite {
  @Override
  public @Nullable Query apply(Select select, TargetContext target, CteScope scope) {
    return select.qualify() == null
            || Verbatim.plays(select.qualify(), Verbatim.Role.CLAUSES)
            || (target.has(QueryFeature.QUALIFY)
                && (target.isAsWritten() || !target.has(Workaround.FILTERS_BEFORE_QUALIFY)))
        ? null
        : Layers.split(select, select.qualify(), target, target.purpose("QUALIFY"));
  }
}
