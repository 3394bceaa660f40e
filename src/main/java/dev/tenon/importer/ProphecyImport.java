package dev.tenon.importer;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.emit.Sql;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.spec.Advanced;
import dev.tenon.spec.Expression;
import dev.tenon.spec.Input;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.JoinType;
import dev.tenon.spec.Step;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes an Advanced spec of each Join gem in a file that Prophecy stored. */
final class ProphecyImport {
  private static final Pattern JOIN_GEM = Pattern.compile("\"component\"\\s*:\\s*\"Join\"");

  /** The output port of the gem that feeds an input port. */
  private record Feed(JsonNode gem, String port) {}

  private final Path file;
  private final JsonNode root;
  private final String stem;
  private final @Nullable String statedDialect;
  private final Findings findings;
  private final Map<String, JsonNode> gems = new LinkedHashMap<>();
  private final Map<List<String>, Feed> feeds = new HashMap<>();
  private final Map<String, List<String>> sources = new HashMap<>();
  private final Map<String, String> specNames = new HashMap<>();
  private final Map<List<String>, String> tableNames = new HashMap<>();

  ProphecyImport(
      Path file, byte[] json, String stem, @Nullable String statedDialect, Findings findings)
      throws IOException {
    this.file = file;
    this.stem = stem;
    this.statedDialect = statedDialect;
    this.findings = findings;
    try {
      root = new ObjectMapper().readTree(json);
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      String reason = e.getOriginalMessage().replaceFirst("(?s)\\s*[:(].*|\\s*'.*", "");
      throw new TenonException(
          ErrorCode.SYNTAX,
          "not readable as JSON (" + reason + "); save the project from Prophecy again",
          at == null
              ? Span.NONE
              : Places.at(file.toString(), json, at.getLineNr(), at.getColumnNr()));
    }
  }

  static boolean mentionsJoin(byte[] json) {
    return JOIN_GEM.matcher(new String(json, StandardCharsets.ISO_8859_1)).find();
  }

  void run() throws IOException {
    if (isJoin(root)) {
      gems.put(id(root, "join"), root);
    } else if (root.path("processes").isContainerNode()) {
      collect(root);
    } else {
      throw new TenonException(
          ErrorCode.INVALID_WORKFLOW,
          file
              + " has no \"processes\"; give a file from a project's .prophecy/ide/models or .prophecy/ide/pipelines");
    }
    Map<String, JsonNode> joins = new LinkedHashMap<>(gems);
    joins.values().removeIf(gem -> !isJoin(gem));
    sources.replaceAll((id, all) -> all.stream().filter(joins::containsKey).toList());
    if (!joins.isEmpty()) {
      Map<String, String> ids = new LinkedHashMap<>();
      joins.keySet().forEach(id -> ids.put(id, id));
      Dialect dialect =
          Dialect.of(
              statedDialect != null
                  ? statedDialect
                  : ProphecyDialect.of(file, root, joins.values(), findings));
      Ordering.upstreamFirst(ids, sources, file.toString()).forEach(id -> join(id, dialect));
    }
  }

  private static boolean isJoin(JsonNode gem) {
    return gem.path("component").asText().equals("Join");
  }

  private static String id(JsonNode gem, String otherwise) {
    return gem.path("id").asText(otherwise);
  }

  /** Takes in a graph's gems and connections, and those of its subgraphs. */
  private void collect(JsonNode graph) {
    JsonNode processes = graph.path("processes");
    Map<String, JsonNode> own = new LinkedHashMap<>();
    processes
        .properties()
        .forEach(each -> own.put(id(each.getValue(), each.getKey()), each.getValue()));
    for (int i = 0; processes.isArray() && i < processes.size(); i++) {
      own.put(id(processes.get(i), "gem" + i), processes.get(i));
    }
    gems.putAll(own);
    for (JsonNode connection : graph.path("connections")) {
      String source = connection.path("source").asText();
      String target = connection.path("target").asText();
      // A subgraph's own inputs are connections from the subgraph itself.
      JsonNode gem = own.getOrDefault(source, graph);
      feeds.put(
          List.of(target, connection.path("targetPort").asText()),
          new Feed(gem, connection.path("sourcePort").asText()));
      sources.computeIfAbsent(target, id -> new ArrayList<>()).add(source);
    }
    own.values().stream().filter(gem -> gem.has("processes")).forEach(this::collect);
  }

  /** SQL text, which is stored as it is or inside an object. */
  static String text(JsonNode expression) {
    JsonNode text = expression.isObject() ? expression.path("expression") : expression;
    return text.isValueNode() ? text.asText("").strip() : "";
  }

  private void join(String id, Dialect dialect) {
    JsonNode gem = Objects.requireNonNull(gems.get(id));
    JsonNode properties = gem.path("properties");
    if (properties.findValuesAsText("format").stream()
            .anyMatch(format -> format.matches("python|scala"))
        || properties.path("expressions").findValue("iterable") != null) {
      findings.note(id, "left out, since it holds Python, Scala or a loop, and not only SQL");
      return;
    }
    Map<String, JsonNode> ports = new LinkedHashMap<>();
    for (JsonNode port : gem.path("ports").path("inputs")) {
      ports.put(port.path("slug").asText("in" + ports.size()), port);
    }
    List<String> aliases = new ArrayList<>(List.of(properties.path("headAlias").asText("in0")));
    List<Step> steps = new ArrayList<>();
    for (JsonNode condition : properties.path("conditions")) {
      Step step = step(condition, condition.path("alias").asText("in" + aliases.size()));
      aliases.add(step.input());
      steps.add(step);
    }
    if (aliases.stream().map(UniqueNames::key).distinct().count() < aliases.size()
        || aliases.size() < ports.size()) {
      findings.note(id, "left out, since its conditions do not join each input once");
      return;
    }
    JoinSpec.Builder spec = JoinSpec.builder();
    List<JsonNode> inOrder = List.copyOf(ports.values());
    boolean bySlug = ports.keySet().containsAll(aliases);
    for (int i = 0; i < aliases.size(); i++) {
      String alias = aliases.get(i);
      JsonNode port = bySlug ? ports.get(alias) : i < inOrder.size() ? inOrder.get(i) : null;
      Input input = input(id, alias, port == null ? gem.path("no port") : port);
      spec.input(input.as(alias.equals("in" + i) ? null : alias));
    }
    String where = text(properties.path("whereClause"));
    spec.advanced(
        new Advanced(
            dialect.name(),
            steps,
            where.isEmpty() ? null : where,
            expressions(properties, aliases, dialect)));
    specNames.put(id, findings.specName(stem, id));
    findings.spec("Join", id, specNames.get(id), spec);
  }

  private static Step step(JsonNode condition, String alias) {
    String typed = condition.path("joinType").asText("").strip();
    JoinType type = JoinType.find(typed);
    String sql = text(condition.path("expression"));
    if (type == JoinType.CROSS && !sql.isEmpty()) {
      return Step.of(alias, JoinType.INNER).on(sql);
    }
    Step step = type == null ? Step.of(alias, typed) : Step.of(alias, type);
    return sql.isEmpty() || (type != null && type.isNatural()) ? step : step.on(sql);
  }

  private static List<Expression> expressions(
      JsonNode properties, List<String> aliases, Dialect dialect) {
    List<Expression> expressions = new ArrayList<>();
    for (JsonNode entry : properties.path("expressions")) {
      String sql = text(entry.path("expression"));
      String name = entry.path(entry.has("target") ? "target" : "alias").asText("").strip();
      if (!sql.isEmpty()) {
        String quoted =
            name.matches("`[^`]+`|\"[^\"]+\"") || name.isEmpty()
                ? name
                : Sql.name(Name.plain(name), dialect);
        // A comment at the end of the line would swallow the name.
        String as =
            sql.contains("--") || sql.contains("//") || sql.contains("#") ? "\nAS " : " AS ";
        expressions.add(
            Expression.sql(name.isEmpty() || sql.endsWith("*") ? sql : sql + as + quoted));
      }
    }
    for (int i = 0; i < aliases.size(); i++) {
      if (properties.path("allIn" + i).asBoolean()) {
        expressions.add(Expression.sql(Sql.name(Name.plain(aliases.get(i)), dialect) + ".*"));
      }
    }
    return expressions;
  }

  private Input input(String id, String alias, JsonNode port) {
    Feed feed = feeds.get(List.of(id, port.path("id").asText()));
    List<Input.Declared> columns = ProphecySchema.columns(port.path("schema"));
    if (feed == null) {
      String name = findings.tableName(alias);
      findings.need(
          name, "the input %s of Join gem %s, which is not connected".formatted(alias, id));
      return Input.table(name).withColumns(columns);
    }
    JsonNode gem = feed.gem();
    String upstream = specNames.get(id(gem, ""));
    if (upstream != null) {
      return Input.from(upstream, "out");
    }
    JsonNode outputs = gem.path("ports").path("outputs");
    String slug = "";
    for (JsonNode output : outputs) {
      if (output.path("id").asText().equals(feed.port())) {
        List<Input.Declared> stored = ProphecySchema.columns(output.path("schema"));
        columns = stored.isEmpty() ? columns : stored;
        slug = outputs.size() > 1 ? " " + output.path("slug").asText() : "";
      }
    }
    String label = gem.path("metadata").path("label").asText(id(gem, alias)) + slug;
    Input input = stored(gem.path("properties").path("table"));
    if (input == null) {
      input =
          Input.table(
              tableNames.computeIfAbsent(
                  List.of(id(gem, ""), feed.port()), key -> findings.tableName(label)));
    }
    findings.need(
        Objects.requireNonNull(input.source().tableName()),
        "the output of the %s gem %s".formatted(gem.path("component").asText("upstream"), label));
    return input.withColumns(columns);
  }

  /** The dbt model, seed or source that a gem stands for; null if it is none of those. */
  private static @Nullable Input stored(JsonNode table) {
    String name = table.path("name").asText("");
    String source = table.path("sourceName").asText("");
    if (name.isEmpty()) {
      return null;
    }
    return switch (table.path("sourceType").asText()) {
      case "Model", "Seed", "Snapshot" -> Input.ref(name);
      default -> source.isEmpty() ? Input.table(name) : Input.dbtSource(source, name);
    };
  }
}
