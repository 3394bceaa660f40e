package dev.tenon.compiler.bind;

import dev.tenon.compiler.dialect.QueryFeature;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.function.aggregate.WindowFunction;
import dev.tenon.compiler.plan.Exposure;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Window;
import dev.tenon.compiler.syntax.QuerySyntax;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * A limit WITH TIES or in PERCENT, as a test of each row's rank.
 *
 * <pre>
 * SELECT TOP 2 WITH TIES id FROM t ORDER BY n
 * SELECT id FROM t QUALIFY RANK() OVER (ORDER BY n) &lt;= 2 ORDER BY n
 * </pre>
 */
final class RankedLimits {
  private RankedLimits() {}

  static Select apply(Select written, QuerySyntax.Limit limit, Binding binding) {
    BigDecimal percent = limit.percent();
    Select select =
        written.withLimit(
            limit.offset() == 0 ? null : new Select.Limit(null, limit.offset(), limit.at()));
    if (percent == null
        ? select.orderBy().isEmpty() || limit.count() == null
        : percent.intValue() >= 100) {
      return written;
    }
    if (!binding.reads(QueryFeature.QUALIFY)) {
      Stars.expand(select, "this limit");
    }
    if (select.distinct()
        || select.qualify() != null
        || select.orderBy().stream().anyMatch(key -> SelectForms.hasWindow(key.expr()))) {
      select = sortedOutside(select, binding);
    }
    List<SortKey> order =
        select.orderBy().stream().map(key -> key.withExpr(KeyBinder.value(key.expr()))).toList();
    Expr rank =
        (limit.ties() ? WindowFunction.RANK : WindowFunction.ROW_NUMBER)
            .call()
            .over(new Window(List.of(), order, null));
    if (percent == null) {
      long last = Objects.requireNonNull(limit.count()) + limit.offset();
      return select.withQualify(Exprs.predicate(Operator.LE, rank, Exprs.integer(last)));
    }
    // A fraction of a row counts as a row.
    BigDecimal whole = percent.movePointRight(percent.scale());
    Expr rows = AggregateFunction.COUNT_ROWS.call().over(new Window(List.of(), List.of(), null));
    Expr before = Constants.plus(rank, -1 - limit.offset());
    long hundred = BigDecimal.valueOf(100).movePointRight(percent.scale()).longValue();
    return select.withQualify(
        Exprs.predicate(
            Operator.LT,
            Constants.times(before, hundred),
            Constants.times(rows, whole.longValue())));
  }

  /** The rank is of the finished rows, so their select goes into a subquery. */
  private static Select sortedOutside(Select select, Binding binding) {
    List<Item> outputs = Stars.expand(select, "this limit");
    Exposure rows = new Exposure(binding.madeUpAlias("ranked"), "the query");
    List<SelectItem> items = new ArrayList<>();
    outputs.forEach(
        item ->
            items.add(
                new Item(
                    rows.expose(item.expr(), item.column().name().text()), item.outputName())));
    List<SortKey> order = new ArrayList<>();
    select
        .orderBy()
        .forEach(
            key -> order.add(key.withExpr(rows.expose(KeyBinder.value(key.expr()), "sort_key"))));
    Select inner =
        select.withItems(List.copyOf(rows.items())).withOrderBy(List.of()).withLimit(null);
    return Select.of(items, rows.source(inner)).withOrderBy(order).withLimit(select.limit());
  }
}
