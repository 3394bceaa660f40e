package dev.tenon.importer;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Limits;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** Turns other tools' files into specs. Immutable. */
public final class Importer {
  private static final Pattern WORKFLOW = Pattern.compile("(?is).+\\.(yxmd|yxmc|yxwz)");
  private static final Pattern ARCHIVE = Pattern.compile("(?is).+\\.yxzp");
  private static final Pattern JSON = Pattern.compile("(?is).+\\.json");
  private static final String PROPHECY_FOLDER = ".prophecy";

  private final Path folder;
  private final @Nullable String dialect;

  private Importer(Path folder, @Nullable String dialect) {
    this.folder = folder;
    this.dialect = dialect;
  }

  /** An importer whose specs belong in that folder: their relative paths start there. */
  public static Importer into(Path folder) {
    return new Importer(folder, null);
  }

  /** This importer, reading the SQL of Prophecy's gems as that dialect. */
  public Importer withDialect(Dialect source) {
    return new Importer(folder, source.name());
  }

  /**
   * Reads an Alteryx {@code .yxmd}, {@code .yxmc}, {@code .yxwz} or {@code .yxzp} file, or a
   * Prophecy {@code .json} file. Nothing is written before {@link Imported#write}.
   */
  public Imported read(Path file) {
    return read(file, stem(file));
  }

  /** As {@link #read(Path)}, with another start for the names of the specs. */
  public Imported read(Path file, String stem) {
    Findings findings = new Findings(file, folder);
    try {
      if (is(WORKFLOW, file)) {
        FileFinder files = FileFinder.beside(file, folder);
        Workflow workflow =
            new WorkflowReader(findings).read(file.toString(), Files.newInputStream(file), files);
        new AlteryxImport(workflow, stem, files, findings).run();
      } else if (is(ARCHIVE, file)) {
        Archive.read(file, stem, findings);
      } else if (is(JSON, file)) {
        new ProphecyImport(file, bytes(file), stem, dialect, findings).run();
      } else {
        throw new TenonException(
            ErrorCode.INVALID_WORKFLOW,
            "cannot import "
                + file
                + "; give an Alteryx .yxmd, .yxmc, .yxwz or .yxzp file, or a Prophecy .json file");
      }
    } catch (NoSuchFileException e) {
      throw new TenonException(ErrorCode.FILE_ACCESS, "no file " + file + "; check the path", e);
    } catch (IOException e) {
      throw new TenonException(
          ErrorCode.FILE_ACCESS, "cannot read " + file + "; check that it is a readable file", e);
    }
    return findings.toImported();
  }

  /** What the names of the file's specs start with. */
  public static String stem(Path file) {
    Path whole = file.toAbsolutePath().normalize();
    int count = whole.getNameCount();
    // Every Spark pipeline is stored as NAME/code/.prophecy/FIXED_NAME.json.
    if (count > 3 && whole.subpath(count - 3, count - 1).equals(Path.of("code", PROPHECY_FOLDER))) {
      return whole.getName(count - 4).toString();
    }
    return name(file).replaceFirst("(?<=.)\\.[^.]*$", "");
  }

  /**
   * The stem of each file. Where files of one folder differ in their extension alone, all but a
   * {@code .yxmd} add that, as in {@code sales_yxzp}.
   */
  public static Map<Path, String> stems(Collection<Path> files) {
    Map<Path, Long> namesakes =
        files.stream()
            .collect(Collectors.groupingBy(Importer::withoutExtension, Collectors.counting()));
    Map<Path, String> stems = new LinkedHashMap<>();
    for (Path file : files) {
      String extension = FilenameUtils.getExtension(name(file)).toLowerCase(Locale.ROOT);
      boolean yields =
          namesakes.getOrDefault(withoutExtension(file), 0L) > 1 && !extension.equals("yxmd");
      stems.put(file, yields ? stem(file) + "_" + extension : stem(file));
    }
    return stems;
  }

  private static Path withoutExtension(Path file) {
    return file.toAbsolutePath().normalize().resolveSibling(stem(file).toLowerCase(Locale.ROOT));
  }

  /** The folder's Alteryx files, and its Prophecy files that have a Join gem, at any depth. */
  public static List<Path> find(Path root) throws IOException {
    List<Path> found = new ArrayList<>();
    Path start = root.toRealPath();
    Files.walkFileTree(
        start,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            // Prophecy keeps a second copy of each pipeline in resolved_pipelines.
            boolean unwanted =
                (name(folder).startsWith(".") && !name(folder).equals(PROPHECY_FOLDER))
                    || name(folder).equals("resolved_pipelines");
            return unwanted && !folder.equals(start)
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (!name(file).startsWith(".")
                && (is(WORKFLOW, file) || is(ARCHIVE, file) || (is(JSON, file) && hasGem(file)))) {
              found.add(root.resolve(start.relativize(file)));
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) {
            // Reading it fails in turn, and is reported without stopping the other files.
            found.add(root.resolve(start.relativize(file)));
            return FileVisitResult.CONTINUE;
          }
        });
    Collections.sort(found);
    return found;
  }

  private static boolean hasGem(Path file) {
    try {
      return Files.size(file) <= Limits.WORKFLOW && ProphecyImport.mentionsJoin(bytes(file));
    } catch (IOException e) {
      return true;
    }
  }

  static boolean isWorkflow(String name) {
    return WORKFLOW.matcher(name).matches();
  }

  private static boolean is(Pattern kind, Path file) {
    return kind.matcher(name(file)).matches();
  }

  private static String name(Path file) {
    return String.valueOf(file.getFileName());
  }

  private static byte[] bytes(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return bytes(file.toString(), in, Limits.WORKFLOW);
    }
  }

  static byte[] bytes(String name, InputStream in, int most) throws IOException {
    byte[] bytes = in.readNBytes(most + 1);
    if (bytes.length > most) {
      throw new TenonException(
          ErrorCode.LIMIT_EXCEEDED,
          name + " is over the limit of 64 MB of workflow text, unpacked; split the workflow");
    }
    return bytes;
  }
}
