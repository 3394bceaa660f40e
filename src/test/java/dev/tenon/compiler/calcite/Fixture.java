package dev.tenon.compiler.calcite;

import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.catalog.Catalog;
import dev.tenon.dialect.Dialect;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Three small tables, in DuckDB and in a catalog. */
final class Fixture implements AutoCloseable {
  static final Dialect DUCKDB = Dialect.of("duckdb");
  static final Port OUT = Port.of("out");

  static final String DDL =
      """
      CREATE TABLE emp (id INTEGER, name VARCHAR(20), dept INTEGER, pay DECIMAL(10,2), hired DATE);
      CREATE TABLE dept (id BIGINT, name VARCHAR(30));
      CREATE TABLE rate (dept INTEGER, since DATE, pct INTEGER);
      """;

  static final Map<String, String> ROWS =
      Map.of(
          "emp",
          """
          (1, 'Ash', 10, 100.50, DATE '2020-01-15'), (2, 'Birch', 10, 200.25, DATE '2021-06-01'),
          (3, 'Cedar', 20, NULL, DATE '2019-03-31'), (4, NULL, NULL, -7.50, NULL),
          (5, 'Elm', 40, 100.50, DATE '2022-12-31'), (5, 'Elm', 40, 100.50, DATE '2022-12-31')
          """,
          "dept",
          "(10, 'Sales'), (20, 'Ash'), (30, 'Idle'), (NULL, 'None')",
          "rate",
          "(10, DATE '2020-01-01', 1), (10, DATE '2021-01-01', 2), (20, DATE '2020-01-01', 3), (NULL, NULL, 4)");

  static final Tenon TENON = Tenon.create(Catalog.fromDdl(DDL));

  private final Connection duckdb;

  Fixture() throws SQLException {
    duckdb = DriverManager.getConnection("jdbc:duckdb:");
    try (Statement statement = duckdb.createStatement()) {
      statement.execute(DDL);
      for (Map.Entry<String, String> table : ROWS.entrySet()) {
        statement.execute("INSERT INTO " + table.getKey() + " VALUES " + table.getValue());
      }
    }
  }

  /** The query with the tables written out before it, so that Calcite can run it by itself. */
  static String withRows(String query) {
    return "WITH RECURSIVE emp (id, name, dept, pay, hired) AS (VALUES %s), dept (id, name) AS (VALUES %s), rate (dept, since, pct) AS (VALUES %s)%s"
        .formatted(
            ROWS.get("emp"),
            ROWS.get("dept"),
            ROWS.get("rate"),
            query.startsWith("WITH") ? query.replaceFirst("WITH( RECURSIVE)?", ",") : " " + query);
  }

  /** DuckDB's rows, sorted. */
  List<String> rows(String sql) throws SQLException {
    try (Statement statement = duckdb.createStatement()) {
      return rows(statement.executeQuery(sql));
    } catch (SQLException e) {
      throw new SQLException(sql, e);
    }
  }

  static List<String> rows(ResultSet result) throws SQLException {
    List<String> rows = new ArrayList<>();
    while (result.next()) {
      List<String> cells = new ArrayList<>();
      for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
        Object value = result.getObject(i);
        cells.add(
            value instanceof Number number
                ? new BigDecimal(number.toString()).stripTrailingZeros().toPlainString()
                : String.valueOf(result.getString(i)));
      }
      rows.add(String.join("|", cells));
    }
    Collections.sort(rows);
    return rows;
  }

  @Override
  public void close() throws SQLException {
    duckdb.close();
  }
}
