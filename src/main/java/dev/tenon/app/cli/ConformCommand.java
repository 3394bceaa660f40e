package dev.tenon.app.cli;

import dev.tenon.engine.Engines;
import dev.tenon.verify.Conformance;
import dev.tenon.verify.Conformance.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tenon conform}. */
@Command(name = "conform", description = "Check a folder of golden files.")
final class ConformCommand extends TenonCommand {
  @Parameters(paramLabel = "DIR", description = "A folder of *.golden.yaml files, or one of them.")
  private Path folder = Path.of("");

  @Option(
      names = "--update",
      order = 1,
      description = "First record today's SQL in the files. Rows are never rewritten.")
  private boolean update;

  @Mixin private EngineList engines = new EngineList();

  @Override
  void run(Report report) throws IOException {
    List<Path> files = Conformance.files(folder);
    List<Outcome> outcomes = new ArrayList<>();
    try (EngineList.Opened opened = engines.open(Engines.EMBEDDED)) {
      for (Path file : files) {
        report.attempt(
            file.toString(),
            () -> {
              if (update && Conformance.update(file)) {
                report.text("updated " + file);
              }
              List<Outcome> checked = Conformance.check(file, opened.targets());
              outcomes.addAll(checked);
              checked.forEach(outcome -> print(outcome, report));
              checked.stream()
                  .flatMap(outcome -> outcome.skipped().stream())
                  .distinct()
                  .forEach(why -> report.text(file + ": skipped in part: " + why));
            });
        report.flush();
      }
    }
    long failed = outcomes.stream().filter(outcome -> !outcome.passed()).count();
    report.text(
        "%s in %s: %d passed, %d failed"
            .formatted(
                Terminal.count(outcomes.size(), "case"),
                Terminal.count(files.size(), "file"),
                outcomes.size() - failed,
                failed));
    if (failed > 0) {
      report.checkFailed();
    }
  }

  private static void print(Outcome outcome, Report report) {
    String place = outcome.file() + ":" + outcome.line() + ": " + outcome.name();
    if (!outcome.passed()) {
      report.text("FAILED " + place);
      outcome.problems().forEach(problem -> report.text(problem.indent(2).stripTrailing()));
    }

    report.json(
        Json.object(
            "file", outcome.file().toString(),
            "line", outcome.line(),
            "case", outcome.name(),
            "passed", outcome.passed(),
            "problems", outcome.problems(),
            "skipped", outcome.skipped()));
  }
}
