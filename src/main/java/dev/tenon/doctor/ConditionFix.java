package dev.tenon.doctor;

import dev.tenon.JoinPlan;
import dev.tenon.compiler.CompiledJoin;
import dev.tenon.compiler.emit.Sql;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.ports.JoinSite;
import dev.tenon.compiler.ports.Partners;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.Advanced;
import dev.tenon.spec.Expression;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.JoinType;
import dev.tenon.spec.Naming;
import dev.tenon.spec.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Gives a step of a join the condition that a {@link Finding} proposes. */
public final class ConditionFix {
  /** Outputs that are written out have their names already, whatever {@code like} would make. */
  private static final Naming FINAL_NAMES =
      new Naming(null, Naming.PrefixWhen.CLASH, Naming.Keys.KEEP, Naming.Shape.FLAT);

  private ConditionFix() {}

  /**
   * The join as an Advanced spec with the same columns, in which that step has the condition.
   *
   * <p>A cross join takes its condition from the filter, and USING merges columns that later steps
   * and the outputs read. So those are written out too:
   *
   * <pre>
   * SELECT * FROM a JOIN b USING (k)
   * SELECT a.k, a.x, b.y FROM a JOIN b ON ignore_case(a.k) = ignore_case(b.k)
   * </pre>
   *
   * @param step its number, from 1
   */
  public static JoinSpec apply(JoinPlan plan, int step, String condition) {
    JoinSpec spec = plan.toAdvanced();
    Advanced advanced = Objects.requireNonNull(spec.advanced());
    if (step < 1 || step > advanced.joins().size()) {
      throw new TenonException(ErrorCode.INVALID_ARGUMENT, "the join has no step " + step);
    }
    JoinSite site = CompiledJoin.of(plan).portSite();
    List<Join> joins = Partners.steps(site.from());
    boolean mergesKeys = joins.get(step - 1).form().mergesKeys();
    boolean spellsOut = mergesKeys || advanced.joins().get(step - 1).knownType() == JoinType.CROSS;
    List<Step> steps = new ArrayList<>(advanced.joins());
    for (int place = 0; place < steps.size(); place++) {
      Join join = joins.get(place);
      Expr on = join.on();
      Step bare = Step.of(steps.get(place).input(), join.kind());
      if (place == step - 1) {
        steps.set(place, (spellsOut ? bare : steps.get(place)).on(condition));
      } else if (spellsOut && on != null && !join.form().byPosition()) {
        steps.set(place, bare.on(Questions.text(site, on)));
      }
    }
    advanced = advanced.withJoins(steps);
    if (spellsOut) {
      Expr where = site.select().where();
      advanced = advanced.withWhere(where == null ? null : Questions.text(site, where));
    }
    boolean losesMergedKeys = spellsOut && site.from().hasJoin(join -> join.form().mergesKeys());
    return losesMergedKeys
        ? spec.toBuilder()
            .advanced(advanced.withExpressions(outputs(site)))
            .naming(spec.like() == null ? Naming.DEFAULT : FINAL_NAMES)
            .build()
        : spec.toBuilder().advanced(advanced).build();
  }

  private static List<Expression> outputs(JoinSite site) {
    Plan whole = site.plan(site.select());
    return Stars.expand(site.select(), "Changing a USING or natural join").stream()
        .map(item -> Expression.sql(Sql.forSpec(item, whole, Questions.dialect(whole))))
        .toList();
  }
}
