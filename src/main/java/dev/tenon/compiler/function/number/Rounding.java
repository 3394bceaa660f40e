package dev.tenon.compiler.function.number;

import static dev.tenon.compiler.function.conditional.ConditionalFunction.GREATEST;
import static dev.tenon.compiler.function.number.NumberFunction.DIVIDE;
import static dev.tenon.compiler.function.number.NumberFunction.DIVIDE_FLOATS;
import static dev.tenon.compiler.function.number.NumberFunction.POWER;
import static dev.tenon.compiler.function.number.NumberFunction.ROUND;
import static dev.tenon.compiler.function.number.NumberFunction.ROUND_EVEN;
import static dev.tenon.compiler.function.number.NumberFunction.ROUND_TO;
import static dev.tenon.compiler.function.number.NumberFunction.ROUND_TO_ANY;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.ValueRules;
import dev.tenon.compiler.dialect.Workaround;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.cast.Casts;
import dev.tenon.compiler.function.cast.Literals;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Walks;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rounding, which engines do differently for halves, floats and negative counts of digits. */
public final class Rounding {
  private Rounding() {}

  /** The digits that the dialect leaves a rounded decimal. */
  static SqlType scale(DialectModel dialect, List<Expr> args) {
    Long digits = args.size() == 1 ? Long.valueOf(0) : Constants.integer(args.get(1));
    if (digits == null || digits < 0 || digits > Literals.FLOAT_DIGITS) {
      return SqlType.DECIMAL;
    }
    int own = args.get(0).type().scale();
    int scale =
        switch (dialect.calls().roundScale()) {
          case GIVEN -> digits.intValue();
          case UNCHANGED -> digits == 0 ? -1 : own;
          case FEWER -> Math.min(digits.intValue(), own);
        };
    return SqlType.of(SqlType.Kind.DECIMAL, -1, scale);
  }

  static Expr toWhole(CallRenderer out, Call call) {
    return call.arg(0).type().isInteger() ? call.arg(0) : out.spell(call);
  }

  static Expr toDigits(CallRenderer out, Call call) {
    if (call.arg(1).type().isFloat() && isWhole(call.arg(1))) {
      return out.call(ROUND_TO, call.arg(0), Casts.plain(out, call.arg(1), SqlType.INTEGER));
    }
    if (call.arg(1).type().isFloat()) {
      throw out.refuse("its count of digits may have a fraction; cast that to an integer");
    }
    if (out.target().has(Workaround.CONSTANT_ROUND_DIGITS) && Walks.readsRows(call.arg(1))) {
      throw out.refuse("it takes only a constant for the count of digits");
    }
    Long digits = Constants.integer(call.arg(1));
    if (digits == null || digits < 0) {
      Call any = call.withFunction(ROUND_TO_ANY);
      return out.spell(out.has(any) ? any : call);
    }
    Expr rounded =
        call.arg(0).type().isInteger() ? call.arg(0) : inFloats(out, call.arg(0), digits);
    return rounded == null ? out.spell(call) : rounded;
  }

  private static boolean isWhole(Expr value) {
    if (value instanceof Expr.Operation negated && negated.args().size() == 1) {
      return isWhole(negated.arg(0));
    }
    return value instanceof Expr.Spelled spelled
        && (NumberFunction.FLOOR.equals(spelled.function())
            || NumberFunction.CEIL.equals(spelled.function()));
  }

  static Expr toDigitsOrWhole(CallRenderer out, Call call) {
    Long digits = Constants.integer(call.arg(1));
    Expr places =
        digits == null
            ? out.call(GREATEST, call.arg(1), Exprs.integer(0))
            : Exprs.integer(Math.max(0, digits));
    return out.call(ROUND_TO, call.arg(0), places);
  }

  static Expr byType(CallRenderer out, Call call) {
    Expr value = call.arg(0);
    boolean whole = call.args().size() == 1;
    if (!value.type().isUnknown() && !value.type().isFloat()) {
      return out.call(whole ? ROUND : ROUND_TO, call.args());
    }
    if (out.has(call)) {
      return out.spell(call);
    }
    if (value.type().isUnknown()) {
      throw out.needsType(value);
    }
    if (whole) {
      return out.call(ROUND_EVEN, value);
    }
    Expr scale = out.call(POWER, Exprs.integer(10), call.arg(1));
    return out.call(
        DIVIDE_FLOATS,
        out.call(ROUND_EVEN, Constants.operation(Operator.TIMES, value, scale)),
        scale);
  }

  /**
   * Rounds a decimal on a target that keeps it as a float, where 1.005 is just under its half. Null
   * if the target's own rounding will do.
   */
  public static @Nullable Expr inFloats(CallRenderer out, Expr value, long digits) {
    int scale = scaleInFloats(out, value.type());
    if (digits <= 0 || scale <= digits) {
      return null;
    }
    Expr unit = Exprs.integer(BigDecimal.TEN.pow((int) digits).longValueExact());
    Expr shifted = Constants.operation(Operator.TIMES, value, unit);
    Expr exact = out.spell(ROUND_TO, shifted, Exprs.integer(scale - digits));
    return out.spell(DIVIDE, out.spell(ROUND, exact), unit);
  }

  /** A sum or product of decimals, without the error that a target with only floats gives it. */
  public static Expr withoutFloatError(CallRenderer out, Expr value) {
    int scale = scaleInFloats(out, value.type());
    return scale <= 0
        ? value
        : out.spell(ROUND_TO, value, Exprs.integer(scale)).withType(value.type());
  }

  /** The scale of a decimal that the target keeps in a float wide enough for it; else 0. */
  private static int scaleInFloats(CallRenderer out, SqlType type) {
    boolean fits = type.kind() == SqlType.Kind.DECIMAL && type.scale() <= Literals.FLOAT_DIGITS;
    return fits && out.target().values().decimals() == ValueRules.Decimals.FLOATS
        ? type.scale()
        : 0;
  }
}
