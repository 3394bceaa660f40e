package dev.tenon.differential;

import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.differential.RandomQueries.Type;
import dev.tenon.differential.RandomQueries.Value;
import dev.tenon.engine.Engine;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Small tables with NULLs, near twins and values on a rounding edge. The last is often empty. */
final class RandomTables {
  private record Field(String name, String declared, Type type, List<?> values) {}

  private static final List<Field> FIELDS =
      List.of(
          new Field("id", "INTEGER", Type.INT, List.of()),
          new Field("k", "INTEGER", Type.INT, List.of(0L, 1L, 1L, 2L, 3L, -7L, 10L)),
          new Field("b", "BIGINT", Type.INT, List.of(0L, 1L, 2L, 2L, -1L, 7L)),
          new Field(
              "x",
              "DECIMAL(8,2)",
              Type.DEC,
              Stream.of("2.50", "-2.50", "0.35", "0.10", "0.20", "0.30", "10.00", "1.00")
                  .map(BigDecimal::new)
                  .toList()),
          new Field("f", "DOUBLE PRECISION", Type.FLOAT, List.of(0.5, 2.5, -1.5, 0.0, 1.0, 0.25)),
          new Field(
              "s",
              "VARCHAR(20)",
              Type.TEXT,
              List.of("a", "a", "A", "a ", "b", "B", "é", "e", "", "ab", "o'k")),
          new Field(
              "d",
              "DATE",
              Type.DATE,
              Stream.of("2024-02-29", "2024-01-07", "2023-12-31", "2024-03-01")
                  .map(LocalDate::parse)
                  .toList()),
          new Field(
              "ts",
              "TIMESTAMP",
              Type.TIME,
              Stream.of("2024-02-29T00:00", "2024-01-06T23:30", "2024-01-07T10:15:30")
                  .map(LocalDateTime::parse)
                  .toList()));

  static final List<String> NAMES = List.of("t1", "t1", "t1", "t2", "t2", "t2", "t3");

  /** The columns of each table. The first is its key. */
  static final List<Value> VALUES =
      FIELDS.stream().map(field -> new Value(field.name(), field.type())).toList();

  static final Catalog CATALOG =
      Catalog.fromDdl(
          NAMES.stream()
              .distinct()
              .map(
                  name ->
                      FIELDS.stream()
                          .map(field -> field.name() + " " + field.declared())
                          .collect(Collectors.joining(", ", "CREATE TABLE " + name + " (", ");")))
              .collect(Collectors.joining()));

  private final Map<String, List<List<@Nullable Object>>> rows = new LinkedHashMap<>();

  RandomTables(Random random) {
    rows.put("t1", rows(6, random));
    rows.put("t2", rows(5, random));
    rows.put("t3", rows(random.nextInt(2), random));
  }

  private static List<List<@Nullable Object>> rows(int count, Random random) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    while (rows.size() < count) {
      List<@Nullable Object> row = new ArrayList<>(List.of(rows.size() + 1L));
      for (Field field : FIELDS.subList(1, FIELDS.size())) {
        row.add(
            random.nextInt(5) == 0
                ? null
                : field.values().get(random.nextInt(field.values().size())));
      }
      rows.add(row);
    }
    return rows;
  }

  void load(Engine engine) {
    Columns columns = CATALOG.tables().get(0).columns();
    rows.forEach(
        (name, table) -> engine.createTemporaryTable(Name.plain(name), columns, table.iterator()));
  }

  /** As {@link #load}, with text that compares by code point whatever the server's collation. */
  void loadExact(Engine engine) {
    load(engine);
    for (String table : rows.keySet()) {
      if (engine.dialect().name().equals("postgres")) {
        engine.execute("ALTER TABLE " + table + " ALTER s TYPE VARCHAR(20) COLLATE \"C.utf8\"");
      } else if (engine.dialect().name().equals("mariadb")) {
        engine.execute(
            "ALTER TABLE " + table + " CONVERT TO CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin");
      }
    }
  }

  @Override
  public String toString() {
    return rows.toString();
  }
}
