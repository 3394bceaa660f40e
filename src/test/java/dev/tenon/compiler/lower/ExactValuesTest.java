package dev.tenon.compiler.lower;

import static dev.tenon.compiler.lower.Compiled.typed;
import static dev.tenon.compiler.lower.Compiled.untyped;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.SourceTextRule;
import dev.tenon.Tenon;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.dialect.Dialect;
import dev.tenon.spec.JoinSpec;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Text, CHAR padding and NaN compare in one way everywhere. */
class ExactValuesTest {
  private static final String ON_TEXT = "SELECT l.k FROM l JOIN r ON l.a = r.b";

  @Test
  void anExactEqualityKeepsAPlainOneForTheIndex() {
    assertThat(typed(ON_TEXT).sql("mariadb"))
        .endsWith("ON l.a = r.b AND CONVERT(l.a USING utf8mb4) COLLATE utf8mb4_nopad_bin = r.b");
    assertThat(typed(ON_TEXT).sql("postgres")).endsWith("ON l.a = r.b");
    assertThat(typed("SELECT a FROM l JOIN r ON l.k = r.k").sql("mariadb"))
        .endsWith("ON l.k = r.k");
  }

  @Test
  void aSpecRefusesKeptComparisonsThatWouldCollateText() {
    for (String equal : List.of("(a, 1) IN (SELECT 'x', 1)", "a = ALL (SELECT 'x')")) {
      assertThatThrownBy(() -> specSql("mariadb", equal)).hasMessageContaining("text exactly");
      assertThat(specSql("postgres", equal)).contains("'x'");
    }
    for (String ordered : List.of("(1, a) < (1, b)", "a > ALL (SELECT 'x')")) {
      assertThatThrownBy(() -> specSql("postgres", ordered)).hasMessageContaining("text exactly");
      assertThat(specSql("duckdb", ordered)).contains("JOIN");
    }
    assertThat(specSql("mariadb", "(in0.k, 1) < (in1.k, 2)")).contains("(in0.k, 1) < (in1.k, 2)");
  }

  private static String specSql(String dialect, String condition) {
    String spec =
        """
        version: 1
        inputs: [{table: l}, {table: r}]
        advanced: {dialect: %s, joins: [{input: in1, type: inner, condition: "%s"}]}
        """
            .formatted(dialect, condition);
    return Compiled.tenon().plan(JoinSpec.parse(spec)).sql(Dialect.of(dialect));
  }

  @Test
  void textSortsByCodePointPastTheBasicPlane() {
    typed(
            "SELECT MAX(s), COUNT(CASE WHEN s < '\uD83D\uDE00' THEN 1 END) FROM (VALUES ('\uFF21'), ('\uD83D\uDE00')) AS v (s)")
        .gives("\uD83D\uDE00,1");
  }

  @Test
  void anUnknownTypeIsNeededOnlyWhereTextWouldDiffer() {
    untyped(ON_TEXT).isRefused("mariadb", ErrorCode.NEEDS_SCHEMA, "the type of l.a in l");
    assertThat(untyped(ON_TEXT).sql("postgres")).endsWith("ON l.a = r.b");
    assertThat(untyped("SELECT a FROM l WHERE k < 3").sql("postgres")).endsWith("WHERE k < 3");
    assertThat(
            Compiled.of(Tenon.create().withNativeTargetText(true), "duckdb", ON_TEXT)
                .sql("mariadb"))
        .endsWith("ON l.a = r.b");
    assertThat(Compiled.of(Tenon.create(), "mariadb", ON_TEXT).sql("mariadb"))
        .endsWith("ON l.a = r.b");
  }

  @Test
  void aSourceWithItsOwnCollationHasToSayWhich() {
    String sql = "SELECT k FROM l WHERE a = 'X'";
    typed("mariadb", sql).isRefused("duckdb", ErrorCode.NEEDS_COLLATION, "exact or ignores case");
    Compiled.of(Compiled.tenon().withSourceText(SourceTextRule.EXACT), "mariadb", sql).gives();
    Compiled.of(Compiled.tenon().withSourceText(SourceTextRule.IGNORE_CASE), "mariadb", sql)
        .givesWith("", "1");
    typed("mariadb", "SELECT a FROM l WHERE k = 1").gives("x");
  }

  @Test
  void columnsThatDifferOnlyInCaseAreRefusedWhereCaseIsIgnored() {
    Compiled twins = typed("postgres", "SELECT \"AB\" FROM (SELECT 1 AS \"Ab\", 2 AS \"AB\") x");
    twins.isRefused("duckdb", ErrorCode.UNSUPPORTED, "letter case");
    assertThat(twins.sql("h2")).startsWith("SELECT \"AB\"");
  }

  @Test
  void charPaddingIsNotPartOfTheValue() {
    assertThat(typed("SELECT k FROM l JOIN f ON f.c = l.a").sql("postgres"))
        .endsWith("ON CAST(f.c AS TEXT) = l.a");
    assertThat(typed("SELECT d FROM f WHERE c = 'a'").sql("postgres")).endsWith("WHERE c = 'a'");
  }

  @Test
  void nanFollowsTheSourcesRule() {
    String sql = "SELECT p.d FROM f AS p JOIN f AS q ON p.x = q.x";
    assertThat(typed(sql).sql("trino")).contains("IS_NAN(p.x) = IS_NAN(q.x)");
    assertThat(typed(sql).sql("postgres")).endsWith("ON p.x = q.x");
    assertThat(typed("trino", sql).sql("bigquery")).endsWith("ON p.x = q.x");
    String nan = "SELECT COUNT(*) FROM (SELECT CAST('NaN' AS DOUBLE) AS x) v WHERE x > 1";
    typed("trino", nan).givesWith("", "0");
    typed("spark", nan).givesWith("", "1");
  }

  @Test
  void aSumWithNoTypesIsRightForNumbersAndForDates() {
    String query = "SELECT %s FROM days AS a JOIN days AS b ON b.d = a.d + 1";
    untyped(query.formatted("a.k + 1, b.k - 1")).gives("2,1");
    untyped(query.formatted("b.d - 30, 1 + b.d")).gives("2024-01-02,2024-02-02");
    assertThat(untyped(query.formatted("b.d - a.d")).rows("sqlite")).containsExactly("1");
  }

  @Test
  void aSumNeedsItsTypesWhereADateWouldPassForANumber() {
    untyped("SELECT d + 1 FROM days").isRefused("mariadb", ErrorCode.NEEDS_SCHEMA, "type of d");
    untyped("SELECT ABS(d - e) FROM days").isRefused("mysql", ErrorCode.NEEDS_SCHEMA, "type of d");
    untyped("SELECT d + k + 1 FROM days")
        .isRefused("sqlite", ErrorCode.NEEDS_SCHEMA, "give a schema");
    String numbers = "SELECT a * (1 - b), ABS(c + d), a + 0.5 FROM days WHERE e + f + 1 > 3";
    assertThat(untyped(numbers).sql("mariadb")).isEqualTo(numbers);
    assertThat(untyped(numbers).sql("sqlite")).isEqualTo(numbers);
  }

  @Test
  void aCastToMoreDigitsThanTheTargetHoldsIsRefused() {
    Compiled wide = typed("postgres", "SELECT CAST(k AS NUMERIC(50, 2)) FROM l");
    wide.isRefused("duckdb", ErrorCode.UNSUPPORTED, "at most 38 digits");
    assertThat(wide.sql("mariadb")).contains("DECIMAL(50, 2)");
  }

  @Test
  void aNameMatchesWhicheverWayItsAccentsAreEncoded() {
    typed("SELECT caf\u00e9 FROM (SELECT 1 AS \"cafe\u0301\") x").gives("1");
  }

  @Test
  void paddingIsNoPartOfAValueInAFunctionOrASet() {
    typed("SELECT LENGTH(c), c || '|', CAST(c AS VARCHAR) || '|' FROM codes WHERE c LIKE '_'")
        .gives("1,x|,x|");
    typed("SELECT COUNT(*) FROM codes WHERE v IN (SELECT c FROM codes)").gives("0");
    typed("SELECT a FROM l JOIN codes ON COALESCE(c, v) = a").gives("x");
    typed("SELECT a FROM l JOIN codes ON CASE WHEN k = 1 THEN c ELSE v END = a").gives("x");
    typed("SELECT a FROM l EXCEPT SELECT c FROM codes").gives("y", "z");
    typed("SELECT COUNT(DISTINCT a) FROM (SELECT a FROM l UNION ALL SELECT c FROM codes) u")
        .gives("3");
  }

  @Test
  void aSourceThatIgnoresBlanksBesideACharDoesSoEverywhere() {
    String count = "SELECT COUNT(*) FROM codes WHERE ";
    for (String test :
        List.of(
            "c = v",
            "c = 'x '",
            "CAST(v AS CHAR(3)) = 'x'",
            "v IN (SELECT c FROM codes)",
            "c IN (SELECT v FROM codes)")) {
      typed("h2", count + test).gives("1");
      typed("postgres", count + test).gives("1");
    }
    typed("duckdb", count + "c = v").gives("0");
    typed("postgres", count + "c = CAST(v AS TEXT)").gives("0");
    assertThat(typed("postgres", count + "c = v").sql("postgres")).endsWith("WHERE c = v");
  }

  @Test
  void decimalsAddUpExactlyOnAnEngineWithOnlyFloats() {
    typed("SELECT COUNT(*) FROM sales WHERE COALESCE(net, 0) + tax = total").gives("1");
    typed("SELECT COUNT(*) FROM sales WHERE net * 3 = total").gives("2");
    typed(
            "SELECT COUNT(*) FROM (SELECT SUM(net) AS s FROM sales) x JOIN sales ON s = total AND s - tax = net")
        .gives("1");
  }

  @Test
  void aDateIsItsMidnightWhereverItMeetsATimestamp() {
    typed("SELECT k FROM days WHERE d IN (SELECT ts FROM sales)").gives("1");
    typed("SELECT COUNT(*) FROM sales WHERE ts IN (SELECT d FROM days)").gives("1");
    typed("SELECT COUNT(*) FROM (SELECT d FROM days UNION SELECT ts FROM sales) u").gives("3");
    typed("SELECT k FROM days JOIN sales ON COALESCE(d, ts) = ts").gives("1");
    typed("SELECT k FROM days JOIN sales ON CASE WHEN k > 0 THEN d ELSE ts END = ts").gives("1");
  }

  @Test
  void textInQuotesBesideADateIsADateInAnyChoice() {
    typed("SELECT COUNT(*) FROM sales WHERE COALESCE(ts, '2024-01-31') = '2024-1-31'").gives("2");
    typed(
            "SELECT COUNT(*) FROM sales WHERE CASE WHEN net > tax THEN '2024-01-31' ELSE ts END = TIMESTAMP '2024-01-31 00:00:00'")
        .gives("2");
    assertThat(typed("SELECT k FROM days WHERE d < COALESCE(d, '9999-12-31')").sql("mariadb"))
        .endsWith("COALESCE(d, DATE '9999-12-31')");
  }

  @Test
  void aConstantThatEnginesReadDifferentlyStaysInItsOwnDialect() {
    for (String test :
        List.of("d = '01/02/2024'", "d >= '2024-01-31 10:00:00'", "(k > 1) = 'yes'")) {
      Compiled query = typed("SELECT k FROM days WHERE " + test);
      query.isRefused("sqlite", ErrorCode.UNSUPPORTED, "engines compare differently");
      assertThat(query.sql("duckdb")).endsWith(test);
    }
    typed("SELECT k FROM days WHERE d BETWEEN '2024-01-31 00:00:00' AND '2024-01-31 23:59:59'")
        .gives("1");
  }

  @Test
  void aBooleanIsOneOrZeroAmongNumbers() {
    typed("sqlite", "SELECT k, (k > 1) + (k > 0) FROM days WHERE (k > 0) = 1").gives("1,1", "2,2");
    typed("SELECT k FROM days WHERE (k > 1) = 'true'").gives("2");
  }

  @Test
  void aDecimalOnItsHalfRoundsUpEverywhere() {
    typed("SELECT COUNT(*) FROM sales WHERE ROUND(net * 10.05, 2) = 1.01").gives("1");
    typed("postgres", "SELECT COUNT(*) FROM sales WHERE CAST(net * 10.05 AS NUMERIC(6, 2)) = 1.01")
        .gives("1");
  }
}
