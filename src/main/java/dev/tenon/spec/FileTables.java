package dev.tenon.spec;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Names the tables that files compile to, so that two files never become one table. */
final class FileTables {
  /** What a file input reads, however its path is spelt. */
  private record Origin(Path path, @Nullable String sheet) {
    static Origin of(Source.File file, JoinSpec holder) {
      return new Origin(
          holder.resolve(file.path()).toAbsolutePath().normalize(), file.options().sheet());
    }

    String fileName() {
      return String.valueOf(path.getFileName());
    }
  }

  private FileTables() {}

  /** As in jan_orders and feb_orders, for jan/orders.csv and feb/orders.csv. */
  static String name(Source.File file, JoinSpec holder) {
    String stem = file.tableName();
    List<Source.File> namesakes =
        files(holder.inputs()).filter(other -> other.tableName().equalsIgnoreCase(stem)).toList();
    if (namesakes.size() < 2) {
      return stem;
    }
    Origin own = Origin.of(file, holder);
    List<Origin> origins =
        namesakes.stream().map(each -> Origin.of(each, holder)).distinct().toList();
    List<String> parts = new ArrayList<>();
    for (int depth = sharedFolders(origins); depth < own.path.getNameCount() - 1; depth++) {
      parts.add(own.path.getName(depth).toString());
    }
    boolean sameFileName =
        origins.stream().allMatch(each -> each.fileName().equals(own.fileName()));
    parts.add(sameFileName ? stem : own.fileName());
    if (own.sheet != null
        && origins.stream().filter(each -> each.path.equals(own.path)).count() > 1) {
      parts.add(own.sheet);
    }
    return origins.size() < 2 ? stem : String.join("_", parts).replaceAll("[.*?]", "_");
  }

  private static int sharedFolders(List<Origin> origins) {
    Path shared = origins.get(0).path.getParent();
    for (Origin origin : origins) {
      while (shared != null && !origin.path.startsWith(shared)) {
        shared = shared.getParent();
      }
    }
    return shared == null ? 0 : shared.getNameCount();
  }

  private static Stream<Source.File> files(List<Input> inputs) {
    return inputs.stream()
        .map(Input::source)
        .flatMap(
            source ->
                source instanceof Source.Union union
                    ? files(union.inputs())
                    : source instanceof Source.File file ? Stream.of(file) : Stream.empty());
  }
}
