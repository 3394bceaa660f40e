package dev.tenon.app.cli;

import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.Lookup;
import dev.tenon.spec.Match;
import dev.tenon.spec.Take;
import dev.tenon.spec.Tolerance;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine.Option;

/** The options of {@code join} that make it a lookup. */
final class LookupOptions {
  @Option(
      names = "--within",
      order = 5,
      paramLabel = "COLUMN=N",
      description =
          "Match numbers or dates this far apart: amount=0.05, amount=2%%, 'day=3 days'. Repeatable.")
  private List<String> within = new ArrayList<>();

  @Option(
      names = "--similar",
      order = 6,
      paramLabel = "COLUMN=N",
      description = "Match texts that are this similar, from 0 to 1: name=0.8. Repeatable.")
  private List<String> similar = new ArrayList<>();

  @Option(
      names = "--take",
      order = 7,
      paramLabel = "WHICH",
      description = "Give each row of LEFT one partner: first, last or nearest.")
  private Take take = Take.ALL;

  @Option(names = "--once", order = 8, description = "Use each row of either file at most once.")
  private boolean once;

  Lookup lookup() {
    return Lookup.NONE.withTake(take).withOnce(once);
  }

  boolean hasDistances() {
    return !within.isEmpty() || !similar.isEmpty();
  }

  /** The match rows with their distances. A column that no row has yet gets a row. */
  List<Match> applyTo(List<Match> keys, Set<Match.Ignore> ignore, TenonCommand command) {
    List<Match> rows = new ArrayList<>(keys);
    settings("--within", within, Tolerance::parse, command)
        .forEach((key, most) -> change(rows, key, ignore, row -> row.within(most)));
    settings("--similar", similar, Match::similarity, command)
        .forEach((key, least) -> change(rows, key, ignore, row -> row.similar(least)));
    return rows;
  }

  private static void change(
      List<Match> rows, String key, Set<Match.Ignore> ignore, UnaryOperator<Match> change) {
    String left = StringUtils.substringBefore(key, '=').strip();
    String right = key.contains("=") ? StringUtils.substringAfter(key, '=').strip() : null;
    for (int i = 0; i < rows.size(); i++) {
      Match row = rows.get(i);
      boolean named =
          right == null
              ? left.equalsIgnoreCase(row.left()) || left.equalsIgnoreCase(row.right())
              : left.equalsIgnoreCase(row.left()) && right.equalsIgnoreCase(row.right());
      if (named && row.op() == Match.Op.EQ) {
        rows.set(i, change.apply(row));
        return;
      }
    }
    rows.add(change.apply(new Match(left, Match.Op.EQ, right == null ? left : right, ignore)));
  }

  /** Reads the values of an option of the form COLUMN=N. */
  static <T> Map<String, T> settings(
      String option, List<String> written, Function<String, T> reader, TenonCommand command) {
    Map<String, T> settings = new LinkedHashMap<>();
    for (String setting : written) {
      int cut = setting.lastIndexOf('=');
      if (cut < 1) {
        throw command.wrongUsage(
            option + " takes COLUMN=N, and " + setting + " is not of that form");
      }
      try {
        settings.put(setting.substring(0, cut).strip(), reader.apply(setting.substring(cut + 1)));
      } catch (TenonException e) {
        throw command.wrongUsage(option + ": " + e.diagnostics().get(0).message());
      }
    }
    return settings;
  }
}
