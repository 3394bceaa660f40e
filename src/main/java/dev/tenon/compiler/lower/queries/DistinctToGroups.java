package dev.tenon.compiler.lower.queries;

import dev.tenon.compiler.lower.SelectRewrite;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.Literal;
import dev.tenon.compiler.plan.Expr.Subquery;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Walks;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns DISTINCT into GROUP BY where plain text would fold 'a' and 'A': keys can be made exact.
 *
 * <pre>{@code
 *    SELECT DISTINCT s FROM t
 * => SELECT s FROM t GROUP BY s
 * }</pre>
 */
public final class DistinctToGroups implements SelectRewrite {
  @Override
  public @Nullable Query apply(Select select, TargetContext target, CteScope scope) {
    return select.distinct() && target.changesTextEquality() ? grouped(select, target) : null;
  }

  /** The select a step nearer to GROUP BY; null if it has no text to group. */
  public static @Nullable Select grouped(Select select, TargetContext target) {
    String purpose = target.purpose("DISTINCT");
    List<Item> items = Stars.expand(select, purpose);
    if (items.stream()
        .map(item -> item.expr().type())
        .noneMatch(t -> t.isText() || t.isUnknown())) {
      return null;
    }
    boolean computesLate =
        select.grouping() != null
            || items.stream()
                .anyMatch(item -> Walks.any(item.expr(), DistinctToGroups::cannotBeKey));
    if (computesLate) {
      return Layers.split(select.withDistinct(false), null, target, purpose).withDistinct(true);
    }
    List<Expr> keys =
        items.stream().map(Item::expr).filter(expr -> !(expr instanceof Literal)).toList();
    return keys.isEmpty()
        ? null
        : select
            .withDistinct(false)
            .withItems(List.copyOf(items))
            .withGrouping(Select.Grouping.by(keys));
  }

  private static boolean cannotBeKey(Expr expr) {
    return expr instanceof Subquery
        || (expr instanceof Call call && call.modifiers().over() != null);
  }
}
