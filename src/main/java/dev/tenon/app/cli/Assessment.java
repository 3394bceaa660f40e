package dev.tenon.app.cli;

import dev.tenon.Draft;
import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.dialect.Dialect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** How a folder's files fare on one target. */
final class Assessment {
  /** One kind of cause: the files that have it, and the first place. */
  private record Blocker(String subject, Set<String> files, String file, Diagnostic first) {}

  private final Dialect target;
  private final Report report;
  private final Map<String, Blocker> blockers = new TreeMap<>();

  /** The subjects that block each file that does not translate. */
  private final Map<String, Set<String>> blocked = new LinkedHashMap<>();

  private int files;

  Assessment(Dialect target, Report report) {
    this.target = target;
    this.report = report;
  }

  void add(String file, List<Draft.Cause> causes) {
    files++;
    for (Draft.Cause cause : causes) {
      blocked.computeIfAbsent(file, name -> new TreeSet<>()).add(cause.subject());
      blockers
          .computeIfAbsent(
              cause.subject(),
              subject -> new Blocker(subject, new HashSet<>(), file, cause.problem()))
          .files()
          .add(file);
    }
    if (report.isJson()) {
      report.json(
          Json.object(
              "file",
              file,
              "dialect",
              target.name(),
              "translates",
              causes.isEmpty(),
              "causes",
              causes.stream().map(Assessment::describe).toList()));
    }
  }

  private static Map<String, @Nullable Object> describe(Draft.Cause cause) {
    Diagnostic problem = OptionHints.addedTo(cause.problem());
    Map<String, @Nullable Object> fields = Json.object("cause", cause.subject());
    fields.putAll(Json.problem(problem.code().id(), problem.message(), problem.at()));
    return fields;
  }

  /** Prints the causes, each next the one that frees most files once those above it are gone. */
  void finish() {
    if (files == 0) {
      return;
    }
    int translated = files - blocked.size();
    blocked.forEach(
        (file, subjects) -> report.text(Terminal.cell(file + ": " + String.join("; ", subjects))));
    List<List<Object>> rows = new ArrayList<>();
    List<Map<String, @Nullable Object>> ranking = new ArrayList<>();
    for (int total = translated; !blockers.isEmpty(); ) {
      Blocker next =
          Collections.max(
              blockers.values(),
              Comparator.comparingInt(this::frees)
                  .thenComparingInt(blocker -> blocker.files().size()));
      int frees = frees(next);
      total += frees;
      String place = next.file() + (next.first().at().isKnown() ? ":" + next.first().line() : "");
      String options = OptionHints.options(next.first());
      rows.add(
          List.of(
              next.subject(),
              next.files().size(),
              frees,
              total,
              StringUtils.abbreviate(place, place.length(), Terminal.WIDEST_CELL),
              options));
      ranking.add(
          Json.object(
              "cause",
              next.subject(),
              "files",
              next.files().size(),
              "frees",
              frees,
              "total",
              total,
              "first",
              place,
              "options",
              options));
      blockers.remove(next.subject());
      next.files()
          .forEach(file -> Objects.requireNonNull(blocked.get(file)).remove(next.subject()));
    }
    if (!rows.isEmpty()) {
      report.text(
          Terminal.table(List.of("cause", "files", "frees", "total", "first at", "option"), rows));
    }
    report.text(
        String.format(
            Locale.ROOT,
            "To %s: %,d of %s translated",
            target,
            translated,
            Terminal.count(files, "file")));
    report.json(
        Json.object(
            "dialect",
            target.name(),
            "files",
            files,
            "translated",
            translated,
            "ranking",
            ranking));
  }

  private int frees(Blocker blocker) {
    return (int)
        blocker.files().stream()
            .filter(file -> blocked.getOrDefault(file, Set.of()).size() == 1)
            .count();
  }
}
