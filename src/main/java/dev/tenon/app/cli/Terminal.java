package dev.tenon.app.cli;

import com.github.freva.asciitable.AsciiTable;
import com.github.freva.asciitable.Column;
import com.github.freva.asciitable.HorizontalAlign;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Text for a person, in which a user's data cannot move the cursor or reorder the line. */
final class Terminal {
  static final int WIDEST_CELL = 60;
  private static final Pattern UNSAFE =
      Pattern.compile("[\\p{Cc}\\u2028-\\u202E\\u2066-\\u2069&&[^\\n\\t]]");

  private Terminal() {}

  /** The text with escapes in place of control characters, but for line breaks and tabs. */
  static String lines(String text) {
    return UNSAFE
        .matcher(text.replace("\r\n", "\n"))
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    String.format(Locale.ROOT, "\\u%04x", (int) found.group().charAt(0))));
  }

  /** A value on one line; null is NULL. */
  static String cell(@Nullable Object value) {
    return value == null
        ? "NULL"
        : lines(value.toString().replace("\r", "\\r").replace("\n", "\\n").replace("\t", "\\t"));
  }

  /** A ruled table. Long cells are cut short, and a column of {@link Number}s is set right. */
  static String table(List<String> header, List<? extends List<?>> rows) {
    Column[] columns = new Column[header.size()];
    String[][] cells = new String[rows.size()][columns.length];
    for (int c = 0; c < columns.length; c++) {
      boolean numbers = !rows.isEmpty();
      for (int r = 0; r < cells.length; r++) {
        Object value = rows.get(r).get(c);
        numbers &= value == null || value instanceof Number;
        cells[r][c] = StringUtils.abbreviate(cell(value), WIDEST_CELL);
      }
      HorizontalAlign align = numbers ? HorizontalAlign.RIGHT : HorizontalAlign.LEFT;
      columns[c] =
          new Column()
              .header(StringUtils.abbreviate(cell(header.get(c)), WIDEST_CELL))
              .headerAlign(align)
              .dataAlign(align);
    }
    return AsciiTable.getTable(AsciiTable.BASIC_ASCII_NO_DATA_SEPARATORS, columns, cells);
  }

  /** A count with its noun, as in "1 join" and "2,000 joins". */
  static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }
}
