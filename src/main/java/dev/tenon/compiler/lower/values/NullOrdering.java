package dev.tenon.compiler.lower.values;

import dev.tenon.compiler.dialect.QueryFeature;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.OutputRef;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.SortKey;
import java.util.List;

/**
 * Puts NULLs where the source does on engines that have no NULLS FIRST or NULLS LAST.
 *
 * <pre>{@code
 *    ORDER BY x NULLS LAST
 * => ORDER BY CASE WHEN x IS NULL THEN 1 ELSE 0 END, x
 * }</pre>
 */
public final class NullOrdering {
  private NullOrdering() {}

  public static boolean needsExtraKey(SortKey key, TargetContext target) {
    return !target.has(QueryFeature.NULLS_FIRST_LAST)
        && key.nullsFirst() != target.dialect().values().nullOrder().isFirst(key.descending());
  }

  /** Adds the key, sorting by {@code value}, after one that places the NULLs if that is needed. */
  static void add(SortKey key, Expr value, TargetContext target, List<SortKey> keys) {
    if (!needsExtraKey(key, target)) {
      keys.add(key.withExpr(value));
      return;
    }
    Expr tested = key.expr() instanceof OutputRef ref ? ref.expr() : key.expr();
    Expr goesLast =
        Exprs.predicate(key.nullsFirst() ? Operator.IS_NOT_NULL : Operator.IS_NULL, tested);
    keys.add(natural(Exprs.flag(goesLast), target));
    keys.add(new SortKey(value, key.descending(), !key.nullsFirst()));
  }

  /** An ascending key with NULLs where the engine puts them anyway. */
  public static SortKey natural(Expr value, TargetContext target) {
    return new SortKey(value, false, target.dialect().values().nullOrder().isFirst(false));
  }
}
