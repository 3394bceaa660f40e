package dev.tenon.runtime.files;

import com.google.common.util.concurrent.Futures;
import dev.tenon.catalog.Name;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.runtime.duckdb.DuckDbEngine;
import dev.tenon.runtime.duckdb.DuckDbTextTable;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads separated text. DuckDB reads regular UTF-8 on all cores. What it refuses goes through
 * Commons CSV, which knows every encoding, takes mixed line ends, and can say where a fault is.
 */
final class CsvReader {

  /** How many rows were stored, and whether each was one line with none skipped between them. */
  private record Counts(long rows, long blankLines, boolean lineEach) {}

  private final DuckDbEngine engine;
  private final FileSource source;
  private final CsvLayout layout;
  private final List<String> notes = new ArrayList<>();

  private CsvReader(DuckDbEngine engine, FileSource source, boolean quoted) throws IOException {
    this.engine = engine;
    this.source = source;
    this.layout = CsvLayout.of(source, quoted);
  }

  static Part read(DuckDbEngine engine, FileSource source, Name table) throws IOException {
    Part part = new CsvReader(engine, source, true).read(table);
    return part != null
        ? part
        : Objects.requireNonNull(new CsvReader(engine, source, false).read(table));
  }

  /** Null if the file is tab-separated and its quotes turn out to be text. */
  private @Nullable Part read(Name table) throws IOException {
    // A header with a line break in it may have swallowed a row.
    boolean suspect = layout.quotesMayBeText() && layout.linesBeforeData() > layout.beforeData();
    boolean regular = layout.plain() && !suspect && source.charset().equals(StandardCharsets.UTF_8);
    Counts bulk = regular ? readInBulk(table) : null;
    Counts counts = bulk == null ? readByRecord(table) : bulk;
    if (counts == null) {
      return null;
    }
    Header header = layout.header();
    notes.addAll(0, header.notes());
    if (!layout.above().isEmpty()) {
      notes.add(0, Header.skippedAbove(layout.above(), "line"));
    }
    if (layout.overhangs()) {
      notes.add("has a delimiter at the end of its rows, skipped");
    }
    if (layout.spaced()) {
      notes.add("has a blank after each delimiter, skipped");
    }
    if (counts.blankLines() > 0) {
      notes.add(Part.skipped(counts.blankLines(), "blank line"));
    }
    long empty = header.names().size() > 1 ? countEmptyRows(table) : 0;
    if (empty > 0) {
      notes.add("has %d row%s of empty cells, kept".formatted(empty, empty == 1 ? "" : "s"));
    }
    long before = layout.linesBeforeData();
    return new Part(
        source.name().toString(),
        table,
        header.names(),
        header.nameless(),
        Map.of(),
        layout.delimiter().equals(";"),
        Set.of(),
        counts.rows(),
        row -> counts.lineEach() ? "line " + (before + row) : "data row " + row,
        notes);
  }

  private long countEmptyRows(Name table) {
    return engine.count("FROM " + DuckDbEngine.name(table) + " WHERE COLUMNS(*) IS NULL");
  }

  private @Nullable Counts readInBulk(Name table) throws IOException {
    List<Name> names = layout.header().names();
    String statement =
        """
        CREATE OR REPLACE TEMPORARY TABLE %s AS FROM read_csv(%s, auto_detect = false,
          hive_partitioning = false, strict_mode = true, quote = '%s', escape = '%3$s', delim = %s,
          skip = %s, header = %s, compression = '%s', columns = {%s})"""
            .formatted(
                DuckDbEngine.name(table),
                Glob.forDuckDb(source.bytes()),
                layout.quoted() ? "\"" : "",
                DuckDbEngine.text(layout.delimiter()),
                Math.max(0, layout.beforeData() - 1),
                layout.beforeData() > 0,
                source.isGzipped() ? "gzip" : "none",
                names.stream()
                    .map(name -> DuckDbEngine.text(name.text()) + ": 'VARCHAR'")
                    .collect(Collectors.joining(", ")));
    // DuckDB skips blank lines without a word, so every line is accounted for, beside its work.
    FutureTask<Long> lines = new FutureTask<>(this::countLines);
    new Thread(lines, "tenon-lines").start();
    long rows;
    try {
      rows = engine.update(statement);
    } catch (TenonException e) {
      lines.cancel(true);
      if (e.code() == ErrorCode.ENGINE_FAILED && !e.isFixedBy(Setting.MEMORY_LIMIT)) {
        return null;
      }
      throw e;
    }
    long spare =
        Objects.requireNonNull(Futures.getChecked(lines, IOException.class))
            - layout.linesBeforeData()
            - rows;
    if (spare == 0) {
      return new Counts(rows, 0, true);
    }
    if (layout.quotesMayBeText()) {
      return null;
    }
    String breaksInCells =
        names.stream()
            .map(DuckDbEngine::name)
            .map("coalesce(sum(strlen(%1$s) - strlen(replace(%1$s, chr(10), ''))), 0)"::formatted)
            .collect(Collectors.joining(", ", "SELECT ", " FROM " + DuckDbEngine.name(table)));
    for (Object breaks : engine.query(breaksInCells).rows().get(0)) {
      spare -= ((Number) Objects.requireNonNull(breaks)).longValue();
    }
    return spare == 0 || (spare > 0 && spare == countEmptyLines())
        ? new Counts(rows, spare, false)
        : null;
  }

  private long countLines() throws IOException {
    long lines = 0;
    byte last = '\n';
    byte[] buffer = new byte[1 << 16];
    try (InputStream in = source.open()) {
      for (int read = in.read(buffer); read > 0; read = in.read(buffer)) {
        lines +=
            StringUtils.countMatches(
                new String(buffer, 0, read, StandardCharsets.ISO_8859_1), "\n");
        last = buffer[read - 1];
      }
    }
    return last == '\n' ? lines : lines + 1;
  }

  private long countEmptyLines() throws IOException {
    try (var text = new BufferedReader(source.text())) {
      return text.lines().skip(layout.linesBeforeData()).filter(String::isEmpty).count();
    }
  }

  private @Nullable Counts readByRecord(Name table) throws IOException {
    long rows = 0;
    long blankLines = 0;
    long line = 1;
    Tally shortRows = new Tally();

    boolean lastIsShort = false;
    long lastLine = 0;
    CSVFormat format = CsvLayout.format(layout.delimiter(), layout.spaced(), layout.quoted()).get();
    try (CSVParser parser = format.parse(source.text());
        DuckDbTextTable stored = engine.textTable(table)) {
      stored.widen(layout.width());
      for (CSVRecord record : parser) {
        source.checkpoint().run();
        lastIsShort = false;
        lastLine = line;
        line = parser.getCurrentLineNumber() + 1;
        if (layout.quotesMayBeText()
            && line > lastLine + 1
            && record.stream().anyMatch(this::holdsRow)) {
          return null;
        }
        if (record.getRecordNumber() <= layout.beforeData()) {
          continue;
        }
        if (layout.width() > 1 && record.size() == 1 && isFiller(record.get(0))) {
          blankLines++;
          continue;
        }
        stored.add(cells(record, lastLine));
        rows++;
        lastIsShort =
            record.size() < namedWidth() && !(record.size() == 1 && Part.countsRows(record.get(0)));
        shortRows.addIf(lastIsShort, lastLine);
      }
    } catch (UncheckedIOException e) {
      if (!(e.getCause() instanceof CSVException)) {
        throw Objects.requireNonNull(e.getCause());
      }
      if (layout.quotesMayBeText()) {
        return null;
      }
      throw source.fault(
          line,
          lineText(line),
          "opens a quote that does not close at the end of a cell; close it, and write any quote"
              + " inside a cell twice");
    }
    if (lastIsShort && !endsWithLineEnd()) {
      throw source.fault(
          lastLine,
          lineText(lastLine),
          "stops early and has no line end, so the file seems to be cut; get the whole file, or"
              + " complete or remove that row");
    }
    shortRows.note("row", "with too few cells", "line", "the rest are NULL").ifPresent(notes::add);

    FileLoader.nameColumns(engine, table, layout.header().names());
    return new Counts(rows, blankLines, line - 1 == layout.linesBeforeData() + rows);
  }

  /** The header's width, less a delimiter that ends it. */
  private int namedWidth() {
    Header header = layout.header();
    return header.nameless().contains(header.names().get(layout.width() - 1))
        ? layout.width() - 1
        : layout.width();
  }

  /** Whether a pair of quotes has swallowed the end of one row and the start of a later one. */
  private boolean holdsRow(String cell) {
    return StringUtils.containsAny(cell, '\n', '\r')
        && StringUtils.countMatches(cell, '\t') >= Math.max(1, namedWidth() - 1);
  }

  private boolean endsWithLineEnd() throws IOException {
    char last = 0;
    char[] buffer = new char[1 << 16];
    try (Reader text = source.text()) {
      for (int read = text.read(buffer); read > 0; read = text.read(buffer)) {
        last = buffer[read - 1];
      }
    }
    return last == '\n' || last == '\r';
  }

  /** Whether a line holds only white space, or the end-of-file mark of old programs. */
  private static boolean isFiller(String line) {
    return line.isBlank() || line.equals("\32");
  }

  private List<@Nullable String> cells(CSVRecord record, long line) throws IOException {
    int width = layout.width();
    int size = record.size();
    while (size > width && record.get(size - 1).isEmpty()) {
      size--;
    }
    List<@Nullable String> cells = new ArrayList<>(size);
    for (int i = 0; i < size; i++) {
      String cell = record.get(i);
      if (cell.indexOf(FileSource.UNDECODABLE) >= 0) {
        throw source.wrongEncoding(line, lineText(line));
      }
      cells.add(cell.isEmpty() ? null : cell);
    }
    if (size > width) {
      throw source
          .fault(
              line,
              lineText(line),
              ("has %d cells where the header has %d; put quotes around a cell that holds the delimiter,"
                      + " or give delimiter or header_row")
                  .formatted(size, width))
          .fixedBy(Setting.FILE_OPTION.to("delimiter"));
    }
    return cells;
  }

  private String lineText(long line) throws IOException {
    try (var text = new BufferedReader(source.text())) {
      return text.lines().skip(line - 1).findFirst().orElse("");
    }
  }
}
