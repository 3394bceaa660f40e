package dev.tenon.compiler.lower.groups;

import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.lower.Trees;
import dev.tenon.compiler.plan.ColumnMapper;
import dev.tenon.compiler.plan.Exposure;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.Stars;
import java.util.List;

/**
 * Moves the first steps of a select into a subquery, which works out helper columns for the rest.
 */
final class Staging {
  private final Exposure exposure;
  private final String purpose;

  Staging(Select select, TargetContext target, String feature) {
    this.exposure =
        new Exposure(
            target.freshName("staged"),
            select.from() == null ? "the query" : Trees.table(select.from()));
    this.purpose = target.purpose(feature);
  }

  /** A column of the subquery. */
  Expr helper(Expr value, String stem) {
    return exposure.expose(value, stem);
  }

  /** The select over a subquery of its rows as they are after WHERE. */
  Select overRows(Select select) {
    List<Range> inputs = select.from() == null ? List.of() : select.from().visibleRanges();
    Select outer =
        new ColumnMapper(inputs, purpose, ref -> exposure.expose(ref, ""))
            .clauses(explicit(select).withFrom(null).withWhere(null));
    return outer.withFrom(
        exposure.source(
            Select.of(List.copyOf(exposure.items()), select.from()).withWhere(select.where())));
  }

  /** The select over a subquery of the rows that its windows read. */
  Select overGroups(Select select) {
    Select.Grouping grouping = select.grouping();
    if (grouping == null) {
      return overRows(select);
    }
    Select outer =
        new GroupValues(explicit(select).withHaving(null)) {
          @Override
          Expr key(Expr key) {
            return exposure.expose(key, "group_key");
          }

          @Override
          Expr aggregate(Call call) {
            return exposure.expose(call, "agg");
          }

          @Override
          Expr ungrouped(Expr column) {
            return key(column);
          }
        }.rewritten();
    Select groups =
        Select.of(List.copyOf(exposure.items()), select.from())
            .withWhere(select.where())
            .withHaving(select.having())
            .withGrouping(
                new Select.Grouping(Rewriter.map(grouping.keys(), Exprs::value), grouping.sets()));
    return outer.withFrom(exposure.source(groups)).withWhere(null).withGrouping(null);
  }

  private Select explicit(Select select) {
    return select.withItems(List.copyOf(Stars.expand(select, purpose)));
  }
}
