package dev.tenon.compiler.lower.queries;

import dev.tenon.compiler.dialect.Workaround;
import dev.tenon.compiler.lower.SelectRewrite;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.lower.values.ExactText;
import dev.tenon.compiler.lower.values.NullOrdering;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Expr.OutputRef;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Walks;
import org.jspecify.annotations.Nullable;

/**
 * Sorts outside a DISTINCT or GROUP BY when a key has to be wrapped, for its collation or its
 * NULLs. Engines refuse {@code SELECT DISTINCT s ... ORDER BY s COLLATE "C"}: the key is not an
 * output. Some also refuse a window or a subquery in a key.
 *
 * <pre>{@code
 *    SELECT DISTINCT s FROM t ORDER BY s
 * => SELECT s FROM (SELECT DISTINCT s FROM t) t ORDER BY s
 * }</pre>
 */
public final class SortOutside implements SelectRewrite {
  @Override
  public @Nullable Query apply(Select select, TargetContext target, CteScope scope) {
    for (SortKey key : select.orderBy()) {
      if (needsColumn(key.expr(), target)) {
        return Layers.split(select, null, target, target.purpose("this ORDER BY"));
      }
      if (!select.distinct() && select.grouping() == null) {
        continue;
      }
      Expr value = key.expr() instanceof OutputRef ref ? ref.expr() : key.expr();
      boolean wrapped =
          NullOrdering.needsExtraKey(key, target)
              || (value.type().isText() && new ExactText(target).changesOrder());
      if (wrapped && (select.distinct() || !(value instanceof ColumnRef))) {
        return Layers.split(select, null, target, target.purpose("this ORDER BY"));
      }
    }
    return null;
  }

  private static boolean needsColumn(Expr key, TargetContext target) {
    return target.has(Workaround.PLAIN_SORT_KEYS)
        && !target.isAsWritten()
        && !(key instanceof OutputRef)
        && Walks.any(
            key,
            part ->
                part instanceof Expr.Subquery
                    || (part instanceof Expr.Call call && call.modifiers().over() != null));
  }
}
