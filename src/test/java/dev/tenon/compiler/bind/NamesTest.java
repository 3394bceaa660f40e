package dev.tenon.compiler.bind;

import static dev.tenon.compiler.bind.Translations.error;
import static dev.tenon.compiler.bind.Translations.home;
import static dev.tenon.compiler.bind.Translations.to;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.catalog.Catalog;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.source.Fragment;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.spec.JoinType;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Names with no schema, and the dialects that have no engine here. */
class NamesTest {
  private static Select select(String dialect, String sql) {
    Catalog catalog = Translations.TENON.catalog();
    return (Select)
        SqlBinder.bind(new Fragment(sql, Span.NONE), DialectModel.of(dialect), catalog).query();
  }

  private static Expr lastItem(String dialect, String sql) {
    var items = select(dialect, sql).items();
    return ((SelectItem.Item) items.get(items.size() - 1)).expr();
  }

  private static String owner(Expr expr) {
    if (expr instanceof Expr.LooseColumn loose) {
      return loose.owners().stream().map(Range::toString).toList()
          + (loose.mayBeAlias() ? " or alias" : "");
    }
    return expr instanceof Expr.ColumnRef ref ? ref.range().toString() : "alias";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          duckdb | SELECT note FROM orders, a | orders
          duckdb | SELECT x FROM orders, a | a
          duckdb | SELECT x FROM orders, a, b | [a, b]
          duckdb | SELECT k FROM a LEFT JOIN b USING (k) | a
          duckdb | SELECT k FROM a RIGHT JOIN b USING (k) | b
          duckdb | SELECT j FROM a JOIN b USING (k) JOIN c USING (j) | [a, b, c]
          duckdb | SELECT id FROM orders NATURAL JOIN a | [orders, a]
          spark | SELECT x FROM a SEMI JOIN b ON a.k = b.k | a
          duckdb | SELECT 1 AS x, x FROM a | [a] or alias
          postgres | SELECT 1 AS x, x FROM a | a
          duckdb | SELECT 1 AS x, x FROM orders | alias
          duckdb | SELECT 1 AS id, id FROM orders | orders
          duckdb | SELECT x + 1 AS x, x FROM a | a
          """)
  void placesANameOnlyWhereItsOwnerIsCertain(String dialect, String sql, String owner) {
    assertThat(owner(lastItem(dialect, sql))).isEqualTo(owner);
  }

  @Test
  void leavesANameLooseBetweenASubqueryAndTheQueryAroundIt() {
    var subquery = (Expr.Subquery) lastItem("postgres", "SELECT (SELECT id FROM a) FROM orders");
    var inner = (SelectItem.Item) ((Select) subquery.query()).items().get(0);
    assertThat(owner(inner.expr())).isEqualTo("[a, orders]");
  }

  @Test
  void namesTheTableWhoseColumnsAreMissingThroughCtes() {
    String sql =
        "WITH c AS (SELECT * FROM raw.pets), d AS (SELECT * FROM c) SELECT * EXCLUDE (k) FROM d";
    var error = error(() -> to("duckdb", "postgres", sql));
    assertThat(error.code()).isEqualTo(ErrorCode.NEEDS_SCHEMA);
    assertThat(error.message()).contains("raw.pets");
  }

  @Test
  void takesSnowflakesAsofJoinForALeftJoin() {
    String from = "SELECT a.t FROM a ASOF JOIN b MATCH_CONDITION (a.t >= b.t) ON a.k = b.k";
    assertThat(((Join) Objects.requireNonNull(select("snowflake", from).from())).kind())
        .isEqualTo(JoinType.ASOF_LEFT);
    assertThat(((Join) Objects.requireNonNull(select("spark", from).from())).kind())
        .isEqualTo(JoinType.ASOF);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          snowflake | SELECT "TAG", "Tag" AS t, "VET ID" FROM "PETS" | SELECT TAG, "Tag" AS t, "VET ID" FROM PETS
          postgres | SELECT "tag", "TAG" AS t FROM pets | SELECT tag, "TAG" AS t FROM pets
          databricks | SELECT `Tag`, `a``b`, "text" FROM pets | SELECT Tag, "a`b", 'text' FROM pets
          bigquery | SELECT '''it's''', "a\\x41", r'\\d' FROM `p-1.d.t` | SELECT 'it''s', 'aA', '\\d' FROM "p-1".d.t AS t
          bigquery | SELECT t.a, FROM my-project-12.d.t # note | SELECT a FROM "my-project-12".d.t AS t /* note */
          snowflake | SELECT 'a\\'b\\u00e9', $$\\n$$ // note | SELECT 'a''bé', '\\n' /* note */
          spark | SELECT left.end FROM a AS left LEFT JOIN b AS right ON left.k = right.k | SELECT "left"."end" FROM a AS "left" LEFT JOIN b AS "right" ON "left".k = "right".k
          postgres | SELECT s1.t.a FROM s1.t JOIN s2.t ON s1.t.k = s2.t.k | SELECT t.a FROM s1.t AS t INNER JOIN s2.t AS t_1 ON t.k = t_1.k
          mysql | SELECT 1 FROM DUAL | SELECT 1
          spark | SELECT /*+ BROADCAST(a) */ x FROM a | SELECT x FROM a
          """)
  void readsEachDialectsQuotes(String dialect, String sql, String inPostgres) {
    assertThat(to(dialect, "postgres", sql)).isEqualTo(inPostgres);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          snowflake | SELECT f.value:a FROM t, LATERAL FLATTEN(input => t.v) f | FLATTEN(input => t.v)
          snowflake | SELECT -x AS x FROM a ORDER BY x + 1 | x
          spark | SELECT -x AS x FROM a, b ORDER BY x + 1 | x
          snowflake | SELECT x FROM a SAMPLE (10) | SAMPLE (10)
          snowflake | SELECT * RENAME x AS y FROM a | * RENAME x AS y
          snowflake | SELECT x FROM a START WITH p IS NULL CONNECT BY p = PRIOR k | START WITH p IS NULL CONNECT BY p = PRIOR k
          bigquery | SELECT x FROM a FOR SYSTEM_TIME AS OF '2024-01-01' | FOR SYSTEM_TIME AS OF '2024-01-01'
          bigquery | SELECT (SELECT AS STRUCT 1 AS a) | AS STRUCT
          spark | SELECT x FROM a DISTRIBUTE BY x | DISTRIBUTE BY x
          duckdb | SELECT * FROM a POSITIONAL JOIN b | POSITIONAL JOIN
          postgres | SELECT x FROM a FOR UPDATE SKIP LOCKED | FOR UPDATE SKIP LOCKED
          postgres | SELECT x FROM a LIMIT $1 + 1 | $1 + 1
          postgres | WITH c AS (TABLE a) SELECT * FROM c | TABLE
          """)
  void keepsWhatThePlanCannotHoldAndPointsAtItElsewhere(
      String dialect, String sql, String culprit) {
    assertThat(home(dialect, sql)).contains(culprit);
    assertThat(error(() -> to(dialect, "trino", sql)).at().text()).isEqualTo(culprit);
  }

  @Test
  void leavesAMixedComparisonToItsOwnEngineOnly() {
    String sql = "SELECT id FROM orders WHERE note = id";
    assertThat(home("duckdb", sql)).isEqualTo(sql);
    assertThat(error(() -> to("duckdb", "sqlite", sql)).message())
        .contains("CAST(orders.note AS INTEGER)");
  }

  @Test
  void doesNotWorkOutAVolatileAliasTwice() {
    String sql = "SELECT rand() AS r, r + 1 AS s FROM orders";
    assertThat(home("spark", sql)).containsOnlyOnce("rand");
    assertThat(error(() -> to("spark", "postgres", sql)).at().text()).isEqualTo("r");
  }
}
