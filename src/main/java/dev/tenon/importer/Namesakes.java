package dev.tenon.importer;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/**
 * Files by their names, in any case. A workflow names its files by their paths on its author's
 * machine, and they are usually handed on in a folder beside it.
 */
record Namesakes(Map<String, List<String>> byName) {
  private static final int DEEPEST = 4;
  private static final int MOST_FILES = 50_000;

  static Namesakes of(Collection<String> paths) {
    return new Namesakes(paths.stream().collect(Collectors.groupingBy(path -> parts(path).get(0))));
  }

  /** The files near the top of a folder, but for hidden ones and those behind links to folders. */
  static Namesakes under(Path folder) {
    List<String> files = new ArrayList<>();
    Deque<String> pending = new ArrayDeque<>(List.of(""));
    while (!pending.isEmpty() && files.size() < MOST_FILES) {
      String parent = pending.remove();
      for (String name :
          Objects.requireNonNullElse(folder.resolve(parent).toFile().list(), new String[0])) {
        String path = parent + name;
        if (name.startsWith(".")) {
          continue;
        }
        if (!Files.isDirectory(folder.resolve(path), LinkOption.NOFOLLOW_LINKS)) {
          files.add(path);
        } else if (parts(path).size() < DEEPEST) {
          pending.add(path + "/");
        }
      }
    }
    return of(files);
  }

  /** The file of that name whose path ends most like this one; null if there is none, or a tie. */
  @Nullable String closest(String written) {
    List<String> wanted = parts(written);
    TreeMap<Integer, List<String>> byLikeness = new TreeMap<>();
    for (String path : byName.getOrDefault(wanted.get(0), List.of())) {
      List<String> own = parts(path);
      int same = 0;
      while (same < Math.min(own.size(), wanted.size()) && own.get(same).equals(wanted.get(same))) {
        same++;
      }
      byLikeness.computeIfAbsent(same, unused -> new ArrayList<>()).add(path);
    }
    List<String> best = byLikeness.isEmpty() ? List.of() : byLikeness.lastEntry().getValue();
    return best.size() == 1 ? best.get(0) : null;
  }

  /** The name, then each folder around it, in lower case. */
  private static List<String> parts(String path) {
    List<String> parts =
        Arrays.asList(FilenameUtils.separatorsToUnix(path).toLowerCase(Locale.ROOT).split("/", -1));
    Collections.reverse(parts);
    return parts;
  }
}
