package dev.tenon.compiler.bind;

import static dev.tenon.compiler.bind.Translations.error;
import static dev.tenon.compiler.bind.Translations.parse;
import static dev.tenon.compiler.bind.Translations.to;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Limits;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SqlLimitsTest {
  private static String repeat(int count, String separator, IntFunction<String> part) {
    return IntStream.rangeClosed(1, count).mapToObj(part).collect(Collectors.joining(separator));
  }

  private static String chain(int inputs) {
    return "SELECT t0.id FROM orders t0 "
        + repeat(
            inputs - 1, " ", i -> "LEFT JOIN orders t%d ON t%d.id = t%d.id".formatted(i, i, i - 1));
  }

  static Stream<Named<String>> pastALimit() {
    int levels = Limits.NESTING + 1;
    return Stream.of(
        Named.of("brackets", "SELECT " + "(".repeat(100_000) + "1"),
        Named.of("subqueries", "SELECT * FROM (".repeat(levels) + "SELECT 1" + ")".repeat(levels)),
        Named.of("brackets in a CTE", "WITH a AS (SELECT " + "(".repeat(levels) + ") SELECT 1"),
        Named.of("NOT", "SELECT " + "NOT ".repeat(levels) + "TRUE"),
        Named.of(
            "CASE",
            "SELECT " + "CASE WHEN TRUE THEN ".repeat(levels) + "1" + " END".repeat(levels)),
        Named.of("Jinja", "{% if a %}".repeat(levels) + "SELECT 1" + "{% endif %}".repeat(levels)),
        Named.of("operators", "SELECT 1" + " + 1".repeat(50_001)),
        Named.of("inputs", chain(Limits.INPUTS + 1)),
        Named.of("text", "SELECT 1" + " ".repeat(Limits.TEXT)),
        Named.of(
            "aliases",
            "SELECT id AS a0, "
                + repeat(60, ", ", i -> "a%d + a%1$d AS a%d".formatted(i - 1, i))
                + " FROM orders"),
        Named.of(
            "CASE operands",
            "SELECT " + "CASE ".repeat(60) + "1" + " WHEN 1 THEN 1 WHEN 2 THEN 2 END".repeat(60)),
        Named.of(
            "grouping sets",
            "SELECT 1 FROM t GROUP BY CUBE (" + repeat(40, ", ", i -> "c" + i) + ")"),
        Named.of(
            "doubling stars",
            "WITH c0 AS (SELECT 1 AS a), "
                + repeat(40, ", ", i -> "c%d AS (SELECT * FROM c%d x, c%2$d y)".formatted(i, i - 1))
                + " SELECT 1"));
  }

  @ParameterizedTest
  @MethodSource("pastALimit")
  void refuses(String sql) {
    assertThat(error(() -> parse("duckdb", sql)).code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED);
  }

  @Test
  void compilesALongCondition() {
    String sql =
        "SELECT 1 FROM orders a JOIN orders b ON "
            + repeat(20_000, " OR ", i -> "a.id = b.id + " + i);
    assertThat(StringUtils.countMatches(to("duckdb", "postgres", sql), " OR ")).isEqualTo(19_999);
  }

  @Test
  void compilesALongSum() {
    String sql = "SELECT " + repeat(20_000, " + ", i -> "id") + " FROM orders";
    assertThat(to("duckdb", "postgres", sql)).isEqualTo(sql);
  }

  @Test
  void compilesDeepBrackets() {
    String sql =
        "SELECT " + "(".repeat(Limits.NESTING) + "id" + ")".repeat(Limits.NESTING) + " FROM orders";
    assertThat(to("duckdb", "postgres", sql)).isEqualTo("SELECT id FROM orders");
  }

  @Test
  void compilesTheLongestChain() {
    assertThat(
            StringUtils.countMatches(to("duckdb", "postgres", chain(Limits.INPUTS)), "LEFT JOIN"))
        .isEqualTo(Limits.INPUTS - 1);
  }
}
