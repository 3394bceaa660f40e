package dev.tenon.compiler.lower.joins;

import dev.tenon.compiler.dialect.Workaround;
import dev.tenon.compiler.lower.Enclosure;
import dev.tenon.compiler.lower.SelectRewrite;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.lower.Trees;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Select;
import org.jspecify.annotations.Nullable;

/**
 * Makes a subquery of a bracketed join, for engines that cannot take one on a join's right.
 *
 * <pre>{@code
 *    a LEFT JOIN (b JOIN c ON b.k = c.k) ON a.x = c.x
 * => a LEFT JOIN (SELECT c.x FROM b JOIN c ON b.k = c.k) bc ON a.x = bc.x
 * }</pre>
 */
public final class NestedJoinToSubquery implements SelectRewrite {
  @Override
  public @Nullable Query apply(Select select, TargetContext target, CteScope scope) {
    if (!target.has(Workaround.NESTED_AS_SUBQUERY) || target.isAsWritten()) {
      return null;
    }
    Join join = Trees.first(select.from(), each -> each.right() instanceof Join);
    return join == null
        ? null
        : Enclosure.subquery(select, join.right(), target, target.purpose("a bracketed join"));
  }
}
