package dev.tenon.compiler.lookup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.engine.Engine;
import dev.tenon.engine.Rows;
import dev.tenon.engine.TestEngines;
import dev.tenon.roundtrip.Verdict;
import dev.tenon.run.RunOptions;
import dev.tenon.run.RunResult;
import dev.tenon.run.Session;
import dev.tenon.run.SessionOptions;
import dev.tenon.spec.JoinSpec;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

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
        for (RunResult.PortRows port : session.run(expected.spec(), ALL_ROWS).ports()) {
          assertThat(lines(port.preview(), port.port().isResult() ? 3 : 1))
              .as("seed %d, %s of%n%s", seed, port.port(), expected.spec())
              .containsExactlyInAnyOrderElementsOf(expected.rows(port.port()));
        }
      }
    }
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
  void aFloatCountsAsTheDecimalThatItPrintsAs() {
    assertThat(
            port(
                """
        inputs: [{rows: [[1.0], [123456789.1]], columns: {x: DOUBLE}}, {rows: [[1.1], [123456789.2], [1.1000001]], columns: {x: DOUBLE}}]
        simple: {match: [{left: x, right: x, within: 0.1}]}
        """,
                Port.OUT2))
        .containsExactly("1.1000001");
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
      simple: {match: n, take: nearest}                                 | simple.take            | nearest needs a distance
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
