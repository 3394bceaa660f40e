package dev.tenon.runtime.jdbc;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.JdbcFeature;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Inserts rows into a table, many in each statement and always as parameters. */
final class RowLoader {
  /** Below SQL Server's limits of 2,100 parameters and 1,000 rows. */
  private static final int PARAMETERS_AT_ONCE = 1000;

  /** Below Trino's limit of a million for a statement, even if every quote is doubled. */
  private static final int CHARACTERS_AT_ONCE = 400_000;

  private final JdbcSession session;
  private final DialectModel database;
  private final String insert;
  private final List<Column> columns;

  RowLoader(JdbcSession session, String table, List<Column> columns) {
    this.session = session;
    this.database = session.database;
    this.insert = "INSERT INTO " + table;
    this.columns = columns;
  }

  void load(Iterator<List<@Nullable Object>> rows) {
    while (rows.hasNext()) {
      if (database.has(JdbcFeature.LOADS_JSON)) {
        insertAsJson(rows);
      } else {
        insertAsValues(rows);
      }
    }
  }

  private void insertAsValues(Iterator<List<@Nullable Object>> rows) {
    int most =
        database.has(JdbcFeature.SINGLE_ROW_INSERTS)
            ? 1
            : Math.max(1, PARAMETERS_AT_ONCE / columns.size());
    List<@Nullable Object> parameters = new ArrayList<>();
    int count = 0;
    for (; count < most && rows.hasNext(); count++) {
      parameters.addAll(parameters(rows.next()));
    }
    String row = "(" + values(place -> "?") + ")";
    session.execute(
        insert + " VALUES " + String.join(", ", Collections.nCopies(count, row)), parameters);
  }

  /**
   * Trino plans each value of a VALUES list on its own, and so loads only some dozen rows a second.
   */
  private void insertAsJson(Iterator<List<@Nullable Object>> rows) {
    StringJoiner json = new StringJoiner(",", "[", "]");
    while (json.length() < CHARACTERS_AT_ONCE && rows.hasNext()) {
      ArrayNode cells = JsonNodeFactory.instance.arrayNode();
      parameters(rows.next()).forEach(cell -> cells.add(Objects.toString(cell, null)));
      json.add(cells.toString());
    }
    session.execute(
        "%s SELECT %s FROM UNNEST(CAST(JSON_PARSE(?) AS ARRAY(ARRAY(VARCHAR)))) AS loaded (cells)"
            .formatted(insert, values(place -> "cells[" + (place + 1) + "]")),
        List.of(json.toString()));
  }

  private List<@Nullable Object> parameters(List<@Nullable Object> row) {
    List<@Nullable Object> parameters = new ArrayList<>();
    for (Column column : columns) {
      parameters.add(JdbcValues.parameter(row.get(parameters.size()), column, database));
    }
    return parameters;
  }

  /** A row's values, each made from the SQL for its parameter. */
  private String values(IntFunction<String> parameter) {
    List<String> values = new ArrayList<>();
    for (Column column : columns) {
      String value = parameter.apply(values.size());
      if (database.has(JdbcFeature.LOADS_JSON) && column.form() == null) {
        if (column.type().kind() == SqlType.Kind.BINARY) {
          value = "FROM_HEX(" + value + ")";
        } else if (!column.type().fields().isEmpty()) {
          value = "JSON_PARSE(" + value + ")";
        }
      }
      // A cast would cut text that is too long, where an insert refuses it.
      boolean cast = database.has(JdbcFeature.CASTS_PARAMETERS) && !column.type().isText();
      values.add(
          cast ? "CAST(" + value + " AS " + ColumnTypes.declare(column, database) + ")" : value);
    }
    return String.join(", ", values);
  }
}
