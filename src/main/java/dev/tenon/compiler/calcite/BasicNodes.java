package dev.tenon.compiler.calcite;

import com.google.common.collect.ImmutableList;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.adapter.enumerable.EnumerableLimit;
import org.apache.calcite.interpreter.Bindables.BindableTableScan;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.convert.Converter;
import org.apache.calcite.rel.core.Calc;
import org.apache.calcite.rel.core.Spool;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rel.rules.MultiJoin;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.Pair;
import org.jspecify.annotations.Nullable;

/** Undoes the nodes that only Calcite's rules make. */
final class BasicNodes {
  private BasicNodes() {}

  /**
   * The node's rows from scans, projections, filters, joins and sorts; null if it is no such node.
   */
  static @Nullable RelNode of(RelNode rel) {
    if (rel instanceof Calc calc) {
      Pair<ImmutableList<RexNode>, ImmutableList<RexNode>> parts = calc.getProgram().split();
      return project(filtered(calc.getInput(), parts.right), parts.left, calc);
    }
    if (rel instanceof Window window) {
      return window(window);
    }
    if (rel instanceof EnumerableLimit limit) {
      return LogicalSort.create(limit.getInput(), RelCollations.EMPTY, limit.offset, limit.fetch);
    }
    if (rel instanceof BindableTableScan scan) {
      RelNode all = LogicalTableScan.create(scan.getCluster(), scan.getTable(), List.of());
      List<RexNode> picked =
          scan.projects.stream()
              .<RexNode>map(field -> RexInputRef.of(field, all.getRowType()))
              .toList();
      return project(filtered(all, scan.filters), picked, scan);
    }
    if (rel instanceof MultiJoin) {
      HepPlanner planner =
          new HepPlanner(
              HepProgram.builder().addRuleInstance(CoreRules.MULTI_JOIN_OPTIMIZE).build());
      planner.setRoot(rel);
      RelNode joins = planner.findBestExp();
      return joins instanceof MultiJoin ? null : joins;
    }
    return rel instanceof Converter || rel instanceof Spool ? rel.getInput(0) : null;
  }

  private static RelNode filtered(RelNode input, List<RexNode> terms) {
    RelNode rel = input;
    for (RexNode term : terms) {
      rel = LogicalFilter.create(rel, term);
    }
    return rel;
  }

  private static RelNode project(RelNode input, List<RexNode> fields, RelNode like) {
    return LogicalProject.create(
        input, List.of(), fields, like.getRowType().getFieldNames(), Set.of());
  }

  private static RelNode window(Window window) {
    RexBuilder rex = window.getCluster().getRexBuilder();
    List<RexNode> inputs = new ArrayList<>(rex.identityProjects(window.getInput().getRowType()));
    List<RexNode> fields = new ArrayList<>(inputs);
    // A window reads its constants as further fields of its input.
    inputs.addAll(window.constants);
    RexShuttle inlined =
        new RexShuttle() {
          @Override
          public RexNode visitInputRef(RexInputRef ref) {
            return inputs.get(ref.getIndex());
          }
        };
    for (Window.Group group : window.groups) {
      ImmutableList<RexFieldCollation> order =
          group.orderKeys.getFieldCollations().stream()
              .map(key -> new RexFieldCollation(inputs.get(key.getFieldIndex()), flags(key)))
              .collect(ImmutableList.toImmutableList());
      for (Window.RexWinAggCall call : group.aggCalls) {
        fields.add(
            rex.makeOver(
                call.getType(),
                (SqlAggFunction) call.getOperator(),
                inlined.apply(call.getOperands()),
                group.keys.asList().stream().map(inputs::get).toList(),
                order,
                group.lowerBound.accept(inlined),
                group.upperBound.accept(inlined),
                group.exclude,
                group.isRows,
                true,
                false,
                call.distinct,
                call.ignoreNulls));
      }
    }
    return project(window.getInput(), fields, window);
  }

  private static Set<SqlKind> flags(RelFieldCollation key) {
    SqlKind nulls =
        RexToExpr.nullsFirst(key.getDirection(), key.nullDirection)
            ? SqlKind.NULLS_FIRST
            : SqlKind.NULLS_LAST;
    return key.getDirection().isDescending() ? Set.of(SqlKind.DESCENDING, nulls) : Set.of(nulls);
  }
}
