package dev.tenon.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableMap;
import dev.tenon.catalog.Name;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.engine.Engine;
import dev.tenon.engine.EngineOptions;
import dev.tenon.engine.Engines;
import dev.tenon.engine.TestEngines;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The tables of a run are all the old ones or all the new. */
class StoredPortsTest {
  private static final List<Name> FIRST = List.of(Name.plain("swap_first"));
  private static final List<Name> SECOND = List.of(Name.plain("swap_second"));

  @TempDir Path folder;

  private static Map<List<Name>, String> tables(String first, String second) {
    return ImmutableMap.of(FIRST, first, SECOND, second);
  }

  private static String contents(Engine engine) {
    return engine
        .query("SELECT a.n, b.n FROM swap_first a CROSS JOIN swap_second b")
        .rows()
        .toString();
  }

  @ParameterizedTest
  @MethodSource("dev.tenon.engine.TestEngines#available")
  void aFailureOnTheSecondTableKeepsTheFirst(String name) {
    Assumptions.assumeFalse(name.equals("spark"), "a local Spark keeps no tables");
    try (Engine engine = TestEngines.open(name)) {
      try {
        engine.replaceTables(tables("SELECT 1 AS n", "SELECT 2 AS n"));
        assertThatThrownBy(
                () -> engine.replaceTables(tables("SELECT 3 AS n", "SELECT n FROM absent")))
            .isInstanceOf(TenonException.class);
        assertThat(contents(engine)).isEqualTo("[[1, 2]]");
        engine.replaceTables(tables("SELECT 3 AS n", "SELECT 4 AS n"));
        assertThat(contents(engine)).isEqualTo("[[3, 4]]");
      } finally {
        List.of(FIRST, SECOND).forEach(engine::dropTable);
      }
    }
  }

  @Test
  void aFullSqliteDatabaseKeepsItsTables() {
    try (Engine engine = Engines.open("jdbc:sqlite:" + folder.resolve("db"))) {
      engine.replaceTables(tables("SELECT 1 AS n", "SELECT 2 AS n"));
      engine.execute("PRAGMA max_page_count = 20");
      assertThatThrownBy(
              () -> engine.replaceTables(tables("SELECT 3 AS n", "SELECT zeroblob(1000000) AS n")))
          .hasMessageContaining("full");
      assertThat(contents(engine)).isEqualTo("[[1, 2]]");
    }
  }

  @Test
  void aViewOverAnH2TableKeepsAllOfThem() {
    try (Engine engine = Engines.open("jdbc:h2:" + folder.resolve("db"))) {
      engine.replaceTables(tables("SELECT 1 AS n", "SELECT 2 AS n"));
      engine.execute("CREATE VIEW report AS SELECT n FROM swap_second");
      assertThatThrownBy(() -> engine.replaceTables(tables("SELECT 3 AS n", "SELECT 4 AS n")))
          .hasMessageContainingAll("REPORT", "swap_second");
      assertThat(contents(engine)).isEqualTo("[[1, 2]]");
      assertThat(engine.query("SELECT n FROM report").rows()).containsExactly(List.of(2L));
      assertThat(
              engine.count("SELECT 1 FROM information_schema.tables WHERE table_schema = 'PUBLIC'"))
          .isEqualTo(3);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "h2", "sqlite"})
  void aCancelledChangeKeepsTheOldTables(String name) throws Exception {
    String endless =
        "WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM t WHERE n < 2000)"
            + " SELECT max(a.n + b.n + c.n + d.n) AS n FROM t a, t b, t c, t d";
    try (Engine engine = Engines.open("jdbc:" + name + ":" + folder.resolve("db"))) {
      engine.replaceTables(tables("SELECT 1 AS n", "SELECT 2 AS n"));
      var change =
          CompletableFuture.runAsync(() -> engine.replaceTables(tables("SELECT 3 AS n", endless)));
      while (!change.isDone()) {
        Thread.sleep(200);
        engine.cancel();
      }
      assertThat(change).isCompletedExceptionally();
      assertThat(contents(engine)).isEqualTo("[[1, 2]]");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "h2", "sqlite"})
  void readingCreatesNoDatabase(String name) {
    String url = "jdbc:" + name + ":" + folder.resolve("shoop");
    assertThatThrownBy(() -> Engines.open(url, EngineOptions.DEFAULT.withCreation(false)))
        .hasMessageContaining("shoop");
    assertThatThrownBy(() -> Engines.catalog(url)).hasMessageContaining("shoop");
    assertThat(folder).isEmptyDirectory();
  }
}
