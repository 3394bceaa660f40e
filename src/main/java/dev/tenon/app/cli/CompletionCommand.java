package dev.tenon.app.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

/** Prints the script for shell completion. */
@Command(
    name = "completion",
    description = {
      "Print the completion script for bash and zsh.",
      "To use it: source <(tenon completion)"
    })
final class CompletionCommand extends TenonCommand {
  @Override
  void run(Report report) {
    report.out().print(AutoComplete.bash("tenon", Main.commandLine()));
  }
}
