package dev.tenon.compiler.function;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Strings;

/** Conversions to dates and times. */
final class MomentCasts {
  private static final Pattern WITHOUT_OFFSET =
      Pattern.compile("[0-9-]{10}([ T][0-9:]{8}(\\.[0-9]*[1-9])?)?");

  private MomentCasts() {}

  static Expr convert(Site site, Expr arg, SqlType type) {
    if (arg.type().kind() == type.kind() && type.precision() < 0) {
      return arg;
    }
    if (arg.type().isNumber()) {
      throw site.refuse("engines read a number as different dates");
    }
    String constant = Constants.text(arg);
    if (constant != null && type.kind() == Kind.DATE && isIsoDate(constant)) {
      return Literals.typed(site, arg, type);
    }
    if (SecondFractions.isCoarse(type)) {
      Expr exact = convert(site, arg, SqlType.of(type.kind()));
      return SecondFractions.mayBeFiner(arg, type)
          ? SecondFractions.shortened(site, arg, exact, type)
          : exact;
    }
    if (type.kind() != Kind.TIMESTAMP || !arg.type().isText()) {
      return Casts.plain(site, "cast", arg, type);
    }
    if (constant != null && WITHOUT_OFFSET.matcher(constant).matches()) {
      String time = constant.contains(":") ? "" : " 00:00:00";
      return Literals.typed(site, Exprs.text(constant.replace('T', ' ') + time), type);
    }
    return appliesOffsets(site) ? inSessionZone(site, arg) : Casts.plain(site, "cast", arg, type);
  }

  /** Whether the source moves a time that ends in +02:00 to the session's zone. */
  private static boolean appliesOffsets(Site site) {
    return site.sourceHabit(Habit.OFFSET_IN_TEXT).equals("applied")
        && !(site.origin() instanceof Expr.Cast cast && Strings.CI.endsWith(cast.written(), "NTZ"));
  }

  private static Expr inSessionZone(Site site, Expr text) {
    if (site.has("timestamp_in_session", List.of(text))) {
      return site.entry("timestamp_in_session", text);
    }
    Expr instant = Casts.plain(site, "cast", text, SqlType.of(Kind.TIMESTAMPTZ));
    return Casts.plain(site, "cast", instant, SqlType.TIMESTAMP);
  }

  private static boolean isIsoDate(String text) {
    try {
      return LocalDate.parse(text).toString().equals(text);
    } catch (DateTimeParseException e) {
      return false;
    }
  }
}
