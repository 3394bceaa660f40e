package dev.tenon.compiler.calcite;

import static dev.tenon.compiler.calcite.Fixture.DUCKDB;
import static dev.tenon.compiler.calcite.Fixture.OUT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.catalog.Catalog;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.engine.Engine;
import dev.tenon.engine.Engines;
import dev.tenon.spec.JoinSpec;
import dev.tenon.verify.Difference;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.apache.calcite.adapter.java.ReflectiveSchema;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.tools.Frameworks;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelRunner;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Plans in a caller's cluster, with Calcite's default types, and on the Calcite engine. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public class RunningTest {
  /** Calcite reads the public fields of these three. */
  public static final class Shop {
    public final Order[] orders = {
      new Order(1, 7, "Ｚ"), new Order(2, 8, "😀"), new Order(3, null, "a")
    };
    public final Customer[] customers = {new Customer(7, " ann "), new Customer(9, "日本")};
  }

  public static final class Order {
    public final int id;
    public final @Nullable Integer customer;
    public final String note;

    Order(int id, @Nullable Integer customer, String note) {
      this.id = id;
      this.customer = customer;
      this.note = note;
    }
  }

  public static final class Customer {
    public final long id;
    public final String name;

    Customer(long id, String name) {
      this.id = id;
      this.name = name;
    }
  }

  private final Connection connection = DriverManager.getConnection("jdbc:calcite:");
  private final SchemaPlus root = connection.unwrap(CalciteConnection.class).getRootSchema();
  private final SchemaPlus shop = root.add("shop", new ReflectiveSchema(new Shop()));
  private final Tenon tenon = Tenon.create(Catalog.fromCalcite(root));

  RunningTest() throws SQLException {}

  @AfterAll
  void close() throws SQLException {
    connection.close();
  }

  private RelBuilder builder() {
    return RelBuilder.create(Frameworks.newConfigBuilder().defaultSchema(shop).build());
  }

  private String run(RelNode rel) throws SQLException {
    return String.join(
        " ", Fixture.rows(connection.unwrap(RelRunner.class).prepareStatement(rel).executeQuery()));
  }

  @Test
  void theCallerBuildsOnAPortInItsOwnCluster() throws SQLException {
    JoinPlan plan =
        tenon.plan(
            JoinSpec.parse(
                "inputs: [{table: ORDERS}, {table: shop.customers}]\nsimple: {match: [{left: customer, right: id}]}"));
    RelBuilder builder = builder();
    RelNode rejects = plan.rel(Port.OUT0, builder);
    assertThat(rejects.getCluster()).isSameAs(builder.getCluster());
    assertThat(run(builder.push(rejects).project(builder.field("id")).build())).isEqualTo("2 3");
    assertThat(run(plan.rel(Port.OUT1, builder()))).isEqualTo("1|7|Ｚ|7| ann ");
    assertThat(tenon.plan(plan.rel(Port.OUT1, builder())).analyze().verdict().fitsSimple())
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          SELECT max(note), min(note) FROM orders; 😀|a
          SELECT id FROM orders ORDER BY note DESC LIMIT 1; 2
          SELECT length(note), substring(note || 'x', 2) FROM orders WHERE id = 2; 1|x
          SELECT id FROM customers WHERE name = '日本' OR ignore_case(ignore_blanks(name)) = 'ann'; 7 9
          SELECT avg(id), CAST(sum(id) * 0.125 AS DECIMAL(30,1)) FROM orders WHERE id < 3; 1.5|0.4
          SELECT id + 12345678901234567890123.5 FROM orders WHERE id = 1; 12345678901234567890124.5
          """)
  void valuesFollowTenonsRulesAndNotCalcites(String sql, String rows) throws SQLException {
    assertThat(run(tenon.parse(sql, DUCKDB).rel(OUT, builder()))).isEqualTo(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          SELECT own_function(id) FROM orders; own_function
          SELECT count(DISTINCT id) OVER () FROM orders; count over a window
          SELECT (SELECT max((SELECT o.id + min(id) FROM orders)) FROM customers) FROM orders o; two levels out
          SELECT 1 FROM elsewhere; no table elsewhere
          """)
  void whatCannotRunIsRefused(String sql, String cause) {
    assertThatThrownBy(() -> tenon.parse(sql, DUCKDB).rel(OUT, builder()))
        .isInstanceOf(TenonException.class)
        .hasMessageContaining(cause);
  }

  /** The reference is DuckDB, running the text as it stands. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT count(*) AS n FROM (VALUES (1.0), (2.5)) a (x) JOIN (VALUES (1.00), (2.50)) b (x) ON a.x = b.x",
        "SELECT count(DISTINCT x) AS n, max(x) AS top FROM (VALUES (0e0), (-0e0), (CAST('NaN' AS DOUBLE)), (1e0)) t (x)",
        "SELECT x FROM (SELECT 1 AS x UNION SELECT 1.00 UNION SELECT CAST(1 AS BIGINT)) t",
        "SELECT CAST(x AS TIMESTAMP) AS t FROM (VALUES ('2024-01-01 10:00:00.000002'), ('2024-01-01 10:00:00')) t (x) ORDER BY 1 DESC LIMIT 1",
        "SELECT x, ntile(4) OVER (ORDER BY x) AS n, cume_dist() OVER (ORDER BY x) AS c FROM (VALUES (1), (2), (3), (4), (5), (6)) t (x)",
        "SELECT DISTINCT n, n + 1 AS a, n + 2 AS b, n + 3 AS c, n + 4 AS d, n + 5 AS e, TIMESTAMP '2024-01-01 10:00:00.000002' AS t FROM (VALUES (1), (1)) v (n)",
        "SELECT (SELECT (SELECT x + 1)) AS y FROM (VALUES (1), (2)) t (x)",
        "WITH o (a, b) AS (VALUES (1, NULL), (2, 1)), i (a, b) AS (VALUES (1, 2)) SELECT a FROM o WHERE NOT EXISTS (SELECT 1 FROM i WHERE i.a = o.a AND i.b = o.b) AND NOT EXISTS (SELECT 1 FROM i WHERE (i.a = o.a AND i.b = o.b) IS NULL)",
        "WITH t (x) AS (VALUES (1), (2)) SELECT a.x, b.x AS y FROM t a LEFT JOIN t b ON EXISTS (SELECT 1 FROM t c WHERE c.x = a.x + b.x)",
        "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3) SELECT count(*) AS pairs FROM n a JOIN n b ON a.i < b.i",
        "SELECT x LIKE 'a_b' AS yes FROM (VALUES ('a\nb'), ('a😀b'), ('ab')) t (x)",
        "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3) SELECT i FROM n"
      })
  void theEngineComparesAndCountsAsSqlDoes(String sql) {
    try (Engine duckDb = Engines.open("duckdb")) {
      for (String way : List.of("calcite", CalciteCaller.AFTER_RULES)) {
        try (Engine calcite = CalciteCaller.named(way)) {
          Difference difference =
              Difference.between(
                  duckDb.query(sql),
                  calcite.query(tenon.parse(sql, DUCKDB).sql(calcite.dialect())));
          assertThat(difference.isEmpty()).as("%s: %s", way, difference).isTrue();
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"x + 1", "sum(x + x) OVER ()", "x / (x - x)", "CAST(x AS INTEGER)"})
  void aResultThatDoesNotExistIsAnError(String value) {
    String sql = "SELECT " + value + " FROM (VALUES (9223372036854775807), (1)) t (x)";
    try (Engine calcite = Engines.open("calcite")) {
      assertThatThrownBy(
              () -> calcite.query(tenon.parse(sql, Dialect.of("postgres")).sql(calcite.dialect())))
          .hasMessageContaining("engine-failed");
    }
  }
}
