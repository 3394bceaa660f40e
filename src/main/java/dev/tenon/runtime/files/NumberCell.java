package dev.tenon.runtime.files;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A number as people write it, such as {@code $(1,234.50)} or {@code 12,5 %}.
 *
 * @param digits how many it is written with
 * @param before what stands before its digits, and {@code after} what follows them
 * @param format its digits, as a spreadsheet's format shows them
 */
record NumberCell(
    BigDecimal value,
    int digits,
    @Nullable String currency,
    String before,
    String format,
    String after) {
  private static final String BLANK = "\t \u00a0\u202f\u2009";
  private static final String SIGN = "[A-Z]{0,2}\\p{Sc}";

  /** Matches every cell that {@link #read} might take, in Java and in DuckDB. */
  static final String ANY =
      "([-+−(%1$s]|%2$s)*[.,]?[0-9][0-9.,'’%1$s]*([eE][-+][0-9]{1,3})?([-%%)%1$s]|%2$s)*"
          .formatted(BLANK, SIGN);

  /** The fewest digits for which a spreadsheet shows an exponent unasked. */
  private static final int SHOWN_WITH_EXPONENT = 12;

  private static final Pattern WITH_POINT = grammar("\\.", ",");
  private static final Pattern WITH_COMMA = grammar(",", ".");
  private static final Pattern CURRENCY = Pattern.compile(SIGN);
  private static final Set<String> NEGATIVE = Set.of("-#", "#-", "(#)", "-#%", "(#%)", "(#)%");

  private static Pattern grammar(String mark, String group) {
    String threes =
        "[1-9]\\d{0,2}(?<group>[" + group + "'’" + BLANK + "])(\\d{3}\\k<group>){0,20}\\d{3}";
    String lakhs = "[1-9]\\d?([" + group + "]\\d\\d){1,9}[" + group + "]\\d{3}";
    return Pattern.compile(
        "(?<before>[^\\d.,]*)(?=[.,]?\\d)(?<whole>0|[1-9]\\d*|"
            + threes
            + "|"
            + lakhs
            + ")?("
            + mark
            + "(?<fraction>\\d+))?([eE](?<exponent>[-+]\\d{1,3}))?(?<after>[^\\d.,]*)");
  }

  /** Null if the text is no number under that decimal mark. */
  static @Nullable NumberCell read(String text, char mark) {
    Matcher parts = (mark == '.' ? WITH_POINT : WITH_COMMA).matcher(text);
    if (!parts.matches()) {
      return null;
    }
    String whole = Objects.toString(parts.group("whole"), "");
    String fraction = Objects.toString(parts.group("fraction"), "");
    String exponent = parts.group("exponent");
    String dress = (parts.group("before") + "#" + parts.group("after")).replace('−', '-');
    Matcher currency = CURRENCY.matcher(dress);
    String sign = currency.find() ? currency.group() : null;
    String marks = StringUtils.replaceChars(currency.replaceFirst(""), BLANK, null);
    // A plus before whole digits starts a telephone number.
    boolean plus =
        (marks.equals("+#") && (!fraction.isEmpty() || sign != null)) || marks.equals("+#%");
    if (!plus && !marks.equals("#") && !marks.equals("#%") && !NEGATIVE.contains(marks)) {
      return null;
    }
    String digits = StringUtils.getDigits(whole) + fraction;
    int scale =
        fraction.length()
            - (exponent == null ? 0 : Integer.parseInt(exponent))
            + (marks.contains("%") ? 2 : 0);
    BigDecimal size = new BigDecimal(new BigInteger(digits), scale);
    String format =
        (whole.isEmpty() ? "#" : StringUtils.isNumeric(whole) ? "0" : "#,##0")
            + (fraction.isEmpty() ? "" : "." + "0".repeat(fraction.length()))
            + (exponent == null ? "" : "E+" + "0".repeat(exponent.length() - 1));
    return new NumberCell(
        NEGATIVE.contains(marks) ? size.negate() : size,
        digits.length(),
        sign,
        parts.group("before"),
        format,
        parts.group("after"));
  }

  int scale() {
    return Math.max(0, value.scale());
  }

  int wholeDigits() {
    return Math.max(1, digits - value.scale());
  }

  boolean hasExponent() {
    return format.contains("E");
  }

  /** Whether it is whole digits with nothing around them but blanks, as an id might be. */
  boolean isPaddedId() {
    return format.equals("0")
        && !(before + after).isEmpty()
        && (before + after).matches("[" + BLANK + "]*");
  }

  /** Whether it has more than a minus, digits and a point. */
  boolean isDressed() {
    return !format.matches("0(\\.0+)?")
        || !after.isEmpty()
        || !(before.isEmpty() || before.equals("-"));
  }

  /** Whether it is what a spreadsheet leaves of a long id, such as 1.23457E+15. */
  boolean isRoundedId() {
    return hasExponent() && value.scale() < 0 && wholeDigits() >= SHOWN_WITH_EXPONENT;
  }

  /** The spreadsheet format that shows the value as it was written. */
  String spreadsheetFormat() {
    String shown = literal(before) + format + literal(after);
    return value.signum() >= 0 ? shown : isDressed() ? format + ";" + shown : format;
  }

  private static String literal(String text) {
    return text.replaceAll("[^%]+", "\"$0\"");
  }
}
