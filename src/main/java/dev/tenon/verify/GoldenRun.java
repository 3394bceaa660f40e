package dev.tenon.verify;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.SourceTextRule;
import dev.tenon.Tenon;
import dev.tenon.catalog.Catalog;
import dev.tenon.compiler.CompiledJoin;
import dev.tenon.compiler.source.YamlNode;
import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.engine.Rows;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.Resolver;
import dev.tenon.verify.Conformance.Outcome;
import dev.tenon.verify.GoldenFile.Case;
import dev.tenon.verify.Reference.Answer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Checks the cases of one golden file, whose tables are loaded into each engine once. */
final class GoldenRun implements AutoCloseable {
  private static final String UPDATE = "; if that is intended, update the golden file";

  private final GoldenFile file;
  private final Tenon tenon;
  private final List<Stage> stages;
  private final Reference reference;

  GoldenRun(GoldenFile file, List<Target> targets) {
    this.file = file;
    this.tenon = Tenon.create(file.catalog()).withResolver(Resolver.SPEC_FILES);
    this.stages = targets.stream().map(target -> new Stage(target, file.tables())).toList();
    this.reference = new Reference(targets);
  }

  Outcome check(Case example) {
    List<String> problems = new ArrayList<>();
    Set<String> skipped = new LinkedHashSet<>();
    String error = errorOf(example);
    String expected = example.text("error", "").strip();
    if (error == null && example.get("error") != null) {
      problems.add("it compiles, where this was expected:\n" + expected);
    } else if (error != null && !error.equals(expected)) {
      problems.add(
          (expected.isEmpty()
                  ? "it does not compile:\n"
                  : "the error was\n" + expected + "\nand is now\n")
              + error);
    } else if (error == null) {
      try {
        JoinPlan compiled = compiled(example);
        checkVerdict(example, compiled, problems);
        checkSql(example, compiled, problems);
        checkRows(example, compiled, problems, skipped);
      } catch (TenonException e) {
        if (e.code() == ErrorCode.CANCELLED) {
          throw e;
        }
        problems.add(e.getMessage());
      }
    }
    return new Outcome(
        file.path(), example.node().at().line(), example.name(), problems, List.copyOf(skipped));
  }

  /** The whole error that reading the case gives, or null. */
  @Nullable String errorOf(Case example) {
    try {
      JoinPlan plan = compiled(example);
      plan.ports().forEach(CompiledJoin.of(plan)::portPlan);
      return null;
    } catch (TenonException e) {
      return tidy(e.getMessage());
    }
  }

  JoinPlan compiled(Case example) {
    YamlNode schema = example.get("schema");
    YamlNode assumed = example.get("assume-types");
    Tenon compiler = tenon.withAssumedTypes(assumed != null && assumed.flag());
    return plan(
        example,
        schema == null || schema.flag() ? compiler : compiler.withCatalog(Catalog.empty()));
  }

  private JoinPlan plan(Case example, Tenon base) {
    YamlNode rule = example.get("source-text");
    Tenon compiler =
        rule == null
            ? base
            : base.withSourceText(
                rule.choice(
                    new SourceTextRule[] {SourceTextRule.EXACT, SourceTextRule.IGNORE_CASE}));
    YamlNode from = example.get("from");
    Dialect dialect = from == null ? Dialect.of("duckdb") : GoldenFile.dialect(from, file.path());
    String named = example.text("file", "");
    Path path = named.isEmpty() ? file.path() : file.path().resolveSibling(named);
    boolean isSql = example.get("query") != null || named.toLowerCase(Locale.ROOT).endsWith(".sql");
    String key = isSql ? "query" : "spec";
    SourceText source =
        named.isEmpty()
            ? new SourceText(key, example.text(key, ""))
            : new SourceText(named, GoldenFile.text(path).text());
    return isSql ? compiler.parse(source, dialect) : compiler.plan(JoinSpec.parse(source, path));
  }

  private static void checkVerdict(Case example, JoinPlan plan, List<String> problems) {
    String expected = example.text("verdict", "");
    if (!expected.isEmpty()) {
      String verdict = YamlNode.word(plan.analyze().verdict());
      if (!verdict.equals(expected)) {
        problems.add("the verdict is " + verdict + ", where " + expected + " was expected");
      }
    }
  }

  /** For each port that is recorded, the SQL or the refusal of each dialect, by its name. */
  Map<Port, Map<String, String>> sql(Case example, JoinPlan plan) {
    Map<Port, Map<String, String>> byPort = new LinkedHashMap<>();
    for (Port port : distinct(plan.ports(), example.byPort("rows").keySet())) {
      Map<String, String> byDialect = new LinkedHashMap<>();
      for (Dialect dialect : file.dialects()) {
        try {
          byDialect.put(dialect.name(), plan.sql(dialect, port).strip());
        } catch (TenonException e) {
          byDialect.put(dialect.name(), refusal(e));
        }
      }
      if (!byDialect.isEmpty()) {
        byPort.put(port, byDialect);
      }
    }
    return byPort;
  }

  private static String refusal(TenonException error) {
    Diagnostic first = error.diagnostics().get(0);
    return "error[" + first.code().id() + "]: " + first.message();
  }

  private static String tidy(String message) {
    return message.lines().map(String::stripTrailing).collect(Collectors.joining("\n"));
  }

  /** The ports of both, with {@code out} and {@code out1} as one. */
  private static List<Port> distinct(List<Port> usual, Set<Port> listed) {
    List<Port> ports = new ArrayList<>(usual);
    for (Port port : listed) {
      if (!ports.contains(port) && !(port.isResult() && ports.stream().anyMatch(Port::isResult))) {
        ports.add(port);
      }
    }
    return ports;
  }

  /** A refusal counts by its code, so that a stored file outlives a change to the message. */
  private static @Nullable String withoutWording(@Nullable String sql) {
    return sql == null ? null : sql.replaceFirst("(?s)^(error\\[[a-z-]+]).*", "$1");
  }

  private void checkSql(Case example, JoinPlan plan, List<String> problems) {
    Map<Port, YamlNode> recorded = example.byPort("sql");
    sql(example, plan)
        .forEach(
            (port, written) -> {
              Map<String, String> expected = new LinkedHashMap<>();
              YamlNode sections = recorded.get(port);
              if (sections != null) {
                sections
                    .mapping()
                    .forEach(
                        (names, text) ->
                            List.of(names.split(",\\s*", -1))
                                .forEach(name -> expected.put(name, text.text().strip())));
              }
              List<String> changed =
                  written.keySet().stream()
                      .filter(
                          name ->
                              !Objects.equals(
                                  withoutWording(written.get(name)),
                                  withoutWording(expected.get(name))))
                      .toList();
              if (!changed.isEmpty()) {
                String was = expected.get(changed.get(0));
                problems.add(
                    "the SQL of %s for %s %s%s\n%snow, for %s:\n%s"
                        .formatted(
                            port,
                            String.join(", ", changed),
                            was == null ? "is not recorded" : "has changed",
                            UPDATE,
                            was == null ? "" : "before:\n" + was.indent(2),
                            changed.get(0),
                            String.valueOf(written.get(changed.get(0))).indent(2).stripTrailing()));
              }
            });
  }

  private void checkRows(
      Case example, JoinPlan compiled, List<String> problems, Set<String> skipped) {
    Map<Port, YamlNode> listed = example.byPort("rows");
    if (listed.isEmpty() && file.tables().tables().isEmpty()) {
      skipped.add("the file has no tables, so no rows were checked");
      return;
    }
    JoinPlan typed = plan(example, tenon);
    List<Port> ports = new ArrayList<>(listed.keySet());
    // Without a schema, SQL text may have no reject ports.
    List<Port> usual = compiled.spec() == null ? compiled.ports() : compiled.rowPorts();
    for (Port port : distinct(ports, new LinkedHashSet<>(usual))) {
      Answer answer = reference.fromPlan(typed, port, file.tables());
      YamlNode written = listed.get(port);
      Rows expected =
          written == null ? answer.rows() : GoldenFile.expectedRows(written, typed.columns(port));
      if (expected == null) {
        problems.add(
            "nothing gives the rows of " + port + ": " + answer.why() + "; list them under rows");
        continue;
      }
      if (written != null && answer.rows() != null && answer.engine() == null) {
        compare(port + " by the reference evaluator", expected, answer.rows(), problems);
      }
      for (Stage stage : stages) {
        run(example, compiled, port, stage, expected, problems, skipped);
      }
    }
  }

  private static void run(
      Case example,
      JoinPlan plan,
      Port port,
      Stage stage,
      Rows expected,
      List<String> problems,
      Set<String> skipped) {
    String where = port + " on " + stage.target().name();
    boolean loaded = false;
    try {
      if (example.isRefusedBy(stage.target().dialect())) {
        try {
          plan.sql(stage.target().dialect(), port);
        } catch (TenonException expectedRefusal) {
          return;
        }
      }
      stage.load(plan);
      loaded = true;
      compare(where, expected, stage.rows(plan, port), problems);
    } catch (TenonException e) {
      if (e.code() == ErrorCode.CANCELLED) {
        throw e;
      }
      // A file cannot list what Calcite refuses, since that is no dialect of a warehouse.
      boolean mayRefuse = !loaded || stage.target().dialect().name().equals("calcite");
      if (mayRefuse && e.code() == ErrorCode.UNSUPPORTED) {
        skipped.add(e.diagnostics().get(0).message());
      } else {
        problems.add(where + ": " + refusal(e));
      }
    }
  }

  private static void compare(String where, Rows expected, Rows actual, List<String> problems) {
    Difference difference = Difference.between(expected, actual);
    if (!difference.isEmpty()) {
      problems.add(where + " differs:\n" + difference.toString().indent(2).stripTrailing());
    }
  }

  @Override
  public void close() {
    try (reference) {
      stages.forEach(Stage::close);
    }
  }
}
