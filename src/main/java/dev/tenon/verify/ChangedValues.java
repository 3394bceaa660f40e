package dev.tenon.verify;

import dev.tenon.Port;
import dev.tenon.engine.Rows;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Pattern;

/** The port {@code changes} shows floats and timestamps as each engine prints them. */
final class ChangedValues {
  private static final Pattern NUMBER = Pattern.compile("(?i)-?\\d*\\.?\\d+(e[-+]?\\d{1,3})?");
  private static final Pattern TIMESTAMP =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d\\.\\d+");

  private ChangedValues() {}

  /** How two engines' rows of that port differ. In {@code changes}, 1.0 is the same as 1. */
  static Difference between(Port port, Rows expected, Rows actual) {
    if (!port.equals(Port.CHANGES)) {
      return Difference.between(expected, actual);
    }
    return Difference.between(
        expected,
        actual,
        (value, column) ->
            value instanceof String text ? meaning(text) : Cells.comparable(value, column));
  }

  private static String meaning(String text) {
    if (NUMBER.matcher(text).matches()) {
      return new BigDecimal(text).stripTrailingZeros().toString();
    }
    if (TIMESTAMP.matcher(text).matches()) {
      return text.replaceFirst("\\.?0*$", "");
    }
    return text.matches("(?i)nan|-?inf(inity)?")
        ? text.toLowerCase(Locale.ROOT).replace("inity", "")
        : text;
  }
}
