package dev.tenon.compiler.lower.groups;

import dev.tenon.compiler.dialect.Workaround;
import dev.tenon.compiler.function.aggregate.WindowFunction;
import dev.tenon.compiler.lower.PlanTrait;
import dev.tenon.compiler.lower.SelectRewrite;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.lower.queries.Windows;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Window;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the first copy of each value for an aggregate that cannot take both DISTINCT and OVER.
 *
 * <pre>{@code
 *    COUNT(DISTINCT x) OVER (PARTITION BY k) FROM t
 * => COUNT(CASE WHEN copy_number = 1 THEN x END) OVER (PARTITION BY k)
 *      FROM (SELECT k, x, ROW_NUMBER() OVER (PARTITION BY k, x ORDER BY x) AS copy_number FROM t)
 * }</pre>
 */
public final class DistinctInWindows implements SelectRewrite {
  @Override
  public @Nullable Query apply(Select select, TargetContext target, CteScope scope) {
    if (!target.has(Workaround.NO_DISTINCT_IN_WINDOWS)
        || !target.sees(PlanTrait.DISTINCT_AGGREGATE)
        || target.isAsWritten()
        || Windows.calls(select).stream().noneMatch(call -> call.modifiers().distinct())) {
      return null;
    }
    Staging staging = new Staging(select, target, "DISTINCT in a window");
    return staging.overGroups(
        Windows.map(
            select,
            call -> {
              Expr.Modifiers given = call.modifiers();
              if (!given.distinct()) {
                return call;
              }
              Window over = Windows.of(call);
              Window.Frame frame = over.frame();
              boolean fromFirst =
                  frame == null
                      || (frame.start().side() == Window.Side.PRECEDING
                          && frame.start().offset() == null);
              if (!fromFirst || call.args().isEmpty()) {
                throw target.lacks(
                    "DISTINCT over a frame whose start moves", "count in a subquery", call.at());
              }
              Expr value =
                  given.filter() == null
                      ? call.arg(0)
                      : Exprs.when(given.filter(), call.arg(0), null);
              List<Expr> copies = new ArrayList<>(over.partitionBy());
              copies.add(value);
              Window amongCopies =
                  new Window(
                      copies,
                      over.orderBy().isEmpty() ? List.of(SortKey.of(value)) : over.orderBy(),
                      null);
              Expr number =
                  staging.helper(WindowFunction.ROW_NUMBER.call().over(amongCopies), "copy_number");
              List<Expr> args = new ArrayList<>(call.args());
              args.set(
                  0,
                  Exprs.when(Exprs.predicate(Operator.EQ, number, Exprs.integer(1)), value, null));
              return call.withArgs(args)
                  .withModifiers(
                      new Expr.Modifiers(
                          false,
                          null,
                          given.orderBy(),
                          given.withinGroup(),
                          given.ignoreNulls(),
                          over));
            }));
  }
}
