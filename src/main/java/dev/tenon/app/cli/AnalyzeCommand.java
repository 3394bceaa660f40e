package dev.tenon.app.cli;

import dev.tenon.JoinPlan;
import dev.tenon.roundtrip.Action;
import dev.tenon.roundtrip.Analysis;
import dev.tenon.roundtrip.Reason;
import dev.tenon.roundtrip.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Gives a verdict for each join of each file, and a total. */
@Command(
    name = "analyze",
    description = "Say for each join whether Simple mode can show it, and why not.")
final class AnalyzeCommand extends TenonCommand {
  @Parameters(arity = "1..*", paramLabel = "FILE", description = SourceFiles.DESCRIPTION)
  private List<Path> arguments = new ArrayList<>();

  @Mixin private SourceOptions source = new SourceOptions();

  private final Map<Verdict, Integer> verdicts = new EnumMap<>(Verdict.class);
  private int filesRead;

  @Override
  void run(Report report) throws IOException {

    SourceFiles files = source.files(arguments, path -> false, report);
    source.forEach(
        files,
        file -> {
          for (JoinPlan join : source.joins(source.plan(file))) {
            report.attempt(
                file.name(), Map.of("join", join.name()), () -> show(file, join, report));
          }
          filesRead++;
        });
    if (filesRead > 0) {
      report.text(total(files.paths().size() - filesRead));
    }
  }

  private void show(SourceFile file, JoinPlan join, Report report) {
    Analysis analysis = join.analyze();
    verdicts.merge(analysis.verdict(), 1, Integer::sum);
    List<String> actions = analysis.actions().stream().map(Action::id).toList();
    int line = join.line();
    if (report.isJson()) {
      Map<String, @Nullable Object> object = Json.object("file", file.name(), "join", join.name());
      object.put("line", line);
      object.put("verdict", analysis.verdict().id());
      object.put("reasons", analysis.reasons().stream().map(AnalyzeCommand::describe).toList());
      object.put("actions", actions);
      report.json(object);
      return;
    }
    String place = file.name() + (line > 0 ? ":" + line : "");
    report.text(place + ": " + join.name() + ": " + analysis.verdict().id());
    for (Reason reason : analysis.reasons()) {
      String at = reason.at().isKnown() ? reason.line() + ":" + reason.column() + " " : "";
      report.text("  " + at + reason.code().id() + ": " + reason.message());
    }
    if (!actions.isEmpty()) {
      report.text("  actions: " + String.join(", ", actions));
    }
  }

  private static Map<String, @Nullable Object> describe(Reason reason) {
    Map<String, @Nullable Object> object =
        Json.problem(reason.code().id(), reason.message(), reason.at());
    if (reason.field() != null) {
      object.put("field", reason.field());
    }
    return object;
  }

  private String total(int filesRefused) {
    StringJoiner counts = new StringJoiner(", ", ": ", "").setEmptyValue("");
    verdicts.forEach(
        (verdict, n) -> counts.add(String.format(Locale.ROOT, "%,d %s", n, verdict.id())));
    int joins = verdicts.values().stream().mapToInt(Integer::intValue).sum();
    return Terminal.count(joins, "join")
        + " in "
        + Terminal.count(filesRead, "file")
        + counts
        + (filesRefused == 0 ? "" : "; " + Terminal.count(filesRefused, "more file") + " refused");
  }
}
