package dev.tenon.app.cli;

import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Searches a folder that was given in place of a file. */
final class Folders {
  private static final Set<String> NOT_MODELS = Set.of("macros", "dbt_packages", "target");

  private Folders() {}

  /**
   * The files at any depth whose names match, sorted; hidden files and folders are left out, and so
   * are a dbt project's macros, packages and build output.
   */
  static List<Path> find(Path root, Pattern names) throws IOException {

    List<Path> found = new ArrayList<>();
    Files.walkFileTree(
        root,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            boolean unwanted = name(folder).startsWith(".") || isBesideDbtModels(folder);
            return unwanted && !folder.equals(root)
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (!name(file).startsWith(".") && names.matcher(name(file)).matches()) {
              found.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) {
            // Reading it fails in turn, and is reported without stopping the other files.
            if (!(e instanceof FileSystemLoopException)) {
              found.add(file);
            }
            return FileVisitResult.CONTINUE;
          }
        });
    Collections.sort(found);
    return found;
  }

  private static boolean isBesideDbtModels(Path folder) {
    return NOT_MODELS.contains(name(folder))
        && Files.exists(folder.resolveSibling("dbt_project.yml"));
  }

  /** The one spelling of a path by which it is compared with others. */
  static Path absolute(Path path) {
    return path.toAbsolutePath().normalize();
  }

  private static String name(Path path) {
    return String.valueOf(path.getFileName());
  }
}
