package dev.tenon.runtime.files;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.poi.ooxml.POIXMLException;
import org.apache.poi.openxml4j.exceptions.OpenXML4JException;
import org.apache.poi.openxml4j.exceptions.OpenXML4JRuntimeException;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackageAccess;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.DateUtil;
import org.apache.poi.ss.util.CellReference;
import org.apache.poi.util.XMLHelper;
import org.apache.poi.xssf.eventusermodel.ReadOnlySharedStringsTable;
import org.apache.poi.xssf.eventusermodel.XSSFReader;
import org.apache.poi.xssf.eventusermodel.XSSFSheetXMLHandler;
import org.apache.poi.xssf.model.SharedStrings;
import org.apache.poi.xssf.model.Styles;
import org.apache.poi.xssf.usermodel.XSSFComment;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.ContentHandler;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.DefaultHandler;

/** An xlsx file, read through POI's streaming API with each cell as text. */
final class Workbook implements AutoCloseable {
  /** Takes the filled rows of a sheet. */
  interface RowTaker {
    /** Takes the row of that number, from 1, and says whether more are wanted. */
    boolean take(int number, List<@Nullable String> cells);
  }

  private static final class Enough extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private final OPCPackage file;
  private final Map<String, PackagePart> sheets = new LinkedHashMap<>();
  private final SharedStrings strings;
  private final Styles styles;
  private boolean from1904;

  private Workbook(OPCPackage file) throws IOException, OpenXML4JException, SAXException {
    this.file = file;
    XSSFReader reader = new XSSFReader(file);
    strings = new ReadOnlySharedStringsTable(file, false);
    styles = reader.getStylesTable();
    for (XSSFReader.SheetIterator each = reader.getSheetIterator(); each.hasNext(); ) {
      each.next().close();
      sheets.put(each.getSheetName(), each.getSheetPart());
    }
    parse(
        reader.getWorkbookData(),
        new DefaultHandler() {
          @Override
          public void startElement(String uri, String name, String full, Attributes attributes) {
            String value = name.equals("workbookPr") ? attributes.getValue("date1904") : null;
            from1904 |= "1".equals(value) || "true".equals(value);
          }
        });
  }

  static Workbook open(Path path) throws IOException {
    OPCPackage file = null;
    try {
      file = OPCPackage.open(path.toFile(), PackageAccess.READ);
      return new Workbook(file);
    } catch (OpenXML4JException
        | SAXException
        | OpenXML4JRuntimeException
        | POIXMLException
        | IllegalArgumentException e) {
      if (file != null) {
        file.revert();
      }
      throw new IOException("it is not an xlsx workbook, or it has a password", e);
    }
  }

  List<String> sheetNames() {
    return List.copyOf(sheets.keySet());
  }

  boolean isFilled(String sheet) throws IOException {
    return !read(sheet, (number, cells) -> false);
  }

  /** Reads a sheet, and says whether the taker went on to its end. */
  boolean read(String sheet, RowTaker taker) throws IOException {
    var handler = new XSSFSheetXMLHandler(styles, strings, new Cells(taker), new Values(), false);
    try {
      parse(Objects.requireNonNull(sheets.get(sheet)).getInputStream(), handler);
      return true;
    } catch (Enough e) {
      return false;
    } catch (SAXException | IllegalArgumentException | IllegalStateException e) {
      throw new IOException("sheet " + sheet + " is damaged", e);
    }
  }

  private static void parse(InputStream xml, ContentHandler handler)
      throws IOException, SAXException {
    try (xml) {
      XMLReader parser = XMLHelper.newXMLReader();
      parser.setContentHandler(handler);
      parser.parse(new InputSource(xml));
    } catch (ParserConfigurationException e) {
      throw new SAXException(e);
    }
  }

  @Override
  public void close() {
    file.revert();
  }

  private static final class Cells implements XSSFSheetXMLHandler.SheetContentsHandler {
    private final RowTaker taker;
    private List<@Nullable String> cells = new ArrayList<>();
    private int column;

    Cells(RowTaker taker) {
      this.taker = taker;
    }

    @Override
    public void startRow(int row) {
      cells = new ArrayList<>();
      column = -1;
    }

    @Override
    public void cell(@Nullable String address, @Nullable String text, @Nullable XSSFComment note) {
      column = address == null ? column + 1 : new CellReference(address).getCol();
      if (text != null && !text.isEmpty()) {
        while (cells.size() < column) {
          cells.add(null);
        }
        // POI puts a word before an error value such as #N/A.
        cells.add(text.startsWith("ERROR:#") ? text.substring("ERROR:".length()) : text);
      }
    }

    @Override
    public void endRow(int row) {
      if (!cells.isEmpty() && !taker.take(row + 1, cells)) {
        throw new Enough();
      }
    }
  }

  /** Gives a number in full and a date as ISO 8601, however the sheet displays them. */
  private final class Values extends DataFormatter {
    @Override
    public String formatRawCellContents(double value, int formatIndex, String format) {
      if (!DateUtil.isADateFormat(formatIndex, format) || !DateUtil.isValidExcelDate(value)) {
        // Zeros that a format such as 00000 puts before a code are part of the code.
        return format.matches("00+") && value == Math.rint(value)
            ? super.formatRawCellContents(value, formatIndex, format)
            : BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
      }
      LocalDateTime time = DateUtil.getLocalDateTime(value, from1904, false);
      String clock = DateTimeFormatter.ISO_LOCAL_TIME.format(time);
      String letters = format.replaceAll("\"[^\"]*\"|\\[\\$[^]]*]", "");
      if (!letters.matches("(?i).*([dy]|mmm).*")) {
        long hours = 24 * (long) value + time.getHour();
        return value < 1 ? clock : hours + clock.substring(2);
      }
      boolean dateOnly = time.toLocalTime().equals(LocalTime.MIDNIGHT) && !letters.contains(":");
      return time.toLocalDate() + (dateOnly ? "" : " " + clock);
    }
  }
}
