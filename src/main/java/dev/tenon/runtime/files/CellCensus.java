package dev.tenon.runtime.files;

import dev.tenon.catalog.Name;
import dev.tenon.runtime.duckdb.DuckDbEngine;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How many of a column's cells have each look.
 *
 * @param alike one number for each pattern of digits and signs, with how many have that pattern
 */
record CellCensus(Map<Look, Long> counts, Map<String, Long> alike) {
  /** What a cell looks like. The first that fits counts. */
  enum Look {
    NUMBER,
    NULL_WORD,
    NULL_AMONG_VALUES,
    TRUTH,
    DATE,
    SHAPE,
    TEXT
  }

  private static final String SHAPE =
      "^(?is)((SRID=\\d+;)?((MULTI)?(POINT|LINESTRING|POLYGON)|GEOMETRYCOLLECTION)"
          + " ?Z?M? ?(\\(|EMPTY)|\\{\\s*\"(type\"\\s*:\\s*\"((Multi)?(Point|LineString|Polygon)"
          + "|GeometryCollection)\"|coordinates\"\\s*:\\s*\\[))";

  /** Counts all those columns in one query, which costs more to plan than a short file to read. */
  static Map<Name, CellCensus> of(
      DuckDbEngine engine, Name table, List<Name> columns, List<String> nulls) {
    Map<Name, CellCensus> all = new HashMap<>();
    columns.forEach(
        column -> all.put(column, new CellCensus(new EnumMap<>(Look.class), new TreeMap<>())));
    if (columns.isEmpty()) {
      return all;
    }
    for (List<@Nullable Object> group : engine.query(query(table, columns, nulls)).rows()) {
      CellCensus census =
          Objects.requireNonNull(all.get(columns.get((int) CellSql.number(group.get(0)))));
      Look look = Look.valueOf(String.valueOf(group.get(1)));
      long cells = CellSql.number(group.get(3));
      census.counts.merge(look, cells, Long::sum);
      if (look == Look.NUMBER) {
        census.alike.put(String.valueOf(group.get(2)), cells);
      }
    }
    return all;
  }

  private static String query(Name table, List<Name> columns, List<String> nulls) {
    return """
        SELECT place, CASE WHEN look = 'WHOLE' THEN 'NUMBER' ELSE look END, min(cell), count(*) FROM (
          SELECT place, cell, CASE WHEN %s THEN 'NULL_WORD' WHEN %s THEN 'WHOLE' WHEN %s THEN 'NULL_WORD'
            WHEN strlen(cell) <= 5 AND %s THEN 'NULL_AMONG_VALUES' WHEN strlen(cell) <= 1000 AND %s THEN 'NUMBER'
            WHEN %s THEN 'TRUTH' WHEN %s THEN 'DATE' WHEN regexp_matches(cell, %s) THEN 'SHAPE' ELSE 'TEXT' END AS look
          FROM (SELECT %s AS place, %s AS cell FROM %s) WHERE cell IS NOT NULL)
        GROUP BY place, look, CASE WHEN look = 'WHOLE' THEN strlen(cell) * (1 - 2 * prefix(cell, '-')::INTEGER) END,
          CASE WHEN look = 'NUMBER' THEN translate(cell, '023456789', '111111111') || regexp_matches(cell, '^\\D*0')
            || regexp_extract(cell, '[eE].*') END"""
        .formatted(
            CellSql.among("cell", nulls),
            "TRY_CAST(cell AS BIGINT)::VARCHAR = cell",
            CellSql.among("cell", ColumnTyper.NULLS),
            CellSql.among("lower(cell)", ColumnTyper.NULLS_AMONG_VALUES),
            CellSql.matches(NumberCell.ANY),
            CellSql.matches("(?i)true|false"),
            CellSql.matches(DateLayout.ANY),
            DuckDbEngine.text(SHAPE),
            eachOf(IntStream.range(0, columns.size()).mapToObj(String::valueOf).toList()),
            eachOf(columns.stream().map(name -> "cells." + DuckDbEngine.name(name)).toList()),
            DuckDbEngine.name(table) + " AS cells");
  }

  /** A row for each of the values. */
  private static String eachOf(List<String> values) {
    return values.size() == 1 ? values.get(0) : "unnest([" + String.join(", ", values) + "])";
  }
}
