package dev.tenon.run;

import static dev.tenon.run.Joins.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.diagnostic.Remedies;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.dialect.Dialect;
import dev.tenon.engine.DuckDbOptions;
import dev.tenon.engine.EngineOptions;
import dev.tenon.runtime.duckdb.DuckDbEngine;
import dev.tenon.spec.JoinSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SessionTest extends SessionTestBase {
  private static final String SPEC =
      "inputs: [{file: l.csv}, {file: r.csv}]\nsimple: {match: [{left: k, right: k}]}\n";

  @Test
  void readsAFileAgainOnlyOnceItHasChanged() {
    List<String> opened = new ArrayList<>();
    SessionOptions options = SessionOptions.DEFAULT.withSteps(opened::add);
    try (Session session = Session.open(options)) {
      Joins own = new Joins(session, folder);
      own.file("l.csv", "k\n1\n");
      own.file("r.csv", "k\n1\n");
      own.run(SPEC);
      session.plan(own.spec(SPEC));
      own.file("r.csv", "k\n1\n22\n");
      assertThat(rows(own.run(SPEC), "out2")).containsExactly("22");
    }
    assertThat(opened)
        .filteredOn(step -> step.startsWith("Reading"))
        .containsExactly("Reading l.csv", "Reading r.csv", "Reading r.csv");
  }

  @Test
  void aConfinedSessionReadsNothingElseAndLeavesNothingBehind() {
    Path inside = joins.file("in/l.csv", "k\n1\n");
    Path outside = joins.file("r.csv", "k\n1\n");
    DuckDbOptions confined = DuckDbOptions.DEFAULT.withConfinement(List.of(inside.getParent()));
    Path scratch;
    try (Session session = Session.open(SessionOptions.DEFAULT.withDuckDb(confined))) {
      Joins own = new Joins(session, folder);
      scratch = ((DuckDbEngine) session.engine()).scratch();
      assertThat(Joins.table(own.read("in/l.csv"))).isEqualTo("k / 1");
      assertThatThrownBy(() -> own.read("r.csv")).hasMessageContaining("outside the folders");
      String sql = "FROM read_csv(" + DuckDbEngine.text(outside.toString()) + ")";
      assertThatThrownBy(() -> session.engine().query(sql)).hasMessageContaining("Permission");
    }
    assertThat(scratch).doesNotExist();
  }

  @Test
  void refusesAFileThatChangesWhileItIsRead() {
    joins.file("a.csv", "k\n1\n");
    try (Session session =
        Session.open(SessionOptions.DEFAULT.withSteps(step -> joins.file("a.csv", "k\n1\n2\n")))) {
      assertThatThrownBy(() -> new Joins(session, folder).read("a.csv"))
          .hasMessageContaining("a.csv changed while it was being read");
    }
  }

  @Test
  void aGlobThatFailsOrIsCancelledLeavesNoTable() {
    joins.file("in/1.csv", "k\n1\n");
    joins.file("in/2.csv", "k\n1\n1,2\n");
    List<Session> toCancel = new ArrayList<>();
    try (Session session =
        Session.open(SessionOptions.DEFAULT.withSteps(step -> toCancel.forEach(Session::cancel)))) {
      Joins own = new Joins(session, folder);
      assertThatThrownBy(() -> own.read("in/*.csv")).hasMessageContaining("has 2 cells");
      toCancel.add(session);
      assertThatThrownBy(() -> own.read("in/*.csv")).hasMessageContaining("cancelled");
      assertThat(session.engine().count("FROM duckdb_tables()")).isZero();
      toCancel.clear();
      assertThat(Joins.table(own.read("in/1.csv"))).isEqualTo("k / 1");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
    left join r on l.k = r.k;                          2; 0; 0
    full join r on l.k = r.k where l.k > 1;            2; 1; 3
    join r on l.k = r.k limit 1;                       0; 0; 2
    left join r on l.k = r.k where l.k > 1 group by 1; 2; 0; 2
    """)
  void accountsForUnmatchedAndFilteredRows(String rest, long left, long right, long filtered) {
    String sql =
        "select l.k from '%s' l ".formatted(joins.file("l.csv", "k\n1\n2\n8\n9\n"))
            + rest.replace(
                "join r", "join '%s' r".formatted(joins.file("r.csv", "k\n1\n1\n2\n3\n")));
    RunResult result =
        joins
            .session()
            .run(
                Tenon.create(),
                tenon -> tenon.parse(sql, Dialect.of("duckdb")),
                RunOptions.DEFAULT);
    assertThat(result.inputs().stream().map(RunResult.InputCounts::unmatched))
        .containsExactly(left, right);
    assertThat(result.filtered()).isEqualTo(filtered);
    assertThat(result.notes()).singleElement().asString().contains("\"1\" (2 partners)");
  }

  @Test
  void refusesAHugeResultWithItsSize() {
    joins.file("l.csv", "k\n" + "1\n".repeat(20_000));
    joins.file("r.csv", "k\n" + "1\n".repeat(30_000));
    assertThatThrownBy(() -> joins.run(SPEC))
        .hasMessageContaining("600,000,000 rows")
        .satisfies(Remedies.offers(Setting.MAX_ROWS.to("600000000")));
    joins.file("r.csv", "k\n1\n1\n");
    JoinSpec spec = joins.spec(SPEC);
    assertThatThrownBy(() -> joins.session().run(spec, RunOptions.DEFAULT.withMaxRows(39_999)))
        .hasMessageContaining("40,000 rows");
    RunResult allowed = joins.session().run(spec, RunOptions.DEFAULT.withMaxRows(40_000));
    assertThat(allowed.port(Port.OUT1).count()).isEqualTo(40_000);
  }

  @Test
  void countsEachInputOfAChain() {
    joins.file("a.csv", "k\n1\n2\n3\n");
    joins.file("b.csv", "k\n1.0\n2.0\n2.0\n4\n");
    joins.file("c.csv", "k\n2\nx\n");
    RunResult result =
        joins.run(
            """
            inputs: [{file: a.csv}, {file: b.csv}, {file: c.csv}]
            advanced:
              joins: [{input: in1, type: inner, using: [k]}, {input: in2, type: inner, using: [k]}]""");
    assertThat(rows(result, "out")).containsExactly("2", "2");
    assertThat(
            result.inputs().stream()
                .map(input -> input.source() + " " + input.rowsIn() + " " + input.kept()))
        .containsExactly("a.csv 3 1", "b.csv 4 2", "c.csv 2 1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "h2", "sqlite"})
  void joinsATableToAFileAndStoresThePorts(String engine) {
    try (Session session = Session.open(engine, EngineOptions.DEFAULT, SessionOptions.DEFAULT)) {
      session.engine().execute("CREATE TABLE run_out2 (k INTEGER)");
      session.engine().execute("INSERT INTO run_out2 VALUES (1), (2)");
      joins.file("r.csv", "k\n2.0\n3\n");
      JoinSpec spec = joins.spec(SPEC.replace("file: l.csv", "table: run_out2"));
      RunOptions into = RunOptions.DEFAULT.withTables("saved", false);
      assertThat(session.run(spec, into).tables())
          .containsExactly("saved_out0", "saved_out1", "saved_out2");
      assertThat(session.engine().query("SELECT * FROM saved_out1").rows())
          .containsExactly(List.of(2L, "2.0"));
      assertThatThrownBy(() -> session.run(spec, into))
          .satisfies(Remedies.offers(Setting.OVERWRITE.any()));
      assertThat(session.run(spec, into.withTables("saved", true)).tables()).hasSize(3);
      assertThatThrownBy(() -> session.run(spec, into.withTables("run", true)))
          .hasMessageContaining("is an input");
    }
  }

  @Test
  void saysHowToSupplyAMissingTable() {
    assertThatThrownBy(() -> joins.query("select * from sales"))
        .satisfies(Remedies.offers(Setting.INPUT.to("sales=FILE")));
  }

  @Test
  void analyzingAcceptsTheMixedKeyThatCompilingMustRefuse() {
    joins.file("l.csv", "k\n1\n");
    joins.file("r.csv", "k\n1\nx\n");
    JoinSpec spec = joins.spec(SPEC);
    assertThat(Tenon.create().withResolver(FileSchemas.asInRuns()).plan(spec).aliases()).hasSize(2);
    assertThatThrownBy(() -> Tenon.create().withResolver(new FileSchemas()).plan(spec))
        .hasMessageContaining("CAST");
  }

  @Test
  void compilingTakesAFilesTypesForThoseOfItsTable() {
    joins.file("l.csv", "k,price\n1,1.50\n");
    var plan = Tenon.create().withResolver(new FileSchemas()).plan(joins.spec(SPEC));
    assertThat(plan.columns(Port.OUT0).known().stream().map(column -> column.type().toString()))
        .containsExactly("BIGINT", "DECIMAL(3,2)");
    assertThat(plan.sql(Dialect.of("postgres"), Port.OUT0))
        .contains("FROM l AS in0", "in0.k = in1.k");
  }

  @Test
  void aJoinWithTooManyPairsToShareStillHasThemAll() {
    int size = 4500;
    joins.file(
        "n.csv",
        IntStream.range(0, size)
            .mapToObj(n -> n + "\n")
            .collect(Collectors.joining("", "n\n", "")));
    RunResult result =
        joins.run(
            "inputs: [{file: n.csv}, {file: n.csv}]\nsimple: {match: [{left: n, op: '<', right: n}]}");
    assertThat(result.port(Port.OUT1).count()).isEqualTo(size * (size - 1L) / 2);
    assertThat(Joins.rows(result, "out0")).containsExactly("4499");
    assertThat(Joins.rows(result, "out2")).containsExactly("0");
  }
}
