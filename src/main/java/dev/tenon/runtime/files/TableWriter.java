package dev.tenon.runtime.files;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.catalog.TextForm;
import dev.tenon.catalog.TextForm.Trait;
import dev.tenon.files.OutputFormat;
import dev.tenon.runtime.duckdb.DuckDbEngine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/**
 * Writes a DuckDB query's rows to a file. A column of stored text gets a type in the file only
 * where that changes no value.
 *
 * @param columns what the query's columns stand for
 */
public record TableWriter(DuckDbEngine engine, String query, List<Column> columns) {
  /** Writes the file and gives its number of rows. A workbook is {@link XlsxWriter}'s job. */
  public long write(OutputFormat format, Path file) {
    return switch (format) {
      case CSV -> csv(file, false);
      case PARQUET -> copy(select(TableWriter::typed), file, "FORMAT parquet");
      case JSONL -> jsonLines(file);
      case XLSX -> throw new IllegalArgumentException("a workbook holds several tables");
    };
  }

  /** Writes CSV, with or without the byte-order mark by which Excel knows UTF-8. */
  public long csv(Path file, boolean marked) {
    List<String> names = columns.stream().map(column -> column.name().text()).toList();
    String options = "FORMAT csv, HEADER true";
    if (marked || !uniqueNames().stream().map(Name::text).toList().equals(names)) {
      // DuckDB would rename a column whose name is repeated.
      String header = (marked ? "\uFEFF" : "") + CSVFormat.RFC4180.format(names.toArray());
      boolean empty = engine.count(query + "\n") == 0;
      options =
          "FORMAT csv, HEADER false, SUFFIX E'\\n', PREFIX "
              + DuckDbEngine.text(empty ? header : header + "\n");
    }
    return copy(select(TableWriter::flat), file, options);
  }

  /** DuckDB's own JSON writer would turn 1.10 into 1.1, so each line is put together as text. */
  private long jsonLines(Path file) {
    List<String> parts = new ArrayList<>();
    for (Name name : uniqueNames()) {
      int place = parts.size();
      parts.add(
          "'%s', to_json(%s)::VARCHAR, ':', coalesce(%s, 'null')"
              .formatted(
                  place == 0 ? "{" : ",",
                  DuckDbEngine.text(name.text()),
                  json("c" + place, columns.get(place))));
    }
    String lines = "SELECT concat(" + String.join(", ", parts) + ", '}') FROM " + source();
    return copy(lines, file, "FORMAT csv, HEADER false, QUOTE '', ESCAPE ''");
  }

  private long copy(String select, Path file, String options) {
    return engine.update(
        "COPY (%s) TO %s (%s)".formatted(select, DuckDbEngine.text(file.toString()), options));
  }

  /** The query, with each column put through the function and given a unique name. */
  private String select(BiFunction<String, Column, String> convert) {
    List<String> items = new ArrayList<>();
    for (Name name : uniqueNames()) {
      int place = items.size();
      items.add(convert.apply("c" + place, columns.get(place)) + " AS " + DuckDbEngine.name(name));
    }
    return "SELECT " + String.join(", ", items) + " FROM " + source();
  }

  String source() {
    return IntStream.range(0, columns.size())
        .mapToObj(place -> "c" + place)
        .collect(Collectors.joining(", ", "(\n" + query + "\n) AS port(", ")"));
  }

  private List<Name> uniqueNames() {
    List<@Nullable String> names = new ArrayList<>();
    columns.forEach(column -> names.add(column.name().text()));
    return Header.of(names, names.size()).names();
  }

  /** A nested value as JSON text. */
  static String flat(String sql, Column column) {
    Kind kind = column.type().kind();
    boolean nested = column.form() == null && (kind == Kind.STRUCT || kind == Kind.ARRAY);
    return nested ? "to_json(" + sql + ")::VARCHAR" : sql;
  }

  private static String typed(String sql, Column column) {
    SqlType type = column.type();
    if (!TextForm.has(column, Trait.REVERSIBLE)) {
      return sql;
    }
    boolean scalar = type.isNumber() || type.isTemporal() || type.kind() == Kind.BOOLEAN;
    return "CAST(%s AS %s)".formatted(sql, scalar ? type : "JSON");
  }

  private static String json(String sql, Column column) {
    TextForm form = column.form();
    SqlType type = column.type();
    if (form == null && type.kind() == Kind.JSON) {
      return sql + "::VARCHAR";
    }
    if (form == null) {
      return type.kind() == Kind.DECIMAL
          ? "regexp_replace(" + sql + "::VARCHAR, '^(-?)[.]', '\\10.')"
          : "to_json(" + sql + ")::VARCHAR";
    }
    String quoted = "to_json(" + sql + ")::VARCHAR";
    if (type.isNumber()
        && form.doubt() == null
        && !TextForm.has(column, Trait.QUOTED)
        && TextForm.Notation.PLAIN.equals(form.notation())) {
      return "CASE WHEN regexp_full_match(%1$s, '-?(0|[1-9][0-9]*)([.][0-9]+)?') THEN %1$s ELSE %2$s END"
          .formatted(sql, quoted);
    }
    return TextForm.has(column, Trait.REVERSIBLE) && !type.isTemporal() && !type.isText()
        ? sql
        : quoted;
  }
}
