package dev.tenon.compiler.function.cast;

import static dev.tenon.compiler.function.cast.CastFunction.TIMESTAMP_IN_SESSION;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.CastFeature;
import dev.tenon.compiler.dialect.ValueFeature;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.regex.Pattern;

/** Conversions to dates and times. */
final class MomentCasts {
  private static final Pattern WITHOUT_OFFSET =
      Pattern.compile("[0-9-]{10}([ T][0-9:]{8}(\\.[0-9]*[1-9])?)?");

  private MomentCasts() {}

  static Expr convert(CallRenderer out, Expr arg, SqlType type) {
    if (arg.type().kind() == type.kind() && type.precision() < 0) {
      return arg;
    }
    if (arg.type().isNumber()) {
      throw out.refuse("engines read a number as different dates");
    }
    String constant = Constants.text(arg);
    if (constant != null
        && constant.chars().noneMatch(Character::isDigit)
        && !out.source().isSameEngine(out.target())) {
      if (constant.strip().matches("(?i)-?infinity")
          && out.target().has(ValueFeature.INFINITE_DATES)) {
        return Casts.plain(out, arg, type);
      }
      throw out.refuse("it has no date '" + constant + "'; write one in ISO 8601");
    }
    if (constant != null && type.kind() == Kind.DATE && isIsoDate(constant)) {
      return Literals.typed(out, arg, type);
    }
    if (SecondFractions.isCoarse(type)) {
      Expr exact = convert(out, arg, SqlType.of(type.kind()));
      return SecondFractions.mayBeFiner(arg, type)
          ? SecondFractions.shortened(out, arg, exact, type)
          : exact;
    }
    if (type.kind() != Kind.TIMESTAMP || !arg.type().isText()) {
      return Casts.plain(out, arg, type);
    }
    if (constant != null && WITHOUT_OFFSET.matcher(constant).matches()) {
      String time = constant.contains(":") ? "" : " 00:00:00";
      return Literals.typed(out, Exprs.text(constant.replace('T', ' ') + time), type);
    }
    return appliesOffsets(out) ? inSessionZone(out, arg) : Casts.plain(out, arg, type);
  }

  /** Whether the source moves a time that ends in +02:00 to the session's zone. */
  private static boolean appliesOffsets(CallRenderer out) {
    String zoneless = out.source().casts().zonelessType();
    return out.source().has(CastFeature.OFFSET_APPLIED)
        && !(out.node() instanceof Expr.Cast cast
            && !zoneless.isEmpty()
            && cast.written().equalsIgnoreCase(zoneless));
  }

  private static Expr inSessionZone(CallRenderer out, Expr text) {
    if (out.has(TIMESTAMP_IN_SESSION, text)) {
      return out.spell(TIMESTAMP_IN_SESSION, text);
    }
    Expr instant = Casts.plain(out, text, SqlType.of(Kind.TIMESTAMPTZ));
    return Casts.plain(out, instant, SqlType.TIMESTAMP);
  }

  private static boolean isIsoDate(String text) {
    try {
      return LocalDate.parse(text).toString().equals(text);
    } catch (DateTimeParseException e) {
      return false;
    }
  }
}
