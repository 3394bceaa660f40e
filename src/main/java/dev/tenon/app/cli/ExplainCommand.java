package dev.tenon.app.cli;

import dev.tenon.JoinPlan;
import dev.tenon.Lineage;
import dev.tenon.Port;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Shows each file's plan and the columns of its ports. */
@Command(name = "explain", description = "Show a join's plan and each port's columns.")
final class ExplainCommand extends TenonCommand {
  @Parameters(arity = "1..*", paramLabel = "FILE", description = SourceFiles.DESCRIPTION)
  private List<Path> arguments = new ArrayList<>();

  @Mixin private SourceOptions source = new SourceOptions();

  @Override
  void run(Report report) throws IOException {
    source.forEach(source.files(arguments, path -> false, report), file -> explain(file, report));
  }

  private void explain(SourceFile file, Report report) throws IOException {
    JoinPlan plan = source.plan(file);
    String tree = plan.explain().stripTrailing();
    Map<String, List<Map<String, @Nullable Object>>> ports = new LinkedHashMap<>();
    Map<String, List<Lineage>> lineage = new LinkedHashMap<>();
    StringBuilder text = new StringBuilder(file.name()).append("\n").append(tree.indent(2));
    for (Port port : plan.rowPorts()) {
      Columns columns = plan.columns(port);
      List<List<String>> rows = new ArrayList<>();
      for (Column column : columns.known()) {
        rows.add(List.of(column.name().text(), column.type().toString()));
      }
      if (columns.isOpen()) {
        rows.add(List.of("*", "UNKNOWN"));
      }
      lineage.put(port.name(), plan.lineage(port));
      ports.put(
          port.name(),
          rows.stream().map(row -> Json.object("name", row.get(0), "type", row.get(1))).toList());
      text.append("\n").append(port).append(meaning(port, plan)).append("\n");
      text.append(Terminal.table(List.of("column", "type"), rows)).append("\n");
    }
    report.text(text.toString());
    report.json(Json.object("file", file.name(), "plan", tree, "ports", ports, "lineage", lineage));
  }

  private static String meaning(Port port, JoinPlan plan) {
    if (port.isResult()) {
      return ": the result";
    }
    if (port.alias() != null) {
      return ": the rejects of " + port.alias();
    }
    return plan.aliases().stream()
        .filter(alias -> plan.rejectsOf(alias).equals(port))
        .map(alias -> ": the rejects of " + alias)
        .findFirst()
        .orElse("");
  }
}
