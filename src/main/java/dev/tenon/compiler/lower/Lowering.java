package dev.tenon.compiler.lower;

import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.dialect.ValueFeature;
import dev.tenon.compiler.dialect.Workaround;
import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.Definition;
import dev.tenon.compiler.function.Speller;
import dev.tenon.compiler.lower.queries.CorrelatedTables;
import dev.tenon.compiler.lower.queries.CorrelationLimits;
import dev.tenon.compiler.lower.queries.RecursiveCtes;
import dev.tenon.compiler.lower.queries.WithHoisting;
import dev.tenon.compiler.lower.values.BooleansAsNumbers;
import dev.tenon.compiler.lower.values.CharPadding;
import dev.tenon.compiler.lower.values.DatesAsText;
import dev.tenon.compiler.lower.values.DatesAsTimestamps;
import dev.tenon.compiler.lower.values.EmptyText;
import dev.tenon.compiler.lower.values.FloatQuotients;
import dev.tenon.compiler.lower.values.InWithNulls;
import dev.tenon.compiler.lower.values.JsonContainers;
import dev.tenon.compiler.lower.values.ShortQuotients;
import dev.tenon.compiler.lower.values.SourceCollation;
import dev.tenon.compiler.lower.values.SourcePadding;
import dev.tenon.compiler.lower.values.SourceTextOrder;
import dev.tenon.compiler.lower.values.SumsOfFloats;
import dev.tenon.compiler.lower.values.ValueLowering;
import dev.tenon.compiler.lower.values.WideDecimals;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Expr.Spelled;
import dev.tenon.compiler.plan.Paraphrase;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Rewriter;
import java.util.Set;

/** Runs the rewrites in order: those of whole selects, then those of values. */
public final class Lowering {

  private Lowering() {}

  /**
   * A query of only what the dialect has, in which every call and cast is spelt. A part that cannot
   * be is left as it was written, and added to {@code refusals}.
   */
  public static Query lower(
      Plan plan, DialectModel dialect, TargetOptions options, Refusals refusals) {
    TargetContext target = new TargetContext(plan, dialect, options, refusals);
    Survey survey = Survey.of(target);
    if (survey.hasForms()) {
      return lower(
          plan.withQuery(new PlainForms().query(plan.query())), dialect, options, refusals);
    }
    Query query = plan.query();
    if (survey.hasParaphrase()) {
      query = Paraphrase.expanding(dialect, options.assumesTypes(), refusals::kept).query(query);
      survey.query(query);
    }
    query = SourceCollation.apply(query, target);
    for (Query reading : survey.readings) {
      lower(plan.withQuery(reading), dialect, options, refusals);
    }
    query = options.renames().apply(query, refusals);

    if (survey.readsChar()) {
      query = CharPadding.remove(SourcePadding.apply(query, target), target);
    }
    if (!target.isAsWritten()) {
      query = SourceTextOrder.apply(plan.withQuery(query));
    }
    if (target.sees(PlanTrait.NUMBER_FUNCTION)) {
      query = FloatQuotients.apply(ShortQuotients.apply(query, target), target);
      query = WideDecimals.apply(SumsOfFloats.apply(query, target), target);
    }
    query = JsonContainers.apply(EmptyText.apply(query, target), target);
    query = DatesAsTimestamps.apply(DatesAsText.apply(query, target), target);
    StructureLowering structure = new StructureLowering(target);
    query = structure.query(query);
    query = WithHoisting.apply(query, structure.sawInnerWith(), target);
    if (target.sees(PlanTrait.SUBQUERY)) {
      query = CorrelatedTables.apply(query, target);
    }
    CorrelationLimits.refuse(query, target);
    if (target.sees(PlanTrait.RECURSION) && !target.isAsWritten()) {
      query = new RecursiveCtes(target).query(query);
    }
    query = ValueLowering.apply(query, target);
    query = dialect.has(Workaround.IN_IGNORES_NULLS) ? new InWithNulls().query(query) : query;
    return dialect.has(ValueFeature.BOOLEANS) ? query : new BooleansAsNumbers().query(query);
  }

  /**
   * A rewriter that only spells calls and casts. What it gives goes into an Advanced spec, whose
   * own rules then apply.
   */
  public static Rewriter forSpec(Plan plan, DialectModel dialect) {
    Speller speller = new Speller(dialect, plan, Set.of(), false);
    return new Rewriter() {
      @Override
      public Expr expr(Expr expr) {
        boolean isParaphrase =
            expr instanceof Call written && written.function() instanceof Paraphrase;
        Expr inner = super.expr(isParaphrase ? Paraphrase.expanding(dialect).expr(expr) : expr);
        if (inner instanceof Call call
            && call.isKnown()
            && Builtin.definitionOf(call).access() == Definition.Access.OWN) {
          return Spelled.of(
              Template.call(call.function().id(), call.args().size()),
              call.type(),
              call.args().toArray(Expr[]::new));
        }
        return inner instanceof ColumnRef ? inner : speller.spell(inner);
      }
    };
  }
}
