package dev.tenon.compiler.function.read;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.function.conditional.ConditionalFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Operator;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The digits of an exact number, as SQL Server and Redshift work them out for a calculation. */
record Digits(int precision, int scale) {
  static final int MOST = 38;

  /** Null if they are not known. */
  static @Nullable Digits of(Expr value) {
    SqlType type = value.type();
    BigDecimal constant = Constants.number(value);
    if (constant != null) {
      return new Digits(Math.max(constant.precision(), constant.scale()), constant.scale());
    }
    if (type.isInteger()) {
      return new Digits(
          switch (type.kind()) {
            case TINYINT -> 3;
            case SMALLINT -> 5;
            case INTEGER -> 10;
            default -> 19;
          },
          0);
    }
    if (type.kind() != SqlType.Kind.DECIMAL || type.scale() < 0) {
      return null;
    }
    if (type.precision() >= 0) {
      return new Digits(type.precision(), type.scale());
    }
    if (value instanceof Expr.Call call) {
      return call.is(AggregateFunction.SUM)
          ? new Digits(MOST, type.scale())
          : call.is(ConditionalFunction.NULLIF) ? of(call.arg(0)) : null;
    }
    return value instanceof Expr.Operation operation ? of(operation) : null;
  }

  private static @Nullable Digits of(Expr.Operation operation) {
    Digits one = of(operation.arg(0));
    Digits other = operation.args().size() == 2 ? of(operation.arg(1)) : null;
    if (one == null || other == null) {
      return operation.op() == Operator.NEGATE ? one : null;
    }
    int scale = operation.type().scale();
    int whole = Math.max(one.precision - one.scale, other.precision - other.scale);
    int precision =
        switch (operation.op()) {
          case TIMES -> one.precision + other.precision + 1;
          case PLUS, MINUS -> whole + scale + 1;
          default -> whole + scale;
        };
    return new Digits(Math.min(MOST, precision), scale);
  }

  /** The scale of this number over another, which gives way if the whole would pass 38 digits. */
  int scaleOfQuotient(Digits divisor, int least, boolean countsFraction) {
    int wanted = scale + divisor.precision - (countsFraction ? 0 : divisor.scale) + 1;
    return Math.max(least, Math.min(wanted, MOST - (precision - scale + divisor.scale)));
  }
}
