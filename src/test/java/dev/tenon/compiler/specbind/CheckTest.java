package dev.tenon.compiler.specbind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.spec.Expect;
import dev.tenon.spec.JoinSpec;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckTest {
  private static final String KNOWN =
      "inputs: [{table: a, columns: {id: BIGINT, s: VARCHAR}}, {table: b, columns: {id: BIGINT, f: DOUBLE}}]\n";
  private static final String UNKNOWN = "inputs: [{table: a}, {table: b}]\n";
  private final Tenon tenon = Tenon.create();

  @Test
  void everyProblemOfAnUnfinishedSpecComesWithItsField() {
    JoinSpec spec =
        JoinSpec.parse(KNOWN).toBuilder()
            .match("id", "id")
            .match("idd", "")
            .output("in1.g")
            .output("id")
            .expect(new Expect(null, List.of("in2"), null))
            .build();
    assertThat(tenon.check(spec))
        .extracting(problem -> problem.field() + " " + problem.code().id())
        .containsExactly(
            "simple.match[1].left unknown-column",
            "simple.match[1].right invalid-spec",
            "simple.output[0] unknown-column",
            "simple.output[1] ambiguous-column",
            "expect.no_rejects[0] unknown-input");
    assertThat(tenon.check(JoinSpec.parse(KNOWN + "simple: {match: [id]}"))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          simple: {type: left}                                       | simple.match       | no match rows
          simple: {match: [{left: s, right: id}]}                    | simple.match[0]    | CAST(in0.s AS BIGINT)
          simple: {match: [{left: id, right: f}]}                    | simple.match[0]    | CAST(in0.id AS DOUBLE)
          simple: {match: [id], by: position, type: cross}           | simple.type        | use advanced
          simple: {match: [id], type: semi, output: [in1.f]}         | simple.output[0]   | offers no columns of in1
          simple: {match: [id], output: [in0.id, in1.ID]}            | simple.output[1]   | two outputs are named
          simple: {match: [id], output: [{column: in0.*, except: x}]} | simple.output[0].except[0] | no column x
          simple: {match: [id], output: [{column: s, type: INTT}]}   | simple.output[0].type | did you mean INT
          simple: {match: [{left: .s.*, right: id}]}                 | simple.match[0].left | a path picks one value
          name: x                                                    | simple             | not joined
          advanced: {joins: []}                                      | advanced.joins     | no join adds in1
          advanced: {joins: [{input: in1}]}                          | advanced.joins[0].condition | no condition
          advanced: {joins: [{input: in1, type: cross, using: id}]}  | advanced.joins[0].using | has no condition
          advanced: {joins: [{input: in1, type: left join x on}]}    | advanced.joins[0].type | plain words
          advanced: {joins: [{input: in1, type: "left; --"}]}        | advanced.joins[0].type | plain words
          advanced: {joins: [{input: in1, condition: in0.i = 1}]}    | advanced.joins[0].condition | no column i
          advanced: {dialect: duck}                                  | advanced.dialect   | did you mean duckdb
          """)
  void aProblemNamesItsFieldItsLineAndItsFix(String block, String field, String message) {
    Diagnostic problem = tenon.check(JoinSpec.parse(KNOWN + block)).get(0);
    assertThat(problem.field()).isEqualTo(field);
    assertThat(problem.message()).contains(message);
    assertThat(problem.line()).isPositive();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {columns: {n: TINYINT}, rows: [[128]]}                   | not a value of TINYINT
          {columns: {n: INTEGER}, rows: [["1); DROP TABLE t"]]}    | not a value of INTEGER
          {columns: {n: "DECIMAL(4,1)"}, rows: [[1.25]]}           | not a value of DECIMAL(4,1)
          {columns: {d: DATE}, rows: [[2023-02-29]]}               | not a value of DATE
          {union: [{rows: [{k: 1}]}, {rows: [{k: a}]}]}            | give one the other's type
          {union: [{rows: [{k: 1}]}, {table: t}]}                  | needs the columns of t
          {ref: "a') }} x"}                                        | not a dbt name
          """)
  void anInputThatWouldChangeAValueIsRefused(String input, String message) {
    assertThat(tenon.check(JoinSpec.parse("inputs: [" + input + "]")).get(0).message())
        .contains(message);
  }

  @Test
  void withNoSchemaStarsStaySymbolic() {
    JoinPlan plan = tenon.plan(JoinSpec.parse(UNKNOWN + "simple: {match: [id]}"));
    assertThat(plan.sql(Dialect.of("duckdb"))).contains("in0.*", "in1.*");
    assertThat(plan.columns(Port.OUT).isOpen()).isTrue();
  }

  @Test
  void aPrefixWithNoSchemaBlocksOnlyTheResult() {
    JoinPlan plan =
        tenon.plan(
            JoinSpec.parse(
                UNKNOWN + "simple: {match: [id], output: [{column: in1.*, prefix: b_}]}"));
    assertThatThrownBy(() -> plan.sql(Dialect.of("duckdb")))
        .hasMessageContaining("needs the columns of b");
    assertThat(plan.sql(Dialect.of("duckdb"), Port.OUT0)).contains("FROM a");
  }

  @Test
  void aTypedInJoinIsWrittenOnlyForItsOwnDialect() {
    JoinPlan plan =
        tenon.plan(
            JoinSpec.parse(UNKNOWN + "advanced: {joins: [{input: in1, type: positional join}]}"));
    assertThat(plan.sql(Dialect.of("duckdb"))).contains("POSITIONAL JOIN b");
    assertThatThrownBy(() -> plan.sql(Dialect.of("h2"))).isInstanceOf(TenonException.class);
  }
}
