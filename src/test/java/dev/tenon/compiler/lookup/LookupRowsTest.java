package dev.tenon.compiler.lookup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.dialect.Dialect;
import dev.tenon.doctor.Doctor;
import dev.tenon.doctor.Finding;
import dev.tenon.doctor.Rejection;
import dev.tenon.engine.Engine;
import dev.tenon.engine.Rows;
import dev.tenon.engine.TestEngines;
import dev.tenon.roundtrip.Verdict;
import dev.tenon.run.RunOptions;
import dev.tenon.run.RunResult;
import dev.tenon.run.Session;
import dev.tenon.run.SessionOptions;
import dev.tenon.spec.Input;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.Match;
import dev.tenon.spec.Take;
import dev.tenon.verify.Sample;
import dev.tenon.verify.Target;
import dev.tenon.verify.Verification;
import dev.tenon.verify.Verifier;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LookupRowsTest {
  private static final RunOptions ALL_ROWS = RunOptions.DEFAULT.withPreviewRows(200);
  private static final String LEDGERS =
      """
      inputs:
        - rows: [{id: 1, k: 1, amount: 1.00, note: a}, {id: 2, k: 1, amount: 1.10, note: null}, {id: 3, k: null, amount: 5.00, note: c}]
        - rows: [{id: 1, k: 1, amount: 1.10, note: A}, {id: 2, k: 1, amount: 3.00, note: null}, {id: 4, k: 9, amount: 5.01, note: c}]
      """;
  private static final Session DUCKDB = Session.open();

  @AfterAll
  static void close() {
    DUCKDB.close();
  }

  static List<String> engines() {
    return TestEngines.available();
  }

  private static List<String> lines(Rows rows, int columns) {
    return rows.rows().stream()
        .map(
            row ->
                row.stream().limit(columns).map(String::valueOf).collect(Collectors.joining("|")))
        .toList();
  }

  private static List<String> port(String yaml, Port port) {
    return lines(
        DUCKDB.run(JoinSpec.parse(yaml), ALL_ROWS.withPorts(List.of(port))).port(port).preview(),
        99);
  }

  @ParameterizedTest
  @MethodSource("engines")
  void randomLookupsGiveThePairsOfNestedLoops(String name) {
    try (Engine engine = TestEngines.open(name);
        Session session = Session.on(engine, SessionOptions.DEFAULT)) {
      for (int seed = 0;
          seed < Integer.getInteger("lookups", name.equals("duckdb") ? 40 : 8);
          seed++) {
        NestedLoops expected = new NestedLoops(seed);
        if (expected.countsEdits() && !Set.of("duckdb", "spark", "trino").contains(name)) {
          continue;
        }
        for (RunResult.PortRows port : session.run(expected.spec(), ALL_ROWS).ports()) {
          assertThat(lines(port.preview(), port.port().isResult() ? 3 : 1))
              .as("seed %d, %s of%n%s", seed, port.port(), expected.spec())
              .containsExactlyInAnyOrderElementsOf(expected.rows(port.port()));
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.5", "0.667", "0.8", "0.9"})
  void piecesLoseNoSimilarText(String least) {
    Random random = new Random(least.hashCode());
    List<String> left = new ArrayList<>();
    List<String> right = new ArrayList<>();
    for (int length :
        IntStream.concat(IntStream.range(0, 120).map(n -> n / 4), IntStream.of(70, 79, 85))
            .toArray()) {
      String letters = length % 7 == 0 ? "abé日" : "abc";
      StringBuilder text = new StringBuilder();
      random.ints(length, 0, letters.length()).forEach(at -> text.append(letters.charAt(at)));
      left.add(text.toString());
      for (int edits = random.nextInt(2 + length / 2); edits > 0; edits--) {
        int at = random.nextInt(text.length() + 1);
        text.replace(at, at + random.nextInt(2), random.nextBoolean() ? "" : "x");
      }
      right.add(text.toString());
    }
    BigDecimal similar = new BigDecimal(least);
    JoinSpec.Builder spec = JoinSpec.builder().match(Match.of("t", "t").similar(similar));
    Stream.of(left, right)
        .forEach(
            texts ->
                spec.input(
                    Input.rows(
                        List.of(new Input.Declared("t", null)),
                        texts.stream().map(List::of).toList())));
    RunResult result =
        DUCKDB.run(spec.build(), ALL_ROWS.withPorts(List.of(Port.OUT)).withPreviewRows(9999));
    assertThat(lines(result.port(Port.OUT).preview(), 2))
        .containsExactlyInAnyOrderElementsOf(
            left.stream()
                .flatMap(
                    a ->
                        right.stream()
                            .filter(b -> NestedLoops.edits(a, b, similar) != null)
                            .map(b -> a + "|" + b))
                .toList());
  }

  @ParameterizedTest
  @MethodSource("engines")
  void timestampsAreApartByMicroseconds(String name) {
    Assumptions.assumeFalse(name.equals("trino"), "it counts milliseconds");
    JoinSpec spec =
        JoinSpec.parse(
            """
        inputs:
          - {columns: {t: TIMESTAMP}, rows: [[2024-03-01 00:00:00.5]]}
          - columns: {n: INT, t: TIMESTAMP}
            rows: [[1, 2024-03-01 00:01:00.500001], [2, 2024-03-01 00:01:00.5], [3, 2024-02-29 23:59:00.500001], [4, 2024-02-29 23:59:00.4]]
        simple: {match: [{left: t, right: t, within: 1 minute}], output: [n]}
        """);
    try (Engine engine = TestEngines.open(name);
        Session session = Session.on(engine, SessionOptions.DEFAULT)) {
      assertThat(lines(session.run(spec, ALL_ROWS).port(Port.OUT1).preview(), 1))
          .containsExactlyInAnyOrder("2", "3");
      assertThat(
              lines(
                  session
                      .run(spec.toBuilder().take(Take.NEAREST).build(), ALL_ROWS)
                      .port(Port.OUT1)
                      .preview(),
                  1))
          .containsExactly("3");
    }
  }

  @Test
  void onceWithADistanceIsVerifiedButNotCompiled() {
    JoinPlan plan =
        Tenon.create()
            .plan(
                JoinSpec.parse(
                    """
        inputs: [{table: a, columns: {x: INT}, order_by: x}, {table: b, columns: {x: INT}, order_by: x}]
        simple: {match: [{left: x, right: x, within: 1}], once: true}
        """));
    assertThatThrownBy(() -> plan.sql(Dialect.of("postgres")))
        .hasMessageContaining("run the join instead");
    try (Target h2 = Target.open("h2");
        Verifier verifier = new Verifier(List.of(h2))) {
      assertThat(verifier.verify(plan, List.of(Port.OUT1), Sample.NONE, 2, 1).checks())
          .extracting(Verification.Check::status)
          .containsExactly(Verification.Status.SAME);
    }
  }

  @Test
  void verifyLetsEnginesPrintAChangedFloatTheirOwnWay() {
    JoinPlan plan =
        Tenon.create()
            .plan(
                JoinSpec.parse(
                    """
        inputs: [{columns: {id: INT, f: DOUBLE}, rows: [[1, NaN]]}, {columns: {id: INT, f: DOUBLE}, rows: [[1, 1e10]]}]
        simple: {match: id}
        compare: {}
        """));
    try (Target h2 = Target.open("h2");
        Verifier verifier = new Verifier(List.of(h2))) {
      assertThat(verifier.verify(plan, List.of(Port.CHANGES), Sample.NONE, 1, 1).checks())
          .extracting(Verification.Check::status)
          .containsExactly(Verification.Status.SAME);
    }
  }

  private static List<String> findings(String yaml) {
    return Doctor.examine(DUCKDB.plan(JoinSpec.parse(yaml)), DUCKDB.engine()).findings().stream()
        .map(
            finding ->
                finding.kind().id() + " " + finding.examples().get(0).text().replace("\"", ""))
        .toList();
  }

  @Test
  void theDoctorSuggestsDistancesAndShowsTheClosestMiss() {
    String people =
        """
        inputs:
          - rows: [{k: 1, name: Marianne, due: 10.00}, {k: 1, name: Marianne, due: 10.00}, {k: 2, name: C000012, due: 7.00}]
          - rows: [{k: 1, name: Mariane, due: 10.05}, {k: 2, name: C000013, due: 9.00}, {k: 2, name: Bob, due: 7.50}]
        """;
    assertThat(findings(people + "simple: {match: name}"))
        .containsExactly("similar Marianne in 2 rows, against Mariane");
    assertThat(findings(people + "simple: {match: [k, due]}"))
        .contains("within (1, 10.00) in 2 rows, against (1, 10.05)");
    assertThat(
            findings(
                people + "simple: {match: [k, {left: due, right: due, within: 0.05}], once: true}"))
        .containsExactly(
            "taken (1, 10.00) in 1 row, against (1, 10.05)",
            "closest-miss (2, 7.00) in 1 row, against (2, 7.50)");
    JoinPlan passes =
        DUCKDB.plan(
            JoinSpec.parse(
                people
                    + "simple: {passes: [{match: name}, {match: [k, {left: due, right: due, within: 0.05}], once: true}]}"));
    assertThat(
            Rejection.of(
                    passes, DUCKDB.engine(), "in0", List.of(2L, "C000012", new BigDecimal("7.00")))
                .findings())
        .extracting(Finding::message)
        .containsExactly(
            "in pass 2, 1 row of in0 with no partner failed only in0.due = in1.due (within: 0.05)");
  }

  @Test
  void aLookupGoesToAdvancedModeAndBack() {
    for (int seed = 0; seed < 20; seed++) {
      JoinSpec spec = new NestedLoops(seed).spec();
      JoinSpec advanced = JoinSpec.parse(Tenon.create().plan(spec).toAdvanced().toYaml());
      assertThat(advanced.advanced().joins().get(0).lookup()).isEqualTo(spec.simple().lookup());
      assertThat(Tenon.create().plan(advanced).toSimple()).isEqualTo(spec);
      assertThat(Tenon.create().plan(advanced).explain()).contains("Join");
    }
    assertThat(
            Tenon.create()
                .plan(JoinSpec.parse(LEDGERS + "simple: {match: k, once: true}"))
                .analyze()
                .verdict())
        .isEqualTo(Verdict.RECOGNIZED);
  }

  @Test
  void takeAppliesToASqlCondition() {
    assertThat(
            port(
                LEDGERS
                    + "advanced: {joins: [{input: in1, condition: in0.id <= in1.id, take: first}], expressions: [in0.id, in1.id AS b]}",
                Port.OUT))
        .containsExactlyInAnyOrder("1|1", "2|2", "3|4");
  }

  @Test
  void theReportsGoByTheStatedKeysAndCountEachPass() {
    String passes =
        LEDGERS
            + """
        simple: {passes: [{name: key, match: k, take: first}, {name: sum, match: [{left: amount, right: amount, within: 0.01}]}]}
        expect: {relationship: one-to-one}
        """;
    assertThat(port(passes, Port.SUMMARY))
        .containsExactly("in0|3|3|0|1|1|3|2|1", "in1|3|2|1|0|2|3|1|1");
    assertThat(port(passes, Port.VIOLATIONS))
        .containsExactly("one-to-one|in1|null|null|1|1.10|2|1");
  }

  @Test
  void changesListsEachCellThatDiffers() {
    String same = LEDGERS + "simple: {match: id, once: true}\n";
    assertThat(port(same + "compare: {}", Port.CHANGES))
        .containsExactlyInAnyOrder("1|amount|1.00|1.10", "1|note|a|A", "2|amount|1.10|3.00");
    assertThat(port(same + "compare: {except: note, within: {amount: 0.1}}", Port.CHANGES))
        .containsExactly("2|amount|1.10|3.00");
    assertThat(port(same + "compare: {except: [k, amount, note]}", Port.CHANGES)).isEmpty();
  }

  @Test
  void changesCompilesWhereEnginesPrintValuesDifferently() {
    JoinPlan plan =
        Tenon.create()
            .plan(
                JoinSpec.parse(
                    """
        inputs: [{table: a, columns: %s}, {table: b, columns: %1$s}]
        simple: {match: id, once: true}
        compare: {}
        """
                        .formatted("{id: INT, d: 'DECIMAL(9,2)', f: DOUBLE, t: TIMESTAMP}")));
    assertThat(Dialect.names())
        .allSatisfy(
            name -> assertThat(plan.sql(Dialect.of(name), Port.CHANGES)).contains("ROW_NUMBER"));
  }

  @Test
  void aFloatCountsAsTheDecimalThatItPrintsAs() {
    assertThat(
            port(
                """
        inputs: [{rows: [[1.0], [123456789.1]], columns: {x: DOUBLE}}, {rows: [[1.1], [123456789.2], [1.1000001], [NaN]], columns: {x: DOUBLE}}]
        simple: {match: [{left: x, right: x, within: 0.1}]}
        """,
                Port.OUT2))
        .containsExactlyInAnyOrder("1.1000001", "NaN");
  }

  @Test
  void bandsLoseNoPairAmongHugeNumbers() {
    assertThat(
            port(
                """
        inputs: [{rows: [{x: 900000000000000063}, {x: 2499999999999}]}, {rows: [{x: 900000000000000064}, {x: 2500000000000}, {x: 900000000000000065}]}]
        simple: {match: [{left: x, right: x, within: 1}]}
        """,
                Port.OUT2))
        .containsExactly("900000000000000065");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      simple: {match: [{left: t, right: t, within: 1}]}                 | simple.match[0]        | in0.t is text; for text use similar
      simple: {match: [{left: d, right: d, within: 3}]}                 | simple.match[0]        | write 3 days
      simple: {match: [{left: n, right: n, within: 3 days}]}            | simple.match[0]        | is a length of time
      simple: {match: [{left: n, op: <, right: n, within: 3}]}          | simple.match[0].op     | stand on an = row
      simple: {match: [{left: n, right: t, similar: 0.8}]}              | simple.match[0]        | similar needs text
      simple: {match: n, take: nearest}                                  | simple.take            | nearest needs a distance
      simple: {match: n, take: last, once: true}                        | simple.take            | once stands without take
      simple: {match: n, once: true}                                    | inputs[0].order_by     | a has no row order
      simple: {match: n, passes: [{match: n}]}                          | simple.passes          | match or passes
      simple: {take: first, passes: [{match: n}]}                       | simple.take            | belongs to each pass
      simple: {passes: [{name: x, match: n}, {name: x, match: d}]}      | simple.passes[1].name  | two passes are called x
      simple: {passes: [{name: x}]}                                     | simple.passes[0].match | no match rows
      advanced: {joins: [{input: in1, type: cross, take: first}]}       | advanced.joins[0]      | need an inner, left
      {simple: {match: n}, compare: {except: [dd]}}                     | compare.except[0]      | no column dd
      {simple: {match: n}, compare: {within: {t: 1}}}                   | compare.within.t       | is text
      """)
  void aMistakeIsNamedWithItsField(String join, String field, String message) {
    String columns = "columns: {n: INT, d: DATE, t: VARCHAR}";
    JoinSpec spec =
        JoinSpec.parse(
            "{inputs: [{table: a, %s}, {table: b, %1$s, order_by: n}], %s}"
                .formatted(columns, join.replaceFirst("^\\{(.*)}$", "$1")));
    assertThat(Tenon.create().check(spec))
        .anySatisfy(
            problem -> {
              assertThat(problem.field()).isEqualTo(field);
              assertThat(problem.message()).contains(message);
            });
  }
}
