package dev.tenon.compiler.lower.groups;

import dev.tenon.compiler.dialect.CallFeature;
import dev.tenon.compiler.dialect.Workaround;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.function.aggregate.WindowFunction;
import dev.tenon.compiler.lower.SelectRewrite;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.lower.queries.Windows;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes a frame that ends at a row's peers for an engine whose frames only count rows. The value
 * is worked out row by row, and each row then takes that of its last peer.
 *
 * <pre>{@code
 *    SUM(x) OVER (ORDER BY k) FROM t
 * => LAST_VALUE(running) OVER (PARTITION BY k ORDER BY seen ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
 *      FROM (SELECT k, SUM(x) OVER w AS running, COUNT(*) OVER w AS seen FROM t WINDOW w AS (ORDER BY k ROWS UNBOUNDED PRECEDING))
 * }</pre>
 */
public final class PeerFrames implements SelectRewrite {
  private static final Window.Bound FIRST = new Window.Bound(Window.Side.PRECEDING, null);
  private static final Window.Bound CURRENT = new Window.Bound(Window.Side.CURRENT_ROW, null);
  private static final Window.Bound LAST = new Window.Bound(Window.Side.FOLLOWING, null);
  private static final Window.Frame ALL_ROWS = new Window.Frame(Window.Unit.ROWS, FIRST, LAST);
  private static final Set<Function> FRAMED =
      Set.of(WindowFunction.FIRST_VALUE, WindowFunction.LAST_VALUE, WindowFunction.NTH_VALUE);

  @Override
  public @Nullable Query apply(Select select, TargetContext target, CteScope scope) {
    if (!target.has(Workaround.ONLY_ROWS_FRAMES)
        || target.isAsWritten()
        || Windows.calls(select).stream().noneMatch(PeerFrames::hasPeers)) {
      return null;
    }
    Staging staging = new Staging(select, target, "a window over tied rows");
    boolean[] staged = {false};
    Select changed =
        Windows.map(
            select,
            call -> {
              if (!hasPeers(call)) {
                return call;
              }
              Window over = Windows.of(call);
              Window.Frame frame = over.frame();
              boolean isWhole =
                  frame == null
                      && FRAMED.contains(call.function())
                      && target.source().has(CallFeature.WHOLE_FRAME);
              Window.Bound start = frame == null ? FIRST : frame.start();
              Window.Bound end = frame != null ? frame.end() : isWhole ? LAST : CURRENT;
              List<Expr> peers = new ArrayList<>(over.partitionBy());
              over.orderBy().forEach(key -> peers.add(key.expr()));
              if (start.equals(end)) {
                return call.over(new Window(peers, over.orderBy(), ALL_ROWS));
              }
              Window rows =
                  new Window(
                      over.partitionBy(),
                      over.orderBy(),
                      new Window.Frame(Window.Unit.ROWS, start, end));
              boolean takesFirst =
                  call.is(WindowFunction.FIRST_VALUE) && !call.modifiers().ignoreNulls();
              if (start.equals(FIRST) && (end.equals(LAST) || takesFirst)) {
                return call.over(rows);
              }
              staged[0] = true;
              SortKey seen =
                  SortKey.of(
                      staging.helper(AggregateFunction.COUNT_ROWS.call().over(rows), "seen"));
              return WindowFunction.LAST_VALUE
                  .call(staging.helper(call.over(rows), "running"))
                  .over(new Window(peers, List.of(seen), ALL_ROWS));
            });
    return staged[0] ? staging.overGroups(changed) : changed;
  }

  /** A frame with an offset is refused where such frames are written. */
  private static boolean hasPeers(Call call) {
    Window over = Windows.of(call);
    Window.Frame frame = over.frame();
    return !over.orderBy().isEmpty()
        && (call.function().kind() == Function.Kind.AGGREGATE || FRAMED.contains(call.function()))
        && (frame == null
            || (frame.unit() == Window.Unit.RANGE
                && frame.start().offset() == null
                && frame.end().offset() == null));
  }
}
