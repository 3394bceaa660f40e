package dev.tenon.compiler.function.number;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.conditional.ConditionalFunction;
import dev.tenon.compiler.plan.Comparisons;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import java.util.ArrayList;
import java.util.List;

/** Results that are NaN or infinite, which some engines have no value for. */
public final class NonFinite {
  private NonFinite() {}

  static Expr outsideDomain(CallRenderer out, Builtin function, Expr value) {
    Expr inside = out.call(function, value);
    if (!hasNan(out.target()) || Constants.isPositive(value)) {
      return inside;
    }
    Expr zero = Exprs.integer(0);
    List<Expr.When> outside =
        new ArrayList<>(
            List.of(
                new Expr.When(
                    Exprs.predicate(Operator.LT, value, zero),
                    out.cast(Exprs.text("NaN"), SqlType.DOUBLE))));
    if (function != NumberFunction.SQRT) {
      outside.add(
          new Expr.When(
              Exprs.predicate(Operator.EQ, value, zero),
              out.cast(Exprs.text("-Infinity"), SqlType.DOUBLE)));
    }
    return new Expr.Case(outside, inside, SqlType.DOUBLE, out.at());
  }

  private static boolean hasNan(DialectModel dialect) {
    return dialect.values().isNan() != null;
  }

  /** Refuses a call whose result the target may be unable to hold. */
  public static void check(CallRenderer out, Expr.Call call) {
    if (call.is(NumberFunction.DIVIDE_IEEE)
        && !isNeverZero(call.arg(1))
        && !(hasNan(out.target()) && out.has(call))) {
      throw out.refuse(
          "dividing by zero gives infinity or NaN in the source, and cannot there; divide by NULLIF(%s, 0)"
              .formatted(Comparisons.describe(call.arg(1))));
    }
    boolean mayBeNan =
        call.is(NumberFunction.SQRT_OR_NAN)
            || call.is(NumberFunction.LN_OR_NAN)
            || call.is(NumberFunction.LOG10_OR_NAN);
    if (mayBeNan && !hasNan(out.target()) && !Constants.isPositive(call.arg(0))) {
      throw out.refuse("a negative value gives NaN in the source, and it has no such value");
    }
  }

  private static boolean isNeverZero(Expr divisor) {
    return Constants.isNotZero(divisor)
        || (divisor instanceof Expr.Call call
            && (call.is(ConditionalFunction.NULL_IF_ZERO)
                || (call.is(ConditionalFunction.NULLIF)
                    && Long.valueOf(0).equals(Constants.integer(call.arg(1))))));
  }
}
