package dev.tenon.compiler.bind;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.TableFunction;
import dev.tenon.compiler.function.read.Intervals;
import dev.tenon.compiler.function.time.TimeFunction;
import dev.tenon.compiler.plan.DatePart;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.Modifiers;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Walks;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a series from one date to another as the first date and a series of days or months. */
final class DateSeries {
  private static final Pattern DAY = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)( 00:00(:00)?)?");

  /** Engines add one step after another, so a later day would stay at the end of February. */
  private static final int LAST_DAY_OF_EVERY_MONTH = 28;

  private DateSeries() {}

  /** A call of DATE_SERIES; null if the bounds are not dates, or the step is no plain constant. */
  static @Nullable Call of(Call series, DialectModel source) {
    Expr written = series.arg(2) instanceof Expr.Cast cast ? cast.arg() : series.arg(2);
    Expr interval =
        Constants.text(written) == null
            ? written
            : Intervals.read(source, written, false, "", written.at());
    Long amount =
        interval instanceof Call call && call.is(TimeFunction.INTERVAL)
            ? Constants.integer(call.arg(0))
            : null;
    LocalDate first = constant(series.arg(0));
    LocalDate last = constant(series.arg(1));
    Expr start = date(series.arg(0), first);
    Expr stop = date(series.arg(1), last);
    if (amount == null || amount < 1 || start == null || stop == null) {
      return null;
    }
    DatePart unit = ((Call) interval).unit();
    if (unit == DatePart.DAY || unit == DatePart.WEEK) {
      Expr days =
          first == null || last == null
              ? TimeFunction.DATE_DIFF.call(DatePart.DAY, List.of(start, stop))
              : Constants.of(ChronoUnit.DAYS.between(first, last));
      return series(series, DatePart.DAY, start, days, unit == DatePart.WEEK ? 7 * amount : amount);
    }
    if ((unit != DatePart.MONTH && unit != DatePart.YEAR)
        || first == null
        || last == null
        || first.getDayOfMonth() > LAST_DAY_OF_EVERY_MONTH) {
      return null;
    }
    Expr months = Constants.of(last.isBefore(first) ? -1 : ChronoUnit.MONTHS.between(first, last));
    return series(
        series, DatePart.MONTH, start, months, unit == DatePart.YEAR ? 12 * amount : amount);
  }

  private static Call series(Call written, DatePart unit, Expr start, Expr length, long step) {
    return new Call(
        TableFunction.DATE_SERIES,
        unit,
        List.of(start, length, Exprs.integer(step)),
        Modifiers.NONE,
        SqlType.TIMESTAMP,
        written.origin(),
        written.at());
  }

  private static @Nullable Expr date(Expr bound, @Nullable LocalDate constant) {
    if (constant != null) {
      return new Expr.Literal(constant.toString(), SqlType.DATE, bound.at());
    }
    return bound.type().kind() == Kind.DATE && !Walks.any(bound, TermBinder::isVolatile)
        ? bound
        : null;
  }

  private static @Nullable LocalDate constant(Expr bound) {
    Expr value =
        bound instanceof Expr.Cast cast && cast.type().kind() != Kind.TIMESTAMPTZ
            ? cast.arg()
            : bound;
    Matcher day =
        DAY.matcher(value instanceof Expr.Literal literal ? String.valueOf(literal.value()) : "");
    try {
      return day.matches() ? LocalDate.parse(day.group(1)) : null;
    } catch (DateTimeParseException e) {
      return null;
    }
  }
}
