package dev.tenon.app.cli;

import dev.tenon.spec.Input;
import dev.tenon.spec.JoinType;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs a join of two files with no spec. */
@Command(name = "join", description = "Join two files, and show what matched and what did not.")
final class JoinCommand extends TwoInputCommand {
  @Option(
      names = "--type",
      order = 2,
      paramLabel = "TYPE",
      description = "inner (the default), left, right, full, semi, anti, cross, natural or asof.")
  private String type = "inner";

  @Mixin private LookupOptions lookups = new LookupOptions();

  @Override
  void perform(Report report, List<Input> inputs) throws IOException {
    JoinType kind = JoinType.find(type);
    if (kind == null) {
      throw wrongUsage(
          "no join type "
              + type
              + "; choose inner, left, right, full, semi, anti, cross, natural or asof");
    }
    boolean takesKeys = kind != JoinType.CROSS && !kind.isNatural();
    boolean hasKeys = !keys.isEmpty() || lookups.hasDistances();
    if (!takesKeys && hasKeys) {
      throw wrongUsage(
          "a "
              + kind.words()
              + " join takes no "
              + (keys.isEmpty() ? "--within or --similar" : "--on"));
    }
    if (takesKeys && !hasKeys) {
      suggestKeys(inputs, report);
      return;
    }
    JoinKeys given = parsedKeys();
    if (lookups.hasDistances() && !given.conditions().isEmpty()) {
      throw wrongUsage(
          "--within and --similar go with keys such as --on id, and not with a SQL condition");
    }
    JoinKeys parsed =
        new JoinKeys(lookups.applyTo(given.rows(), Set.copyOf(ignore), this), given.conditions());
    checkIgnore(parsed);
    runAndSave(parsed.spec(inputs, kind, lookups.lookup()), List.of(), report);
  }
}
