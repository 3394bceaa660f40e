package dev.tenon.compiler.lower;

import static dev.tenon.compiler.lower.Compiled.typed;
import static dev.tenon.compiler.lower.Compiled.untyped;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.SourceTextRule;
import dev.tenon.Tenon;
import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Name;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.engine.Engine;
import dev.tenon.engine.TestEngines;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The rewrites of the query around a join. */
class QueryRewritesTest {
  @Test
  void qualifyFiltersAfterTheWindowAndBeforeTheLimit() {
    Compiled last =
        typed(
            "SELECT n FROM t QUALIFY ROW_NUMBER() OVER (PARTITION BY k ORDER BY n DESC) = 1 ORDER BY k DESC LIMIT 1");
    assertThat(last.gives("31").sql("snowflake")).contains("QUALIFY");
    assertThat(last.sql("postgres")).doesNotContain("QUALIFY");
  }

  @Test
  void rollupAsAUnionTellsATotalFromANullKey() {
    typed("SELECT k, GROUPING(k), COUNT(*) FROM l GROUP BY ROLLUP (k) HAVING COUNT(*) <> 2")
        .gives("1,0,1", "-,0,1", "-,1,4");
    typed("SELECT k FROM t GROUP BY ROLLUP (k)").gives("1", "3", "-");
  }

  @Test
  void aPrimaryKeyBringsItsTablesColumnsIntoTheGroups() {
    assertThat(
            typed("postgres", "SELECT l.a, COUNT(*) FROM l JOIN r ON l.k = r.k GROUP BY l.k")
                .sql("duckdb"))
        .endsWith("GROUP BY l.k, l.a");
    assertThat(typed("postgres", "SELECT lower(a) FROM l GROUP BY lower(a), k").sql("snowflake"))
        .doesNotEndWith(", a");
  }

  @Test
  void aSchemaOrTheUserStatesTheOrderOfPostgresText() {
    Tenon tenon =
        Tenon.create(Catalog.fromDdl("CREATE TABLE w (c text COLLATE pg_catalog.\"C\", s text)"));
    assertThat(Compiled.of(tenon, "postgres", "SELECT max(c) FROM w").sql("duckdb"))
        .contains("MAX(c)");
    Compiled.of(tenon, "postgres", "SELECT max(s) FROM w")
        .isRefused("duckdb", ErrorCode.NEEDS_COLLATION, "orders w.s");
    assertThat(
            Compiled.of(
                    tenon.withSourceText(SourceTextRule.EXACT), "postgres", "SELECT max(s) FROM w")
                .sql("duckdb"))
        .contains("MAX(s)");
  }

  @Test
  void onlyARecursionLiftsMariaDbsLimitOnRounds() {
    String counting =
        "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < 1200) SELECT n FROM c";
    assertThat(typed("WITH c AS (SELECT 1 AS n) SELECT n FROM c").sql("mariadb"))
        .startsWith("WITH c");
    String sql = typed(counting).sql("mariadb");
    assertThat(sql).startsWith("SET STATEMENT max_recursive_iterations");
    try (Engine engine = TestEngines.open("mariadb")) {
      engine.createTemporaryTable(Name.plain("counted"), sql);
      assertThat(List.of(engine.count(sql), engine.count("SELECT n FROM counted")))
          .containsOnly(1200L);
    }
  }

  @Test
  void exceptAllPairsCopiesOneByOne() {
    typed("SELECT k FROM l EXCEPT ALL SELECT k FROM r").gives("1", "2");
    typed("SELECT k FROM l INTERSECT ALL SELECT k FROM r").gives("2", "-");
  }

  @Test
  void anInnerWithIsLiftedWithoutHidingATable() {
    typed("SELECT x.k, r.b FROM (WITH r AS (SELECT 3 AS k) SELECT k FROM r) x JOIN r ON x.k = r.k")
        .gives("3,q");
  }

  @Test
  void aCteMayHaveTheNameOfATable() {
    typed("WITH t AS (SELECT k + 1 AS k FROM t) SELECT k FROM t").gives("2", "4", "4");
    Compiled unread = typed("WITH t AS (SELECT 7 AS k) SELECT k FROM t").gives("7");
    assertThat(unread.sql("sqlite")).startsWith("WITH t AS");
  }

  @Test
  void nullsSortWhereTheSourcePutsThem() {
    typed("SELECT a FROM l ORDER BY k LIMIT 1").gives("x");
    typed("postgres", "SELECT a FROM l ORDER BY k DESC LIMIT 1")
        .gives("z")
        .givesWith("queries: {nulls-first-last: false}", "z");
    typed("spark", "SELECT DISTINCT k FROM l ORDER BY k LIMIT 1")
        .givesWith("queries: {nulls-first-last: false}", "-");
  }

  @Test
  void manyInlineRowsStayUnderSqlitesLimit() {
    String rows = String.join(", ", Collections.nCopies(1200, "(1, NULL)"));
    typed("SELECT COUNT(*), COUNT(y) FROM (VALUES " + rows + ") AS v (x, y)").gives("1200,0");
  }

  @Test
  void aStarsExceptionsNeedColumnsOnlyWhereTheTargetLacksThem() {
    Compiled star = untyped("SELECT l.* EXCLUDE (k) FROM l JOIN r ON l.k = r.k");
    assertThat(star.sql("bigquery")).startsWith("SELECT l.* EXCEPT (k)");
    star.isRefused("postgres", ErrorCode.NEEDS_SCHEMA, "needs the columns of l");
    typed("SELECT l.* EXCLUDE (k) FROM l JOIN r ON l.k = r.k").gives("y", "y");
  }

  @Test
  void predicatesAndValuesTradePlacesWhereThereAreNoBooleans() {
    assertThat(typed("SELECT k > 1 AS big FROM t WHERE TRUE").sql("sqlserver"))
        .isEqualTo(
            "SELECT CASE WHEN k > 1 THEN 1 WHEN NOT (k > 1) THEN 0 END AS big FROM t WHERE 1 = 1");
  }

  @Test
  void anInnerCteMayHideAnOuterOneOrATableThatItReads() {
    typed(
            "WITH x AS (SELECT n FROM t WHERE k = 1) SELECT * FROM (WITH x AS (SELECT n + 1 AS n FROM x) SELECT n FROM x) y")
        .gives("11");
    typed("SELECT * FROM (WITH t AS (SELECT n FROM t WHERE k = 1) SELECT n FROM t) y").gives("10");
  }
}
