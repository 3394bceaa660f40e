package dev.tenon.runtime.duckdb;

import dev.tenon.catalog.Name;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** A temporary table of text that is being filled. It has at least one column, and grows to fit. */
public final class DuckDbTextTable implements AutoCloseable {
  private final DuckDbEngine engine;
  private final DuckDBConnection connection;
  private final Name name;
  private @Nullable DuckDBAppender appender;
  private int width;
  private boolean isEmpty = true;

  DuckDbTextTable(DuckDbEngine engine, DuckDBConnection connection, Name name) {
    this.engine = engine;
    this.connection = connection;
    this.name = name;
    create(1);
  }

  private void create(int columns) {
    width = columns;
    engine.execute(
        IntStream.range(0, columns)
            .mapToObj(place -> column(place) + " VARCHAR")
            .collect(
                Collectors.joining(
                    ", ",
                    "CREATE OR REPLACE TEMPORARY TABLE " + DuckDbEngine.name(name) + " (",
                    ")")));
  }

  /** The name of the column at that place, from 0. */
  public static String column(int place) {
    return "c" + place;
  }

  /** Adds columns, which are NULL in the rows so far, until there are that many. */
  public void widen(int columns) {
    if (width >= columns) {
      return;
    }
    close();
    if (isEmpty) {
      create(columns);
    }
    for (; width < columns; width++) {
      engine.execute(
          "ALTER TABLE %s ADD COLUMN %s VARCHAR".formatted(DuckDbEngine.name(name), column(width)));
    }
  }

  /** Adds a row; the cells that it lacks at the end are NULL. */
  public void add(List<@Nullable String> cells) {
    widen(cells.size());
    isEmpty = false;
    try {
      if (appender == null) {
        appender = connection.createAppender("temp", "main", name.text());
      }
      appender.beginRow();
      for (int i = 0; i < width; i++) {
        appender.append(i < cells.size() ? cells.get(i) : null);
      }
      appender.endRow();
    } catch (SQLException e) {
      throw DuckDbEngine.failure(e);
    }
  }

  @Override
  public void close() {
    try (DuckDBAppender open = appender) {
      appender = null;
      if (open != null) {
        open.flush(); // Closing alone would swallow a failure.
      }
    } catch (SQLException e) {
      throw DuckDbEngine.failure(e);
    }
  }
}
