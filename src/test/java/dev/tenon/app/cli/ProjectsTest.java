package dev.tenon.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.Draft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a folder of SQL needs on its way to another warehouse. */
class ProjectsTest {
  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private static Cli compile(String sql, Object... options) {
    return Cli.withInput(
        sql,
        Stream.concat(Stream.of("compile", "-", "--from", "snowflake"), Stream.of(options))
            .toArray());
  }

  @Test
  void aRefusalListsEveryCause() throws IOException {
    String sql =
        "with a as (select odd(odder(x)) as x from t sample (10))\nselect oddest(x), x collate 'de' from a";
    Cli refused = compile(sql, "--to", "duckdb", "--json");
    assertThat(refused.status()).isEqualTo(1);
    assertThat(refused.json().get(0).get("errors").findValuesAsText("message"))
        .zipSatisfy(
            List.of("function odd;", "function odder;", "SAMPLE", "function oddest;", "COLLATE"),
            (message, cause) -> assertThat(message).contains(cause));
  }

  @Test
  void aDraftTranslatesTheRestAndCannotRun() throws SQLException {
    Cli draft =
        compile("select iff(true, 1, 2) as a,\n list_value(1) as b", "--to", "duckdb", "--draft");
    assertThat(draft.status()).isEqualTo(1);
    assertThat(draft.err()).contains("unknown-function");
    assertThat(draft.out())
        .containsSubsequence("END AS a,\n  " + Draft.MARK, "*/\n  list_value(1) AS b");
    try (var engine = DriverManager.getConnection("jdbc:duckdb:");
        var statement = engine.createStatement()) {
      assertThat(statement.execute(draft.out().replace(Draft.MARK, ""))).isTrue();
      assertThatThrownBy(() -> statement.execute(draft.out())).isInstanceOf(SQLException.class);
    }
  }

  @Test
  void theDraftOfUnreadableSqlIsItsText() {
    Cli draft = compile("select from where", "--to", "duckdb", "--draft");
    assertThat(draft.status()).isEqualTo(1);
    assertThat(draft.out()).startsWith(Draft.MARK).endsWith("select from where\n");
  }

  @Test
  void assessRanksCausesByTheFilesThatTheyFree() throws IOException {
    write("fine.sql", "select 1 as a");
    write("one.sql", "select rare(a), rare(b) from t");
    write("two.sql", "select rare(a) from t");
    for (String name : List.of("x", "y", "z")) {
      write(name + ".sql", "select common(a), " + name + "(a) from t");
    }
    Cli assessed = Cli.run("assess", folder, "--from", "snowflake", "--to", "duckdb", "--json");
    assertThat(assessed.status()).isZero();
    JsonNode total = assessed.json().get(6);
    assertThat(total.get("translated").asInt()).isEqualTo(1);
    assertThat(total.get("ranking").findValuesAsText("cause"))
        .startsWith("the function RARE", "the function COMMON");
    assertThat(total.get("ranking").findValuesAsText("total"))
        .containsExactly("3", "3", "4", "5", "6");
  }

  @Test
  void renamesPartsOfPathsAndNoAliasColumnOrCte() {
    String sql =
        "with prod as (select 1 as k) select orders.prod from PROD.sales.orders, prod.hr.orders o, prod";
    assertThat(
            compile(
                    sql,
                    "--to",
                    "duckdb",
                    "--rename",
                    "prod=lake",
                    "--rename",
                    "sales.orders=\"All\".sold",
                    "--rename",
                    "lake=sea")
                .out())
        .contains(
            "SELECT orders.prod",
            "FROM lake.\"All\".sold AS orders",
            "lake.hr.orders AS o",
            "JOIN prod");
  }

  @Test
  void renamesInEveryBranchOrSaysWhereItCannot() {
    assertThat(
            compile(
                    "select a from {% if x %} prod.t {% else %} prod.u {% endif %}",
                    "--to", "snowflake", "--rename", "prod=lake")
                .out())
        .contains("lake.t", "lake.u")
        .doesNotContain("prod");
    assertThat(
            compile("select a from prod.t sample (1)", "--to", "snowflake", "--rename", "prod=lake")
                .err())
        .contains("cannot rename");
    assertThat(
            compile(
                    "with u as (select 1 as a) select a from t",
                    "--to",
                    "duckdb",
                    "--rename",
                    "t=u")
                .err())
        .contains("a CTE is called u");
  }

  @Test
  void aCatalogJsonGivesColumnsToRefsSourcesAndPlainNames() throws IOException {
    Path catalog =
        write(
            "catalog.json",
            """
            {"metadata": {}, "errors": null,
             "nodes": {"model.shop.orders": {"metadata": {"database": "DW", "schema": "MART", "name": "FCT_ORDERS"},
               "columns": {"N": {"name": "N", "index": 2, "type": "NUMBER(9,0)"}, "ID": {"name": "ID", "index": 1, "type": "TEXT"},
                 "X": {"name": "X", "index": 3, "type": "DATE"}}}},
             "sources": {"source.shop.crm.orders": {"metadata": {"database": null, "schema": "raw", "name": "orders"},
               "columns": {"k": {"name": "k", "index": 1, "type": "int"}, "x": {"name": "x", "index": 2, "type": "date"}}}}}
            """);
    Map<String, String> columns =
        Map.of(
            "{{ ref('orders') }}",
            "ID, N",
            "mart.fct_orders",
            "ID, N",
            "{{ source('crm', 'orders') }}",
            "k",
            "raw.orders",
            "k");
    columns.forEach(
        (table, expected) ->
            assertThat(
                    compile(
                            "select * exclude (x) from " + table,
                            "--to",
                            "postgres",
                            "--schema",
                            catalog)
                        .out()
                        .replaceAll("\\w+\\.", "")
                        .replaceAll("\\s+", " "))
                .startsWith("SELECT " + expected + " FROM"));
    assertThat(
            compile(
                    "select 1",
                    "--to",
                    "h2",
                    "--schema",
                    write("manifest.json", "{\"nodes\": {\"a\": {}}}"))
                .err())
        .contains("give the catalog.json");
  }

  @Test
  void dbtOutputKeepsBlocksAndCommentsAndDeclaresEachBranchsSources() {
    assertThat(
            compile(
                    "-- why\nselect a from {% if x %} crm.t {% else %} crm.u {% endif %}",
                    "--to", "duckdb", "--dbt")
                .out())
        .contains("-- why", "{% if x %}", "source('crm', 't')", "source('crm', 'u')", "name: u");
  }
}
