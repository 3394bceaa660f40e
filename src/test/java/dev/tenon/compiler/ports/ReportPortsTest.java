package dev.tenon.compiler.ports;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.catalog.Catalog;
import dev.tenon.dialect.Dialect;
import dev.tenon.spec.JoinSpec;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The summary and violations ports. */
class ReportPortsTest {
  private static final int CHAINS = Integer.getInteger("chains", 30);
  private static final String TWO_TABLES =
      "version: 1\ninputs: [{table: a, columns: {k: INTEGER, v: INTEGER}}, {table: b, columns: {k: INTEGER, v: INTEGER}}]\n";

  static Stream<Arguments> engines() {
    return Stream.of(
            Arguments.of("duckdb", "jdbc:duckdb:"),
            Arguments.of("h2", "jdbc:h2:mem:"),
            Arguments.of("sqlite", "jdbc:sqlite::memory:"),
            Arguments.of("postgres", System.getenv("TENON_TEST_POSTGRES")),
            Arguments.of("mariadb", System.getenv("TENON_TEST_MARIADB")))
        .filter(engine -> engine.get()[1] != null);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("engines")
  void agreeWithNestedLoops(String dialect, String url) throws SQLException {
    try (Connection engine = DriverManager.getConnection(url)) {
      for (int seed = 0; seed < CHAINS; seed++) {
        RandomChain chain = new RandomChain(seed);
        execute(engine, chain.statements().toArray(String[]::new));
        String spec =
            chain.spec() + "expect: {relationship: one-to-one, no_rejects: [in1], max_rows: 3}";
        JoinPlan plan = plan(spec);
        assertThat(rows(engine, plan.sql(Dialect.of(dialect), Port.SUMMARY)))
            .as("seed %d\n%s", seed, spec)
            .isEqualTo(chain.summary());

        List<String> broken = rows(engine, plan.sql(Dialect.of(dialect), Port.VIOLATIONS));
        assertThat(
                List.of(
                    found(broken, "one-to-one") > 0,
                    found(broken, "no_rejects"),
                    found(broken, "max_rows")))
            .as("seed %d\n%s", seed, spec)
            .isEqualTo(
                List.of(
                    chain.leftMultiplies() || chain.rightMultiplies(),
                    chain.rejected(1),
                    chain.resultRows() > 3 ? chain.resultRows() : 0));
      }
      execute(
          engine,
          Stream.of(0, 1, 2, 3)
              .map(n -> "DROP TABLE IF EXISTS report_test" + n)
              .toArray(String[]::new));
    }
  }

  private static long found(List<String> violations, String expectation) {
    return violations.stream()
        .map(row -> row.split(" "))
        .filter(row -> row[0].equals(expectation))
        .mapToLong(row -> Long.parseLong(row[row.length - 2]))
        .sum();
  }

  @Test
  void relationshipIsJudgedOnActualMatches() throws SQLException {
    String a = "(1, 0), (1, 0), (2, 0), (NULL, 0), (NULL, 0)";
    String b = "(1, 0), (7, 0), (7, 0), (NULL, 0), (NULL, 0)";
    assertThat(
            run(a, b, "simple: {match: [k]}\nexpect: {relationship: many-to-one}", Port.VIOLATIONS))
        .isEmpty();
    assertThat(
            run(a, b, "simple: {match: [k]}\nexpect: {relationship: one-to-many}", Port.VIOLATIONS))
        .containsExactly("one-to-many in1 1 2 1");
    assertThat(
            run(
                a,
                b,
                "simple: {match: [{left: k, op: '<=>', right: k}]}\nexpect: {relationship: many-to-one}",
                Port.VIOLATIONS))
        .containsExactly("many-to-one in0 null 2 1");
  }

  @Test
  void violationsNameTheKeysOfEachExpectation() throws SQLException {
    String spec =
        "simple: {match: [k]}\nexpect: {relationship: many-to-one, no_rejects: [in0, in1], max_rows: 1}";
    assertThat(plan(TWO_TABLES + spec).columns(Port.VIOLATIONS).names())
        .containsExactly("expectation", "input", "in0_k", "in1_k", "found", "allowed");
    assertThat(run("(1, 0), (2, 0), (2, 1)", "(1, 0), (1, 1), (3, 0)", spec, Port.VIOLATIONS))
        .containsExactlyInAnyOrder(
            "many-to-one in0 1 null 2 1",
            "no_rejects in0 2 null 2 0",
            "no_rejects in1 null 3 1 0",
            "max_rows out null null 2 1");
  }

  @Test
  void nothingExpectedBreaksNothing() throws SQLException {
    assertThat(run("(1, 0)", "(2, 0)", "simple: {match: [k]}", Port.VIOLATIONS)).isEmpty();
  }

  @Test
  void anAsOfRowHasOnePartner() throws SQLException {
    String spec =
        "advanced: {joins: [{input: in1, type: asof, condition: in0.k = in1.k AND in0.v >= in1.v}]}";
    assertThat(run("(1, 5), (1, 6), (1, 6), (1, 0)", "(1, 1), (1, 4), (1, 9)", spec, Port.SUMMARY))
        .containsExactly("in0 4 3 1 0 1 3", "in1 3 1 2 0 3 3");
  }

  @Test
  void aKeyWithAMillionRowsOnEachSideIsCountedWithoutItsPairs() throws SQLException {
    try (Connection engine = DriverManager.getConnection("jdbc:duckdb:")) {
      execute(
          engine,
          "CREATE VIEW a AS SELECT 1 AS k, range::INTEGER AS v FROM range(1000000)",
          "CREATE VIEW b AS FROM a");
      assertThat(
              rows(
                  engine,
                  plan(TWO_TABLES + "simple: {match: [k]}")
                      .sql(Dialect.of("duckdb"), Port.SUMMARY)))
          .first()
          .isEqualTo("in0 1000000 1000000 0 0 1000000 1000000000000");
    }
  }

  @Test
  void theResultOfSqlTextIsCountedAfterItsGroupingAndLimit() throws SQLException {
    String ddl = "CREATE TABLE a (k INTEGER); CREATE TABLE b (k INTEGER)";
    try (Connection engine = DriverManager.getConnection("jdbc:h2:mem:")) {
      execute(
          engine, ddl, "INSERT INTO a VALUES (1), (1), (2), (3)", "INSERT INTO b VALUES (1), (2)");
      Map<String, Integer> expected =
          Map.of(
              "SELECT a.k, b.k FROM a, b WHERE a.k = b.k GROUP BY 1, 2", 2,
              "SELECT DISTINCT * FROM a JOIN b ON a.k = b.k", 2,
              "SELECT a.k FROM a JOIN b USING (k) ORDER BY 1 LIMIT 1", 1,
              "WITH c AS (SELECT k FROM b) SELECT * FROM a JOIN c ON a.k = c.k", 3);
      for (var query : expected.entrySet()) {
        JoinPlan plan =
            Tenon.create(Catalog.fromDdl(ddl)).parse(query.getKey(), Dialect.of("duckdb"));
        assertThat(rows(engine, plan.sql(Dialect.of("h2"), Port.SUMMARY)))
            .first()
            .isEqualTo("a 4 3 1 0 1 " + query.getValue());
      }
    }
  }

  @Test
  void compileForEveryDialect() {
    JoinPlan plan =
        plan(
            TWO_TABLES
                + "simple: {type: left, match: [k]}\nexpect: {relationship: one-to-one, no_rejects: [in1], max_rows: 5}");
    for (String dialect : Dialect.names()) {
      assertThat(plan.sql(Dialect.of(dialect), Port.SUMMARY)).contains("most_partners");
      assertThat(plan.sql(Dialect.of(dialect), Port.VIOLATIONS))
          .contains("one-to-one", "no_rejects", "max_rows");
    }
  }

  private static JoinPlan plan(String spec) {
    return Tenon.create().plan(JoinSpec.parse(spec));
  }

  private static List<String> run(String a, String b, String join, Port port) throws SQLException {
    try (Connection engine = DriverManager.getConnection("jdbc:duckdb:")) {
      execute(
          engine, "CREATE TABLE a (k, v) AS VALUES " + a, "CREATE TABLE b (k, v) AS VALUES " + b);
      return rows(engine, plan(TWO_TABLES + join).sql(Dialect.of("duckdb"), port));
    }
  }

  private static void execute(Connection engine, String... statements) throws SQLException {
    for (String sql : statements) {
      try (Statement statement = engine.createStatement()) {
        statement.execute(sql);
      }
    }
  }

  private static List<String> rows(Connection engine, String query) {
    List<String> rows = new ArrayList<>();
    try (Statement statement = engine.createStatement();
        ResultSet results = statement.executeQuery(query)) {
      while (results.next()) {
        List<String> values = new ArrayList<>();
        for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
          values.add(String.valueOf(results.getObject(column)));
        }
        rows.add(String.join(" ", values));
      }
    } catch (SQLException e) {
      throw new AssertionError(e.getMessage().lines().findFirst().orElse("") + "\n" + query, e);
    }
    return rows;
  }
}
