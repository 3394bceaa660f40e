package dev.tenon.runtime.jdbc;

import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.JdbcFeature;
import dev.tenon.compiler.dialect.JdbcRules;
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
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** H2, SQLite, or any database behind a JDBC URL. */
public final class JdbcEngine implements Engine {
  private static final String H2_SETTINGS =
      ";TRACE_LEVEL_FILE=0;MAX_COMPACT_TIME=0;DB_CLOSE_ON_EXIT=FALSE";

  private static final int H2_SNAPSHOT = 6;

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
    if (!session.database.has(JdbcFeature.TRANSACTIONAL_DDL)
        || !session.database.jdbc().hasTemporaryTables()) {
      Runtime.getRuntime().addShutdownHook(onInterrupt);
    }
  }

  public static JdbcEngine connect(String url, EngineOptions options) {
    String reached = DatabaseFiles.url(url, options.createsDatabase());
    return new JdbcEngine(new JdbcSession(reached, Secrets.publicPart(url), options), null);
  }

  /** A new, private database that spills to disk, and is gone when it is closed. */
  public static JdbcEngine embeddedSqlite(EngineOptions options) {
    return new JdbcEngine(
        new JdbcSession("jdbc:sqlite:", "sqlite", options.withEnvironment(Map.of())), null);
  }

  /** As {@link #embeddedSqlite}. */
  public static JdbcEngine embeddedH2(EngineOptions options) {
    ScratchFolder folder = ScratchFolder.temporary();
    String url = "jdbc:h2:" + folder.path().resolve("db") + H2_SETTINGS;
    return new JdbcEngine(new JdbcSession(url, "h2", options.withEnvironment(Map.of())), folder);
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
  public long count(String query) {
    return Engine.super.count(nestable(query));
  }

  /**
   * The query without the words that lift a limit on recursion. They can only start a statement,
   * and the session has no such limit.
   */
  private String nestable(String query) {
    return StringUtils.removeStart(query, DialectModel.of(dialect()).queries().recursionPrefix());
  }

  @Override
  public void execute(String statement) {
    session.execute(statement);
  }

  @Override
  public void createTable(List<Name> path, String query) {
    session.execute(scratch.asQuery(false, path, nestable(query)));
  }

  @Override
  public synchronized void replaceTables(Map<List<Name>, String> queries) {
    if (!session.database.has(JdbcFeature.TRANSACTIONAL_DDL)) {
      new TableSwap(this, session.database).replace(queries);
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
      scratch.createInSnapshot(name, nestable(query));
    } else {
      scratch.create(name, nestable(query));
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

    Savepoint before =
        inTransaction && session.database.has(JdbcFeature.ERRORS_END_TRANSACTION)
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
    int level =
        switch (session.database.jdbc().snapshot()) {
          case NONE -> Connection.TRANSACTION_NONE;
          case REPEATABLE_READ -> Connection.TRANSACTION_REPEATABLE_READ;
          case H2_SNAPSHOT -> H2_SNAPSHOT;
          case SERIALIZABLE -> Connection.TRANSACTION_SERIALIZABLE;
        };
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
    return session.database.jdbc().snapshot() != JdbcRules.Snapshot.NONE
        && !session.database.has(JdbcFeature.DDL_ENDS_SNAPSHOT);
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
