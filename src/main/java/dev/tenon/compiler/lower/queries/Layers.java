package dev.tenon.compiler.lower.queries;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.lower.Trees;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Expr.OutputRef;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.FreshNames;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Sameness;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SelectItem.Star;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Splits a select in two: the inner one computes the rows, and the outer one filters and sorts. */
final class Layers {
  private Layers() {}

  /**
   * The select as a subquery under its ORDER BY and LIMIT.
   *
   * @param filter a condition for the outer select, computed by the inner one; DISTINCT then moves
   *     out too
   */
  static Select split(Select select, @Nullable Expr filter, TargetContext target, String purpose) {
    FreshNames names = new FreshNames();
    Map<Expr, Column> computed = new HashMap<>();
    List<SelectItem> inner = new ArrayList<>();
    List<Column> columns = new ArrayList<>();
    boolean open = select.columns().isOpen();
    List<? extends SelectItem> outputs = open ? select.items() : Stars.expand(select, purpose);
    for (SelectItem output : outputs) {
      if (output instanceof Item item) {
        Name own = item.outputName();
        Item named = new Item(item.expr(), own == null ? names.take("expr") : names.take(own));
        inner.add(open ? item : named);
        columns.add(named.column());
        if (!open || own != null) {
          computed.putIfAbsent(Sameness.key(item.expr()), named.column());
        }
      } else {
        inner.add(output);
      }
    }
    List<Name> helpers = new ArrayList<>();
    boolean innerDistinct = select.distinct() && filter == null;
    Function<Expr, Column> compute =
        expr ->
            computed.computeIfAbsent(
                Sameness.key(expr),
                unused -> {
                  if (open && expr instanceof ColumnRef ref && isUnderStar(select, ref)) {
                    return ref.column();
                  }
                  if (innerDistinct) {
                    throw new TenonException(
                        ErrorCode.INVALID_QUERY,
                        "with DISTINCT, an ORDER BY key must be in the select list",
                        expr.at());
                  }
                  Item helper = new Item(expr, names.take("tenon_" + (helpers.size() + 1)));
                  inner.add(helper);
                  helpers.add(helper.column().name());
                  return helper.column();
                });
    List<Column> sortColumns = new ArrayList<>();
    for (SortKey key : select.orderBy()) {
      sortColumns.add(compute.apply(key.expr() instanceof OutputRef ref ? ref.expr() : key.expr()));
    }
    Column keep = filter == null ? null : compute.apply(Exprs.flag(filter));

    String table = select.from() == null ? "the query" : Trees.table(select.from());
    Range range =
        new Range(target.freshName("q"), new Columns(columns, open), table, helpers, select.at());
    List<SelectItem> outer = new ArrayList<>();
    if (open) {
      outer.add(Star.of(range));
    } else {
      for (int i = 0; i < columns.size(); i++) {
        outer.add(new Item(range.ref(i), ((Item) outputs.get(i)).outputName()));
      }
    }
    List<SortKey> order = new ArrayList<>();
    for (SortKey key : select.orderBy()) {
      order.add(key.withExpr(new ColumnRef(range, sortColumns.get(order.size()), key.expr().at())));
    }
    Select rows =
        select
            .withItems(inner)
            .withDistinct(innerDistinct)
            .withQualify(filter == null ? select.qualify() : null)
            .withOrderBy(List.of())
            .withLimit(null);
    return Select.of(outer, new Source(range, new Relation.Derived(rows)))
        .withDistinct(select.distinct() && !innerDistinct)
        .withWhere(
            keep == null ? null : Exprs.predicate(Operator.EQ, range.ref(keep), Exprs.integer(1)))
        .withOrderBy(order)
        .withLimit(select.limit());
  }

  private static boolean isUnderStar(Select select, ColumnRef ref) {
    return select.items().size() == 1
        && select.items().get(0) instanceof Star star
        && star.except().isEmpty()
        && star.replace().isEmpty()
        && Stars.ranges(star, select.from()).equals(List.of(ref.range()));
  }
}
