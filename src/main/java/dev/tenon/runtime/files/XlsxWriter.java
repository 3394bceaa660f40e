package dev.tenon.runtime.files;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.TextForm;
import dev.tenon.catalog.TextForm.Trait;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.engine.Cursor;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.poi.ss.SpreadsheetVersion;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.FillPatternType;
import org.apache.poi.ss.usermodel.Font;
import org.apache.poi.ss.usermodel.IndexedColors;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.util.CellUtil;
import org.apache.poi.ss.util.WorkbookUtil;
import org.apache.poi.util.DefaultTempFileCreationStrategy;
import org.apache.poi.util.TempFile;
import org.apache.poi.xssf.streaming.SXSSFWorkbook;
import org.jspecify.annotations.Nullable;

/**
 * A workbook that is written row by row. Text is always a text cell, never a formula. A number or a
 * date becomes one, in a format that shows it as it came, unless a spreadsheet would change it.
 */
public final class XlsxWriter {
  private static final SpreadsheetVersion EXCEL = SpreadsheetVersion.EXCEL2007;

  private static final int MOST_DECIMALS = 30;
  private static final int LONGEST_NAME = 31;
  private static final int WIDEST_COLUMN = 50;
  private static final int ROWS_MEASURED = 100;
  private static final Pattern NEEDS_ESCAPE =
      Pattern.compile("[\\x00-\\x08\\x0B-\\x1F\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4}_)");

  private final SXSSFWorkbook book = new SXSSFWorkbook();
  private final CellStyle heading = book.createCellStyle();
  private final Map<String, CellStyle> styles = new HashMap<>();
  private final Map<Short, CellStyle> marked = new HashMap<>();

  private XlsxWriter() {
    Font bold = book.createFont();
    bold.setBold(true);
    heading.setFont(bold);
  }

  private CellStyle style(String format) {
    CellStyle style = book.createCellStyle();
    style.setDataFormat(book.createDataFormat().getFormat(format));
    return style;
  }

  /** Refuses a table that no sheet can hold. */
  public static void checkFits(String title, long rows) {
    if (rows >= EXCEL.getMaxRows()) {
      throw tooLarge(
          String.format(
              Locale.ROOT,
              "%s has %,d rows, and a sheet holds %,d",
              title,
              rows,
              EXCEL.getMaxRows() - 1));
    }
  }

  private static TenonException tooLarge(String problem) {
    return new TenonException(ErrorCode.LIMIT_EXCEEDED, problem + "; write CSV or Parquet")
        .fixedBy(Setting.OUTPUT_FORMAT.to("csv"));
  }

  /**
   * Adds a sheet with the table's rows. Its last {@code marks} columns are not shown: each says by
   * a 1 that a pair of cells is marked, and those pairs are the last that are shown.
   */
  public void add(String title, TableWriter table, int marks) {
    List<Column> columns = table.columns().subList(0, table.columns().size() - marks);
    List<String> texts = new ArrayList<>();
    List<String> dates = new ArrayList<>();
    for (Column column : columns) {
      String cell = "c" + texts.size();
      texts.add("CAST(" + TableWriter.flat(cell, column) + " AS VARCHAR)");
      TextForm.Notation notation = notation(column);
      String reader =
          notation == null || !SqlType.of(TextForm.formOf(column).holds()).isTemporal()
              ? "NULL"
              : Objects.requireNonNullElse(
                  notation.dateReader(),
                  column.form() == null ? "{0}" : DateLayout.ISO_DATE.reader());
      dates.add("CAST(" + reader.replace("{0}", cell) + " AS VARCHAR)");
    }
    texts.addAll(dates);
    for (int i = 0; i < marks; i++) {
      texts.add("c" + (columns.size() + i) + " = 1");
    }
    try (Cursor rows =
        table.engine().open("SELECT " + String.join(", ", texts) + " FROM " + table.source())) {
      add(title, columns, () -> rows);
    }
  }

  /** How the column's numbers and dates are written; null if all of its cells are to be text. */
  private static TextForm.@Nullable Notation notation(Column column) {
    TextForm form = TextForm.formOf(column);
    boolean text =
        column.type().isText()
            && Stream.of(Trait.MOSTLY_TEXT, Trait.CODES).anyMatch(form.traits()::contains);
    return text || form.doubt() != null ? null : form.notation();
  }

  /**
   * Adds a sheet of rows. After a row's values may come the date that each stands for, then marks.
   */
  public void add(String title, List<Column> columns, Iterable<List<@Nullable Object>> rows) {
    if (columns.size() > EXCEL.getMaxColumns()) {
      throw tooLarge(title + " has more columns than a sheet holds");
    }
    Sheet sheet = book.createSheet(freeName(title));
    sheet.createFreezePane(0, 1);
    List<Integer> widths = new ArrayList<>();
    Row header = sheet.createRow(0);
    for (Column column : columns) {
      Cell cell = header.createCell(widths.size());
      cell.setCellValue(escaped(column.name().text()));
      cell.setCellStyle(heading);
      widths.add(column.name().text().length());
    }
    List<TextForm.@Nullable Notation> notations =
        columns.stream().<TextForm.@Nullable Notation>map(XlsxWriter::notation).toList();
    int number = 0;
    for (List<@Nullable Object> values : rows) {
      Row row = sheet.createRow(++number);
      for (int i = 0; i < Math.min(values.size(), columns.size()); i++) {
        Object value = values.get(i);
        if (value != null) {
          Object date = values.size() > columns.size() ? values.get(columns.size() + i) : null;
          fill(
              row.createCell(i), value.toString(), (String) date, columns.get(i), notations.get(i));
          if (number < ROWS_MEASURED) {
            widths.set(i, Math.max(widths.get(i), value.toString().length()));
          }
        }
      }
      for (int i = 2 * columns.size(); i < values.size(); i++) {
        if (Boolean.TRUE.equals(values.get(i))) {
          int first = columns.size() - 2 * (values.size() - i);
          mark(CellUtil.getCell(row, first));
          mark(CellUtil.getCell(row, first + 1));
        }
      }
    }
    for (int i = 0; i < widths.size(); i++) {
      sheet.setColumnWidth(i, 256 * (Math.min(widths.get(i), WIDEST_COLUMN) + 3));
    }
  }

  private void mark(Cell cell) {
    cell.setCellStyle(
        marked.computeIfAbsent(
            cell.getCellStyle().getDataFormat(),
            format -> {
              CellStyle style = book.createCellStyle();
              style.setDataFormat(format);
              style.setFillForegroundColor(IndexedColors.LIGHT_YELLOW.getIndex());
              style.setFillPattern(FillPatternType.SOLID_FOREGROUND);
              return style;
            }));
  }

  private void fill(
      Cell cell,
      String value,
      @Nullable String iso,
      Column column,
      TextForm.@Nullable Notation notation) {
    DateCell date =
        notation == null || iso == null ? null : DateCell.of(value, iso, notation.dateFormat());
    boolean ofNumbers = notation != null && SqlType.of(TextForm.formOf(column).holds()).isNumber();
    NumberCell number =
        notation != null && ofNumbers ? NumberCell.read(value, notation.decimalMark()) : null;
    String format = "@";
    if (date != null) {
      cell.setCellValue(date.value());
      format = date.format();
    } else if (number != null && column.form() == null && column.type().isFloat()) {
      cell.setCellValue(Double.parseDouble(value));
      format = "General";
    } else if (number != null
        && isExact(number)
        && !(number.isPaddedId() && column.type().isText())) {
      cell.setCellValue(number.value().doubleValue());
      format = number.spreadsheetFormat();
    } else if (value.length() > EXCEL.getMaxTextLength()) {
      throw tooLarge("column " + column.name() + " has a value that is longer than a cell holds");
    } else {
      cell.setCellValue(escaped(value));
    }
    cell.setCellStyle(styles.computeIfAbsent(format, this::style));
  }

  private static boolean isExact(NumberCell number) {
    BigDecimal value = number.value();
    return value.precision() <= NumberCells.FLOAT_DIGITS
        && Math.abs(value.scale()) <= MOST_DECIMALS
        && !number.isRoundedId();
  }

  /** XML cannot hold control characters, and POI's streaming writer would put ? in their place. */
  private static String escaped(String value) {
    return NEEDS_ESCAPE
        .matcher(value)
        .replaceAll(found -> "_x%04X_".formatted((int) found.group().charAt(0)));
  }

  private String freeName(String title) {
    String name = WorkbookUtil.createSafeSheetName(title);
    for (int n = 2; book.getSheet(name) != null; n++) {
      name = WorkbookUtil.createSafeSheetName(StringUtils.left(title, LONGEST_NAME - 5) + " " + n);
    }
    return name;
  }

  /** Writes a workbook with the sheets that {@code filler} adds, drafting them beside the file. */
  public static void write(Path file, Consumer<XlsxWriter> filler) {
    var drafts =
        new DefaultTempFileCreationStrategy(file.toAbsolutePath().toFile().getParentFile());
    TempFile.withStrategy(
        drafts,
        () -> {
          XlsxWriter writer = new XlsxWriter();
          try (SXSSFWorkbook book = writer.book;
              OutputStream out = Files.newOutputStream(file)) {
            filler.accept(writer);
            book.write(out);
            return file;
          } catch (IOException | IllegalStateException | UncheckedIOException e) {
            String cause = ExceptionUtils.getRootCause(e).getMessage();
            throw new TenonException(
                ErrorCode.FILE_ACCESS,
                "cannot write " + file + " (" + cause + "); check the disk",
                e);
          }
        });
  }
}
