package dev.tenon.runtime.files;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.diagnostic.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The cells of a column that are dates or times.
 *
 * @param layout the one that reads the most of them
 * @param doubt why another layout has as good a claim, or null
 */
record DateCells(DateLayout layout, Kind kind, long count, @Nullable Diagnostic doubt) {
  private static final int FIRST_CELLS = 2000;

  /** Null if no cell is a date. */
  static @Nullable DateCells of(CellSql cells, @Nullable String format) {
    if (format != null && counts(cells, DateLayout.given(format), cells.from())[0] > 0) {
      return best(cells, DateLayout.given(format));
    }
    // The first cells only shorten the list. A later cell in another layout is a misfit anyway.
    String first =
        "(FROM %s WHERE %s LIMIT %s)"
            .formatted(cells.from(), CellSql.matches(DateLayout.ANY), FIRST_CELLS);
    long[] counts = counts(cells, DateLayout.KNOWN, first);
    List<DateLayout> likely = new ArrayList<>();
    for (int i = 0; i < counts.length; i++) {
      if (counts[i] > 0) {
        likely.add(DateLayout.KNOWN.get(i));
      }
    }
    return likely.isEmpty() ? null : best(cells, likely);
  }

  private static long[] counts(CellSql cells, List<DateLayout> layouts, String from) {
    String query =
        layouts.stream()
            .map(layout -> "count(" + layout.read("cell") + ")")
            .collect(Collectors.joining(", ", "SELECT ", " FROM " + from));
    return cells.numbers(query).get(0);
  }

  SqlType type() {
    return SqlType.of(kind, layout.reader().contains("_NS)") ? 9 : -1, -1);
  }

  /** SQL for the plain spelling of {@code cell}, which is NULL if that is no date. */
  String plain() {
    String text = "CAST(" + layout.read("cell") + " AS VARCHAR)";
    // Midnight is spelt as its date, so that the two are equal.
    return kind == Kind.TIMESTAMPTZ
        ? text + " || ':00'"
        : "regexp_replace(" + text + ", ' 00:00:00$', '')";
  }

  private static @Nullable DateCells best(CellSql cells, List<DateLayout> own) {
    List<DateLayout> layouts = own.stream().map(DateLayout::orIso).toList();
    String distinct = "(SELECT cell, count(*) AS times FROM " + cells.from() + " GROUP BY cell)";
    String query =
        layouts.stream()
            .map(layout -> "sum(times) FILTER (" + layout.read("cell") + " IS NOT NULL)")
            .collect(Collectors.joining(", ", "SELECT ", ", sum(times) FROM " + distinct));
    long[] counts = cells.numbers(query).get(0);
    int most = 0;
    for (int i = 1; i < layouts.size(); i++) {
      most = counts[i] > counts[most] ? i : most;
    }
    if (counts[most] == 0) {
      return null;
    }
    DateLayout layout = layouts.get(most);
    boolean whole = counts[most] == counts[layouts.size()];
    String doubt = null;
    // ISO 8601 that reads every cell has no rival.
    for (int i = 0; i < layouts.size() && doubt == null && !(whole && layout.standard()); i++) {
      doubt =
          i == most
              ? null
              : rivalry(cells, layout, layouts.get(i), counts[i] == counts[most], whole);
    }
    String timed = "contains(cell, ':') AND " + layout.read("cell") + " IS NOT NULL";
    boolean addsTime =
        layout.kind() == Kind.DATE && !layout.standard() && cells.first(timed) != null;
    return new DateCells(
        layout,
        addsTime ? Kind.TIMESTAMP : layout.kind(),
        counts[most],
        doubt == null ? null : cells.doubt(doubt, "date_format"));
  }

  private static @Nullable String rivalry(
      CellSql cells, DateLayout best, DateLayout rival, boolean tied, boolean whole) {
    String ours = best.read("cell");
    String theirs = rival.read("cell");
    String other = whole ? null : cells.first(ours + " IS NULL AND " + theirs + " IS NOT NULL");
    if (other != null) {
      return other
          + ", where other dates are spelt another way; spell them all alike, or give date_format";
    }
    String twoWays =
        tied && best.kind() == rival.kind() ? cells.first(ours + " <> " + theirs) : null;
    return twoWays == null
        ? null
        : twoWays
            + ", which could be day first or month first; give date_format, such as dd/MM/yyyy or MM/dd/yyyy";
  }
}
