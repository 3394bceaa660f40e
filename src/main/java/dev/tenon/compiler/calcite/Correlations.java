package dev.tenon.compiler.calcite;

import com.google.common.collect.Sets;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Uncollect;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Finds the correlations on which Calcite 1.42's decorrelator fails or gives other rows. */
public final class Correlations extends RexShuttle {
  private static final Set<SqlKind> NULL_FOR_NULL =
      Sets.union(
          SqlKind.ORDER_COMPARISON,
          Set.of(
              SqlKind.EQUALS,
              SqlKind.NOT_EQUALS,
              SqlKind.CAST,
              SqlKind.PLUS,
              SqlKind.MINUS,
              SqlKind.TIMES,
              SqlKind.CHECKED_PLUS,
              SqlKind.CHECKED_MINUS,
              SqlKind.CHECKED_TIMES));

  private final Set<RelNode> seen = Sets.newIdentityHashSet();
  private Set<CorrelationId> nearest = Set.of();
  private Set<CorrelationId> declared = Set.of();
  private boolean dropsNulls;
  private boolean skipsALevel;
  private boolean keepsNulls;
  private int outerJoinsAndSubqueries;

  private Correlations() {}

  /** What keeps the plan from being decorrelated, as a phrase; null if nothing does. */
  public static @Nullable String obstacle(RelNode rel) {
    Correlations found = new Correlations();
    found.node(rel);
    if (found.skipsALevel) {
      return "a subquery that reads a row from two levels out";
    }
    // It takes the keys of a left join's first input for never NULL, and makes subqueries such
    // joins.
    return found.keepsNulls && found.outerJoinsAndSubqueries > 1
        ? "a subquery that may read an outer NULL, beside an outer join or another subquery"
        : null;
  }

  private void inside(RelNode rel, Set<CorrelationId> variables) {
    Set<CorrelationId> nearestBefore = nearest;
    Set<CorrelationId> declaredBefore = declared;
    outerJoinsAndSubqueries++;
    nearest = variables;
    node(rel);
    nearest = nearestBefore;
    declared = declaredBefore;
  }

  private void node(RelNode rel) {
    // An UNNEST is never decorrelated.
    if (!seen.add(rel) || rel instanceof Uncollect) {
      return;
    }
    if (rel instanceof Correlate correlate) {
      inside(correlate.getRight(), correlate.getVariablesSet());
      node(correlate.getLeft());
      return;
    }
    outerJoinsAndSubqueries +=
        rel instanceof Join join && join.getJoinType() != JoinRelType.INNER ? 1 : 0;
    declared = rel.getVariablesSet();
    if (rel instanceof Filter filter) {
      for (RexNode term : RelOptUtil.conjunctions(filter.getCondition())) {
        dropsNulls = isNullForNull(term);
        term.accept(this);
      }
    } else {
      dropsNulls = false;
      rel.accept(this);
    }
    rel.getInputs().forEach(this::node);
  }

  private static boolean isNullForNull(RexNode node) {
    return !(node instanceof RexCall call)
        || ((call.isA(NULL_FOR_NULL) || call.getOperator() instanceof CarriedFunction)
            && call.getOperands().stream().allMatch(Correlations::isNullForNull))
        || !RexUtil.containsCorrelation(call);
  }

  @Override
  public RexNode visitCorrelVariable(RexCorrelVariable variable) {
    skipsALevel |= !nearest.contains(variable.id);
    keepsNulls |= !dropsNulls;
    return variable;
  }

  @Override
  public RexNode visitSubQuery(RexSubQuery subquery) {
    super.visitSubQuery(subquery);
    boolean before = dropsNulls;
    inside(subquery.rel, declared);
    dropsNulls = before;
    return subquery;
  }
}
