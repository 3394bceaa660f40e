package dev.tenon.compiler.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.Tenon;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UntypedCastTest {
  private static final String SQL = "select cast(x as bigint) from t";

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '^',
      value = {
        "2.7, 2",
        "-2.5e0, -2",
        "'12', 12",
        "9007199254740993, 9007199254740993",
        "'-9007199254740993', -9007199254740993",
        "NULL,"
      })
  void sparksCastCutsAValueOfAnyType(String value, @Nullable Long expected) throws SQLException {
    String sql =
        Tenon.create()
            .withAssumedTypes(true)
            .parse(SQL, Dialect.of("spark"))
            .sql(Dialect.of("duckdb"));
    try (var engine = DriverManager.getConnection("jdbc:duckdb:");
        var statement = engine.createStatement();
        var rows = statement.executeQuery("WITH t AS (SELECT " + value + " AS x) " + sql)) {
      assertThat(rows.next()).isTrue();
      assertThat(rows.getObject(1)).isEqualTo(expected);
    }
  }

  @Test
  void needsTheUsersWordThatAFractionIsShort() {
    assertThatThrownBy(
            () -> Tenon.create().parse(SQL, Dialect.of("spark")).sql(Dialect.of("duckdb")))
        .isInstanceOfSatisfying(
            TenonException.class,
            refusal -> assertThat(refusal.isFixedBy(Setting.ASSUME_TYPES)).isTrue());
  }
}
