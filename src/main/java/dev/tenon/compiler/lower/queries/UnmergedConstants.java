package dev.tenon.compiler.lower.queries;

import dev.tenon.compiler.dialect.Workaround;
import dev.tenon.compiler.lower.SelectRewrite;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.lower.Trees;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Expr.Subquery;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SelectItem.Star;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps MariaDB from merging a subquery that an outer join pads, if another subquery reads one of
 * its calculated columns. It would take {@code 42 AS y} for a constant there, though y may be NULL.
 * A LIMIT that no table reaches prevents the merge.
 */
public final class UnmergedConstants implements SelectRewrite {
  @Override
  public @Nullable Query apply(Select select, TargetContext target, CteScope scope) {
    if (!target.has(Workaround.MERGES_CONSTANTS)
        || target.isAsWritten()
        || !(select.from() instanceof Join from)) {
      return null;
    }
    for (Source source : from.sources()) {
      Query rows =
          source.relation() instanceof Relation.Derived derived
              ? derived.query()
              : source.relation() instanceof Relation.CteRef cte ? scope.find(cte.name()) : null;
      if (rows instanceof Select inner
          && inner.limit() == null
          && !Trees.passesFilter(from, source)
          && readsConstant(select, source.range(), inner)) {
        Select whole =
            source.relation() instanceof Relation.CteRef
                ? Select.of(List.of(Star.of(null)), source)
                : inner;
        Query limited = whole.withLimit(new Select.Limit(Long.MAX_VALUE, 0, Span.NONE));
        return Trees.replace(
            select,
            source,
            new Source(
                source.range(), new Relation.Derived(limited, source.isDependent(), List.of())));
      }
    }
    return null;
  }

  private static boolean readsConstant(Select select, Range range, Select inner) {
    Set<String> constants = new HashSet<>();
    for (SelectItem entry : inner.items()) {
      if (entry instanceof Item item && !Walks.any(item.expr(), ColumnRef.class::isInstance)) {
        constants.add(item.column().name().key());
      }
    }
    List<ColumnRef> read = new ArrayList<>();
    if (!constants.isEmpty()) {
      Walks.visiting(
              expr ->
                  read.addAll(
                      expr instanceof Subquery subquery
                          ? Walks.outerColumns(subquery.query())
                          : List.of()))
          .clauses(select);
    }
    return read.stream()
        .anyMatch(ref -> ref.range() == range && constants.contains(ref.column().name().key()));
  }
}
