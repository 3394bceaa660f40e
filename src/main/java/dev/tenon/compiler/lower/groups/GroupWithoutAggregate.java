package dev.tenon.compiler.lower.groups;

import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.lower.SelectRewrite;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.plan.Walks;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the one row of a select that has no key, and no aggregate among its outputs. Written as it
 * is, it would not be grouped at all.
 *
 * <pre>{@code
 *    SELECT 'all' FROM staff GROUP BY ()
 * => SELECT 'all' FROM (SELECT COUNT(*) AS agg FROM staff) AS staged
 * }</pre>
 */
public final class GroupWithoutAggregate implements SelectRewrite {
  @Override
  public @Nullable Query apply(Select select, TargetContext target, CteScope scope) {
    if (!Select.Grouping.ALL_ROWS.equals(select.grouping())
        || select.items().stream().anyMatch(item -> mayAggregate(item, select))) {
      return null;
    }
    Staging staging = new Staging(select, target, "GROUP BY ()");
    staging.helper(AggregateFunction.COUNT_ROWS.call(), "agg");
    return staging.overGroups(select);
  }

  private static boolean mayAggregate(SelectItem entry, Select select) {
    if (!(entry instanceof Item item)
        || (item.expr() instanceof Call call && call.isAggregate())
        || Walks.any(
            item.expr(), expr -> expr instanceof Verbatim || expr instanceof Expr.Native)) {
      return true;
    }
    boolean[] found = {false};
    new GroupValues(Select.of(List.of(item), select.from()).withGrouping(select.grouping())) {
      @Override
      Expr aggregate(Call call) {
        found[0] = true;
        return call;
      }

      @Override
      Expr ungrouped(Expr column) {
        found[0] = true;
        return column;
      }
    }.rewritten();
    return found[0];
  }
}
