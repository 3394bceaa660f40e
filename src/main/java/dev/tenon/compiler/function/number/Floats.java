package dev.tenon.compiler.function.number;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Operator;

/** Functions of floats, for a target that lacks them. */
final class Floats {
  private Floats() {}

  static Expr pi(CallRenderer out) {
    return new Expr.Literal(Math.PI + "e0", SqlType.DOUBLE, out.at());
  }

  static Expr converted(CallRenderer out, Call call) {
    double factor = call.is(NumberFunction.RADIANS) ? Math.toRadians(1) : Math.toDegrees(1);
    return Constants.operation(
        Operator.TIMES, call.arg(0), new Expr.Literal(factor + "e0", SqlType.DOUBLE, out.at()));
  }

  static Expr logarithm(CallRenderer out, Call call) {
    return Long.valueOf(10).equals(Constants.integer(call.arg(0)))
        ? out.call(NumberFunction.LOG10, call.arg(1))
        : out.call(
            NumberFunction.DIVIDE,
            out.call(NumberFunction.LN, call.arg(1)),
            out.call(NumberFunction.LN, call.arg(0)));
  }
}
