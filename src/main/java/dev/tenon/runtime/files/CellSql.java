package dev.tenon.runtime.files;

import dev.tenon.catalog.Name;
import dev.tenon.runtime.duckdb.DuckDbEngine;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Questions about the filled cells of one column, each of which SQL calls {@code cell}. */
record CellSql(DuckDbEngine engine, DataFile file, Name column) {
  /** The cells, as an item of a FROM clause. */
  String from() {
    return "(SELECT %1$s AS cell FROM %2$s WHERE %1$s IS NOT NULL)"
        .formatted(DuckDbEngine.name(column), DuckDbEngine.name(file.table()));
  }

  /** Runs a query whose values are all whole numbers. */
  List<long[]> numbers(String query) {
    return engine.query(query).rows().stream()
        .map(row -> row.stream().mapToLong(CellSql::number).toArray())
        .toList();
  }

  static long number(@Nullable Object value) {
    return value == null ? 0 : ((Number) value).longValue();
  }

  /** The first cell for which the condition holds, as a clause; null if there is none. */
  @Nullable String first(String condition) {
    String query =
        """
        SELECT place, cell FROM (SELECT row_number() OVER () AS place, %s AS cell FROM %s)
        WHERE cell IS NOT NULL AND (%s) LIMIT 1"""
            .formatted(DuckDbEngine.name(column), DuckDbEngine.name(file.table()), condition);
    List<List<@Nullable Object>> rows = engine.query(query).rows();
    if (rows.isEmpty()) {
      return null;
    }
    String text = (String) Objects.requireNonNull(rows.get(0).get(1));
    return "%s has \"%s\" in column %s"
        .formatted(
            file.place(number(rows.get(0).get(0))), StringUtils.abbreviate(text, 50), column);
  }

  static String matches(String regex) {
    return "regexp_full_match(cell, " + DuckDbEngine.text(regex) + ")";
  }
}
