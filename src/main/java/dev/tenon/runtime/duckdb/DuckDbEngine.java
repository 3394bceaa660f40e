package dev.tenon.runtime.duckdb;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.emit.Sql;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.engine.Cursor;
import dev.tenon.engine.DuckDbOptions;
import dev.tenon.engine.Engine;
import dev.tenon.engine.ValueText;
import dev.tenon.runtime.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBPreparedStatement;
import org.jspecify.annotations.Nullable;

/** Embedded DuckDB. It downloads nothing, and spills to a private folder that it removes. */
public final class DuckDbEngine implements Engine {
  private static final Dialect DIALECT = Dialect.of("duckdb");
  private static final Pattern FROM_OWN_FUNCTION =
      Pattern.compile("java.lang.IllegalArgumentException: (.*)");
  private static final Pattern UNWRITTEN =
      Pattern.compile("Could not write file \\\\?\"(.*?)\\\\?\": ([^\"\\\\\\n]+)");
  private static final Name STAGED = Name.plain("tenon_staged_rows");

  /** All that the 2.0 driver says of a streamed query that fails before its first row. */
  private static final String CAUSE_LOST = "Invalid result set";

  /**
   * In DuckDB 2.0 the first makes range joins compare every pair of rows, and the second fails on a
   * ranked subquery that gives rowid.
   */
  private static final String FAULTY_RULES = "common_subplan,top_n_window_elimination";

  private final DuckDBConnection connection;
  private final ScratchFolder scratch;
  private final @Nullable List<Path> confinedTo;
  private volatile @Nullable DuckDBPreparedStatement running;
  private volatile boolean cancelled;
  private boolean locked;
  private final Set<String> functions = new HashSet<>();

  private DuckDbEngine(DuckDBConnection connection, ScratchFolder scratch, DuckDbOptions options) {
    this.connection = connection;
    this.scratch = scratch;
    List<Path> allowed = options.confinedTo();
    this.confinedTo = allowed == null ? null : allowed.stream().map(DuckDbEngine::real).toList();
  }

  /** Starts an empty database. */
  public static DuckDbEngine open(DuckDbOptions options) {
    return open("jdbc:duckdb:", options);
  }

  /** Opens the database at a {@code jdbc:duckdb:} URL. */
  public static DuckDbEngine open(String url, DuckDbOptions options) {
    Properties settings = new Properties();
    settings.put("autoinstall_known_extensions", "false");
    settings.put("autoload_known_extensions", "false");
    settings.put(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
    // The driver unpacks itself in that folder too, and would not say what is wrong with it.
    ScratchFolder scratch = ScratchFolder.temporary();
    DuckDbEngine engine;
    try {
      engine =
          new DuckDbEngine(
              (DuckDBConnection) new DuckDBDriver().connect(url, settings), scratch, options);
    } catch (SQLException e) {
      scratch.close();
      throw failure(e);
    }
    try {
      engine.configure(options);
      return engine;
    } catch (RuntimeException e) {
      engine.close();
      throw e;
    }
  }

  private void configure(DuckDbOptions options) {
    execute("SET temp_directory = " + text(scratch.path().resolve("spill").toString()));
    execute("SET TimeZone = 'UTC'");
    // DuckDB 2.0's plan for an as-of join of few rows fails on a query that reads rowid.
    execute("SET asof_loop_join_threshold = 0");
    searchJoinOrders(true);
    execute("SET enable_progress_bar = true; SET enable_progress_bar_print = false");
    String limit = options.memoryLimit();
    if (limit != null) {
      if (!limit.matches("(?i)\\d+(\\.\\d+)? ?[KMGT]i?B?")) {
        throw new TenonException(
            ErrorCode.INVALID_ARGUMENT, limit + " is not an amount of memory; write it as in 2GB");
      }
      execute("SET memory_limit = " + text(limit));
    }
    try {
      DuckDbSpatial.register(connection);
    } catch (SQLException e) {
      throw failure(e);
    }
    if (confinedTo != null) {
      List<Path> allowed = new ArrayList<>(confinedTo);
      allowed.add(scratch.path());
      execute("SET allowed_directories = " + list(allowed, true));
      execute("SET allowed_paths = " + list(allowed, false));
      execute("SET enable_external_access = false; SET lock_configuration = true");
      locked = true;
    }
  }

  /**
   * Whether DuckDB looks for a better order of joins than the written one. A confined engine always
   * does.
   */
  public void searchJoinOrders(boolean search) {
    if (!locked) {
      execute("SET disabled_optimizers = " + text(FAULTY_RULES + (search ? "" : ",join_order")));
    }
  }

  private static String list(List<Path> paths, boolean folders) {
    return paths.stream()
        .filter(path -> Files.isDirectory(path) == folders)
        .map(path -> text(path.toString()))
        .collect(Collectors.joining(", ", "[", "]"));
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      return path.toAbsolutePath().normalize();
    }
  }

  /** Whether the file lies where this engine is confined to, once links are followed. */
  public boolean mayRead(Path file) {
    return confinedTo == null || confinedTo.stream().anyMatch(real(file)::startsWith);
  }

  /** A private folder that lasts as long as the session. */
  public Path scratch() {
    return scratch.path();
  }

  /** A string literal in DuckDB's SQL. */
  public static String text(String value) {
    return Sql.text(value, DIALECT);
  }

  /** A name in DuckDB's SQL. */
  public static String name(Name name) {
    return Sql.name(name, DIALECT);
  }

  private static String name(List<Name> path) {
    return path.stream().map(DuckDbEngine::name).collect(Collectors.joining("."));
  }

  @Override
  public Dialect dialect() {
    return DIALECT;
  }

  @Override
  public Cursor open(String query) {
    cancelled = false;
    try {
      DuckDBPreparedStatement statement = connection.prepare(query);
      running = statement;
      try {
        return new DuckDbCursor(statement, statement.executeQuery());
      } catch (SQLException e) {
        statement.close();
        throw e;
      }
    } catch (SQLException e) {
      if (String.valueOf(e.getMessage()).endsWith(CAUSE_LOST)) {
        throwCause(query, e);
      }
      throw failure(e);
    }
  }

  /** A statement that stores its rows is not streamed, so it fails with the query's own error. */
  private void throwCause(String query, SQLException lost) {
    if (cancelled) {
      throw cancellation(lost);
    }
    createTemporaryTable(STAGED, query);
    dropTable(List.of(STAGED));
  }

  /** The columns that a query would give. It is not run. */
  public List<Column> columnsOf(String query) {
    try (DuckDBPreparedStatement statement = connection.prepare(query)) {
      return DuckDbCursor.columnsOf(statement.getMetaData());
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  @Override
  public void execute(String statement) {
    update(statement);
  }

  /** Runs a statement, and gives the number of rows that it stored or wrote. */
  public long update(String sql) {
    try (DuckDBPreparedStatement statement = connection.prepare(sql)) {
      running = statement;
      statement.execute();
      return statement.getLargeUpdateCount();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  @Override
  public void createTable(List<Name> path, String query) {
    execute("CREATE TABLE " + name(path) + " AS\n" + query);
  }

  @Override
  public void replaceTables(Map<List<Name>, String> queries) {
    execute("BEGIN");
    try {
      queries.forEach(
          (path, query) -> execute("CREATE OR REPLACE TABLE " + name(path) + " AS\n" + query));
    } catch (RuntimeException failure) {
      execute("ROLLBACK");
      throw failure;
    }
    execute("COMMIT");
  }

  @Override
  public void createTemporaryTable(Name name, String query) {
    execute("CREATE OR REPLACE TEMPORARY TABLE " + name(name) + " AS\n" + query);
  }

  @Override
  public void createTemporaryTable(
      Name name, Columns columns, Iterator<List<@Nullable Object>> rows) {
    List<String> casts = new ArrayList<>();
    try (DuckDbTextTable staged = textTable(STAGED)) {
      staged.widen(columns.known().size());
      while (rows.hasNext()) {
        staged.add(rows.next().stream().<@Nullable String>map(ValueText::of).toList());
      }
    }
    for (Column column : columns.known()) {
      SqlType type = column.form() == null ? column.type() : SqlType.VARCHAR;
      String cell = DuckDbTextTable.column(casts.size());
      casts.add(DuckDbValues.fromText(cell, type) + " AS " + name(column.name()));
    }
    createTemporaryTable(name, "SELECT " + String.join(", ", casts) + " FROM " + name(STAGED));
    dropTable(List.of(STAGED));
  }

  /** Gives SQL a function of text, unless it has one of that name. Many threads may call it. */
  public void defineFunction(String name, Function<String, @Nullable String> body) {
    if (!functions.add(name)) {
      return;
    }
    try (var builder = DuckDBFunctions.scalarFunction()) {
      builder
          .withName(name)
          .withParameters(DuckDBColumnType.VARCHAR)
          .withReturnType(DuckDBColumnType.VARCHAR)
          .withVectorizedFunction(
              (input, output) -> {
                for (long row = 0; row < input.rowCount(); row++) {
                  String result =
                      input.vector(0).isNull(row)
                          ? null
                          : body.apply(input.vector(0).getString(row));
                  if (result == null) {
                    output.setNull(row);
                  } else {
                    output.setString(row, result);
                  }
                }
              })
          .register(connection);
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /** Starts a temporary table of text, replacing an earlier one of that name. */
  public DuckDbTextTable textTable(Name name) {
    return new DuckDbTextTable(this, connection, name);
  }

  @Override
  public void dropTable(List<Name> path) {
    execute("DROP TABLE IF EXISTS " + name(path));
  }

  @Override
  public @Nullable Columns describe(List<Name> path) {
    try (Cursor cursor = open("SELECT * FROM " + name(path) + " LIMIT 0")) {
      return Columns.of(cursor.columns());
    } catch (TenonException e) {
      if (e.getMessage().contains("does not exist")) {
        return null;
      }
      throw e;
    }
  }

  /** No other process can change a DuckDB database while it is open. */
  @Override
  public <T> T inSnapshot(Supplier<T> work) {
    return work.get();
  }

  /** How much of the running statement is done, from 0 to 1; negative if that is not known. */
  public double progress() {
    DuckDBPreparedStatement statement = running;
    try {
      return statement == null ? -1 : statement.getQueryProgress().getPercentage() / 100;
    } catch (SQLException e) {
      return -1; // It has just ended.
    }
  }

  @Override
  public void cancel() {
    cancelled = true;
    DuckDBPreparedStatement statement = running;
    try {
      if (statement != null && !statement.isClosed()) {
        statement.cancel();
      }
    } catch (SQLException e) {
      running = null; // It ended by itself.
    }
  }

  @Override
  public void close() {
    try (scratch) {
      connection.close();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private static TenonException cancellation(SQLException e) {
    return new TenonException(ErrorCode.CANCELLED, "the run was cancelled", e);
  }

  static TenonException failure(SQLException e) {
    String message = Objects.requireNonNullElse(e.getMessage(), e.toString());
    if (message.contains("INTERRUPT Error") || ScratchFolder.isShuttingDown()) {
      return cancellation(e);
    }
    String cause =
        message
            .replaceFirst("(?s)^.*\nError: ", "")
            .replaceFirst("(?s)\n\n(LINE \\d|Possible solutions).*", "")
            .strip();
    Matcher ownFunction = FROM_OWN_FUNCTION.matcher(cause);
    if (ownFunction.find()) {
      return new TenonException(ErrorCode.INVALID_DATA, ownFunction.group(1), e);
    }
    Matcher unwritten = UNWRITTEN.matcher(cause);
    if (unwritten.find()) {
      return new TenonException(
          ErrorCode.FILE_ACCESS,
          "cannot write %s (%s); free some space on that disk"
              .formatted(unwritten.group(1), unwritten.group(2)),
          e);
    }
    if (cause.startsWith("Out of Memory")) {
      return new TenonException(
              ErrorCode.ENGINE_FAILED, "DuckDB: " + cause + "; allow it more memory", e)
          .fixedBy(Setting.MEMORY_LIMIT.any());
    }
    return new TenonException(ErrorCode.ENGINE_FAILED, "DuckDB: " + cause, e);
  }
}
