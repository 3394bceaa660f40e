package dev.tenon.runtime.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.engine.Engine;
import dev.tenon.engine.Engines;
import dev.tenon.engine.TestEngines;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the vendors' drivers do, played by a stand-in where their database cannot run here. */
class VendorDriversTest {
  private final List<String> sent = new ArrayList<>();

  /**
   * Answers every query with one value of one type and, as Snowflake's does, takes no java.time
   * value.
   */
  private Engine standIn(String url, String typeName, String value) {
    int[] rows = {0};
    InvocationHandler[] self = new InvocationHandler[1];
    self[0] =
        (proxy, method, args) ->
            switch (method.getName()) {
              case "createStatement", "prepareStatement" -> {
                sent.add(args == null ? "" : args[0].toString());
                yield all(self[0], PreparedStatement.class);
              }
              case "execute" -> sent.add(args == null ? "" : args[0].toString());
              case "executeQuery" -> {
                rows[0] = 1;
                yield all(self[0], ResultSet.class);
              }
              case "getMetaData" -> all(self[0], ResultSetMetaData.class);
              case "next" -> rows[0]-- > 0;
              case "getColumnCount" -> 1;
              case "getColumnType" -> Types.OTHER;
              case "getPrecision", "getScale" -> 0;
              case "getColumnTypeName" -> typeName;
              case "getColumnLabel", "toString" -> "c";
              case "getString" -> value;
              case "getObject" -> throw new SQLException("Type passed to getObject is unsupported");
              case "setObject" -> {
                if (args[1] instanceof Temporal) {
                  throw new SQLException("Data type not supported for binding");
                }
                yield sent.add(args[1].toString());
              }
              default -> null;
            };
    StandInDriver.connections =
        properties -> {
          sent.add(properties.toString());
          return all(self[0], Connection.class);
        };
    return Engines.open(url);
  }

  private static <T> T all(InvocationHandler handler, Class<T> type) {
    return type.cast(
        Proxy.newProxyInstance(
            VendorDriversTest.class.getClassLoader(), new Class<?>[] {type}, handler));
  }

  @Test
  void snowflakesTimesAreReadAsText() {
    try (Engine engine =
        standIn(
            "jdbc:snowflake:stand-in", "TIMESTAMP_TZ", "2024-01-31 10:00:00.500000000 +02:00")) {
      assertThat(engine.query("SELECT c FROM t").rows())
          .containsExactly(List.of(OffsetDateTime.parse("2024-01-31T10:00:00.5+02:00")));
    }
  }

  @Test
  void snowflakesDatesAreSentAsTextAndCast() {
    try (Engine engine = standIn("jdbc:snowflake:stand-in", "DATE", "")) {
      engine.createTemporaryTable(
          Name.plain("t"),
          Columns.of(List.of(Column.of("d", SqlType.DATE))),
          List.of(List.<Object>of(LocalDate.of(2024, 1, 31))).iterator());
    }
    assertThat(sent).contains("INSERT INTO t VALUES (CAST(? AS DATE))", "2024-01-31");
  }

  @Test
  void theLaunchersOpenWhatSnowflakesArrowReaderNeeds() {
    assertThat(List.of("tenon", "tenon.cmd"))
        .allSatisfy(
            name ->
                assertThat(Path.of("src/dist/bin", name))
                    .content()
                    .contains("--add-opens=java.base/java.nio=ALL-UNNAMED"));
  }

  @Test
  void mySqlFetchesThroughACursor() {
    standIn("jdbc:mysql:stand-in", "", "").close();
    assertThat(sent.get(0)).contains("useCursorFetch=true");
  }

  @Test
  void sqlServerStoresAQueryWithoutNestingIt() {
    try (Engine engine = standIn("jdbc:sqlserver:stand-in", "VARCHAR", "[k] int")) {
      engine.createTable(
          List.of(Name.plain("kept")), "WITH c AS (SELECT 'a' AS k) SELECT k FROM c ORDER BY k");
    }
    assertThat(sent)
        .contains(
            "CREATE TABLE kept ([k] int NULL);\nINSERT INTO kept EXEC (N'WITH c AS (SELECT ''a'' AS k) SELECT k FROM c ORDER BY k')");
  }

  @ParameterizedTest
  @CsvSource({"TIME, 25:00:00", "TIME, -01:00:00", "DATE, 0000-00-00"})
  void mariaDbsImpossibleTimesAreNotChanged(String type, String value) {
    assumeTrue(TestEngines.servers().contains("mariadb"));
    try (Engine engine = TestEngines.open("mariadb")) {
      engine.execute("CREATE TEMPORARY TABLE odd (c " + type + ")");
      engine.execute("INSERT INTO odd VALUES ('" + value + "')");
      assertThatThrownBy(() -> engine.query("SELECT c FROM odd"))
          .hasMessageContaining("c holds " + value);
    }
  }

  @Test
  void onlyOneBitIsABoolean() {
    assumeTrue(TestEngines.servers().contains("mariadb"));
    try (Engine engine = TestEngines.open("mariadb")) {
      engine.execute("CREATE TEMPORARY TABLE bits (one BIT(1), eight BIT(8))");
      engine.execute("INSERT INTO bits VALUES (1, 5)");
      assertThat(engine.query("SELECT one, eight FROM bits").rows())
          .containsExactly(List.of(true, 5L));
    }
  }
}
