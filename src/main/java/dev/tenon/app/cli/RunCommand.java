package dev.tenon.app.cli;

import dev.tenon.run.RunResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Runs a spec or a SQL file. */
@Command(name = "run", description = "Run a join, and show where every row went.")
final class RunCommand extends TenonCommand {
  @Parameters(paramLabel = "FILE", description = "A spec, a .sql file, or - for standard input.")
  private Path argument = Path.of("");

  @Mixin private RunChoices choices = new RunChoices();
  @Mixin private SourceOptions source = new SourceOptions();

  @Override
  void run(Report report) {
    choices.check(this);
    report.attempt(argument.toString(), () -> runFile(report));
  }

  private void runFile(Report report) throws IOException {
    SourceFile file = SourceFiles.one(argument, report);
    RunResult result =
        choices.run(report, source.tenon(), tenon -> source.plan(file, tenon), List.of());
    RunText.print(result, file.name(), choices.besideRows(report));
  }
}
