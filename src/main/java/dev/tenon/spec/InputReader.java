package dev.tenon.spec;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one entry of {@code inputs} or of a {@code union}. */
final class InputReader {
  private static final List<String> KINDS =
      List.of("file", "table", "query", "ref", "source", "rows", "from", "union");
  private static final Map<String, List<String>> OPTIONS =
      Map.of(
          "file", FileOptions.KEYS,
          "query", List.of("dialect"),
          "from", List.of("port"),
          "union", List.of("align"));
  static final List<String> KEYS =
      Stream.of(
              KINDS.stream(),
              Stream.of("alias", "columns", "order_by", "select"),
              KINDS.stream().flatMap(kind -> OPTIONS.getOrDefault(kind, List.of()).stream()))
          .flatMap(keys -> keys)
          .toList();
  static final List<String> ORDER_KEYS = List.of("column", "descending");
  static final Pattern DIRECTION = Pattern.compile("(?is)(.*\\S) +(asc|desc)");

  private InputReader() {}

  static Input read(Place place, @Nullable Path file) {
    if (!Fields.node(place).isMapping()) {
      throw place.invalid("an input says what it is; write {table: NAME} or {file: PATH}");
    }
    Fields fields = new Fields(place, KEYS);
    String kind = kind(place, fields);
    List<Input.Declared> columns = columns(fields);
    Input input =
        kind.equals("rows")
            ? RowsReader.read(fields.at("rows"), columns)
            : Input.of(source(kind, fields, file)).withColumns(columns);
    return input
        .as(fields.name("alias"))
        .withOrderBy(fields.list("order_by", InputReader::order))
        .withSelect(fields.list("select", SpecReader::output));
  }

  private static String kind(Place place, Fields fields) {
    List<String> kinds = KINDS.stream().filter(fields::mentions).toList();
    if (kinds.isEmpty()) {
      throw place.invalid("this input has no rows; give it one of " + String.join(", ", KINDS));
    }
    if (kinds.size() > 1) {
      throw fields
          .at(kinds.get(1))
          .invalid(
              "an input is one thing, and this has %s; start each input with \"- \""
                  .formatted(String.join(" and ", kinds)));
    }
    for (String other : KINDS) {
      for (String option : OPTIONS.getOrDefault(other, List.of())) {
        if (fields.has(option) && !other.equals(kinds.get(0))) {
          throw fields.at(option).invalid(option + " belongs to a " + other + " input; remove it");
        }
      }
    }
    return kinds.get(0);
  }

  private static Source source(String kind, Fields fields, @Nullable Path file) {
    return switch (kind) {
      case "file" -> new Source.File(fields.nameOrEmpty(kind), fileOptions(fields));
      case "table" -> new Source.Table(fields.nameOrEmpty(kind));
      case "query" -> new Source.Query(fields.nameOrEmpty(kind), fields.text("dialect"));
      case "ref" -> new Source.Ref(fields.nameOrEmpty(kind));
      case "source" -> dbtSource(fields);
      case "from" -> from(fields, file);
      default ->
          new Source.Union(
              fields.list(kind, place -> read(place, file)),
              Objects.requireNonNullElse(
                  fields.choice("align", Source.Align.class), Source.Align.NAME));
    };
  }

  private static FileOptions fileOptions(Fields fields) {
    FileOptions options = FileOptions.NONE;
    for (String key : FileOptions.KEYS) {
      if (key.equals("null")) {
        for (String word : fields.names(key)) {
          options = options.with(key, word);
        }
      } else if (key.equals("sheet") ? fields.name(key) != null : fields.has(key)) {
        FileOptions before = options;
        options = Fields.read(fields.at(key), node -> before.with(key, node.text()));
      }
    }
    return options;
  }

  private static Source dbtSource(Fields fields) {
    Place place = fields.at("source");
    List<String> parts =
        Fields.node(place).isList()
            ? fields.names("source")
            : List.of(Fields.text(place).split("\\.", 2));
    if (parts.size() != 2) {
      throw place.invalid("a dbt source has two names; write source: SOURCE.TABLE");
    }
    return new Source.DbtSource(parts.get(0), parts.get(1));
  }

  private static Source from(Fields fields, @Nullable Path file) {
    String port = Objects.requireNonNullElse(fields.text("port"), "out");
    return Fields.node(fields.at("from")).isMapping()
        ? new Source.Inline(SpecReader.spec(fields.at("from"), file), port)
        : new Source.From(fields.nameOrEmpty("from"), port);
  }

  private static List<Input.Declared> columns(Fields fields) {
    if (!fields.has("columns") || !Fields.node(fields.at("columns")).isMapping()) {
      return fields.list("columns", place -> new Input.Declared(Fields.text(place), null));
    }
    List<Input.Declared> columns = new ArrayList<>();
    Fields.node(fields.at("columns"))
        .mapping()
        .forEach(
            (name, type) ->
                columns.add(
                    new Input.Declared(
                        name, type.isNull() ? null : Fields.type(fields.at("columns").at(name)))));
    return columns;
  }

  private static Input.Order order(Place place) {
    if (Fields.node(place).isMapping()) {
      Fields fields = new Fields(place, ORDER_KEYS);
      return new Input.Order(fields.nameOrEmpty("column"), fields.flag("descending"));
    }
    String text = Fields.text(place);
    Matcher directed = DIRECTION.matcher(text);
    return directed.matches()
        ? new Input.Order(directed.group(1), directed.group(2).equalsIgnoreCase("desc"))
        : Input.Order.by(text);
  }
}
