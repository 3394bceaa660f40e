package dev.tenon.compiler.emit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.Tenon;
import dev.tenon.catalog.Name;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import org.junit.jupiter.api.Test;

class SqlTest {
  private static String name(Name name, String dialect) {
    return Sql.name(name, Dialect.of(dialect));
  }

  private static String expression(String sql) {
    Dialect duckdb = Dialect.of("duckdb");
    return Tenon.create()
        .parse("SELECT " + sql + " FROM t", duckdb)
        .sql(duckdb)
        .replaceAll("^SELECT |\nFROM t$", "");
  }

  @Test
  void aNameIsQuotedOnlyWhereItMustBe() {
    assertThat(name(Name.plain("RepID"), "snowflake")).isEqualTo("RepID");
    assertThat(name(Name.plain("order"), "snowflake")).isEqualTo("\"ORDER\"");
    assertThat(name(Name.plain("Order"), "postgres")).isEqualTo("\"order\"");
    assertThat(name(Name.plain("Unit Price"), "spark")).isEqualTo("`Unit Price`");
    assertThat(name(Name.quoted("RepID"), "postgres")).isEqualTo("\"RepID\"");
    assertThat(name(Name.plain("_x"), "oracle")).isEqualTo("\"_x\"");
  }

  @Test
  void aNameCannotCloseItsQuotes() {
    assertThat(name(Name.plain("a\"; DROP"), "duckdb")).isEqualTo("\"a\"\"; DROP\"");
    assertThat(name(Name.plain("a]b"), "sqlserver")).isEqualTo("[a]]b]");
    assertThat(name(Name.plain("a`b\\"), "bigquery")).isEqualTo("`a\\`b\\\\`");
    assertThatThrownBy(() -> name(Name.plain("a\"b"), "oracle")).isInstanceOf(TenonException.class);
  }

  @Test
  void aNameThatTheEngineWouldCutIsRefused() {
    assertThat(name(Name.plain("c".repeat(63)), "postgres")).hasSize(63);
    assertThatThrownBy(() -> name(Name.plain("名".repeat(22)), "postgres"))
        .hasMessageContaining("63 bytes");
  }

  @Test
  void textCannotCloseItsQuotesOrBeSubstituted() {
    assertThat(Sql.text("o'k\\", Dialect.of("postgres"))).isEqualTo("'o''k\\'");
    assertThat(Sql.text("o'k\\", Dialect.of("mariadb"))).isEqualTo("'o''k\\\\'");
    assertThat(Sql.text("o'k\n", Dialect.of("bigquery"))).isEqualTo("'o\\'k\\n'");
    assertThat(Sql.text("日本", Dialect.of("sqlserver"))).isEqualTo("N'日本'");
    assertThat(Sql.text("${env:HOME}", Dialect.of("spark"))).isEqualTo("'\\u0024{env:HOME}'");
  }

  @Test
  void sqlThatDoublesAtEveryLevelIsRefused() {
    String condition = "a = b";
    for (int i = 0; i < 40; i++) {
      condition = "(" + condition + ") IS NOT DISTINCT FROM (n > " + i + ")";
    }
    var plan =
        Tenon.create()
            .withNativeTargetText(true)
            .parse("SELECT a FROM t WHERE " + condition, Dialect.of("duckdb"));
    assertThatThrownBy(() -> plan.sql(Dialect.of("sqlserver"))).hasMessageContaining("over 32 MB");
  }

  @Test
  void bracketsAreKeptWhereTheyMatter() {
    assertThat(expression("((a - (b - c)) * (d + 1))")).isEqualTo("(a - (b - c)) * (d + 1)");
    assertThat(expression("-(-a)")).isEqualTo("-(-a)");
    assertThat(expression("(a OR b) AND NOT (c = d)")).isEqualTo("(a OR b) AND NOT (c = d)");
    assertThat(expression("(a = b) IS NULL")).isEqualTo("(a = b) IS NULL");
  }

  @Test
  void aQueryIsLaidOutOnLinesWithItsAliases() {
    String sql =
        "select o.id, c.name as who from orders o left outer join people c on (o.by_id = c.id and o.shop = c.shop) where o.total > 5";
    assertThat(Tenon.create().parse(sql, Dialect.of("spark")).sql(Dialect.of("postgres")))
        .isEqualTo(
            """
            SELECT
              o.id,
              c.name AS who
            FROM orders AS o
            LEFT JOIN people AS c
              ON o.by_id = c.id
              AND o.shop = c.shop
            WHERE o.total > 5""");
  }
}
