package dev.tenon.dbt;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.emit.Sql;
import dev.tenon.compiler.source.Yaml;
import dev.tenon.compiler.source.YamlNode;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.representer.StandardRepresenter;

/** The tables that the models read, as {@code sources.yml} declares them. */
final class DbtSources {
  private static final String HEADER =
      "# Written by tenon compile --dbt, which keeps these sources and drops any other edit.\n";
  private static final String TARGET_SCHEMA = "{{ target.schema }}";

  /** Where a source's tables are, as templates; a null part is left to dbt. */
  private record Location(@Nullable String database, @Nullable String schema) {}

  /** A table's value is its name in SQL, or is empty if dbt is left to work it out. */
  private record Source(Location location, Map<String, String> tables) {}

  private final Dialect dialect;
  private final Map<String, Source> sources = new TreeMap<>();

  DbtSources(Dialect dialect) {
    this.dialect = dialect;
  }

  /** Takes in the file of an earlier run, whose models still need their sources. */
  void keep(SourceText earlier) {
    if (!earlier.text().startsWith(HEADER.strip())) {
      throw new TenonException(
          ErrorCode.OUTPUT_EXISTS,
          earlier.name() + " was not written by Tenon; rename it, or choose another folder");
    }
    for (YamlNode entry : list(Yaml.read(earlier, ErrorCode.INVALID_SCHEMA), "sources")) {
      var location = new Location(text(entry, "database"), text(entry, "schema"));
      Source source = sourceAt(name(entry), location);
      for (YamlNode table : list(entry, "tables")) {
        source.tables().put(name(table), Objects.requireNonNullElse(text(table, "identifier"), ""));
      }
    }
  }

  /** Lists a table that the user already calls by {@code source(name, table)}. */
  void declare(String name, String table) {
    sourceAt(name, new Location(null, null)).tables().putIfAbsent(table, "");
  }

  /** Lists a stored table, and gives the call that reads it. */
  String callFor(List<Name> path) {
    int size = path.size();
    if (size > 3) {
      throw new TenonException(
          ErrorCode.UNSUPPORTED,
          "a dbt source has at most a database, a schema and a table; shorten " + path);
    }
    List<String> home = path.stream().limit(size - 1L).map(Name::text).toList();
    String wanted = size == 1 ? "target_schema" : DbtNames.valid(String.join("__", home));
    String schema = size == 1 ? TARGET_SCHEMA : written(path.get(size - 2));
    var location =
        new Location(
            size == 3 ? written(path.get(0)) : null, schema.equals(wanted) ? null : schema);
    String source = free(wanted, name -> sourceAt(name, location).location().equals(location));
    Map<String, String> tables = sourceAt(source, location).tables();
    String identifier = written(path.get(size - 1));
    String table =
        free(
            DbtNames.valid(path.get(size - 1).text()),
            name -> tables.computeIfAbsent(name, unused -> identifier).equals(identifier));
    return JinjaText.source(source, table);
  }

  String toYaml() {
    List<Object> entries = new ArrayList<>();
    sources.forEach(
        (name, source) -> {
          Map<String, Object> entry = named(name);
          if (source.location().database() != null) {
            entry.put("database", source.location().database());
          }
          if (source.location().schema() != null) {
            entry.put("schema", source.location().schema());
          }
          entry.put(
              "tables",
              source.tables().entrySet().stream()
                  .map(table -> table(table, source.location()))
                  .toList());
          entries.add(entry);
        });
    var settings = DumpSettings.builder().setDefaultFlowStyle(FlowStyle.BLOCK).build();
    return HEADER
        + "version: 2\n"
        + new Dump(settings, new TextStaysText(settings)).dumpToString(Map.of("sources", entries));
  }

  private static Map<String, Object> table(Map.Entry<String, String> table, Location location) {
    Map<String, Object> entry = named(table.getKey());
    if (!table.getValue().isEmpty()) {
      entry.put("identifier", table.getValue());
      // The names already have the quotes that they need; more would stop the warehouse's folding.
      Map<String, Boolean> quoting = new TreeMap<>(Map.of("identifier", false));
      if (location.database() != null) {
        quoting.put("database", false);
      }
      if (!TARGET_SCHEMA.equals(location.schema())) {
        quoting.put("schema", false);
      }
      entry.put("quoting", quoting);
    }
    return entry;
  }

  /**
   * dbt reads YAML 1.1, in which no, off, 1:30 and 2024-01-31 are not text unless they are quoted.
   */
  private static final class TextStaysText extends StandardRepresenter {
    private static final Pattern OTHER_TYPE =
        Pattern.compile("(?is)yes|no|on|off|true|false|null|[-+.~=<\\d].*");

    TextStaysText(DumpSettings settings) {
      super(settings);
    }

    @Override
    protected Node representScalar(Tag tag, String value, ScalarStyle style) {
      boolean quoted = tag.equals(Tag.STR) && OTHER_TYPE.matcher(value).matches();
      return super.representScalar(tag, value, quoted ? ScalarStyle.DOUBLE_QUOTED : style);
    }
  }

  private static Map<String, Object> named(String name) {
    return new LinkedHashMap<>(Map.of("name", name));
  }

  private Source sourceAt(String name, Location location) {
    return sources.computeIfAbsent(name, unused -> new Source(location, new TreeMap<>()));
  }

  /** dbt renders the values of its YAML as templates too. */
  private String written(Name name) {
    return JinjaText.literal(Sql.name(name, dialect));
  }

  /** The first of name, name_2, name_3 and so on that can be taken. */
  private static String free(String wanted, Predicate<String> take) {
    String name = wanted;
    for (int n = 2; !take.test(name); n++) {
      name = wanted + "_" + n;
    }
    return name;
  }

  private static List<YamlNode> list(YamlNode node, String key) {
    YamlNode value = node.mapping().get(key);
    return value == null ? List.of() : value.list();
  }

  private static String name(YamlNode node) {
    String name = text(node, "name");
    if (name == null) {
      throw node.error("this entry has no name; add one");
    }
    return name;
  }

  private static @Nullable String text(YamlNode node, String key) {
    YamlNode value = node.mapping().get(key);
    return value == null ? null : value.text();
  }
}
