package dev.tenon.compiler.function;

import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.engine.Engine;
import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.ColumnType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The TPC-DS tables at a tiny scale. The three whose size is fixed keep only the rows in use. */
final class TpcdsData {
  private static final Session SESSION = Session.getDefaultSession().withScale(0.01);
  private static final int ITEMS = 800;
  private static final List<Table> TABLES =
      Table.getBaseTables().stream().filter(table -> table != Table.DBGEN_VERSION).toList();

  /** The end of the name of a column that refers to each. */
  private static final Map<Table, String> FIXED_SIZE =
      Map.of(
          Table.CUSTOMER_DEMOGRAPHICS,
          "cdemo_sk",
          Table.TIME_DIM,
          "time_sk",
          Table.DATE_DIM,
          "date_sk");

  final Map<Table, List<List<@Nullable Object>>> rows = new EnumMap<>(Table.class);

  TpcdsData() {
    for (Table table : TABLES) {
      if (!FIXED_SIZE.containsKey(table)) {
        rows.put(table, ofFirstItems(table, generate(table, null)));
      }
    }
    Map<Table, Set<String>> used = new EnumMap<>(Table.class);
    FIXED_SIZE.forEach((table, suffix) -> used.put(table, keys(suffix)));
    used.forEach((table, keys) -> rows.put(table, generate(table, keys)));
  }

  /** The rows about the first items, so that sales, returns and inventory still meet. */
  private static List<List<@Nullable Object>> ofFirstItems(
      Table table, List<List<@Nullable Object>> all) {
    for (var column : table.getColumns()) {
      if (column.getName().endsWith("_item_sk") && all.size() > 5_000) {
        all.removeIf(row -> row.get(column.getPosition()) instanceof Long item && item > ITEMS);
      }
    }
    return all;
  }

  private Set<String> keys(String suffix) {
    Set<String> keys = new HashSet<>();
    rows.forEach(
        (table, all) -> {
          for (var column : table.getColumns()) {
            if (column.getName().endsWith(suffix)) {
              all.forEach(row -> keys.add(String.valueOf(row.get(column.getPosition()))));
            }
          }
        });
    return keys;
  }

  private static List<List<@Nullable Object>> generate(Table table, @Nullable Set<String> keys) {
    Session session = SESSION.withTable(table);
    List<Results> parts = List.of(Results.constructResults(table, session));
    if (keys != null && table == Table.CUSTOMER_DEMOGRAPHICS) {
      // It has two million rows, and its key is the row's number.
      parts =
          keys.stream()
              .filter(key -> !key.equals("null"))
              .map(Long::valueOf)
              .map(key -> Results.constructResults(table, key, key, session))
              .toList();
    }
    List<Column> columns = columns(table);
    List<List<@Nullable Object>> generated = new ArrayList<>();
    for (Results part : parts) {
      for (List<List<String>> withChildren : part) {
        List<String> cells = withChildren.get(0);
        if (keys == null || keys.contains(cells.get(0))) {
          List<@Nullable Object> row = new ArrayList<>();
          for (int i = 0; i < columns.size(); i++) {
            row.add(cells.get(i) == null ? null : value(cells.get(i), columns.get(i).type()));
          }
          generated.add(row);
        }
      }
    }
    return generated;
  }

  private static Object value(String text, SqlType type) {
    return switch (type.kind()) {
      case INTEGER, BIGINT -> Long.valueOf(text);
      case DECIMAL -> new BigDecimal(text).setScale(type.scale());
      case DATE -> LocalDate.parse(text);
      default -> text;
    };
  }

  private static List<Column> columns(Table table) {
    return Arrays.stream(table.getColumns())
        .map(column -> Column.of(name(column), type(column.getType())))
        .toList();
  }

  /** The name in the specification, where the generator's differs. */
  private static String name(io.trino.tpcds.column.Column column) {
    return switch (column.getName()) {
      case "p_response_targe" -> "p_response_target";
      default -> column.getName();
    };
  }

  private static SqlType type(ColumnType type) {
    return switch (type.getBase()) {
      case IDENTIFIER, INTEGER -> SqlType.INTEGER;
      case DATE -> SqlType.DATE;
      case DECIMAL ->
          SqlType.of(
              SqlType.Kind.DECIMAL,
              type.getPrecision().orElseThrow(),
              type.getScale().orElseThrow());
      case CHAR, VARCHAR, TIME -> SqlType.VARCHAR;
    };
  }

  static Catalog catalog() {
    Catalog.Builder catalog = Catalog.builder();
    TABLES.forEach(table -> catalog.table(table.getName(), columns(table).toArray(Column[]::new)));
    return catalog.build();
  }

  void load(Engine engine) {
    String vendor = engine.dialect().name();
    rows.forEach(
        (table, all) -> {
          Name name = Name.plain(table.getName());
          engine.createTemporaryTable(name, Columns.of(columns(table)), all.iterator());
          if (vendor.equals("postgres")) {
            engine.execute("ANALYZE " + name);
          } else if (vendor.equals("spark")) {
            // Spark would otherwise carry the rows through the planning of every query.
            engine.createTemporaryTable(name, "SELECT * FROM " + name);
          }
        });
  }
}
