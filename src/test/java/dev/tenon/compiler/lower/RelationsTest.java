package dev.tenon.compiler.lower;

import static dev.tenon.compiler.lower.Compiled.typed;
import static dev.tenon.compiler.lower.Compiled.untyped;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.catalog.Catalog;
import dev.tenon.diagnostic.ErrorCode;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Lateral subqueries, table functions, and comparisons with many rows. */
class RelationsTest {
  /** DuckDB has LATERAL, so its rows are the reference for the engines that do not. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "l, LATERAL (SELECT n FROM t WHERE t.k <= l.k) s",
        "l LEFT JOIN LATERAL (SELECT n FROM t WHERE t.k > l.k ORDER BY n DESC LIMIT 1) s ON TRUE",
        "l, LATERAL (SELECT n FROM t WHERE t.k >= l.k ORDER BY 1 LIMIT 1 OFFSET 1) s",
        "l, LATERAL (SELECT DISTINCT t.k FROM t WHERE t.k >= l.k ORDER BY 1 DESC LIMIT 2) s",
        "l, LATERAL (SELECT COUNT(*) + 1 AS c, MAX(n) AS m FROM t WHERE t.k = l.k) s",
        "l, LATERAL (SELECT COUNT(n) AS c FROM t WHERE t.k = l.k HAVING COUNT(*) = 0) s",
        "l, LATERAL (SELECT t.k, SUM(n) AS m FROM t WHERE t.k >= l.k GROUP BY t.k) s",
        "l, LATERAL (SELECT n, RANK() OVER (ORDER BY n) AS place FROM t WHERE t.k >= l.k) s",
        "l, LATERAL (SELECT l.a AS v UNION ALL SELECT b FROM r WHERE l.k IS NULL) s",
        "l, LATERAL (VALUES (l.k), (l.k + 1)) s (v)",
        "l, LATERAL (SELECT n, b FROM t RIGHT JOIN r ON t.k = r.k AND l.k = 1) s",
        "l, LATERAL (WITH c AS (SELECT * FROM t WHERE k = l.k) SELECT b, n FROM r LEFT JOIN c ON TRUE) s",
        "l LEFT JOIN r ON l.k = r.k, LATERAL (SELECT n FROM t WHERE r.b IS NULL AND t.k = l.k) s",
        "l, LATERAL (SELECT l.k + 1 AS m) s, LATERAL (SELECT n FROM t WHERE t.k = s.m) u",
        "l CROSS JOIN LATERAL (SELECT COALESCE(l.k, 9) AS m) s RIGHT JOIN r ON r.k = s.m",
        "l INNER JOIN t NEAREST 2 BY DISTANCE ABS(l.k * 10 - t.n)"
      })
  void aLateralSubqueryNeedsNoLateral(String from) {
    Compiled query = typed("SELECT * FROM " + from);
    List<String> rows = query.rows("duckdb");
    assertThat(rows).isNotEmpty();
    assertThat(query.gives(rows.toArray(String[]::new)).sql("h2")).doesNotContain("LATERAL");
  }

  @Test
  void aLateralOfExpressionsIsNoJoin() {
    assertThat(untyped("SELECT s.m FROM t, LATERAL (SELECT t.n * 2 AS m) s").sql("bigquery"))
        .isEqualTo("SELECT n * 2 AS m FROM t");
  }

  @Test
  void aLateralThatDrawsForEachRowIsRefused() {
    typed("SELECT * FROM l, LATERAL (SELECT RANDOM() + l.k AS x) s")
        .isRefused("h2", ErrorCode.UNSUPPORTED, "a random value");
  }

  @Test
  void nearestTakesTheFirstRowsOfEach() {
    typed("SELECT l.a, n FROM l LEFT JOIN t NEAREST BY SIMILARITY l.k * t.n")
        .gives("x,31", "y,31", "y,31", "z,-");
  }

  @Test
  void aSeriesHasItsBoundsAndItsStep() {
    typed("SELECT * FROM range(3)").gives("0", "1", "2");
    typed("SELECT range FROM range(10, 4, -3)").gives("10", "7");
    typed("SELECT COUNT(*) FROM generate_series(2, 1)").gives("0");
    typed("postgres", "SELECT COUNT(*), MIN(g), MAX(g) FROM generate_series(-5, 2500, 2) g")
        .gives("1253,-5,2499");
    typed("snowflake", "SELECT l.* FROM l, TABLE(GENERATOR(ROWCOUNT => 2)) WHERE k = 1")
        .gives("1,x", "1,x");
    typed("postgres", "SELECT * FROM l, generate_series(1, l.k) g")
        .isRefused("sqlite", ErrorCode.UNSUPPORTED, "constant bounds");
  }

  @Test
  void aSeriesOfDatesStepsByDaysOrMonths() {
    String query = "SELECT CAST(d AS DATE) FROM generate_series(%s) AS s (d)";
    typed("postgres", query.formatted("'2024-02-27'::date, '2024-03-02', '2 days'"))
        .gives("2024-02-27", "2024-02-29", "2024-03-02");
    typed(query.formatted("DATE '2024-01-15', DATE '2024-03-14', INTERVAL 1 MONTH"))
        .gives("2024-01-15", "2024-02-15");
    typed(query.formatted("DATE '2024-01-15', DATE '2024-01-14', INTERVAL 1 MONTH")).gives();
    typed(query.formatted("DATE '2024-01-31', DATE '2024-06-01', INTERVAL 1 MONTH"))
        .isRefused("h2", ErrorCode.UNREADABLE_TEXT, "generate_series");
  }

  @Test
  void flattenGivesElementsAndMembers() {
    String query = "SELECT f.key, f.index, f.value::string FROM (SELECT '%s' AS doc) d, %s f";
    String flatten = "LATERAL FLATTEN(INPUT => PARSE_JSON(doc))";
    typed("snowflake", query.formatted("[\"a\", null, 2]", flatten))
        .givesOnDuckDb("-,0,a", "-,1,-", "-,2,2");
    typed("snowflake", query.formatted("{\"x y\": true}", flatten)).givesOnDuckDb("x y,-,true");
    typed("snowflake", query.formatted("7", flatten)).givesOnDuckDb();
    typed("snowflake", query.formatted("[]", "TABLE(FLATTEN(PARSE_JSON(doc), OUTER => TRUE))"))
        .givesOnDuckDb("-,-,-");
    typed("snowflake", query.formatted("a,,b", "LATERAL FLATTEN(SPLIT(doc, ','))"))
        .givesOnDuckDb("-,0,a", "-,1,", "-,2,b");
    Compiled all = typed("snowflake", "SELECT * FROM l, LATERAL FLATTEN(input => PARSE_JSON(a)) f");
    all.isRefused("duckdb", ErrorCode.UNSUPPORTED, "SEQ of FLATTEN");
    assertThat(all.sql("snowflake")).endsWith("LATERAL FLATTEN(input => PARSE_JSON(l.a)) AS f");
  }

  @Test
  void anOffsetCountsFromZero() {
    Compiled query =
        typed("bigquery", "SELECT e, place FROM UNNEST(['a', 'b']) e WITH OFFSET place");
    query.givesOnDuckDb("a,0", "b,1");
    assertThat(query.sql("bigquery")).endsWith("AS e WITH OFFSET AS place");
  }

  @Test
  void anyAndAllAreUnknownWhereANullCouldDecide() {
    String query =
        "SELECT a, CASE WHEN %1$s THEN 't' WHEN NOT (%1$s) THEN 'f' END FROM l WHERE a <> 'y'";
    typed("postgres", query.formatted("k < ANY (SELECT k FROM r)")).gives("x,t", "z,-");
    typed("postgres", query.formatted("k < ALL (SELECT k FROM r)")).gives("x,-", "z,-");
    typed("postgres", query.formatted("k >= ALL (SELECT k FROM t)")).gives("x,f", "z,-");
    typed("postgres", query.formatted("k = ALL (SELECT k FROM t WHERE n < 0)")).gives("x,t", "z,t");
    typed("postgres", query.formatted("k <> ANY (SELECT k FROM t)")).gives("x,t", "z,-");
    typed("postgres", query.formatted("k > ANY (ARRAY[0, 5])")).gives("x,t", "z,-");
    typed(
            "postgres",
            "SELECT k FROM l GROUP BY k HAVING COUNT(*) >= ALL (SELECT COUNT(*) FROM l GROUP BY k)")
        .gives("2");
    typed("bigquery", "SELECT a FROM l WHERE a NOT IN UNNEST(SPLIT('x,y'))").givesOnDuckDb("z");
  }

  @Test
  void rowsCompareFieldByField() {
    typed("postgres", "SELECT a FROM l WHERE (k, k * 10) IN (SELECT k, n FROM t)").gives("x");
    typed("postgres", "SELECT a FROM l WHERE (k, 30) NOT IN (SELECT k, n FROM t)")
        .gives("x", "y", "y");
    typed("postgres", "SELECT n FROM t WHERE (k, n - 1) IN (SELECT k, n FROM t)").gives("31");
    typed("postgres", "SELECT n FROM t WHERE (k, n) <= (3, 30)").gives("10", "30");
    assertThat(typed("postgres", "SELECT n FROM t WHERE (k, n) <= (3, 30)").sql("postgres"))
        .endsWith("<= (3, 30)");
  }

  @Test
  void pivotGroupsByTheOtherColumns() {
    typed("SELECT * FROM l PIVOT (COUNT(*) FOR a IN ('x', 'y' AS why))")
        .gives("1,1,0", "2,0,2", "-,0,0");
    typed("spark", "SELECT k, why FROM l PIVOT (COUNT(*) FOR a IN ('x', 'y' AS why))")
        .gives("1,-", "2,2", "-,-");
    typed(
            "bigquery",
            "SELECT top_1, low_3 FROM t PIVOT (MAX(n) AS top, MIN(n) low FOR k IN (1, 3))")
        .gives("10,30");
    typed("snowflake", "SELECT \"'y'\" FROM l PIVOT (SUM(k) FOR a IN ('y')) p").gives("4");
    untyped("SELECT * FROM l PIVOT (COUNT(*) FOR a IN ('x'))")
        .isRefused("h2", ErrorCode.UNREADABLE_TEXT, "PIVOT without the columns of l");
    assertThat(
            typed("snowflake", "SELECT * FROM l PIVOT (SUM(k) FOR a IN (ANY ORDER BY a)) p")
                .sql("snowflake"))
        .contains("IN (ANY ORDER BY a)");
  }

  @Test
  void unpivotNamesEachColumnAsItsSourceDoes() {
    String query =
        "SELECT * FROM (SELECT a, k, 7 AS n FROM l WHERE a <> 'y') UNPIVOT %s (x FOR c IN (k, n))";
    typed(query.formatted("")).gives("x,k,1", "x,n,7", "z,n,7");
    typed("snowflake", query.formatted("INCLUDE NULLS")).gives("x,K,1", "x,N,7", "z,K,-", "z,N,7");
    typed("bigquery", query.formatted("")).gives("x,1,k", "x,7,n", "z,7,n");
  }

  @Test
  void anArrayInTheSelectListGivesARowForEachElement() {
    typed("spark", "SELECT n, explode(array(k, n)) AS e FROM t WHERE k = 1")
        .givesOnDuckDb("10,1", "10,10");
    typed("postgres", "SELECT unnest(ARRAY[k]) AS e, unnest(ARRAY[n]) AS f FROM t")
        .isRefused("duckdb", ErrorCode.UNSUPPORTED, "no second array");
  }

  @Test
  void sqliteReadsStoredTextBesideAnIntegerAsANumber() {
    Compiled query = typed("sqlite", "SELECT a FROM l WHERE NOT (a = k)");
    query.gives("x", "y", "y");
  }

  @Test
  void snowflakeFlattensAnArrayThatHoldsNoNull() {
    assertThat(
            typed("bigquery", "SELECT e, o FROM l LEFT JOIN UNNEST(SPLIT(a)) e WITH OFFSET o")
                .sql("snowflake"))
        .isEqualTo(
            "SELECT CAST(e.value AS VARCHAR) AS e, e.index AS o FROM l CROSS JOIN TABLE(FLATTEN(SPLIT(l.a, ','), OUTER => TRUE)) AS e");
    typed("bigquery", "SELECT e FROM l, UNNEST([k, 1]) e")
        .isRefused("snowflake", ErrorCode.UNSUPPORTED, "no UNNEST that gives the same rows");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      quoteCharacter = '~',
      textBlock =
          """
          bigquery -> FROM l |> WHERE k > 1 -> pipe syntax
          bigquery -> SELECT * FROM ML.PREDICT(MODEL m, TABLE l) -> a model or a table
          bigquery -> SELECT k FROM l FULL OUTER UNION ALL BY NAME SELECT b FROM r -> an outer set operation
          snowflake -> SELECT * ILIKE '%k%' FROM l -> a star with a pattern
          snowflake -> SELECT {*} FROM l -> a star in braces
          snowflake -> SELECT s.$2 FROM @stage s -> a staged file
          snowflake -> SELECT NTH_VALUE(k, 2) FROM LAST OVER (ORDER BY a) FROM l -> FROM LAST
          duckdb -> PIVOT l ON a USING sum(k) -> UNPIVOT statement
          duckdb -> SELECT * FROM l JOIN BY (TYPE semi) r USING (k) -> JOIN BY
          duckdb -> SELECT k FROM l LIMIT 10% -> a limit in percent
          postgres -> SELECT * FROM ROWS FROM (f(), g()) -> ROWS FROM
          postgres -> SELECT * FROM json_to_record('{}') AS x (a int) -> column definitions
          postgres -> SELECT (d, d) OVERLAPS (d, d) FROM days -> this operator
          postgres -> SELECT k FROM l ORDER BY k USING > -> a sort by an operator
          postgres -> TABLE l -> TABLE as a query
          postgres -> SELECT k FROM l GROUP BY DISTINCT k -> GROUP BY DISTINCT
          spark -> SELECT TRANSFORM(k) USING 'cat' AS x FROM l -> a script
          """)
  void validSqlThatIsNotReadIsKeptForItsOwnDialect(String dialect, String sql, String form) {
    Compiled query = typed(dialect, sql);
    assertThat(query.sql(dialect)).isEqualTo(sql);
    query.isRefused("h2", ErrorCode.UNREADABLE_TEXT, form);
  }

  @Test
  void rareSyntaxIsRead() {
    typed("snowflake", "SELECT b FROM l JOIN r USING k").gives("p", "p");
    typed("postgres", "SELECT j.*, j.k + 1 FROM l FULL JOIN r USING (k) AS j WHERE b = 'q'")
        .gives("3,4");
    typed("snowflake", "SELECT b FROM l JOIN r USING (l.k)").gives("p", "p");
    typed("postgres", "WITH c AS (SELECT 1) VALUES (4)").gives("4");
    typed("bigquery", "SELECT l.k, COUNT(*) FROM l JOIN r ON l.k = r.k GROUP BY k").gives("2,2");
    typed("sqlite", "SELECT \"a\", \"no column\", \"\" FROM l WHERE k = 1").gives("x,no column,");
    assertThat(untyped("SELECT f(k).* REPLACE (1 AS x) FROM l").sql("duckdb"))
        .contains("REPLACE (1 AS x)");
    assertThat(
            Catalog.fromDdl(
                    "CREATE TABLE sqlite_sequence(name,seq); CREATE TABLE a (b INT64 OPTIONS(description=\"\"))")
                .tables())
        .hasSize(2);
  }
}
