package dev.tenon.compiler.plan;

import dev.tenon.compiler.plan.Query.Cte;
import java.util.ArrayList;
import java.util.List;

/** A rewriter that knows which CTEs are in reach. */
public class ScopedRewriter extends Rewriter {
  private CteScope scope = CteScope.NONE;

  protected final CteScope scope() {
    return scope;
  }

  @Override
  public Query query(Query query) {
    if (!(query instanceof Query.With with)) {
      return super.query(query);
    }
    CteScope outer = scope;
    List<Cte> ctes = new ArrayList<>(with.ctes().size());
    for (Cte cte : with.ctes()) {
      scope = outer.inside(with, ctes.size());
      ctes.add(cte(cte));
    }
    scope = outer.inside(with, ctes.size());
    Query body = query(with.body());
    scope = outer;
    return new Query.With(ctes, with.recursive(), body);
  }
}
