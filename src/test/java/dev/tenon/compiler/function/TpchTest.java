package dev.tenon.compiler.function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.Tenon;
import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.calcite.CalciteCaller;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.engine.Engine;
import dev.tenon.engine.TestEngines;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Translates the 22 TPC-H queries from Trino's dialect, and runs them at scale 0.01. The queries,
 * the data and the expected rows all come from io.trino.tpch.
 */
class TpchTest {
  private static final double SCALE = 0.01;
  static final Tenon TENON = Tenon.create(catalog());

  static List<String> engines() {
    List<String> names = TestEngines.available();
    if (System.getenv("TENON_TEST_CALCITE") != null) {
      names.addAll(List.of("calcite", CalciteCaller.AFTER_RULES));
    }
    return names;
  }

  /** All but ClickHouse, for which correlated subqueries are refused. */
  static List<String> dialects() {
    return Dialect.names().stream().filter(name -> !name.equals("clickhouse")).toList();
  }

  @ParameterizedTest
  @MethodSource("engines")
  void givesThePublishedRowsInOrder(String name) throws IOException {
    List<String> faults = new ArrayList<>();
    try (Engine engine =
        name.startsWith("calcite") ? CalciteCaller.named(name) : TestEngines.open(name)) {
      TpchTable.getTables().forEach(table -> load(engine, table));
      for (int number = 1; number <= 22; number++) {
        // H2 finds no key in the ORs of query 19, and tries 120 million pairs.
        if (name.equals("h2") && number == 19 && System.getenv("TENON_TEST_SLOW") == null) {
          continue;
        }
        try {
          String sql = TENON.parse(query(number), Dialect.of("trino")).sql(engine.dialect());
          String fault = difference(number, engine.query(sql).rows());
          if (fault != null) {
            faults.add("query " + number + ": " + fault);
          }
        } catch (TenonException e) {
          faults.add("query " + number + ": " + e.getMessage());
        }
      }
    }
    assertThat(faults).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("dialects")
  void isTranslatedForEveryDialect(String name) throws IOException {
    for (int number = 1; number <= 22; number++) {
      assertThat(TENON.parse(query(number), Dialect.of("trino")).sql(Dialect.of(name)))
          .contains("SELECT");
    }
  }

  /** The query's text. The view that query 15 creates becomes a CTE. */
  static String query(int number) throws IOException {
    return resource(number, "sql")
        .replaceFirst("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "WITH $1 AS ($2)");
  }

  static String resource(int number, String extension) throws IOException {
    try (InputStream in =
        TpchTable.class.getResourceAsStream("queries/q" + number + "." + extension)) {
      return new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
    }
  }

  static @Nullable String difference(int number, List<List<@Nullable Object>> rows)
      throws IOException {
    boolean isFirst = number == 1;
    List<String> lines =
        resource(number, "result").lines().filter(line -> !line.startsWith("--")).toList();
    if (lines.size() != rows.size()) {
      return rows.size() + " rows, where " + lines.size() + " are expected";
    }
    for (int i = 0; i < lines.size(); i++) {
      String[] cells = lines.get(i).split("\\|", -1);
      for (int column = 0; column < rows.get(i).size(); column++) {
        Object actual = Values.plain(rows.get(i).get(column));
        // Trino's averages in query 1 have only the two decimals of their arguments.
        if (isFirst && column >= 6 && actual instanceof BigDecimal average) {
          actual = average.setScale(2, RoundingMode.HALF_UP);
        }
        if (!matches(cells[column], actual)) {
          return "row " + (i + 1) + " is " + rows.get(i) + ", not " + lines.get(i);
        }
      }
    }
    return null;
  }

  private static boolean matches(String expected, @Nullable Object actual) {
    return actual instanceof BigDecimal
        ? !expected.equals("null") && Values.agree(new BigDecimal(expected), actual, 1e-6)
        : expected.strip().equals(String.valueOf(actual).strip());
  }

  private static Catalog catalog() {
    Catalog.Builder catalog = Catalog.builder();
    for (TpchTable<?> table : TpchTable.getTables()) {
      catalog.table(table.getTableName(), columns(table).toArray(Column[]::new));
    }
    return catalog.build();
  }

  private static List<Column> columns(TpchTable<?> table) {
    return table.getColumns().stream()
        .map(column -> Column.of(column.getColumnName(), type(column)))
        .toList();
  }

  private static SqlType type(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> SqlType.BIGINT;
      case INTEGER -> SqlType.INTEGER;
      case DATE -> SqlType.DATE;
      case DOUBLE -> SqlType.of(SqlType.Kind.DECIMAL, 12, 2);
      case VARCHAR ->
          SqlType.of(
              SqlType.Kind.VARCHAR, column.getType().getPrecision().orElseThrow().intValue(), -1);
    };
  }

  static <E extends TpchEntity> void load(Engine engine, TpchTable<E> table) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (E entity : table.createGenerator(SCALE, 1, 1)) {
      rows.add(
          table.getColumns().stream()
              .<@Nullable Object>map(column -> value(column, entity))
              .toList());
    }
    Name name = Name.plain(table.getTableName());
    engine.createTemporaryTable(name, Columns.of(columns(table)), rows.iterator());
    String vendor = engine.dialect().name();
    for (Column column : columns(table)) {
      // Some engines would pick the index on l_suppkey, though it narrows little.
      if (column.name().text().endsWith("key") && !column.name().text().equals("l_suppkey")) {
        engine.index(name, column.name());
        if (vendor.equals("postgres")) {
          engine.execute("CREATE INDEX ON " + name + " (" + column.name() + ")");
        }
      }
    }
    if (vendor.equals("postgres") || vendor.equals("sqlite")) {
      engine.execute("ANALYZE " + name);
    }
  }

  private static <E extends TpchEntity> Object value(TpchColumn<E> column, E entity) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> Long.valueOf(column.getIdentifier(entity));
      case INTEGER -> Long.valueOf(column.getInteger(entity));
      case DATE -> LocalDate.ofEpochDay(column.getDate(entity));
      case DOUBLE -> BigDecimal.valueOf(column.getDouble(entity)).setScale(2, RoundingMode.HALF_UP);
      case VARCHAR -> column.getString(entity);
    };
  }
}
