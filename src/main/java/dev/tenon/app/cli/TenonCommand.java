package dev.tenon.app.cli;

import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What every command has: help, JSON output, and errors that never show a stack trace. */
@Command(sortOptions = false, abbreviateSynopsis = true, usageHelpWidth = TenonCommand.HELP_WIDTH)
abstract class TenonCommand {
  static final int HELP_WIDTH = 100;

  @Spec private @Nullable CommandSpec spec;

  @Option(names = "--json", order = 98, description = "Print one JSON object a line.")
  private boolean json;

  @Option(
      names = {"-h", "--help"},
      order = 99,
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  /** Does the work. Whatever it throws is printed as an error. */
  abstract void run(Report report) throws IOException, InterruptedException;

  /** An error to throw for options that do not go together; the exit status is 2. */
  final ParameterException wrongUsage(String message) {
    return new ParameterException(Objects.requireNonNull(spec).commandLine(), message);
  }

  final ExitStatus execute(Streams streams) {
    Report report = new Report(streams, json);
    report.attempt(null, () -> run(report));
    return report.status();
  }
}
