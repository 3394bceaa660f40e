package dev.tenon.app.editor;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.engine.DuckDbOptions;
import dev.tenon.files.DataFiles;
import dev.tenon.run.Session;
import dev.tenon.run.SessionOptions;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.Source;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * What the editor may touch: one folder, and the spec that it opened with the files that it names.
 */
final class Confinement {
  private static final int DEEPEST_LISTED = 4;
  private static final int MOST_LISTED = 1000;
  private static final int MOST_VISITED = 50_000;

  private final Path folder;
  private final Set<Path> named = new HashSet<>();

  Confinement(Path folder, JoinSpec opened, List<Path> readable) throws IOException {
    this.folder = folder.toRealPath();
    readable.forEach(this::allow);
    if (opened.file() != null) {
      named.add(real(opened.file()));
    }
    forEachPath(opened, new HashSet<>(), this::allow);
  }

  private void allow(Path pattern) {
    // A folder named by mistake would open all that is in it.
    if (!Files.isDirectory(pattern)) {
      named.add(real(pattern));
      try {
        DataFiles.find(pattern).forEach(file -> named.add(real(file)));
      } catch (IOException | TenonException e) {
        return; // The page shows why, when it comes to read that input.
      }
    }
  }

  Path folder() {
    return folder;
  }

  /** A session whose engine holds SQL to the same limit, and may use those folders too. */
  Session openSession(List<Path> outputs) {
    List<Path> all = new ArrayList<>(List.of(folder));
    all.addAll(named);
    all.addAll(outputs);
    DuckDbOptions confined = DuckDbOptions.DEFAULT.withConfinement(all);
    return Session.open(SessionOptions.DEFAULT.withDuckDb(confined).withFileGuard(this::checkFile));
  }

  /** Refuses a spec that reads anything else, before it is known whether that exists. */
  void checkReads(JoinSpec spec) {
    forEachPath(spec, new HashSet<>(), this::checkFile);
  }

  void checkFile(Path path) {
    if (!named.contains(real(path)) && !isInFolder(path)) {
      throw outside(path);
    }
  }

  boolean isInFolder(Path path) {
    return real(path).startsWith(folder);
  }

  TenonException outside(Path path) {
    return new TenonException(
        ErrorCode.FILE_ACCESS,
        "%s leads outside %s; start the editor in a folder that holds it"
            .formatted(path.getFileName(), folder));
  }

  /** Where a path leads once links are followed, as far as it exists. */
  static Path real(Path path) {
    Path absolute = path.toAbsolutePath();
    for (Path known = absolute; known != null; known = known.getParent()) {
      if (Files.exists(known)) {
        try {
          Path real = known.toRealPath();
          int depth = known.getNameCount();
          return depth == absolute.getNameCount()
              ? real
              : real.resolve(absolute.subpath(depth, absolute.getNameCount())).normalize();
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    }
    return absolute.normalize();
  }

  /** Shows each file that the spec reads to the visitor, a nested spec before it is opened. */
  private static void forEachPath(JoinSpec spec, Set<Path> seen, Consumer<Path> visitor) {
    spec.inputs().forEach(input -> forEachPath(input.source(), spec, seen, visitor));
  }

  private static void forEachPath(
      Source source, JoinSpec holder, Set<Path> seen, Consumer<Path> visitor) {
    if (source instanceof Source.File file) {
      visitor.accept(holder.resolve(file.path()));
    } else if (source instanceof Source.Union union) {
      union.inputs().forEach(input -> forEachPath(input.source(), holder, seen, visitor));
    } else if (source instanceof Source.Inline inline) {
      forEachPath(inline.spec(), seen, visitor);
    } else if (source instanceof Source.From from) {
      Path path = holder.resolve(from.path());
      visitor.accept(path);
      // Its own paths start from the folder that it was named in, which a link to it need not
      // share.
      if (seen.add(real(path.resolveSibling(".")).resolve(String.valueOf(path.getFileName())))) {
        readable(path).ifPresent(nested -> forEachPath(nested, seen, visitor));
      }
    }
  }

  /** A spec that cannot be read names no files. Planning reports it. */
  private static Optional<JoinSpec> readable(Path file) {
    try {
      return Optional.of(JoinSpec.read(file));
    } catch (TenonException e) {
      return Optional.empty();
    }
  }

  /**
   * The data files near the top of the folder, nearest first, as a spec in {@code from} names them.
   */
  List<String> dataFiles(Path from) {
    List<String> found = new ArrayList<>();
    Deque<Path> pending = new ArrayDeque<>(List.of(folder));
    for (int visited = 0;
        !pending.isEmpty() && visited < MOST_VISITED && found.size() < MOST_LISTED;
        visited++) {
      Path path = pending.remove();
      if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
        if (path.getNameCount() - folder.getNameCount() < DEEPEST_LISTED) {
          pending.addAll(children(path));
        }
      } else if (isDataFile(path)) {
        found.add(relative(from, path));
      }
    }
    return found;
  }

  private static List<Path> children(Path parent) {
    String[] names = Objects.requireNonNullElse(parent.toFile().list(), new String[0]);
    return Arrays.stream(names)
        .filter(name -> !name.startsWith(".") && !name.startsWith("~$"))
        .sorted()
        .map(parent::resolve)
        .toList();
  }

  private boolean isDataFile(Path path) {
    String name = String.valueOf(path.getFileName());
    return DataFiles.isDataFileName(name)
        && !name.endsWith(".join.json")
        && Files.isRegularFile(path)
        && isInFolder(path);
  }

  static String relative(Path from, Path to) {
    return from.relativize(to).toString().replace(File.separatorChar, '/');
  }
}
