package dev.tenon.runtime.files;

import dev.tenon.catalog.Name;
import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.Span;
import dev.tenon.runtime.duckdb.DuckDbEngine;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Questions about the filled cells of one column, each of which SQL calls {@code cell}. */
record CellSql(DuckDbEngine engine, DataFile file, Name column, String skipped) {
  /** The same questions, of the cells for which the condition does not hold. */
  CellSql without(String condition) {
    return new CellSql(engine, file, column, condition);
  }

  /** The cells, as an item of a FROM clause. */
  String from() {
    return "(FROM (SELECT %s AS cell FROM %s) WHERE cell IS NOT NULL AND NOT (%s))"
        .formatted(DuckDbEngine.name(column), DuckDbEngine.name(file.table()), skipped);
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
        WHERE cell IS NOT NULL AND NOT (%s) AND (%s) LIMIT 1"""
            .formatted(
                DuckDbEngine.name(column), DuckDbEngine.name(file.table()), skipped, condition);
    List<List<@Nullable Object>> rows = engine.query(query).rows();
    if (rows.isEmpty()) {
      return null;
    }
    String text = (String) Objects.requireNonNull(rows.get(0).get(1));
    return "%s has \"%s\" in column %s"
        .formatted(
            file.place(number(rows.get(0).get(0))), StringUtils.abbreviate(text, 50), column);
  }

  String firstEqualTo(String text) {
    return Objects.requireNonNull(first("cell = " + DuckDbEngine.text(text)));
  }

  /** Why the cells' values cannot be known, and the file's option that would settle it. */
  Diagnostic doubt(String message, @Nullable String option) {
    Diagnostic doubt = new Diagnostic(ErrorCode.AMBIGUOUS_DATA, message, Span.NONE);
    return option == null ? doubt : doubt.fixedBy(Setting.FILE_OPTION.to(option));
  }

  static String among(String value, List<String> words) {
    return words.isEmpty()
        ? "false"
        : words.stream()
            .map(DuckDbEngine::text)
            .collect(Collectors.joining(", ", value + " IN (", ")"));
  }

  static String matches(String regex) {
    return "regexp_full_match(cell, " + DuckDbEngine.text(regex) + ")";
  }
}
