package dev.tenon.runtime.files;

import dev.tenon.catalog.Name;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.Suggestions;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.runtime.duckdb.DuckDbEngine;
import dev.tenon.runtime.duckdb.DuckDbTextTable;
import dev.tenon.spec.FileOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a sheet of a workbook as a table. */
final class SheetReader implements Workbook.CellTaker {
  /** Ends the reading of a sheet at its first value. */
  private static final class Filled extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  /** The cells of one row, and which of them are numbers. */
  private record Line(List<@Nullable String> cells, BitSet numbers) {
    Line() {
      this(new ArrayList<>(), new BitSet());
    }

    void set(int column, String text) {
      while (cells.size() <= column) {
        cells.add(null);
      }
      cells.set(column, text);
    }
  }

  /** A merged cell's value, on its way down the rows that it covers. */
  private record Spread(Merge merge, String text) {}

  private final FileSource source;
  private final DuckDbTextTable stored;
  private final List<Merge> merges;
  private final Map<Integer, List<Merge>> mergesByTop;
  private final List<Spread> spreading = new ArrayList<>();
  private final Set<Integer> mergedNumbers = new HashSet<>();
  private final Tally spread = new Tally();
  private final Tally countedOnce = new Tally();
  private final List<Line> head = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private @Nullable HeaderRows header;
  private List<Name> names = List.of();
  private Line line = new Line();
  private int current;
  private int width;
  private long rows;
  private int lastRow;

  private SheetReader(FileSource source, DuckDbTextTable stored, List<Merge> merges) {
    this.source = source;
    this.stored = stored;
    this.merges = merges;
    this.mergesByTop =
        merges.stream()
            .filter(merge -> merge.bottom() > merge.top())
            .collect(Collectors.groupingBy(Merge::top));
  }

  /** Reads each of the sheets that the options choose into a table of its own. */
  static List<Part> read(DuckDbEngine engine, FileSource source, Supplier<Name> tables)
      throws IOException {
    FileOptions options = source.choices().options();
    List<Part> parts = new ArrayList<>();
    try (Workbook book = Workbook.open(source, engine.scratch())) {
      List<String> sheets = sheets(book, source);
      for (String sheet : sheets) {
        String label =
            sheets.size() == 1 ? source.name().toString() : source.name() + " (" + sheet + ")";
        Part part = read(engine, source, book, sheet, label, tables.get(), List.of());
        parts.add(
            part.withoutRowCount(engine)
                .withoutEmptyNamelessColumns(engine)
                .withColumn(engine, options.sheetColumn(), sheet));
      }
    }
    return parts;
  }

  private static Part read(
      DuckDbEngine engine,
      FileSource source,
      Workbook book,
      String sheet,
      String label,
      Name table,
      List<Merge> merges)
      throws IOException {
    SheetReader reader;
    List<Merge> found;
    try (DuckDbTextTable stored = engine.textTable(table)) {
      reader = new SheetReader(source, stored, merges);
      found = book.read(sheet, reader);
      reader.finish();
    }
    // A sheet lists its merged cells after its rows, so one that has any is read twice.
    return found.equals(merges)
        ? reader.part(engine, label, table)
        : read(engine, source, book, sheet, label, table, found);
  }

  @Override
  public void take(int row, int column, String text, boolean isNumber) {
    while (current < row) {
      endRow();
    }
    line.set(column, text);
    line.numbers.set(column, isNumber);
  }

  private void endRow() {
    source.checkpoint().run();
    if (header != null) {
      add(current, line);
    } else {
      head.add(line);
      if (head.size() >= source.choices().rowsForHeader() && !line.cells.isEmpty()) {
        placeHeader();
      }
    }
    line = new Line();
    current++;
  }

  private void finish() {
    endRow();
    if (header == null) {
      placeHeader();
    }
    stored.widen(width);
  }

  private void placeHeader() {
    // Empty columns on the left are a margin, and no part of the table's width.
    int right = head.stream().mapToInt(each -> each.cells.size()).max().orElse(0);
    int left =
        head.stream()
            .mapToInt(
                each ->
                    IntStream.range(0, each.cells.size())
                        .filter(column -> each.cells.get(column) != null)
                        .findFirst()
                        .orElse(right))
            .min()
            .orElse(0);
    List<List<@Nullable String>> cells = head.stream().map(Line::cells).toList();
    List<List<@Nullable String>> padded =
        cells.stream()
            .map(
                row ->
                    Arrays.asList(Arrays.copyOf(row.toArray(String[]::new), right))
                        .subList(left, right))
            .toList();
    HeaderRows placed = HeaderRows.of(source, cells, Header.find(padded, right - left), merges);
    if (placed.start() > 0) {
      notes.add(Header.skippedAbove(cells.subList(0, placed.start()), "row"));
    }
    header = placed;
    width = placed.cells().size();
    names = placed.header(right).names();
    for (int row = placed.end(); row < head.size(); row++) {
      add(row, head.get(row));
    }
  }

  private void add(int row, Line values) {
    if (values.cells.isEmpty()) {
      return;
    }
    spreading.removeIf(each -> each.merge.bottom() < row);
    spreading.forEach(each -> values.set(each.merge.left(), each.text));
    for (Merge merge : mergesByTop.getOrDefault(row, List.of())) {
      int column = merge.left();
      String text = column < values.cells.size() ? values.cells.get(column) : null;
      if (text != null) {
        // An amount that stood in each row would be summed several times.
        boolean once =
            values.numbers.get(column)
                && !(column < names.size() && source.choices().keys().contains(names.get(column)));
        spread.addIf(!once, row + 1L);
        countedOnce.addIf(once, row + 1L);
        if (once) {
          mergedNumbers.add(column);
        } else {
          spreading.add(new Spread(merge, text));
        }
      }
    }
    stored.add(values.cells);
    width = Math.max(width, values.cells.size());
    lastRow = row + 1;
    rows++;
  }

  private Part part(DuckDbEngine engine, String label, Name table) {
    int before = Objects.requireNonNull(header).end();
    Header all = header.header(width);
    FileLoader.nameColumns(engine, table, all.names());
    notes.addAll(all.notes());
    long emptyRows = Math.max(0, lastRow - before - rows);
    if (emptyRows > 0) {
      notes.add(Part.skipped(emptyRows, "empty row"));
    }
    spread
        .note(
            "merged cell",
            "with a key, text or date",
            "row",
            "each row that one covers has its value")
        .ifPresent(notes::add);
    countedOnce
        .note("merged cell", "with a number", "row", "it counts once, in its first row")
        .ifPresent(notes::add);
    return new Part(
        label,
        table,
        all.names(),
        all.nameless(),
        Map.of(),
        false,
        mergedNumbers.stream().map(all.names()::get).collect(Collectors.toSet()),
        rows,
        row -> emptyRows == 0 ? "row " + (before + row) : "data row " + row,
        notes);
  }

  private static List<String> sheets(Workbook book, FileSource source) throws IOException {
    List<String> all = book.sheetNames();
    String wanted = source.choices().options().sheet();
    if (wanted != null && !wanted.equals("*")) {
      for (String name : all) {
        if (name.strip().equalsIgnoreCase(wanted.strip())) {
          return List.of(name);
        }
      }
      if (wanted.matches("[1-9]\\d{0,3}") && Integer.parseInt(wanted) <= all.size()) {
        return List.of(all.get(Integer.parseInt(wanted) - 1));
      }
      throw source.fault("has no sheet " + wanted + Suggestions.forName(wanted, all));
    }
    List<String> filled = new ArrayList<>();
    for (String name : all) {
      if (all.size() == 1 || isFilled(book, name)) {
        filled.add(name);
      }
    }
    if (filled.size() > 1 && wanted == null) {
      throw new TenonException(
              ErrorCode.AMBIGUOUS_DATA,
              "%s has several filled sheets (%s); give sheet as one of them, or as * for all"
                  .formatted(source.name(), String.join(", ", filled)))
          .fixedBy(Setting.FILE_OPTION.to("sheet"));
    }
    if (filled.isEmpty()) {
      throw source.fault("is empty; it needs at least a header");
    }
    return filled;
  }

  private static boolean isFilled(Workbook book, String sheet) throws IOException {
    try {
      book.read(
          sheet,
          (row, column, text, isNumber) -> {
            throw new Filled();
          });
      return false;
    } catch (Filled e) {
      return true;
    }
  }
}
