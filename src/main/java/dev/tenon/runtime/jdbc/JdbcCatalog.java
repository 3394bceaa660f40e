package dev.tenon.runtime.jdbc;

import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.Table;
import dev.tenon.diagnostic.TenonException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** Reads a database's tables from its driver. */
final class JdbcCatalog {
  private static final Pattern SYSTEM_SCHEMA =
      Pattern.compile("(?i)information_schema|performance_schema|pg_.*|sys|system|mysql");

  /** SQLSTATE cannot tell: drivers give none, or one that also covers a denied permission. */
  private static final Pattern NO_SUCH_TABLE =
      Pattern.compile(
          "(?i)does not exist|doesn't exist|not found|no such table|invalid object name"
              + "|cannot be found|unknown table|42P01|42S02");

  private JdbcCatalog() {}

  static boolean meansNoSuchTable(TenonException failure) {
    return NO_SUCH_TABLE.matcher(failure.diagnostics().get(0).message()).find();
  }

  static Catalog read(JdbcSession session) throws SQLException {
    Connection connection = session.connection;
    DatabaseMetaData about = connection.getMetaData();
    // MariaDB's and MySQL's databases are what others call schemas.
    boolean hasSchemas = about.supportsSchemasInDataManipulation();
    String current = hasSchemas ? connection.getSchema() : connection.getCatalog();
    Map<List<String>, List<Column>> found = new LinkedHashMap<>();
    try (ResultSet row =
        about.getColumns(hasSchemas ? connection.getCatalog() : null, null, "%", "%")) {
      while (row.next()) {
        String schema =
            Objects.requireNonNullElse(row.getString(hasSchemas ? "TABLE_SCHEM" : "TABLE_CAT"), "");
        if (SYSTEM_SCHEMA.matcher(schema).matches() && !schema.equals(current)) {
          continue;
        }
        found
            .computeIfAbsent(List.of(schema, row.getString("TABLE_NAME")), key -> new ArrayList<>())
            .add(
                new Column(
                    session.stored(row.getString("COLUMN_NAME")),
                    ColumnTypes.read(
                        row.getInt("DATA_TYPE"),
                        row.getString("TYPE_NAME"),
                        row.getInt("COLUMN_SIZE"),
                        row.getInt("DECIMAL_DIGITS"),
                        session.database)));
      }
    }
    Catalog.Builder catalog = Catalog.builder();
    found.forEach(
        (key, columns) -> {
          String schema = key.get(0);
          Name table = session.stored(key.get(1));
          if (schema.isEmpty() || schema.equals(current)) {
            catalog.table(new Table(List.of(table), Columns.of(columns)));
          }
          if (!schema.isEmpty()) {
            catalog.table(new Table(List.of(session.stored(schema), table), Columns.of(columns)));
          }
        });
    return catalog.build();
  }
}
