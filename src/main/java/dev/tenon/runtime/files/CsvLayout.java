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
 * @param quoted whether a quote at the start of a cell encloses it, or is text
 * @param above the records above the header
 * @param beforeData the records that those and the header make
 * @param linesBeforeData the lines that those and the header take up
 * @param overhangs whether a delimiter ends the first row of data, and not the header
 * @param plain whether DuckDB would split these lines as Commons CSV does
 */
record CsvLayout(
    String delimiter,
    boolean spaced,
    boolean quoted,
    List<List<@Nullable String>> above,
    int beforeData,
    Header header,
    long linesBeforeData,
    boolean overhangs,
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
      // A delimiter may end the header alone.
      int named =
          Header.filled(rows.get(at).subList(width - 1, width)).isEmpty() && width > 2
              ? width - 1
              : width;
      long agreeing =
          rows.stream().skip(at).filter(row -> row.size() == width || row.size() == named).count();
      long single = rows.stream().skip(at).filter(row -> row.size() == 1 && !isBlank(row)).count();
      // Under a title, it takes more than a stray delimiter to make a table of one column.
      return at > 0 && single >= agreeing ? 0 : agreeing * 100_000 + width;
    }
  }

  static CSVFormat.Builder format(String delimiter, boolean spaced, boolean quoted) {
    return CSVFormat.RFC4180
        .builder()
        .setDelimiter(delimiter)
        .setIgnoreSurroundingSpaces(spaced)
        .setQuote(quoted ? Character.valueOf('"') : null);
  }

  /** Whether the record is a line with nothing on it but white space. */
  static boolean isBlank(List<@Nullable String> row) {
    return row.size() == 1 && Header.filled(row).isEmpty();
  }

  /** The layout with quoted cells, or else that of tab-separated text whose quotes are text. */
  static CsvLayout of(FileSource source, boolean quoted) throws IOException {
    char[] start = new char[CHARACTERS_SEEN];
    String head;
    try (Reader text = source.text()) {
      head = new String(start, 0, IOUtils.read(text, start));
    }
    Integer headerRow = source.choices().options().headerRow();
    int seen = source.choices().rowsForHeader();
    Matcher hint = EXCEL_HINT.matcher(head);
    boolean hinted = hint.lookingAt();
    String chosen = quoted ? source.choices().delimiter() : "\t";
    Split split =
        chosen != null || hinted
            ? split(head, chosen == null ? hint.group(1) : chosen, false, quoted, seen)
            : likeliest(head, seen, headerRow == null ? 0 : Math.max(0, headerRow - 1));
    List<List<@Nullable String>> rows = new ArrayList<>(split.rows());
    if (hinted) {
      rows.set(0, List.of(""));
    }
    int found = Header.find(rows, split.fit() == 0 && !hinted ? 1 : split.usualWidth().getKey());
    HeaderRows place = HeaderRows.of(source, rows, found, List.of());
    List<@Nullable String> names = place.cells();
    String line = String.join(split.delimiter(), Header.filled(names));
    if (line.startsWith("PK\3\4") || line.startsWith("PAR1\25") || line.startsWith("\37\uFFFF")) {
      throw source.fault("is not text; give it the ending of its kind: .xlsx, .parquet or .csv.gz");
    }
    if (line.indexOf(FileSource.UNDECODABLE) >= 0 || line.indexOf('\0') >= 0) {
      throw source.wrongEncoding(place.start() + 1L, line);
    }
    List<List<@Nullable String>> above = rows.subList(0, place.start());
    long lines = place.end() == 0 ? 0 : split.lines().get(place.end() - 1);
    boolean plain =
        !split.spaced()
            && head.indexOf('\n') >= 0
            && head.lines()
                .limit(Math.max(0, place.end() - 1))
                .noneMatch(title -> title.contains("\""))
            && (above.isEmpty() || names.size() > 1);
    return new CsvLayout(
        split.delimiter(),
        split.spaced(),
        quoted,
        above,
        place.end(),
        place.header(names.size()),
        lines,
        place.end() < rows.size() && rows.get(place.end()).size() > names.size(),
        plain);
  }

  private static Split likeliest(String head, int seen, int skipped) throws IOException {
    Split best = split(head, ",", false, true, seen);
    long bestFit = 0;
    for (String delimiter : DELIMITERS) {
      if (!head.contains(delimiter)) {
        continue;
      }
      Split split = split(head, delimiter, false, true, seen);
      List<List<@Nullable String>> table = split.rows().stream().skip(skipped).toList();
      long fit = new Split(delimiter, false, table, split.lines()).fit();
      if (fit > bestFit) {
        best = split;
        bestFit = fit;
      }
    }
    return bestFit > 0 && isSpaced(head, best, seen)
        ? split(head, best.delimiter(), true, true, seen)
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

  private static Split split(
      String head, String delimiter, boolean spaced, boolean quoted, int seen) throws IOException {
    CSVFormat lenient =
        format(delimiter, spaced, quoted).setLenientEof(true).setTrailingData(true).get();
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

  /** Whether the quotes are a guess that the rest of the file may overturn. */
  boolean quotesMayBeText() {
    return quoted && delimiter.equals("\t");
  }

  int width() {
    return header.names().size();
  }
}
