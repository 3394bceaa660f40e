package dev.tenon.compiler.lower.queries;

import dev.tenon.compiler.dialect.Workaround;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Walks;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a subquery that reads past the subquery around it, where the target cannot.
 *
 * <pre>{@code
 * FROM a WHERE EXISTS (FROM b WHERE EXISTS (FROM c WHERE c.k = a.k))
 * }</pre>
 */
public final class DeepCorrelation extends Rewriter {
  private final TargetContext target;

  /** The inputs of the subquery that is being walked; null outside any. */
  private final @Nullable List<Range> inReach;

  private DeepCorrelation(TargetContext target, @Nullable List<Range> inReach) {
    this.target = target;
    this.inReach = inReach;
  }

  public static void refuse(Query query, TargetContext target) {
    if (target.has(Workaround.SHALLOW_CORRELATION) && !target.isAsWritten()) {
      new DeepCorrelation(target, null).query(query);
    }
  }

  @Override
  public Expr expr(Expr expr) {
    if (!(expr instanceof Expr.Subquery subquery)) {
      return super.expr(expr);
    }
    if (subquery.operand() != null) {
      expr(subquery.operand());
    }
    enter(subquery.query());
    return expr;
  }

  @Override
  protected From source(From.Source source) {
    if (source.relation() instanceof Relation.Derived derived && derived.lateral()) {
      enter(derived.query());
      return source;
    }
    return super.source(source);
  }

  private void enter(Query subquery) {
    for (Expr.ColumnRef outer : Walks.outerColumns(subquery)) {
      if (inReach != null && !inReach.contains(outer.range())) {
        throw target.lacks(
            "subquery that reads past the subquery around it",
            "write one of the two as a join",
            outer.at());
      }
    }
    List<Range> own = Walks.sources(subquery).stream().map(From.Source::range).toList();
    new DeepCorrelation(target, own).query(subquery);
  }
}
