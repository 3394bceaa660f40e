package dev.tenon.compiler.calcite;

import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Limits;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.JoinType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AsofJoin;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Reads Calcite's joins and correlates into one FROM clause. */
final class RelToJoin {
  private final RelToQuery queries;
  private final RexToExpr exprs;

  RelToJoin(RelToQuery queries, RexToExpr exprs) {
    this.queries = queries;
    this.exprs = exprs;
  }

  /**
   * A node on the left edge of a tree of joins.
   *
   * @param used those of its fields that are read above it
   */
  private record Step(BiRel rel, ImmutableBitSet used) {
    int leftWidth() {
      return rel.getLeft().getRowType().getFieldCount();
    }

    /** The fields of both sides that the join itself reads. */
    ImmutableBitSet tested() {
      return rel instanceof org.apache.calcite.rel.core.Join join
          ? RelToQuery.fieldsRead(
              conditions(join), leftWidth() + rel.getRight().getRowType().getFieldCount())
          : ImmutableBitSet.range(leftWidth());
    }

    ImmutableBitSet left(ImmutableBitSet ofBoth) {
      return ofBoth.get(0, leftWidth());
    }

    ImmutableBitSet right(ImmutableBitSet ofBoth) {
      return ofBoth.except(ImmutableBitSet.range(leftWidth())).shift(-leftWidth());
    }
  }

  Block chain(BiRel top, ImmutableBitSet used) {
    Deque<Step> steps = new ArrayDeque<>();
    RelNode rel = top;
    ImmutableBitSet read = used;
    while (rel instanceof org.apache.calcite.rel.core.Join || rel instanceof Correlate) {
      Step step = new Step((BiRel) rel, read);
      steps.push(step);
      read = step.left(read.union(step.tested()));
      rel = step.rel().getLeft().stripped();
    }
    if (steps.size() >= Limits.INPUTS) {
      throw new TenonException(
          ErrorCode.LIMIT_EXCEEDED,
          "the Calcite plan joins more than " + Limits.INPUTS + " inputs; split it into several");
    }
    Block block = queries.block(rel, read);
    for (Step step : steps) {
      block =
          step.rel() instanceof Correlate correlate
              ? correlate(correlate, step, block)
              : join((org.apache.calcite.rel.core.Join) step.rel(), step, block);
    }
    return block;
  }

  private static List<RexNode> conditions(org.apache.calcite.rel.core.Join join) {
    return join instanceof AsofJoin asof
        ? List.of(join.getCondition(), asof.getMatchCondition())
        : List.of(join.getCondition());
  }

  private static JoinType kind(JoinRelType type) {
    return switch (type) {
      case INNER, LEFT, RIGHT, FULL, SEMI, ANTI, ASOF -> JoinType.valueOf(type.name());
      case LEFT_ASOF -> JoinType.ASOF_LEFT;
      default -> throw CalciteErrors.cannotRead("a " + type.lowerName + " join");
    };
  }

  private Block join(org.apache.calcite.rel.core.Join join, Step step, Block below) {
    JoinType kind = kind(join.getJoinType());
    ImmutableBitSet read = step.used().union(step.tested());
    Block left =
        side(below, join.getLeft(), step.left(read), step.left(step.used()), kind.keepsRight());
    if (!join.getVariablesSet().isEmpty()
        && !Collections.disjoint(
            join.getVariablesSet(), RelOptUtil.getVariablesUsed(join.getRight()))) {
      throw CalciteErrors.cannotRead(
          "a join whose right side reads its left, if not as a Correlate");
    }
    Block right =
        side(
            queries.block(join.getRight(), step.right(read)),
            join.getRight(),
            step.right(read),
            step.right(step.used()),
            kind.keepsLeft());
    List<Expr> terms = new ArrayList<>();
    for (RexNode condition : conditions(join)) {
      if (!condition.isAlwaysTrue()) {
        terms.add(exprs.within(join, both(left, right), () -> exprs.condition(condition)));
      }
    }
    return joined(kind, left, right, terms);
  }

  /** The block itself if its FROM clause can stand in the join's, else the block as a subquery. */
  private Block side(
      Block block, RelNode rel, ImmutableBitSet read, ImmutableBitSet passedOn, boolean padded) {
    return block.isBareFrom() && canMerge(block, read, passedOn, padded)
        ? block
        : queries.wrap(block, rel, false);
  }

  /**
   * Whether the fields can be computed after the join. On a side that the join pads with NULLs,
   * {@code COALESCE(x, 0)} would then be 0 and not NULL, so only the condition may read one there.
   */
  private static boolean canMerge(
      Block block, ImmutableBitSet read, ImmutableBitSet passedOn, boolean padded) {
    return RelToQuery.canInline(block, read)
        && (!padded || passedOn.asList().stream().map(block.fields::get).allMatch(Block::isColumn));
  }

  private Block correlate(Correlate correlate, Step step, Block below) {
    JoinType kind = kind(correlate.getJoinType());
    Block left = side(below, correlate.getLeft(), step.tested(), step.left(step.used()), false);
    RelNode rightRel = correlate.getRight();
    Block right =
        exprs.within(
            correlate, left.fields, () -> queries.block(rightRel, RelToQuery.everyField(rightRel)));
    From leftFrom = Objects.requireNonNull(left.select.from());
    From rightFrom = right.select.from();
    ImmutableBitSet passedOn = step.right(step.used());
    if (rightFrom != null
        && right.isUngrouped()
        && canMerge(right, passedOn, passedOn, kind.keepsLeft())
        && (isUnnest(rightFrom) ? !kind.isFilter() : !reads(rightFrom, leftFrom))) {
      return joined(kind, left, right, Exprs.conjuncts(right.select.where()));
    }
    if (kind.isFilter()) {
      Expr exists = Expr.Subquery.exists(right.query(Aliases.unique(rightRel.getRowType())));
      left.select = left.select.filtered(kind == JoinType.SEMI ? exists : Exprs.not(exists));
      left.whole = null;
      return left;
    }
    return joined(kind, left, queries.wrap(right, rightRel, true), List.of());
  }

  private static boolean isUnnest(From from) {
    return from instanceof From.Source source && source.relation() instanceof Relation.Unnest;
  }

  private static boolean reads(From from, From other) {
    return Walks.reads(Expr.Subquery.exists(Select.of(List.of(), from)), other);
  }

  private static List<Expr> both(Block left, Block right) {
    List<Expr> fields = new ArrayList<>(left.fields);
    fields.addAll(right.fields);
    return fields;
  }

  private static Block joined(JoinType kind, Block left, Block right, List<Expr> terms) {
    boolean cross = kind == JoinType.INNER && terms.isEmpty();
    Join join =
        Join.of(
            cross ? JoinType.CROSS : kind,
            Objects.requireNonNull(left.select.from()),
            Objects.requireNonNull(right.select.from()),
            cross ? null : Exprs.and(terms));
    return new Block(join, kind.isFilter() ? left.fields : both(left, right));
  }
}
