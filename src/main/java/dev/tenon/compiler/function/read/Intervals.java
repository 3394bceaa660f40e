package dev.tenon.compiler.function.read;

import static dev.tenon.compiler.function.time.TimeFunction.INTERVAL;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.dialect.TemplateBuilder;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.plan.DatePart;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.Modifiers;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Origin;
import dev.tenon.diagnostic.Span;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads intervals. One that comes to a whole number of one unit is a call of {@code interval}. */
public final class Intervals {
  private static final SqlType TYPE = SqlType.of(SqlType.Kind.INTERVAL);
  private static final Pattern AMOUNT = Pattern.compile(" *([+-]?\\d{1,12}) *([A-Za-z]*) *");

  private static final Pattern PART = Pattern.compile("(\\d{1,9}) *([A-Za-z]+)");
  private static final Pattern SEVERAL = Pattern.compile("( *" + PART + ",?){2,5} *");
  private static final Map<DatePart, Duration> FIXED_LENGTHS =
      Map.of(
          DatePart.WEEK, Duration.ofDays(7),
          DatePart.DAY, Duration.ofDays(1),
          DatePart.HOUR, Duration.ofHours(1),
          DatePart.MINUTE, Duration.ofMinutes(1),
          DatePart.SECOND, Duration.ofSeconds(1));

  private record Length(long amount, DatePart unit) {}

  private Intervals() {}

  /**
   * Reads {@code INTERVAL amount unit}.
   *
   * @param bracketed whether the amount stood in brackets, which some dialects need and some refuse
   * @param unitWord empty if the amount's text holds the unit
   */
  public static Expr read(
      DialectModel source, Expr given, boolean bracketed, String unitWord, Span at) {
    Expr amount = given;
    String suffix = unitWord.isEmpty() ? "" : " " + unitWord.toUpperCase(Locale.ROOT);
    String text = Constants.text(amount);
    Matcher parts = AMOUNT.matcher(text == null ? "" : text);
    DatePart unit = null;
    Template written = null;
    if (parts.matches() && parts.group(2).isEmpty() != unitWord.isEmpty()) {
      unit = DatePart.of(parts.group(2) + unitWord);
      if (unit != null && unit.isLength()) {
        amount = Constants.of(Long.parseLong(parts.group(1)));
        written = new TemplateBuilder().text("INTERVAL '" + text + "'" + suffix).build(true);
      }
    } else if (text != null && unitWord.isEmpty() && SEVERAL.matcher(text).matches()) {
      Length total = total(text);
      if (total != null) {
        unit = total.unit();
        amount = Constants.of(total.amount());
        written = new TemplateBuilder().text("INTERVAL '" + text + "'").build(true);
      }
    } else if (text == null && isWhole(amount)) {
      unit = DatePart.of(unitWord);
    }
    if (written == null) {
      written = withAmount(amount, bracketed, suffix);
    }
    return unit == null || !unit.isLength()
        ? Expr.Native.of("this interval", written, List.of(amount), TYPE, at)
        : new Call(
            INTERVAL, unit, List.of(amount), Modifiers.NONE, TYPE, new Origin(source, written), at);
  }

  /** {@code 3 hours, 35 minutes} as 215 minutes; null if a part has no fixed length. */
  private static @Nullable Length total(String text) {
    Duration total = Duration.ZERO;
    DatePart smallest = DatePart.WEEK;
    for (MatchResult part : PART.matcher(text).results().toList()) {
      DatePart unit = DatePart.of(part.group(2));
      Duration each = unit == null ? null : FIXED_LENGTHS.get(unit);
      if (unit == null || each == null) {
        return null;
      }
      total = total.plus(each.multipliedBy(Long.parseLong(part.group(1))));
      smallest = unit.compareTo(smallest) > 0 ? unit : smallest;
    }
    return new Length(total.dividedBy(FIXED_LENGTHS.get(smallest)), smallest);
  }

  private static Template withAmount(Expr amount, boolean inBrackets, String suffix) {
    Long constant = Constants.integer(amount);

    TemplateBuilder out = new TemplateBuilder().text(inBrackets ? "INTERVAL (" : "INTERVAL ");
    if (constant == null) {
      out.hole(0);
    } else {
      out.text(constant.toString());
    }
    return out.text(inBrackets ? ")" + suffix : suffix).build(true);
  }

  private static boolean isWhole(Expr amount) {
    return amount.type().isInteger() || amount.type().isUnknown();
  }

  /** The unit of an interval that Tenon understands; null for anything else. */
  static @Nullable DatePart unitOf(Expr expr) {
    return expr instanceof Expr.Call call && call.is(INTERVAL) ? call.unit() : null;
  }

  /** How the source wrote the interval. Hole 0, if it has one, is the amount. */
  static Template written(Expr interval) {
    return Objects.requireNonNull(((Expr.Call) interval).origin()).written();
  }

  /** Reads {@code n * INTERVAL '1' DAY} as n days; null if the product is anything else. */
  static @Nullable Expr product(DialectModel source, Expr left, Expr right, Span at) {
    boolean intervalFirst = unitOf(left) != null;
    Expr interval = intervalFirst ? left : right;
    Expr factor = intervalFirst ? right : left;
    if (unitOf(interval) == null || !isWhole(factor) || !written(interval).holes().isEmpty()) {
      return null;
    }
    Expr.Call call = (Expr.Call) interval;
    if (!Long.valueOf(1).equals(Constants.integer(call.args().get(0)))) {
      return null;
    }
    String words = written(interval).texts().get(0);
    String times = " " + Operator.TIMES.symbol() + " ";
    Template written =
        Template.around(
            intervalFirst ? List.of(words + times, "") : List.of("", times + words), false);
    return new Call(
        INTERVAL,
        call.unit(),
        List.of(factor),
        Modifiers.NONE,
        TYPE,
        new Origin(source, written),
        at);
  }
}
