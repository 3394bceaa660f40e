package dev.tenon.compiler.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.Tenon;
import dev.tenon.catalog.Catalog;
import dev.tenon.dialect.Dialect;
import dev.tenon.engine.Engine;
import dev.tenon.engine.TestEngines;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * An alias that stands for an expression moves its place, which must not change what a call means.
 */
class NotationTest {
  private static final String PADS = "pads (id INTEGER, name VARCHAR, pad VARCHAR, d DATE)";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      spark  | duckdb | SELECT a.name AS nm, trim('x', nm) FROM pads a                 | [[xaxbx, axb]]
      spark  | sqlite | SELECT a.name AS nm, trim(LEADING 'x' FROM nm) FROM pads a     | [[xaxbx, axbx]]
      duckdb | duckdb | SELECT 5 AS c, xor(c, 2)                                       | [[5, 7]]
      duckdb | duckdb | SELECT id AS k, day(d + INTERVAL (k) DAY) FROM pads            | [[2, 3]]
      sqlite | sqlite | SELECT pad AS c FROM pads WHERE rtrim(name, c) = 'xaxb'        | [[x]]
      """)
  void aCallKeepsItsMeaning(String from, String to, String sql, String expected) {
    try (Engine engine = TestEngines.open(to)) {
      engine.execute("CREATE TEMPORARY TABLE " + PADS);
      engine.execute("INSERT INTO pads VALUES (2, 'xaxbx', 'x', '2024-01-01')");
      String written =
          Tenon.create(Catalog.fromDdl("CREATE TABLE " + PADS))
              .parse(sql, Dialect.of(from))
              .sql(engine.dialect());
      assertThat(engine.query(written).rows()).hasToString(expected);
    }
  }
}
