package dev.tenon.runtime.duckdb;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.schema.TypeNames;
import dev.tenon.engine.Cursor;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** The rows of a DuckDB query, streamed. */
final class DuckDbCursor implements Cursor {
  private final Statement statement;
  private final ResultSet results;
  private final List<Column> columns;
  private @Nullable Boolean more;

  DuckDbCursor(Statement statement, ResultSet results) throws SQLException {
    this.statement = statement;
    this.results = results;
    this.columns = columnsOf(results.getMetaData());
  }

  static List<Column> columnsOf(ResultSetMetaData meta) throws SQLException {
    List<Column> columns = new ArrayList<>();
    for (int i = 1; i <= meta.getColumnCount(); i++) {
      Name name = Name.plain(meta.getColumnLabel(i));
      // A shape's type may name its coordinate system in brackets.
      String type = meta.getColumnTypeName(i).replaceFirst("(?s)^GEOMETRY\\(.*\\)$", "GEOMETRY");
      columns.add(new Column(name, TypeNames.parseLenient(type)));
    }
    return columns;
  }

  @Override
  public List<Column> columns() {
    return List.copyOf(columns);
  }

  @Override
  public boolean hasNext() {
    try {
      if (more == null) {
        more = results.next();
      }
      return more;
    } catch (SQLException e) {
      throw DuckDbEngine.failure(e);
    }
  }

  @Override
  public List<@Nullable Object> next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    more = null;
    try {
      List<@Nullable Object> row = new ArrayList<>(columns.size());
      for (int i = 0; i < columns.size(); i++) {
        row.add(DuckDbValues.read(results, i + 1, columns.get(i).type()));
      }
      return row;
    } catch (SQLException e) {
      throw DuckDbEngine.failure(e);
    }
  }

  @Override
  public void close() {
    try {
      statement.close();
    } catch (SQLException e) {
      throw DuckDbEngine.failure(e);
    }
  }
}
