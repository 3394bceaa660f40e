package dev.tenon.compiler.lower.queries;

import dev.tenon.compiler.dialect.QueryFeature;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.lower.Trees;
import dev.tenon.compiler.plan.ColumnMapper;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Expr.Subquery;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Query.SetOperation;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Sameness;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.spec.JoinType;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Moves what a subquery in FROM reads from outside into the select around it, for a target that
 * shows such a subquery no outer column.
 *
 * <pre>{@code
 *    SELECT MAX(t.pay) FROM (SELECT pay FROM staff WHERE dept = d.id) AS t
 * => SELECT MAX(t.pay) FROM (SELECT pay, dept AS outer_key FROM staff) AS t WHERE t.outer_key = d.id
 * }</pre>
 */
public final class CorrelatedTables extends Rewriter {
  private final TargetContext target;

  private CorrelatedTables(TargetContext target) {
    this.target = target;
  }

  public static Query apply(Query query, TargetContext target) {
    boolean takesAll =
        target.has(QueryFeature.CORRELATED_FROM) && target.has(QueryFeature.LIMIT_UNDER_IN);
    return takesAll ? query : new CorrelatedTables(target).query(query);
  }

  @Override
  protected boolean ignoresColumns() {
    return true;
  }

  @Override
  public Expr expr(Expr expr) {
    if (expr instanceof Subquery in
        && in.kind() == Expr.SubqueryKind.IN
        && !target.has(QueryFeature.LIMIT_UNDER_IN)
        && !target.isAsWritten()
        && picksAmongRows(in.query())) {
      Source rows = SetOperations.subquery(in.query(), target);
      return super.expr(
          new Subquery(
              in.kind(),
              in.operand(),
              Select.of(List.of(new Item(rows.range().ref(0), null)), rows),
              in.type(),
              in.at()));
    }
    return super.expr(expr);
  }

  private static boolean picksAmongRows(Query query) {
    return query instanceof SetOperation set
        ? set.kind() != Query.SetKind.UNION
            || set.operands().stream().anyMatch(CorrelatedTables::picksAmongRows)
        : query instanceof Query.With with
            ? picksAmongRows(with.body())
            : query instanceof Select select
                && (select.limit() != null || !Windows.calls(select).isEmpty());
  }

  @Override
  protected Query select(Select written) {
    Select select = clauses(written);
    for (int place = 0; select.from() != null && place < select.from().sources().size(); place++) {
      Source source = select.from().sources().get(place);
      if (source.relation() instanceof Relation.Derived derived
          && !derived.lateral()
          && !target.has(QueryFeature.CORRELATED_FROM)
          && !Walks.outerColumns(derived.query()).isEmpty()) {
        Select moved = pulledUp(select, source, derived, target.purpose("a subquery in FROM"));
        if (moved == null) {
          throw target.lacks(
              "subquery in FROM that reads an outer column",
              "move the correlation into ON, or into the WHERE around it",
              source.range().at());
        }
        select = moved;
      }
    }
    return select;
  }

  /** The select with the subquery's outer terms as its own; null if they cannot all be moved. */
  static @Nullable Select pulledUp(
      Select select, Source source, Relation.Derived derived, String purpose) {
    From from = Objects.requireNonNull(select.from());
    Decorrelation moved =
        derived.query() instanceof Select inner && derived.columnNames().isEmpty()
            ? Decorrelation.of(inner, source.range(), purpose)
            : null;
    boolean filters = Trees.passesFilter(from, source);
    Join padding =
        Trees.first(
            from,
            join ->
                join.kind() == JoinType.LEFT
                    ? join.right().equals(source)
                    : join.kind() == JoinType.RIGHT && join.left().equals(source));
    if (moved == null
        || !(filters
            || (moved.isOneRow()
                && padding != null
                && isTrue(padding.on())
                && Trees.passesFilter(from, padding))
            || (padding != null
                && padding.on() != null
                && moved.values().isEmpty()
                && isInReach(moved.terms(), padding, from)))) {
      return null;
    }
    if (select.grouping() != null) {
      moved.tieValuesTo(from);
    }
    Select outer = StarsToColumns.expanding(select, source, purpose);
    if (!moved.terms().isEmpty()) {
      Expr terms = Exprs.and(moved.terms());
      outer =
          filters || padding == null
              ? outer.filtered(terms)
              : Trees.replace(
                  outer,
                  padding,
                  padding.withOn(
                      isTrue(padding.on())
                          ? terms
                          : Exprs.and(List.of(Objects.requireNonNull(padding.on()), terms))));
    }
    outer =
        Trees.replace(
            outer, source, new Source(source.range(), new Relation.Derived(moved.rows())));
    return moved.values().isEmpty()
        ? outer
        : new ColumnMapper(
                List.of(source.range()),
                purpose,
                ref -> moved.values().getOrDefault(ref.column().name().key(), ref))
            .clauses(outer);
  }

  private static boolean isTrue(@Nullable Expr condition) {
    return condition != null && Exprs.TRUE.equals(Sameness.key(condition));
  }

  private static boolean isInReach(List<Expr> terms, Join join, From from) {
    return !Walks.any(
        Exprs.and(terms),
        expr -> expr instanceof ColumnRef ref && from.has(ref.range()) && !join.has(ref.range()));
  }
}
