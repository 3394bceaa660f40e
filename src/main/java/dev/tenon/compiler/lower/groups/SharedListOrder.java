package dev.tenon.compiler.lower.groups;

import dev.tenon.compiler.dialect.Workaround;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.lower.SelectRewrite;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Sameness;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SortKey;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * For an engine on which the STRING_AGGs of one select have to share one order. One that states
 * none takes the others'.
 *
 * <pre>{@code
 *    SELECT STRING_AGG(a, ',' ORDER BY id), STRING_AGG(b, ',')
 * => SELECT STRING_AGG(a, ',' ORDER BY id), STRING_AGG(b, ',' ORDER BY id)
 * }</pre>
 */
public final class SharedListOrder implements SelectRewrite {
  @Override
  public @Nullable Query apply(Select select, TargetContext target, CteScope scope) {
    if (select.grouping() == null
        || !target.has(Workaround.ONE_LIST_ORDER)
        || target.isAsWritten()) {
      return null;
    }
    List<Call> lists = new ArrayList<>();
    map(
        select,
        call -> {
          lists.add(call);
          return call;
        });
    if (lists.size() < 2) {
      return null;
    }
    List<SortKey> order =
        lists.stream()
            .map(call -> call.modifiers().orderBy())
            .filter(keys -> !keys.isEmpty())
            .findFirst()
            .orElse(List.of(SortKey.of(lists.get(0).arg(0))));
    for (Call list : lists) {
      if (!list.modifiers().orderBy().isEmpty()
          && !same(list.modifiers().orderBy()).equals(same(order))) {
        throw target.lacks(
            "way to give two lists of one select different orders",
            "build each in a subquery, and join them",
            list.at());
      }
    }
    return lists.stream().anyMatch(call -> call.modifiers().orderBy().isEmpty())
        ? map(select, call -> call.withModifiers(call.modifiers().withOrderBy(order)))
        : null;
  }

  private static List<SortKey> same(List<SortKey> keys) {
    return Rewriter.map(keys, key -> key.withExpr(Sameness.key(key.expr())));
  }

  private static Select map(Select select, UnaryOperator<Call> change) {
    return new GroupValues(select) {
      @Override
      Expr aggregate(Call call) {
        return call.is(AggregateFunction.STRING_AGG)
                || call.is(AggregateFunction.STRING_AGG_OR_EMPTY)
            ? change.apply(call)
            : call;
      }
    }.rewritten();
  }
}
