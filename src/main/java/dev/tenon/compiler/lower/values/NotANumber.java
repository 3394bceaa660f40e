package dev.tenon.compiler.lower.values;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.dialect.ValueFeature;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Literal;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Expr.Spelled;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Plan;
import java.util.List;

/**
 * Keeps the source's rule for NaN. In a spec and on most engines NaN equals itself and is greater
 * than any number. On the rest every comparison with it is false but {@code <>}.
 *
 * <pre>{@code
 *    ON a.x = b.x
 * => ON a.x = b.x OR (IS_NAN(a.x) AND IS_NAN(b.x))
 * }</pre>
 */
final class NotANumber {
  private NotANumber() {}

  /** {@code plain} is the comparison as it would be written if there were no NaN. */
  static Expr apply(Operation comparison, Expr plain, TargetContext target) {
    Operator op = comparison.op();
    if (op.isNullSafe() || op == Operator.IN || !hasFloat(comparison.args())) {
      return plain;
    }
    DialectModel home = target.plan().home();
    boolean sourceOrders =
        op.isSameness()
            || home == null
            || target.plan().text() == Plan.TextRule.EXACT
            || !home.has(ValueFeature.NAN_IS_UNORDERED);
    Template isNan = target.dialect().values().isNan();
    if (isNan == null || sourceOrders != target.has(ValueFeature.NAN_IS_UNORDERED)) {
      return plain;
    }
    if (op == Operator.BETWEEN) {
      Operation low = Exprs.predicate(Operator.GE, comparison.arg(0), comparison.arg(1));
      Operation high = Exprs.predicate(Operator.LE, comparison.arg(0), comparison.arg(2));
      return Exprs.and(List.of(apply(low, low, target), apply(high, high, target)));
    }
    Expr left = comparison.arg(0);
    Expr right = comparison.arg(1);
    boolean leftMay = mayBeNan(left);
    boolean rightMay = mayBeNan(right);
    Expr leftNan = leftMay ? Spelled.of(isNan, SqlType.BOOLEAN, left) : falseUnlessNull(left);
    Expr rightNan = rightMay ? Spelled.of(isNan, SqlType.BOOLEAN, right) : falseUnlessNull(right);
    // The rules differ only where NaN would be the greater side, or both sides are NaN.
    boolean differs =
        switch (op) {
          case GT, GE -> leftMay;
          case LT, LE -> rightMay;
          default -> leftMay && rightMay;
        };
    if (!differs) {
      return plain;
    }
    Expr eitherNan =
        !rightMay ? leftNan : !leftMay ? rightNan : Exprs.or(List.of(leftNan, rightNan));
    if (!sourceOrders) {
      return op == Operator.NE
          ? Exprs.or(List.of(plain, eitherNan))
          : Exprs.and(List.of(plain, Exprs.not(eitherNan)));
    }
    if (op.isEquality()) {
      // Two plain equalities, so that it stays a hash join.
      Expr zero = Exprs.integer(0);
      return Exprs.and(
          List.of(
              Exprs.predicate(
                  Operator.EQ, Exprs.when(leftNan, zero, left), Exprs.when(rightNan, zero, right)),
              Exprs.predicate(Operator.EQ, leftNan, rightNan)));
    }
    if (right instanceof Literal || left instanceof Literal) {
      return Exprs.or(List.of(plain, eitherNan));
    }
    return Exprs.when(eitherNan, Exprs.predicate(op, leftNan, rightNan), plain);
  }

  private static boolean hasFloat(List<Expr> operands) {
    for (int i = 0; i < operands.size(); i++) {
      if (mayBeNan(operands.get(i))) {
        return true;
      }
    }
    return false;
  }

  private static boolean mayBeNan(Expr value) {
    return value.type().isFloat() && !(value instanceof Literal);
  }

  private static Expr falseUnlessNull(Expr number) {
    return Exprs.predicate(Operator.NE, number, number);
  }
}
