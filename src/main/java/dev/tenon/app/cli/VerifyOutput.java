package dev.tenon.app.cli;

import dev.tenon.Port;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.engine.Rows;
import dev.tenon.verify.Cells;
import dev.tenon.verify.Difference;
import dev.tenon.verify.Verification;
import dev.tenon.verify.Verification.Check;
import dev.tenon.verify.Verification.Counterexample;
import dev.tenon.verify.Verification.Status;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What verify prints for one file.
 *
 * @param against the file that each port was compared with, whose findings are in {@code
 *     comparisons}
 */
record VerifyOutput(
    Report report,
    String file,
    Verification found,
    Map<Port, String> against,
    Map<Port, Difference> comparisons) {
  private static final int ROWS_SHOWN = 20;

  /** An engine that could not be checked is an error if the user asked for it by name. */
  void print(boolean enginesWereNamed) {
    boolean same = found.passed() && comparisons.values().stream().allMatch(Difference::isEmpty);
    Check unchecked =
        found.checks().stream()
            .filter(check -> !wasRun(check) && (enginesWereNamed || noEngineRan(check.port())))
            .findFirst()
            .orElse(null);
    report.text(headline());
    report.text(table());
    details();
    comparisons.forEach(this::comparison);
    report.json(json(same && unchecked == null));
    if (!same) {
      report.checkFailed();
    } else if (unchecked != null) {
      throw new TenonException(
          ErrorCode.UNSUPPORTED,
          "%s could not be checked on %s: %s"
              .formatted(unchecked.port(), unchecked.engine(), unchecked.detail()));
    }
  }

  private static boolean wasRun(Check check) {
    return check.status() != Status.REFUSED && check.status() != Status.SKIPPED;
  }

  private boolean noEngineRan(Port port) {
    return found.checks().stream().noneMatch(check -> check.port().equals(port) && wasRun(check));
  }

  private String headline() {
    return found.generated().isEmpty()
        ? file + ", on its own rows"
        : "%s, on %s of rows made up for %s"
            .formatted(
                file, Terminal.count(found.samples(), "set"), String.join(", ", found.generated()));
  }

  private static String word(Status status) {
    return status.name().toLowerCase(Locale.ROOT);
  }

  private Map<Port, List<Check>> byPort() {
    Map<Port, List<Check>> byPort = new LinkedHashMap<>();
    found
        .checks()
        .forEach(
            check -> byPort.computeIfAbsent(check.port(), port -> new ArrayList<>()).add(check));
    return byPort;
  }

  private String table() {
    List<String> header = new ArrayList<>(List.of("port", "rows"));
    List<List<Object>> rows = new ArrayList<>();
    byPort()
        .forEach(
            (port, checks) -> {
              List<Object> row = new ArrayList<>();
              row.add(port);
              row.add(checks.stream().mapToLong(Check::rows).max().orElse(0));
              for (Check check : checks) {
                boolean bad = check.status().compareTo(Status.FAILED) >= 0;
                row.add(bad ? check.status().name() : word(check.status()));
                if (rows.isEmpty()) {
                  header.add(check.engine());
                }
              }
              rows.add(row);
            });
    return Terminal.table(header, rows);
  }

  private void details() {
    Map<String, Set<String>> notes = new LinkedHashMap<>();
    for (Check check : found.checks()) {
      List<String> said = new ArrayList<>();
      if (wasRun(check)) {
        said.add(
            "the reference is " + check.reference().replaceFirst("^evaluator", "the evaluator"));
      }
      if (!check.detail().isEmpty()) {
        boolean partly = check.status() == Status.SAME || check.status() == Status.REFERENCE;
        said.add(
            (partly ? "a set of rows was skipped" : word(check.status()) + " on " + check.engine())
                + ": "
                + check.detail());
      }
      said.forEach(
          note ->
              notes
                  .computeIfAbsent(note, unused -> new LinkedHashSet<>())
                  .add(check.port().name()));
    }
    notes.forEach((note, ports) -> report.text(String.join(", ", ports) + ": " + note));
    for (Check check : found.checks()) {
      Counterexample example = check.counterexample();
      if (example != null) {
        report.text(
            "\n"
                + check.port()
                + " differs on "
                + check.engine()
                + ". The smallest input that shows it:");
        example.input().tables().forEach(this::rows);
        difference(
            example.difference(), "missing on " + check.engine(), "extra on " + check.engine());
      }
    }
  }

  private void comparison(Port port, Difference difference) {
    String other = against.get(port);
    report.text(
        "\n" + port + (difference.isEmpty() ? " has the same rows as " : " differs from ") + other);
    difference(difference, "missing from " + other, "extra in " + other);
  }

  private void difference(Difference difference, String missing, String extra) {
    if (!difference.hasSameColumns()) {
      report.text(
          "expected the columns "
              + difference.missing().names()
              + ", and found "
              + difference.extra().names());
    }
    if (!difference.missing().rows().isEmpty()) {
      rows(missing, difference.missing());
    }
    if (!difference.extra().rows().isEmpty()) {
      rows(extra, difference.extra());
    }
  }

  private void rows(String title, Rows rows) {
    int count = rows.rows().size();
    report.text(
        title
            + ": "
            + Terminal.count(count, "row")
            + (count > ROWS_SHOWN ? ", of which the first are" : ""));
    if (count > 0) {
      report.text(Terminal.table(rows.names(), shown(rows)));
    }
  }

  private static List<List<String>> shown(Rows rows) {
    return rows.rows().stream()
        .limit(ROWS_SHOWN)
        .map(row -> row.stream().map(Cells::show).toList())
        .toList();
  }

  private Map<String, @Nullable Object> json(boolean passed) {
    Map<String, Object> ports = new LinkedHashMap<>();
    byPort()
        .forEach(
            (port, checks) -> {
              Map<String, Object> engines = new LinkedHashMap<>();
              checks.forEach(check -> engines.put(check.engine(), json(check)));
              ports.put(port.name(), engines);
            });
    Map<String, Object> files = new LinkedHashMap<>();
    comparisons.forEach((port, difference) -> files.put(port.name(), json(difference)));
    return Json.object(
        "file",
        file,
        "passed",
        passed,
        "generated",
        found.generated(),
        "ports",
        ports,
        "against",
        files);
  }

  private static Map<String, @Nullable Object> json(Check check) {
    Map<String, @Nullable Object> fields =
        Json.object(
            "status", word(check.status()), "rows", check.rows(), "reference", check.reference());
    if (!check.detail().isEmpty()) {
      fields.put("detail", check.detail());
    }
    Counterexample example = check.counterexample();
    if (example != null) {
      Map<String, Object> input = new LinkedHashMap<>();
      example.input().tables().forEach((name, rows) -> input.put(name, json(rows)));
      fields.put("input", input);
      fields.putAll(json(example.difference()));
    }
    return fields;
  }

  private static Map<String, @Nullable Object> json(Difference difference) {
    return Json.object("missing", json(difference.missing()), "extra", json(difference.extra()));
  }

  /** Every row, with each value as text, so that no digit is lost. */
  private static Map<String, @Nullable Object> json(Rows rows) {
    return Json.object(
        "columns",
        rows.names(),
        "rows",
        rows.rows().stream()
            .map(
                row -> row.stream().map(value -> value == null ? null : Cells.text(value)).toList())
            .toList());
  }
}
