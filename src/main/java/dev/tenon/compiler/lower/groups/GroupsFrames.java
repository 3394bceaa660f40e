package dev.tenon.compiler.lower.groups;

import dev.tenon.compiler.dialect.QueryFeature;
import dev.tenon.compiler.function.aggregate.WindowFunction;
import dev.tenon.compiler.lower.PlanTrait;
import dev.tenon.compiler.lower.SelectRewrite;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.lower.queries.Windows;
import dev.tenon.compiler.lower.values.NullOrdering;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.Window;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes a GROUPS frame as a RANGE over the rank of each row's peers.
 *
 * <pre>{@code
 *    SUM(x) OVER (ORDER BY dept GROUPS 1 PRECEDING) FROM staff
 * => SUM(x) OVER (ORDER BY peers RANGE 1 PRECEDING) FROM (SELECT x, DENSE_RANK() OVER (ORDER BY dept) AS peers FROM staff)
 * }</pre>
 */
public final class GroupsFrames implements SelectRewrite {
  @Override
  @SuppressWarnings("ReferenceEquality")
  public @Nullable Query apply(Select select, TargetContext target, CteScope scope) {
    if (!target.sees(PlanTrait.FRAME)
        || target.has(QueryFeature.GROUPS_FRAMES)
        || target.isAsWritten()
        || Windows.calls(select).stream().noneMatch(GroupsFrames::countsGroups)) {
      return null;
    }
    Staging staging = new Staging(select, target, "a GROUPS frame");
    return staging.overGroups(
        Windows.map(
            select,
            call -> {
              if (!countsGroups(call)) {
                return call;
              }
              Window over = Windows.of(call);
              Window.Frame frame = Objects.requireNonNull(over.frame());
              Expr peers =
                  staging.helper(
                      WindowFunction.DENSE_RANK
                          .call()
                          .over(new Window(over.partitionBy(), over.orderBy(), null)),
                      "peers");
              return call.over(
                  new Window(
                      over.partitionBy(),
                      List.of(NullOrdering.natural(peers, target)),
                      new Window.Frame(Window.Unit.RANGE, frame.start(), frame.end())));
            }));
  }

  private static boolean countsGroups(Call call) {
    Window.Frame frame = Windows.of(call).frame();
    return frame != null && frame.unit() == Window.Unit.GROUPS;
  }
}
