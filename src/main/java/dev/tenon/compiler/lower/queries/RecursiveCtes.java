package dev.tenon.compiler.lower.queries;

import dev.tenon.catalog.Columns;
import dev.tenon.compiler.dialect.QueryFeature;
import dev.tenon.compiler.dialect.QueryRules.RecursiveSteps;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.lower.Trees;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Query.Cte;
import dev.tenon.compiler.plan.Query.SetKind;
import dev.tenon.compiler.plan.Query.SetOperation;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SelectItem.Star;
import dev.tenon.compiler.plan.SelfReferences;
import java.util.ArrayList;
import java.util.List;

/**
 * Gives each recursive CTE a shape that the target runs: the selects that start it, then the steps
 * that read it. Where an engine allows one plain step only, but for a WITH inside it:
 *
 * <pre>{@code
 *    SELECT 1 UNION SELECT n + 2 FROM r UNION SELECT n * 3 FROM r
 * => SELECT 1 UNION (WITH r AS (SELECT * FROM r) SELECT n + 2 FROM r UNION ALL SELECT n * 3 FROM r)
 * }</pre>
 */
public final class RecursiveCtes extends Rewriter {
  private final TargetContext target;

  public RecursiveCtes(TargetContext target) {
    this.target = target;
  }

  @Override
  public Query query(Query written) {
    Query query = super.query(written);
    return query instanceof Query.With with && with.recursive()
        ? new Query.With(
            map(with.ctes(), cte -> cte.withQuery(body(cte, cte.query()))), true, with.body())
        : query;
  }

  private Query body(Cte cte, Query body) {
    List<Source> references = SelfReferences.in(body, cte.name());
    if (references.isEmpty()) {
      return body;
    }
    if (body instanceof Query.With with) {
      return new Query.With(with.ctes(), with.recursive(), body(cte, with.body()));
    }
    if (!(body instanceof SetOperation union)
        || union.kind() != SetKind.UNION
        || reads(union.operands().get(0), cte)) {
      throw target.lacks(
          "recursion of this shape",
          "write the selects that start it, and then those that read it, with one kind of UNION between them",
          cte.at());
    }
    if (!union.all() && !target.has(QueryFeature.RECURSIVE_UNION)) {
      throw target.lacks(
          "recursion that drops repeated rows",
          "write UNION ALL, with a condition that ends it",
          union.at());
    }
    if (!union.all()
        && target.plan().home() != null
        && !target.source().has(QueryFeature.RECURSIVE_UNION)) {
      throw target.lacks(
          "recursive UNION that keeps repeated rows as the source's does",
          "write UNION ALL",
          union.at());
    }
    List<Query> anchors =
        union.operands().stream().filter(operand -> !reads(operand, cte)).toList();
    List<Query> steps = union.operands().stream().filter(operand -> reads(operand, cte)).toList();
    if (!target.has(QueryFeature.LAZY_RECURSION)
        && steps.stream().anyMatch(step -> isEndless(step, union.all()))) {
      throw target.lacks(
          "way to stop a recursion that never ends", "give its step a WHERE", cte.at());
    }
    RecursiveColumns columns = new RecursiveColumns(references, anchors, steps, union, target);
    List<Query> operands = new ArrayList<>(columns.anchors());
    operands.addAll(shaped(columns.steps(), cte, references.get(0).range().columns()));
    return union.withOperands(operands);
  }

  private List<Query> shaped(List<Query> steps, Cte cte, Columns columns) {
    RecursiveSteps takes = target.dialect().queries().recursiveSteps();
    boolean plain = steps.stream().allMatch(step -> isPlain(step, cte));
    if (plain && (steps.size() == 1 || takes == RecursiveSteps.LISTED)) {
      return steps;
    }
    Query all = SetOperation.unionAll(steps);
    if (takes == RecursiveSteps.ANY || (plain && takes == RecursiveSteps.BRACKETED)) {
      return List.of(all);
    }
    if (takes != RecursiveSteps.ANY_UNDER_WITH) {
      throw target.lacks(
          plain ? "recursion with several steps" : "recursive step of this kind",
          "read "
              + cte.name()
              + " once, in FROM, and in a select that neither groups nor ranks its rows",
          cte.at());
    }
    Source lastRound = new Source(new Range(cte.name(), columns), new Relation.CteRef(cte.name()));
    return List.of(
        Query.With.of(
            List.of(new Cte(cte.name(), Select.of(List.of(Star.of(null)), lastRound))), all));
  }

  /** Whether the step gives a new row for each that it reads. */
  private static boolean isEndless(Query step, boolean keepsRepeats) {
    return step instanceof Select select
        && select.isBare()
        && select.from() instanceof Source source
        && source.relation() instanceof Relation.CteRef
        && (keepsRepeats
            || select.items().stream()
                .anyMatch(
                    item ->
                        item instanceof Item single
                            && (Exprs.is(single.expr(), Operator.PLUS)
                                || Exprs.is(single.expr(), Operator.TIMES))));
  }

  private static boolean reads(Query query, Cte cte) {
    return !SelfReferences.in(query, cte.name()).isEmpty();
  }

  /** Whether the step treats each row of the last round on its own. */
  private static boolean isPlain(Query step, Cte cte) {
    List<Source> references = SelfReferences.in(step, cte.name());
    return step instanceof Select select
        && select.from() != null
        && select.withWhere(null).isBare()
        && Windows.calls(select).isEmpty()
        && references.size() == 1
        && Trees.passesFilter(select.from(), references.get(0));
  }
}
