package dev.tenon.compiler.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tenon.Tenon;
import dev.tenon.catalog.Catalog;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.engine.Engine;
import dev.tenon.engine.TestEngines;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What would be right only for the usual types or values is refused until the user vouches for
 * them.
 */
class AssumptionsTest {
  private static final Tenon TENON =
      Tenon.create(
          Catalog.fromDdl("CREATE TABLE t (i INTEGER, b BIGINT, f DOUBLE, s VARCHAR, c CHAR(4))"));

  private static String sql(Tenon tenon, String from, String to, String query) {
    return tenon.parse(query, Dialect.of(from)).sql(Dialect.of(to));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      postgres   | h2       | SELECT a - b FROM u
      duckdb     | mariadb  | SELECT d + 1 FROM u
      sqlite     | duckdb   | SELECT d + 1 FROM u
      postgres   | duckdb   | SELECT CAST(x AS TEXT) FROM u
      postgres   | duckdb   | SELECT concat(x, 'a') FROM u
      sqlite     | postgres | SELECT x / 2 FROM u
      postgres   | sqlite   | SELECT sum(b) FROM t
      duckdb     | sqlite   | SELECT i / i FROM t
      duckdb     | mariadb  | SELECT i / i FROM t
      spark      | sqlite   | SELECT sqrt(f) FROM t
      h2         | duckdb   | SELECT length(s) FROM t
      duckdb     | postgres | SELECT CAST('0x1F' AS INTEGER)
      postgres   | sqlite   | SELECT CAST('1/2/2024' AS DATE)
      bigquery   | sqlite   | SELECT u.r.n FROM u
      snowflake  | duckdb   | SELECT tags[0] FROM u
      databricks | duckdb   | SELECT s:OWNER FROM t
      """)
  void isRefusedUnlessAssumed(String from, String to, String query) {
    TenonException refusal =
        catchThrowableOfType(TenonException.class, () -> sql(TENON, from, to, query));
    assertThat(refusal).isNotNull().matches(e -> e.isFixedBy(Setting.ASSUME_TYPES));
    assertThat(sql(TENON.withAssumedTypes(true), from, to, query)).startsWith("SELECT");
    assertThat(sql(TENON, from, from, query)).startsWith("SELECT");
  }

  @Test
  void aSumFromASubqueryIsNotTakenForAnInteger() {
    String query = "SELECT total / 2 FROM (SELECT sum(b) AS total FROM u) v";
    assertThat(
            catchThrowableOfType(TenonException.class, () -> sql(TENON, "postgres", "trino", query))
                .code())
        .isEqualTo(ErrorCode.NEEDS_SCHEMA);
  }

  @Test
  void aWildcardTableStaysInBigQuery() {
    String query = "SELECT k FROM `p.d.events_*` WHERE _TABLE_SUFFIX = '20240101'";
    assertThat(sql(TENON, "bigquery", "bigquery", query)).contains("`p.d.events_*`");
    assertThat(
            catchThrowableOfType(
                TenonException.class, () -> sql(TENON, "bigquery", "duckdb", query)))
        .hasMessageContaining("a wildcard table");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
      sqlite   ; SELECT i + i FROM t                  ; [[4000000000]]
      sqlite   ; SELECT replace(s, '', NULL) FROM t   ; [[x]]
      trino    ; SELECT c || '.' FROM t               ; [[ab  .]]
      spark    ; SELECT sqrt(f) FROM t                ; [[NaN]]
      trino    ; SELECT ln(f + 1) FROM t              ; [[-Infinity]]
      duckdb   ; SELECT 1 / NULLIF(f + 1, 0) FROM t   ; [[null]]
      """)
  void isCorrected(String from, String query, String expected) {
    for (String name : List.of("duckdb", "h2")) {
      try (Engine engine = TestEngines.open(name)) {
        engine.execute("CREATE TABLE t (i INTEGER, f DOUBLE, s VARCHAR, c CHAR(4))");
        engine.execute("INSERT INTO t VALUES (2000000000, -1, 'x', 'ab')");
        assertThat(engine.query(sql(TENON, from, name, query)).rows())
            .as(name)
            .hasToString(expected);
      }
    }
  }
}
