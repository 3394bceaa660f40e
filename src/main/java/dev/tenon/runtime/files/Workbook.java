package dev.tenon.runtime.files;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.poi.ooxml.POIXMLException;
import org.apache.poi.openxml4j.exceptions.OpenXML4JRuntimeException;
import org.apache.poi.poifs.filesystem.FileMagic;
import org.apache.poi.util.RecordFormatException;

/** The sheets of a workbook, with each cell as text. */
interface Workbook extends AutoCloseable {
  /** Takes the cells of a sheet that have a value, in order. Rows and columns count from 0. */
  interface CellTaker {
    /** Takes one cell. {@code isNumber} is false for text and for a date. */
    void take(int row, int column, String text, boolean isNumber);
  }

  /** Opens a workbook by what it holds, since exports often have the other kind's ending. */
  static Workbook open(FileSource source, Path scratch) throws IOException {
    try {
      return FileMagic.valueOf(source.bytes().toFile()) == FileMagic.OLE2
          ? new XlsWorkbook(source)
          : XlsxWorkbook.open(source, scratch);
    } catch (IllegalArgumentException
        | IllegalStateException
        | RecordFormatException
        | OpenXML4JRuntimeException
        | POIXMLException e) {
      throw new IOException("it is no workbook of Excel 97 or later, or it has a password", e);
    }
  }

  List<String> sheetNames();

  /** Reads a sheet, and gives its merged cells. */
  List<Merge> read(String sheet, CellTaker taker) throws IOException;

  @Override
  void close() throws IOException;
}
