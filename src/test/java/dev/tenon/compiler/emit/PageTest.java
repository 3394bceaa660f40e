package dev.tenon.compiler.emit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.Tenon;
import dev.tenon.dialect.Dialect;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

class PageTest {
  private static String translate(String source, String target, String sql) {
    return Tenon.create().parse(sql, Dialect.of(source)).sql(Dialect.of(target));
  }

  @Test
  void keepsEachCommentByItsItemClauseOrCte() {
    String sql =
        """
        -- paid orders
        with a as ( // first
          select id, -- the key
            /* as billed */ name
          from t
          -- only the new ones
          where x = 1
          -- and y = 2
        ),
        -- the other side
        b as (select 1 as k)
        select a.id from a join b on a.id = b.k -- last
        """;
    assertThat(translate("snowflake", "duckdb", sql))
        .isEqualTo(
            """
            -- paid orders
            WITH a AS ( -- first
              SELECT
                id, -- the key
                /* as billed */
                name
              FROM t
              -- only the new ones
              WHERE x = 1
              -- and y = 2
            ),
            -- the other side
            b AS (
              SELECT 1 AS k
            )
            SELECT a.id
            FROM a
            INNER JOIN b ON a.id = b.k /* last */""");
  }

  @Test
  void writesNoCommentThatATargetWouldEndElsewhereOrRun() {
    String sql = "select /*! a, */ /* b /* c */ d */ e, f --g\\\nfrom t";
    assertThat(translate("postgres", "mysql", sql))
        .contains("/* ! a, */", "/* b / * c * / d */", "f -- g\\ --\n");
  }

  @Test
  void writesACommentInsideKeptTextOnce() {
    String sql = "select * from t /* wide */ pivot (sum(n) for k in ('a'))";
    assertThat(translate("snowflake", "snowflake", sql)).containsOnlyOnce("wide");
  }

  @Test
  void wrapsAtTheLoosestPlaceAndThenInsideBrackets() {
    String sql =
        "select id, case when amount_in_cents > 100000000 and region in ('north, north-east and east',"
            + " 'south (and the islands)', 'west', 'all other regions') then 'large' end as size"
            + " from t";
    assertThat(translate("duckdb", "duckdb", sql))
        .isEqualTo(
            """
            SELECT
              id,
              CASE
                WHEN amount_in_cents > 100000000
                  AND region IN (
                    'north, north-east and east', 'south (and the islands)', 'west', 'all other regions'
                  )
                  THEN 'large'
              END AS size
            FROM t""");
  }

  @Test
  void changesNothingButWhiteSpaceBetweenTokens() {
    String call = "name";
    for (int i = 0; i < 12; i++) {
      call =
          "coalesce(nullif("
              + call
              + ", 'it''s, (not) a\\\\' ), \"odd, (name\" || other_"
              + i
              + ")";
    }
    String written = translate("snowflake", "snowflake", "select " + call + " as c from t");
    assertThat(written.lines()).allMatch(line -> line.length() <= 100).hasSizeGreaterThan(10);
    assertThat(StringUtils.countMatches(written, "'it''s, (not) a\\\\'")).isEqualTo(12);
    assertThat(translate("snowflake", "snowflake", written)).isEqualTo(written);
  }
}
