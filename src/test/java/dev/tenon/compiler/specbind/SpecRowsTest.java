package dev.tenon.compiler.specbind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.DuckRows;
import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.catalog.Catalog;
import dev.tenon.dialect.Dialect;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.JoinType;
import dev.tenon.spec.PortContents;
import dev.tenon.spec.Resolver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The rows of each feature of a spec, in both modes. */
class SpecRowsTest {
  private static final String DDL =
      """
      CREATE TABLE a (id INTEGER, s VARCHAR);
      CREATE TABLE b (id INTEGER, s VARCHAR, n INTEGER);
      CREATE TABLE c (id VARCHAR, z INTEGER);
      CREATE TABLE up_out (id INTEGER);
      CREATE TABLE docs (customer STRUCT(id INTEGER), items STRUCT(sku VARCHAR)[], j JSON);
      """;
  private static final String AB = "inputs: [{table: a}, {table: b}]\n";
  private static final Dialect DUCKDB = Dialect.of("duckdb");
  private static Tenon tenon;
  private static DuckRows rows;

  @BeforeAll
  static void load() {
    tenon = Tenon.create(Catalog.fromDdl(DDL)).withResolver(Resolver.SPEC_FILES);
    rows =
        new DuckRows(
            DDL
                + """
                INSERT INTO a VALUES (1, 'x'), (2, ' Y'), (NULL, 'z');
                INSERT INTO b VALUES (2, 'y', 20), (3, 'w', 30), (NULL, NULL, NULL), (3, 'w', 30);
                INSERT INTO c VALUES ('2', 7);
                INSERT INTO up_out VALUES (2), (9);
                INSERT INTO docs VALUES ({id: 2}, [{sku: 'x'}, {sku: 'z'}], '{"k": ["z"]}');
                """);
  }

  @AfterAll
  static void close() throws SQLException {
    rows.close();
  }

  /** Checks the header and rows, and that the other mode has the same and converts back. */
  private static JoinPlan expect(String yaml, String header, String... lines) {
    JoinSpec spec = JoinSpec.parse(yaml);
    JoinPlan plan = tenon.plan(spec);
    JoinPlan other = tenon.plan(JoinSpec.parse(plan.toAdvanced().toYaml()));
    for (JoinPlan each : List.of(plan, other)) {
      assertThat(String.join(",", each.columns(Port.OUT).names())).isEqualTo(header);
      assertThat(rows.of(each, Port.OUT)).containsExactlyInAnyOrder(lines);
    }
    if (spec.simple() != null) {
      assertThat(other.toSimple()).isEqualTo(spec);
      assertThat(other.analyze()).isEqualTo(plan.analyze());
    }
    return plan;
  }

  @Test
  void aLaterColumnThatClashesTakesItsAlias() {
    expect(AB + "simple: {match: [id]}", "id,s,in1_id,in1_s,n", "2| Y|2|y|20");
    expect(AB + "simple: {match: [ID], output: [in1.id, in0.*]}", "id,in0_id,s", "2|2| Y");
    expect(
        AB + "simple: {match: [id], output: [in0.*, {column: n, as: S}]}", "id,in0_s,S", "2| Y|20");
  }

  @Test
  void aMadeUpNameNeverTakesOneThatAColumnHas() {
    expect(
        "inputs: [{table: a}, {table: b, select: [id, {column: n, as: in1_id}]}]\nsimple: {match: [id]}",
        "id,s,in1_in1_id,in1_id",
        "2| Y|2|20");
  }

  @Test
  void starsDropRenameRetypeAndLeaveRoomForOtherEntries() {
    expect(
        AB
            + """
            simple:
              match: [id]
              output:
                - {column: in1.n, type: VARCHAR(1)}
                - {column: "*", rest: true, optional: true, except: [in1.id, gone], rename: {in1.s: t}}
                - {column: in0.id, as: key, type: "DECIMAL(4,1)"}
                - {column: in0.stale, optional: true}
                - {column: in0.s, type: INTEGER, or_null: true}
            """,
        "n,t,key,s",
        "2|y|2.0|null");
  }

  @Test
  void alteryxMatchesNullKeysAndPrefixesClashes() {
    expect(
        "like: alteryx\n" + AB + "simple: {match: [id]}",
        "id,s,Right_id,Right_s,n",
        "2| Y|2|y|20",
        "null|z|null|null|null");
  }

  @Test
  void foundryPrefixesEveryRightColumn() {
    expect(
        "like: foundry\nnaming: {right_prefix: r_}\n"
            + AB
            + "simple: {match: [id], output: [in0.s, in1.n, in1.id]}",
        "s,r_n,r_id",
        " Y|20|2");
  }

  @Test
  void redivisMergesKeysExceptInAFullJoin() {
    String head =
        "like: redivis\ninputs: [{table: a, select: [id]}, {table: b, select: [id, n]}]\n";
    expect(
        head + "simple: {type: right, match: [id]}", "id,n", "2|20", "3|30", "3|30", "null|null");
    expect(
        head + "simple: {type: full, match: [id], output: [t0.*, t1.*]}",
        "id,t1_id,n",
        "1|null|null",
        "2|2|20",
        "null|3|30",
        "null|3|30",
        "null|null|null",
        "null|null|null");
    expect(
        head + "simple: {type: full, match: [id]}\nnaming: {keys: merge}",
        "id,n",
        "1|null",
        "2|20",
        "3|30",
        "3|30",
        "null|null",
        "null|null");
  }

  @Test
  void aCrossJoinARetypeAndAFilterAreOneInnerJoin() {
    JoinPlan plan =
        expect(
            """
            like: redivis
            inputs: [{table: a}, {table: c}]
            advanced:
              joins: [{input: t1, type: cross}]
              where: t0.id = CAST(t1.id AS INTEGER)
            """,
            "id,s,t1_id,z",
            "2| Y|2|7");
    assertThat(plan.sql(DUCKDB)).contains("INNER JOIN").doesNotContain("CROSS", "WHERE");
    assertThat(rows.of(plan, Port.OUT0)).containsExactly("1|x", "null|z");
  }

  @Test
  void talendGivesOneRecordForEachSideAndNullForAMissingOne() {
    expect(
        "like: talend\n" + AB + "simple: {type: left, match: [id], output: [in0.id, in1.n]}",
        "left,right",
        "{'id': 1}|null",
        "{'id': 2}|{'n': 20}",
        "{'id': NULL}|null");
  }

  @ParameterizedTest
  @CsvSource({".customer.id, id, ' Y'", ".items[1].sku, s, z", ".j.k[0], s, z"})
  void aKeyThatStartsWithADotIsAPath(String path, String key, String found) {
    JoinPlan plan =
        expect(
            "inputs: [{table: docs}, {table: a}]\nsimple: {match: [{left: '%s', right: %s}], output: [in1.s, 'in0..items[0].sku']}"
                .formatted(path, key),
            "s,sku",
            found + "|x");
    assertThat(plan.toAdvanced().advanced().joins().get(0).condition()).isNotNull();
  }

  @Test
  void ignoreChangesTheMatchingAndNotTheValues() {
    expect(
        AB + "simple: {match: [{left: s, right: s, ignore: [case, blanks]}], output: [in0.s, n]}",
        "s,n",
        " Y|20");
    expect(AB + "simple: {match: [{left: s, right: s, ignore: [case]}], output: [n]}", "n");
    expect(AB + "simple: {match: [{left: id, right: id, ignore: [case]}], output: [n]}", "n", "20");
  }

  @Test
  void byPositionPairsRowsAndRejectsTheSurplus() {
    JoinPlan plan =
        expect(
            "inputs: [{table: a, order_by: [s desc]}, {table: b, order_by: [id], select: [n]}]\nsimple: {by: position}",
            "id,s,n",
            "null|z|20",
            "1|x|30",
            "2| Y|30");
    assertThat(rows.of(plan, Port.OUT0)).isEmpty();
    assertThat(rows.of(plan, Port.OUT2)).containsExactly("null");
  }

  @Test
  void positionsChainPastAShortInput() {
    expect(
        """
        inputs:
          - rows: [{p: b}]
          - rows: [{q: 2}, {q: 1}]
          - {table: a, order_by: [id], select: [s]}
        advanced:
          joins: [{input: in1, type: full, by: position}, {input: in2, type: full, by: position}]
        """,
        "p,q,s",
        "b|2|x",
        "null|1| Y",
        "null|null|z");
  }

  @Test
  void orderPassesThroughUnionsAndThroughJoinsByPosition() {
    expect(
        """
        inputs:
          - union:
              - rows: [{p: z}, {p: b}]
              - from: {inputs: [{rows: [{p: m}]}]}
              - port: out0
                from:
                  inputs: [{rows: [{p: y}, {p: x}, {p: c}]}, {rows: [{q: 0}]}]
                  simple: {by: position}
          - from:
              inputs: [{rows: [{n: 9}]}, {rows: [{q: 5}, {q: 4}, {q: 3}, {q: 2}, {q: 1}]}]
              simple: {type: full, by: position, output: [q]}
        simple: {by: position}
        """,
        "p,q",
        "z|5",
        "b|4",
        "m|3",
        "x|2",
        "c|1");
  }

  @Test
  void aTableWithNoOrderHasColumnsButNoSql() {
    JoinPlan plan = tenon.plan(JoinSpec.parse(AB + "simple: {by: position}"));
    assertThat(plan.columns(Port.OUT).names()).containsExactly("id", "s", "in1_id", "in1_s", "n");
    assertThatThrownBy(() -> plan.sql(DUCKDB, Port.OUT0)).hasMessageContaining("needs order_by");
  }

  @Test
  void aUnionAlignsByName() {
    String union = "inputs: [{union: [{table: a}, {rows: [{N: 5, ID: 6}]}]%s}]";
    expect(union.formatted(""), "id,s,N", "1|x|null", "2| Y|null", "null|z|null", "6|null|5");
    expect(union.formatted(", align: common"), "id", "1", "2", "null", "6");
  }

  @Test
  void inlineValuesPassUnchanged() {
    expect(
        """
        inputs:
          - columns: {d: "DECIMAL(38,2)", t: TIMESTAMP, s: VARCHAR}
            rows: [[123456789012345678901234567890123456.10, 2024-02-29 10:00:00.123456, "日本'; --"]]
        """,
        "d,t,s",
        "123456789012345678901234567890123456.10|2024-02-29 10:00:00.123456|日本'; --");
  }

  @Test
  void aQueryKeepsItsDialectWhenTheSpecLosesIt() {
    JoinPlan plan =
        expect(
            """
            inputs: [{query: "SELECT id / 2 AS h FROM b"}, {table: a}]
            advanced: {dialect: postgres, joins: [{input: in1, condition: in0.h = in1.id}]}
            """,
            "h,id,s",
            "1|1|x",
            "1|1|x",
            "1|1|x");
    assertThat(rows.of(tenon.plan(plan.toSimple()), Port.OUT)).hasSize(3);
  }

  @Test
  void specsChainThroughFromWithoutHidingATable(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("up.join.yaml"), AB + "simple: {match: [id], output: [in0.id]}");
    Path down =
        Files.writeString(
            folder.resolve("down.join.yaml"),
            """
            inputs:
              - union: [{from: up.join.yaml}, {from: ./up.join.yaml, port: out0}]
              - table: up_out
            simple: {match: [id]}
            """);
    JoinPlan plan = tenon.plan(JoinSpec.read(down));
    assertThat(rows.of(plan, Port.OUT0)).containsExactly("1|x", "null|z");
    assertThat(rows.of(plan, Port.OUT2)).containsExactly("9");
    assertThatThrownBy(() -> Tenon.create().plan(JoinSpec.read(down)))
        .hasMessageContaining("without a resolver");
  }

  @Test
  void aCycleIsAnError(@TempDir Path folder) throws IOException {
    Path first = Files.writeString(folder.resolve("p.join.yaml"), "inputs: [{from: q.join.yaml}]");
    Files.writeString(folder.resolve("q.join.yaml"), "inputs: [{from: ./p.join.yaml}]");
    assertThatThrownBy(() -> tenon.plan(JoinSpec.read(first)))
        .hasMessageContaining("cycle: p -> q -> p");
  }

  @ParameterizedTest
  @EnumSource(names = {"INNER", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI"})
  void whereRowsGoTellsWhichPortsStayEmpty(JoinType type) {
    JoinPlan plan = tenon.plan(JoinSpec.parse(AB).toBuilder().type(type).match("id", "id").build());
    for (PortContents port : type.whereRowsGo()) {
      assertThat(rows.of(plan, Port.of(port.port())).isEmpty())
          .as(port.port())
          .isEqualTo(port.alwaysEmpty());
    }
  }
}
