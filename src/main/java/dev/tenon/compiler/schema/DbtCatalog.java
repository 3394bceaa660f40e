package dev.tenon.compiler.schema;

import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.Table;
import dev.tenon.compiler.source.Yaml;
import dev.tenon.compiler.source.YamlNode;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.SourceText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The tables of the {@code catalog.json} that {@code dbt docs generate} writes. */
public final class DbtCatalog {
  private DbtCatalog() {}

  /**
   * Each table is known by the name that {@code ref} or {@code source} gives, and by the
   * warehouse's.
   */
  public static Catalog read(SourceText source) {
    YamlNode root = Yaml.read(source, ErrorCode.INVALID_SCHEMA);
    Catalog.Builder catalog = Catalog.builder();
    for (String kind : List.of("nodes", "sources")) {
      for (var entry : required(root, kind).mapping().entrySet()) {
        Columns columns = columns(required(entry.getValue(), "columns"));
        List<Name> stored = storedPath(required(entry.getValue(), "metadata"));
        // An id is model.PROJECT.NAME, perhaps with a version, or source.PROJECT.SOURCE.TABLE.
        List<Name> named =
            Stream.of(entry.getKey().split("\\.", -1))
                .skip(2)
                .limit(kind.equals("nodes") ? 1 : 2)
                .map(Name::plain)
                .toList();
        catalog.table(new Table(stored, columns));
        boolean isOwnName = named.size() > 1 && Catalog.score(named, stored) > 0;
        if (!named.isEmpty() && !isOwnName) {
          catalog.table(new Table(named, columns));
        }
      }
    }
    return catalog.build();
  }

  private static YamlNode required(YamlNode node, String key) {
    YamlNode value = node.mapping().get(key);
    if (value == null) {
      throw node.error(
          "this has no " + key + "; give the catalog.json that dbt docs generate writes");
    }
    return value;
  }

  private static List<Name> storedPath(YamlNode metadata) {
    YamlNode database = metadata.mapping().get("database");
    return Stream.concat(
            Stream.ofNullable(database).filter(name -> !name.isNull()),
            Stream.of(required(metadata, "schema"), required(metadata, "name")))
        .map(name -> Name.plain(name.text()))
        .toList();
  }

  private static Columns columns(YamlNode listed) {
    List<YamlNode> inOrder = new ArrayList<>(listed.mapping().values());
    inOrder.sort(Comparator.comparingInt(column -> required(column, "index").count()));
    List<Column> columns = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (YamlNode column : inOrder) {
      String name = required(column, "name").text();
      // BigQuery lists the fields of a record too.
      if (!seen.contains(StringUtils.substringBefore(name, '.'))) {
        seen.add(name);
        columns.add(
            new Column(Name.plain(name), TypeNames.parseLenient(required(column, "type").text())));
      }
    }
    return new Columns(columns, columns.isEmpty());
  }
}
