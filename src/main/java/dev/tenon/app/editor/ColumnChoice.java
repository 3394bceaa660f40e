package dev.tenon.app.editor;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.dialect.Dialect;
import dev.tenon.spec.Advanced;
import dev.tenon.spec.JoinSpec;
import java.util.ArrayList;
import java.util.List;

/**
 * A column or a nested path that a picker offers.
 *
 * @param name as a match row takes it
 * @param sql as a condition takes it
 */
record ColumnChoice(String name, String type, String sql, boolean nested) {
  static List<ColumnChoice> all(JoinSpec spec, String alias, Columns columns) {
    Advanced advanced = spec.advanced();
    boolean known = advanced != null && Dialect.names().contains(advanced.dialect());
    Dialect dialect =
        Dialect.of(known && advanced != null ? advanced.dialect() : Advanced.DEFAULT_DIALECT);
    List<ColumnChoice> choices = new ArrayList<>();
    for (Column column : columns.known()) {
      String name = column.name().text();
      String sql =
          dialect.identifier(Name.plain(alias)) + "." + dialect.identifier(Name.plain(name));
      choices.add(
          new ColumnChoice(
              name.startsWith(".") ? Name.quoted(name).written() : name,
              typeName(column.type()),
              sql,
              false));
      addPaths(column.type(), "." + inPath(name), sql, dialect, choices);
    }
    return choices;
  }

  /** Dialects count array elements from 0 or from 1, so SQL completes only as far as the array. */
  private static void addPaths(
      SqlType type, String path, String sql, Dialect dialect, List<ColumnChoice> choices) {
    if (type.kind() == SqlType.Kind.ARRAY) {
      choices.add(new ColumnChoice(path + "[0]", typeName(type.element()), "", true));
      addPaths(type.element(), path + "[0]", "", dialect, choices);
      return;
    }
    for (Column field : type.fields()) {
      String name = field.name().text();
      String fieldPath = path + "." + inPath(name);
      String fieldSql = sql.isEmpty() ? "" : sql + "." + dialect.identifier(Name.plain(name));
      choices.add(new ColumnChoice(fieldPath, typeName(field.type()), fieldSql, true));
      addPaths(field.type(), fieldPath, fieldSql, dialect, choices);
    }
  }

  static String typeName(SqlType type) {
    if (type.isUnknown()) {
      return "";
    }
    return type.kind() == SqlType.Kind.OTHER ? type.toString() : type.kind().name();
  }

  private static String inPath(String name) {
    return name.matches("[^.\\[\\]\"]+") ? name : Name.quoted(name).written();
  }
}
