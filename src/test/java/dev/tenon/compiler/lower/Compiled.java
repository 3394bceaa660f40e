package dev.tenon.compiler.lower;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.catalog.Catalog;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;

/** Compiles queries over a few small tables, and runs them on the embedded engines. */
final class Compiled {
  static final List<String> ENGINES = List.of("duckdb", "h2", "sqlite");

  private static final String DDL =
      """
      CREATE TABLE l (k INTEGER, a VARCHAR(9));
      CREATE TABLE r (k INTEGER, b VARCHAR(9));
      CREATE TABLE t (k INTEGER, n INTEGER);
      CREATE TABLE days (k INTEGER, d DATE);
      CREATE TABLE codes (c CHAR(3), v VARCHAR(3));
      CREATE TABLE sales (net DECIMAL(6,2), tax DECIMAL(6,2), total DECIMAL(6,2), ts TIMESTAMP);
      CREATE TABLE f (x DOUBLE PRECISION, c CHAR(3), d DATE, ts TIMESTAMP)
      """;
  private static final String ROWS =
      """
      INSERT INTO l VALUES (1, 'x'), (2, 'y'), (2, 'y'), (NULL, 'z');
      INSERT INTO r VALUES (2, 'p'), (3, 'q'), (NULL, 'n');
      INSERT INTO days VALUES (1, '2024-01-31'), (2, '2024-02-01');
      INSERT INTO codes VALUES ('x', 'x ');
      INSERT INTO sales VALUES (0.1, 0.2, 0.3, '2024-01-31 00:00:00'), (0.2, 0.1, 0.6, NULL);
      INSERT INTO t VALUES (1, 10), (3, 30), (3, 31)
      """;
  private static final Tenon TYPED = Tenon.create(Catalog.fromDdl(DDL));

  private final JoinPlan plan;
  private final Port port;

  private Compiled(JoinPlan plan, Port port) {
    this.plan = plan;
    this.port = port;
  }

  static Compiled typed(String sql) {
    return of(TYPED, "duckdb", sql);
  }

  static Compiled typed(String dialect, String sql) {
    return of(TYPED, dialect, sql);
  }

  static Compiled untyped(String sql) {
    return of(Tenon.create(), "duckdb", sql);
  }

  static Compiled of(Tenon tenon, String dialect, String sql) {
    return new Compiled(tenon.parse(sql, Dialect.of(dialect)), Port.OUT);
  }

  static Tenon tenon() {
    return TYPED;
  }

  Compiled port(String name) {
    return new Compiled(plan, Port.of(name));
  }

  /** The SQL on one line. */
  String sql(String dialect) {
    return plan.sql(Dialect.of(dialect), port)
        .replaceAll("\\(\n *", "(")
        .replaceAll("\n *\\)", ")")
        .replaceAll("\n *", " ");
  }

  /** Checks the rows, each as its values with commas between, on every embedded engine. */
  Compiled gives(String... rows) {
    for (String engine : ENGINES) {
      assertThat(rows(engine)).as("%s: %s", engine, sql(engine)).containsExactlyInAnyOrder(rows);
    }
    return this;
  }

  List<String> rows(String engine) {
    return run(engine, plan.sql(Dialect.of(engine), port));
  }

  void givesOnDuckDb(String... rows) {
    assertThat(rows("duckdb")).containsExactlyInAnyOrder(rows);
  }

  /** Checks that a user's dialect with those keys, a child of DuckDB's, gives the rows too. */
  Compiled givesWith(String keys, String... rows) {
    Dialect dialect =
        Dialect.parse(new SourceText("mine.yaml", "name: mine\nextends: duckdb\n" + keys));
    String sql = plan.sql(dialect, port);
    assertThat(run("duckdb", sql)).as(sql).containsExactlyInAnyOrder(rows);
    return this;
  }

  void isRefused(String dialect, ErrorCode code, String words) {
    assertThatThrownBy(() -> sql(dialect))
        .isInstanceOfSatisfying(TenonException.class, e -> assertThat(e.code()).isEqualTo(code))
        .hasMessageContaining(words);
  }

  private static List<String> run(String engine, String sql) {
    String url =
        Map.of("duckdb", "jdbc:duckdb:", "h2", "jdbc:h2:mem:", "sqlite", "jdbc:sqlite::memory:")
            .get(engine);
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      for (String setup : (DDL + ";" + ROWS).split(";", 0)) {
        statement.execute(setup);
      }
      List<String> rows = new ArrayList<>();
      ResultSet result = statement.executeQuery(sql);
      while (result.next()) {
        StringJoiner row = new StringJoiner(",");
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(Objects.toString(result.getString(i), "-"));
        }
        rows.add(row.toString());
      }
      return rows;
    } catch (SQLException e) {
      throw new AssertionError(engine + " refused " + sql, e);
    }
  }
}
