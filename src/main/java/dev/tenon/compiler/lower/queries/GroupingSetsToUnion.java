package dev.tenon.compiler.lower.queries;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.QueryFeature;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.lower.SelectRewrite;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.lower.Trees;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.Exposure;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Expr.OutputRef;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Query.SetOperation;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Sameness;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Walks;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Computes each grouping set of a ROLLUP or CUBE by its own GROUP BY, and unions them.
 *
 * <pre>{@code
 *    SELECT g, COUNT(*) FROM t GROUP BY ROLLUP (g)
 * => SELECT g, COUNT(*) FROM t GROUP BY g UNION ALL SELECT NULL, COUNT(*) FROM t
 * }</pre>
 */
public final class GroupingSetsToUnion implements SelectRewrite {

  @Override
  public @Nullable Query apply(Select select, TargetContext target, CteScope scope) {
    Select.Grouping grouping = select.grouping();
    From from = select.from();
    if (grouping == null
        || grouping.sets() == null
        || from == null
        || target.has(QueryFeature.GROUPING_SETS)) {
      return null;
    }
    String purpose = target.purpose("ROLLUP, CUBE or GROUPING SETS");
    target.requireStable(from, scope, purpose);
    List<Expr> keys =
        grouping.keys().stream()
            .map(key -> key instanceof OutputRef ref ? ref.expr() : key)
            .toList();
    List<Expr> keyIds = keys.stream().map(Sameness::key).toList();
    Exposure groups = new Exposure(target.freshName("grouped"), Trees.table(from));
    Select above =
        select
            .withItems(List.copyOf(Stars.expand(select, purpose)))
            .withFrom(null)
            .withGrouping(null)
            .withWhere(select.having())
            .withHaving(null);
    Select outer =
        new Rewriter() {
          @Override
          public Expr expr(Expr expr) {
            boolean perGroup =
                !(expr instanceof OutputRef)
                    && (keyIds.contains(Sameness.key(expr)) || isPerGroup(expr, from));
            return perGroup ? groups.expose(expr, "agg") : super.expr(expr);
          }
        }.clauses(above);

    List<Query> branches = new ArrayList<>();
    for (List<Integer> set : grouping.sets()) {
      Set<Expr> present = set.stream().map(keyIds::get).collect(Collectors.toSet());
      List<SelectItem> items = new ArrayList<>();
      for (Item item : groups.items()) {
        items.add(new Item(inSet(item.expr(), keyIds, present), item.name()));
      }
      if (set.isEmpty() && items.stream().noneMatch(item -> ((Item) item).expr() instanceof Call)) {
        // With no aggregate and no key, the one row of the grand total comes from no table.
        branches.add(Select.of(items, null));
        continue;
      }
      Select.Grouping by = Select.Grouping.by(set.stream().map(keys::get).toList());
      branches.add(Select.of(items, from).withWhere(select.where()).withGrouping(by));
    }
    return outer.withFrom(groups.source(SetOperation.unionAll(branches)));
  }

  private static boolean isPerGroup(Expr expr, From from) {
    return expr instanceof Call call
        && (isGrouping(call) || call.isAggregate())
        && (call.args().isEmpty()
            || Walks.reads(call, from)
            || !Walks.any(call, ColumnRef.class::isInstance));
  }

  private static boolean isGrouping(Call call) {
    return call.is(AggregateFunction.GROUPING);
  }

  /** A key that the set leaves out is NULL, and GROUPING is a constant with a bit for each key. */
  private static Expr inSet(Expr value, List<Expr> keyIds, Set<Expr> present) {
    if (value instanceof Call call && isGrouping(call)) {
      long bits = 0;
      for (Expr arg : call.args()) {
        bits = bits * 2 + (present.contains(Sameness.key(arg)) ? 0 : 1);
      }
      return Exprs.integer(bits);
    }
    Expr id = Sameness.key(value);
    return keyIds.contains(id) && !present.contains(id) ? Exprs.nullOf(SqlType.NULL) : value;
  }
}
