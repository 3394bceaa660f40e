package dev.tenon.runtime.files;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;

/** A workbook of Excel 97 to 2003. Its sheets are small enough for POI to hold in memory. */
final class XlsWorkbook implements Workbook {
  private final HSSFWorkbook book;
  private final SheetValues values;

  XlsWorkbook(FileSource source) throws IOException {
    try (InputStream in = source.open()) {
      book = new HSSFWorkbook(in);
    }
    values =
        new SheetValues(
            book.getInternalWorkbook().isUsing1904DateWindowing(), source.choices().options());
  }

  @Override
  public List<String> sheetNames() {
    return IntStream.range(0, book.getNumberOfSheets()).mapToObj(book::getSheetName).toList();
  }

  @Override
  public List<Merge> read(String name, CellTaker taker) {
    Sheet sheet = book.getSheet(name);
    for (Row row : sheet) {
      for (Cell cell : row) {
        String text = text(cell);
        if (!text.isEmpty()) {
          taker.take(row.getRowNum(), cell.getColumnIndex(), text, values.gaveNumber());
        }
      }
    }
    return sheet.getMergedRegions().stream().map(Merge::of).toList();
  }

  private String text(Cell cell) {
    CellType type = cell.getCellType();
    return switch (type == CellType.FORMULA ? cell.getCachedFormulaResultType() : type) {
      case NUMERIC -> {
        int id = cell.getCellStyle().getDataFormat();
        String own = cell.getCellStyle().getDataFormatString();
        boolean builtIn = own == null || own.startsWith("reserved");
        String format =
            Objects.requireNonNullElse(builtIn ? SheetValues.localFormat(id) : own, "General");
        yield values.formatRawCellContents(cell.getNumericCellValue(), id, format);
      }
      case STRING -> cell.getStringCellValue();
      case BOOLEAN -> cell.getBooleanCellValue() ? "TRUE" : "FALSE";
      case ERROR -> FormulaError.forInt(cell.getErrorCellValue()).getString();
      default -> "";
    };
  }

  @Override
  public void close() throws IOException {
    book.close();
  }
}
