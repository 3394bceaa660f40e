package dev.tenon.app.cli;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.files.OutputFormat;
import dev.tenon.run.BrokenExpectation;
import dev.tenon.run.RunOptions;
import dev.tenon.run.RunResult;
import dev.tenon.run.Session;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that {@code run} and {@code join} share, and the run that they describe. */
final class RunChoices {
  @Option(
      names = "--port",
      order = 20,
      split = ",",
      paramLabel = "PORT",
      description =
          "out, out0, out1, out2, rejects.ALIAS, summary, violations or changes. By default the result and"
              + " every input's rejects.")
  private List<Port> ports = new ArrayList<>();

  @Option(
      names = "--out",
      order = 21,
      paramLabel = "DIR|FILE|-",
      description =
          "Write DIR/PORT.csv, or NAME.xlsx with every port, or the result alone to NAME.csv or to - for standard output.")
  private @Nullable Path out;

  @Option(
      names = "--format",
      order = 22,
      paramLabel = "FORMAT",
      description = "Of the files: ${COMPLETION-CANDIDATES}. xlsx gives one workbook.")
  private @Nullable OutputFormat format;

  @Option(
      names = "--bom",
      order = 22,
      description = "Start CSV with the mark by which Excel knows UTF-8.")
  private boolean bom;

  @Option(
      names = "--any-order",
      order = 22,
      description = "Let rows leave in any order, which is faster than the first input's.")
  private boolean anyOrder;

  @Option(
      names = "--into",
      order = 23,
      paramLabel = "PREFIX",
      description = "Create a table PREFIX_PORT for each port, in the database of --engine.")
  private @Nullable String into;

  @Option(
      names = "--force",
      order = 24,
      description = "Replace a table or a saved spec that exists.")
  private boolean force;

  @Option(
      names = "--preview",
      order = 25,
      paramLabel = "ROWS",
      description = "How many rows of each port to show; 10 by default.")
  private int preview = RunOptions.DEFAULT.previewRows();

  @Option(
      names = "--max-rows",
      order = 26,
      paramLabel = "ROWS",
      description = "Allow a result of up to this many rows; 100 million by default.")
  private @Nullable Long maxRows;

  @Mixin private EngineChoice engine = new EngineChoice();

  boolean isForced() {
    return force;
  }

  boolean isOnDatabase() {
    return engine.isDatabase();
  }

  private boolean isPiped() {
    return out != null && out.toString().equals("-");
  }

  /** Where to say what happened: on standard error if the rows take standard output. */
  Report besideRows(Report report) {
    return isPiped() ? report.aside() : report;
  }

  /** The format that the name of the output file states, if it is a file. */
  private @Nullable OutputFormat namedFormat() {
    return out == null || Files.isDirectory(out) ? null : OutputFormat.of(out);
  }

  private OutputFormat format() {
    return ObjectUtils.firstNonNull(format, namedFormat(), OutputFormat.CSV);
  }

  /** Whether an option asks for rows to be stored. */
  boolean writes() {
    return out != null || into != null;
  }

  void check(TenonCommand command) {
    if (format != null && out == null) {
      throw command.wrongUsage("--format needs --out DIR");
    }
    if (namedFormat() != null && namedFormat() != format()) {
      throw command.wrongUsage("--format " + format + " does not fit the name " + out);
    }
    if (bom && (out == null || format() != OutputFormat.CSV)) {
      throw command.wrongUsage("--bom is for CSV, and needs --out");
    }
    if (into != null && !engine.isDatabase()) {
      throw command.wrongUsage("--into needs a database that lasts; give --engine a JDBC URL");
    }
    if (preview < 0 || (maxRows != null && maxRows < 0)) {
      throw command.wrongUsage("--preview and --max-rows cannot be negative");
    }
  }

  /** Does the work in a new session, and shows its progress. */
  <T> T inSession(Function<Session, T> work) {
    try (ProgressDisplay progress = new ProgressDisplay();
        Session session = engine.open(progress, into != null)) {
      progress.follow(session::progress);
      return work.apply(session);
    }
  }

  /** Runs the join. If it breaks its {@code expect}, the offending keys are printed. */
  RunResult run(
      Report report, Tenon compiler, Function<Tenon, JoinPlan> planner, List<Port> usual) {
    RunOptions options =
        new RunOptions(
            ports.isEmpty() ? usual : ports,
            report.isJson() || isPiped() ? 0 : preview,
            isPiped() ? null : out,
            isPiped() ? report.bytes() : null,
            format(),
            bom,
            anyOrder,
            into,
            force,
            maxRows);
    try {
      return inSession(session -> session.run(compiler, planner, options));
    } catch (BrokenExpectation e) {
      besideRows(report).text(RunText.violations(e));
      throw e;
    }
  }
}
