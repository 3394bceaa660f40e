package dev.tenon.runtime.jdbc;

import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.engine.Cursor;
import dev.tenon.engine.Engine;
import dev.tenon.engine.EngineOptions;
import dev.tenon.runtime.ScratchFolder;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** H2, SQLite, or any database behind a JDBC URL. */
public final class JdbcEngine implements Engine {
  private static final String H2_SETTINGS =
      ";TRACE_LEVEL_FILE=0;MAX_COMPACT_TIME=0;DB_CLOSE_ON_EXIT=FALSE";

  private final JdbcSession session;
  private final Connection connection;
  private final ScratchTables scratch;
  private final @Nullable ScratchFolder folder;
  private final Thread onInterrupt = new Thread(this::abandon);
  private boolean inTransaction;

  private JdbcEngine(JdbcSession session, @Nullable ScratchFolder folder) {
    this.session = session;
    this.connection = session.connection;
    this.scratch = new ScratchTables(session);
    this.folder = folder;
    if (!session.vendor.rollsBackTables() || session.vendor.temporary == null) {
      Runtime.getRuntime().addShutdownHook(onInterrupt);
    }
  }

  public static JdbcEngine connect(String url, EngineOptions options) {
    String reached = DatabaseFiles.url(url, options.createsDatabase());
    return new JdbcEngine(new JdbcSession(reached, Secrets.publicPart(url), options), null);
  }

  /** A new, private database that spills to disk, and is gone when it is closed. */
  public static JdbcEngine embedded(Vendor vendor, EngineOptions options) {
    EngineOptions anonymous = options.withEnvironment(Map.of());
    if (vendor == Vendor.SQLITE) {
      return new JdbcEngine(new JdbcSession("jdbc:sqlite:", vendor.dialect, anonymous), null);
    }
    ScratchFolder folder = ScratchFolder.temporary();
    String url = "jdbc:h2:" + folder.path().resolve("db") + H2_SETTINGS;
    return new JdbcEngine(new JdbcSession(url, vendor.dialect, anonymous), folder);
  }

  public Catalog catalog() {
    return session.call(() -> JdbcCatalog.read(session));
  }

  @Override
  public Dialect dialect() {
    return session.dialect;
  }

  @Override
  public Cursor open(String query) {
    return session.open(scratch.visibleIn(query));
  }

  @Override
  public void execute(String statement) {
    session.execute(statement);
  }

  @Override
  public void createTable(List<Name> path, String query) {
    session.execute(scratch.asQuery(null, path, query));
  }

  @Override
  public synchronized void replaceTables(Map<List<Name>, String> queries) {
    if (!session.vendor.rollsBackTables()) {
      new TableSwap(this, session.vendor).replace(queries);
      return;
    }
    inSnapshot(
        () -> {
          queries.forEach(
              (path, query) -> {
                dropTable(path);
                createTable(path, query);
              });
          return true;
        });
  }

  @Override
  public void createTemporaryTable(Name name, String query) {
    if (inTransaction) {
      scratch.createInSnapshot(name, query);
    } else {
      scratch.create(name, query);
    }
  }

  @Override
  public void createTemporaryTable(
      Name name, Columns columns, Iterator<List<@Nullable Object>> rows) {
    scratch.create(name, columns, rows);
  }

  @Override
  public void index(Name table, Name column) {
    scratch.index(table, column);
  }

  @Override
  public void dropTable(List<Name> path) {
    if ((path.size() > 1 || !scratch.drop(path.get(0))) && describe(path) != null) {
      session.execute("DROP TABLE " + session.sql(path));
    }
  }

  @Override
  public @Nullable Columns describe(List<Name> path) {
    // Any failed statement spoils a PostgreSQL transaction.
    Savepoint before =
        inTransaction && session.vendor == Vendor.POSTGRES
            ? session.call(connection::setSavepoint)
            : null;
    try (Cursor none = open("SELECT * FROM " + session.sql(path) + " WHERE 1 = 0")) {
      return Columns.of(none.columns());
    } catch (TenonException e) {
      if (before != null) {
        act(() -> connection.rollback(before));
      }
      if (e.code() == ErrorCode.ENGINE_FAILED && JdbcCatalog.meansNoSuchTable(e)) {
        return null;
      }
      throw e;
    }
  }

  @Override
  public <T> T inSnapshot(Supplier<T> work) {
    int level = session.vendor.snapshotIsolation();
    if (inTransaction || level == Connection.TRANSACTION_NONE) {
      return work.get();
    }
    act(
        () -> {
          connection.setTransactionIsolation(level);
          connection.setAutoCommit(false);
        });
    inTransaction = true;
    T result;
    try {
      result = work.get();
      act(connection::commit);
    } catch (RuntimeException | Error failure) {
      try {
        endTransaction(connection::rollback);
      } catch (TenonException lostConnection) {
        failure.addSuppressed(lostConnection);
      }
      throw failure;
    }
    endTransaction(() -> {});
    return result;
  }

  private void endTransaction(Action ending) {
    inTransaction = false;
    try {
      act(ending);
    } finally {
      act(() -> connection.setAutoCommit(true));
    }
  }

  @Override
  public boolean hasSnapshots() {
    // Making an ordinary table ends a transaction in MySQL and Oracle.
    return session.vendor.snapshotIsolation() != Connection.TRANSACTION_NONE
        && session.vendor != Vendor.MYSQL
        && session.vendor != Vendor.ORACLE;
  }

  @Override
  public void cancel() {
    session.cancel();
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(onInterrupt);
    } catch (IllegalStateException shuttingDown) {
      return;
    }
    release();
  }

  private void abandon() {
    cancel();
    try {
      release();
    } catch (TenonException e) {
      System.err.println(e.getMessage());
    }
  }

  /** Waits for {@link #replaceTables}, so that an interrupt leaves all the old or all the new. */
  private synchronized void release() {
    try (folder) {
      try {
        scratch.clear();
      } finally {
        act(connection::close);
      }
    }
  }

  private interface Action {
    void run() throws SQLException;
  }

  private void act(Action action) {
    session.call(
        () -> {
          action.run();
          return true;
        });
  }
}
