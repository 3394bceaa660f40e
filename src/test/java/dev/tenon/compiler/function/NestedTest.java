package dev.tenon.compiler.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.catalog.Catalog;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.engine.Engine;
import dev.tenon.engine.TestEngines;
import dev.tenon.spec.JoinSpec;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Joins on paths, records as outputs, and spatial conditions. */
class NestedTest {
  private static final String SPEC =
      """
      version: 1
      inputs:
        - table: orders
          columns:
            id: INTEGER
            customer: STRUCT<no INTEGER, "full name" VARCHAR>
            items: ARRAY<STRUCT<sku VARCHAR>>
        - table: stock
          columns: {customer_no: INTEGER, sku: VARCHAR, buyer: VARCHAR}
      simple:
        match:
          - {left: .customer.no, right: customer_no}
          - {left: ".items[1].sku", right: sku}
          - {left: .customer.full name, right: buyer}
        output: [in0.id, in1.sku]
      """;

  /** Order 2 has no second item, and order 3 has no customer. */
  private static final List<String> ORDERS =
      List.of(
          "1|{\"no\": 7, \"full name\": \"大 ü\"}|[{\"sku\": \"a\"}, {\"sku\": \"é\"}]",
          "2|{\"no\": 7, \"full name\": \"大 ü\"}|[{\"sku\": \"é\"}]",
          "3|{\"no\": null, \"full name\": null}|[{\"sku\": \"a\"}, {\"sku\": \"é\"}]",
          "4|{\"no\": 7, \"full name\": \"大 ü\"}|[{\"sku\": \"a\"}, {\"sku\": \"É\"}]");

  static List<String> engines() {
    return TestEngines.available().stream().filter(name -> !name.equals("h2")).toList();
  }

  /** JSON text as the engine's own record or array, or as JSON where it has none. */
  private static String stored(String engine, String json, boolean isArray) {
    String text = "'" + json + "'";
    return switch (engine) {
      case "duckdb" ->
          "CAST(JSON(%s) AS %s)"
              .formatted(
                  text,
                  isArray ? "STRUCT(sku VARCHAR)[]" : "STRUCT(no INTEGER, \"full name\" VARCHAR)");
      case "trino" ->
          "CAST(JSON %s AS %s)"
              .formatted(
                  text,
                  isArray ? "ARRAY(ROW(sku VARCHAR))" : "ROW(no INTEGER, \"full name\" VARCHAR)");
      case "spark" ->
          "FROM_JSON(%s, '%s')"
              .formatted(
                  text,
                  isArray ? "ARRAY<STRUCT<sku: STRING>>" : "STRUCT<no: INT, `full name`: STRING>");
      case "postgres" -> "CAST(" + text + " AS JSONB)";
      default -> text;
    };
  }

  private static String withTables(String engine, String query) {
    List<String> orders =
        ORDERS.stream()
            .map(row -> row.split("\\|", -1))
            .map(
                row ->
                    "SELECT %s AS id, %s AS customer, %s AS items"
                        .formatted(
                            row[0], stored(engine, row[1], false), stored(engine, row[2], true)))
            .toList();
    return "WITH orders AS (%s), stock AS (SELECT 7 AS customer_no, 'é' AS sku, '大 ü' AS buyer) SELECT * FROM (%s) q"
        .formatted(String.join(" UNION ALL ", orders), query);
  }

  @ParameterizedTest
  @MethodSource("engines")
  void joinsOnPaths(String name) {
    JoinPlan plan = Tenon.create().plan(JoinSpec.parse(SPEC));
    try (Engine engine = TestEngines.open(name)) {
      assertThat(engine.query(withTables(name, plan.sql(engine.dialect(), Port.of("out1")))).rows())
          .containsExactly(List.of(1L, "é"));
      assertThat(engine.query(withTables(name, plan.sql(engine.dialect(), Port.of("out0")))).rows())
          .extracting(row -> row.get(0))
          .containsExactlyInAnyOrder(2L, 3L, 4L);
    }
  }

  @ParameterizedTest
  @MethodSource("engines")
  void buildsARecordThatAPathReadsBack(String name) {
    JoinPlan nested =
        Tenon.create()
            .plan(
                JoinSpec.parse(
                    """
                    version: 1
                    inputs:
                      - {table: stock, columns: {customer_no: INTEGER, sku: VARCHAR}}
                      - {table: orders, columns: {id: INTEGER}}
                    simple:
                      match: [{left: customer_no, op: ">", right: id}]
                    naming: {shape: nested}
                    """));
    Tenon reader =
        Tenon.create(
            Catalog.fromDdl(
                "CREATE TABLE pairs (in0 STRUCT<sku VARCHAR>, in1 STRUCT<id INTEGER>)"));
    JoinPlan fields =
        reader.parse("SELECT p.in0.sku, p.in1.id + 10 AS n FROM pairs p", Dialect.of("duckdb"));
    try (Engine engine = TestEngines.open(name)) {
      String pairs = nested.sql(engine.dialect(), Port.of("out1"));
      String query = fields.sql(engine.dialect()).replace("FROM pairs", "FROM (" + pairs + ")");
      assertThat(engine.query(withTables(name, query)).rows())
          .containsExactlyInAnyOrder(
              List.of("é", 11L), List.of("é", 12L), List.of("é", 13L), List.of("é", 14L));
    }
  }

  @Test
  void suggestsTheFieldThatWasMeant() {
    assertThatThrownBy(() -> Tenon.create().plan(JoinSpec.parse(SPEC.replace("].sku", "].sk"))))
        .isInstanceOf(TenonException.class)
        .hasMessageContaining("did you mean sku?");
  }

  @Test
  void refusesJsonWhereTheEngineCannotReadIt() {
    JoinPlan plan =
        Tenon.create().plan(JoinSpec.parse(SPEC.replace("ARRAY<STRUCT<sku VARCHAR>>", "JSON")));
    assertThatThrownBy(() -> plan.sql(Dialect.of("h2"), Port.of("out1")))
        .hasMessageContaining("cannot take a value out of JSON");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          postgres   | GEOMETRY  | st_contains(a, b)    | ST_Contains(a, b)
          postgres   | GEOGRAPHY | st_dwithin(a, b, 5)  | ST_DWithin(a, b, 5)
          bigquery   | GEOGRAPHY | st_within(a, b)      | ST_WITHIN(a, b)
          bigquery   | GEOMETRY  | st_within(a, b)      |
          snowflake  | GEOGRAPHY | st_dwithin(a, b, 5)  | ST_DWITHIN(a, b, 5)
          snowflake  | GEOMETRY  | st_dwithin(a, b, 5)  | ST_DISTANCE(a, b) <= 5
          databricks | GEOMETRY  | st_intersects(a, b)  | ST_Intersects(a, b)
          databricks | GEOGRAPHY | st_intersects(a, b)  |
          trino      | GEOMETRY  | st_dwithin(a, b, 5)  | ST_Distance(a, b) <= 5
          trino      | GEOGRAPHY | st_contains(a, b)    |
          sqlite     | GEOMETRY  | st_contains(a, b)    |
          """)
  void writesASpatialConditionPlainlyOrRefuses(
      String to, String type, String call, String expected) {
    Tenon tenon = Tenon.create(Catalog.fromDdl("CREATE TABLE v (a %1$s, b %1$s)".formatted(type)));
    if (expected == null) {
      assertThatThrownBy(() -> ReadingTest.spell(tenon, call, Dialect.of("duckdb"), Dialect.of(to)))
          .hasMessageContaining(type);
    } else {
      assertThat(ReadingTest.spell(tenon, call, Dialect.of("duckdb"), Dialect.of(to)))
          .isEqualTo(expected);
    }
  }
}
