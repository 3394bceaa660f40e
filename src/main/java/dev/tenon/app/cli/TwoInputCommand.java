package dev.tenon.app.cli;

import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.doctor.KeySuggestions;
import dev.tenon.run.RunResult;
import dev.tenon.spec.FileOptions;
import dev.tenon.spec.Input;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.JoinType;
import dev.tenon.spec.Lookup;
import dev.tenon.spec.Match;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code join} and {@code compare} share: two inputs and their keys, in place of a spec. */
abstract class TwoInputCommand extends TenonCommand {
  private static final String KINDS =
      "CSV, TSV, xlsx, JSON, JSON Lines or Parquet, a glob, or a table of --engine.";

  @Parameters(index = "0", paramLabel = "LEFT", description = "The input in0: " + KINDS)
  private String left = "";

  @Parameters(index = "1", paramLabel = "RIGHT", description = "The input in1.")
  private String right = "";

  @Option(
      names = "--on",
      order = 1,
      paramLabel = "KEY",
      description =
          "A column of both files, LEFT_COLUMN=RIGHT_COLUMN, or a SQL condition over in0 and in1."
              + " Repeatable. Without it, likely keys are listed.")
  List<String> keys = new ArrayList<>();

  @Option(
      names = "--ignore",
      order = 3,
      split = ",",
      paramLabel = "WHAT",
      description = "Match keys that differ only in case, blanks, or both.")
  List<Match.Ignore> ignore = new ArrayList<>();

  @Option(
      names = "--save",
      order = 4,
      paramLabel = "SPEC",
      description = "Save the join as a spec.")
  private @Nullable Path save;

  @Mixin RunChoices choices = new RunChoices();
  @Mixin private SideOptions sides = new SideOptions();

  @Override
  final void run(Report report) throws IOException {
    try {
      choices.check(this);
      perform(report, List.of(input(left, sides.left()), input(right, sides.right())));
    } catch (TenonException e) {
      // The user wrote no spec, so its fields would mean nothing.
      throw new TenonException(
          e.diagnostics().stream()
              .map(
                  each ->
                      new Diagnostic(each.code(), each.message(), each.at(), null, each.remedies()))
              .toList());
    }
  }

  abstract void perform(Report report, List<Input> inputs) throws IOException;

  /**
   * Runs the spec, saves it if asked, and prints the result. {@code usual} stands in for --port.
   */
  final RunResult runAndSave(JoinSpec spec, List<Port> usual, Report report) throws IOException {
    if (save != null && Files.exists(save) && !choices.isForced()) {
      throw new TenonException(
          ErrorCode.OUTPUT_EXISTS, save + " already exists; add --force to replace it");
    }
    RunResult result = choices.run(report, Tenon.create(), tenon -> tenon.plan(spec), usual);
    if (save != null) {
      JoinSpec moved = spec.movedTo(save);
      boolean json = save.toString().toLowerCase(Locale.ROOT).endsWith(".json");
      new OutputFiles(List.of(spec.resolve(left), spec.resolve(right)))
          .write(save, json ? moved.toJson() : moved.toYaml(), choices.isForced());
    }
    RunText.print(result, null, choices.besideRows(report));
    if (save != null) {
      choices.besideRows(report).text("Saved " + save);
    }
    return result;
  }

  final JoinKeys parsedKeys() {
    return JoinKeys.parse(keys, Set.copyOf(ignore));
  }

  final void checkIgnore(JoinKeys parsed) {
    if (!ignore.isEmpty() && parsed.rows().isEmpty()) {
      throw wrongUsage(
          "--ignore applies to keys such as --on id; in SQL write ignore_case(x) or ignore_blanks(x)");
    }
  }

  private Input input(String name, FileOptions options) {
    boolean isTable =
        choices.isOnDatabase()
            && !SourceOptions.looksLikeFile(name)
            && !Files.isRegularFile(Path.of(name));
    return isTable ? Input.table(name) : Input.file(name, options);
  }

  final void suggestKeys(List<Input> inputs, Report report) {
    JoinSpec everyPair = parsedKeys().spec(inputs, JoinType.CROSS, Lookup.NONE);
    List<KeySuggestions.Pair> pairs =
        choices.inSession(session -> KeySuggestions.of(session.plan(everyPair), session.engine()));
    List<List<Object>> rows = new ArrayList<>();
    List<Object> objects = new ArrayList<>();
    for (KeySuggestions.Pair pair : pairs) {
      rows.add(
          List.of(
              pair.left(),
              pair.right() + (pair.ignore().isEmpty() ? "" : " (ignoring " + ignored(pair) + ")"),
              percent(pair.leftRate()),
              percent(pair.rightRate())));
      objects.add(
          Json.object(
              "left",
              pair.left(),
              "right",
              pair.right(),
              "ignore",
              pair.ignore(),
              "left_rate",
              pair.leftRate(),
              "right_rate",
              pair.rightRate()));
    }
    report.json(Json.object("keys", objects));
    if (pairs.isEmpty()) {
      report.text(
          "No two columns share their values. Name the keys with --on LEFT_COLUMN=RIGHT_COLUMN.");
    } else {
      KeySuggestions.Pair best = pairs.get(0);
      String key =
          best.left().equalsIgnoreCase(best.right())
              ? best.left()
              : best.left() + "=" + best.right();
      String word = key.matches("[\\w=]+") ? key : "'" + key.replace("'", "'\\''") + "'";
      List<String> header = List.of("Left", "Right", "Left rows matched", "Right rows matched");
      report.text(
          "Likely keys\n"
              + Terminal.table(header, rows)
              + "\n\nTo join on the first, add --on "
              + word
              + (best.ignore().isEmpty() ? "" : " --ignore " + ignored(best)));
    }
    if (choices.writes() || save != null) {
      throw wrongUsage("nothing was written, since no key was given; add --on KEY");
    }
  }

  private static String ignored(KeySuggestions.Pair pair) {
    return pair.ignore().stream().map(Match.Ignore::id).collect(Collectors.joining(","));
  }

  /** Rounded down, so that only a perfect match shows as 100%. */
  private static Number percent(double rate) {
    return RunText.figure("%.1f%%", Math.floor(rate * 1000 + 1e-9) / 10);
  }
}
