package dev.tenon.runtime.calcite;

import dev.tenon.compiler.calcite.Correlations;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRules;
import org.apache.calcite.interpreter.Bindables;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelHomogeneousShuttle;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.metadata.DefaultRelMetadataProvider;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql2rel.RelDecorrelator;
import org.apache.calcite.tools.Program;
import org.apache.calcite.tools.Programs;
import org.apache.calcite.tools.RelBuilder;

/**
 * Turns logical nodes into ones that run. Joins keep their order: Calcite's standard program tries
 * every other, in a time that grows exponentially with the inputs.
 */
final class Optimizer {
  private static final List<RelOptRule> LOGICAL =
      List.of(
          CoreRules.FILTER_INTO_JOIN,
          CoreRules.JOIN_CONDITION_PUSH,
          CoreRules.JOIN_PUSH_EXPRESSIONS,
          CoreRules.AGGREGATE_REDUCE_FUNCTIONS,
          CoreRules.AGGREGATE_EXPAND_DISTINCT_AGGREGATES,
          CoreRules.PROJECT_TO_LOGICAL_PROJECT_AND_WINDOW);

  private Optimizer() {}

  static EnumerableRel optimise(RelNode logical, RelBuilder builder) {
    var metadata = DefaultRelMetadataProvider.INSTANCE;
    RelOptPlanner planner = logical.getCluster().getPlanner();
    List<RelOptRule> physical = new ArrayList<>(EnumerableRules.ENUMERABLE_RULES);
    // These two scan the table of a recursive CTE.
    physical.addAll(List.of(Bindables.BINDABLE_TABLE_SCAN_RULE, EnumerableRules.TO_INTERPRETER));
    // The cluster does not track the order of rows, which merging needs.
    physical.removeAll(
        List.of(
            EnumerableRules.ENUMERABLE_MERGE_JOIN_RULE,
            EnumerableRules.ENUMERABLE_MERGE_UNION_RULE));
    boolean decorrelates = Correlations.obstacle(logical) == null;
    Program program =
        Programs.sequence(
            step(rel -> rel.accept(new CommonTerms())),
            Programs.subQuery(metadata),
            step(rel -> decorrelates ? RelDecorrelator.decorrelateQuery(rel, builder) : rel),
            Programs.hep(LOGICAL, true, metadata),
            Programs.ofRules(physical),
            Programs.calc(metadata));
    RelTraitSet traits = logical.getCluster().traitSetOf(EnumerableConvention.INSTANCE);
    return (EnumerableRel) program.run(planner, logical, traits, List.of(), List.of());
  }

  private static Program step(UnaryOperator<RelNode> change) {
    return (planner, rel, traits, views, lattices) -> change.apply(rel);
  }

  /**
   * {@code ON (k AND a) OR (k AND b)} becomes {@code ON k AND (a OR b)}, so that k can be hashed.
   */
  private static final class CommonTerms extends RelHomogeneousShuttle {
    @Override
    public RelNode visit(RelNode node) {
      RelNode rel = super.visit(node);
      if (!(rel instanceof Join join)) {
        return rel;
      }
      RexNode condition =
          RexUtil.pullFactors(rel.getCluster().getRexBuilder(), join.getCondition());
      return join.copy(
          join.getTraitSet(),
          condition,
          join.getLeft(),
          join.getRight(),
          join.getJoinType(),
          join.isSemiJoinDone());
    }
  }
}
