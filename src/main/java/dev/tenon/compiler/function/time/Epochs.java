package dev.tenon.compiler.function.time;

import static dev.tenon.compiler.function.time.TimeFunction.EPOCH_MICROSECONDS;
import static dev.tenon.compiler.function.time.TimeFunction.FROM_EPOCH_MICROSECONDS;
import static dev.tenon.compiler.function.time.TimeFunction.TIMESTAMP_MINUS;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.cast.CastFunction;
import dev.tenon.compiler.function.cast.Casts;
import dev.tenon.compiler.function.number.NumberFunction;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;

/** Time counted from 1970. A timestamp with no zone is taken for one in UTC. */
public final class Epochs {
  private static final long MICROSECONDS = 1_000_000;

  private Epochs() {}

  /** The length of one timestamp less another is the difference of their counts. */
  static Expr ofDifference(CallRenderer out, Call call) {
    return call.arg(0) instanceof Call difference && difference.is(TIMESTAMP_MINUS)
        ? Constants.operation(
            Operator.MINUS,
            EPOCH_MICROSECONDS.call(difference.arg(0)).placedAt(call.at()),
            EPOCH_MICROSECONDS.call(difference.arg(1)).placedAt(call.at()))
        : call;
  }

  static Expr count(CallRenderer out, Call call) {
    Expr value = call.arg(0);
    if (value.type().kind() != Kind.TIMESTAMPTZ) {
      value = Dates.moment(out, value);
    }
    if (value.type().kind() == Kind.TIME) {
      throw out.refuse("it is translated for dates and timestamps, not TIME");
    }
    return out.spell(
        call.withArgs(
            List.of(
                value.type().kind() == Kind.DATE ? out.cast(value, SqlType.TIMESTAMP) : value)));
  }

  /**
   * Reads a conversion that takes a number for seconds. A count of milliseconds or microseconds
   * that was divided into seconds is taken whole, since a float would lose its last digit.
   */
  public static Expr orTimestamp(Call call) {
    if (!call.arg(0).type().isNumber()) {
      return call.withFunction(CastFunction.TO_TIMESTAMP);
    }
    if (call.origin() != null
        && call.arg(0) instanceof Call quotient
        && quotient.is(NumberFunction.DIVIDE)
        && isWhole(quotient.arg(0).type())) {
      BigDecimal divisor = Constants.number(quotient.arg(1));
      for (long perSecond : new long[] {1000, MICROSECONDS}) {
        if (divisor != null && divisor.compareTo(BigDecimal.valueOf(perSecond)) == 0) {
          return Expr.Native.of(
                  "this timestamp", call.origin().written(), call.args(), call.type(), call.at())
              .meaning(
                  args ->
                      FROM_EPOCH_MICROSECONDS
                          .call(times(((Call) args.get(0)).arg(0), MICROSECONDS / perSecond))
                          .placedAt(call.at()));
        }
      }
    }
    return call.withFunction(TimeFunction.FROM_EPOCH_SECONDS);
  }

  private static boolean isWhole(SqlType type) {
    return type.isInteger() || (type.kind() == Kind.DECIMAL && type.scale() == 0);
  }

  private static Expr times(Expr whole, long factor) {
    Expr wide = whole.type().equals(SqlType.BIGINT) ? whole : Expr.Cast.of(whole, SqlType.BIGINT);
    return factor == 1 ? wide : Constants.times(wide, factor);
  }

  static Expr offset(CallRenderer out, Call call) {
    Expr text = call.arg(0);
    if (text.type().isTemporal()) {
      return Exprs.integer(0);
    }
    if (!text.type().isText()) {
      throw text.type().isUnknown()
          ? out.needsType(text)
          : out.refuse("it is translated for dates and their text");
    }
    Expr end = out.call(TextFunction.RIGHT, text, Exprs.integer("+02:00".length()));
    Expr hours = out.cast(out.call(TextFunction.LEFT, end, Exprs.integer(3)), SqlType.INTEGER);
    Expr sign = out.call(TextFunction.LEFT, end, Exprs.integer(1));
    Expr minutes =
        out.cast(
            out.call(
                TextFunction.CONCAT, sign, out.call(TextFunction.RIGHT, text, Exprs.integer(2))),
            SqlType.INTEGER);
    Expr hasOffset =
        Exprs.or(
            Stream.of("+__:__", "-__:__")
                .map(form -> out.call(TextFunction.LIKE, end, Exprs.text(form)))
                .toList());
    return Exprs.when(
        hasOffset,
        Constants.operation(Operator.PLUS, Constants.times(hours, 60), minutes),
        Exprs.integer(0));
  }

  /** Seconds, with any fraction. */
  static Expr fromSeconds(CallRenderer out, Expr seconds) {
    Expr micros =
        isWhole(seconds.type())
            ? Constants.times(Casts.plain(out, seconds, SqlType.BIGINT), MICROSECONDS)
            : Casts.plain(
                out,
                out.call(NumberFunction.ROUND, Constants.times(seconds, MICROSECONDS)),
                SqlType.BIGINT);
    return out.spell(FROM_EPOCH_MICROSECONDS, micros);
  }
}
