package dev.tenon.compiler.function;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares values from different engines. */
final class Values {
  private Values() {}

  /** A number, text, a list or null. A truth value is 1 or 0, and a date is its text. */
  static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof Boolean truth) {
      return truth ? BigDecimal.ONE : BigDecimal.ZERO;
    }
    if (value instanceof Double real && !Double.isFinite(real)) {
      return real.toString();
    }
    if (value instanceof Number) {
      return new BigDecimal(value.toString());
    }
    if (value instanceof LocalDateTime moment) {
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment).replace('T', ' ');
    }
    if (value instanceof List<?> list) {
      return list.stream().map(Values::plain).toList();
    }
    if (value instanceof byte[] bytes) {
      return HexFormat.of().formatHex(bytes);
    }
    return value == null ? null : value.toString();
  }

  /** Whether two plain values are the same. Fractions may differ by that much of their size. */
  static boolean agree(@Nullable Object expected, @Nullable Object actual, double tolerance) {
    if (expected instanceof BigDecimal one && actual instanceof BigDecimal other) {
      boolean whole = isWhole(one) && isWhole(other);
      double allowed =
          whole || one.precision() > 25 ? 0 : tolerance * Math.max(1, one.abs().doubleValue());
      return one.subtract(other).abs().doubleValue() <= allowed;
    }
    if (expected instanceof List<?> one && actual instanceof List<?> other) {
      return one.size() == other.size()
          && IntStream.range(0, one.size())
              .allMatch(i -> agree(one.get(i), other.get(i), tolerance));
    }
    return Objects.equals(expected, actual);
  }

  private static boolean isWhole(BigDecimal number) {
    return number.stripTrailingZeros().scale() <= 0;
  }
}
