package dev.tenon.compiler.files;

import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.lower.joins.AsofJoins;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.ScopedRewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.Walks;

/**
 * Spells out the comparisons that as-of ties and duplicates imply, while the columns of data files
 * still have their types.
 */
final class ImpliedComparisons extends ScopedRewriter {
  private final TargetContext target;

  ImpliedComparisons(TargetContext target) {
    this.target = target;
  }

  @Override
  public Query query(Query part) {
    Query spelled =
        part instanceof Query.SetOperation set ? StoredTextDuplicates.set(set, target) : null;
    return super.query(spelled == null ? part : spelled);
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
    return recursive && cte.query() instanceof Query.SetOperation ? cte : super.cte(cte);
  }

  @Override
  protected Query select(Select select) {
    Query settled = AsofJoins.breakingTies().apply(select, target, scope());
    settled = settled == null ? StoredTextDuplicates.distinct(select) : settled;
    return settled == null ? clauses(select) : query(settled);
  }
}
