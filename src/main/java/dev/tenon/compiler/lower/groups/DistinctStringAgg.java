package dev.tenon.compiler.lower.groups;

import dev.tenon.compiler.dialect.CallFeature;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.function.aggregate.WindowFunction;
import dev.tenon.compiler.lower.PlanTrait;
import dev.tenon.compiler.lower.SelectRewrite;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.lower.values.NullOrdering;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.Modifiers;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.Window;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the first copy of each value for a STRING_AGG that cannot take DISTINCT.
 *
 * <pre>{@code
 *    STRING_AGG(DISTINCT tag, ',') FROM tags
 * => STRING_AGG(CASE WHEN copy_number = 1 THEN tag END, ',')
 *      FROM (SELECT tag, ROW_NUMBER() OVER (PARTITION BY tag ORDER BY tag) AS copy_number FROM tags)
 * }</pre>
 */
public final class DistinctStringAgg implements SelectRewrite {
  @Override
  @SuppressWarnings("ReferenceEquality")
  public @Nullable Query apply(Select select, TargetContext target, CteScope scope) {
    Select.Grouping grouping = select.grouping();
    if (grouping == null
        || grouping.sets() != null
        || !target.sees(PlanTrait.DISTINCT_AGGREGATE)
        || target.isAsWritten()) {
      return null;
    }
    Staging[] staging = new Staging[1];
    Select changed =
        new GroupValues(select) {
          @Override
          Expr aggregate(Call call) {
            Modifiers given = call.modifiers();
            if (!given.distinct()
                || !(call.is(AggregateFunction.STRING_AGG)
                    || call.is(AggregateFunction.STRING_AGG_OR_EMPTY))) {
              return call;
            }
            // Engines want the key of the order to be the argument, which a cast to text would
            // change.
            if (target.has(CallFeature.DISTINCT_STRING_AGG)
                && (given.orderBy().isEmpty()
                    || call.arg(0).type().isText()
                    || call.arg(0).type().isUnknown())) {
              return call;
            }
            staging[0] =
                staging[0] == null
                    ? new Staging(select, target, "STRING_AGG with DISTINCT")
                    : staging[0];
            Expr value =
                given.filter() == null
                    ? call.arg(0)
                    : Exprs.when(given.filter(), call.arg(0), null);
            List<Expr> copies =
                Stream.concat(grouping.keys().stream().map(Exprs::value), Stream.of(value))
                    .toList();
            Expr number =
                staging[0].helper(
                    WindowFunction.ROW_NUMBER
                        .call()
                        .over(
                            new Window(copies, List.of(NullOrdering.natural(value, target)), null)),
                    "copy_number");
            return call.withArgs(
                    List.of(
                        Exprs.when(
                            Exprs.predicate(Operator.EQ, number, Exprs.integer(1)), value, null),
                        call.arg(1)))
                .withModifiers(Modifiers.NONE.withOrderBy(given.orderBy()));
          }
        }.rewritten();
    return staging[0] == null ? null : staging[0].overRows(changed);
  }
}
