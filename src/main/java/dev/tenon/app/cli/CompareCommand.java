package dev.tenon.app.cli;

import dev.tenon.Port;
import dev.tenon.catalog.Name;
import dev.tenon.run.RunOptions;
import dev.tenon.run.RunResult;
import dev.tenon.run.RunResult.PortRows;
import dev.tenon.spec.Compare;
import dev.tenon.spec.Input;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.JoinType;
import dev.tenon.spec.Lookup;
import dev.tenon.spec.Tolerance;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Compares two files or tables row by row. */
@Command(
    name = "compare",
    description =
        "Show the rows on one side only, and the cells that changed. Exits with 3 if there are any.")
final class CompareCommand extends TwoInputCommand {
  private static final List<Port> DIFFERENCES = List.of(Port.OUT0, Port.OUT2, Port.CHANGES);

  @Option(
      names = "--within",
      order = 2,
      paramLabel = "COLUMN=N",
      description =
          "A difference that is no change: amount=0.01, amount=2%%, 'day=3 days'. Repeatable.")
  private List<String> within = new ArrayList<>();

  @Option(
      names = "--except",
      order = 2,
      split = ",",
      paramLabel = "COLUMN",
      description = "A column not to compare. Repeatable.")
  private List<String> except = new ArrayList<>();

  @Override
  void perform(Report report, List<Input> inputs) throws IOException {
    if (keys.isEmpty()) {
      suggestKeys(inputs, report);
      throw wrongUsage("nothing was compared, since no key was given; add --on KEY");
    }
    JoinKeys parsed = parsedKeys();
    checkIgnore(parsed);
    JoinSpec spec =
        parsed.spec(inputs, JoinType.INNER, Lookup.NONE.withOnce(true)).toBuilder()
            .compare(
                new Compare(
                    except, LookupOptions.settings("--within", within, Tolerance::parse, this)))
            .build();
    RunResult shown = runAndSave(spec, DIFFERENCES, report);
    RunResult result =
        shown.ports().stream().map(PortRows::port).toList().containsAll(DIFFERENCES)
            ? shown
            : choices.inSession(
                session ->
                    session.run(
                        spec, RunOptions.DEFAULT.withPorts(DIFFERENCES).withPreviewRows(0)));
    List<String> lone = new ArrayList<>(loneColumns(result, Port.OUT0, Port.OUT2, parsed));
    lone.addAll(loneColumns(result, Port.OUT2, Port.OUT0, parsed));
    if (!lone.isEmpty()) {
      report.note(
          "Only one side has "
              + Terminal.cell(String.join(", ", lone))
              + "; if that is as it should be, add --except.");
    }
    boolean differ =
        !lone.isEmpty() || DIFFERENCES.stream().anyMatch(port -> result.port(port).count() > 0);
    choices.besideRows(report).text(differ ? "\nThe two differ." : "\nThe two are the same.");
    if (differ) {
      report.checkFailed();
    }
  }

  /** The columns of one input that the other lacks, but for keys and those to leave out. */
  private List<String> loneColumns(RunResult result, Port own, Port other, JoinKeys parsed) {
    List<String> expected = new ArrayList<>(result.port(other).preview().names());
    expected.addAll(except);
    parsed.rows().forEach(row -> expected.add(own.equals(Port.OUT0) ? row.left() : row.right()));
    return result.port(own).preview().names().stream()
        .filter(
            name -> expected.stream().noneMatch(each -> Name.of(each).matches(Name.plain(name))))
        .toList();
  }
}
