package dev.tenon.runtime.files;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.poi.openxml4j.exceptions.OpenXML4JException;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackageAccess;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.ss.usermodel.BuiltinFormats;
import org.apache.poi.ss.util.CellAddress;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.util.XMLHelper;
import org.apache.poi.xssf.eventusermodel.ReadOnlySharedStringsTable;
import org.apache.poi.xssf.eventusermodel.XSSFReader;
import org.apache.poi.xssf.eventusermodel.XSSFSheetXMLHandler;
import org.apache.poi.xssf.model.SharedStrings;
import org.apache.poi.xssf.model.StylesTable;
import org.apache.poi.xssf.usermodel.XSSFComment;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.ContentHandler;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.AttributesImpl;
import org.xml.sax.helpers.DefaultHandler;
import org.xml.sax.helpers.XMLFilterImpl;

/** An xlsx file, read through POI's streaming API. */
final class XlsxWorkbook implements Workbook {
  private static final String STRICT = "http://purl.oclc.org/ooxml/";
  private static final String USUAL = "http://schemas.openxmlformats.org/";

  /** Enough of a part to hold its root element's namespaces, or all of its relationships. */
  private static final int START = 1 << 20;

  private final FileSource source;
  private final OPCPackage file;
  private final Map<String, PackagePart> sheets = new LinkedHashMap<>();
  private final SharedStrings strings;
  private final @Nullable StylesTable styles;
  private boolean from1904;

  private XlsxWorkbook(FileSource source, OPCPackage file)
      throws IOException, OpenXML4JException, SAXException {
    this.source = source;
    this.file = file;
    XSSFReader reader = new XSSFReader(file);
    strings = new ReadOnlySharedStringsTable(file, false);
    styles = reader.getStylesTable();
    for (short id = 0;
        styles != null && id < BuiltinFormats.FIRST_USER_DEFINED_FORMAT_INDEX;
        id++) {
      if (styles.getNumberFormatAt(id) == null) {
        String format =
            ObjectUtils.firstNonNull(
                SheetValues.localFormat(id), BuiltinFormats.getBuiltinFormat(id), "General");
        styles.putNumberFormat(id, format);
      }
    }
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

  static XlsxWorkbook open(FileSource source, Path scratch) throws IOException {
    OPCPackage file = null;
    XlsxWorkbook book = null;
    try {
      file = OPCPackage.open(source.bytes().toFile(), PackageAccess.READ);
      if (file.isStrictOoxmlFormat()) {
        file.revert();
        file =
            OPCPackage.open(
                inUsualNamespaces(source.bytes(), scratch).toFile(), PackageAccess.READ);
      }
      book = new XlsxWorkbook(source, file);
      return book;
    } catch (OpenXML4JException | SAXException e) {
      throw new IOException("it is no xlsx workbook", e);
    } finally {
      if (book == null && file != null) {
        file.revert();
      }
    }
  }

  /** A copy of a strict workbook that POI can read: the two kinds differ in their namespaces. */
  private static Path inUsualNamespaces(Path strict, Path scratch) throws IOException {
    Path copy = scratch.resolve("strict.xlsx");
    try (ZipFile parts = new ZipFile(strict.toFile());
        ZipOutputStream out =
            new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(copy)))) {
      // Packed as usual, so that POI still knows a file that unpacks to far too much.
      for (ZipEntry part : Collections.list(parts.entries())) {
        out.putNextEntry(new ZipEntry(part.getName()));
        try (InputStream in = parts.getInputStream(part)) {
          String start = new String(in.readNBytes(START), StandardCharsets.ISO_8859_1);
          out.write(
              start
                  .replaceAll("(?<==[\"'])" + STRICT + "(\\w+)/", USUAL + "$1/2006/")
                  .getBytes(StandardCharsets.ISO_8859_1));
          in.transferTo(out);
        }
      }
    }
    return copy;
  }

  @Override
  public List<String> sheetNames() {
    return List.copyOf(sheets.keySet());
  }

  @Override
  public List<Merge> read(String sheet, CellTaker taker) throws IOException {
    Cells cells = new Cells(sheet, taker);
    cells.setContentHandler(new XSSFSheetXMLHandler(styles, strings, cells, cells.values, false));
    try {
      parse(Objects.requireNonNull(sheets.get(sheet)).getInputStream(), cells);
      return cells.merges;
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

  /**
   * Stands on both sides of POI's handler, for what that passes over: the places of empty cells,
   * reading aids, ISO dates, formulas with no result, and merged cells.
   */
  private final class Cells extends XMLFilterImpl
      implements XSSFSheetXMLHandler.SheetContentsHandler {
    private final SheetValues values = new SheetValues(from1904, source.choices().options());
    private final List<Merge> merges = new ArrayList<>();
    private final String sheet;
    private final CellTaker taker;
    private int row;
    private int column;
    private @Nullable String type;
    private boolean awaitsResult;
    private boolean inReadingAid;

    Cells(String sheet, CellTaker taker) {
      this.sheet = sheet;
      this.taker = taker;
    }

    @Override
    public void startElement(String uri, String name, String full, Attributes attributes)
        throws SAXException {
      Attributes passed = attributes;
      switch (name) {
        case "c" -> {
          String address = attributes.getValue("r");
          column = address == null ? column + 1 : new CellAddress(address).getColumn();
          type = attributes.getValue("t");
          awaitsResult = false;
          if ("d".equals(type)) {
            AttributesImpl asText = new AttributesImpl();
            asText.addAttribute("", "t", "t", "CDATA", "str");
            passed = asText;
          }
        }
        case "f" -> awaitsResult = true;
        case "v" -> awaitsResult &= !"str".equals(type);
        case "rPh" -> inReadingAid = true;
        case "mergeCell" ->
            merges.add(Merge.of(CellRangeAddress.valueOf(attributes.getValue("ref"))));
        default -> {}
      }
      if (!inReadingAid) {
        super.startElement(uri, name, full, passed);
      }
    }

    @Override
    public void endElement(String uri, String name, String full) throws SAXException {
      if (inReadingAid) {
        inReadingAid = !name.equals("rPh");
        return;
      }
      super.endElement(uri, name, full);
      if (awaitsResult && name.equals("c")) {
        throw source.fault(
            "has a formula with no stored result in cell %s of sheet %s; open it in a spreadsheet and save it"
                .formatted(new CellAddress(row, column), sheet));
      }
    }

    @Override
    public void startRow(int number) {
      row = number;
      column = -1;
    }

    @Override
    public void endRow(int number) {}

    @Override
    public void cell(@Nullable String address, @Nullable String text, @Nullable XSSFComment note) {
      if (text == null || text.isEmpty()) {
        return;
      }
      awaitsResult = false;
      String value = text;
      if ("e".equals(type)) {
        value = text.replaceFirst("^ERROR:", "");
      } else if ("d".equals(type)) {
        value = text.replaceFirst("(T00:00:00(\\.0+)?)?Z?$", "").replace('T', ' ').strip();
      }
      taker.take(row, column, value, values.gaveNumber());
    }
  }
}
