package dev.tenon.compiler.schema;

import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.Table;
import dev.tenon.compiler.source.Yaml;
import dev.tenon.compiler.source.YamlNode;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.SourceText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The models, seeds, snapshots and sources of a dbt properties file. */
public final class DbtTables {
  private static final List<String> KINDS = List.of("models", "seeds", "snapshots");

  private DbtTables() {}

  public static Catalog read(SourceText source) {
    Map<String, YamlNode> root = Yaml.read(source, ErrorCode.INVALID_SCHEMA).mapping();
    Catalog.Builder catalog = Catalog.builder();
    for (String kind : KINDS) {
      for (YamlNode model : list(root, kind)) {
        catalog.table(new Table(List.of(name(model)), columns(model)));
      }
    }
    for (YamlNode schema : list(root, "sources")) {
      for (YamlNode table : list(schema.mapping(), "tables")) {
        catalog.table(new Table(List.of(name(schema), name(table)), columns(table)));
      }
    }
    return catalog.build();
  }

  /** In dbt_project.yml these keys hold settings, and no tables. */
  private static List<YamlNode> list(Map<String, YamlNode> entries, String key) {
    YamlNode node = entries.get(key);
    return node == null || (node.isMapping() && !key.equals("columns")) ? List.of() : node.list();
  }

  private static Name name(YamlNode entry) {
    YamlNode name = entry.mapping().get("name");
    if (name == null || name.text().isEmpty()) {
      throw entry.error("this entry has no name; add name: ...");
    }
    String text = name.text();
    boolean inBackticks = text.length() > 2 && text.startsWith("`") && text.endsWith("`");
    if (inBackticks) {
      return Name.plain(text.substring(1, text.length() - 1));
    }
    return "true".equals(text(entry.mapping().get("quote"))) ? Name.quoted(text) : Name.of(text);
  }

  private static String text(@Nullable YamlNode node) {
    return node == null || node.isNull() || node.isMapping() || node.isList() ? "" : node.text();
  }

  /**
   * People list only the columns that they test or describe. A list in which every column has a
   * type is generated or a contract, and is taken to be complete.
   */
  private static Columns columns(YamlNode table) {
    List<Column> columns = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    boolean complete = true;
    for (YamlNode column : list(table.mapping(), "columns")) {
      // Versioned models have entries such as include: all.
      if (!column.isMapping() || column.mapping().containsKey("include")) {
        complete = false;
        continue;
      }
      Name name = name(column);
      YamlNode type = column.mapping().getOrDefault("data_type", column.mapping().get("dataType"));
      int dot = name.text().indexOf('.');
      boolean isField = dot > 0 && seen.contains(name.key().substring(0, dot));
      if (!isField && seen.add(name.key())) {
        columns.add(new Column(name, type == null ? SqlType.UNKNOWN : type(type)));
        complete &= type != null && !type.isNull();
      }
    }
    return new Columns(columns, !complete || columns.isEmpty());
  }

  /** A type as text, or in Prophecy's form: {@code {type: Decimal, precision: 9, scale: 2}}. */
  private static SqlType type(YamlNode node) {
    if (!node.isMapping()) {
      return text(node).isEmpty() ? SqlType.UNKNOWN : TypeNames.parseLenient(node.text());
    }
    Map<String, YamlNode> parts = node.mapping();
    YamlNode element = parts.get("elementType");
    if (element != null) {
      return SqlType.array(type(element));
    }
    List<Column> fields = new ArrayList<>();
    for (YamlNode field : list(parts, "fields")) {
      YamlNode type = field.mapping().getOrDefault("dataType", field.mapping().get("type"));
      fields.add(new Column(name(field), type == null ? SqlType.UNKNOWN : type(type)));
    }
    if (!fields.isEmpty()) {
      return SqlType.struct(fields);
    }
    String name = text(parts.get("type"));
    String precision = text(parts.get("precision"));
    String scale = text(parts.get("scale"));
    String size =
        precision.isEmpty() ? "" : "(" + precision + (scale.isEmpty() ? "" : "," + scale) + ")";
    return name.isEmpty() ? SqlType.UNKNOWN : TypeNames.parseLenient(name + size);
  }
}
