package dev.tenon.app.cli;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.engine.Engines;
import dev.tenon.files.DataFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The FILE arguments of a command: specs, SQL files, folders of them, and standard input. */
final class SourceFiles {
  /** What a command does with each file. */
  interface Action {
    void accept(SourceFile file) throws IOException, InterruptedException;
  }

  static final String DESCRIPTION =
      "A spec, a .sql file, a folder of them, or - to read standard input.";

  private static final Path STANDARD_INPUT = Path.of("-");
  private static final Pattern IN_FOLDERS = Pattern.compile("(?is).+\\.(join\\.(ya?ml|json)|sql)");
  private static final Pattern NAMED = Pattern.compile("(?is)(.+?)\\.((join\\.)?(ya?ml|json)|sql)");

  /** After comments, a spec opens with a brace and a quoted key, or with a key and a colon. */
  private static final Pattern SPEC_START =
      Pattern.compile("(?:\\s++|#.*+|--.*+)*+(?:\\{\\s*+[\"\\w]|[\"']?\\w++[\"']? *+:)");

  private final Report report;
  private final List<Path> paths = new ArrayList<>();

  /** Lists the files, each once. An argument that names none is reported. */
  SourceFiles(List<Path> arguments, Report report) {
    this(arguments, path -> false, report);
  }

  /**
   * As above, but the search of a folder leaves out the files whose absolute paths pass the test.
   */
  SourceFiles(List<Path> arguments, Predicate<Path> leftOut, Report report) {
    this.report = report;
    Set<Path> seen = new HashSet<>();
    for (Path argument : arguments) {
      report.attempt(
          isUrl(argument) ? null : argument.toString(),
          () -> {
            for (Path path : filesOf(argument, leftOut)) {
              if (seen.add(Folders.absolute(path))) {
                paths.add(path);
              }
            }
          });
    }
  }

  /** The file of a command that takes only one. */
  static SourceFile one(Path argument, Report report) throws IOException {
    List<Path> found = filesOf(argument, path -> false);
    if (found.size() > 1) {
      throw new TenonException(
          ErrorCode.INVALID_ARGUMENT,
          argument + " holds " + found.size() + " files; name one, such as " + found.get(0));
    }
    return read(found.get(0), report);
  }

  Report report() {
    return report;
  }

  List<Path> paths() {
    return List.copyOf(paths);
  }

  /** For a command that names its output by stem: reports and drops files that share one. */
  SourceFiles withDistinctStems() {
    Map<String, List<Path>> byStem = new HashMap<>();
    for (Path path : paths) {
      byStem.computeIfAbsent(stemKey(path), unused -> new ArrayList<>()).add(path);
    }
    paths.removeIf(
        path -> {
          List<Path> twins = byStem.getOrDefault(stemKey(path), List.of());
          if (twins.size() > 1) {
            Path other = twins.get(twins.get(0).equals(path) ? 1 : 0);
            String message =
                other + " has the same stem, " + stem(path) + "; rename one, or use two runs";
            report.fail(path.toString(), new TenonException(ErrorCode.DUPLICATE_NAME, message));
          }
          return twins.size() > 1;
        });
    return this;
  }

  /** Reads each file and acts on it. A failure is reported and does not stop the others. */
  void forEach(Action action) {
    for (Path path : paths) {
      report.attempt(path.toString(), () -> action.accept(read(path, report)));
    }
  }

  static String stem(Path path) {
    if (path.equals(STANDARD_INPUT)) {
      return "stdin";
    }
    String name = String.valueOf(path.getFileName());
    Matcher named = NAMED.matcher(name);
    return named.matches() ? named.group(1) : name;
  }

  /** Many file systems ignore case. */
  private static String stemKey(Path path) {
    return stem(path).toLowerCase(Locale.ROOT);
  }

  private static List<Path> filesOf(Path argument, Predicate<Path> leftOut) throws IOException {
    if (isUrl(argument)) {
      throw new TenonException(
          ErrorCode.INVALID_ARGUMENT,
          "a JDBC URL stands where a FILE should; put its option before it");
    }
    if (!Files.isDirectory(argument)) {
      return List.of(argument);
    }
    List<Path> found = Folders.find(argument, IN_FOLDERS);
    found.removeIf(path -> leftOut.test(Folders.absolute(path)));
    if (found.isEmpty()) {
      throw new TenonException(
          ErrorCode.FILE_ACCESS, "the folder has no .join.yaml, .join.json or .sql file");
    }
    return found;
  }

  /** It is never echoed, since it may hold a password. */
  private static boolean isUrl(Path argument) {
    return Engines.isJdbcUrl(argument.toString());
  }

  private static SourceFile read(Path path, Report report) throws IOException {
    boolean piped = path.equals(STANDARD_INPUT);
    Matcher named = NAMED.matcher(String.valueOf(path.getFileName()));
    if (!named.matches() && DataFiles.isDataFileName(path.toString())) {
      throw new TenonException(
          ErrorCode.INVALID_ARGUMENT,
          "this is a data file, not a spec or SQL; to join two, run tenon join LEFT RIGHT");
    }
    SourceText source = piped ? SourceText.read("-", report.in()) : SourceText.read(path);
    boolean isSpec =
        named.matches()
            ? !named.group(2).equalsIgnoreCase("sql")
            : SPEC_START.matcher(source.text()).lookingAt();
    return new SourceFile(piped ? null : path, stem(path), isSpec, source);
  }
}
