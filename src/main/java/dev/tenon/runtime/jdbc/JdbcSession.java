package dev.tenon.runtime.jdbc;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.JdbcFeature;
import dev.tenon.compiler.emit.Sql;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.engine.Cursor;
import dev.tenon.engine.EngineOptions;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A connection that runs statements, and whose failures show no password. */
final class JdbcSession {
  /** Work with the driver. */
  interface Call<T> {
    T run() throws SQLException;
  }

  private static final int FETCHED_AT_ONCE = 10_000;

  /** Whose file says how to treat the connection. The SQL may be of another dialect. */
  final DialectModel database;

  final Dialect dialect;
  final Connection connection;
  private final String shown;
  private final String vendor;
  private final Secrets secrets;
  private volatile @Nullable Statement running;
  private volatile boolean cancelled;

  JdbcSession(String url, String shown, EngineOptions options) {
    this.shown = shown;
    DialectModel given = options.dialect() == null ? null : DialectModel.of(options.dialect());
    DialectModel known = JdbcUrls.dialectOf(url);
    database =
        given != null && JdbcUrls.reaches(url, given)
            ? given
            : Objects.requireNonNullElseGet(known, DialectModel::standard);
    vendor = known == null ? "OTHER" : known.name().toUpperCase(Locale.ROOT);
    String password = variable("TENON_PASSWORD", options);
    secrets = new Secrets(url, password);
    Properties properties = new Properties();
    for (String pair : StringUtils.split(database.jdbc().driverProperties())) {
      properties.put(StringUtils.substringBefore(pair, '='), StringUtils.substringAfter(pair, '='));
    }
    String user = variable("TENON_USER", options);
    if (user != null && !url.matches("(?is).*[?&;]user=.*")) {
      properties.put("user", user);
    }
    if (password != null) {
      properties.put("password", password);
    }
    var driver = call(() -> Drivers.find(url, options));
    dialect = given != null ? given : required(known);
    connection = call(() -> driver.connect(url, properties));
    if (!database.jdbc().sessionSetup().isEmpty()) {
      execute(database.jdbc().sessionSetup());
    }
  }

  private Dialect required(@Nullable Dialect known) {
    if (known == null) {
      throw new TenonException(
              ErrorCode.UNKNOWN_DIALECT,
              shown + " does not tell which SQL it speaks; name its dialect")
          .fixedBy(Setting.ENGINE_DIALECT.any());
    }
    return known;
  }

  /** TENON_PASSWORD_POSTGRES, say, and failing that TENON_PASSWORD. An empty one is none. */
  private @Nullable String variable(String name, EngineOptions options) {
    String value =
        options.environment().getOrDefault(name + "_" + vendor, options.environment().get(name));
    return value == null || value.isEmpty() ? null : value;
  }

  /** Runs the work. A failure keeps no cause, as the cause's text has not been cleaned. */
  <T> T call(Call<T> work) {
    try {
      return work.run();
    } catch (TenonException e) {
      throw e;
    } catch (SQLException | RuntimeException e) {
      if (cancelled) {
        cancelled = false;
        throw new TenonException(ErrorCode.CANCELLED, "the query was cancelled");
      }
      String message = e.getMessage() == null ? e.toString() : e.getMessage();
      // H2 appends the whole statement.
      message = message.replaceFirst("(?s); SQL statement:.*", "");
      throw new TenonException(ErrorCode.ENGINE_FAILED, shown + ": " + secrets.removeFrom(message));
    }
  }

  void execute(String sql) {
    call(
        () -> {
          try (Statement statement = start()) {
            return statement.execute(sql);
          }
        });
  }

  void execute(String sql, List<@Nullable Object> parameters) {
    call(
        () -> {
          try (PreparedStatement statement = connection.prepareStatement(sql)) {
            running = statement;
            for (int i = 0; i < parameters.size(); i++) {
              Object value = parameters.get(i);
              if (value == null && database.has(JdbcFeature.CASTS_PARAMETERS)) {
                statement.setString(i + 1, null);
              } else {
                statement.setObject(i + 1, value);
              }
            }
            return statement.execute();
          }
        });
  }

  Cursor open(String query) {
    return call(
        () -> {
          Statement statement = start();
          try {
            statement.setFetchSize(FETCHED_AT_ONCE);
            return new ResultCursor(statement, statement.executeQuery(query));
          } catch (SQLException | RuntimeException e) {
            statement.close();
            throw e;
          }
        });
  }

  private Statement start() throws SQLException {
    Statement statement = connection.createStatement();
    if (!database.has(JdbcFeature.DYNAMIC_TYPES)) {
      statement.setEscapeProcessing(false);
    }
    cancelled = false;
    running = statement;
    return statement;
  }

  void cancel() {
    Statement statement = running;
    try {
      if (statement != null && !statement.isClosed()) {
        cancelled = true;
        statement.cancel();
      }
    } catch (SQLException finishedMeanwhile) {
      cancelled = false;
    }
  }

  String sql(Name name) {
    return Sql.name(name, dialect);
  }

  String sql(List<Name> path) {
    return path.stream().map(this::sql).collect(Collectors.joining("."));
  }

  /** A name as the database stores it: plain if it would be found without quotes. */
  Name stored(String name) {
    String folded = DialectModel.of(dialect).naming().fold().apply(name);
    return new Name(name, !folded.equals(name));
  }

  private final class ResultCursor implements Cursor {
    private final Statement statement;
    private final ResultSet result;
    private final List<Column> columns = new ArrayList<>();
    private @Nullable Boolean hasNext;

    ResultCursor(Statement statement, ResultSet result) throws SQLException {
      this.statement = statement;
      this.result = result;
      ResultSetMetaData about = result.getMetaData();
      for (int i = 1; i <= about.getColumnCount(); i++) {
        boolean sized = !database.has(JdbcFeature.DYNAMIC_TYPES);
        columns.add(
            new Column(
                stored(about.getColumnLabel(i)),
                ColumnTypes.read(
                    about.getColumnType(i),
                    about.getColumnTypeName(i),
                    sized ? about.getPrecision(i) : 0,
                    sized ? about.getScale(i) : 0,
                    database)));
      }
    }

    @Override
    public List<Column> columns() {
      return columns;
    }

    @Override
    public boolean hasNext() {
      if (hasNext == null) {
        hasNext = call(result::next);
      }
      return hasNext;
    }

    @Override
    public List<@Nullable Object> next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      hasNext = null;
      return call(
          () -> {
            List<@Nullable Object> row = new ArrayList<>(columns.size());
            for (int i = 0; i < columns.size(); i++) {
              row.add(JdbcValues.read(result, i + 1, columns.get(i), database));
            }
            return row;
          });
    }

    @Override
    public void close() {
      call(
          () -> {
            statement.close();
            return true;
          });
    }
  }
}
