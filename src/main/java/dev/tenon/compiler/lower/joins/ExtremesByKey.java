package dev.tenon.compiler.lower.joins;

import dev.tenon.compiler.dialect.JoinRules;
import dev.tenon.compiler.dialect.Workaround;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.lower.SelectRewrite;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.lower.Trees;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.Exposure;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.JoinTerms;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.Walks;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shrinks the right side of a semi or anti join on keys and one inequality to one row a key: {@code
 * a < b} has a partner if {@code a < MAX(b)}. An engine hashes the keys alone, and would test every
 * pair of rows that share one. As with {@link MinMaxFilter}, it would be wrong for two
 * inequalities.
 *
 * <pre>{@code
 *    a ANTI JOIN b ON a.k = b.k AND a.t < b.t
 * => a ANTI JOIN (SELECT k, MAX(t) AS t FROM b GROUP BY k) b ON a.k = b.k AND a.t < b.t
 * }</pre>
 */
public final class ExtremesByKey implements SelectRewrite {
  @Override
  public @Nullable Query apply(Select select, TargetContext target, CteScope scope) {
    Join join = Trees.first(select.from(), each -> each.kind().isFilter() && gains(each, target));
    if (join == null) {
      return null;
    }
    JoinTerms terms = JoinTerms.of(join);
    Source right = (Source) join.right();
    Exposure extremes = new Exposure(right.range().alias(), Trees.table(right));
    List<Expr> on = new ArrayList<>();
    for (Operation key : terms.keys()) {
      on.add(key.withArgs(List.of(key.arg(0), extremes.expose(key.arg(1), "key_value"))));
    }
    Operation bound = terms.inequalities().get(0);
    AggregateFunction extreme =
        bound.op() == Operator.LT || bound.op() == Operator.LE
            ? AggregateFunction.MAX
            : AggregateFunction.MIN;
    Expr value = extremes.expose(extreme.call(bound.arg(1)), extreme.id() + "_value");
    on.add(bound.withArgs(List.of(bound.arg(0), value)));
    on.addAll(terms.leftOnly());
    List<Expr> keys = terms.keys().stream().map(key -> key.arg(1)).distinct().toList();
    Select rows =
        extremes
            .select(right)
            .withWhere(terms.rightFilter())
            .withGrouping(Select.Grouping.by(keys));
    return Trees.replace(
        select, join, join.withSides(join.left(), extremes.source(rows)).withOn(Exprs.and(on)));
  }

  private static boolean gains(Join join, TargetContext target) {
    if (join.on() == null
        || !(join.right() instanceof Source right)
        || target.has(Workaround.REPEATS_SUBQUERIES)) {
      return false;
    }
    // EXISTS stops at the first partner, which is faster unless a key has very many rows.
    if (join.form().role() != Join.Role.ASOF_REJECTS
        && target.dialect().joins().filterOnKeysAndMore() != JoinRules.FilterShape.JOIN) {
      return false;
    }
    JoinTerms terms = JoinTerms.of(join);
    if (terms.keys().isEmpty() || !MinMaxFilter.fits(join, terms, target)) {
      return false;
    }
    boolean oneRowEach =
        right.relation() instanceof Relation.Derived derived
            && derived.query() instanceof Select rows
            && rows.grouping() != null
            && rows.grouping().keys().size() <= terms.keys().size();
    // Grouping values of unknown type would be refused where the join itself is not.
    return !oneRowEach
        && terms.inequalities().get(0).op().isOrdering()
        && Stream.concat(terms.keys().stream(), terms.inequalities().stream())
            .map(term -> term.arg(1))
            .allMatch(
                value ->
                    !value.type().isUnknown()
                        && value.type().isSortable()
                        && !Walks.any(value, Expr.Subquery.class::isInstance));
  }
}
