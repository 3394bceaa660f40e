package dev.tenon.compiler.function;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the values of constant arguments, and builds small sums. */
public final class Constants {
  private static final int MOST_DIGITS = 200;

  private Constants() {}

  public static @Nullable String text(Expr expr) {
    return expr instanceof Expr.Literal literal && literal.type().isText() ? literal.value() : null;
  }

  /** The value of an integer or a decimal, with or without a minus. */
  public static @Nullable BigDecimal number(Expr expr) {
    if (expr instanceof Expr.Operation negated && negated.op() == Operator.NEGATE) {
      BigDecimal value = number(negated.arg(0));
      return value == null ? null : value.negate();
    }
    return expr instanceof Expr.Literal literal
            && literal.type().isNumber()
            && literal.value() != null
            && isPlainNumber(literal.value())
        ? new BigDecimal(literal.value())
        : null;
  }

  private static boolean isPlainNumber(String digits) {
    int points = 0;
    for (int i = 0; i < digits.length(); i++) {
      char c = digits.charAt(i);
      if (c == '.') {
        points++;
      } else if ((c < '0' || c > '9') && (i > 0 || c != '-')) {
        return false;
      }
    }
    return points <= 1 && digits.length() > points && digits.length() <= MOST_DIGITS;
  }

  /** The value of a whole number small enough for sums of two not to overflow. */
  public static @Nullable Long integer(Expr expr) {
    BigDecimal value = number(expr);
    return value != null && value.scale() == 0 && value.precision() <= 15
        ? Long.valueOf(value.longValueExact())
        : null;
  }

  public static boolean isNotZero(Expr expr) {
    BigDecimal value = number(expr);
    return value != null && value.signum() != 0;
  }

  public static boolean isPositive(Expr expr) {
    BigDecimal value = number(expr);
    return value != null && value.signum() > 0;
  }

  /** Whether it is a constant other than NULL. */
  public static boolean isValue(Expr expr) {
    return (expr instanceof Expr.Literal literal && literal.value() != null)
        || number(expr) != null;
  }

  public static Expr of(long value) {
    return value < 0 ? operation(Operator.NEGATE, Exprs.integer(-value)) : Exprs.integer(value);
  }

  public static Expr negate(Expr expr) {
    Long value = integer(expr);
    return value == null ? operation(Operator.NEGATE, expr) : of(-value);
  }

  public static Expr plus(Expr expr, long amount) {
    Long value = integer(expr);
    if (value != null) {
      return of(value + amount);
    }
    Operator op = amount < 0 ? Operator.MINUS : Operator.PLUS;
    return amount == 0 ? expr : operation(op, expr, of(Math.abs(amount)));
  }

  public static Expr times(Expr expr, long factor) {
    Long value = integer(expr);
    return value == null ? operation(Operator.TIMES, expr, of(factor)) : of(value * factor);
  }

  public static Expr operation(Operator op, Expr... args) {
    SqlType type = ResultType.number(List.of(args));
    return new Expr.Operation(op, List.of(args), type, args[0].at());
  }
}
