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

/** The function entries of a user's own dialect file. */
class OwnDialectTest {
  private static final Dialect DUCKDB = Dialect.of("duckdb");

  private static Dialect extendingPostgres(String sections) {
    return Dialect.parse(new SourceText("mine.yaml", "name: mine\nextends: postgres\n" + sections));
  }

  private static String spell(String expression, Dialect from, Dialect to) {
    return ReadingTest.spell(Tenon.create().withAssumedTypes(true), expression, from, to);
  }

  @Test
  void anEntryServesInBothDirections() {
    Dialect mine =
        extendingPostgres(
            """
            functions:
              strpos: FIND({1}, {0})
              date_diff: SPAN({unit}, {1}, {0})
            function-synonyms:
              SIZE({0}): length
            types:
              varchar: STRING
            """);
    assertThat(spell("strpos(a, 'x')", DUCKDB, mine)).isEqualTo("FIND('x', a)");
    assertThat(spell("find('x', a)", mine, DUCKDB)).isEqualTo("STRPOS(a, 'x')");
    assertThat(spell("span(month, b, a)", mine, DUCKDB)).isEqualTo("DATE_DIFF('month', a, b)");
    assertThat(spell("size(a)", mine, DUCKDB)).isEqualTo("LENGTH(a)");
    assertThat(spell("CAST(a AS VARCHAR)", DUCKDB, mine)).isEqualTo("CAST(a AS STRING)");
  }

  @Test
  void anEmptyEntryTakesAFunctionAway() {
    Dialect mine = extendingPostgres("functions: {reverse: \"\"}");
    assertThatThrownBy(() -> spell("reverse(a)", DUCKDB, mine))
        .isInstanceOfSatisfying(
            TenonException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.UNSUPPORTED));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          functions         | lenght: LEN({0})              | did you mean length?
          functions         | length: LEN({1})              | length has 1 holes
          functions         | length: LEN({12})             | length has 1 holes
          functions         | length: LEN({0}               | not closed
          functions         | length: LEN('{0}')            | cannot stand in quotes
          functions         | length: LEN({text})           | no such hole
          functions         | length: LEN({0}, {unit})      | no such hole
          functions         | length of txt: LEN({0})       | did you mean text?
          functions         | concat: CAT({0})              | write ... after
          functions         | date_add.fortnight: F({0}, {1}) | no form for fortnight
          function-synonyms | F({0}): strpos                | a hole for each argument
          function-synonyms | F(G({0})): length             | one call or operator
          calls             | filter: nativ                 | did you mean native?
          calls             | filtre: native                | did you mean calls.filter?
          types             | string: TEXT                  | no type string
          types             | struct(t): ROW({3})           | has only
          type-synonyms     | MONEY: DECIMEL                | did you mean DECIMAL?
          """)
  void aMistakeIsShownAtItsLine(String section, String entry, String words) {
    assertThatThrownBy(() -> spell("a", DUCKDB, extendingPostgres(section + ":\n  " + entry)))
        .hasMessageContaining(words)
        .isInstanceOfSatisfying(
            TenonException.class, e -> assertThat(e.diagnostics().get(0).at().line()).isEqualTo(4));
  }
}
