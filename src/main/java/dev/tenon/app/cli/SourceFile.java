package dev.tenon.app.cli;

import dev.tenon.diagnostic.SourceText;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A FILE argument that has been read.
 *
 * @param path null for standard input
 * @param stem its name less {@code .join.yaml}, {@code .join.json} or {@code .sql}
 * @param isSpec whether it is a spec and not SQL
 */
record SourceFile(@Nullable Path path, String stem, boolean isSpec, SourceText source) {
  /** The name that reports show: the path as the user gave it. */
  String name() {
    return source.name();
  }

  /** The folder that its relative paths start from. */
  Path folder() {
    Path parent = path == null ? null : path.getParent();
    return parent == null ? Path.of("") : parent;
  }
}
