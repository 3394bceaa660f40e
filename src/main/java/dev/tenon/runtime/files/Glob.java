package dev.tenon.runtime.files;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.runtime.duckdb.DuckDbEngine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Objects;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.commons.io.FilenameUtils;

/** A path with wildcards: a folder that has none, and a pattern below it. */
public final class Glob {
  private final Path folder;
  private final PathMatcher matcher;
  private final int depth;

  private Glob(Path pattern) {
    Path fixed = pattern;
    while (fixed != null && hasWildcard(fixed) && !Files.isDirectory(fixed)) {
      fixed = fixed.getParent();
    }
    folder = fixed == null ? Path.of("") : fixed;
    Path rest = pattern.subpath(fixed == null ? 0 : fixed.getNameCount(), pattern.getNameCount());
    String text = rest.toString().replace(pattern.getFileSystem().getSeparator(), "/");
    depth = text.contains("**") ? Integer.MAX_VALUE : rest.getNameCount();
    try {
      // As in a shell, ** may stand for no folder at all.
      matcher = pattern.getFileSystem().getPathMatcher("glob:" + text.replace("**/", "{**/,}"));
    } catch (PatternSyntaxException e) {
      throw new TenonException(ErrorCode.FILE_ACCESS, "no file " + pattern + "; check the path", e);
    }
  }

  private static boolean hasWildcard(Path path) {
    return path.toString().chars().anyMatch(c -> "*?[{".indexOf(c) >= 0);
  }

  static boolean isPattern(Path path) {
    return hasWildcard(path) && !Files.exists(path);
  }

  public static boolean findsAny(Path pattern) throws IOException {
    return Files.exists(pattern) || (isPattern(pattern) && !new Glob(pattern).find().isEmpty());
  }

  /** The file itself, or the files that match in order of name, but for hidden and lock files. */
  public static List<Path> files(Path pattern) throws IOException {
    if (Files.isDirectory(pattern)) {
      throw new TenonException(
          ErrorCode.FILE_ACCESS,
          "%s is a folder; name a file, or several as in '%s/*.csv'".formatted(pattern, pattern));
    }
    if (Files.exists(pattern)) {
      return List.of(pattern);
    }
    List<Path> found = isPattern(pattern) ? new Glob(pattern).find() : List.of();
    if (found.isEmpty()) {
      throw new TenonException(
          ErrorCode.FILE_ACCESS,
          (isPattern(pattern) ? "no file matches " : "no file ") + pattern + "; check the path");
    }
    return found;
  }

  private List<Path> find() throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> all = Files.walk(folder, depth, FileVisitOption.FOLLOW_LINKS)) {
      return all.filter(path -> Files.isRegularFile(path) && matches(folder.relativize(path)))
          .sorted()
          .toList();
    } catch (UncheckedIOException e) {
      throw Objects.requireNonNull(e.getCause());
    }
  }

  private boolean matches(Path relative) {
    return matcher.matches(relative)
        && StreamSupport.stream(relative.spliterator(), false)
            .map(Path::toString)
            .noneMatch(name -> name.startsWith(".") || name.startsWith("~$"));
  }

  /** The file's name, with the folders that the pattern's wildcards stand for. */
  static String below(Path pattern, Path file) {
    return FilenameUtils.separatorsToUnix(
        String.valueOf(
            isPattern(pattern) ? new Glob(pattern).folder.relativize(file) : file.getFileName()));
  }

  /** Whether a file written at that place would be among those that the pattern finds. */
  static boolean wouldFind(Path pattern, Path file) throws IOException {
    if (!isPattern(pattern)) {
      return false;
    }
    Glob glob = new Glob(pattern);
    Path folder = glob.folder.toRealPath();
    Path real = file.toFile().getCanonicalFile().toPath();
    return real.startsWith(folder) && glob.matches(folder.relativize(real));
  }

  /** A string literal by which DuckDB, which has wildcards of its own, finds just this file. */
  static String forDuckDb(Path file) throws IOException {
    return DuckDbEngine.text(file.toRealPath().toString().replaceAll("[\\[*?]", "[$0]"));
  }
}
