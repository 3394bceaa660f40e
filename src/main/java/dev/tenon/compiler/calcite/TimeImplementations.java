package dev.tenon.compiler.calcite;

import static dev.tenon.compiler.function.time.TimeFunction.*;

import dev.tenon.compiler.calcite.CarriedFunction.Body;
import dev.tenon.compiler.function.time.TimeFunction;
import dev.tenon.compiler.plan.DatePart;
import dev.tenon.compiler.plan.Function;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAdjusters;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalQueries;
import java.time.temporal.TemporalUnit;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Java code for functions of dates and times. */
final class TimeImplementations {
  private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();

  private TimeImplementations() {}

  static void addTo(Map<Function, Body> bodies) {
    bodies.put(
        MICROSECONDS_BETWEEN, args -> ChronoUnit.MICROS.between(args.moment(0), args.moment(1)));
    bodies.put(EPOCH_SECONDS, args -> args.moment(0).toEpochSecond(ZoneOffset.UTC));
    bodies.put(EPOCH_MICROSECONDS, args -> ChronoUnit.MICROS.between(EPOCH, args.moment(0)));
    bodies.put(FROM_EPOCH_MICROSECONDS, args -> EPOCH.plus(args.whole(0), ChronoUnit.MICROS));
    bodies.put(
        LAST_DAY, args -> args.moment(0).toLocalDate().with(TemporalAdjusters.lastDayOfMonth()));
    bodies.put(
        MAKE_DATE,
        args ->
            LocalDate.of(
                Math.toIntExact(args.whole(0)),
                Math.toIntExact(args.whole(1)),
                Math.toIntExact(args.whole(2))));
    bodies.put(FORMAT_MOMENT, args -> format(args).format(args.moment(0)));
    bodies.put(PARSE_TIMESTAMP, TimeImplementations::parsed);
    bodies.put(
        UTC_TO_ZONE,
        args ->
            LocalDateTime.ofInstant(
                args.moment(0).toInstant(ZoneOffset.UTC), ZoneId.of(args.text(1))));
  }

  /** The code of a function that has a unit; null if there is none. */
  static @Nullable Body of(TimeFunction time, DatePart unit) {
    return switch (time) {
      case EXTRACT ->
          field(unit) == null
              ? null
              : args -> args.moment(0).getLong(Objects.requireNonNull(field(unit)));
      case DATE_ADD ->
          length(unit) == null
              ? null
              : args -> likeFirst(args, args.moment(0).plus(args.whole(1), length(unit)));
      case DATE_TRUNC ->
          length(unit) == null ? null : args -> likeFirst(args, start(args.moment(0), unit));
      case DATE_DIFF ->
          unit != DatePart.DAY
              ? null
              : args ->
                  ChronoUnit.DAYS.between(
                      args.moment(0).toLocalDate(), args.moment(1).toLocalDate());
      case TIME_ELAPSED ->
          unit != DatePart.SECOND
              ? null
              : args -> ChronoUnit.SECONDS.between(args.moment(0), args.moment(1));
      default -> null;
    };
  }

  private static @Nullable TemporalField field(DatePart part) {
    return switch (part) {
      case YEAR -> ChronoField.YEAR;
      case QUARTER -> IsoFields.QUARTER_OF_YEAR;
      case MONTH -> ChronoField.MONTH_OF_YEAR;
      case WEEK -> IsoFields.WEEK_OF_WEEK_BASED_YEAR;
      case DAY -> ChronoField.DAY_OF_MONTH;
      case HOUR -> ChronoField.HOUR_OF_DAY;
      case MINUTE -> ChronoField.MINUTE_OF_HOUR;
      case SECOND -> ChronoField.SECOND_OF_MINUTE;
      case DAYOFYEAR -> ChronoField.DAY_OF_YEAR;
      case ISODOW -> ChronoField.DAY_OF_WEEK;
      default -> null;
    };
  }

  private static @Nullable TemporalUnit length(DatePart unit) {
    TemporalField field = field(unit);
    return field != null && unit.isLength() ? field.getBaseUnit() : null;
  }

  private static LocalDateTime start(LocalDateTime moment, DatePart unit) {
    LocalDateTime day = moment.truncatedTo(ChronoUnit.DAYS);
    return switch (unit) {
      case YEAR -> day.withDayOfYear(1);
      case QUARTER -> day.with(IsoFields.DAY_OF_QUARTER, 1);
      case MONTH -> day.withDayOfMonth(1);
      case WEEK -> day.with(DayOfWeek.MONDAY);
      default -> moment.truncatedTo(length(unit));
    };
  }

  private static Object likeFirst(Arguments args, LocalDateTime moment) {
    Object first = args.get(0);
    if (first instanceof LocalDate) {
      return moment.toLocalDate();
    }
    return first instanceof LocalTime
        ? moment.toLocalTime()
        : first instanceof OffsetDateTime ? moment.atOffset(ZoneOffset.UTC) : moment;
  }

  private static DateTimeFormatter format(Arguments args) {
    return DateTimeFormatter.ofPattern(args.text(1).replace('y', 'u'), Locale.ROOT)
        .withResolverStyle(ResolverStyle.STRICT);
  }

  private static LocalDateTime parsed(Arguments args) {
    TemporalAccessor fields = format(args).parse(args.text(0));
    return LocalDate.from(fields)
        .atTime(
            Objects.requireNonNullElse(
                fields.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT));
  }
}
