package dev.tenon.compiler.emit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.Tenon;
import dev.tenon.catalog.Catalog;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParameterWriterTest {
  private static final String FULL_JOIN =
      "select a.k from a full join b on a.k = b.k and a.k > ? where coalesce(b.k, 0) < ?";
  private static final Tenon TENON =
      Tenon.create(Catalog.fromDdl("CREATE TABLE a (k INT); CREATE TABLE b (k INT)"))
          .withNativeTargetText(true);

  private static String translate(String source, String target, String sql) {
    return TENON.parse(sql, Dialect.of(source)).sql(Dialect.of(target));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bigquery | @low, @high, @low | duckdb     | $low, $high, $low
          bigquery | @low, @high, @low | databricks | :low, :high, :low
          spark    | :low, :high, :low | postgres   | $1 /* low */, $2 /* high */, $1 /* low */
          spark    | :low, :high       | trino      | ? /* low */, ? /* high */
          postgres | $2, $1            | sqlite     | ?2, ?1
          postgres | $2, $1            | bigquery   | @p2, @p1
          trino    | ?, ?              | postgres   | $1, $2
          trino    | ?, ?              | snowflake  | ?, ?
          sqlite   | @a, :b, $c        | sqlite     | @a, :b, $c
          """)
  void takesTheTargetsForm(String source, String written, String target, String expected) {
    assertThat(translate(source, target, "select k from a where k in (" + written + ")"))
        .endsWith("IN (" + expected + ")");
  }

  @Test
  void numbersBareParametersThatARewriteRepeats() throws SQLException {
    try (var h2 = DriverManager.getConnection("jdbc:h2:mem:");
        var setup = h2.createStatement()) {
      setup.execute(
          "CREATE TABLE a (k INT) AS VALUES 1, 2, 5; CREATE TABLE b (k INT) AS VALUES 1, 2, 5");
      try (var query = h2.prepareStatement(translate("duckdb", "h2", FULL_JOIN))) {
        query.setInt(1, 1);
        query.setInt(2, 3);
        List<Object> keys = new ArrayList<>();
        for (var rows = query.executeQuery(); rows.next(); ) {
          keys.add(rows.getObject(1));
        }
        assertThat(keys).containsExactlyInAnyOrder(1, 2, null);
      }
    }
  }

  @Test
  void refusesWhatWouldTakeAnotherValueOrIsNoParameter() {
    assertThatThrownBy(() -> translate("duckdb", "mysql", FULL_JOIN))
        .hasMessageContaining("name the parameters");
    assertThatThrownBy(() -> translate("snowflake", "duckdb", "select $1 from a"))
        .isInstanceOf(TenonException.class);
    assertThatThrownBy(() -> translate("postgres", "duckdb", "select @k from a"))
        .isInstanceOf(TenonException.class);
  }
}
