package dev.tenon.compiler.function;

import dev.tenon.compiler.function.conditional.ConditionalFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import java.util.List;

/** The arguments for which a function has a result. Any others are an error. */
public enum Domain {
  ANY,
  NONZERO_DIVISOR,
  NOT_NEGATIVE,
  POSITIVE;

  /** The arguments, with NULL in place of one that lies outside. */
  List<Expr> nullOutside(CallRenderer out, List<Expr> args) {
    Expr first = args.get(0);
    Expr zero = Exprs.integer(0);
    return switch (this) {
      case ANY -> args;
      case NONZERO_DIVISOR ->
          Constants.isNotZero(args.get(1))
              ? args
              : List.of(first, out.call(ConditionalFunction.NULLIF, args.get(1), zero));
      case NOT_NEGATIVE ->
          List.of(Exprs.when(Exprs.predicate(Operator.GE, first, zero), first, null));
      case POSITIVE -> List.of(Exprs.when(Exprs.predicate(Operator.GT, first, zero), first, null));
    };
  }
}
