package dev.tenon.compiler.ports;

import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Finds the values that an expression takes from each side of a join. */
public final class SplitCondition {
  private SplitCondition() {}

  /**
   * The condition with each part that reads one side alone replaced. Those parts are as large as
   * they can be, so that {@code lower(a.x) = b.y} has one value for each group of equal keys. A
   * test of one side becomes a 0 or a 1.
   */
  static Expr replaceParts(Expr condition, List<From> sides, UnaryOperator<Expr> replace) {
    if (isConnective(condition)) {
      Expr.Operation terms = (Expr.Operation) condition;
      return terms.withArgs(Rewriter.map(terms.args(), term -> replaceParts(term, sides, replace)));
    }
    if (readsOne(condition, sides)) {
      return Exprs.predicate(Operator.EQ, replace.apply(Exprs.flag(condition)), Exprs.integer(1));
    }
    return replaceValues(condition, sides, replace);
  }

  /** As {@link #replaceParts} for a value. Parts that read none of the sides are left alone. */
  static Expr replaceValues(Expr value, List<From> sides, UnaryOperator<Expr> replace) {
    boolean isTest = value instanceof Expr.Operation operation && operation.op().isPredicate();
    if (!isTest && readsOne(value, sides)) {
      return replace.apply(placeless(value));
    }
    if (value instanceof Expr.Operation operation) {
      return operation.withArgs(
          Rewriter.map(operation.args(), arg -> replaceValues(arg, sides, replace)));
    }
    if (value instanceof Expr.Call call) {
      return call.withArgs(Rewriter.map(call.args(), arg -> replaceValues(arg, sides, replace)));
    }
    // A CASE may guard a part that fails on other rows, so only its columns are taken out.
    return replaceColumns(value, sides, replace);
  }

  /** The expression with each column of the sides replaced. */
  public static Expr replaceColumns(Expr root, List<From> sides, UnaryOperator<Expr> replace) {
    return columnReplacer(sides, replace).expr(root);
  }

  static Rewriter columnReplacer(List<From> sides, UnaryOperator<Expr> replace) {
    return new Rewriter() {
      @Override
      public Expr expr(Expr expr) {
        if (expr instanceof Verbatim) {
          throw new TenonException(
              ErrorCode.UNREADABLE_TEXT,
              "counting rows needs to know which columns this reads; write it as plain SQL",
              expr.at());
        }
        if (!isColumn(expr) || sides.stream().noneMatch(side -> Walks.reads(expr, side))) {
          return super.expr(expr);
        }
        if (expr instanceof Expr.LooseColumn loose && !readsOne(expr, sides)) {
          throw Stars.needsColumns(
              loose.owners().get(0), "Finding the input of " + loose.name(), loose.at());
        }
        return replace.apply(placeless(expr));
      }
    };
  }

  /** The values of that side that the join's condition compares with the other side's. */
  public static List<Expr> keys(Join join, From side) {
    Set<Expr> keys = new LinkedHashSet<>();
    if (join.on() != null) {
      collectKeys(join.on(), List.of(join.left(), join.right()), keys);
    }
    return keys.stream().filter(key -> Walks.reads(key, side)).toList();
  }

  private static void collectKeys(Expr condition, List<From> sides, Set<Expr> keys) {
    if (isConnective(condition)) {
      ((Expr.Operation) condition).args().forEach(term -> collectKeys(term, sides, keys));
    } else if (!readsOne(condition, sides)) {
      replaceValues(
          condition,
          sides,
          key -> {
            keys.add(key);
            return key;
          });
    }
  }

  /** The columns that the expression reads, each once. */
  public static List<Expr> columns(Expr expr) {
    return Walks.find(expr, SplitCondition::isColumn).stream()
        .map(SplitCondition::placeless)
        .distinct()
        .toList();
  }

  private static boolean isColumn(Expr expr) {
    return expr instanceof Expr.ColumnRef || expr instanceof Expr.LooseColumn;
  }

  private static boolean isConnective(Expr expr) {
    return Exprs.is(expr, Operator.AND) || Exprs.is(expr, Operator.OR);
  }

  /** Whether the expression can be worked out from a row of one side, and needs that row. */
  public static boolean readsOne(Expr expr, List<From> sides) {
    return sides.stream().filter(side -> Walks.reads(expr, side)).count() == 1
        && !Walks.any(expr, part -> part instanceof Verbatim || part instanceof Expr.Subquery);
  }

  /** Two mentions of one column become equal. */
  private static Expr placeless(Expr expr) {
    return expr instanceof Expr.ColumnRef ref ? ref.range().ref(ref.column()) : expr;
  }
}
