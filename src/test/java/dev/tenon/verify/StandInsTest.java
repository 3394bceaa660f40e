package dev.tenon.verify;

import dev.tenon.dialect.Dialect;
import dev.tenon.engine.EngineOptions;
import dev.tenon.engine.TestEngines;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/**
 * Runs the SQL of warehouses that cannot be run here on the nearest engine. This proves that the
 * shapes chosen for them give the right rows, and not that the warehouse accepts them.
 */
class StandInsTest {
  private static void run(String dialect, String engine, UnaryOperator<String> respell) {
    EngineOptions options = EngineOptions.DEFAULT.withDialect(Dialect.of(dialect));
    try (Target target = Target.open(TestEngines.address(engine), options)) {
      new Trials(target, respell).assertRightRows(Trials.joins(engine.equals("spark") ? 20 : 60));
    }
  }

  /** Snowflake's as-of join keeps every left row, and has its inequality apart from ON. */
  static String asofOn(String sql, String keywords) {
    return sql.replace("ASOF JOIN", keywords)
        .replaceAll("MATCH_CONDITION (\\([^()]*\\))\\s+ON ", "ON $1 AND ")
        .replace("MATCH_CONDITION ", "ON ");
  }

  private static String duckDbFilters(String sql) {
    return sql.replaceAll("LEFT (SEMI|ANTI) JOIN", "$1 JOIN");
  }

  @Test
  void snowflakeOnDuckDb() {
    run("snowflake", "duckdb", sql -> asofOn(sql, "ASOF LEFT JOIN"));
  }

  @Test
  void bigQueryOnDuckDb() {
    run("bigquery", "duckdb", sql -> sql);
  }

  @Test
  void redshiftOnDuckDb() {
    run("redshift", "duckdb", sql -> sql);
  }

  @Test
  void databricksOnSpark() {
    run("databricks", "spark", sql -> sql);
  }

  @Test
  void mySqlOnMariaDb() {
    run("mysql", "mariadb", sql -> sql.replace("utf8mb4_0900_bin", "utf8mb4_nopad_bin"));
  }

  @Test
  void sqlServerOnDuckDb() {
    run(
        "sqlserver",
        "duckdb",
        sql ->
            sql.replace(" COLLATE Latin1_General_100_BIN2", "")
                .replace("COUNT_BIG", "COUNT")
                .replace("+ NCHAR(", "|| CHR(")
                .replace("NCHAR(", "CHR(")
                .replace("N'", "'")
                .replaceAll("\\[(\\w+)]", "\"$1\""));
  }

  @Test
  void oracleOnDuckDb() {
    run("oracle", "duckdb", sql -> sql);
  }

  @Test
  void clickHouseOnDuckDb() {
    run(
        "clickhouse",
        "duckdb",
        sql ->
            duckDbFilters(
                sql.replace("toNullable", "")
                    .replace("_respect_nulls(", "(")
                    .replaceAll("toDate32\\('", "(DATE '")
                    .replaceFirst("(?s)\nSETTINGS .*$", "")));
  }
}
