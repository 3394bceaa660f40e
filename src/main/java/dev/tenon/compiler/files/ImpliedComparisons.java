package dev.tenon.compiler.files;

import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.TextForm;
import dev.tenon.catalog.TextForm.Trait;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.lower.joins.AsofJoins;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.Literal;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Query.SetOperation;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.ScopedRewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SelectItem.Star;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Spells out the comparisons that as-of ties and duplicates imply. Left to the engine, they would
 * tell 1.0 from 1.00.
 *
 * <pre>
 * SELECT k FROM a EXCEPT SELECT k FROM b
 * SELECT p.k FROM (SELECT k FROM a) p ANTI JOIN (SELECT k FROM b) q ON p.k &lt;=&gt; q.k GROUP BY p.k
 * </pre>
 */
final class ImpliedComparisons extends ScopedRewriter {
  private final TargetContext target;

  ImpliedComparisons(TargetContext target) {
    this.target = target;
  }

  @Override
  public Query query(Query part) {
    return super.query(
        part instanceof SetOperation set && !set.all() && hasSynonyms(set) ? asJoins(set) : part);
  }

  @Override
  protected Query.Cte cte(Query.Cte cte) {
    // A recursive query must stay a union.
    boolean recursive =
        Walks.sources(cte.query()).stream()
            .anyMatch(
                source ->
                    source.relation() instanceof Relation.CteRef ref
                        && ref.name().matches(cte.name()));
    return recursive && cte.query() instanceof SetOperation ? cte : super.cte(cte);
  }

  @Override
  protected Query select(Select select) {
    Query settled = AsofJoins.breakingTies().apply(select, target, scope());
    if (settled != null) {
      return query(settled);
    }
    if (!select.distinct()
        || select.grouping() != null
        || select.qualify() != null
        || !hasSynonyms(select)) {
      return clauses(select);
    }
    List<Item> items = Stars.expand(select, "DISTINCT");
    List<Expr> keys =
        items.stream().map(Item::expr).filter(key -> !(key instanceof Literal)).toList();
    boolean windowed =
        keys.stream()
            .anyMatch(
                key ->
                    Walks.any(
                        key, part -> part instanceof Call call && call.modifiers().over() != null));
    return clauses(
        windowed
            ? select
            : select
                .withDistinct(false)
                .withItems(List.copyOf(items))
                .withGrouping(Select.Grouping.by(keys)));
  }

  private Query asJoins(SetOperation set) {
    boolean union = set.kind() == Query.SetKind.UNION;
    Source first =
        subquery(union ? SetOperation.unionAll(set.operands()) : set.operands().get(0), target);
    JoinType kind = set.kind() == Query.SetKind.INTERSECT ? JoinType.SEMI : JoinType.ANTI;
    From from = first;
    for (Query operand :
        union ? List.<Query>of() : set.operands().subList(1, set.operands().size())) {
      Source other = subquery(operand, target);
      List<Expr> same =
          IntStream.range(0, set.columns().known().size())
              .<Expr>mapToObj(
                  place ->
                      Exprs.predicate(
                          Operator.NULL_SAFE_EQ,
                          first.range().ref(place),
                          other.range().ref(place)))
              .toList();
      from = Join.of(kind, from, other, Exprs.and(same));
    }
    return Select.of(List.of(Star.of(first.range())), from).withDistinct(true);
  }

  /** The query as a FROM item, with a name for each column. */
  static Source subquery(Query query, TargetContext target) {
    return Source.derived(target.freshName("part"), named(query));
  }

  private static Query named(Query query) {
    if (query instanceof SetOperation set) {
      return new SetOperation(
          set.kind(), set.all(), map(set.operands(), ImpliedComparisons::named), set.at());
    }
    if (query instanceof Query.With with) {
      return new Query.With(with.ctes(), with.recursive(), named(with.body()));
    }
    if (!(query instanceof Select select)) {
      return query;
    }
    List<SelectItem> items = new ArrayList<>();
    for (SelectItem item : select.items()) {
      Name name = Name.plain("column" + (items.size() + 1));
      items.add(
          item instanceof Item one && one.outputName() == null ? new Item(one.expr(), name) : item);
    }
    return select.withItems(items);
  }

  private static boolean hasSynonyms(Query query) {
    Columns columns = query.columns();
    return !columns.isOpen()
        && columns.known().stream()
            .anyMatch(
                column ->
                    TextForm.has(column, Trait.RESPELT) || TextForm.has(column, Trait.UNEVEN));
  }
}
