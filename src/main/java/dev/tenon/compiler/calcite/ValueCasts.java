package dev.tenon.compiler.calcite;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.apache.commons.lang3.BooleanUtils;
import org.jspecify.annotations.Nullable;

/** The casts that a plan carries, since Calcite's own cut digits off or read text loosely. */
final class ValueCasts {
  private ValueCasts() {}

  /** The first argument as a value of the type. */
  static @Nullable Object cast(Arguments args, SqlType type, boolean orNull) {
    try {
      Object value = args.get(0);
      return value instanceof String text && !type.isText()
          ? converted(new Arguments(List.of(parsed(text.strip(), type))), type)
          : converted(args, type);
    } catch (ArithmeticException | IllegalArgumentException | DateTimeException e) {
      if (orNull) {
        return null;
      }
      throw new IllegalArgumentException("cannot cast '" + args.get(0) + "' to " + type);
    }
  }

  /** Whether {@link #cast} knows that conversion. */
  static boolean converts(SqlType from, SqlType to) {
    return from.isText()
        ? to.isNumber()
            || to.isTemporal()
            || to.kind() == Kind.BOOLEAN
            || to.kind() == Kind.UUID
            || to.kind() == Kind.JSON
        : (from.isNumber() && to.isNumber())
            || (to.isText() && (from.isNumber() || from.isTemporal() || from.kind() == Kind.UUID))
            || (from.isTemporal()
                && to.isTemporal()
                && (from.kind() != Kind.TIME || to.kind() == Kind.TIME));
  }

  private static Object parsed(String text, SqlType type) {
    if (type.isNumber()) {
      return switch (type.isFloat() ? text.toLowerCase(Locale.ROOT) : "") {
        case "nan" -> Double.NaN;
        case "inf", "infinity" -> Double.POSITIVE_INFINITY;
        case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
        default -> type.isInteger() ? (Object) Long.valueOf(text) : new BigDecimal(text);
      };
    }
    return switch (type.kind()) {
      case BOOLEAN -> truth(text);
      case JSON -> text;
      case UUID -> UUID.fromString(text);
      case TIME -> LocalTime.parse(text);
      default -> moment(text, type);
    };
  }

  private static Boolean truth(String text) {
    Boolean truth = BooleanUtils.toBooleanObject(text);
    if (truth == null) {
      throw new IllegalArgumentException(text);
    }
    return truth;
  }

  /** A type without a zone drops an offset. */
  private static TemporalAccessor moment(String text, SqlType type) {
    if (!text.contains(":")) {
      return LocalDate.parse(text);
    }
    String iso =
        text.replaceFirst(" ", "T").replaceFirst("(?<=:\\d\\d)([.\\d]*) ?([+-]\\d\\d)$", "$1$2:00");
    TemporalAccessor time =
        DateTimeFormatter.ISO_DATE_TIME.parseBest(iso, OffsetDateTime::from, LocalDateTime::from);
    return type.kind() == Kind.TIMESTAMPTZ ? time : LocalDateTime.from(time);
  }

  private static Object converted(Arguments args, SqlType type) {
    return switch (type.kind()) {
      case TINYINT -> (Object) whole(args).byteValueExact();
      case SMALLINT -> (Object) whole(args).shortValueExact();
      case INTEGER -> (Object) whole(args).intValueExact();
      case BIGINT -> (Object) whole(args).longValueExact();
      case DECIMAL -> sized(args.exact(0), type);
      case REAL, DOUBLE -> (Object) args.real(0);
      case CHAR, VARCHAR -> printed(args.get(0));
      case DATE -> args.moment(0).toLocalDate();
      case TIME -> args.moment(0).toLocalTime();
      case TIMESTAMP -> args.moment(0);
      case TIMESTAMPTZ -> args.moment(0).atOffset(ZoneOffset.UTC);
      default -> args.get(0);
    };
  }

  private static String printed(Object value) {
    if (value instanceof BigDecimal exact) {
      return exact.toPlainString();
    }
    if (value instanceof LocalDateTime moment) {
      return moment.toLocalDate() + " " + printed(moment.toLocalTime());
    }
    if (value instanceof OffsetDateTime instant) {
      return printed(instant.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime()) + "+00";
    }
    return value instanceof LocalTime time
        ? DateTimeFormatter.ISO_LOCAL_TIME.format(time)
        : value.toString();
  }

  private static BigDecimal whole(Arguments args) {
    return args.exact(0).setScale(0, RoundingMode.HALF_UP);
  }

  private static BigDecimal sized(BigDecimal number, SqlType type) {
    if (type.precision() < 0) {
      return number;
    }
    // Checked before rounding too, since 1e999999999 has too many digits to write out.
    int room = type.precision() - Math.max(0, type.scale());
    BigDecimal rounded =
        number.signum() != 0 && number.precision() - number.scale() > room
            ? null
            : number.setScale(Math.max(0, type.scale()), RoundingMode.HALF_UP);
    if (rounded == null || rounded.precision() > type.precision()) {
      throw new ArithmeticException();
    }
    return rounded;
  }
}
