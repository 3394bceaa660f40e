package dev.tenon.app.cli;

import dev.tenon.JoinPlan;
import dev.tenon.doctor.Diagnosis;
import dev.tenon.doctor.Doctor;
import dev.tenon.doctor.Example;
import dev.tenon.doctor.Finding;
import dev.tenon.run.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "doctor", description = "Say why rows were rejected or multiplied.")
final class DoctorCommand extends TenonCommand {
  @Parameters(
      paramLabel = "FILE",
      description = "A spec, a .sql file, or - to read standard input.")
  private Path file = Path.of("-");

  @Mixin private SourceOptions source = new SourceOptions();
  @Mixin private EngineChoice engine = new EngineChoice();

  @Override
  void run(Report report) {
    report.attempt(
        file.toString(),
        () -> {
          List<String> notes = new ArrayList<>();
          Diagnosis diagnosis = examine(SourceFiles.one(file, report), notes);
          notes.forEach(report::note);
          print(diagnosis, report);
        });
  }

  private Diagnosis examine(SourceFile join, List<String> notes) throws IOException {
    try (ProgressDisplay progress = new ProgressDisplay();
        Session session = engine.open(progress)) {
      progress.follow(session::progress);
      JoinPlan plan = session.plan(source.tenon(), tenon -> source.plan(join, tenon));
      progress.accept("Examining the join");
      Diagnosis diagnosis = Doctor.examine(plan, session.engine());
      notes.addAll(session.notes());
      return diagnosis;
    }
  }

  private void print(Diagnosis diagnosis, Report report) {
    report.json(
        Json.object(
            "file", file.toString(), "steps", diagnosis.steps(), "findings", diagnosis.findings()));
    for (Diagnosis.Step step : diagnosis.steps()) {
      print(step, report);
    }
    report.text(diagnosis.verdict());
    for (Finding finding : diagnosis.findings()) {
      String step = diagnosis.steps().size() > 1 ? "step " + finding.step() + ": " : "";
      report.text("\n[" + finding.kind().id() + "] " + step + finding.message());
      print(finding.examples(), report);
      report.text(
          "  "
              + finding.fix()
              + (finding.condition() == null ? "." : ":\n    " + finding.condition()));
    }
  }

  private static void print(Diagnosis.Step step, Report report) {
    List<Diagnosis.Side> sides = List.of(step.left(), step.right());
    String on = step.condition().isEmpty() ? "" : " on " + step.condition();
    report.text(
        "Step %d: %s join of %s%s".formatted(step.number(), step.type(), step.right().input(), on));
    report.text(
        "Relationship: "
            + step.relationship()
            + ". It leaves "
            + Terminal.count(step.rows(), "row")
            + ".");
    report.text(
        Terminal.table(
            List.of("input", "rows", "no partner", "NULL key", "most partners"),
            sides.stream()
                .map(
                    side ->
                        List.<Object>of(
                            side.label(),
                            side.rows(),
                            side.unmatched(),
                            side.nullKeys(),
                            side.mostPartners()))
                .toList()));
    if (!step.matchRows().isEmpty()) {
      report.text("Rows that each match row rejects:");
      for (Diagnosis.MatchRow row : step.matchRows()) {
        report.text(
            "    "
                + row.condition()
                + ": "
                + Terminal.count(row.rejects(), "row")
                + " of "
                + row.input());
      }
    }
    for (Diagnosis.Side side : sides) {
      if (!side.multiplyMost().isEmpty()) {
        report.text(
            "Keys of %s that multiply most, of %s with several partners:"
                .formatted(side.label(), Terminal.count(side.multiplyingKeys(), "key")));
        print(side.multiplyMost(), report);
      }
      if (!side.commonestUnmatched().isEmpty()) {
        report.text("Commonest keys of " + side.label() + " with no partner:");
        print(side.commonestUnmatched(), report);
      }
    }
    report.text("");
  }

  private static void print(List<Example> examples, Report report) {
    examples.forEach(example -> report.text("    " + example.text()));
  }
}
