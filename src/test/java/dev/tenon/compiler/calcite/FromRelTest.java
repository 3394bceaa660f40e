package dev.tenon.compiler.calcite;

import static dev.tenon.compiler.calcite.Fixture.DUCKDB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.SqlType;
import dev.tenon.diagnostic.TenonException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.rel.RelDistributions;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.tools.FrameworkConfig;
import org.apache.calcite.tools.Frameworks;
import org.apache.calcite.tools.Planner;
import org.apache.calcite.tools.RelBuilder;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FromRelTest {
  private final Fixture fixture = new Fixture();
  private final FrameworkConfig config = config();

  FromRelTest() throws SQLException {}

  @AfterAll
  void close() throws SQLException {
    fixture.close();
  }

  /** Calcite with its own default types. */
  private static FrameworkConfig config() {
    SchemaPlus schema = Frameworks.createRootSchema(false);
    for (dev.tenon.catalog.Table table : Fixture.TENON.catalog().tables()) {
      schema.add(
          table.path().get(0).text(),
          new AbstractTable() {
            @Override
            public RelDataType getRowType(RelDataTypeFactory types) {
              RelDataTypeFactory.Builder row = types.builder();
              for (Column column : table.columns().known()) {
                SqlType type = column.type();
                SqlTypeName name = SqlTypeName.valueOf(type.kind().name());
                RelDataType sized =
                    type.scale() >= 0
                        ? types.createSqlType(name, type.precision(), type.scale())
                        : type.precision() >= 0
                            ? types.createSqlType(name, type.precision())
                            : types.createSqlType(name);
                row.add(column.name().text(), sized).nullable(true);
              }
              return row.build();
            }
          });
    }
    return Frameworks.newConfigBuilder()
        .defaultSchema(schema)
        .parserConfig(
            SqlParser.config().withUnquotedCasing(Casing.UNCHANGED).withCaseSensitive(false))
        .build();
  }

  private JoinPlan converted(String sql) throws Exception {
    try (Planner planner = Frameworks.getPlanner(config)) {
      return Tenon.create().plan(planner.rel(planner.validate(planner.parse(sql))).project());
    }
  }

  private List<String> rows(JoinPlan plan) throws SQLException {
    return fixture.rows(plan.sql(DUCKDB));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM emp e JOIN dept d ON e.dept = d.id",
        "SELECT e.name AS who, d.id FROM emp e LEFT JOIN dept d ON d.name = e.name AND e.dept < d.id",
        "SELECT e.id, r.pct FROM emp e RIGHT JOIN rate r ON e.dept IS NOT DISTINCT FROM r.dept",
        "SELECT e.id, d.name FROM emp e FULL JOIN dept d ON e.dept IS NOT DISTINCT FROM d.id",
        "SELECT e.id, r.pct FROM emp e, rate r WHERE e.hired >= r.since AND e.pay > r.pct"
      })
  void aPlainJoinFitsSimpleMode(String sql) throws Exception {
    JoinPlan plan = converted(sql);
    assertThat(plan.analyze().verdict().fitsSimple()).as(plan.sql(DUCKDB)).isTrue();
    assertThat(plan.sql(DUCKDB)).containsOnlyOnce("SELECT");
    assertThat(rows(plan)).isEqualTo(fixture.rows(sql));
  }

  static Stream<String> queries() {
    return """
        SELECT e.id, d.name, r.pct FROM emp e LEFT JOIN dept d ON e.dept + 10 = d.id FULL JOIN rate r ON coalesce(r.dept, 0) = coalesce(d.id, 0)
        SELECT e.id, r.d FROM emp e LEFT JOIN (SELECT dept, coalesce(dept, 0) AS d FROM rate) r ON e.dept = r.dept
        SELECT e.id, r.mark FROM emp e LEFT JOIN (SELECT dept, 1 AS mark FROM rate) r ON e.dept = r.dept JOIN dept d ON coalesce(r.mark, 0) = 0
        SELECT e.id, r.pct FROM emp e LEFT JOIN (SELECT * FROM rate WHERE pct > 1) r ON e.dept = r.dept
        SELECT id FROM emp WHERE id IN (1, 3, 5) OR dept NOT IN (10, 20) OR pay BETWEEN 200 AND 300
        SELECT id, (dept > 10) IS NOT TRUE, (dept > 10) IS FALSE, dept IS DISTINCT FROM 10 FROM emp
        SELECT dept, count(*), sum(pay), max(name), count(DISTINCT pay) FROM emp GROUP BY dept HAVING min(id) > 1
        SELECT n, count(*) FROM (SELECT 7 AS n, id FROM emp) t GROUP BY n
        SELECT 1 FROM (SELECT count(*) AS n FROM emp) t
        SELECT dept FROM (SELECT DISTINCT dept, name FROM emp) t
        SELECT dept, grouping(dept), count(*) FROM emp GROUP BY CUBE (dept, name)
        SELECT * FROM (SELECT id FROM emp ORDER BY id DESC LIMIT 3) t WHERE id < 5
        SELECT name FROM emp ORDER BY pay DESC NULLS LAST, id LIMIT 2 OFFSET 1
        SELECT * FROM (SELECT id, row_number() OVER (PARTITION BY dept ORDER BY id) AS n FROM emp) t WHERE n = 2
        SELECT id, sum(pay) OVER (ORDER BY id), lag(id) OVER (ORDER BY id) FROM emp
        SELECT name FROM emp INTERSECT SELECT name FROM dept
        (SELECT id FROM emp ORDER BY id LIMIT 1) UNION ALL SELECT pct FROM rate
        SELECT id FROM emp e WHERE NOT EXISTS (SELECT 1 FROM rate r WHERE r.dept = e.dept)
        SELECT id, (SELECT max(pct) FROM rate r WHERE r.dept = e.dept) FROM emp e WHERE dept IN (SELECT id FROM dept)
        SELECT e.id, x.n FROM emp e, LATERAL (SELECT count(*) AS n FROM rate r WHERE r.dept = e.dept) x
        SELECT e.id, v.t FROM emp e JOIN (VALUES (1, 'a'), (2, 'b')) v (n, t) ON v.n = e.id
        SELECT upper(name), name || 'x', char_length(name), substring(name FROM 2 FOR 2), trim(name), name NOT LIKE 'A%' FROM emp
        SELECT abs(pay), round(pay, 1), mod(id, 2), extract(YEAR FROM hired), CAST(hired + INTERVAL '1' MONTH AS DATE) FROM emp
        """
        .lines();
  }

  @ParameterizedTest
  @MethodSource("queries")
  void aConvertedQueryKeepsItsRows(String sql) throws Exception {
    assertThat(rows(converted(sql))).isEqualTo(fixture.rows(sql));
  }

  @Test
  void arithmeticKeepsCalcitesMeaning() throws Exception {
    assertThat(
            rows(
                converted(
                    "SELECT id / 2, CAST(pay AS INTEGER), CAST(pay AS DECIMAL(5,1)) FROM emp WHERE id IN (2, 3, 4)")))
        .containsExactly("1|200|200.2", "1|null|null", "2|-7|-7.5");
    assertThat(rows(converted("SELECT avg(pct) FROM rate"))).containsExactly("2");
  }

  private RelBuilder empAndDept(JoinRelType type) {
    RelBuilder builder = RelBuilder.create(config).scan("emp").scan("dept");
    return builder.join(
        type, builder.equals(builder.field(2, 0, "dept"), builder.field(2, 1, "id")));
  }

  @Test
  void aBuiltJoinHasItsPorts() throws SQLException {
    JoinPlan plan = Tenon.create().plan(empAndDept(JoinRelType.INNER).build());
    assertThat(plan.aliases()).containsExactly("emp", "dept");
    assertThat(plan.toSimple().toYaml()).contains("{left: dept, right: id}");
    assertThat(fixture.rows(plan.sql(DUCKDB, Port.of("out2"))))
        .containsExactly("30|Idle", "null|None");
  }

  @Test
  void semiAndAntiJoinsAreTaken() throws SQLException {
    RelBuilder semi = empAndDept(JoinRelType.SEMI);
    RelBuilder anti = empAndDept(JoinRelType.ANTI);
    assertThat(rows(Tenon.create().plan(semi.project(semi.field("id")).build())))
        .containsExactly("1", "2", "3");
    assertThat(rows(Tenon.create().plan(anti.project(anti.field("id")).build())))
        .containsExactly("4", "5", "5");
  }

  @Test
  void aCorrelateIsAJoin() throws SQLException {
    RelBuilder builder = RelBuilder.create(config);
    List<RexCorrelVariable> outer = new ArrayList<>();
    builder.scan("dept").variable(outer::add).scan("rate");
    builder.filter(builder.equals(builder.field("dept"), builder.field(outer.get(0), "id")));
    builder.correlate(JoinRelType.ANTI, outer.get(0).id, builder.field(2, 0, "id"));
    JoinPlan plan = Tenon.create().plan(builder.build());
    assertThat(plan.analyze().verdict().fitsSimple()).isTrue();
    assertThat(rows(plan)).containsExactly("30|Idle", "null|None");
  }

  @Test
  void rangesAndListsAreSpeltOut() throws SQLException {
    RelBuilder builder = RelBuilder.create(config).scan("emp");
    RexNode id = builder.field("id");
    builder.filter(builder.in(id, builder.literal(1), builder.literal(3), builder.literal(5)));
    builder.filter(
        builder.between(builder.field("dept"), builder.literal(15), builder.literal(45)));
    JoinPlan plan = Tenon.create().plan(builder.project(id).build());
    assertThat(plan.sql(DUCKDB)).contains("IN (1, 3, 5)");
    assertThat(rows(plan)).containsExactly("3", "5", "5");
  }

  @Test
  void whatCannotBeTakenIsNamed() {
    RelNode exchange =
        RelBuilder.create(config).scan("emp").exchange(RelDistributions.SINGLETON).build();
    assertThatThrownBy(() -> Tenon.create().plan(exchange))
        .isInstanceOf(TenonException.class)
        .hasMessageContaining("LogicalExchange");
    assertThatThrownBy(() -> converted("SELECT initcap(name) FROM emp"))
        .isInstanceOf(TenonException.class)
        .hasMessageContaining("INITCAP");
  }
}
