package dev.tenon.app.cli;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.importer.Imported;
import dev.tenon.importer.Importer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Turns other tools' files into specs, and says what those still need. */
@Command(name = "import", description = "Turn Alteryx workflows and Prophecy projects into specs.")
final class ImportCommand extends TenonCommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description =
          "A .yxmd, .yxmc, .yxwz or .yxzp file, a Prophecy .json file, or a folder of them.")
  private List<Path> arguments = new ArrayList<>();

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "Write DIR/STEM_TOOLID.join.yaml for each join.")
  private Path out = Path.of("");

  @Option(
      names = "--from",
      paramLabel = "DIALECT",
      description =
          "The dialect of a Prophecy project's SQL; by default, the one that its file shows.")
  private @Nullable String from;

  @Option(names = "--force", description = "Replace files in DIR.")
  private boolean force;

  /** The file that each output came from, by a name that ignores case as many file systems do. */
  private final Map<String, Path> written = new HashMap<>();

  @Override
  void run(Report report) {
    Importer importer =
        from == null ? Importer.into(out) : Importer.into(out).withDialect(Dialect.of(from));
    Map<Path, Path> files = new LinkedHashMap<>();
    for (Path argument : arguments) {
      report.attempt(
          argument.toString(),
          () ->
              filesOf(argument)
                  .forEach(file -> files.putIfAbsent(file.toAbsolutePath().normalize(), file)));
    }
    Map<Path, String> stems = Importer.stems(files.values());
    Map<String, List<Path>> byStem =
        files.values().stream().collect(Collectors.groupingBy(file -> key(stems.get(file))));
    for (Path file : files.values()) {
      String stem = Objects.requireNonNull(stems.get(file));
      List<Path> sameStem = byStem.getOrDefault(key(stem), List.of());
      report.attempt(
          file.toString(),
          () -> {
            sameStem.forEach(other -> checkDistinct(file, other, "the stem " + stem));
            Imported imported = importer.read(file, stem);
            imported
                .paths()
                .forEach(
                    path ->
                        checkDistinct(
                            file, written.getOrDefault(key(path), file), "the output " + path));
            imported.write(force);
            imported.paths().forEach(path -> written.put(key(path), file));
            show(file, imported, report);
          });
    }
  }

  private static List<Path> filesOf(Path argument) throws IOException {
    if (!Files.isDirectory(argument)) {
      return List.of(argument);
    }
    List<Path> found = Importer.find(argument);
    if (found.isEmpty()) {
      throw new TenonException(
          ErrorCode.FILE_ACCESS,
          "the folder has no Alteryx file, and no Prophecy file with a Join gem");
    }
    return found;
  }

  private static String key(@Nullable Object name) {
    return String.valueOf(name).toLowerCase(Locale.ROOT);
  }

  private static void checkDistinct(Path file, Path other, String shared) {
    if (!other.equals(file)) {
      throw new TenonException(
          ErrorCode.DUPLICATE_NAME,
          other + " also has " + shared + "; rename one, or import it to another folder");
    }
  }

  private static void show(Path file, Imported imported, Report report) {
    int count = imported.specs().size();
    report.text(
        file
            + ": "
            + (count == 0 ? "no join to import" : count + (count == 1 ? " spec" : " specs")));
    for (Imported.Spec spec : imported.specs()) {
      report.text("  wrote " + spec.path() + " (" + spec.tool() + ")");
    }
    imported.dataFiles().forEach(path -> report.text("  unpacked " + path));
    for (Imported.Needed needed : imported.needed()) {
      report.text("  needs --input " + needed.name() + "=FILE: " + needed.what());
    }
    for (Imported.Note note : imported.notes()) {
      report.text(
          "  note: "
              + (note.toolId().isEmpty() ? "" : "tool " + note.toolId() + ": ")
              + note.message());
    }
    report.json(
        Json.object(
            "file",
            file.toString(),
            "specs",
            imported.specs().stream()
                .map(
                    spec ->
                        Json.object(
                            "path",
                            spec.path().toString(),
                            "tool",
                            spec.tool(),
                            "id",
                            spec.toolId()))
                .toList(),
            "unpacked",
            imported.dataFiles().stream().map(Path::toString).toList(),
            "needed",
            imported.needed().stream()
                .map(each -> Json.object("name", each.name(), "what", each.what()))
                .toList(),
            "notes",
            imported.notes().stream()
                .map(each -> Json.object("id", each.toolId(), "message", each.message()))
                .toList()));
  }
}
