package dev.tenon.compiler.function;

import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Function;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Guards spellings that repeat an argument. Nested, they would double the text at each level, and a
 * random value would be drawn anew in each place.
 */
public final class Repeats {
  private static final int MOST_NODES = 200_000;

  private final Set<Expr> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final CallRenderer out;
  private int nodes;

  private Repeats(CallRenderer out) {
    this.out = out;
  }

  public static void check(CallRenderer out, Expr spelled, List<Expr> args) {
    for (int i = 0; i < args.size(); i++) {
      Expr arg = args.get(i);
      boolean plain = arg instanceof Expr.ColumnRef || arg instanceof Expr.Literal;
      if (!plain && !isUsedOnce(spelled, args, i)) {
        new Repeats(out).visit(spelled);
        return;
      }
    }
  }

  @SuppressWarnings("ReferenceEquality") // Comparing by value would walk both trees.
  private static boolean isUsedOnce(Expr spelled, List<Expr> args, int place) {
    return spelled instanceof Expr.Spelled call
        && call.args().size() == args.size()
        && call.args().get(place) == args.get(place)
        && Collections.frequency(call.template().holes(), place) == 1;
  }

  /** Whether a spelt expression has a window or an aggregate, outside any subquery. */
  static boolean readsOtherRows(Expr expr) {
    if (expr instanceof Expr.Spelled spelled) {
      Function function = spelled.function();
      if (spelled.over() != null || (function != null && function.kind() != Function.Kind.SCALAR)) {
        return true;
      }
    }
    return children(expr).stream().anyMatch(Repeats::readsOtherRows);
  }

  private void visit(Expr expr) {
    if (++nodes > MOST_NODES) {
      throw new TenonException(
          ErrorCode.LIMIT_EXCEEDED,
          "%s repeats the arguments of this call, and nested so deep they pass 200,000 terms; calculate the inner calls in a subquery"
              .formatted(out.target()),
          out.at());
    }
    if (expr instanceof Expr.Spelled spelled && !seen.add(expr) && isRandom(spelled)) {
      throw out.refuse("it would draw a random value more than once; draw it in a subquery");
    }
    children(expr).forEach(this::visit);
  }

  private static boolean isRandom(Expr.Spelled spelled) {
    return spelled.function() != null
        && spelled.function().volatility() == Function.Volatility.VOLATILE;
  }

  /** The parts of a spelt expression, each as often as it is written. */
  private static List<Expr> children(Expr expr) {
    List<Expr> children = new ArrayList<>();
    if (expr instanceof Expr.Spelled spelled) {
      spelled.template().holes().forEach(hole -> children.add(spelled.args().get(hole)));
    } else if (expr instanceof Expr.Operation operation) {
      children.addAll(operation.args());
    } else if (expr instanceof Expr.Case choice) {
      choice
          .branches()
          .forEach(branch -> children.addAll(List.of(branch.condition(), branch.result())));
      if (choice.otherwise() != null) {
        children.add(choice.otherwise());
      }
    }
    return children;
  }
}
