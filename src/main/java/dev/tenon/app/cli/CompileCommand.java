package dev.tenon.app.cli;

import dev.tenon.Draft;
import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.dbt.DbtProject;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.run.FileSchemas;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Writes the SQL of each file's ports for each dialect. */
@Command(name = "compile", description = "Write a join's ports as SQL for a warehouse.")
final class CompileCommand extends TenonCommand {
  /** The paths under DIR that this command writes, with or without {@code --dbt}. */
  private static final Pattern OUTPUT =
      Pattern.compile(
          "([^/]+)/(tests/\\w+_expect|[^/]+[._](out[012]?|rejects[._][^/]+|summary|violations))\\.sql");

  @Parameters(arity = "1..*", paramLabel = "FILE", description = SourceFiles.DESCRIPTION)
  private List<Path> arguments = new ArrayList<>();

  @Option(
      names = "--to",
      required = true,
      split = ",",
      paramLabel = "DIALECT",
      completionCandidates = Dialects.class,
      converter = Dialects.Converter.class,
      description = "${COMPLETION-CANDIDATES}, or the path of a dialect file.")
  private List<Dialect> dialects = new ArrayList<>();

  @Option(
      names = "--port",
      split = ",",
      paramLabel = "PORT",
      description =
          "out, out0, out1, out2, rejects.ALIAS, summary or violations. By default out0 to out2"
              + " for a Simple spec, else out.")
  private List<Port> ports = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Write DIR/DIALECT/STEM.PORT.sql in place of printing.")
  private @Nullable Path out;

  @Option(names = "--dbt", description = "Write dbt models, STEM_PORT.sql, and sources.yml.")
  private boolean dbt;

  @Option(
      names = "--draft",
      description =
          "Also write what is refused, with each untranslated part marked. The status is still 1.")
  private boolean draft;

  @Option(
      names = "--rename",
      paramLabel = "OLD=NEW",
      description = "Change a database, schema or table name. Repeatable.")
  private Map<String, String> renames = new LinkedHashMap<>();

  @Mixin private SourceOptions source = new SourceOptions();

  @Override
  void run(Report report) throws IOException {
    List<Dialect> targets = dialects.stream().distinct().toList();
    if (targets.stream().map(Dialect::name).distinct().count() < targets.size()) {
      throw wrongUsage("two dialects of --to have the same name; rename one in its file");
    }
    if (draft && dbt) {
      throw wrongUsage(
          "--draft and --dbt do not go together; a dbt model needs no --dbt to stay one");
    }
    // A warehouse holds a file's cells in their types, where a run holds their text.
    Tenon tenon = source.tenon().withResolver(new FileSchemas());
    for (var rename : renames.entrySet()) {
      tenon = tenon.withRenamed(rename.getKey(), rename.getValue());
    }
    SourceFiles files = source.files(arguments, this::isEarlierOutput, report).withDistinctStems();
    var output = new CompileOutput(report, out, new OutputFiles(files.paths()));
    if (dbt) {
      writeModels(files, tenon, targets, output, report);
    } else {
      writeQueries(files, tenon, targets, output, report);
    }
    output.finish();
  }

  private void writeQueries(
      SourceFiles files, Tenon tenon, List<Dialect> targets, CompileOutput output, Report report)
      throws IOException {
    source.forEach(
        files,
        file -> {
          JoinPlan plan;
          try {
            plan = source.plan(file, tenon);
          } catch (TenonException unread) {
            for (Dialect target : draft && !file.isSpec() ? targets : List.<Dialect>of()) {
              output.query(
                  file.name(),
                  part(target, Port.OUT),
                  path(file, target, Port.OUT),
                  Draft.of(file.source(), unread).sql(),
                  files.paths().size() * targets.size() == 1);
            }
            throw unread;
          }
          List<Port> wanted = portsOf(plan);
          boolean alone = files.paths().size() * targets.size() * wanted.size() == 1;
          for (Dialect target : targets) {
            for (Port port : wanted) {
              Map<String, String> part = part(target, port);
              report.attempt(
                  file.name(),
                  part,
                  () -> {
                    Draft sql =
                        draft
                            ? plan.draft(target, port)
                            : new Draft(plan.sql(target, port), List.of());
                    output.query(file.name(), part, path(file, target, port), sql.sql(), alone);
                    sql.requireWhole();
                  });
            }
          }
        });
  }

  private void writeModels(
      SourceFiles files, Tenon tenon, List<Dialect> targets, CompileOutput output, Report report)
      throws IOException {
    Map<Dialect, DbtProject> projects = new LinkedHashMap<>();
    for (Dialect target : targets) {
      DbtProject project = new DbtProject(tenon, target);
      Path earlier = out == null ? null : out.resolve(target.name()).resolve(DbtProject.SOURCES);
      if (earlier != null && Files.exists(earlier)) {
        project.keepSources(SourceText.read(earlier));
      }
      projects.put(target, project);
    }
    source.forEach(
        files,
        file -> {
          JoinPlan plan = source.plan(file, tenon);
          projects.forEach(
              (target, project) -> {
                for (Port port : portsOf(plan)) {
                  report.attempt(
                      file.name(),
                      part(target, port),
                      () ->
                          output.dbt(file.name(), target, project.model(file.stem(), plan, port)));
                }
                report.attempt(
                    file.name(),
                    part(target, Port.VIOLATIONS),
                    () -> output.dbt(file.name(), target, project.tests(file.stem(), plan)));
              });
        });
    if (output.count() > 0) {
      for (var project : projects.entrySet()) {
        output.dbt(null, project.getKey(), List.of(project.getValue().sources()));
      }
    }
  }

  private static String path(SourceFile file, Dialect target, Port port) {
    return target + "/" + file.stem() + "." + OutputFiles.safeName(port.name()) + ".sql";
  }

  private List<Port> portsOf(JoinPlan plan) {
    if (ports.isEmpty()) {
      return dbt ? DbtProject.ports(plan) : plan.ports();
    }
    return ports.stream().distinct().toList();
  }

  private boolean isEarlierOutput(Path file) {
    if (out == null || !file.startsWith(Folders.absolute(out))) {
      return false;
    }
    String inside = Folders.absolute(out).relativize(file).toString();
    Matcher output = OUTPUT.matcher(inside.replace(File.separatorChar, '/'));
    return output.matches()
        && (Dialect.names().contains(output.group(1))
            || dialects.stream().anyMatch(target -> target.name().equals(output.group(1))));
  }

  private static Map<String, String> part(Dialect target, Port port) {
    Map<String, String> part = new LinkedHashMap<>();
    part.put("dialect", target.name());
    part.put("port", port.name());
    return part;
  }
}
