package dev.tenon.runtime.files;

import dev.tenon.catalog.Name;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A table's column names, made unique.
 *
 * @param nameless those that stand for a blank cell
 * @param notes what was renamed
 */
public record Header(List<Name> names, List<Name> nameless, List<String> notes) {
  /** How many rows {@link #find} needs to see. */
  static final int ROWS_SEEN = 200;

  private static final int MOST_TITLE_ROWS = 30;
  private static final Pattern VALUE = Pattern.compile("-?\\d[\\d.,:/ -]*");
  private static final Pattern OUTER_BLANKS = Pattern.compile("^[\\h\\v]+|[\\h\\v]+$");

  /** Names for {@code width} columns; those past the cells are nameless. */
  public static Header of(List<@Nullable String> cells, int width) {
    List<String> written = new ArrayList<>();
    Set<String> wanted = new HashSet<>();
    for (int i = 0; i < width; i++) {
      String cell = i < cells.size() ? cells.get(i) : null;
      written.add(cell == null ? "" : OUTER_BLANKS.matcher(cell).replaceAll(""));
      wanted.add(Name.plain(written.get(i)).key());
    }
    Header header = new Header(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    Set<String> taken = new HashSet<>();
    for (String cell : written) {
      String base = cell.isEmpty() ? "column" + (header.names.size() + 1) : cell;
      Name name = Name.plain(base);
      for (int n = 2;
          taken.contains(name.key()) || (!name.text().equals(cell) && wanted.contains(name.key()));
          n++) {
        name = Name.plain(base + "_" + n);
      }
      taken.add(name.key());
      header.names.add(name);
      if (cell.isEmpty()) {
        header.nameless.add(name);
      } else if (!name.text().equals(cell)) {
        header.notes.add("repeats the column name " + cell + "; the repeat is called " + name);
      }
    }
    return header;
  }

  /** column1, column2, ... for a file with no header. */
  static Header numbered(int width) {
    return new Header(of(List.of(), width).names, List.of(), List.of());
  }

  /**
   * The place of the header among a file's first rows, or -1 if they are all empty. It is the first
   * filled row, unless that and any others above a later row are plainly titles.
   *
   * @param width how many cells the table's rows have
   */
  static int find(List<List<@Nullable String>> rows, int width) {
    int found = -1;
    for (int at = 0; at < rows.size() && (found < 0 || at < MOST_TITLE_ROWS); at++) {
      List<@Nullable String> row = rows.get(at);
      if (filled(row).isEmpty()) {
        continue;
      }
      if (found < 0 || (row.size() == width && isUnderTitles(rows, at))) {
        found = at;
      }
      if (row.size() == width && filled(row).size() * 2 > width && !isComment(row)) {
        break;
      }
    }
    return found;
  }

  private static boolean isUnderTitles(List<List<@Nullable String>> rows, int at) {
    List<@Nullable String> header = rows.get(at);
    List<String> names = filled(header);
    if (isValue(names.get(0))) {
      return false;
    }
    boolean allWords = names.stream().noneMatch(Header::isValue);
    boolean overValues =
        allWords
            && at + 1 < rows.size()
            && filled(rows.get(at + 1)).stream().anyMatch(Header::isValue);
    boolean gap = false;
    for (int above = at - 1; above >= 0; above--) {
      List<@Nullable String> row = rows.get(above);
      int cells = filled(row).size();
      gap |= cells == 0;
      boolean narrow = row.size() < header.size();
      // Several lone cells could be the start of a file with one column, and one padded word
      // could be a header whose other names are blank.
      boolean lone =
          cells == 1
              && (overValues || (narrow ? at == 1 : filled(row).get(0).strip().contains(" ")));
      boolean title =
          cells < names.size()
              ? gap || lone || (narrow && overValues)
              : gap && overValues && row.size() != header.size();
      if (!title && !(isComment(row) && (overValues || row.size() != header.size()))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isComment(List<@Nullable String> row) {
    String first = row.isEmpty() ? null : row.get(0);
    return first != null && first.startsWith("# ");
  }

  static boolean isValue(String cell) {
    return VALUE.matcher(cell.strip()).matches();
  }

  static List<String> filled(List<@Nullable String> row) {
    List<String> filled = new ArrayList<>();
    for (String cell : row) {
      if (cell != null && !cell.isBlank()) {
        filled.add(cell);
      }
    }
    return filled;
  }

  /** The note on the rows above the header. */
  static String skippedAbove(List<List<@Nullable String>> above, String unit) {
    String title =
        above.stream()
            .map(row -> String.join(" ", filled(row)))
            .filter(text -> !text.isEmpty())
            .findFirst()
            .map(text -> " (\"" + StringUtils.abbreviate(text, 40) + "\")")
            .orElse("");
    return "has %d %s%s above its header%s, skipped"
        .formatted(above.size(), unit, above.size() == 1 ? "" : "s", title);
  }
}
