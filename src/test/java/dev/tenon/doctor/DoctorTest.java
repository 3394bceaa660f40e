package dev.tenon.doctor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.tuple;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.app.cli.Cli;
import dev.tenon.compiler.ports.RandomChain;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.doctor.Finding.Kind;
import dev.tenon.engine.DuckDbOptions;
import dev.tenon.engine.Rows;
import dev.tenon.run.Session;
import dev.tenon.run.SessionOptions;
import dev.tenon.runtime.duckdb.DuckDbEngine;
import dev.tenon.spec.JoinSpec;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DoctorTest {
  @TempDir Path folder;
  private final DuckDbEngine engine = DuckDbEngine.open(DuckDbOptions.DEFAULT);
  private final Session session = Session.on(engine, SessionOptions.DEFAULT);

  @AfterEach
  void close() {
    engine.close();
  }

  private JoinPlan plan(String left, String right, String join) throws IOException {
    Files.writeString(folder.resolve("orders.csv"), left.replace('|', '\n') + "\n");
    Files.writeString(folder.resolve("customers.csv"), right.replace('|', '\n') + "\n");
    return plan(join);
  }

  private JoinPlan plan(String join) {
    String spec = "version: 1\ninputs: [{file: orders.csv}, {file: customers.csv}]\n" + join;
    return session.plan(
        JoinSpec.parse(new SourceText("spec", spec), folder.resolve("j.join.yaml")));
  }

  private Diagnosis examine(String left, String right, String join) throws IOException {
    return Doctor.examine(plan(left, right, join), engine);
  }

  private long leftRejects(JoinPlan plan) {
    return engine.count(plan.sql(engine.dialect(), Port.OUT0));
  }

  /** Makes sure that the finding's condition gains just the rows that it promises. */
  private void assertFixes(Finding finding, long rejectsBefore) {
    String condition = Objects.requireNonNull(finding.condition()).replace("\"", "\\\"");
    JoinPlan fixed = plan("advanced: {joins: [{input: in1, condition: \"" + condition + "\"}]}");
    assertThat(rejectsBefore - leftRejects(fixed)).as(condition).isEqualTo(finding.rows());
  }

  private static List<Finding> ofLeft(Diagnosis diagnosis) {
    return diagnosis.findings().stream().filter(finding -> finding.input().equals("in0")).toList();
  }

  @Test
  void findsNothingOnCleanData() throws IOException {
    Diagnosis diagnosis =
        examine("k,n|a,1|a,2|b,3", "k,m|a,1|b,2|unused,3", "simple: {match: [k]}");
    assertThat(diagnosis.findings()).isEmpty();
    Diagnosis.Step step = diagnosis.steps().get(0);
    assertThat(step.relationship()).isEqualTo("many-to-one");
    assertThat(step.rows()).isEqualTo(3);
    assertThat(step.right().commonestUnmatched())
        .extracting(Example::text)
        .containsExactly("\"unused\" in 1 row");
  }

  @Test
  void namesEachPlantedFaultWithItsCountAndItsFix() throws IOException {
    String orders =
        "k,n|ok,0"
            + "|\" ann\",1".repeat(2)
            + "|bob\u00a0,1"
            + "|ANN,2".repeat(4)
            + "|0042,3".repeat(5)
            + "|,4".repeat(6)
            + "|\" BOB\",5".repeat(7)
            + "|nobody,6";
    Diagnosis diagnosis = examine(orders, "k,m|ok,1|ann,1|bob,1|42,1|,1", "simple: {match: [k]}");
    assertThat(ofLeft(diagnosis))
        .extracting(Finding::kind, Finding::rows)
        .containsExactly(
            tuple(Kind.NULL_KEYS, 6L),
            tuple(Kind.BLANKS, 3L),
            tuple(Kind.CASE, 4L),
            tuple(Kind.LEADING_ZEROS, 5L),
            tuple(Kind.SEVERAL, 7L));
    assertThat(ofLeft(diagnosis).get(1).examples())
        .extracting(Example::text)
        .containsExactly(
            "\" ann\" in 2 rows, against \"ann\"", "\"bob\\u00a0\" in 1 row, against \"bob\"");
    ofLeft(diagnosis).subList(0, 4).forEach(finding -> assertFixes(finding, 26));
  }

  @Test
  void saysWhatACastWouldGainBesideANumberColumn() throws IOException {
    Diagnosis diagnosis =
        examine("k,n|1,0|007,0|007,0|1E1,0|other,0", "k,m|1,0|7,0|10,0", "simple: {match: [k]}");
    assertThat(ofLeft(diagnosis))
        .extracting(Finding::kind, Finding::rows)
        .containsExactly(tuple(Kind.LEADING_ZEROS, 2L), tuple(Kind.CAST, 3L));
    ofLeft(diagnosis).forEach(finding -> assertFixes(finding, 4));
  }

  @Test
  void findsNumbersThatTwoTextColumnsSpellDifferently() throws IOException {
    Diagnosis diagnosis =
        examine("k,n|1.2.3,0|7.0,0|8.50,0", "k,m|1.2.3,0|7,0|8.5,0", "simple: {match: [k]}");
    assertThat(ofLeft(diagnosis))
        .extracting(Finding::kind, Finding::rows)
        .containsExactly(tuple(Kind.CAST, 2L));
    assertFixes(ofLeft(diagnosis).get(0), 2);
  }

  @Test
  void findsKeysThatOnlyLookTheSame() throws IOException {
    Diagnosis diagnosis =
        examine(
            "k,n|Zu\u0308rich,0|\u200bBern,0|Genf,0|Basel,0",
            "k,m|Z\u00fcrich,0|Bern,0|Genf,0",
            "simple: {match: [k]}");
    Finding finding = ofLeft(diagnosis).get(0);
    assertThat(tuple(finding.kind(), finding.rows())).isEqualTo(tuple(Kind.LOOK_ALIKES, 2L));
    assertThat(finding.examples())
        .extracting(Example::text)
        .anyMatch(text -> text.contains("\\u200bBern"));
    assertFixes(finding, 3);
  }

  @Test
  void noFixLosesARowThatMatchesNow() throws IOException {
    String huge = "1" + "0".repeat(35);
    Diagnosis diagnosis =
        examine(
            "k,n|007,0|1.50,0|" + huge + ",0|x,0",
            "k,m|7,0|1.5,0|" + huge + ",0",
            "simple: {match: [k]}");
    assertThat(ofLeft(diagnosis)).isNotEmpty().allSatisfy(finding -> assertFixes(finding, 2));
  }

  @Test
  void findsKeysThatAreNoRealOnes() throws IOException {
    assertThat(
            ofLeft(
                examine(
                    "k,n|4.1E+15,0|17,0", "k,m|4100000000000001,0|17,0", "simple: {match: [k]}")))
        .extracting(Finding::kind, Finding::rows)
        .contains(tuple(Kind.ROUNDED_IDS, 1L));
    assertThat(
            ofLeft(
                examine(
                    "k,n|oak,0|N/A,0|N/A,1|NA,0", "k,m|oak,0|N/A,0|NA,0", "simple: {match: [k]}")))
        .extracting(Finding::kind, Finding::rows)
        .containsExactly(tuple(Kind.PLACEHOLDERS, 2L));
  }

  @Test
  void countsAFaultOfTheRightInputFromBothSides() throws IOException {
    Diagnosis diagnosis =
        examine("k,n|ann,0|ann,1|ann,2|bob,3", "k,m|ANN,0|bob,0|BOB,0", "simple: {match: [k]}");
    assertThat(diagnosis.findings())
        .extracting(Finding::kind, Finding::rows, Finding::otherRows)
        .containsExactly(tuple(Kind.CASE, 3L, 2L));
  }

  @Test
  void refusesAJoinWhoseCountsCouldDisagree() {
    String join = "advanced: {joins: [{input: in1, condition: in0.k = in1.k AND random() > 0.5}]}";
    assertThatExceptionOfType(TenonException.class)
        .isThrownBy(() -> examine("k,n|1,1", "k,m|1,1", join))
        .matches(refusal -> refusal.code() == ErrorCode.UNSTABLE_ROWS);
  }

  @Test
  void keepsWhatAMatchRowAlreadyIgnores() throws IOException {
    Diagnosis diagnosis =
        examine(
            "k,n|ANN,0|\"ANN \",0",
            "k,m|ann,0",
            "simple: {match: [{left: k, right: k, ignore: [case]}]}");
    assertThat(diagnosis.findings())
        .extracting(Finding::kind, Finding::rows)
        .containsExactly(tuple(Kind.BLANKS, 1L));
    assertFixes(diagnosis.findings().get(0), 1);
  }

  @Test
  void namesTheKeysThatMultiplyMost() throws IOException {
    Diagnosis diagnosis =
        examine(
            "k,n|1,0|1,0|2,0|2,0|3,0|3,0", "k,m|1,0|2,0|2,0|2,0|3,0|3,0", "simple: {match: [k]}");
    assertThat(diagnosis.steps().get(0).relationship()).isEqualTo("many-to-many");
    assertThat(diagnosis.findings())
        .extracting(Finding::message)
        .containsExactly("in1 repeats 2 keys, so 4 rows of in0 make 10 pairs");
    assertThat(diagnosis.findings().get(0).examples())
        .extracting(Example::text)
        .containsExactly(
            "\"2\" in 2 rows, each with 3 partners", "\"3\" in 2 rows, each with 2 partners");
  }

  @Test
  void oneToManyIsAFaultOnlyWhereExpectSaysSo() throws IOException {
    assertThat(examine("k,n|1,0", "k,m|1,0|1,1", "simple: {match: [k]}").findings()).isEmpty();
    assertThat(
            Doctor.examine(plan("simple: {match: [k]}\nexpect: {relationship: one-to-one}"), engine)
                .findings())
        .extracting(Finding::kind)
        .containsExactly(Kind.DUPLICATE_KEYS);
  }

  @Test
  void namesTheMatchRowThatRejectsTheMost() throws IOException {
    Diagnosis diagnosis =
        examine("k,m|1,1|1,2|1,3|2,5|9,1", "k,m|1,1|2,2", "simple: {match: [k, m]}");
    assertThat(diagnosis.steps().get(0).matchRows())
        .extracting(Diagnosis.MatchRow::condition, Diagnosis.MatchRow::rejects)
        .containsExactly(tuple("in0.k = in1.k", 1L), tuple("in0.m = in1.m", 3L));
    assertThat(diagnosis.findings()).extracting(Finding::kind).containsExactly(Kind.MATCH_ROW);
    assertFixes(diagnosis.findings().get(0), 4);
  }

  @Test
  void countsAJoinByPositionAndAnAsOfJoin() throws IOException {
    Diagnosis.Step byPosition =
        examine("k,t|1,5|1,6|1,0", "k,t|1,1|1,4", "simple: {by: position}").steps().get(0);
    assertThat(List.of(byPosition.relationship(), byPosition.rows(), byPosition.left().unmatched()))
        .isEqualTo(List.of("one-to-one", 2L, 1L));
    JoinPlan asOf =
        plan(
            "advanced: {joins: [{input: in1, type: asof left, condition: in0.k = in1.k AND in0.t >= in1.t}]}");
    Diagnosis.Step nearest = Doctor.examine(asOf, engine).steps().get(0);
    assertThat(List.of(nearest.relationship(), nearest.rows(), nearest.right().unmatched()))
        .isEqualTo(List.of("many-to-one", 3L, 1L));
  }

  @Test
  void countsTheRowsAfterEachStepOfAChain() {
    for (int seed = 0; seed < Integer.getInteger("chains", 15); seed++) {
      RandomChain chain = new RandomChain(seed);
      chain.statements().forEach(engine::execute);
      JoinPlan plan = Tenon.create().plan(JoinSpec.parse(chain.spec()));
      assertThat(Doctor.examine(plan, engine).steps())
          .as(chain.spec())
          .extracting(Diagnosis.Step::rows)
          .isEqualTo(chain.rowsAfterSteps());
      RowFlow flow = RowFlow.of(plan, engine);
      assertThat(flow.result()).as(chain.spec()).isEqualTo(chain.resultRows());
      for (RowFlow.InputRows input : flow.inputs()) {
        Rows rejects = engine.query(plan.sql(engine.dialect(), Port.rejects(input.alias())));
        assertThat(input.rejected()).as(chain.spec()).isEqualTo(rejects.rows().size());
        for (var row : rejects.rows().stream().limit(1).toList()) {
          assertThat(Rejection.of(plan, engine, input.alias(), row).reason())
              .as(chain.spec())
              .contains("partner");
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      value = {
        "simple: {match: [k]}; 9,1; in1 has no partner for the key \"9\"",
        "simple: {match: [k, m]}; 1,7; in1 has no partner for the key (\"1\", \"7\")",
        "simple: {match: [k]}; ,1; in1 has no partner for the key NULL, since NULL matches nothing",
        "simple: {type: anti, match: [k]}; 1,1; It has a partner in in1, and an anti join keeps only the rows that have none"
      })
  void saysWhyOneRowWasRejected(String join, String row, String reason) throws IOException {
    JoinPlan plan = plan("k,m|" + row, "k,m|1,1", join);
    var rejected = engine.query(plan.sql(engine.dialect(), Port.OUT0)).rows().get(0);
    assertThat(Rejection.of(plan, engine, "in0", rejected).reason()).isEqualTo(reason);
  }

  @Test
  void examinesPassesThatEachUseARowOnce() throws IOException {
    String passes = "simple: {passes: [{match: [k, n], once: true}, {match: [k], once: true}]}";
    assertThat(examine("k,n|a,1|a,2|B,3", "k,n|a,1|b,3", passes).findings())
        .extracting(Finding::kind, Finding::rows)
        .contains(tuple(Kind.CASE, 1L), tuple(Kind.TAKEN, 1L));
  }

  @Test
  void offersNoConditionForNullKeysThatItWouldNotRescue() throws IOException {
    assertThat(examine("k,n|a,1|,2", "k,m|a,1", "simple: {match: [k]}").findings())
        .extracting(Finding::kind, Finding::condition)
        .containsExactly(tuple(Kind.NULL_KEYS, null));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "advanced: {joins: [{input: in1, type: cross}], where: in0.k = in1.k AND n > 0}",
        "advanced: {joins: [{input: in1, using: [k]}], where: k <> 'z'}",
        "like: foundry\nadvanced: {joins: [{input: in1, type: natural full}]}"
      })
  void aFixKeepsTheColumnsAndGainsTheRowsHoweverTheJoinWasWritten(String join) throws IOException {
    JoinPlan plan = plan("k,n|a,1|B,2", "k,m|a,1|b,2", join);
    String condition = Doctor.examine(plan, engine).findings().get(0).condition();
    JoinPlan fixed = session.plan(ConditionFix.apply(plan, 1, condition));
    assertThat(fixed.columns(Port.OUT).names()).isEqualTo(plan.columns(Port.OUT).names());
    assertThat(engine.query(fixed.sql(engine.dialect())).rows())
        .extracting(row -> row.get(0))
        .containsExactlyInAnyOrder("a", "B");
  }

  @Test
  void suggestsANestedKeyAndWhatItMustIgnore() throws IOException {
    Files.writeString(
        folder.resolve("a.jsonl"),
        "{\"who\": {\"mail\": \"ann\"}}\n{\"who\": {\"mail\": \"bob\"}}\n");
    Files.writeString(folder.resolve("b.csv"), "login\nANN\n");
    assertThat(Cli.run("join", folder.resolve("a.jsonl"), folder.resolve("b.csv")).out())
        .contains("--on '.who.mail=login' --ignore case");
  }

  @Test
  void sizesAHugeResultWithoutBuildingIt() throws IOException {
    String rows = "k,n" + "|1,1".repeat(100_000);
    JoinPlan plan = plan(rows, rows, "simple: {match: [k]}");
    assertThat(ResultSize.above(plan, engine, 1000)).contains(BigInteger.TEN.pow(10));
    assertThat(ResultSize.above(plan, engine, 10_000_000_000L)).isEmpty();
    assertThat(ResultSize.above(plan("simple: {type: semi, match: [k]}"), engine, 1000)).isEmpty();
    JoinPlan inequality = plan("simple: {match: [{left: k, op: '<=', right: k}]}");
    assertThat(ResultSize.above(inequality, engine, 1000)).contains(BigInteger.valueOf(1001));
  }

  @Test
  void suggestsTheForeignKeyBeforeColumnsThatOnlyShareValues() throws IOException {
    StringBuilder orders = new StringBuilder("id,customer_id,paid");
    IntStream.range(0, 40).forEach(n -> orders.append("|%d,%d,yes".formatted(n, n % 20)));
    StringBuilder customers = new StringBuilder("id,active");
    IntStream.range(5, 35).forEach(n -> customers.append("|" + n + ",yes"));
    JoinPlan plan =
        plan(
            orders.toString(),
            customers.toString(),
            "advanced: {joins: [{input: in1, type: cross}]}");
    assertThat(KeySuggestions.of(plan, engine))
        .first()
        .isEqualTo(new KeySuggestions.Pair("customer_id", "id", Set.of(), 0.75, 0.5));
  }

  @Test
  void suggestsKeysByTheirValuesAloneAndNoneWhereNothingIsShared() throws IOException {
    String cross = "advanced: {joins: [{input: in1, type: cross}]}";
    assertThat(KeySuggestions.of(plan("a,b|x,p|y,q", "c,d|1,q|2,r", cross), engine))
        .containsExactly(new KeySuggestions.Pair("b", "d", Set.of(), 0.5, 0.5));
    assertThat(KeySuggestions.of(plan("a,b|x,p|y,qq", "a,b", cross), engine)).isEmpty();
  }
}
