package dev.tenon.compiler.bind;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.tenon.JoinPlan;
import dev.tenon.SourceTextRule;
import dev.tenon.Tenon;
import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Table;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.engine.Engine;
import dev.tenon.engine.TestEngines;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** A query's right rows are those that its own engine gives for the text as it was written. */
class SourceMeaningTest {
  private static final Catalog CATALOG =
      Catalog.fromDdl(
          """
          CREATE TABLE l (a VARCHAR(9), k INT); CREATE TABLE r (b VARCHAR(9), k INT);
          CREATE TABLE u (z INT);
          CREATE TABLE p (x INT, c INT, y INT); CREATE TABLE q (y INT, d INT, x INT);
          """);
  private static final Map<String, List<List<@Nullable Object>>> ROWS =
      Map.of(
          "l", List.of(row("l1", 1L), row("l2", 2L), row("ln", null)),
          "r", List.of(row("r2", 2L), row("r3", 3L), row("rn", null)),
          "u", List.of(row(7L), row(8L)),
          "p", List.of(row(1L, 5L, 2L)),
          "q", List.of(row(2L, 6L, 1L)));
  private static final Map<String, Engine> ENGINES = new HashMap<>();

  @AfterAll
  static void close() {
    ENGINES.values().forEach(Engine::close);
  }

  @TestFactory
  List<DynamicTest> eachQueryKeepsItsRows() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    try (InputStream in = Objects.requireNonNull(getClass().getResourceAsStream("meanings.txt"))) {
      for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
        if (line.isBlank() || line.startsWith("#")) {
          continue;
        }
        String[] parts = line.split(": ", 2);
        List<String> words = List.of(parts[0].split(" ", -1));
        for (String source : TestEngines.forQueries()) {
          if ((words.contains("all") && !source.equals("bigquery")) || words.contains(source)) {
            tests.add(
                dynamicTest(
                    source + ": " + parts[1], () -> check(source, parts[1], words.contains("!"))));
          }
        }
      }
    }
    return tests;
  }

  private static void check(String source, String sql, boolean homeOnly) {
    Engine home = engine(source);
    List<String> expected = rows(home, sql);
    JoinPlan plan =
        Tenon.create(CATALOG).withSourceText(SourceTextRule.EXACT).parse(sql, home.dialect());
    String own = plan.sql(home.dialect());
    assertThat(rows(home, own)).as(own).isEqualTo(expected);
    String bare = Tenon.create().parse(sql, home.dialect()).sql(home.dialect());
    assertThat(rows(home, bare)).as("with no schema: " + bare).isEqualTo(expected);

    boolean needsLateral =
        sql.contains("LATERAL") || sql.contains("UNNEST") || sql.contains("l, (");
    Engine other = engine(source.equals("duckdb") && !needsLateral ? "sqlite" : "duckdb");
    if (homeOnly) {
      assertThatThrownBy(() -> plan.sql(other.dialect())).isInstanceOf(TenonException.class);
    } else {
      String translated = plan.sql(other.dialect());
      assertThat(rows(other, translated)).as(translated).isEqualTo(expected);
    }
  }

  private static Engine engine(String name) {
    return ENGINES.computeIfAbsent(
        name,
        unused -> {
          Engine engine = TestEngines.open(name);
          for (Table table : CATALOG.tables()) {
            List<List<@Nullable Object>> rows =
                Objects.requireNonNull(ROWS.get(table.path().get(0).text()));
            engine.createTemporaryTable(table.path().get(0), table.columns(), rows.iterator());
          }
          return engine;
        });
  }

  private static List<String> rows(Engine engine, String sql) {
    return engine.query(sql).rows().stream()
        .map(row -> row.stream().map(SourceMeaningTest::shown).toList().toString())
        .sorted()
        .toList();
  }

  private static String shown(@Nullable Object value) {
    if (value instanceof Boolean truth) {
      return truth ? "1" : "0";
    }
    return value instanceof Number
        ? new BigDecimal(value.toString()).stripTrailingZeros().toPlainString()
        : String.valueOf(value);
  }

  private static List<@Nullable Object> row(@Nullable Object... values) {
    return Arrays.asList(values);
  }
}
