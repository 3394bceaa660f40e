package dev.tenon.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.Tenon;
import dev.tenon.compiler.calcite.CalciteCaller;
import dev.tenon.engine.Engine;
import dev.tenon.spec.JoinSpec;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Calcite compiles each query to Java, which is slow, so TENON_TEST_CALCITE=1 adds most of this.
 */
class CalciteRowsTest {
  static List<String> ways() {
    return List.of("calcite", CalciteCaller.AFTER_RULES, CalciteCaller.STANDARD);
  }

  private static Target target(String way) {
    Engine engine = CalciteCaller.named(way);
    return new Target(way, engine, engine.dialect());
  }

  @ParameterizedTest
  @MethodSource("ways")
  void generatedJoinsHaveTheEvaluatorsRows(String way) {
    try (Target target = target(way)) {
      new Trials(target, sql -> sql)
          .assertRightRows(Trials.joins(System.getenv("TENON_TEST_CALCITE") == null ? 8 : 60));
    }
  }

  @Test
  @EnabledIfEnvironmentVariable(named = "TENON_TEST_CALCITE", matches = "1")
  void awkwardValuesOfEveryTypeAreKeys() {
    String columns =
        "{t: TIMESTAMP, z: TIMESTAMPTZ, f: DOUBLE, u: UUID, c: CHAR(3), h: TIME, b: BINARY, r: REAL}";
    JoinSpec spec =
        JoinSpec.parse(
            """
        inputs: [{table: a, columns: %s}, {table: b, columns: %1$s}]
        advanced: {joins: [{input: in1, type: asof left, condition: in0.c = in1.c AND in0.t >= in1.t}]}
        """
                .formatted(columns));
    try (Target target = target("calcite");
        Verifier verifier = new Verifier(List.of(target))) {
      assertThat(verifier.verify(Tenon.create().plan(spec)).checks())
          .extracting(Verification.Check::status)
          .containsOnly(Verification.Status.SAME);
    }
  }

  @ParameterizedTest
  @MethodSource("ways")
  @EnabledIfEnvironmentVariable(named = "TENON_TEST_CALCITE", matches = "1")
  void theGoldenFilesHold(String way) {
    try (Target target = target(way)) {
      List<Conformance.Outcome> outcomes =
          Conformance.files(Path.of("testdata")).stream()
              .flatMap(file -> Conformance.check(file, List.of(target)).stream())
              .toList();
      List<String> refused =
          outcomes.stream()
              .flatMap(outcome -> outcome.skipped().stream().limit(1))
              .filter(why -> !why.contains("no tables"))
              .toList();
      System.out.printf(
          "%s: %d of %d golden cases refused%n", way, refused.size(), outcomes.size());
      assertThat(refused).hasSizeLessThan(outcomes.size() / 4);
      assertThat(
              outcomes.stream()
                  .filter(outcome -> !outcome.passed())
                  .map(outcome -> outcome.name() + ": " + outcome.problems() + "\n"))
          .isEmpty();
    }
  }
}
