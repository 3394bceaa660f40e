package dev.tenon.app.cli;

import dev.tenon.engine.EngineOptions;
import dev.tenon.verify.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** The {@code --engines} of verify and conform. */
final class EngineList {
  /** Open engines, which close together. */
  record Opened(List<Target> targets) implements AutoCloseable {
    @Override
    public void close() {
      if (!targets.isEmpty()) {
        try (Opened rest = new Opened(targets.subList(1, targets.size()))) {
          targets.get(0).close();
        }
      }
    }
  }

  private static final Pattern WITH_DIALECT = Pattern.compile("(?is)((?:[a-z]:\\\\)?[^:@]+)@(.+)");
  private static final Pattern ENGINE =
      Pattern.compile("(?is)([^:@=]+@)?(duckdb|h2|sqlite|calcite|spark|(spark|jdbc):.*)");

  @Option(
      names = "--engines",
      order = 10,
      paramLabel = "ENGINE[,...]",
      description =
          "duckdb, h2, sqlite, calcite, spark, or a JDBC URL; by default the first four, or for"
              + " conform three. DIALECT@ENGINE"
              + " runs another dialect's SQL there, such as that of your own dialect file.")
  private List<String> engines = new ArrayList<>();

  @Option(
      names = "--driver",
      order = 11,
      paramLabel = "JAR",
      description = "A JDBC driver that Tenon does not have. Repeatable.")
  private List<Path> drivers = new ArrayList<>();

  /** Whether the user chose the engines. */
  boolean isGiven() {
    return !engines.isEmpty();
  }

  Opened open(List<String> usual) throws IOException {
    List<Target> targets = new ArrayList<>();
    try {
      for (String address : isGiven() ? new LinkedHashSet<>(addresses()) : usual) {
        EngineOptions options = EngineOptions.DEFAULT.withDrivers(drivers);
        Matcher both = WITH_DIALECT.matcher(address);
        targets.add(
            both.matches()
                ? Target.open(both.group(2), options.withDialect(Dialects.of(both.group(1))))
                : Target.open(address, options));
      }
    } catch (IOException | RuntimeException e) {
      new Opened(targets).close();
      throw e;
    }
    return new Opened(targets);
  }

  /** A comma inside a URL, as in a list of hosts or a password, does not end it. */
  private List<String> addresses() {
    List<String> addresses = new ArrayList<>();
    for (String option : engines) {
      boolean inUrl = false;
      for (String piece : option.split(",", -1)) {
        if (inUrl && !ENGINE.matcher(piece.strip()).matches()) {
          addresses.add(addresses.remove(addresses.size() - 1) + "," + piece);
        } else {
          addresses.add(piece.strip());
          inUrl = piece.contains(":");
        }
      }
    }
    return addresses;
  }
}
