package dev.tenon.compiler.calcite;

import static dev.tenon.compiler.calcite.Fixture.DUCKDB;
import static dev.tenon.compiler.calcite.Fixture.OUT;
import static dev.tenon.compiler.calcite.Fixture.TENON;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.compiler.CompiledJoin;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelVisitor;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.rel2sql.RelToSqlConverter;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.sql.SqlDialect;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.dialect.DuckDBSqlDialect;
import org.apache.calcite.tools.RelRunners;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The reference for each query is DuckDB, running the text as it stands. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ToRelTest {
  private final Fixture fixture = new Fixture();

  ToRelTest() throws SQLException {}

  @AfterAll
  void close() throws SQLException {
    fixture.close();
  }

  static Stream<String> joins() {
    return """
        SELECT * FROM emp e JOIN dept d ON e.dept = d.id
        SELECT e.name, d.name FROM emp e LEFT JOIN dept d ON e.dept = d.id AND d.name <> 'Ash'
        SELECT e.id, d.id FROM emp e RIGHT JOIN dept d ON e.name IS NOT DISTINCT FROM d.name OR e.id < 2
        SELECT dept, pct, id FROM emp FULL JOIN rate USING (dept)
        SELECT e.id, d.name, r.pct FROM emp e, dept d LEFT JOIN rate r ON r.dept = d.id WHERE e.id IN (1, 3)
        SELECT e.id, r.pct FROM emp e LEFT JOIN (dept d JOIN rate r ON r.dept = d.id) ON e.dept = r.dept
        SELECT e.* FROM emp e SEMI JOIN rate r ON e.dept = r.dept
        SELECT e.id, d.name FROM emp e ANTI JOIN rate r ON e.dept = r.dept CROSS JOIN dept d
        SELECT * EXCLUDE (pay, hired) REPLACE (id + 1 AS id) FROM emp WHERE pay BETWEEN 0 AND 150
        SELECT dept, count(*), sum(pay), min(name) FROM emp GROUP BY dept HAVING count(pay) > 0
        SELECT dept + 1 AS d, count(DISTINCT pay) FROM emp GROUP BY dept + 1 ORDER BY max(id) LIMIT 2
        SELECT DISTINCT pay FROM emp ORDER BY pay DESC NULLS FIRST LIMIT 2 OFFSET 1
        SELECT CASE WHEN pay > 150 THEN 'high' WHEN pay > 0 THEN 'x' END, coalesce(dept, -id), CAST(pay AS INTEGER) FROM emp
        SELECT name FROM emp UNION SELECT name FROM dept EXCEPT SELECT 'Elm' UNION SELECT '日本'
        WITH t AS (SELECT dept FROM emp WHERE id > 1) SELECT * FROM t a JOIN t b ON a.dept = b.dept
        SELECT id FROM emp e WHERE EXISTS (SELECT 1 FROM rate r WHERE r.dept = e.dept AND pct > 2)
        """
        .lines();
  }

  static Stream<String> queries() {
    return Stream.concat(
        joins(),
        """
        SELECT id, (SELECT max(pct) FROM rate r WHERE r.dept = e.dept) FROM emp e
        SELECT id FROM emp WHERE dept NOT IN (SELECT dept FROM rate WHERE pct < 3)
        SELECT e.id, x.n FROM emp e LEFT JOIN LATERAL (SELECT pct + e.id AS n FROM rate r WHERE r.dept = e.dept) x ON TRUE
        SELECT dept, name, count(*) FILTER (WHERE id > 1) FROM emp GROUP BY ROLLUP (dept, name)
        SELECT id, sum(id) OVER (PARTITION BY dept ORDER BY id), rank() OVER (ORDER BY pay DESC) FROM emp
        SELECT id, count(*) FILTER (WHERE pay > 0) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) FROM emp
        SELECT dept, pct FROM rate QUALIFY row_number() OVER (PARTITION BY dept ORDER BY since DESC) = 1
        SELECT dept, sum(count(*)) OVER (ORDER BY dept) FROM emp GROUP BY 1
        SELECT * FROM (VALUES (1, 'a'), (2, 'long'), (NULL, NULL)) v (n, t)
        SELECT upper(name), abs(pay), length(name), name || '!', name LIKE 'A%', id % 2, nullif(id, 5) FROM emp
        SELECT 123456789012345678901234567890123456.78, '日本語', DATE '2024-02-29'
        """
            .lines());
  }

  private static RelNode rel(String sql) {
    RelNode rel = TENON.parse(sql, DUCKDB).rel(OUT);
    new RelVisitor() {
      @Override
      public void visit(RelNode node, int ordinal, @Nullable RelNode parent) {
        assertThat(node.getClass().getName())
            .matches("org.apache.calcite.rel.(logical.Logical.*|core.Uncollect)");
        assertThat(node.isValid(Litmus.THROW, null)).isTrue();
        super.visit(node, ordinal, parent);
      }
    }.go(rel);
    return rel;
  }

  private static List<String> runInCalcite(String sql) throws SQLException {
    try (PreparedStatement statement = RelRunners.run(rel(Fixture.withRows(sql)))) {
      return Fixture.rows(statement.executeQuery());
    }
  }

  @ParameterizedTest
  @MethodSource("queries")
  void calciteRunsItToTheSameRows(String sql) throws SQLException {
    assertThat(runInCalcite(sql)).isEqualTo(fixture.rows(sql));
  }

  @ParameterizedTest
  @MethodSource("queries")
  void itComesBackWithTheSameRows(String sql) throws SQLException {
    assertThat(fixture.rows(TENON.plan(rel(sql)).sql(DUCKDB))).isEqualTo(fixture.rows(sql));
  }

  @ParameterizedTest
  @MethodSource("joins")
  void calciteWritesItAsSql(String sql) throws SQLException {
    SqlDialect dialect = DuckDBSqlDialect.DEFAULT;
    SqlNode written = new RelToSqlConverter(dialect).visitRoot(rel(sql)).asStatement();
    assertThat(fixture.rows(written.toSqlString(dialect).getSql())).isEqualTo(fixture.rows(sql));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {"rejects.d; 20|Ash,30|Idle,null|None", "rejects.r; 20|2020-01-01|3,null|null|4"})
  void theRejectsOfAChainComeBack(String port, String rows) throws SQLException {
    String sql =
        "SELECT 1 FROM dept d JOIN emp e ON e.dept = d.id AND e.pay > 0 JOIN rate r ON r.dept = e.dept";
    RelNode rel = TENON.parse(sql, DUCKDB).rel(Port.of(port));
    assertThat(String.join(",", fixture.rows(TENON.plan(rel).sql(DUCKDB)))).isEqualTo(rows);
  }

  @Test
  void theSummaryComesBack() throws SQLException {
    JoinPlan plan = TENON.parse("SELECT 1 FROM dept d JOIN emp e ON e.dept = d.id", DUCKDB);
    assertThat(fixture.rows(TENON.plan(plan.rel(Port.SUMMARY)).sql(DUCKDB)))
        .hasSize(2)
        .isEqualTo(fixture.rows(plan.sql(DUCKDB, Port.SUMMARY)));
  }

  @Test
  void textThatACollationComparesIsRefused() {
    Dialect mysql = Dialect.of("mysql");
    assertThat(TENON.parse("SELECT 1 FROM emp e JOIN dept d ON e.dept = d.id", mysql).rel(OUT))
        .isInstanceOf(Project.class);
    assertThatThrownBy(
            () -> TENON.parse("SELECT 1 FROM emp JOIN dept USING (name)", mysql).rel(OUT))
        .hasMessageContaining("needs-collation");
  }

  @Test
  void aRecursiveCteRuns() throws SQLException {
    assertThat(
            runInCalcite(
                "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3) SELECT i FROM n"))
        .containsExactly("1", "2", "3");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT d.name, u.x FROM dept d, UNNEST([d.id, 1]) AS u (x)",
        "SELECT e.id, r.pct FROM emp e ASOF LEFT JOIN rate r ON e.dept = r.dept AND e.hired >= r.since"
      })
  void anUnnestOrAsofJoinRunsAndComesBack(String sql) throws SQLException {
    assertThat(runInCalcite(sql)).isEqualTo(fixture.rows(sql));
    assertThat(fixture.rows(TENON.plan(rel(sql)).sql(DUCKDB))).isEqualTo(fixture.rows(sql));
  }

  @Test
  void calcitesRulesFire() throws SQLException {
    String sql =
        "SELECT e.name FROM emp e LEFT JOIN dept d ON e.dept = d.id WHERE d.name = 'Sales'";
    HepPlanner planner =
        new HepPlanner(
            HepProgram.builder()
                .addRuleInstance(CoreRules.FILTER_INTO_JOIN)
                .addRuleInstance(CoreRules.PROJECT_JOIN_TRANSPOSE)
                .build());
    planner.setRoot(rel(sql));
    RelNode rewritten = planner.findBestExp();
    assertThat(RelOptUtil.toString(rewritten))
        .containsSubsequence("joinType=[inner]", "LogicalFilter");
    assertThat(fixture.rows(TENON.plan(rewritten).sql(DUCKDB))).containsExactly("Ash", "Birch");
  }

  @Test
  void subqueriesComeBackFromCalcitesJoins() throws SQLException {
    String sql =
        "SELECT id, (SELECT name FROM dept d WHERE d.id = e.dept) FROM emp e WHERE dept NOT IN (SELECT dept FROM rate WHERE pct = 3)";
    HepPlanner planner =
        new HepPlanner(
            HepProgram.builder()
                .addRuleInstance(CoreRules.FILTER_SUB_QUERY_TO_CORRELATE)
                .addRuleInstance(CoreRules.PROJECT_SUB_QUERY_TO_CORRELATE)
                .build());
    planner.setRoot(rel(sql));
    assertThat(fixture.rows(TENON.plan(planner.findBestExp()).sql(DUCKDB)))
        .containsExactly("1|Sales", "2|Sales", "5|null", "5|null");
  }

  @Test
  void aWideningPastTheEnginesDigitsIsDropped() throws SQLException {
    RelNode wide = rel("SELECT CAST(pay AS DECIMAL(60,10)) FROM emp WHERE id = 2");
    assertThat(fixture.rows(TENON.plan(wide).sql(DUCKDB))).containsExactly("200.25");
  }

  @Test
  void theTextShowsEveryKindOfConstant() {
    String sql =
        "SELECT 1.50, 1e400, TRUE, NULL, DATE '2024-02-29', TIME '10:00:01.5', extract(YEAR FROM hired) FROM emp";
    assertThat(TENON.parse(sql, DUCKDB).explain())
        .contains("1.50", "1e400", "true", "NULL", "2024-02-29", "10:00:01.5", "YEAR");
  }

  @Test
  void whatWasTypedIsKept() {
    assertThat(RelOptUtil.toString(rel("SELECT id FROM emp WHERE 1 = 1 AND (id > 1 OR id > 2)")))
        .contains("AND(=(1, 1), OR(>($0, 1), >($0, 2)))");
    assertThat(RelOptUtil.toString(rel("SELECT TIMESTAMP '2024-01-01 10:00:00.123456'")))
        .contains("10:00:00.123456");
  }

  @Test
  void aTableWithNoSchemaHasTheColumnsThatAreRead() throws SQLException {
    String sql = "SELECT e.*, d.name AS unit FROM emp e JOIN dept d ON e.dept = d.id WHERE e.pay";
    RelNode rel = Tenon.create().parse(sql, DUCKDB).rel(OUT);
    assertThat(rel.getInput(0).getInput(0).getInput(1).getRowType().toString())
        .isEqualTo("RecordType(ANY id, ANY name, ANY **)");
    assertThat(fixture.rows(Tenon.create().plan(rel).sql(DUCKDB))).isEqualTo(fixture.rows(sql));
  }

  @Test
  void whatCalciteCannotSayIsRefusedButExplained() {
    JoinPlan plan =
        TENON.parse("SELECT sum(id) OVER (ORDER BY id GROUPS 1 PRECEDING) FROM emp", DUCKDB);
    assertThatThrownBy(() -> plan.rel(OUT))
        .isInstanceOf(TenonException.class)
        .hasMessageContaining("GROUPS");
    assertThat(plan.explain()).contains("SUM(emp.id) OVER");
  }

  @Test
  void theTextNamesColumnsAndShowsEachCteOnce() {
    String sql =
        "WITH t AS (SELECT id FROM emp) SELECT a.id FROM t a LEFT JOIN t b ON a.id = b.id + 1"
            + " WHERE EXISTS (SELECT 1 AS one FROM dept d WHERE d.id = b.id)";
    assertThat(CalcitePlans.explain(CompiledJoin.of(TENON.parse(sql, DUCKDB)).portPlan(OUT)))
        .isEqualTo(
            """
            WITH t
              LogicalProject(id=[emp.id])
                LogicalTableScan(table=[emp]) AS emp
            LogicalProject(id=[a.id])
              LogicalFilter(condition=[EXISTS (SUBQUERY 1)], variablesSet=[[$cor0]])
                LogicalJoin(condition=[a.id = b.id + 1], joinType=[left])
                  LogicalTableScan(table=[t]) AS a
                  LogicalTableScan(table=[t]) AS b
            SUBQUERY 1
              LogicalProject(one=[1])
                LogicalFilter(condition=[d.id = b.id])
                  LogicalTableScan(table=[dept]) AS d\
            """);
  }

  @Test
  void theTextOfALargeModelStaysSmall() {
    StringBuilder sql = new StringBuilder("WITH c0 AS ({{ some_macro() }})");
    for (int i = 1; i < 311; i++) {
      sql.append(
          ", c%d AS (SELECT a.* FROM c%d a JOIN c%d b ON a.k = b.k)".formatted(i, i - 1, i - 1));
    }
    sql.append(" SELECT t0.id FROM c310 t0");
    for (int i = 1; i < 460; i++) {
      sql.append(" LEFT JOIN emp t%d ON t%d.id = t%d.id".formatted(i, i, i - 1));
    }
    assertThat(TENON.parse(sql.toString(), DUCKDB).explain())
        .contains("some_macro", "t459.id = t458.id")
        .hasSizeLessThan(250_000);
  }
}
