package dev.tenon.app.cli;

import dev.tenon.JoinPlan;
import dev.tenon.roundtrip.Reset;
import dev.tenon.spec.JoinSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Rewrites specs and SQL as Simple or Advanced specs. */
@Command(name = "convert", description = "Turn a spec or SQL into a Simple or an Advanced spec.")
final class ConvertCommand extends TenonCommand {
  /** The values of {@code --to}. */
  enum Mode {
    SIMPLE,
    ADVANCED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Parameters(arity = "1..*", paramLabel = "FILE", description = SourceFiles.DESCRIPTION)
  private List<Path> arguments = new ArrayList<>();

  @Option(names = "--to", required = true, paramLabel = "MODE", description = "simple or advanced.")
  private Mode mode = Mode.SIMPLE;

  @Option(
      names = "--reset",
      description = "Clear the conditions and outputs of a join that Simple mode cannot show.")
  private boolean reset;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Write DIR/STEM.join.yaml in place of printing.")
  private @Nullable Path out;

  @Option(names = "--force", description = "Replace files in DIR. A source is never replaced.")
  private boolean force;

  @Mixin private SourceOptions source = new SourceOptions();

  private boolean printedOne;

  @Override
  void run(Report report) throws IOException {
    if (reset && mode != Mode.SIMPLE) {
      throw wrongUsage("--reset goes with --to simple");
    }

    SourceFiles files = source.files(arguments, this::isEarlierOutput, report).withDistinctStems();
    OutputFiles output = new OutputFiles(files.paths());
    source.forEach(files, file -> convert(file, output, report));
  }

  /** What is in a folder that was named as a FILE is a source, even if that folder is DIR. */
  private boolean isEarlierOutput(Path file) {
    return out != null
        && file.toString().endsWith(".join.yaml")
        && Folders.absolute(out).equals(file.getParent())
        && arguments.stream()
            .noneMatch(argument -> Folders.absolute(argument).equals(file.getParent()));
  }

  private void convert(SourceFile file, OutputFiles output, Report report) throws IOException {
    JoinPlan plan = source.plan(file);
    Reset cleared = reset && !plan.analyze().verdict().fitsSimple() ? plan.reset() : null;
    JoinSpec spec =
        cleared != null
            ? cleared.spec()
            : mode == Mode.SIMPLE ? plan.toSimple() : plan.toAdvanced();
    Map<String, @Nullable Object> line = Json.object("file", file.name());
    if (out != null) {
      Path target = out.resolve(file.stem() + ".join.yaml");
      output.write(target, spec.movedTo(target).toYaml(), force);
      report.text("Wrote " + target);
      line.put("path", target.toString());
    } else if (report.isJson()) {
      line.put("spec", spec.toYaml());
    } else {
      report.out().print((printedOne ? "---\n" : "") + spec.toYaml());
      printedOne = true;
    }
    if (cleared != null) {
      line.put("removed", cleared.removed());
      if (!report.isJson()) {
        cleared.removed().forEach(part -> report.note(file.name() + ": reset removed " + part));
      }
    }
    report.json(line);
  }
}
