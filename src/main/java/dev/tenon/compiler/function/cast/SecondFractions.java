package dev.tenon.compiler.function.cast;

import static dev.tenon.compiler.function.time.TimeFunction.SNAP_MICROSECONDS;
import static dev.tenon.compiler.function.time.TimeFunction.TIMESTAMP_TRUNC;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.CastRules.SecondFraction;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.plan.DatePart;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import java.math.BigInteger;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Casts to a time that holds less than microseconds, such as Trino's plain TIMESTAMP. */
final class SecondFractions {
  private static final int MICROSECONDS = 6;
  private static final Pattern FRACTION = Pattern.compile("\\.(\\d*[1-9])");

  private SecondFractions() {}

  static boolean isCoarse(SqlType type) {
    return type.precision() >= 0 && type.precision() < MICROSECONDS;
  }

  /** Whether the value may have more digits after its seconds than the type holds. */
  static boolean mayBeFiner(Expr value, SqlType type) {
    String constant = Constants.text(value);
    if (constant != null) {
      Matcher fraction = FRACTION.matcher(constant);
      return fraction.find() && fraction.group(1).length() > type.precision();
    }
    SqlType from = value.type();
    return from.kind() != Kind.DATE
        && !(from.isTemporal() && isCoarse(from) && from.precision() <= type.precision());
  }

  /**
   * The value as that type, rounded or cut as the source does it.
   *
   * @param exact the value as the same kind of type, with all of its digits
   */
  static Expr shortened(CallRenderer out, Expr value, Expr exact, SqlType type) {
    SecondFraction rule = out.source().casts().secondFractions();
    if (type.kind() == Kind.TIME
        && value.type().kind() == Kind.TIMESTAMP
        && rule == SecondFraction.TRUNCATES) {
      Expr cut = shortened(out, value, value, SqlType.of(Kind.TIMESTAMP, type.precision(), -1));
      return Casts.plain(out, cut, SqlType.of(Kind.TIME));
    }
    if (type.kind() == Kind.TIMESTAMP && rule != SecondFraction.VARIES) {
      if (rule == out.target().casts().secondFractions() && Casts.typeName(out, type) != null) {
        return Casts.plain(out, value.type().isText() ? exact : value, type);
      }
      if (type.precision() == 0 && rule == SecondFraction.TRUNCATES) {
        return out.call(TIMESTAMP_TRUNC.call(DatePart.SECOND, List.of(exact)));
      }
      if (out.has(SNAP_MICROSECONDS)) {
        long step = BigInteger.TEN.pow(MICROSECONDS - type.precision()).longValueExact();
        long offset = rule == SecondFraction.ROUNDS ? step / 2 : 0;
        return out.spell(SNAP_MICROSECONDS, exact, Exprs.integer(step), Exprs.integer(offset));
      }
    }
    throw out.refuse(
        "the source keeps %d digits after the seconds; to keep all, give the type a precision of 6"
            .formatted(type.precision()));
  }
}
