package dev.tenon.compiler.lower.queries;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.dialect.QueryFeature;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Query.Cte;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.SelfReferences;
import dev.tenon.compiler.plan.Walks;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Writes out, as a subquery, each inner CTE that cannot move to the start of the query: one that
 * reads a select around it, or the recursive CTE in which it stands.
 *
 * <pre>{@code
 *    (WITH own AS (SELECT pay FROM staff WHERE dept = d.id) SELECT MAX(pay) FROM own)
 * => (SELECT MAX(pay) FROM (SELECT pay FROM staff WHERE dept = d.id) AS own)
 * }</pre>
 */
final class CteInlining {
  private CteInlining() {}

  /** The WITH less those CTEs. {@code recursions} names the recursive CTEs around it. */
  static Query.With apply(Query.With written, Collection<Name> recursions, TargetContext target) {
    Query.With with = written;
    for (int place = 0; place < with.ctes().size(); ) {
      Cte cte = with.ctes().get(place);
      if (Walks.outerColumns(cte.query()).isEmpty()
          && recursions.stream().allMatch(name -> SelfReferences.in(cte.query(), name).isEmpty())) {
        place++;
        continue;
      }
      if (with.recursive() && !SelfReferences.in(cte.query(), cte.name()).isEmpty()) {
        throw target.lacks(
            "recursive WITH that reads the query around it",
            "move it to the start of the query",
            cte.at());
      }
      if (!cte.columnNames().isEmpty() && !target.has(QueryFeature.COLUMN_ALIAS_LISTS)) {
        throw target.lacks(
            "list of column names for this CTE", "put them on its select list", cte.at());
      }
      Query.With rest =
          new Query.With(
              with.ctes().subList(place + 1, with.ctes().size()), with.recursive(), with.body());
      rest = (Query.With) inlined(rest, cte, target);
      List<Cte> ctes = new ArrayList<>(with.ctes().subList(0, place));
      ctes.addAll(rest.ctes());
      with = new Query.With(ctes, with.recursive(), rest.body());
    }
    return with;
  }

  private static Query inlined(Query reader, Cte cte, TargetContext target) {
    Set<Range> references =
        SelfReferences.in(reader, cte.name()).stream()
            .map(Source::range)
            .collect(Collectors.toSet());
    Relation body = new Relation.Derived(cte.query(), false, cte.columnNames());
    if (references.size() > 1) {
      target.requireStable(
          Source.derived(cte.name(), cte.query()), CteScope.NONE, target.purpose("this WITH"));
    }
    return new Rewriter() {
      @Override
      protected From source(Source source) {
        boolean reads =
            source.relation() instanceof Relation.CteRef && references.contains(source.range());
        return reads ? new Source(source.range(), body) : super.source(source);
      }
    }.query(reader);
  }
}
