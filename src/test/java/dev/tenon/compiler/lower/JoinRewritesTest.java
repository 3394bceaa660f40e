package dev.tenon.compiler.lower;

import static dev.tenon.compiler.lower.Compiled.typed;
import static dev.tenon.compiler.lower.Compiled.untyped;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.Tenon;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each join rewrite gives the right rows, and stays away where it is not needed or would be wrong.
 */
class JoinRewritesTest {
  @Test
  void fullJoinAsAUnionKeepsDuplicates() {
    Compiled full =
        typed("SELECT a, b FROM l FULL JOIN r ON l.k = r.k")
            .gives("x,-", "y,p", "y,p", "z,-", "-,q", "-,n");
    assertThat(full.sql("h2")).contains("UNION ALL");
    assertThat(full.sql("postgres")).contains("FULL JOIN").doesNotContain("UNION");
  }

  @Test
  void fullJoinNeedsNoColumnsWhenItIsTheLastStep() {
    untyped("SELECT * FROM l FULL JOIN r ON l.k = r.k")
        .gives("1,x,-,-", "2,y,2,p", "2,y,2,p", "-,z,-,-", "-,-,3,q", "-,-,-,n");
    untyped("SELECT * FROM l FULL JOIN r ON l.k = r.k JOIN t ON t.k = r.k")
        .isRefused("h2", ErrorCode.NEEDS_SCHEMA, "needs the columns of l");
  }

  @Test
  void aChainOfFullJoinsGrowsLinearly() {
    StringBuilder sql = new StringBuilder("SELECT t0.k FROM t AS t0");
    for (int i = 1; i <= 40; i++) {
      sql.append(" FULL JOIN t AS t%d ON t%d.k = t%d.k".formatted(i, i - 1, i));
    }
    assertThat(typed(sql.toString()).sql("h2")).hasSizeLessThan(40 * 500);
  }

  @Test
  void fullJoinOnAnInequalityIsRewrittenOnlyWhereItIsRefused() {
    Compiled full = typed("SELECT a, b FROM l FULL JOIN r ON l.k >= r.k");
    assertThat(full.sql("postgres")).doesNotContain("FULL JOIN");
    assertThat(full.sql("snowflake")).contains("FULL JOIN");
    full.givesWith(
        "joins: {left-and-right: needs-key, full: needs-key}",
        "x,-",
        "y,p",
        "y,p",
        "z,-",
        "-,q",
        "-,n");
  }

  @Test
  void anAntiJoinUnderARightJoinDoesNotFilterTheResult() {
    typed("SELECT l.a, t.n FROM l ANTI JOIN r ON l.k = r.k RIGHT JOIN t ON l.k = t.k")
        .gives("x,10", "-,30", "-,31");
  }

  @ParameterizedTest
  @ValueSource(strings = {"native", "exists", "join", "matched-values"})
  void everyFilterShapeGivesTheSameRows(String shape) {
    String keys =
        "joins: {min-max: false, filter-on-keys: %s, filter-on-keys-and-more: %1$s, filter-without-keys: %1$s}"
            .formatted(shape);
    Map<String, List<String>> withPartners =
        Map.of(
            "l.k = t.k", List.of("x"),
            "l.k < t.k", List.of("x", "y", "y"),
            "l.k + 1 = t.k AND t.n > l.k", List.of("y", "y"),
            "l.k IS NULL OR l.k = t.k", List.of("x", "z"),
            "t.n > 99", List.of());
    withPartners.forEach(
        (on, kept) -> {
          List<String> lost = new ArrayList<>(List.of("x", "y", "y", "z"));
          kept.forEach(lost::remove);
          typed("SELECT a FROM l SEMI JOIN t ON " + on)
              .givesWith(keys, kept.toArray(String[]::new));
          typed("SELECT a FROM l ANTI JOIN t ON " + on)
              .givesWith(keys, lost.toArray(String[]::new));
        });
  }

  @Test
  void oneInequalityIsTestedAgainstAnExtremeButTwoAreNot() {
    Compiled one = typed("SELECT * FROM l JOIN r ON l.k >= r.k").port("out0").gives("1,x", "-,z");
    assertThat(one.sql("duckdb")).contains("MIN(r.k)");
    Compiled two =
        typed("SELECT * FROM l JOIN t ON l.k < t.k AND l.k * 20 > t.n + 10").port("out0");
    assertThat(two.gives("1,x", "2,y", "2,y", "-,z").sql("duckdb")).doesNotContain("MAX", "MIN");
  }

  @Test
  void anOrOfEqualitiesIsSplitOnlyIfEachBranchIsOne() {
    Compiled either =
        typed("SELECT * FROM l JOIN t ON l.k = t.k OR l.k * 15 = t.n").port("out0").gives("-,z");
    assertThat(either.sql("postgres")).contains("AND NOT EXISTS (");
    Compiled mixed =
        typed("SELECT * FROM l JOIN t ON l.k = t.k OR l.k > t.k").port("out0").gives("-,z");
    assertThat(mixed.sql("postgres")).containsOnlyOnce("NOT EXISTS");
  }

  @Test
  void rejectsOfAChainAreMissingFromTheWholeResult() {
    Compiled chain =
        typed("SELECT * FROM l FULL JOIN r ON l.k = r.k JOIN t ON COALESCE(l.k, r.k) = t.k");
    chain.port("rejects.l").gives("2,y", "2,y", "-,z");
    chain.port("rejects.r").gives("2,p", "-,n");
    chain.port("rejects.t").gives();
  }

  @Test
  void whereShapesOnlyTheResultExceptAfterAComma() {
    typed("SELECT * FROM l JOIN r ON l.k = r.k WHERE a = 'none'").port("out0").gives("1,x", "-,z");
    typed("SELECT * FROM l, r WHERE l.k = r.k AND a = 'none'").port("out0").gives("1,x", "-,z");
  }

  @Test
  void aKeyInEveryBranchOfAnOrBecomesTheJoinsKey() {
    Compiled join =
        typed("SELECT a FROM l, t WHERE (l.k = t.k AND a = 'x') OR (l.k = t.k AND n > 10)")
            .gives("x");
    assertThat(join.sql("h2")).contains("ON l.k = t.k AND (");
    typed("SELECT a FROM l, t WHERE (l.k = t.k AND a = 'x') OR (a = 'z' AND n = 30)")
        .gives("x", "z");
  }

  @Test
  void aCommaJoinsTermStaysInWhereUnderALaterRightJoin() {
    typed("SELECT t.n FROM l CROSS JOIN r RIGHT JOIN t ON t.k = l.k WHERE l.k = r.k OR l.k IS NULL")
        .gives("30", "31");
  }

  @Test
  void rejectsOverRowsThatMayChangeAreRefused() {
    typed("SELECT * FROM (SELECT * FROM l LIMIT 2) x JOIN r ON x.k = r.k")
        .port("out2")
        .isRefused("duckdb", ErrorCode.UNSTABLE_ROWS, "LIMIT with no ORDER BY");
    typed("WITH x AS (SELECT random() AS v FROM l) SELECT * FROM x JOIN r ON x.v = r.k")
        .port("out2")
        .isRefused("duckdb", ErrorCode.UNSTABLE_ROWS, "random");
  }

  @Test
  void asofTiesBreakOnTheRemainingColumnsAndThePortsAgree() {
    Compiled asof =
        typed("SELECT l.a, t.n FROM l ASOF JOIN t ON l.k < t.k").gives("x,30", "y,30", "y,30");
    asof.port("out0").gives("-,z");
    asof.port("out2").gives("1,10", "3,31");
  }

  @Test
  void anAsofJoinIsRewrittenWithNoJoinAndReadsEachSideOnce() {
    Compiled asof = typed("SELECT l.a, t.n FROM l ASOF LEFT JOIN t ON l.k >= t.k");
    assertThat(asof.sql("postgres")).doesNotContain("JOIN").containsOnlyOnce("FROM l");
    asof.gives("x,10", "y,10", "y,10", "z,-");
  }

  @Test
  void aLeftRowThatFailsItsOwnTermOrHasANullKeyGetsNoAsofPartner() {
    typed("SELECT l.a, t.n FROM l ASOF LEFT JOIN t ON l.k >= t.k AND l.a <> 'x'")
        .gives("x,-", "y,10", "y,10", "z,-");
    String keyed =
        "SELECT l.a, t.n FROM l ASOF LEFT JOIN t ON nullif(l.k, 2) %s nullif(t.k, 1) AND length(l.a) < t.n";
    typed(keyed.formatted("=")).gives("x,-", "y,-", "y,-", "z,-");
    typed(keyed.formatted("IS NOT DISTINCT FROM")).gives("x,-", "y,10", "y,10", "z,10");
  }

  @Test
  void aStarOverAnUnknownTableIsJoinedToTheAnswersForItsTimes() {
    untyped(
            "SELECT l.*, x.n FROM l ASOF LEFT JOIN (VALUES (1, 10), (3, 30)) x (j, n) ON l.k >= x.j")
        .gives("1,x,10", "2,y,10", "2,y,10", "-,z,-");
  }

  @Test
  void rejectsOnAKeyAndOneInequalityReadOneRowForEachKey() {
    String on = " JOIN t ON l.k = t.k AND l.k * 10 < t.n";
    Compiled asof = typed("SELECT l.a FROM l ASOF" + on).port("out0");
    Compiled inner = typed("SELECT l.a FROM l" + on).port("out0");
    assertThat(asof.sql("postgres")).contains("MAX(");
    assertThat(inner.sql("postgres")).doesNotContain("MAX(");
    assertThat(inner.sql("sqlite")).contains("MAX(");
    inner.gives("1,x", "2,y", "2,y", "-,z");
    Compiled two = typed("SELECT l.a FROM l" + on + " AND l.k > t.n - 40").port("out0");
    assertThat(two.sql("sqlite")).doesNotContain("MAX(");
  }

  @Test
  void aChainOfAsofJoinsDoesNotDoubleAtEachStep() {
    String chain =
        IntStream.range(0, 12)
            .mapToObj(" ASOF JOIN t AS t%1$d ON l.k >= t%1$d.k"::formatted)
            .collect(Collectors.joining("", "SELECT l.a, t11.n FROM l", ""));
    assertThat(typed(chain).sql("postgres").split("UNION ALL", -1)).hasSize(13);
  }

  @Test
  void anAsofTimeThatIsNotNullInPaddedRowsStillFindsItsPartner() {
    typed(
            "SELECT l.a, t.n FROM l LEFT JOIN r ON l.k = r.k AND l.a = 'none'"
                + " ASOF JOIN t ON coalesce(r.k, 2) >= t.k")
        .gives("x,10", "y,10", "y,10", "z,10");
  }

  @Test
  void aStarOverUsingKeepsTheSourcesColumnOrderWithNoSchema() {
    Compiled spark = Compiled.of(Tenon.create(), "spark", "SELECT * FROM l JOIN r USING (k)");
    assertThat(spark.sql("postgres")).isEqualTo("SELECT * FROM l INNER JOIN r USING (k)");
    assertThat(spark.sql("duckdb")).startsWith("SELECT l.k, l.* EXCLUDE (k), r.* EXCLUDE (k) FROM");
    spark.isRefused("sqlite", ErrorCode.NEEDS_SCHEMA, "needs the columns of l");
  }

  @Test
  void aNaturalSemiJoinNeedsItsKeysSpelledOutForSpark() {
    untyped("SELECT l.a FROM l NATURAL SEMI JOIN r")
        .isRefused("spark", ErrorCode.NEEDS_SCHEMA, "needs the columns of l");
  }

  @Test
  void aStarOverUsingKeepsOneKeyBesideAnAsofJoin() {
    untyped("SELECT * FROM l JOIN r USING (k) ASOF JOIN (SELECT k AS j, n FROM t) x ON l.k >= x.j")
        .givesOnDuckDb("2,y,p,1,10", "2,y,p,1,10");
  }

  @Test
  void aRangeJoinWithFurtherTermsRejectsTheRightRows() {
    String points =
        "(SELECT i AS id, i * 37 % 1000 AS x, i * 91 % 997 AS y FROM range(3000) r (i)) p";
    String boxes =
        "(SELECT i AS zid, i * 53 % 1000 AS w, i * 53 % 1000 + 30 AS e, i * 17 % 991 AS s FROM range(1000) r (i)) z";
    long unmatched =
        IntStream.range(0, 3000)
            .filter(
                p ->
                    IntStream.range(0, 1000)
                        .noneMatch(
                            z ->
                                p * 37 % 1000 >= z * 53 % 1000
                                    && p * 37 % 1000 <= z * 53 % 1000 + 30
                                    && p * 91 % 997 >= z * 17 % 991
                                    && (p + z) % 2 == 0))
            .count();
    typed(
            "SELECT COUNT(*) - COUNT(zid) FROM "
                + points
                + " LEFT JOIN "
                + boxes
                + " ON x BETWEEN w AND e AND y >= s AND (id + zid) % 2 = 0")
        .givesOnDuckDb(Long.toString(unmatched));
  }

  @Test
  void aNullSafeKeyStaysAnEqualityThatCanBeHashed() {
    Compiled join = typed("SELECT a, b FROM l JOIN r ON l.k IS NOT DISTINCT FROM r.k");
    assertThat(join.sql("postgres")).contains("COALESCE(l.k, 0) = COALESCE(r.k, 0)");
    typed("SELECT a FROM l JOIN t ON l.k IS NOT DISTINCT FROM t.k - 1")
        .givesWith("joins: {null-safe-keys: filler}", "y", "y", "y", "y");
  }

  @Test
  void tooManyTablesForTheTargetAreRefused() {
    StringBuilder sql = new StringBuilder("SELECT t0.k FROM t AS t0");
    for (int i = 1; i < 62; i++) {
      sql.append(" JOIN t AS t%d ON t0.k = t%1$d.k".formatted(i));
    }
    typed(sql.toString()).isRefused("mariadb", ErrorCode.LIMIT_EXCEEDED, "at most 61 tables");
  }

  @Test
  void anInputThatNoLaterJoinReadsIsRejectedByOneAntiJoin() {
    Compiled chain = typed("SELECT 1 FROM l JOIN r ON l.k < r.k JOIN t ON r.k = t.k");
    chain.port("rejects.l").gives("-,z");
    assertThat(chain.port("rejects.l").sql("postgres")).containsOnlyOnce("FROM l");
    typed("SELECT 1 FROM l JOIN r ON l.k = r.k ANTI JOIN t ON r.k = t.k - 1")
        .port("rejects.l")
        .gives("1,x", "2,y", "2,y", "-,z");
    typed("SELECT 1 FROM l JOIN r ON l.k < r.k JOIN t ON l.k = t.k")
        .port("rejects.l")
        .gives("2,y", "2,y", "-,z");
  }

  @Test
  void sparkKeepsAFullJoinWithNoKeyWhereAUnionWouldNeedColumns() {
    String query = "SELECT * FROM l FULL JOIN r ON l.k < r.k";
    assertThat(typed(query).sql("spark")).contains("UNION ALL");
    assertThat(untyped(query).sql("spark")).contains("FULL");
  }

  @Test
  void aSummaryOfTooManyInputsIsRefused() {
    String chain =
        IntStream.rangeClosed(1, Limits.SUMMARY_INPUTS)
            .mapToObj(" JOIN t t%1$d ON l.k = t%1$d.k"::formatted)
            .collect(Collectors.joining("", "SELECT 1 FROM l", ""));
    typed(chain).port("summary").isRefused("duckdb", ErrorCode.LIMIT_EXCEEDED, "at most 100");
  }

  @Test
  void aLimitOverAnOuterJoinWithAnEmptySideHolds() {
    String padded = "l LEFT JOIN t ON l.k = t.k AND t.n = 99";
    typed("SELECT 1 FROM " + padded + " LIMIT 2").gives("1", "1");
    typed("SELECT b FROM r WHERE EXISTS (SELECT 1 FROM " + padded + ")").gives("p", "q", "n");
    typed("SELECT 1 FROM l LEFT JOIN t ON t.n = 99 CROSS JOIN r").port("rejects.l").gives();
  }
}
