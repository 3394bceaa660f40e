package dev.tenon.app.cli;

import dev.tenon.Port;
import dev.tenon.diagnostic.TenonException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code tenon} command. */
public final class Main {
  private static final List<Class<? extends TenonCommand>> COMMANDS =
      List.of(
          CompileCommand.class,
          RunCommand.class,
          JoinCommand.class,
          CompareCommand.class,
          AssessCommand.class,
          AnalyzeCommand.class,
          ConvertCommand.class,
          ExplainCommand.class,
          DoctorCommand.class,
          VerifyCommand.class,
          ConformCommand.class,
          ImportCommand.class,
          EditCommand.class,
          CompletionCommand.class);

  /** Not a lambda, which would keep picocli's classes out of the launcher's archive. */
  private static final class PortConverter implements ITypeConverter<Port> {
    @Override
    public Port convert(String name) {
      return Port.of(name);
    }
  }

  private Main() {}

  public static void main(String[] args) {
    // No option needs these parts of picocli, which it would set up by reflection.
    System.setProperty("picocli.converters.excludes", "java\\.(time|sql)\\..*");
    System.setProperty("picocli.disable.closures", "true");
    Dialects.preload(args);
    System.exit(run(System.in, new StandardOutput(), System.err, args));
  }

  /** Runs one command and returns its exit status. */
  public static int run(InputStream in, OutputStream out, OutputStream err, String... args) {
    if (args.length > 0 && args[0].equals("help") && !List.of(args).contains("--help")) {
      return args.length == 1 ? run(in, out, err, "--help") : run(in, out, err, args[1], "--help");
    }
    Streams streams = Streams.of(in, out, err, args);
    CommandLine line = commandLine(commandsFor(args)).setOut(streams.out()).setErr(streams.err());
    ExitStatus status;
    try {
      status = execute(line.parseArgs(args), streams);
    } catch (ParameterException problem) {
      status = wrongUsage(problem, streams);
    }
    if (streams.out().checkError()) {
      streams.err().println("error[file-access]: cannot write to standard output");
      status = ExitStatus.FAILED;
    }
    streams.err().flush();
    return status.code;
  }

  /** Reading a command's options takes time, so only the one that is called is set up. */
  private static List<Class<? extends TenonCommand>> commandsFor(String[] args) {
    for (Class<? extends TenonCommand> command : COMMANDS) {
      if (args.length > 0 && command.getSimpleName().equalsIgnoreCase(args[0] + "Command")) {
        return List.of(command);
      }
    }
    return COMMANDS;
  }

  /** Every command with its options. */
  static CommandLine commandLine() {
    return commandLine(COMMANDS);
  }

  private static CommandLine commandLine(List<Class<? extends TenonCommand>> commands) {
    CommandSpec root = CommandSpec.create().name("tenon");
    root.addOption(
        OptionSpec.builder("-h", "--help").usageHelp(true).description("Show this help.").build());
    root.addOption(
        OptionSpec.builder("-V", "--version")
            .versionHelp(true)
            .description("Show the version.")
            .build());
    root.usageMessage()
        .width(TenonCommand.HELP_WIDTH)
        .description("Compiles a join into SQL for any warehouse, and shows where every row went.")
        .footer("%nRun 'tenon COMMAND --help' for a command's options.");
    CommandLine line = new CommandLine(root);
    for (Class<? extends TenonCommand> command : commands) {
      line.addSubcommand(command);
    }
    return line.registerConverter(Port.class, new PortConverter())
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true);
  }

  private static ExitStatus execute(ParseResult parsed, Streams streams) {
    if (parsed.isVersionHelpRequested()) {
      String version = Main.class.getPackage().getImplementationVersion();
      streams.out().println("tenon " + (version == null ? "(not packaged)" : version));
      return ExitStatus.DONE;
    }
    if (CommandLine.printHelpIfRequested(parsed)) {
      return ExitStatus.DONE;
    }
    if (!parsed.hasSubcommand()) {
      parsed.commandSpec().commandLine().usage(streams.err());
      return ExitStatus.WRONG_USAGE;
    }
    return ((TenonCommand) parsed.subcommand().commandSpec().userObject()).execute(streams);
  }

  private static ExitStatus wrongUsage(ParameterException problem, Streams streams) {
    String message =
        problem.getCause() instanceof TenonException refusal
            ? OptionHints.addedTo(refusal.diagnostics().get(0)).render()
            : "error[usage]: " + problem.getMessage();
    streams.err().println(Terminal.lines(streams.withoutSecrets(message)));
    UnmatchedArgumentException.printSuggestions(problem, streams.err());
    String command = problem.getCommandLine().getCommandSpec().qualifiedName();
    streams.err().println("Run '" + command + " --help' for the usage.");
    return ExitStatus.WRONG_USAGE;
  }
}
