package dev.tenon.compiler.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What becomes of calls when there is no schema: at home, when unknown, and when refused. */
class ReadingTest {
  private static final Tenon TENON = Tenon.create().withAssumedTypes(true);

  static String spell(Tenon tenon, String expression, Dialect from, Dialect to) {
    String sql = tenon.parse("SELECT " + expression + " AS r FROM v", from).sql(to);
    return StringUtils.substringBetween(sql.replaceAll("\\s+", " "), "SELECT ", " AS r FROM v");
  }

  private static String spell(String expression, String from, String to) {
    return spell(TENON, expression, Dialect.of(from), Dialect.of(to));
  }

  private static void assertRefused(
      String expression, String from, String to, ErrorCode code, String words) {
    assertThatThrownBy(() -> spell(expression, from, to))
        .isInstanceOfSatisfying(TenonException.class, e -> assertThat(e.code()).isEqualTo(code))
        .hasMessageContaining(words);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "duckdb: my_udf(a, 1)",
        "duckdb: IFNULL(a, 1) || b || c",
        "duckdb: STRING_AGG(DISTINCT a, ',' ORDER BY a DESC) FILTER (WHERE b)",
        "duckdb: percentile_disc(0.5) WITHIN GROUP (ORDER BY a)",
        "duckdb: LAG(a IGNORE NULLS) OVER (ORDER BY b)",
        "duckdb: a + INTERVAL '1 day 2 hours'",
        "duckdb: a - INTERVAL (n + 1) HOUR",
        "duckdb: EXTRACT(EPOCH FROM a)",
        "duckdb: date_trunc('decade', a)",
        "duckdb: items[1].sku + xs[-1] + xs[i] + m['k']",
        "duckdb: TRIM(LEADING 'x' FROM a) || TRIM(a, 'x')",
        "duckdb: TRY_CAST(b AS INT[])",
        "postgres: a / b",
        "postgres: DIV(a, 2)",
        "postgres: a + n * INTERVAL '1 day'",
        "postgres: ARRAY[1, 2]",
        "snowflake: CAST(doc:a.\"b c\"[0] AS varchar)",
        "snowflake: DATEADD('day', 1, DATEADD(D, 1, a))",
        "snowflake: DATEDIFF(WEEK, a, b)",
        "snowflake: LISTAGG(a, ',') WITHIN GROUP (ORDER BY b) OVER (PARTITION BY c)",
        "snowflake: LAG(a) IGNORE NULLS OVER (ORDER BY b)",
        "bigquery: xs[OFFSET(0)] + SAFE_CAST(a AS INT64) + NUMERIC '1.5'",
        "bigquery: DATE_SUB(a, INTERVAL n DAY)",
        "bigquery: TIMESTAMP '2024-01-01 10:00:00+00'",
        "spark: DATEDIFF(day, a) + DATEDIFF(DAY, a, b)",
        "spark: LOCALTIMESTAMP()",
        "spark: LTRIM('x', a) || TRIM(BOTH 'x' FROM a)",
        "mariadb: a DIV 2",
        "sqlite: LOWER(a) LIKE b"
      })
  void comesOutAsWrittenAtHome(String line) {
    String[] parts = line.split(": ", 2);
    assertThat(spell(parts[1], parts[0], parts[0])).isEqualTo(parts[1]);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          postgres  | duckdb    | a / b                     | a // b
          mariadb   | postgres  | a % b                     | a % NULLIF(b, 0)
          snowflake | bigquery  | dateadd(day, 1, a)        | DATE_ADD(a, INTERVAL 1 DAY)
          bigquery  | snowflake | date_diff(a, b, MONTH)    | DATEDIFF(MONTH, b, a)
          duckdb    | snowflake | greatest(a, b)            | GREATEST_IGNORE_NULLS(a, b)
          duckdb    | bigquery  | a * 0.1                   | a * NUMERIC '0.1'
          duckdb    | bigquery  | count(*) FILTER (WHERE b) | COUNT(CASE WHEN CAST(b AS BOOLEAN) THEN 1 END)
          duckdb    | sqlserver | count(*)                  | COUNT_BIG(*)
          postgres  | spark     | doc -> 'a b' ->> 0        | GET_JSON_OBJECT(doc, '$[\\'a b\\'][0]')
          postgres  | spark     | year(a + INTERVAL '1' MONTH) | EXTRACT(YEAR FROM (a + INTERVAL 1 MONTH))
          """)
  void needsNoTypeWhereOneTextIsRightForAll(
      String from, String to, String written, String expected) {
    assertThat(spell(written, from, to)).isEqualTo(expected);
  }

  @Test
  void namesTheColumnWhoseTypeIsNeeded() {
    assertRefused("(a + 1) / 2", "postgres", "spark", ErrorCode.NEEDS_SCHEMA, "the type of v.a");
    assertRefused("CAST(a AS INT)", "duckdb", "spark", ErrorCode.NEEDS_SCHEMA, "the type of v.a");
    assertRefused(
        "a + INTERVAL 1 DAY", "spark", "postgres", ErrorCode.NEEDS_SCHEMA, "the type of v.a");
  }

  @Test
  void keepsAnUnknownFunctionOnlyWhenToldTo() {
    assertRefused(
        "My_Udf(a)", "duckdb", "spark", ErrorCode.UNKNOWN_FUNCTION, "the function My_Udf");
    assertRefused(
        "substr(a, 1, 2, 3)", "duckdb", "spark", ErrorCode.UNKNOWN_FUNCTION, "this form of");
    Tenon keeping = TENON.withKeptFunctions(List.of("MY_UDF", "reverse"));
    assertThat(spell(keeping, "My_Udf(reverse(a))", Dialect.of("duckdb"), Dialect.of("sqlite")))
        .isEqualTo("My_Udf(REVERSE(a))");
  }

  @Test
  void refusesWhatWouldChangeItsMeaning() {
    assertRefused(
        "date_trunc(a, WEEK(TUESDAY))", "bigquery", "duckdb", ErrorCode.UNSUPPORTED, "first day");
    assertRefused(
        "substring(a FROM 'x+')", "postgres", "duckdb", ErrorCode.UNSUPPORTED, "integers");
    assertRefused("to_char(a, 'Month')", "postgres", "duckdb", ErrorCode.UNSUPPORTED, "YYYY MM DD");
    assertRefused(
        "date_format(a, 'EEEEE')", "spark", "duckdb", ErrorCode.UNSUPPORTED, "yyyy MM dd");
    assertRefused(
        "regexp_substr(a, 'a|ab')", "postgres", "duckdb", ErrorCode.UNSUPPORTED, "longest");
    assertRefused(
        "a ~ '\\d'", "postgres", "duckdb", ErrorCode.UNSUPPORTED, "read \\d in a pattern");
    assertRefused(
        "regexp_contains(a, '(?i)x')", "bigquery", "spark", ErrorCode.UNSUPPORTED, "read (?");
    assertRefused(
        "regexp_extract(a, '(x)?y')", "bigquery", "duckdb", ErrorCode.UNSUPPORTED, "optional");
    assertRefused(
        "regexp_replace(a, 'x*', '-')", "spark", "duckdb", ErrorCode.UNSUPPORTED, "empty match");
    assertRefused(
        "median(CAST(a AS DECIMAL(9, 2)))", "duckdb", "spark", ErrorCode.UNSUPPORTED, "DOUBLE");
    assertRefused("CAST(a AS DECIMAL(9, 2))", "sqlite", "duckdb", ErrorCode.UNSUPPORTED, "DECIMAL");
    assertRefused(
        "extract(second FROM a)", "postgres", "duckdb", ErrorCode.UNSUPPORTED, "fraction");
    assertRefused(
        "date_diff('month', a, b)", "trino", "duckdb", ErrorCode.UNSUPPORTED, "end of a month");
    assertRefused(
        "lower(lag(a) OVER (ORDER BY b))", "duckdb", "sqlite", ErrorCode.UNSUPPORTED, "CTE");
    assertRefused(
        "greatest(random(), a)", "duckdb", "trino", ErrorCode.UNSUPPORTED, "more than once");
  }

  @Test
  void refusesNestingThatWouldDoubleTheTextAtEachLevel() {
    String nested = "greatest(b, ".repeat(40) + "a" + ")".repeat(40);
    assertRefused(nested, "duckdb", "trino", ErrorCode.LIMIT_EXCEEDED, "subquery");
    assertThat(spell(nested, "duckdb", "spark"))
        .isEqualToIgnoringWhitespace(nested.replace("greatest", "GREATEST"));
  }

  @Test
  void writesALongChainOfText() {
    String chain = "a" + " || b".repeat(20_000);
    assertThat(StringUtils.countMatches(spell(chain, "duckdb", "mariadb"), "b")).isEqualTo(20_000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"random()", "uuid()", "any_value(x)", "first(x)", "row_number() OVER ()"})
  void refusesRejectsOverAValueThatCanChange(String call) {
    Dialect duckdb = Dialect.of("duckdb");
    String sql = "SELECT * FROM (SELECT %s AS k FROM t) l JOIN r ON l.k = r.k";
    assertThatThrownBy(() -> TENON.parse(sql.formatted(call), duckdb).sql(duckdb, Port.of("out0")))
        .isInstanceOfSatisfying(
            TenonException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.UNSTABLE_ROWS));
    assertThat(TENON.parse(sql.formatted("max(x)"), duckdb).sql(duckdb, Port.of("out0")))
        .contains("MAX(");
  }
}
