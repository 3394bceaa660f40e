package dev.tenon.importer;

import com.google.common.base.Suppliers;
import java.io.File;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Finds the data files and macros that a workflow names. */
interface FileFinder {
  /**
   * A file.
   *
   * @param path as a spec in the output folder names it
   * @param content null if the file is not there
   * @param member its name in the archive, if it has to be unpacked
   * @param moved whether it was found by its name, and not where the workflow says
   */
  record Located(
      String path,
      @Nullable IOSupplier<InputStream> content,
      @Nullable String member,
      boolean moved) {
    Located asMoved() {
      return new Located(path, content, member, true);
    }

    boolean isGlob() {
      return path.matches(".*[*?][^/]*");
    }
  }

  /** Finds a path as the workflow has it, with either kind of slash. */
  Located locate(String written);

  /** The files of a workflow on disk: where it says, or else by name in the folders beside it. */
  static FileFinder beside(Path workflow, Path folder) {
    Supplier<Namesakes> nearby =
        Suppliers.memoize(() -> Namesakes.under(workflow.toAbsolutePath().resolveSibling(".")));
    return written -> {
      Located stated = asStated(written, workflow, folder);
      String found =
          stated.content() != null || stated.isGlob() ? null : nearby.get().closest(written);
      return found == null ? stated : asStated(found, workflow, folder).asMoved();
    };
  }

  private static Located asStated(String written, Path workflow, Path folder) {
    String path = written.replace('\\', '/');
    // Merely looking at a network path would contact its host.
    if (path.startsWith("//") || (path.matches("[A-Za-z]:.*") && File.separatorChar == '/')) {
      return new Located(path, null, null, false);
    }
    boolean glob = path.matches(".*[*?][^/]*");
    String last = glob ? FilenameUtils.getName(path) : "";
    Path given = Path.of(path.substring(0, path.length() - last.length()));
    Path file = workflow.toAbsolutePath().resolveSibling(given).normalize();
    Path rebased =
        given.isAbsolute() ? given : folder.toAbsolutePath().normalize().relativize(file);
    String start = FilenameUtils.separatorsToUnix(rebased.toString());
    return new Located(
        glob && !start.isEmpty() ? start + "/" + last : start + last,
        !glob && Files.isRegularFile(file) ? () -> Files.newInputStream(file) : null,
        null,
        false);
  }

  /** The files of a workflow in an archive; what the archive lacks is looked for beside it. */
  static FileFinder packed(
      Path archive,
      Path folder,
      ZipFile zip,
      Map<String, ZipEntry> members,
      String workflow,
      String unpacked) {
    Namesakes packed = Namesakes.of(members.keySet());
    FileFinder outside = beside(archive, folder);
    return written -> {
      boolean relative = !written.matches("(?s)[/\\\\].*");
      String inside = relative ? Archive.inside(FilenameUtils.getPath(workflow) + written) : null;
      boolean asStated = inside != null && members.containsKey(inside);
      String name = asStated ? inside : packed.closest(written);
      ZipEntry entry = name == null ? null : members.get(name);
      Located onDisk = asStated ? null : outside.locate(written);
      if (entry == null || (onDisk != null && onDisk.content() != null && !onDisk.moved())) {
        return Objects.requireNonNull(onDisk);
      }
      return new Located(
          unpacked + "/" + Archive.inside(entry.getName()),
          () -> zip.getInputStream(entry),
          entry.getName(),
          !asStated);
    };
  }
}
