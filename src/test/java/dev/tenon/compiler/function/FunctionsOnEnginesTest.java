package dev.tenon.compiler.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.SourceTextRule;
import dev.tenon.Tenon;
import dev.tenon.compiler.calcite.CalciteCaller;
import dev.tenon.compiler.function.FunctionCases.Case;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.engine.Engine;
import dev.tenon.engine.TestEngines;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs each case of {@code cases.txt} on each engine, translated with a schema and without. */
class FunctionsOnEnginesTest {
  private static final Tenon TYPED =
      Tenon.create(FunctionCases.CATALOG)
          .withSourceText(SourceTextRule.EXACT)
          .withAssumedTypes(true);
  private static final Tenon UNTYPED = Tenon.create().withSourceText(SourceTextRule.EXACT);

  static List<String> engines() {
    return TestEngines.available();
  }

  static Stream<String> dialects() {
    return Dialect.names().stream();
  }

  @ParameterizedTest
  @MethodSource("engines")
  void givesTheStatedValuesOrRefuses(String name) {
    List<String> faults = new ArrayList<>();
    try (Engine engine = TestEngines.open(name)) {
      FunctionCases.load(engine);
      for (Case each : FunctionCases.all()) {
        String fault = faultOf(each, engine);
        if (fault != null) {
          faults.add(each + "\n    " + fault);
        }
      }
    }
    assertThat(faults).isEmpty();
  }

  /** A function that Calcite has no code for is refused, which needs no entry in the case. */
  @ParameterizedTest
  @ValueSource(strings = {"calcite", CalciteCaller.AFTER_RULES})
  @EnabledIfEnvironmentVariable(named = "TENON_TEST_CALCITE", matches = "1")
  void givesTheStatedValuesOnCalciteOrRefuses(String way) {
    List<String> faults = new ArrayList<>();
    int refused = 0;
    try (Engine engine = CalciteCaller.named(way)) {
      FunctionCases.load(engine);
      for (Case each : FunctionCases.all()) {
        try {
          Object actual = Values.plain(column(engine, translate(TYPED, each, engine.dialect())));
          if (!Values.agree(Values.plain(each.expected()), actual, 1e-6)) {
            faults.add(each + " gives " + actual + ", not " + each.expected() + "\n");
          }
        } catch (TenonException e) {
          refused++;

          if (e.code() != ErrorCode.UNSUPPORTED) {
            faults.add(each + ": " + e.getMessage() + "\n");
          }
        }
      }
    }
    System.out.printf(
        "%s: %d of %d function cases refused%n", way, refused, FunctionCases.all().size());
    assertThat(refused).isLessThan(FunctionCases.all().size() / 2);
    assertThat(faults).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("dialects")
  void isWrittenOrRefusedWithItsPlace(String name) {
    for (Case each : FunctionCases.all()) {
      for (Tenon tenon : List.of(TYPED, UNTYPED)) {
        try {
          String sql = translate(tenon, each, Dialect.of(name));
          String unquoted = sql.replaceAll("'[^']*'", "");
          assertThat(sql).doesNotContainPattern("\\{(unit|type|scale|order)}");
          assertThat(StringUtils.countMatches(unquoted, '('))
              .as(sql)
              .isEqualTo(StringUtils.countMatches(unquoted, ')'));
        } catch (TenonException refusal) {
          assertThat(name)
              .as("%s is refused at home: %s", each, refusal)
              .isNotEqualTo(each.dialect());
          assertThat(refusal.code())
              .as("%s", each)
              .isIn(ErrorCode.UNSUPPORTED, ErrorCode.NEEDS_SCHEMA);
          assertThat(refusal.diagnostics().get(0).at().isKnown()).as("%s", each).isTrue();
        }
      }
    }
  }

  static String translate(Tenon tenon, Case each, Dialect target) {
    return tenon.parse(each.query(), Dialect.of(each.dialect())).sql(target);
  }

  static @Nullable String faultOf(Case each, Engine engine) {
    boolean refused = each.refused().contains(engine.dialect().name());
    String typed;
    try {
      typed = translate(TYPED, each, engine.dialect());
    } catch (TenonException e) {
      return refused && e.code() == ErrorCode.UNSUPPORTED ? null : "refused: " + e.getMessage();
    }
    String fault = refused ? "should be refused" : run(each, typed, engine);
    if (fault != null || each.needsTypes()) {
      return fault;
    }
    try {
      String untyped = translate(UNTYPED, each, engine.dialect());
      fault = untyped.equals(typed) ? null : run(each, untyped, engine);
      return fault == null ? null : "with no schema: " + fault;
    } catch (TenonException e) {
      return e.code() == ErrorCode.NEEDS_SCHEMA || e.isFixedBy(Setting.ASSUME_TYPES)
          ? null
          : "with no schema: " + e.getMessage();
    }
  }

  private static @Nullable String run(Case each, String sql, Engine engine) {
    try {
      Object actual = Values.plain(column(engine, sql));
      return Values.agree(Values.plain(each.expected()), actual, 1e-6)
          ? null
          : "expected " + each.expected() + "\n    but got  " + actual + "\n    from " + sql;
    } catch (TenonException e) {
      boolean expected = each.fails().contains(engine.dialect().name());
      return expected ? null : e.getMessage() + "\n    from " + sql;
    }
  }

  static List<@Nullable Object> column(Engine engine, String sql) {
    return engine.query(sql).rows().stream()
        .sorted(
            Comparator.comparing(row -> ((Number) Objects.requireNonNull(row.get(0))).intValue()))
        .<@Nullable Object>map(row -> row.get(1))
        .toList();
  }
}
