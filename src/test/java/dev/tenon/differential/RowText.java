package dev.tenon.differential;

import dev.tenon.engine.Rows;
import dev.tenon.verify.Cells;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * RowText in one form for all engines, with no help from the types that the compiler worked out.
 */
final class RowText {
  private static final MathContext DIGITS = new MathContext(12);

  private RowText() {}

  /** The rows in order, each as its values with commas between. NULL is a hyphen. */
  static List<String> of(Rows rows) {
    return rows.rows().stream()
        .map(row -> row.stream().map(RowText::text).collect(Collectors.joining(",")))
        .sorted()
        .toList();
  }

  private static String text(@Nullable Object value) {
    if (value instanceof Boolean truth) {
      return truth ? "1" : "0";
    }
    if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      BigDecimal exact = new BigDecimal(number.toString()).stripTrailingZeros();
      return (exact.scale() <= 0 ? exact : exact.setScale(14, RoundingMode.HALF_UP).round(DIGITS))
          .stripTrailingZeros()
          .toPlainString();
    }
    return value == null ? "-" : Cells.text(value).replaceFirst(" 00:00(:00)?$", "");
  }
}
