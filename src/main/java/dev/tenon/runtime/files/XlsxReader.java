package dev.tenon.runtime.files;

import dev.tenon.catalog.Name;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Suggestions;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.runtime.duckdb.DuckDbEngine;
import dev.tenon.runtime.duckdb.DuckDbTextTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one sheet of a workbook as a table. */
final class XlsxReader {
  private final DuckDbEngine engine;
  private final FileSource source;
  private final List<List<@Nullable String>> head = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private @Nullable List<@Nullable String> names;
  private int rowsBeforeData;
  private int width;
  private long rows;
  private int lastRow;

  XlsxReader(DuckDbEngine engine, FileSource source) {
    this.engine = engine;
    this.source = source;
  }

  Part read(Name table) throws IOException {
    Integer headerRow = source.choices().options().headerRow();
    long seen = Header.ROWS_SEEN + (headerRow == null ? 0L : headerRow);
    try (Workbook book = Workbook.open(source.bytes());
        DuckDbTextTable stored = engine.textTable(table)) {
      book.read(
          sheet(book),
          (number, cells) -> {
            if (names != null) {
              add(stored, number, cells);
              return true;
            }
            while (head.size() < number - 1) {
              head.add(List.of());
            }
            head.add(cells);
            if (head.size() >= seen) {
              placeHeader(stored, headerRow);
            }
            return true;
          });
      if (names == null) {
        placeHeader(stored, headerRow);
      }
      stored.widen(width);
    }
    Header header =
        rowsBeforeData == 0 || names == null ? Header.numbered(width) : Header.of(names, width);
    FileLoader.nameColumns(engine, table, header.names());
    notes.addAll(header.notes());
    long emptyRows = Math.max(0, lastRow - rowsBeforeData - rows);
    if (emptyRows > 0) {
      notes.add(Part.skipped(emptyRows, "empty row"));
    }
    int before = rowsBeforeData;
    return new Part(
        source.name(),
        table,
        header.names(),
        header.nameless(),
        Map.of(),
        rows,
        row -> emptyRows == 0 ? "row " + (before + row) : "data row " + row,
        notes);
  }

  private void placeHeader(DuckDbTextTable stored, @Nullable Integer headerRow) {
    // Empty columns on the left are a margin, and no part of the table's width.
    int right = head.stream().mapToInt(List::size).max().orElse(0);
    int left = 0;
    while (left < right && isEmptyColumn(left)) {
      left++;
    }
    List<List<@Nullable String>> padded = new ArrayList<>();
    for (List<@Nullable String> row : head) {
      List<@Nullable String> cells = new ArrayList<>(row);
      while (cells.size() < right) {
        cells.add(null);
      }
      padded.add(cells.subList(left, right));
    }
    int found = Header.find(padded, right - left);
    if (found < 0) {
      throw source.fault("has nothing on that sheet; it needs at least a header");
    }
    int at = headerRow == null ? found : headerRow - 1;
    if (at >= head.size() || (at >= 0 && head.get(at).isEmpty())) {
      throw source.fault("has nothing in row " + headerRow + "; correct header_row");
    }
    if (at > 0) {
      notes.add(Header.skippedAbove(head.subList(0, at), "row"));
    }
    List<@Nullable String> header = at < 0 ? List.of() : head.get(at);
    names = header;
    width = header.size();
    rowsBeforeData = at + 1;
    for (int i = at + 1; i < head.size(); i++) {
      if (!head.get(i).isEmpty()) {
        add(stored, i + 1, head.get(i));
      }
    }
  }

  private boolean isEmptyColumn(int place) {
    return head.stream().allMatch(row -> row.size() <= place || row.get(place) == null);
  }

  private void add(DuckDbTextTable stored, int number, List<@Nullable String> cells) {
    stored.add(cells);
    width = Math.max(width, cells.size());
    lastRow = number;
    rows++;
  }

  private String sheet(Workbook book) throws IOException {
    List<String> all = book.sheetNames();
    String wanted = source.choices().options().sheet();
    if (wanted != null) {
      for (String name : all) {
        if (name.strip().equalsIgnoreCase(wanted.strip())) {
          return name;
        }
      }
      if (wanted.matches("[1-9]\\d{0,3}") && Integer.parseInt(wanted) <= all.size()) {
        return all.get(Integer.parseInt(wanted) - 1);
      }
      throw source.fault("has no sheet " + wanted + Suggestions.forName(wanted, all));
    }
    List<String> filled = new ArrayList<>();
    for (String name : all) {
      if (all.size() == 1 || book.isFilled(name)) {
        filled.add(name);
      }
    }
    if (filled.size() > 1) {
      throw new TenonException(
          ErrorCode.AMBIGUOUS_DATA,
          "%s has several filled sheets (%s); %s"
              .formatted(source.name(), String.join(", ", filled), FileChoices.give("sheet")));
    }
    if (filled.isEmpty()) {
      throw source.fault("is empty; it needs at least a header");
    }
    return filled.get(0);
  }
}
