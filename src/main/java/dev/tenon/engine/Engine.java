package dev.tenon.engine;

import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.dialect.Dialect;
import dev.tenon.runtime.jdbc.TableSwap;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One session on an engine. One thread uses it at a time; any thread may {@link #cancel}. A failure
 * is a {@code TenonException} with the code ENGINE_FAILED or CANCELLED.
 *
 * <p>Values going in and out are null, Boolean, Long, BigDecimal, Double, String, byte[], UUID,
 * LocalDate, LocalTime, LocalDateTime, OffsetDateTime, a List for an array, or a Map in field order
 * for a record.
 */
public interface Engine extends AutoCloseable {
  /** The dialect in which this engine's queries must be written. */
  Dialect dialect();

  /** Starts a query, whose rows are fetched as they are read. Close it before the next call. */
  Cursor open(String query);

  /** Runs a query and keeps all of its rows in memory. */
  default Rows query(String query) {
    try (Cursor cursor = open(query)) {
      List<List<@Nullable Object>> rows = new ArrayList<>();
      cursor.forEachRemaining(rows::add);
      return new Rows(cursor.columns(), rows);
    }
  }

  /** The number of rows that a query gives. */
  default long count(String query) {
    Rows counted = query("SELECT COUNT(*) FROM (\n" + query + "\n) counted");
    return ((Number) Objects.requireNonNull(counted.rows().get(0).get(0))).longValue();
  }

  /** Runs a statement that gives no rows. */
  void execute(String statement);

  /** Stores a query's rows in a new table that outlives the session. */
  void createTable(List<Name> path, String query);

  /**
   * Stores each query's rows in the table at its path, in place of any that is there. After a
   * failure, the tables are all as they were.
   */
  default void replaceTables(Map<List<Name>, String> queries) {
    new TableSwap(this, DialectModel.of(dialect())).replace(queries);
  }

  /** Stores a query's rows under that name until the session ends, replacing an earlier one. */
  void createTemporaryTable(Name name, String query);

  /** Stores the given rows under that name until the session ends, replacing an earlier one. */
  void createTemporaryTable(Name name, Columns columns, Iterator<List<@Nullable Object>> rows);

  /**
   * Says that a join will look up the rows of a loaded table by that column. An engine that has no
   * hash join builds an index. Call it before {@link #inSnapshot}, since it may end a transaction.
   */
  default void index(Name table, Name column) {}

  /** Drops a table if it exists. */
  void dropTable(List<Name> path);

  /** The columns of a table or view, or null if there is none of that name. */
  @Nullable Columns describe(List<Name> path);

  /** Does the work so that all of its queries see the data as it was at one moment. */
  <T> T inSnapshot(Supplier<T> work);

  /** Whether {@link #inSnapshot} can keep its promise; if not, copy the inputs first. */
  default boolean hasSnapshots() {
    return true;
  }

  /** Stops the query that is running, if any. */
  void cancel();

  @Override
  void close();
}
