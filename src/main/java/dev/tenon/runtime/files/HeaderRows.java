package dev.tenon.runtime.files;

import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.spec.FileOptions;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Where a table's header stands among a file's first rows.
 *
 * @param start how many rows are above it
 * @param end how many rows are above the data; 0 if there is no header
 * @param cells what it calls the columns
 */
record HeaderRows(int start, int end, List<@Nullable String> cells) {
  /**
   * The rows that the options name, or else the one that was found.
   *
   * @param found the likeliest row, from 0; negative if all are empty
   * @param merges the merged cells of a sheet
   */
  static HeaderRows of(
      FileSource source, List<List<@Nullable String>> rows, int found, List<Merge> merges) {
    if (found < 0) {
      throw source.fault("is empty; it needs at least a header");
    }
    FileOptions options = source.choices().options();
    Integer given = options.headerRow();
    if (given == null) {
      refuseTwoRows(source, rows, found, merges);
      return new HeaderRows(found, found + 1, rows.get(found));
    }
    if (given == 0) {
      return new HeaderRows(0, 0, rows.get(found));
    }
    int end = Objects.requireNonNullElse(options.lastHeaderRow(), given);
    if (end > rows.size()
        || rows.subList(given - 1, end).stream().allMatch(row -> Header.filled(row).isEmpty())) {
      throw source
          .fault("has nothing in row " + end + "; correct header_row")
          .fixedBy(Setting.FILE_OPTION.to("header_row"));
    }
    return new HeaderRows(
        given - 1, end, end == given ? rows.get(end - 1) : joined(rows, given - 1, end, merges));
  }

  Header header(int width) {
    return end == 0 ? Header.numbered(width) : Header.of(cells, width);
  }

  /** Each column's headings from top to bottom, as in "Sales Q1". */
  private static List<@Nullable String> joined(
      List<List<@Nullable String>> rows, int start, int end, List<Merge> merges) {
    List<Merge> own =
        merges.stream().filter(merge -> merge.top() >= start && merge.top() < end).toList();
    int width = rows.subList(start, end).stream().mapToInt(List::size).max().orElse(0);
    List<@Nullable String> names = new ArrayList<>();
    for (int column = 0; column < width; column++) {
      Set<String> headings = new LinkedHashSet<>();
      for (int row = start; row < end; row++) {
        int from = column;
        for (Merge merge : own) {
          from =
              merge.top() == row && merge.left() <= column && column <= merge.right()
                  ? merge.left()
                  : from;
        }
        // Text has no merged cells, so there a heading reaches as far as the next.
        boolean reaches = own.isEmpty() && !cell(rows.get(end - 1), column).isEmpty();
        while (reaches && from > 0 && cell(rows.get(row), from).isEmpty()) {
          from--;
        }
        headings.add(cell(rows.get(row), from));
      }
      headings.remove("");
      names.add(String.join(" ", headings));
    }
    return names;
  }

  private static String cell(List<@Nullable String> row, int column) {
    return StringUtils.stripToEmpty(column < row.size() ? row.get(column) : null);
  }

  private static void refuseTwoRows(
      FileSource source, List<List<@Nullable String>> rows, int at, List<Merge> merges) {
    boolean filledBelow = at + 1 < rows.size() && !Header.filled(rows.get(at + 1)).isEmpty();
    int left = 0;
    while (cell(rows.get(at), left).isEmpty()) {
      left++;
    }
    boolean above = false;
    boolean below =
        at + 2 < rows.size() && hasSubheadings(rows.get(at), rows.get(at + 1), rows.get(at + 2));
    for (Merge merge : merges) {
      boolean heads = merge.top() == at - 1 && !cell(rows.get(at - 1), merge.left()).isEmpty();
      // A title starts at the table's edge; a heading over some columns does not.
      above |=
          heads && (merge.bottom() >= at || (merge.left() > left && merge.right() > merge.left()));
      below |= filledBelow && merge.top() == at && merge.bottom() > at;
    }
    if (above || below) {
      int first = above ? at : at + 1;
      throw source
          .fault(
              "has a header of two rows, %1$d and %2$d; give header_row as %1$d-%2$d to join them, or as one of them"
                  .formatted(first, first + 1))
          .fixedBy(Setting.FILE_OPTION.to("header_row"));
    }
  }

  /** Whether the second row has words under the first row's gaps, and values follow those. */
  private static boolean hasSubheadings(
      List<@Nullable String> first, List<@Nullable String> second, List<@Nullable String> third) {
    return Header.filled(second).stream().noneMatch(Header::isValue)
        && IntStream.range(1, second.size())
            .anyMatch(
                column ->
                    cell(first, column).isEmpty()
                        && !cell(first, column - 1).isEmpty()
                        && !cell(second, column - 1).isEmpty()
                        && !cell(second, column).isEmpty()
                        && Header.isValue(cell(third, column)));
  }
}
