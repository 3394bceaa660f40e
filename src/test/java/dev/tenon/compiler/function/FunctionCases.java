package dev.tenon.compiler.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.engine.Engine;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The cases of {@code cases.txt}, and the table that they read. */
final class FunctionCases {
  static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  static final List<Column> COLUMNS =
      List.of(
          Column.of("id", SqlType.INTEGER),
          Column.of("s", SqlType.VARCHAR),
          Column.of("t", SqlType.VARCHAR),
          Column.of("i", SqlType.INTEGER),
          Column.of("j", SqlType.INTEGER),
          Column.of("z", SqlType.INTEGER),
          Column.of("d", SqlType.of(Kind.DECIMAL, 10, 2)),
          Column.of("f", SqlType.DOUBLE),
          Column.of("dt", SqlType.DATE),
          Column.of("ts", SqlType.TIMESTAMP),
          Column.of("b", SqlType.BOOLEAN),
          Column.of("n", SqlType.VARCHAR),
          Column.of("doc", SqlType.VARCHAR));

  static final Catalog CATALOG =
      Catalog.builder().table("v", COLUMNS.toArray(Column[]::new)).build();

  static final List<List<@Nullable Object>> ROWS =
      List.of(
          row(
              1L,
              "Hello, World",
              "o",
              7L,
              2L,
              0L,
              "2.50",
              2.5,
              "2024-01-31",
              "2024-01-31T10:20:30.123456",
              true,
              "12",
              "{\"a\": {\"b c\": \"x\"}, \"l\": [1, \"é\"], \"k\": true}"),
          row(
              2L,
              "",
              "",
              -7L,
              2L,
              2L,
              "-2.50",
              -2.5,
              "2023-01-01",
              "2022-12-31T23:59:59.999999",
              false,
              "-3",
              "{\"a\": {\"b c\": null}, \"l\": [], \"k\": 1.5}"),
          row(3L, null, null, null, null, null, null, null, null, null, null, null, null),
          row(
              4L,
              "é😀日本,Ωж,",
              "日",
              0L,
              -3L,
              0L,
              "0.00",
              0.5,
              "2024-02-29",
              "2024-03-01T00:00:00",
              true,
              "2.5",
              "{}"),
          row(
              5L,
              " a_%\\*É\u00A0\t",
              "%\\%%",
              25L,
              -1L,
              -4L,
              "1234.57",
              3.5,
              "1999-12-31",
              "2001-02-28T12:00:00",
              false,
              "x",
              "{\"k\": \"\"}"),
          row(
              6L,
              "abcde",
              null,
              3L,
              9L,
              null,
              "5.00",
              1.25,
              "2024-03-31",
              "2024-02-29T23:00:00.5",
              null,
              "99999999999",
              "{\"k\": false}"));

  /**
   * One expression.
   *
   * @param expected its value in each row, or its one value if it is an aggregate
   * @param refused the engines for which it cannot be translated
   * @param fails the engines that raise an error, having no such value
   * @param needsTypes whether, with no schema, it is left to the target's own rule for the type
   */
  record Case(
      String dialect,
      String sql,
      List<?> expected,
      List<String> refused,
      List<String> fails,
      boolean needsTypes) {
    boolean isAggregate() {
      return expected.size() == 1;
    }

    String query() {
      return "SELECT " + (isAggregate() ? "1 AS id, " : "id, ") + sql + " AS r FROM v";
    }

    @Override
    public String toString() {
      return dialect + ": " + sql;
    }
  }

  private FunctionCases() {}

  private static List<@Nullable Object> row(@Nullable Object... values) {
    List<@Nullable Object> row = new ArrayList<>(Arrays.asList(values));
    if (values[6] != null) {
      row.set(6, new BigDecimal((String) values[6]));
      row.set(8, LocalDate.parse((String) values[8]));
      row.set(9, LocalDateTime.parse((String) values[9]));
    }
    return row;
  }

  static void load(Engine engine) {
    engine.createTemporaryTable(Name.plain("v"), Columns.of(COLUMNS), ROWS.iterator());
  }

  static List<Case> all() {
    List<Case> cases = new ArrayList<>();
    String text = resource().replaceAll("(?m)^#.*\n", "");
    for (String block : text.strip().split("\n+(?! )", -1)) {
      List<String> lines = block.lines().map(String::strip).toList();
      String[] head = lines.get(0).split(": ", 2);
      cases.add(
          new Case(
              head[0],
              head[1],
              values(lines.get(1)),
              engines(lines, "refused:"),
              engines(lines, "fails:"),
              lines.contains("needs types")));
    }
    return cases;
  }

  private static List<String> engines(List<String> lines, String label) {
    return lines.stream()
        .filter(line -> line.startsWith(label))
        .flatMap(line -> Arrays.stream(line.split(" ", -1)))
        .toList();
  }

  private static List<?> values(String json) {
    try {
      return JSON.readValue(json, List.class);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(json, e);
    }
  }

  private static String resource() {
    try (InputStream in = FunctionCases.class.getResourceAsStream("cases.txt")) {
      return new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
