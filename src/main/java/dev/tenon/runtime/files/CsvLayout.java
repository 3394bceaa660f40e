package dev.tenon.runtime.files;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * What the start of a CSV file shows.
 *
 * @param spaced whether blanks around a cell are padding, as in {@code a, b, c}
 * @param above the records above the header
 * @param hasHeader whether a record of names follows those
 * @param linesBeforeData the lines that those and the header take up
 * @param plain whether DuckDB would split these lines as Commons CSV does
 */
record CsvLayout(
    String delimiter,
    boolean spaced,
    List<List<@Nullable String>> above,
    boolean hasHeader,
    Header header,
    long linesBeforeData,
    boolean plain) {
  private static final int CHARACTERS_SEEN = 1 << 19;
  private static final List<String> DELIMITERS = List.of("\t", ";", "|", "\u0001", ",");
  private static final Pattern EXCEL_HINT = Pattern.compile("\"?sep=(.)\"?\\R");

  /** The first records, split at one delimiter, and the line on which each ends. */
  private record Split(
      String delimiter, boolean spaced, List<List<@Nullable String>> rows, List<Long> lines) {
    /** The commonest number of cells, and how many records have it. */
    Map.Entry<Integer, Integer> usualWidth() {
      Map<Integer, Integer> counts = new TreeMap<>(Comparator.reverseOrder());
      boolean inTable = false;
      for (List<@Nullable String> row : rows) {
        // Titles say nothing of the table, however many there are.
        inTable |= row.size() > 1;
        if (inTable && !isBlank(row)) {
          counts.merge(row.size(), 1, Integer::sum);
        }
      }
      return counts.entrySet().stream().max(Map.Entry.comparingByValue()).orElse(Map.entry(1, 0));
    }

    /** How well the delimiter fits: by the rows that agree, and then by their width. */
    long fit() {
      Map.Entry<Integer, Integer> usual = usualWidth();
      int at = Header.find(rows, usual.getKey());
      if (at < 0 || rows.get(at).size() < 2) {
        return 0;
      }
      int width = rows.get(at).size();
      long agreeing = rows.stream().skip(at).filter(row -> row.size() == width).count();
      long single = rows.stream().skip(at).filter(row -> row.size() == 1 && !isBlank(row)).count();
      // Under a title, it takes more than a stray delimiter to make a table of one column.
      return at > 0 && single >= agreeing ? 0 : agreeing * 100_000 + width;
    }
  }

  static CSVFormat.Builder format(String delimiter, boolean spaced) {
    return CSVFormat.RFC4180.builder().setDelimiter(delimiter).setIgnoreSurroundingSpaces(spaced);
  }

  /** Whether the record is a line with nothing on it but white space. */
  static boolean isBlank(List<@Nullable String> row) {
    return row.size() == 1 && Header.filled(row).isEmpty();
  }

  static CsvLayout of(FileSource source) throws IOException {
    char[] start = new char[CHARACTERS_SEEN];
    String head;
    try (Reader text = source.text()) {
      head = new String(start, 0, IOUtils.read(text, start));
    }
    Integer headerRow = source.choices().options().headerRow();
    int seen = Header.ROWS_SEEN + (headerRow == null ? 0 : Math.min(headerRow, CHARACTERS_SEEN));
    Matcher hint = EXCEL_HINT.matcher(head);
    boolean hinted = hint.lookingAt();
    String chosen = source.choices().delimiter();
    Split split =
        chosen != null || hinted
            ? split(head, chosen == null ? hint.group(1) : chosen, false, seen)
            : likeliest(head, seen, headerRow == null ? 0 : Math.max(0, headerRow - 1));
    List<List<@Nullable String>> rows = new ArrayList<>(split.rows());
    if (hinted) {
      rows.set(0, List.of(""));
    }
    int found = Header.find(rows, split.fit() == 0 && !hinted ? 1 : split.usualWidth().getKey());
    if (found < 0) {
      throw source.fault("is empty; it needs at least a header");
    }
    int at = headerRow == null ? found : headerRow - 1;
    if (at >= rows.size() || (at >= 0 && isBlank(rows.get(at)))) {
      throw source.fault("has nothing in row " + headerRow + "; correct header_row");
    }
    List<@Nullable String> names = rows.get(at < 0 ? found : at);
    String line = String.join(split.delimiter(), Header.filled(names));
    if (line.startsWith("PK\3\4") || line.startsWith("PAR1\25") || line.startsWith("\37\uFFFF")) {
      throw source.fault("is not text; give it the ending of its kind: .xlsx, .parquet or .csv.gz");
    }
    if (line.indexOf(FileSource.UNDECODABLE) >= 0 || line.indexOf('\0') >= 0) {
      throw source.wrongEncoding(Math.max(at, 0) + 1L, line);
    }
    List<List<@Nullable String>> above = rows.subList(0, Math.max(at, 0));
    long lines = at < 0 ? 0 : split.lines().get(at);
    boolean plain =
        !split.spaced()
            && head.indexOf('\n') >= 0
            && head.lines().limit(above.size()).noneMatch(title -> title.contains("\""))
            && (above.isEmpty() || names.size() > 1);
    Header header = at < 0 ? Header.numbered(names.size()) : Header.of(names, names.size());
    return new CsvLayout(split.delimiter(), split.spaced(), above, at >= 0, header, lines, plain);
  }

  private static Split likeliest(String head, int seen, int skipped) throws IOException {
    Split best = split(head, ",", false, seen);
    long bestFit = 0;
    for (String delimiter : DELIMITERS) {
      if (!head.contains(delimiter)) {
        continue;
      }
      Split split = split(head, delimiter, false, seen);
      List<List<@Nullable String>> table = split.rows().stream().skip(skipped).toList();
      long fit = new Split(delimiter, false, table, split.lines()).fit();
      if (fit > bestFit) {
        best = split;
        bestFit = fit;
      }
    }
    return bestFit > 0 && isSpaced(head, best, seen)
        ? split(head, best.delimiter(), true, seen)
        : best;
  }

  /**
   * Whether a blank follows the delimiter in the first row and before every cell with no quotes.
   */
  private static boolean isSpaced(String head, Split split, int seen) {
    String mark = Pattern.quote(split.delimiter());
    Pattern tight = Pattern.compile(mark + "(?! |\"|$|" + mark + ")");
    List<String> lines =
        head.lines()
            .limit(seen)
            .map(line -> line.replaceAll("\"[^\"]*\"", "\""))
            .filter(line -> line.contains(split.delimiter()))
            .toList();
    return !lines.isEmpty()
        && lines.get(0).contains(split.delimiter() + " ")
        && lines.stream().noneMatch(line -> tight.matcher(line).find());
  }

  private static Split split(String head, String delimiter, boolean spaced, int seen)
      throws IOException {
    CSVFormat lenient = format(delimiter, spaced).setLenientEof(true).setTrailingData(true).get();
    Split split = new Split(delimiter, spaced, new ArrayList<>(), new ArrayList<>());
    try (CSVParser parser = lenient.parse(new StringReader(head))) {
      for (CSVRecord record : parser) {
        split.rows().add(Arrays.<@Nullable String>asList(record.values()));
        split.lines().add(parser.getCurrentLineNumber());
        if (split.rows().size() == seen) {
          break;
        }
      }
    }
    return split;
  }

  int width() {
    return header.names().size();
  }
}
