package dev.tenon.compiler.lower.groups;

import dev.tenon.compiler.dialect.Workaround;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.lower.SelectRewrite;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.RowLayer;
import dev.tenon.compiler.plan.Sameness;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.Walks;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * For an engine whose keys have to read a column, and whose keys and aggregates hold no subquery.
 * Those are worked out a step earlier, as columns.
 *
 * <pre>{@code
 *    SELECT SUM((SELECT MAX(id) FROM u)) FROM t GROUP BY 1 + 0
 * => SELECT SUM(value) FROM (SELECT (SELECT MAX(id) FROM u) AS value FROM t) HAVING COUNT(*) > 0
 * }</pre>
 */
public final class PlainGroups implements SelectRewrite {
  @Override
  public @Nullable Query apply(Select select, TargetContext target, CteScope scope) {
    Select.Grouping grouping = select.grouping();
    if (grouping == null || !target.has(Workaround.GROUPS_OF_COLUMNS) || target.isAsWritten()) {
      return null;
    }
    Set<Expr> early = new HashSet<>();
    List<Expr> keys = new ArrayList<>();
    for (Expr key : grouping.keys()) {
      Expr value = Exprs.value(key);
      boolean isConstant =
          !Walks.any(
              value,
              part ->
                  part instanceof Expr.ColumnRef
                      || part instanceof Expr.LooseColumn
                      || part instanceof Expr.Subquery
                      || (part instanceof Call call && !call.isStable()));
      if (hasSubquery(value) && grouping.sets() != null && !(key instanceof Expr.OutputRef)) {
        throw target.lacks(
            "subquery in a key of ROLLUP, CUBE or GROUPING SETS", "work it out in a CTE", key.at());
      }
      if (hasSubquery(value) || (isConstant && grouping.sets() != null)) {
        early.add(Sameness.key(value));
      }
      if (!isConstant || grouping.sets() != null) {
        keys.add(key);
      }
    }
    if (keys.size() < grouping.keys().size()) {
      Select fewer = select.withGrouping(Select.Grouping.by(keys));
      // With a key, no rows make no group.
      List<Expr> having = Exprs.conjuncts(select.having());
      having.add(
          Exprs.predicate(Operator.GT, AggregateFunction.COUNT_ROWS.call(), Exprs.integer(0)));
      return keys.isEmpty() ? fewer.withHaving(Exprs.and(having)) : fewer;
    }
    new GroupValues(select) {
      /** Two copies of a subquery are not seen to be one value. */
      @Override
      Expr ungrouped(Expr column) {
        if (keys.stream().map(Exprs::value).anyMatch(PlainGroups::hasSubquery)) {
          throw target.lacks(
              "key with a subquery that is written twice",
              "group by the output's position, or work the key out in a CTE",
              column.at());
        }
        return column;
      }

      @Override
      Expr aggregate(Call call) {
        List<Expr> inputs = new ArrayList<>(call.args());
        inputs.addAll(Exprs.conjuncts(call.modifiers().filter()));
        inputs.stream()
            .filter(PlainGroups::hasSubquery)
            .forEach(input -> early.add(Sameness.key(input)));
        return call;
      }
    }.rewritten();
    if (early.isEmpty()) {
      return null;
    }
    return RowLayer.below(
        select,
        target.freshName("staged"),
        value -> early.contains(Sameness.key(value)),
        rows -> rows,
        target.purpose("a subquery in an aggregate or a key"));
  }

  private static boolean hasSubquery(Expr value) {
    return Walks.any(value, Expr.Subquery.class::isInstance);
  }
}
