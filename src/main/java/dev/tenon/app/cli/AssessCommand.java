package dev.tenon.app.cli;

import dev.tenon.Draft;
import dev.tenon.JoinPlan;
import dev.tenon.Tenon;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.run.FileSchemas;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Says which files translate, and ranks what blocks the others. It writes no SQL. */
@Command(
    name = "assess",
    description = "Say what translates to a warehouse, and what blocks the rest.")
final class AssessCommand extends TenonCommand {
  @Parameters(arity = "1..*", paramLabel = "FILE", description = SourceFiles.DESCRIPTION)
  private List<Path> arguments = new ArrayList<>();

  @Option(
      names = "--to",
      required = true,
      split = ",",
      paramLabel = "DIALECT",
      completionCandidates = Dialects.class,
      converter = Dialects.Converter.class,
      description = "${COMPLETION-CANDIDATES}, or the path of a dialect file.")
  private List<Dialect> dialects = new ArrayList<>();

  @Mixin private SourceOptions source = new SourceOptions();

  @Override
  void run(Report report) throws IOException {
    Tenon tenon = source.tenon().withResolver(new FileSchemas());
    Map<Dialect, Assessment> assessments = new LinkedHashMap<>();
    dialects.forEach(target -> assessments.put(target, new Assessment(target, report)));
    source.forEach(
        source.files(arguments, path -> false, report),
        file -> {
          try {
            JoinPlan plan = source.plan(file, tenon);
            assessments.forEach(
                (target, assessment) -> assessment.add(file.name(), causes(plan, target)));
          } catch (TenonException unread) {
            List<Draft.Cause> causes = Draft.of(file.source(), unread).causes();
            assessments.values().forEach(assessment -> assessment.add(file.name(), causes));
          }
        });
    assessments.values().forEach(Assessment::finish);
  }

  private static List<Draft.Cause> causes(JoinPlan plan, Dialect target) {
    return plan.ports().stream()
        .flatMap(port -> plan.draft(target, port).causes().stream())
        .distinct()
        .toList();
  }
}
