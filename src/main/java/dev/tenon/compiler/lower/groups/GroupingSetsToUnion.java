package dev.tenon.compiler.lower.groups;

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
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Query.SetOperation;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Sameness;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.Stars;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Computes each grouping set of a ROLLUP or CUBE by its own GROUP BY, and unions them. Over no
 * rows, the grand total has a row only if it has one in the source.
 *
 * <pre>{@code
 *    SELECT g, COUNT(*) FROM t GROUP BY ROLLUP (g)
 * => SELECT g, COUNT(*) FROM t GROUP BY g UNION ALL SELECT NULL, COUNT(*) FROM t
 * }</pre>
 */
public final class GroupingSetsToUnion implements SelectRewrite {
  private static final Expr HAS_ROWS =
      Exprs.predicate(Operator.GT, AggregateFunction.COUNT_ROWS.call(), Exprs.integer(0));

  @Override
  public @Nullable Query apply(Select select, TargetContext target, CteScope scope) {
    Select.Grouping grouping = select.grouping();
    From from = select.from();
    if (grouping == null || grouping.sets() == null || from == null) {
      return null;
    }
    boolean emptyTotal = target.source().has(QueryFeature.TOTAL_OF_NO_ROWS);
    if (target.has(QueryFeature.GROUPING_SETS) && !grouping.keys().isEmpty()) {
      List<Expr> having = Exprs.conjuncts(select.having());
      if (grouping.sets().stream().noneMatch(List::isEmpty)
          || emptyTotal == target.has(QueryFeature.TOTAL_OF_NO_ROWS)
          || having.contains(HAS_ROWS)) {
        return null;
      }
      if (!emptyTotal) {
        having.add(HAS_ROWS);
        return select.withHaving(Exprs.and(having));
      }
    }
    String purpose = target.purpose("ROLLUP, CUBE or GROUPING SETS");
    target.requireStable(from, scope, purpose);
    List<Expr> keys = Rewriter.map(grouping.keys(), Exprs::value);
    List<Expr> keyIds = keys.stream().map(Sameness::key).toList();
    Exposure groups = new Exposure(target.freshName("grouped"), Trees.table(from));
    Select outer =
        new GroupValues(select.withItems(List.copyOf(Stars.expand(select, purpose)))) {
          @Override
          Expr key(Expr key) {
            return groups.expose(key, "agg");
          }

          @Override
          Expr aggregate(Call call) {
            return groups.expose(call, "agg");
          }
        }.rewritten();
    List<Query> branches = new ArrayList<>();
    for (List<Integer> set : grouping.sets()) {
      Set<Expr> present = set.stream().map(keyIds::get).collect(Collectors.toSet());
      List<SelectItem> items = new ArrayList<>();
      for (Item item : groups.items()) {
        items.add(new Item(inSet(item.expr(), keyIds, present), item.name()));
      }
      branches.add(
          Select.of(items, from)
              .withWhere(select.where())
              .withGrouping(Select.Grouping.by(set.stream().map(keys::get).toList()))
              .withHaving(set.isEmpty() && !emptyTotal ? HAS_ROWS : null));
    }
    return outer
        .withFrom(groups.source(SetOperation.unionAll(branches)))
        .withGrouping(null)
        .withWhere(outer.having())
        .withHaving(null);
  }

  /** A key that the set leaves out is NULL, and GROUPING is a constant with a bit for each key. */
  private static Expr inSet(Expr value, List<Expr> keyIds, Set<Expr> present) {
    if (value instanceof Call call && call.is(AggregateFunction.GROUPING)) {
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
