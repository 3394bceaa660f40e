package dev.tenon.compiler.lower.groups;

import dev.tenon.compiler.dialect.QueryFeature;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.lower.SelectRewrite;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Expr.LooseColumn;
import dev.tenon.compiler.plan.Expr.OutputRef;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Sameness;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads a calculated key through an aggregate, where the target finds it only as a whole output.
 *
 * <pre>{@code
 *    GROUP BY id % 2 HAVING id % 2 = 1
 * => GROUP BY id % 2 HAVING ANY_VALUE(id % 2) = 1
 * }</pre>
 */
public final class KeysInExpressions implements SelectRewrite {
  @Override
  @SuppressWarnings("ReferenceEquality")
  public @Nullable Query apply(Select select, TargetContext target, CteScope scope) {
    if (select.grouping() == null
        || target.has(QueryFeature.KEYS_IN_EXPRESSIONS)
        || target.isAsWritten()
        || select.grouping().keys().stream().allMatch(key -> isColumn(Exprs.value(key)))) {
      return null;
    }
    Set<Expr> whole = Collections.newSetFromMap(new IdentityHashMap<>());
    Select changed =
        new GroupValues(select) {
          @Override
          protected SelectItem item(SelectItem item) {
            whole.add(item instanceof Item single ? single.expr() : Exprs.TRUE);
            SelectItem result = super.item(item);
            whole.clear();
            return result;
          }

          @Override
          public Expr expr(Expr expr) {
            return expr instanceof OutputRef ref && isKey(ref.expr(), select)
                ? expr
                : super.expr(expr);
          }

          @Override
          Expr key(Expr key) {
            return isColumn(key) || whole.contains(key)
                ? key
                : AggregateFunction.ANY_VALUE.call(key);
          }
        }.rewritten();
    return changed == select ? null : changed;
  }

  private static boolean isKey(Expr value, Select select) {
    return Objects.requireNonNull(select.grouping()).keys().stream()
        .map(Sameness::key)
        .anyMatch(Sameness.key(value)::equals);
  }

  private static boolean isColumn(Expr key) {
    return key instanceof ColumnRef || key instanceof LooseColumn;
  }
}
