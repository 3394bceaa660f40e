package dev.tenon.compiler.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.Tenon;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParaphrasesTest {
  private static final Dialect DUCKDB = Dialect.of("duckdb");
  private static final Dialect SQL_SERVER = Dialect.of("sqlserver");
  private static final Dialect ORACLE = Dialect.of("oracle");

  private static Dialect with(String entry) {
    return Dialect.parse(
        new SourceText(
            "mine.yaml", "version: 2\nname: mine\nextends: postgres\nparaphrases:\n  " + entry));
  }

  private static String spell(Tenon tenon, String expression, Dialect from, Dialect to) {
    return ReadingTest.spell(tenon, expression, from, to);
  }

  @Test
  void aFileOfOnesOwnReadsACallAsAnExpression() {
    Dialect mine = with("TWICE({0}): 2 * abs({0})");
    assertThat(spell(Tenon.create(), "twice(a)", mine, DUCKDB)).isEqualTo("2 * ABS(a)");
    assertThat(spell(Tenon.create(), "twice(a)", mine, mine)).isEqualTo("TWICE(a)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          F({0}): lenght({0}) | no function lenght
          F({0}): abs({1}) | has 1 holes
          F({1}): abs({0}) | number the holes
          F({0 big}): abs({0}) | no class of value big
          F({0}): abs({0}, 1) | does not take these arguments
          F({0}): date_add({0}, 1) | lacks its unit
          F({0}): (SELECT 1) | only calls, operators
          F G({0}): abs({0}) | one call or operator
          """)
  void aFaultyEntryIsRefusedWhenTheFileLoads(String entry, String message) {
    assertThatThrownBy(() -> with(entry))
        .isInstanceOf(TenonException.class)
        .hasMessageContaining(message)
        .hasMessageContaining("mine.yaml:5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          sqlserver | a + b
          sqlserver | AVG(a)
          sqlserver | ISNULL(a, 2.5)
          oracle | a - b
          oracle | TRUNC(a)
          redshift | CAST(a AS INT)
          """)
  void aMeaningThatDependsOnATypeNeedsItOnlyAwayFromHome(String name, String expression) {
    Dialect source = Dialect.of(name);
    assertThat(spell(Tenon.create(), expression, source, source)).isEqualTo(expression);
    assertThatThrownBy(() -> spell(Tenon.create(), expression, source, DUCKDB))
        .isInstanceOfSatisfying(
            TenonException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.NEEDS_SCHEMA));
  }

  @Test
  void assumedOperandsAreNumbersOrTheTextBesideThem() {
    Tenon assuming = Tenon.create().withAssumedTypes(true);
    assertThat(spell(assuming, "a + b", SQL_SERVER, DUCKDB)).isEqualTo("a + b");
    assertThat(spell(assuming, "a + ' ' + b", SQL_SERVER, DUCKDB)).isEqualTo("a || ' ' || b");
    assertThat(spell(assuming, "a - b", ORACLE, DUCKDB)).isEqualTo("a - b");
  }

  @Test
  void nestedRepeatsAreRefusedBeforeTheyGrow() {
    String nested = "ADD_MONTHS(".repeat(40) + "SYSDATE" + ", 1)".repeat(40);
    assertThatThrownBy(() -> spell(Tenon.create(), nested, ORACLE, DUCKDB))
        .isInstanceOfSatisfying(
            TenonException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED));
  }
}
