package dev.tenon.spec;

import dev.tenon.compiler.source.YamlNode;
import dev.tenon.diagnostic.Suggestions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads inline rows, given as lists or as mappings, and types the columns that have no type. */
final class RowsReader {
  private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?");
  private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
  private static final Pattern BOOLEAN = Pattern.compile("true|false");
  private static final int INTEGER_DIGITS = 9;
  private static final int BIGINT_DIGITS = 18;
  private static final int DECIMAL_DIGITS = 38;

  private RowsReader() {}

  static Input read(Place place, List<Input.Declared> declared) {
    List<Place> rows = Fields.each(place, row -> row);
    Map<String, @Nullable String> types = new LinkedHashMap<>();
    declared.forEach(column -> types.put(column.name(), column.type()));
    if (declared.isEmpty()) {
      for (Place row : rows) {
        if (!Fields.node(row).isMapping()) {
          throw row.invalid("these values have no names; add columns, or write {name: value}");
        }
        Fields.node(row).mapping().keySet().forEach(name -> types.put(name, null));
      }
    }
    List<String> names = List.copyOf(types.keySet());
    List<List<@Nullable YamlNode>> cells = new ArrayList<>();
    List<List<@Nullable String>> values = new ArrayList<>();
    for (Place row : rows) {
      List<@Nullable YamlNode> nodes = new ArrayList<>();
      List<@Nullable String> texts = new ArrayList<>();
      for (Place cell : cells(row, names)) {
        YamlNode node = cell.node();
        boolean isNull = node == null || node.isNull();
        nodes.add(isNull ? null : node);
        texts.add(isNull ? null : Fields.text(cell));
      }
      cells.add(nodes);
      values.add(texts);
    }
    List<Input.Declared> columns = new ArrayList<>();
    for (String name : names) {
      String type = types.get(name);
      columns.add(new Input.Declared(name, type != null ? type : typeOf(cells, columns.size())));
    }
    return Input.rows(columns, values);
  }

  private static List<Place> cells(Place row, List<String> names) {
    if (Fields.node(row).isMapping()) {
      for (String name : Fields.node(row).mapping().keySet()) {
        if (!names.contains(name)) {
          throw row.at(name).invalid("no column " + name + Suggestions.forName(name, names));
        }
      }
      return names.stream().map(row::at).toList();
    }
    List<Place> cells = Fields.node(row).isNull() ? List.of(row) : Fields.each(row, cell -> cell);
    if (cells.size() != names.size()) {
      throw row.invalid(
          "this row has %d values for %d columns; write null for a missing value"
              .formatted(cells.size(), names.size()));
    }
    return cells;
  }

  /** The narrowest type that keeps every value. One value in quotes makes the column text. */
  private static String typeOf(List<List<@Nullable YamlNode>> rows, int column) {
    List<String> values = new ArrayList<>();
    for (List<@Nullable YamlNode> row : rows) {
      YamlNode cell = row.get(column);
      if (cell != null && cell.isQuoted()) {
        return "VARCHAR";
      }
      if (cell != null) {
        values.add(cell.text());
      }
    }
    if (all(values, NUMBER)) {
      return numberType(values);
    }
    return all(values, DATE) ? "DATE" : all(values, BOOLEAN) ? "BOOLEAN" : "VARCHAR";
  }

  private static boolean all(List<String> values, Pattern pattern) {
    return !values.isEmpty() && values.stream().allMatch(pattern.asMatchPredicate());
  }

  private static String numberType(List<String> values) {
    int whole = 0;
    int scale = 0;
    for (String value : values) {
      String[] parts = value.replace("-", "").split("\\.", -1);
      whole = Math.max(whole, parts[0].length());
      scale = Math.max(scale, parts.length > 1 ? parts[1].length() : 0);
    }
    if (scale == 0 && whole <= BIGINT_DIGITS) {
      return whole <= INTEGER_DIGITS ? "INTEGER" : "BIGINT";
    }
    return whole + scale > DECIMAL_DIGITS
        ? "VARCHAR"
        : "DECIMAL(" + (whole + scale) + "," + scale + ")";
  }
}
