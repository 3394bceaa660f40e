package dev.tenon.compiler.plan;

import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Expr.Operation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The terms of a join's condition, sorted by the sides that they read.
 *
 * @param keys equalities between the sides, each turned so that its first operand reads the left
 * @param inequalities the other comparisons between the sides, turned likewise
 * @param leftOnly terms that do not read the right side, constants included
 * @param others the remaining terms that read, or may read, both sides
 */
public record JoinTerms(
    List<Operation> keys,
    List<Operation> inequalities,
    List<Expr> leftOnly,
    List<Expr> rightOnly,
    List<Expr> others) {
  private static final int LEFT = 1;
  private static final int RIGHT = 2;

  /** The terms that read only the right side, as its WHERE; null if there are none. */
  public @Nullable Expr rightFilter() {
    return rightOnly.isEmpty() ? null : Exprs.and(rightOnly);
  }

  public static JoinTerms of(Join join) {
    var terms =
        new JoinTerms(
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>());
    for (Expr term : Exprs.conjuncts(join.on())) {
      if (term instanceof Operation comparison && comparison.op().isComparison()) {
        int first = sides(comparison.arg(0), join);
        int second = sides(comparison.arg(1), join);
        if (first * second == LEFT * RIGHT) {
          Operation turned = first == LEFT ? comparison : swapped(comparison);
          (turned.op().isEquality() ? terms.keys : terms.inequalities).add(turned);
          continue;
        }
      }
      int sides = sides(term, join);
      (sides == RIGHT ? terms.rightOnly : sides < RIGHT ? terms.leftOnly : terms.others).add(term);
    }
    return terms;
  }

  /** Whether the sides are tied by equalities and by nothing else. */
  public boolean onlyKeys() {
    return !keys.isEmpty() && inequalities.isEmpty() && others.isEmpty();
  }

  /** Whether any term reads both sides. */
  public boolean tiesSides() {
    return !keys.isEmpty() || !inequalities.isEmpty() || !others.isEmpty();
  }

  private static Operation swapped(Operation comparison) {
    return new Operation(
        comparison.op().mirrored(),
        List.of(comparison.arg(1), comparison.arg(0)),
        comparison.type(),
        comparison.at());
  }

  private static int sides(Expr expr, Join join) {
    if (expr instanceof ColumnRef ref) {
      return side(ref.range(), join);
    }
    int[] sides = {0};
    Walks.visiting(
            inner -> {
              if (inner instanceof ColumnRef ref) {
                sides[0] |= side(ref.range(), join);
              } else if (inner instanceof Expr.LooseColumn loose) {
                loose.owners().forEach(owner -> sides[0] |= side(owner, join));
              } else if (inner instanceof Verbatim) {
                sides[0] |= LEFT | RIGHT;
              }
            })
        .expr(expr);
    return sides[0];
  }

  private static int side(Range range, Join join) {
    return join.right().has(range) ? RIGHT : join.left().has(range) ? LEFT : 0;
  }

  /** Columns that cannot be NULL where the condition holds, each without its place. */
  public static Set<ColumnRef> notNull(Expr condition) {
    Set<ColumnRef> columns = new HashSet<>();
    for (Expr term : Exprs.conjuncts(condition)) {
      if (term instanceof Operation test
          && (test.op() == Operator.BETWEEN
              || test.op() == Operator.IS_NOT_NULL
              || (test.op().isComparison() && !test.op().isNullSafe()))) {
        test.args().forEach(arg -> addNotNull(arg, columns));
      }
    }
    return columns;
  }

  private static void addNotNull(Expr value, Set<ColumnRef> columns) {
    if (value instanceof ColumnRef ref) {
      columns.add(ref.range().ref(ref.column()));
    } else if (value instanceof Expr.Cast cast) {
      addNotNull(cast.arg(), columns);
    } else if (Exprs.is(value, Operator.PLUS) || Exprs.is(value, Operator.MINUS)) {
      ((Operation) value).args().forEach(arg -> addNotNull(arg, columns));
    }
  }
}
