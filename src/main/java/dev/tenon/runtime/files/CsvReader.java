package dev.tenon.runtime.files;

import dev.tenon.catalog.Name;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.runtime.duckdb.DuckDbEngine;
import dev.tenon.runtime.duckdb.DuckDbTextTable;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/**
 * Reads separated text. DuckDB reads regular UTF-8 on all cores. What it refuses goes through
 * Commons CSV, which knows every encoding, takes mixed line ends, and can say where a fault is.
 */
final class CsvReader {
  private static final long EIGHT_LINE_FEEDS = 0x0A0A0A0A0A0A0A0AL;
  private static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;

  /** How many rows were stored, and whether each was one line with none skipped between them. */
  private record Counts(long rows, long blankLines, boolean lineEach) {}

  private final DuckDbEngine engine;
  private final FileSource source;
  private final CsvLayout layout;

  CsvReader(DuckDbEngine engine, FileSource source) throws IOException {
    this.engine = engine;
    this.source = source;
    this.layout = CsvLayout.of(source);
  }

  Part read(Name table) throws IOException {
    boolean regular = layout.plain() && source.charset().equals(StandardCharsets.UTF_8);
    Counts bulk = regular ? readInBulk(table) : null;
    Counts counts = bulk == null ? readByRecord(table) : bulk;
    Header header = layout.header();
    List<String> notes = new ArrayList<>(header.notes());
    if (!layout.above().isEmpty()) {
      notes.add(0, Header.skippedAbove(layout.above(), "line"));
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
        source.name(),
        table,
        header.names(),
        header.nameless(),
        Map.of(),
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
          hive_partitioning = false, strict_mode = true, quote = '"', escape = '"', delim = %s,
          skip = %s, header = %s, compression = '%s', columns = {%s})"""
            .formatted(
                DuckDbEngine.name(table),
                Glob.forDuckDb(source.bytes()),
                DuckDbEngine.text(layout.delimiter()),
                layout.above().size(),
                layout.hasHeader(),
                source.isGzipped() ? "gzip" : "none",
                names.stream()
                    .map(name -> DuckDbEngine.text(name.text()) + ": 'VARCHAR'")
                    .collect(Collectors.joining(", ")));
    long rows;
    try {
      rows = engine.update(statement);
    } catch (TenonException e) {
      if (e.code() == ErrorCode.ENGINE_FAILED && !e.isFixedBy(Setting.MEMORY_LIMIT)) {
        return null;
      }
      throw e;
    }
    // DuckDB skips blank lines without a word, so every line is accounted for here.
    long spare = countLines() - layout.linesBeforeData() - rows;
    if (spare == 0) {
      return new Counts(rows, 0, true);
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
        lines += lineFeeds(buffer, read);
        last = buffer[read - 1];
      }
    }
    return last == '\n' ? lines : lines + 1;
  }

  /** Counts eight bytes at a time, since this pass adds to the time of every run. */
  private static int lineFeeds(byte[] buffer, int length) {
    ByteBuffer words = ByteBuffer.wrap(buffer, 0, length);
    int count = 0;
    while (words.remaining() >= Long.BYTES) {
      long zeroWhereFeed = words.getLong() ^ EIGHT_LINE_FEEDS;
      count += Long.bitCount(~(((zeroWhereFeed & LOW_BITS) + LOW_BITS) | zeroWhereFeed | LOW_BITS));
    }
    while (words.hasRemaining()) {
      count += words.get() == '\n' ? 1 : 0;
    }
    return count;
  }

  private long countEmptyLines() throws IOException {
    try (var text = new BufferedReader(source.text())) {
      return text.lines().skip(layout.linesBeforeData()).filter(String::isEmpty).count();
    }
  }

  private Counts readByRecord(Name table) throws IOException {
    long rows = 0;
    long blankLines = 0;
    long line = 1;
    int skipped = layout.above().size() + (layout.hasHeader() ? 1 : 0);
    try (CSVParser parser =
            CsvLayout.format(layout.delimiter(), layout.spaced()).get().parse(source.text());
        DuckDbTextTable stored = engine.textTable(table)) {
      stored.widen(layout.width());
      for (Iterator<CSVRecord> records = parser.iterator(); records.hasNext(); ) {
        CSVRecord record = records.next();
        if (record.getRecordNumber() > skipped) {
          if (layout.width() > 1 && record.size() == 1 && isFiller(record.get(0))) {
            blankLines++;
          } else {
            stored.add(cells(record, line));
            rows++;
          }
        }
        line = parser.getCurrentLineNumber() + 1;
      }
    } catch (UncheckedIOException e) {
      if (!(e.getCause() instanceof CSVException)) {
        throw Objects.requireNonNull(e.getCause());
      }
      throw source.fault(
          line,
          lineText(line),
          "opens a quote that does not close at the end of a cell; close it, and write any quote"
              + " inside a cell twice");
    }
    FileLoader.nameColumns(engine, table, layout.header().names());
    return new Counts(rows, blankLines, line - 1 == layout.linesBeforeData() + rows);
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
    if (size != width) {
      throw source.fault(
          line,
          lineText(line),
          "has %d cell%s where the header has %d; %s, or %s or %s"
              .formatted(
                  size,
                  size == 1 ? "" : "s",
                  width,
                  size < width
                      ? "complete or remove the row"
                      : "put quotes around a cell that holds the delimiter",
                  FileChoices.give("delimiter"),
                  "header_row"));
    }
    return cells;
  }

  private String lineText(long line) throws IOException {
    try (var text = new BufferedReader(source.text())) {
      return text.lines().skip(line - 1).findFirst().orElse("");
    }
  }
}
