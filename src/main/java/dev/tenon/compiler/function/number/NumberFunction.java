package dev.tenon.compiler.function.number;

import static dev.tenon.catalog.SqlType.BIGINT;
import static dev.tenon.catalog.SqlType.DOUBLE;
import static dev.tenon.compiler.function.Definition.orNull;
import static dev.tenon.compiler.function.Definition.scalar;
import static dev.tenon.compiler.function.ResultType.FIRST;
import static dev.tenon.compiler.function.ResultType.FRACTION;
import static dev.tenon.compiler.function.ResultType.OPERANDS;
import static dev.tenon.compiler.plan.Parameter.ANY;
import static dev.tenon.compiler.plan.Parameter.NUMBER;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.Definition;
import dev.tenon.compiler.function.Domain;
import dev.tenon.compiler.function.ResultType;
import dev.tenon.compiler.function.ResultTypes;
import dev.tenon.compiler.function.Translation;
import dev.tenon.compiler.plan.Function.Volatility;

/** Functions of numbers. */
@SuppressWarnings("ImmutableEnumChecker") // A definition is not changed once it is built.
public enum NumberFunction implements Builtin {
  /** The quotient with its fraction. */
  DIVIDE(quotient(FRACTION)),
  DIVIDE_OR_NULL(orNull(DIVIDE)),
  DIVIDE_OR_ZERO(quotient(FRACTION).translatedBy(Division::orZero)),
  /** In double precision. */
  DIVIDE_FLOATS(quotient(FRACTION).returns(DOUBLE).internal()),
  /** In double precision; dividing by zero gives infinity or NaN. */
  DIVIDE_IEEE(scalar(NUMBER, NUMBER).returns(DOUBLE).byAllOperands().translatedBy(Division::ieee)),
  /** The quotient, cut toward zero. */
  INT_DIVIDE(quotient(FRACTION).returns(BIGINT).translatedBy(Division::whole)),
  INT_DIVIDE_OR_NULL(orNull(INT_DIVIDE)),
  /**
   * As {@link #INT_DIVIDE}, for BIGINTs that the engine may hold as decimals because they are sums.
   */
  INT_DIVIDE_SUMS(scalar(NUMBER, NUMBER).returns(BIGINT).internal()),
  /** As {@link #INT_DIVIDE} for two integers, else as {@link #DIVIDE}. */
  DIVIDE_BY_TYPE(
      quotient(OPERANDS).preparedBy(Division::checkOperands).translatedBy(Division::byType)),
  DIVIDE_BY_TYPE_OR_NULL(orNull(DIVIDE_BY_TYPE)),
  /** The remainder, with the sign of the first argument. */
  MOD(quotient(OPERANDS)),
  MOD_OR_NULL(orNull(MOD)),
  /** As {@link #MOD}, in a dialect that first drops any fraction. */
  MOD_INTEGERS(quotient(OPERANDS).translatedBy(Division::remainderOfIntegers)),
  MOD_INTEGERS_OR_NULL(orNull(MOD_INTEGERS)),

  ABS(scalar(NUMBER).returns(FIRST)),
  SIGN(scalar(NUMBER).returns(SqlType.INTEGER)),
  FLOOR(whole().scaledBy((dialect, args) -> ResultTypes.WHOLE)),
  CEIL(whole().scaledBy((dialect, args) -> ResultTypes.WHOLE)),
  TRUNC(whole().scaledBy((dialect, args) -> ResultTypes.WHOLE)),
  /** A half goes away from zero. */
  ROUND(whole().scaledBy(Rounding::scale)),
  /** The value, and the digits after its point. */
  ROUND_TO(toDigits(Rounding::toDigits)),
  /** As {@link #ROUND_TO}, for a target whose own takes no negative count of digits. */
  ROUND_TO_ANY(scalar(NUMBER, NUMBER).returns(OPERANDS).internal()),
  /** As {@link #ROUND_TO}, but a negative count of digits is taken for 0. */
  ROUND_TO_OR_WHOLE(toDigits(Rounding::toDigitsOrWhole)),
  /** A half goes to the even neighbour. */
  ROUND_EVEN(scalar(NUMBER).returns(OPERANDS).internal()),
  /** A float's half goes to the even neighbour, and a decimal's away from zero. */
  ROUND_FLOATS_TO_EVEN(whole().scaledBy(Rounding::scale).translatedBy(Rounding::byType)),
  ROUND_FLOATS_TO_EVEN_TO(toDigits(Rounding::byType)),

  /**
   * A float, rounded to 15 significant digits. Only a target that divides decimals as floats spells
   * it.
   */
  FIFTEEN_DIGITS(scalar(NUMBER).returns(OPERANDS).internal()),
  POWER(scalar(NUMBER, NUMBER).returns(DOUBLE)),
  EXP(scalar(NUMBER).returns(DOUBLE)),
  SQRT(scalar(NUMBER).returns(DOUBLE).definedFor(Domain.NOT_NEGATIVE)),
  SQRT_OR_NULL(orNull(SQRT)),
  CBRT(scalar(NUMBER).returns(DOUBLE)),
  LN(scalar(NUMBER).returns(DOUBLE).definedFor(Domain.POSITIVE)),
  LN_OR_NULL(orNull(LN)),
  LOG10(scalar(NUMBER).returns(DOUBLE).definedFor(Domain.POSITIVE)),
  LOG10_OR_NULL(orNull(LOG10)),
  /** NaN below zero; and for a logarithm, minus infinity at zero. */
  SQRT_OR_NAN(orNan(SQRT)),
  LN_OR_NAN(orNan(LN)),
  LOG10_OR_NAN(orNan(LOG10)),
  /** The base, then the number. */
  LOG(scalar(NUMBER, NUMBER).returns(DOUBLE).otherwise(Floats::logarithm)),
  PI(scalar().returns(DOUBLE).otherwise((out, call) -> Floats.pi(out))),
  RADIANS(ofFloat().otherwise(Floats::converted)),
  DEGREES(ofFloat().otherwise(Floats::converted)),
  SIN(ofFloat()),
  COS(ofFloat()),
  TAN(ofFloat()),
  ASIN(ofFloat()),
  ACOS(ofFloat()),
  ATAN(ofFloat()),
  /** The ordinate, then the abscissa. */
  ATAN2(scalar(NUMBER, NUMBER).returns(DOUBLE)),
  BITWISE_AND(bits()),
  BITWISE_OR(bits()),
  BITWISE_XOR(bits()),
  RANDOM(scalar().returns(DOUBLE).is(Volatility.VOLATILE)),

  /** A sum of values that may be numbers or dates. */
  UNTYPED_PLUS(scalar(ANY, ANY).internal().translatedBy(UntypedSums::rowByRow)),
  UNTYPED_MINUS(scalar(ANY, ANY).internal().translatedBy(UntypedSums::rowByRow));

  private final Definition definition;

  NumberFunction(Definition definition) {
    this.definition = definition;
  }

  @Override
  public Definition definition() {
    return definition;
  }

  private static Definition quotient(ResultType type) {
    return scalar(NUMBER, NUMBER).returns(type).byAllOperands().definedFor(Domain.NONZERO_DIVISOR);
  }

  private static Definition orNan(Builtin raising) {
    return scalar(NUMBER)
        .returns(DOUBLE)
        .otherwise((out, call) -> NonFinite.outsideDomain(out, raising, call.arg(0)));
  }

  private static Definition ofFloat() {
    return scalar(NUMBER).returns(DOUBLE);
  }

  private static Definition bits() {
    return scalar(NUMBER, NUMBER).returns(OPERANDS).translatedBy(Arithmetic::ofIntegers);
  }

  private static Definition whole() {
    return scalar(NUMBER).returns(OPERANDS).translatedBy(Rounding::toWhole);
  }

  private static Definition toDigits(Translation rule) {
    return scalar(NUMBER, NUMBER).returns(OPERANDS).scaledBy(Rounding::scale).translatedBy(rule);
  }
}
