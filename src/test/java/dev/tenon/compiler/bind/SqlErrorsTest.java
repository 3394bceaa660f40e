package dev.tenon.compiler.bind;

import static dev.tenon.compiler.bind.Translations.error;
import static dev.tenon.compiler.bind.Translations.parse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.diagnostic.Diagnostic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlErrorsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          duckdb | SELECT in0.custmer_id FROM orders in0 | unknown-column | custmer_id | no column custmer_id in in0; did you mean customer_id?
          duckdb | SELECT nme FROM orders, customers | unknown-column | nme | did you mean name?
          duckdb | SELECT id FROM orders, customers | ambiguous-column | id | write orders.id or customers.id
          duckdb | SELECT orders.id FROM orders o | unknown-input | orders | is called o here
          duckdb | SELECT inn0.a FROM t in0 | unknown-input | inn0 | did you mean in0?
          duckdb | SELECT 1 FROM a JOIN b ON a.k = c.k JOIN c ON true | unknown-input | c | joined by this step
          spark | SELECT c.name FROM orders o ANTI JOIN customers c ON o.id = c.id | unknown-input | c | semi or anti join
          duckdb | SELECT 1 FROM ordrs | unknown-table | ordrs | did you mean orders?
          duckdb | SELECT 1 FROM a x, b X | duplicate-name | b | two inputs are called X
          duckdb | WITH a AS (SELECT 1), A AS (SELECT 2) SELECT 3 | duplicate-name | A | two CTEs
          duckdb | SELECT 1 FROM orders JOIN customers USING (name) | unknown-column | name | no column name in orders
          duckdb | SELECT * EXCLUDE (nte) FROM orders | unknown-column | nte | did you mean note?
          duckdb | SELECT * EXCLUDE (id, name) FROM customers | invalid-query | * EXCLUDE (id, name) | no column
          postgres | SELECT id + 1 AS n FROM orders WHERE n > 1 | unknown-column | n | is an alias
          postgres | SELECT * FROM a ANTI JOIN b USING (k) | invalid-query | ANTI | for an alias
          snowflake | SELECT * FROM a semi JOIN b ON a.k = b.k | invalid-query | semi | for an alias
          mysql | SELECT * FROM a FULL JOIN b USING (k) | invalid-query | FULL | for an alias
          snowflake | SELECT * FROM a OUTER JOIN b ON a.k = b.k | syntax | OUTER JOIN | no join type OUTER
          postgres | SELECT * FROM a JOIN b | invalid-query | JOIN | has no condition
          postgres | SELECT * FROM a NATURAL JOIN b ON true | syntax | ON | NATURAL join takes no condition
          postgres | SELECT * FROM a, b ON a.k = b.k | syntax | ON | no JOIN is left
          duckdb | SELECT * FROM a ASOF JOIN b ON a.k = b.k | invalid-query | a.k = b.k | exactly one of <
          duckdb | SELECT * FROM a JOIN b ON count(*) > 1 | invalid-query | count(*) | is an aggregate
          duckdb | SELECT 1 FROM a WHERE rank() OVER () = 1 | invalid-query | rank() OVER () | window function
          duckdb | SELECT rank() OVER w FROM a | invalid-query | w | no window w
          duckdb | SELECT id FROM orders ORDER BY 2 | invalid-query | 2 | choose from 1 to 1
          duckdb | SELECT 1 UNION SELECT 1, 2 | invalid-query | SELECT 1, 2 | has 2 columns
          duckdb | SELECT 1 FROM (SELECT 1) t (a, b) | invalid-query | b | names 2 columns
          duckdb | SELECT * FORM a | syntax | FORM | did you mean FROM
          postgres | SELECT a, FROM t | syntax | FROM | remove the comma
          postgres | SELECT (a FROM t | syntax | FROM | expected )
          postgres | SELECT a) FROM t | syntax | ) | no bracket is open
          postgres | SELECT coalesce(a,, b) FROM t | syntax | , | expected an expression
          postgres | SELECT 'a FROM t | syntax | ' | string is not closed
          postgres | SELECT 1 /* a | syntax | /* | comment is not closed
          postgres | SELECT `a` FROM t | syntax | ` | check the source dialect
          postgres | SELECT “a” FROM t | syntax | “ | straight quotes
          postgres | SELECT 1; DROP TABLE t | syntax | DROP | second statement
          postgres | SELECT a INTO b FROM t | syntax | INTO | reads only queries
          postgres | WITH d AS (DELETE FROM t RETURNING a) SELECT * FROM d | unsupported | DELETE | changes data
          postgres | WITH d AS (WITH e AS (SELECT 1) UPDATE t SET a = 1) SELECT 1 | unsupported | UPDATE | changes data
          mysql | SELECT /*!50000 DISTINCT */ a FROM t | syntax | /*! | server runs
          databricks | SELECT * FROM `` AS in0 INNER JOIN `` AS in1 | syntax | `` | name is empty
          duckdb | SELECT a FROM {{ ref('t') }} WHERE AND b | syntax | AND | expected an expression
          duckdb | SELECT a FROM t {% if x %} WHERE b | syntax | {% | end it with {% endif %}
          duckdb | SELECT {{ a FROM t | syntax | {{ | not closed
          """)
  void pointsAtTheFaultAndSaysWhatToDo(
      String dialect, String sql, String code, String marked, String message) {
    Diagnostic error = error(() -> parse(dialect, sql));
    assertThat(error.message()).contains(message);
    assertThat(error.code().id()).isEqualTo(code);
    assertThat(error.at().text()).isEqualTo(marked);
  }

  @Test
  void countsLinesInAFileWithABomAndCrlf() {
    Diagnostic error =
        error(() -> parse("duckdb", "\uFEFF-- note\r\nSELECT id,\r\n  nte\r\nFROM orders;\r\n"));
    assertThat(error.line()).isEqualTo(3);
    assertThat(error.column()).isEqualTo(3);
  }

  @Test
  void refusesATargetOnlyDialectAsASource() {
    assertThat(error(() -> parse("clickhouse", "SELECT 1 FROM t")).message())
        .contains("does not read it");
  }

  @Test
  void refusesAFileWithNoQuery() {
    assertThat(error(() -> parse("duckdb", "-- nothing\n")).message()).contains("expected SELECT");
  }
}
