package dev.tenon.spec;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Suggestions;
import dev.tenon.diagnostic.TenonException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How to read a data file. A null part is worked out from the file.
 *
 * @param sheet a sheet's name or number, or {@code *} for every filled sheet
 * @param headerRow the header's row, from 1; 0 if the file has none
 * @param decimal the decimal mark: {@code .} or {@code ,}
 * @param dateFormat a pattern such as {@code dd/MM/yyyy}, or {@code excel} for serial numbers
 * @param lastHeaderRow the last row of a header that has several
 * @param nulls more words that stand for NULL
 * @param fileColumn the name of a column to add, which holds each row's file
 * @param sheetColumn the name of a column to add, which holds each row's sheet
 */
public record FileOptions(
    @Nullable String sheet,
    @Nullable String delimiter,
    @Nullable String encoding,
    @Nullable Integer headerRow,
    @Nullable String decimal,
    @Nullable String dateFormat,
    @Nullable Integer lastHeaderRow,
    List<String> nulls,
    @Nullable String fileColumn,
    @Nullable String sheetColumn) {
  public static final FileOptions NONE = new FileOptions(null, null, null, null, null, null);

  /** What a spec calls the options. */
  public static final List<String> KEYS =
      List.of(
          "sheet",
          "delimiter",
          "encoding",
          "header_row",
          "decimal",
          "date_format",
          "null",
          "file_column",
          "sheet_column");

  private static final Pattern ROWS = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");

  public FileOptions {
    nulls = List.copyOf(nulls);
  }

  /** The usual options. {@link #with} sets the others. */
  public FileOptions(
      @Nullable String sheet,
      @Nullable String delimiter,
      @Nullable String encoding,
      @Nullable Integer headerRow,
      @Nullable String decimal,
      @Nullable String dateFormat) {
    this(sheet, delimiter, encoding, headerRow, decimal, dateFormat, null, List.of(), null, null);
  }

  /** These options with one of {@link #KEYS} set as a spec spells it. {@code null} adds a word. */
  public FileOptions with(String key, String value) {
    if (!KEYS.contains(key)) {
      throw new TenonException(
          ErrorCode.INVALID_ARGUMENT,
          "a file has no option " + key + Suggestions.forName(key, KEYS));
    }
    Integer first = headerRow;
    Integer last = lastHeaderRow;
    if (key.equals("header_row")) {
      Matcher rows = ROWS.matcher(value);
      if (!rows.matches()) {
        throw new TenonException(
            ErrorCode.INVALID_SPEC,
            "expected a whole number for header_row, such as 3 or 0 for none, or rows such as 1-2");
      }
      first = Integer.valueOf(rows.group(1));
      last = rows.group(2) == null ? null : Integer.valueOf(rows.group(2));
    }
    return new FileOptions(
        key.equals("sheet") ? value : sheet,
        key.equals("delimiter") ? value : delimiter,
        key.equals("encoding") ? value : encoding,
        first,
        key.equals("decimal") ? value : decimal,
        key.equals("date_format") ? value : dateFormat,
        last,
        key.equals("null") ? Stream.concat(nulls.stream(), Stream.of(value)).toList() : nulls,
        key.equals("file_column") ? value : fileColumn,
        key.equals("sheet_column") ? value : sheetColumn);
  }
}
