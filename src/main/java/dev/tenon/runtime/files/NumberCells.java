package dev.tenon.runtime.files;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.runtime.duckdb.DuckDbEngine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The cells of a column that are numbers, in the one notation that reads the most of them. */
final class NumberCells {
  /** The most digits with which an engine computes exactly. */
  static final int MOST_DIGITS = 38;

  static final int FLOAT_DIGITS = 15;
  private static final int MOST_IN_BIGINT = 18;

  private final char mark;
  private final List<NumberCell> numbers = new ArrayList<>();
  private final List<String> examples = new ArrayList<>();
  private @Nullable Diagnostic doubt;
  private long count;

  /**
   * Settles the notation.
   *
   * @param alike one cell for each pattern of digits and signs, with how many have that pattern
   */
  NumberCells(CellSql cells, Map<String, Long> alike, @Nullable String givenMark) {
    long points = 0;
    long commas = 0;
    String unsettled = null;
    for (Map.Entry<String, Long> cell : alike.entrySet()) {
      NumberCell withPoint = NumberCell.read(cell.getKey(), '.');
      NumberCell withComma = NumberCell.read(cell.getKey(), ',');
      points += withPoint != null && withComma == null ? cell.getValue() : 0;
      commas += withPoint == null && withComma != null ? cell.getValue() : 0;
      if (withPoint != null
          && withComma != null
          && withPoint.value().compareTo(withComma.value()) != 0
          && (unsettled == null || cell.getKey().contains(","))) {
        unsettled = cell.getKey();
      }
    }
    mark = givenMark != null ? givenMark.charAt(0) : commas > points ? ',' : '.';
    // Semicolons separate the cells of places that write a decimal comma.
    boolean open =
        points + commas == 0
            ? unsettled != null && (unsettled.contains(",") || cells.file().hasSemicolons())
            : points > 0 && commas > 0;
    if (givenMark == null && unsettled != null && open) {
      doubt =
          cells.doubt(
              cells.firstEqualTo(unsettled)
                  + ", where the mark could stand for decimals or thousands; give decimal as \".\" or \",\"",
              "decimal");
    }
    // Blanks around bare digits count, as in any text, unless the column is plainly of amounts.
    boolean amounts =
        alike.keySet().stream()
            .map(cell -> NumberCell.read(cell, mark))
            .filter(Objects::nonNull)
            .anyMatch(number -> !number.isPaddedId() && (number.isDressed() || number.scale() > 0));
    alike.forEach(
        (cell, times) -> {
          NumberCell number = NumberCell.read(cell, mark);
          if (number != null && (amounts || !number.isPaddedId())) {
            numbers.add(number);
            examples.add(cell);
            count += times;
          }
        });
    for (int i = 0; i < numbers.size() && doubt == null; i++) {
      String sign = numbers.get(i).currency();
      if (sign != null && !sign.equals(currency())) {
        doubt =
            cells.doubt(
                cells.firstEqualTo(examples.get(i))
                    + ", where other amounts are in "
                    + currency()
                    + "; convert them to one currency, or declare the column as VARCHAR",
                null);
      }
    }
  }

  long count() {
    return count;
  }

  char mark() {
    return mark;
  }

  @Nullable Diagnostic doubt() {
    return doubt;
  }

  /** Whether the cell, which stands for its pattern, is one of the numbers. */
  boolean includes(String example) {
    return examples.contains(example);
  }

  @Nullable String currency() {
    return numbers.stream()
        .map(NumberCell::currency)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  boolean isDressed() {
    return numbers.stream()
            .anyMatch(number -> number.isDressed() || (mark == ',' && number.scale() > 0))
        || examples.contains("-0");
  }

  /** Whether a cast of each value to text gives its cell again. */
  boolean isReversible() {
    return !isDressed()
        && numbers.stream().allMatch(number -> number.scale() == scale())
        && wholeDigits() + scale() <= MOST_DIGITS;
  }

  /** A cell whose exponent has eaten the digits of an id; null unless all numbers are whole. */
  @Nullable String roundedId() {
    return scale() > 0
        ? null
        : IntStream.range(0, numbers.size())
            .filter(i -> numbers.get(i).isRoundedId())
            .mapToObj(examples::get)
            .findFirst()
            .orElse(null);
  }

  /** A cell with more digits than a DECIMAL holds, or else than a float holds; null if none. */
  @Nullable String tooLong() {
    boolean pastDecimal = wholeDigits() + scale() > MOST_DIGITS;
    return type().isFloat() || (!pastDecimal && wholeDigits() <= FLOAT_DIGITS)
        ? null
        : examples.get(
            numbers.indexOf(Collections.max(numbers, Comparator.comparing(NumberCell::digits))));
  }

  int scale() {
    return numbers.stream().mapToInt(NumberCell::scale).max().orElse(0);
  }

  int wholeDigits() {
    return numbers.stream().mapToInt(NumberCell::wholeDigits).max().orElse(1);
  }

  SqlType type() {
    if (wholeDigits() + scale() > MOST_DIGITS
        && numbers.stream().anyMatch(NumberCell::hasExponent)) {
      return SqlType.DOUBLE;
    }
    return roundedId() == null
        ? type(wholeDigits(), scale())
        : SqlType.of(Kind.DECIMAL, wholeDigits(), 0);
  }

  static SqlType type(int wholeDigits, int scale) {
    return scale == 0 && wholeDigits <= MOST_IN_BIGINT
        ? SqlType.BIGINT
        : SqlType.of(Kind.DECIMAL, wholeDigits + scale, scale);
  }

  /** Whether some number is not written in its plain spelling. */
  boolean isRespelt() {
    return isDressed() || scale() > 0;
  }

  /** SQL for the plain spelling of {@code cell}, which is NULL if that is no number. */
  String plain(DuckDbEngine engine) {
    if (!isDressed()) {
      return "CASE WHEN %s THEN cell WHEN %s THEN coalesce(nullif(rtrim(rtrim(cell, '0'), '.'), '-0'), '0') END"
          .formatted(
              CellSql.matches("0|-?[1-9][0-9]*"),
              mark == '.' ? CellSql.matches("-?(0|[1-9][0-9]*)\\.[0-9]+") : "false");
    }
    boolean ids = roundedId() != null;
    String function = "tenon_number" + (mark == '.' ? "_point" : "_comma") + (ids ? "_ids" : "");
    char decimalMark = mark;
    engine.defineFunction(function, cell -> plain(cell, decimalMark, ids));
    return function + "(cell)";
  }

  private static @Nullable String plain(String cell, char mark, boolean ids) {
    NumberCell number = NumberCell.read(cell, mark);
    return number == null
        ? null
        : number.value().stripTrailingZeros().toPlainString()
            + (ids && number.isRoundedId() ? "E+0" : "");
  }
}
