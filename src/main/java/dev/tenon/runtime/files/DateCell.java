package dev.tenon.runtime.files;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Iterator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A date for a spreadsheet, with the format that shows it as it was written. */
record DateCell(LocalDateTime value, String format) {
  /** Before this day, spreadsheets disagree on the calendar. */
  private static final LocalDateTime EARLIEST = LocalDateTime.of(1900, 3, 1, 0, 0);

  private static final Pattern ISO =
      Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?: (\\d\\d:\\d\\d:\\d\\d(\\.\\d{1,3})?))?");
  private static final Pattern FIELD = Pattern.compile("%-?(.)");
  private static final Pattern PART = Pattern.compile("\\d+|(?i:[ap]m$)|[A-Za-z]{3,}|.");

  /**
   * Null where a spreadsheet would change it, or the cell is no date.
   *
   * @param iso the cell's value as DuckDB prints it
   * @param layout the order of its fields, as in {@code %d/%m/%Y}
   */
  static @Nullable DateCell of(String written, @Nullable String iso, String layout) {
    Matcher value = ISO.matcher(String.valueOf(iso));
    if (!value.matches()) {
      return null;
    }
    LocalDateTime time =
        LocalDate.parse(value.group(1))
            .atTime(value.group(2) == null ? LocalTime.MIDNIGHT : LocalTime.parse(value.group(2)));
    return time.isBefore(EARLIEST)
        ? null
        : new DateCell(
            time, format(written, written.startsWith(value.group(1)) ? "%Y-%m-%d" : layout));
  }

  private static String format(String written, String layout) {
    if (written.matches("[\\d.]+") && !layout.contains(".")) {
      return layout.isEmpty()
          ? "General"
          : FIELD
              .matcher(layout)
              .replaceAll(
                  field -> letter(field.group(1)).repeat(field.group(1).equals("Y") ? 4 : 2));
    }
    Iterator<String> fields =
        Stream.concat(
                FIELD
                    .matcher(layout)
                    .results()
                    .map(field -> field.group(1))
                    .filter(field -> !"HIMSfp".contains(field)),
                Stream.of("H", "M", "S", "f"))
            .iterator();
    return PART.matcher(written)
        .replaceAll(
            part -> {
              String text = part.group();
              if (text.matches("(?i)[ap]m")) {
                return "AM/PM";
              }
              boolean digits = Character.isDigit(text.charAt(0));
              if (fields.hasNext() && (digits || text.length() > 1)) {
                String field = fields.next();
                return letter(field).repeat(Math.min(text.length(), field.equals("f") ? 3 : 4));
              }
              return Matcher.quoteReplacement(" :.".contains(text) ? text : "\\" + text);
            });
  }

  private static String letter(String field) {
    return switch (field) {
      case "Y", "y" -> "y";
      case "d" -> "d";
      case "H", "I" -> "h";
      case "S" -> "s";
      case "f" -> "0";
      default -> "m";
    };
  }
}
