package dev.tenon.compiler.plan;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Query.Cte;
import java.util.ArrayList;
import java.util.List;

/** Finds the places where a query reads a CTE, such as the one that it defines. */
public final class SelfReferences extends Rewriter {
  private final Name name;
  private final List<Source> found = new ArrayList<>();

  private SelfReferences(Name name) {
    this.name = name;
  }

  public static List<Source> in(Query query, Name cte) {
    SelfReferences walk = new SelfReferences(cte);
    walk.query(query);
    return walk.found;
  }

  @Override
  public Query query(Query query) {
    if (!(query instanceof Query.With with)) {
      return super.query(query);
    }
    for (Cte cte : with.ctes()) {
      boolean hides = cte.name().matches(name);
      if (!hides || !with.recursive()) {
        query(cte.query());
      }
      if (hides) {
        return query;
      }
    }
    query(with.body());
    return query;
  }

  @Override
  protected From source(Source source) {
    if (source.relation() instanceof Relation.CteRef cte && cte.name().matches(name)) {
      found.add(source);
    }
    return super.source(source);
  }
}
