package dev.tenon.compiler.lower.queries;

import dev.tenon.compiler.dialect.Workaround;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.Walks;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Refuses an outer column in the places of a subquery where the target takes none, as in:
 *
 * <pre>{@code
 * FROM a WHERE EXISTS (FROM b WHERE EXISTS (FROM c WHERE c.k = a.k))
 * }</pre>
 */
public final class CorrelationLimits extends Rewriter {
  private final TargetContext target;

  /** The inputs of the subquery that is being walked; null outside any. */
  private final @Nullable List<Range> inReach;

  private CorrelationLimits(TargetContext target, @Nullable List<Range> inReach) {
    this.target = target;
    this.inReach = inReach;
  }

  public static void refuse(Query query, TargetContext target) {
    if (target.has(Workaround.LIMITED_CORRELATION) && !target.isAsWritten()) {
      new CorrelationLimits(target, null).query(query);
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

  @Override
  public Query query(Query query) {
    if (query instanceof Query.SetOperation set && set.kind() != Query.SetKind.UNION) {
      refuseOuterColumns(set, "under " + set.kind());
    }
    return super.query(query);
  }

  @Override
  protected From join(Join join) {
    String place = "on the optional side of a join";
    if (join.kind().keepsLeft() || join.kind().isFilter()) {
      refuseOuterColumns(Select.of(List.of(), join.right()), place);
    }
    if (join.kind().keepsRight()) {
      refuseOuterColumns(Select.of(List.of(), join.left()), place);
    }
    return super.join(join);
  }

  private void refuseOuterColumns(Query part, String place) {
    if (inReach == null) {
      return;
    }
    for (Expr.ColumnRef outer : Walks.outerColumns(part)) {
      if (!inReach.contains(outer.range())) {
        throw target.lacks(
            "subquery that reads an outer column " + place,
            "write the subquery as a join",
            outer.at());
      }
    }
  }

  private void enter(Query subquery) {
    refuseOuterColumns(subquery, "in a subquery of its own");
    List<Range> own = Walks.sources(subquery).stream().map(From.Source::range).toList();
    new CorrelationLimits(target, own).query(subquery);
  }
}
