package dev.tenon.runtime.reference;

import dev.tenon.catalog.SqlType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Single values: how they are read from text, ordered and converted. */
public final class Scalars {
  /** A number as a data file spells one. */
  static final Pattern PLAIN_DECIMAL = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?");

  private Scalars() {}

  /**
   * Reads a value in its ISO 8601 or decimal spelling. Types with no such spelling stay text.
   *
   * @throws IllegalArgumentException if the text is not a value of the type
   */
  public static Object parse(String text, SqlType type) {
    try {
      return switch (type.kind()) {
        case BOOLEAN ->
            switch (text.toLowerCase(Locale.ROOT)) {
              case "true" -> true;
              case "false" -> false;
              default -> throw new IllegalArgumentException(text);
            };
        case TINYINT, SMALLINT, INTEGER, BIGINT -> Long.valueOf(text);
        case DECIMAL -> new BigDecimal(text);
        case REAL, DOUBLE -> Double.valueOf(text);
        case CHAR -> text.replaceFirst(" +$", "");
        case BINARY -> HexFormat.of().parseHex(text);
        case UUID -> UUID.fromString(text);
        case DATE -> LocalDate.parse(text);
        case TIME -> LocalTime.parse(text);
        case TIMESTAMP ->
            text.contains(":")
                ? LocalDateTime.parse(text.replace(' ', 'T'))
                : LocalDate.parse(text).atStartOfDay();
        case TIMESTAMPTZ -> OffsetDateTime.parse(text.replace(' ', 'T'));
        default -> text;
      };
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(text, e);
    }
  }

  /** Orders text by code point, and NaN above every other number. */
  static int compare(Object left, Object right) {
    if (left instanceof String a && right instanceof String b) {
      return Arrays.compare(a.codePoints().toArray(), b.codePoints().toArray());
    }
    if (left instanceof Number a && right instanceof Number b) {
      return a instanceof Double || b instanceof Double
          ? Double.compare(a.doubleValue() + 0.0, b.doubleValue() + 0.0)
          : decimal(a).compareTo(decimal(b));
    }
    if (left instanceof byte[] a && right instanceof byte[] b) {
      return Arrays.compareUnsigned(a, b);
    }
    Object one = key(left);
    Object other = key(right);
    if (one instanceof LocalDateTime a && other instanceof LocalDateTime b) {
      return a.compareTo(b);
    }
    if (one instanceof Instant a && other instanceof Instant b) {
      return a.compareTo(b);
    }
    if (one instanceof LocalTime a && other instanceof LocalTime b) {
      return a.compareTo(b);
    }
    if (one instanceof Boolean a && other instanceof Boolean b) {
      return a.compareTo(b);
    }
    if (one instanceof UUID a && other instanceof UUID b) {
      return a.toString().compareTo(b.toString());
    }
    throw NoAnswer.unknown("a comparison of " + left + " with " + right);
  }

  /** Orders two values, either of which may be NULL. */
  static int compare(@Nullable Object left, @Nullable Object right, boolean nullsFirst) {
    if (left == null || right == null) {
      return Boolean.compare(left == null, right == null) * (nullsFirst ? -1 : 1);
    }
    return compare(left, right);
  }

  /** A form that {@code equals} another exactly when the two values, of one type, are equal. */
  static @Nullable Object key(@Nullable Object value) {
    if (value instanceof Double real) {
      return real + 0.0;
    }
    if (value instanceof Number exact) {
      return decimal(exact).stripTrailingZeros();
    }
    if (value instanceof LocalDate day) {
      return day.atStartOfDay();
    }
    if (value instanceof OffsetDateTime moment) {
      return moment.toInstant();
    }
    return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value;
  }

  static List<@Nullable Object> keys(List<@Nullable Object> values) {
    List<@Nullable Object> keys = new ArrayList<>(values.size());
    values.forEach(value -> keys.add(key(value)));
    return keys;
  }

  static BigDecimal decimal(Number number) {
    if (number instanceof Double real && !Double.isFinite(real)) {
      throw NoAnswer.undefined(real + " is converted to an exact number");
    }
    return number instanceof BigDecimal exact ? exact : new BigDecimal(number.toString());
  }

  /** An exact result, if a value of the type can hold it. */
  static Object within(BigDecimal number, SqlType type) {
    int bits =
        switch (type.kind()) {
          case TINYINT -> Byte.SIZE;
          case SMALLINT -> Short.SIZE;
          case INTEGER -> Integer.SIZE;
          case BIGINT -> Long.SIZE;
          default -> 0;
        };
    if (bits == 0) {
      return type.isFloat() ? (Object) number.doubleValue() : number;
    }
    if (number.toBigInteger().bitLength() >= bits) {
      throw NoAnswer.undefined(number + " overflows " + type);
    }
    return number.longValue();
  }

  /** The conversions on which all engines agree. */
  static Object cast(Object value, SqlType type, boolean truncates) {
    if (value instanceof String text) {
      return castText(text, type, truncates);
    }
    if (value instanceof Number number && type.kind() == SqlType.Kind.DOUBLE) {
      return number.doubleValue();
    }
    if (value instanceof Number number && !(number instanceof Double) && !type.isFloat()) {
      BigDecimal exact = decimal(number);
      if (type.isInteger()) {
        return within(
            exact.setScale(0, truncates ? RoundingMode.DOWN : RoundingMode.HALF_UP), type);
      }
      if (type.kind() == SqlType.Kind.DECIMAL && type.precision() > 0) {
        BigDecimal scaled = exact.setScale(Math.max(0, type.scale()), RoundingMode.HALF_UP);
        if (scaled.precision() > type.precision()) {
          throw NoAnswer.undefined(exact + " overflows " + type);
        }
        return scaled;
      }
    }
    if ((value instanceof Long || value instanceof LocalDate) && type.isText()) {
      return castText(value.toString(), type, truncates);
    }
    if (key(value) instanceof LocalDateTime moment) {
      if (type.kind() == SqlType.Kind.DATE) {
        return moment.toLocalDate();
      }
      if (type.equals(SqlType.TIMESTAMP)
          || (type.kind() == SqlType.Kind.TIMESTAMP && type.precision() >= 6)) {
        return moment;
      }
    }
    if (value instanceof Boolean && type.kind() == SqlType.Kind.BOOLEAN) {
      return value;
    }
    throw NoAnswer.unknown("a CAST of " + value + " to " + type);
  }

  private static Object castText(String text, SqlType type, boolean truncates) {
    if (type.kind() == SqlType.Kind.VARCHAR
        && (type.precision() < 0 || text.length() <= type.precision())) {
      return text;
    }
    if (type.isNumber() && text.matches(type.isInteger() ? "-?\\d+" : "-?\\d+(\\.\\d+)?")) {
      return cast(new BigDecimal(text), type, truncates);
    }
    if (type.isTemporal() || type.kind() == SqlType.Kind.BOOLEAN) {
      try {
        return parse(text, type);
      } catch (IllegalArgumentException e) {
        throw NoAnswer.unknown("a CAST of '" + text + "' to " + type);
      }
    }
    throw NoAnswer.unknown("a CAST of '" + text + "' to " + type);
  }
}
