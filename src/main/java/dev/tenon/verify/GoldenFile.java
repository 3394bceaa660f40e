package dev.tenon.verify;

import dev.tenon.Port;
import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.schema.TypeNames;
import dev.tenon.compiler.source.Yaml;
import dev.tenon.compiler.source.YamlNode;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.Suggestions;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.engine.Rows;
import dev.tenon.runtime.reference.Scalars;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file of cases and the tables that they share; docs/verify.md has the format.
 *
 * @param dialects those whose SQL is recorded
 */
record GoldenFile(
    Path path, SourceText source, List<Dialect> dialects, Sample tables, List<Case> cases) {
  static final String SUFFIX = ".golden.yaml";

  private static final List<String> CASE_KEYS =
      List.of(
          "name",
          "spec",
          "query",
          "file",
          "from",
          "schema",
          "assume-types",
          "source-text",
          "verdict",
          "refused",
          "rows",
          "error",
          "sql");

  /** One case, as it is written. */
  record Case(String name, YamlNode node) {
    @Nullable YamlNode get(String key) {
      return node.mapping().get(key);
    }

    String text(String key, String otherwise) {
      YamlNode value = get(key);
      return value == null ? otherwise : value.text();
    }

    /** The entries of {@code rows} or {@code sql}. */
    Map<Port, YamlNode> byPort(String key) {
      Map<Port, YamlNode> entries = new LinkedHashMap<>();
      YamlNode section = get(key);
      if (section != null) {
        section
            .mapping()
            .forEach((port, value) -> entries.put(at(value, () -> Port.of(port)), value));
      }
      return entries;
    }

    boolean isRefusedBy(Dialect dialect) {
      YamlNode refused = get("refused");
      return refused != null
          && refused.list().stream().anyMatch(it -> it.text().equals(dialect.name()));
    }
  }

  /** The golden files in a folder and below it, or the one file. */
  static List<Path> find(Path folder) {
    List<Path> found;
    try (Stream<Path> all = Files.walk(folder)) {
      found = all.filter(path -> path.toString().endsWith(SUFFIX)).sorted().toList();
    } catch (IOException | UncheckedIOException e) {
      throw new TenonException(
          ErrorCode.FILE_ACCESS, "cannot read " + folder + "; check the path", e);
    }
    if (found.isEmpty()) {
      throw new TenonException(ErrorCode.FILE_ACCESS, folder + " holds no file named *" + SUFFIX);
    }
    return found;
  }

  static SourceText text(Path path) {
    try {
      return SourceText.read(path);
    } catch (IOException e) {
      throw new TenonException(
          ErrorCode.FILE_ACCESS, "cannot read " + path + "; check the path", e);
    }
  }

  static GoldenFile read(Path path) {
    SourceText source = text(path);
    YamlNode root = Yaml.read(source, ErrorCode.INVALID_GOLDEN_FILE);
    Map<String, YamlNode> keys = keys(root, List.of("version", "dialects", "tables", "cases"));
    YamlNode version = required(root, "version");
    if (version.count() != 1) {
      throw version.error("this Tenon reads version 1 of the format; use a newer one");
    }
    List<Dialect> dialects =
        keys.containsKey("dialects")
            ? required(root, "dialects").list().stream().map(name -> dialect(name, path)).toList()
            : Dialect.names().stream().map(Dialect::of).toList();
    Map<String, Rows> tables = new LinkedHashMap<>();
    if (keys.containsKey("tables")) {
      required(root, "tables").mapping().forEach((name, table) -> tables.put(name, table(table)));
    }
    List<Case> cases = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (YamlNode node : required(root, "cases").list()) {
      Map<String, YamlNode> entries = keys(node, CASE_KEYS);
      YamlNode name = required(node, "name");
      if (!names.add(name.text())) {
        throw name.error("two cases have this name; rename one");
      }
      if (Stream.of("spec", "query", "file").filter(entries::containsKey).count() != 1) {
        throw name.error("a case needs exactly one of spec, query and file");
      }
      cases.add(new Case(name.text(), node));
    }
    if (cases.isEmpty()) {
      throw required(root, "cases").error("the file has no case; add one");
    }
    return new GoldenFile(path, source, dialects, new Sample(tables), cases);
  }

  /** A built-in dialect, or the user's own by its path from the golden file. */
  static Dialect dialect(YamlNode name, Path file) {
    String text = name.text();
    return text.contains(".")
        ? Dialect.parse(text(file.resolveSibling(text)))
        : at(name, () -> Dialect.of(text));
  }

  /** Gives an error that has no place the node's. */
  private static <T> T at(YamlNode node, Supplier<T> work) {
    try {
      return work.get();
    } catch (TenonException e) {
      throw new TenonException(e.code(), e.diagnostics().get(0).message(), node.keyAt());
    }
  }

  Catalog catalog() {
    Catalog.Builder catalog = Catalog.builder();
    tables
        .tables()
        .forEach((name, rows) -> catalog.table(name, rows.columns().toArray(Column[]::new)));
    return catalog.build();
  }

  private static Map<String, YamlNode> keys(YamlNode node, List<String> known) {
    node.mapping()
        .forEach(
            (key, value) -> {
              if (!known.contains(key)) {
                throw new TenonException(
                    ErrorCode.INVALID_GOLDEN_FILE,
                    "no key " + key + Suggestions.forName(key, known),
                    value.keyAt());
              }
            });
    return node.mapping();
  }

  private static YamlNode required(YamlNode node, String key) {
    YamlNode value = node.mapping().get(key);
    if (value == null) {
      throw node.error("the key " + key + " is missing here; add it");
    }
    return value;
  }

  private static Rows table(YamlNode table) {
    keys(table, List.of("columns", "rows"));
    List<Column> columns = new ArrayList<>();
    required(table, "columns")
        .mapping()
        .forEach(
            (name, type) -> columns.add(Column.of(name, TypeNames.parse(type.text(), type.at()))));
    if (columns.isEmpty()) {
      throw table.error("a table needs a column, as in columns: {id: INTEGER}");
    }
    return rows(columns, required(table, "rows").list());
  }

  /** A port's expected rows: a list of names, then a list for each row, in the planned types. */
  static Rows expectedRows(YamlNode node, Columns planned) {
    List<YamlNode> lines = node.list();
    if (lines.isEmpty()) {
      throw node.error("expected the column names here, as in - [id, name], and then the rows");
    }
    List<Column> columns = new ArrayList<>();
    for (YamlNode name : lines.get(0).list()) {
      Column column = Columns.of(planned.known()).find(Name.plain(name.text()));
      boolean inPlace =
          columns.size() < planned.known().size()
              && planned.known().get(columns.size()).name().matches(Name.plain(name.text()));
      column = inPlace ? planned.known().get(columns.size()) : column;
      columns.add(
          new Column(Name.plain(name.text()), column == null ? SqlType.UNKNOWN : column.type()));
    }
    return rows(columns, lines.subList(1, lines.size()));
  }

  private static Rows rows(List<Column> columns, List<YamlNode> lines) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (YamlNode line : lines) {
      if (line.list().size() != columns.size()) {
        throw line.error(
            "this row has %d values for %d columns; put text that has a comma in quotes"
                .formatted(line.list().size(), columns.size()));
      }
      List<@Nullable Object> row = new ArrayList<>();
      line.list().forEach(cell -> row.add(value(cell, columns.get(row.size()).type())));
      rows.add(row);
    }
    return new Rows(columns, rows);
  }

  private static @Nullable Object value(YamlNode cell, SqlType type) {
    if (cell.isNull()) {
      return null;
    }
    if (cell.isList()) {
      return cell.list().stream().map(element -> value(element, type.element())).toList();
    }
    if (cell.isMapping()) {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      Columns declared = Columns.of(type.fields());
      cell.mapping()
          .forEach(
              (name, field) -> {
                Column column = declared.find(Name.plain(name));
                fields.put(name, value(field, column == null ? SqlType.UNKNOWN : column.type()));
              });
      return fields;
    }
    boolean isNumber = !cell.isQuoted() && cell.text().matches("-?\\d+(\\.\\d+)?");
    boolean untyped = type.isUnknown() || type.kind() == SqlType.Kind.NULL;
    try {
      return Scalars.parse(cell.text(), untyped && isNumber ? SqlType.DECIMAL : type);
    } catch (IllegalArgumentException e) {
      throw cell.error(
          cell.text() + " is not a value of type " + type + "; correct it or its column");
    }
  }
}
