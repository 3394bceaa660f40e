package dev.tenon.runtime.duckdb;

import static org.duckdb.DuckDBColumnType.BOOLEAN;
import static org.duckdb.DuckDBColumnType.DOUBLE;
import static org.duckdb.DuckDBColumnType.INTEGER;
import static org.duckdb.DuckDBColumnType.VARCHAR;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBScalarFunction;
import org.duckdb.DuckDBWritableVector;

/** Gives DuckDB the spatial conditions of its extension, which would need a download, from JTS. */
final class DuckDbSpatial {
  private static final String MACROS =
      """
      CREATE TEMPORARY MACRO ST_Intersects(a, b) AS tenon_relate('intersects', a::VARCHAR, b::VARCHAR, 0);
      CREATE TEMPORARY MACRO ST_Contains(a, b) AS tenon_relate('contains', a::VARCHAR, b::VARCHAR, 0);
      CREATE TEMPORARY MACRO ST_Within(a, b) AS ST_Contains(b, a);
      CREATE TEMPORARY MACRO ST_DWithin(a, b, d) AS tenon_relate('near', a::VARCHAR, b::VARCHAR, d);
      CREATE TEMPORARY MACRO ST_Point(x, y) AS 'POINT (' || x::DOUBLE || ' ' || y::DOUBLE || ')';
      CREATE TEMPORARY MACRO ST_GeomFromText(text) AS text""";

  private final Shapes shapes = new Shapes();

  private DuckDbSpatial() {}

  static void register(Connection connection) throws SQLException {
    DuckDbSpatial spatial = new DuckDbSpatial();
    function(connection, "tenon_edge", spatial::edge, DOUBLE, VARCHAR, INTEGER);
    function(
        connection, "tenon_relate", spatial::relate, BOOLEAN, VARCHAR, VARCHAR, VARCHAR, DOUBLE);
    try (Statement statement = connection.createStatement()) {
      statement.execute(MACROS);
    }
  }

  private void edge(DuckDBDataChunkReader input, DuckDBWritableVector output) {
    DuckDBReadableVector text = input.vector(0);
    for (long row = 0; row < input.rowCount(); row++) {
      if (text.isNull(row)) {
        output.setNull(row);
      } else {
        output.setDouble(row, shapes.edge(text.getString(row), input.vector(1).getInt(row)));
      }
    }
  }

  private void relate(DuckDBDataChunkReader input, DuckDBWritableVector output) {
    DuckDBReadableVector a = input.vector(1);
    DuckDBReadableVector b = input.vector(2);
    DuckDBReadableVector distance = input.vector(3);
    for (long row = 0; row < input.rowCount(); row++) {
      if (a.isNull(row) || b.isNull(row) || distance.isNull(row)) {
        output.setNull(row);
      } else {
        String test = input.vector(0).getString(row);
        output.setBoolean(
            row, shapes.relate(test, a.getString(row), b.getString(row), distance.getDouble(row)));
      }
    }
  }

  private static void function(
      Connection connection,
      String name,
      DuckDBScalarFunction body,
      DuckDBColumnType result,
      DuckDBColumnType... parameters)
      throws SQLException {
    try (var builder = DuckDBFunctions.scalarFunction()) {
      builder
          .withName(name)
          .withParameters(parameters)
          .withReturnType(result)
          .withVectorizedFunction(body)
          .register(connection);
    }
  }
}
