package dev.tenon.roundtrip;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.DuckRows;
import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.SourceTextRule;
import dev.tenon.Tenon;
import dev.tenon.catalog.Catalog;
import dev.tenon.diagnostic.Remedies;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.dialect.Dialect;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.Match;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlModesTest {
  private static final String DDL =
      "CREATE TABLE a (x INTEGER, k INTEGER, s VARCHAR); CREATE TABLE b (y INTEGER, k INTEGER, s VARCHAR);";
  private static final Dialect DUCKDB = Dialect.of("duckdb");
  private static DuckRows rows;
  private final Tenon known = Tenon.create(Catalog.fromDdl(DDL));

  @BeforeAll
  static void load() {
    rows =
        new DuckRows(
            DDL
                + "INSERT INTO a VALUES (1, 1, 'p'), (5, 2, 'q'); INSERT INTO b VALUES (3, 2, 'Q'), (4, 3, 'r');");
  }

  @AfterAll
  static void close() throws SQLException {
    rows.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT * FROM a JOIN b ON (B.y > (a.x))                       | simple
          SELECT * FROM a LEFT JOIN b USING (k)                         | simple
          SELECT x FROM a, b WHERE a.x BETWEEN b.y AND b.k              | simple
          SELECT * FROM a FULL JOIN b USING (k)                         | recognized
          SELECT * FROM a SEMI JOIN b ON a.k = b.k                      | recognized
          SELECT CAST(a.x AS DATE) AS x FROM a JOIN b ON a.k = b.k      | recognized
          SELECT * FROM a JOIN b ON x = y                               | needs-schema needs-schema
          SELECT * FROM a JOIN b ON x = y OR a.k = b.k                  | advanced or-condition
          SELECT * FROM a NATURAL JOIN b                                | advanced join-type
          SELECT * FROM a CROSS JOIN b                                  | advanced join-type
          SELECT * FROM a ASOF JOIN b ON a.x >= b.y                     | advanced join-type
          SELECT * FROM a, UNNEST(a.list) AS u(v)                       | advanced join-type
          SELECT * FROM a LEFT JOIN b ON a.k = b.k WHERE a.x = b.y      | advanced extra-clause
          SELECT * FROM a, b WHERE a.k = b.k AND a.x > 0                | advanced extra-clause
          SELECT * FROM a JOIN b ON a.k = b.k AND b.y IS NULL           | advanced unsupported-comparison
          SELECT * FROM a JOIN b ON a.s LIKE b.s                        | advanced unsupported-comparison
          SELECT * FROM a JOIN b ON ignore_case(a.s) = b.s              | advanced function-in-condition
          SELECT * FROM a JOIN b ON {{ same(a, b) }}                    | advanced unreadable-text
          SELECT * FROM a JOIN b USING (k) WHERE {{ recent() }}         | advanced extra-clause unreadable-text
          SELECT k, a.k FROM a FULL JOIN b USING (k)                    | advanced calculated-output
          SELECT 1 AS n FROM a JOIN b ON a.k + 1 = b.k LIMIT 1          | advanced calculated-output function-in-condition extra-clause
          WITH j AS (SELECT x FROM a JOIN b USING (k)) SELECT * FROM j  | simple
          WITH j AS (SELECT x FROM a JOIN b USING (k)) FROM j LIMIT 1   | advanced extra-clause
          """)
  void theVerdictAndEveryReason(String sql, String expected) {
    Analysis analysis = Tenon.create().parse(sql, DUCKDB).analyze();
    String reasons =
        analysis.reasons().stream()
            .map(reason -> " " + reason.code().id())
            .collect(Collectors.joining());
    assertThat(analysis.verdict().id() + reasons).isEqualTo(expected);
    assertThat(analysis.reasons()).allMatch(reason -> reason.line() == 1);
  }

  @ParameterizedTest
  @CsvSource({
    "duckdb, DECIMAL, INTEGER, recognized",
    "duckdb, DOUBLE, INTEGER, advanced",
    "spark, DOUBLE, INTEGER, advanced",
    "spark, SMALLINT, INTEGER, recognized",
    "postgres, INTEGER, TEXT, recognized",
    "spark, UNKNOWN, INTEGER, needs-schema"
  })
  void aCastIsAnOutputsTypeOnlyIfItRoundsAlike(
      String dialect, String from, String to, String verdict) {
    Tenon tenon = Tenon.create(Catalog.fromDdl("CREATE TABLE a (k INTEGER, x " + from + ")"));
    String sql = "SELECT CAST(a.x AS " + to + ") AS x FROM a JOIN b ON a.k = b.k";
    assertThat(tenon.parse(sql, Dialect.of(dialect)).analyze().verdict().id()).isEqualTo(verdict);
  }

  @Test
  void aReasonPointsIntoTheSpecsText() {
    JoinSpec spec =
        JoinSpec.parse(
            """
            inputs: [{table: a}, {table: b}]
            advanced:
              joins:
                - input: in1
                  condition: in0.k = in1.k AND abs(in0.x) = in1.y
            """);
    Reason reason = known.plan(spec).analyze().reasons().get(0);
    assertThat(List.of(reason.line(), reason.column())).containsExactly(5, 36);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM a JOIN b ON a.k = b.k",
        "SELECT * FROM a RIGHT JOIN b USING (k)",
        "SELECT * FROM a FULL JOIN b USING (k)",
        "SELECT k, a.s, b.s FROM a FULL JOIN b USING (k)",
        "SELECT a.k, b.k, a.x AS k FROM a, b WHERE b.y < a.x",
        "SELECT l.* FROM a AS l ANTI JOIN (SELECT k FROM b WHERE y > 3) AS r ON l.k < r.k",
        "WITH p AS (SELECT * FROM a), q AS (SELECT k FROM p WHERE x > 1) SELECT * FROM p JOIN q USING (k)"
      })
  void bothSpecsOfAQueryGiveItsRows(String sql) {
    for (Tenon tenon : List.of(known, Tenon.create())) {
      JoinPlan query = tenon.parse(sql, DUCKDB);
      for (JoinSpec spec : List.of(query.toSimple(), query.toAdvanced())) {
        JoinPlan saved = Tenon.create().plan(JoinSpec.parse(spec.toYaml()));
        assertThat(rows.of(saved, Port.OUT)).as("%s", spec).isEqualTo(rows.of(sql));
        assertThat(rows.of(saved, Port.OUT0)).isEqualTo(rows.of(query, Port.OUT0));
        assertThat(rows.of(saved, Port.OUT2)).isEqualTo(rows.of(query, Port.OUT2));
      }
    }
  }

  @Test
  void aCalcitePlanConvertsAsItsSqlDoes() {
    String sql = "SELECT a.x, b.y AS z FROM a LEFT JOIN b ON b.k > a.k";
    JoinPlan plan = known.plan(known.parse(sql, DUCKDB).rel(Port.OUT));
    assertThat(plan.toSimple().simple().match()).containsExactly(Match.of("k", Match.Op.LT, "k"));
    for (JoinSpec spec : List.of(plan.toSimple(), plan.toAdvanced())) {
      assertThat(rows.of(Tenon.create().plan(spec), Port.OUT)).isEqualTo(rows.of(sql));
    }
  }

  @Test
  void aCollationIsNeverDroppedOnTheWayToASpec() {
    String sql = "SELECT x, y FROM a JOIN b ON a.s = b.s";
    Dialect mysql = Dialect.of("mysql");
    assertThatThrownBy(() -> known.parse(sql, mysql).toSimple())
        .satisfies(Remedies.offers(Setting.SOURCE_TEXT.to("exact")));
    JoinPlan lenient = known.withSourceText(SourceTextRule.IGNORE_CASE).parse(sql, mysql);
    assertThat(rows.of(known.plan(lenient.toSimple()), Port.OUT)).containsExactly("5|3");
    assertThat(rows.of(known.plan(lenient.toAdvanced()), Port.OUT)).containsExactly("5|3");
  }

  @Test
  void whatASpecCannotHoldIsRefused() {
    assertThatThrownBy(
            () ->
                known
                    .parse("SELECT count(*) FROM a JOIN b USING (k) GROUP BY x", DUCKDB)
                    .toAdvanced())
        .hasMessageContaining("a spec has no GROUP BY");
    String optionalFilter =
        "SELECT x FROM a JOIN b USING (k) {% if recent %} WHERE x > 1 {% endif %}";
    assertThatThrownBy(() -> known.parse(optionalFilter, DUCKDB).toAdvanced())
        .hasMessageContaining("unreadable-text");
    String readsCte =
        "WITH c AS (SELECT 1 AS k) SELECT x FROM a JOIN b ON a.k IN (SELECT k FROM c)";
    assertThatThrownBy(() -> known.parse(readsCte, DUCKDB).toAdvanced())
        .hasMessageContaining("reads a CTE");
  }

  @Test
  void resetSaysWhatItRemovesAndKeepsTheRest() {
    String head = "name: n\ninputs: [{table: a}, {table: b}]\nexpect: {max_rows: 3}\n";
    Reset reset =
        known
            .plan(
                JoinSpec.parse(
                    head
                        + "advanced: {joins: [{input: in1, type: left, condition: x < y OR x > 3}], expressions: [x + y AS z]}"))
            .reset();
    assertThat(reset.removed())
        .containsExactly(
            "the join type left", "the condition x < y OR x > 3", "the output x + y AS z");
    assertThat(JoinSpec.parse(reset.spec().toYaml()))
        .isEqualTo(JoinSpec.parse(head + "simple: {type: inner}"));
    assertThat(known.plan(reset.spec()).analyze().verdict()).isEqualTo(Verdict.SIMPLE);
    assertThatThrownBy(() -> known.plan(reset.spec()).sql(DUCKDB))
        .hasMessageContaining("no match rows");
    assertThatThrownBy(() -> known.parse("SELECT 1 FROM a, b, a AS c", DUCKDB).reset())
        .hasMessageContaining("this one has 3");
  }
}
