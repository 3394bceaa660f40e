package dev.tenon.compiler.function.number;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.CallFeature;
import dev.tenon.compiler.dialect.ValueFeature;
import dev.tenon.compiler.dialect.ValueRules;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.ResultType;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.function.cast.Casts;
import dev.tenon.compiler.function.cast.Literals;
import dev.tenon.compiler.function.conditional.Choices;
import dev.tenon.compiler.plan.Comparisons;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.math.BigDecimal;
import java.util.List;

/** Sums and products, and the values that may stand where a number is wanted. */
public final class Arithmetic {
  private Arithmetic() {}

  public static Expr spell(CallRenderer out, Expr.Operation operation) {
    Operator op = operation.op();
    if (op != Operator.PLUS
        && op != Operator.MINUS
        && op != Operator.TIMES
        && op != Operator.NEGATE) {
      return operation;
    }
    operation.args().forEach(arg -> refuseText(out, arg));
    Expr.Operation ofNumbers =
        operation.withArgs(Rewriter.map(operation.args(), Arithmetic::asNumber));
    if (operation.type().equals(SqlType.BIGINT)
        && !out.target().has(ValueFeature.WIDE_INTEGERS)
        && op != Operator.NEGATE) {
      return widened(out, ofNumbers);
    }
    boolean mayRound = op != Operator.NEGATE && operation.type().kind() == SqlType.Kind.DECIMAL;
    return mayRound ? fold(out, ofNumbers) : ofNumbers;
  }

  /** The target would work in its operands' own type, and overflow where the source does not. */
  private static Expr widened(CallRenderer out, Expr.Operation operation) {
    Long left = Constants.integer(operation.arg(0));
    Long right = Constants.integer(operation.arg(1));
    boolean small =
        left != null
            && right != null
            && Math.max(Math.abs(left), Math.abs(right)) <= Short.MAX_VALUE;
    if (small || ResultType.number(operation.args()).equals(SqlType.BIGINT)) {
      return operation;
    }
    return operation.withArgs(
        List.of(Casts.plain(out, operation.arg(0), SqlType.BIGINT), operation.arg(1)));
  }

  static Expr ofIntegers(CallRenderer out, Call call) {
    for (Expr arg : call.args()) {
      if (!arg.type().isInteger() && !arg.type().isUnknown() && arg.type().scale() != 0) {
        throw out.refuse("it is translated for integers, not " + arg.type().kind());
      }
    }
    return out.spell(call.withArgs(call.args().stream().map(arg -> asInteger(out, arg)).toList()));
  }

  /** A BIGINT may be a sum, which some targets make a decimal. */
  private static Expr asInteger(CallRenderer out, Expr whole) {
    boolean mayBeDecimal =
        whole.type().kind() == SqlType.Kind.DECIMAL
            || (whole.type().equals(SqlType.BIGINT)
                && out.functions().resultType(AggregateFunction.SUM, List.of(whole)) != null);
    return mayBeDecimal && Constants.number(whole) == null
        ? Casts.plain(out, whole, SqlType.BIGINT)
        : whole;
  }

  /** A boolean as 1 or 0; any other value as it is. */
  public static Expr asNumber(Expr value) {
    return value.type().kind() == SqlType.Kind.BOOLEAN ? Choices.digit(value) : value;
  }

  /** Engines read a column of text as different kinds of number, or not at all. */
  public static void refuseText(CallRenderer out, Expr operand) {
    if (operand.type().isText() && !(operand instanceof Expr.Literal)) {
      throw new TenonException(
          ErrorCode.UNSUPPORTED,
          "%s is text, and engines calculate with text differently; write a CAST to the kind of number that it holds"
              .formatted(Comparisons.describe(operand)),
          operand.at().or(out.at()));
    }
  }

  /** A count as an integer. Some engines would round its fraction, and some cut it. */
  public static Expr count(CallRenderer out, Expr value) {
    SqlType type = value.type();
    boolean tooWide =
        type.equals(SqlType.BIGINT) && !out.target().has(CallFeature.BIGINT_POSITIONS);
    if (!type.isNumber() || (type.isInteger() && (!tooWide || Constants.integer(value) != null))) {
      return value;
    }
    if (!tooWide && type.scale() != 0) {
      throw out.refuse("a count in it may have a fraction; cast that to an integer");
    }
    return Casts.plain(out, value, SqlType.INTEGER);
  }

  /** Works out {@code 0.06 + 0.01} for a target that would do it in floats and miss 0.07. */
  private static Expr fold(CallRenderer out, Expr.Operation operation) {
    Operator op = operation.op();
    BigDecimal left = Constants.number(operation.arg(0));
    BigDecimal right = left == null ? null : Constants.number(operation.arg(1));
    if (left == null
        || right == null
        || out.target().values().decimals() == ValueRules.Decimals.EXACT) {
      return Rounding.withoutFloatError(out, operation);
    }
    BigDecimal value =
        op == Operator.TIMES
            ? left.multiply(right)
            : left.add(op == Operator.PLUS ? right : right.negate());
    var digits = new Expr.Literal(value.abs().toPlainString(), SqlType.DECIMAL, operation.at());
    Expr spelled = Literals.spell(out, digits, false);
    return value.signum() < 0 ? Constants.operation(Operator.NEGATE, spelled) : spelled;
  }
}
