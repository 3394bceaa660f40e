package dev.tenon.app.editor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonRawValue;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.files.DataFiles;
import dev.tenon.spec.JoinSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes specs. Each browser tab says which file it has: the one that the editor was
 * started on, or a spec in its folder.
 */
final class SpecFile {
  private static final Pattern SPEC_NAME = Pattern.compile("(?is).+\\.join\\.(ya?ml|json)");
  private static final Pattern COMMENT = Pattern.compile("(^|\\s)#");

  private final Confinement confinement;
  private final @Nullable JoinSpec draft;
  private final @Nullable Path opened;

  /**
   * The file as the page first sees it.
   *
   * @param path from the editor's folder; null until the first save
   * @param revision stands for the file's content; null if there is no file yet
   * @param files the data files on offer
   */
  record State(
      String folder,
      @Nullable String path,
      @Nullable String revision,
      @JsonRawValue @Nullable String spec,
      boolean hasComments,
      List<String> files) {}

  private SpecFile(Confinement confinement, @Nullable Path opened, @Nullable JoinSpec draft) {
    this.confinement = confinement;
    this.opened = opened;
    this.draft = draft;
  }

  static SpecFile open(Path folder, @Nullable Path file) throws IOException {
    if (file == null) {
      return new SpecFile(
          new Confinement(folder, JoinSpec.builder().build(), List.of()), null, null);
    }
    Path path = inRealFolder(folder.resolve(file));
    boolean exists = Files.exists(path);
    if (!exists) {
      requireSpecName(path);
    }
    JoinSpec spec = exists ? JoinSpec.read(path) : JoinSpec.builder().file(path).build();
    return new SpecFile(new Confinement(folder, spec, List.of()), path, null);
  }

  static SpecFile unsaved(Path folder, JoinSpec spec, List<Path> readable) throws IOException {
    return new SpecFile(new Confinement(folder, spec, readable), null, spec);
  }

  private static Path inRealFolder(Path file) {
    return Confinement.real(file.resolveSibling(".")).resolve(String.valueOf(file.getFileName()));
  }

  Confinement confinement() {
    return confinement;
  }

  /** A file that a tab names from the editor's folder, if the editor may use it as a spec. */
  private Path permitted(String name) {
    Path file = inRealFolder(confinement.folder().resolve(name));
    if (file.equals(opened)) {
      confinement.checkFile(file);
    } else if (confinement.isInFolder(file)) {
      requireSpecName(file);
    } else {
      throw confinement.outside(file);
    }
    return file;
  }

  private @Nullable Path pathOf(@Nullable String tabsFile) {
    return tabsFile == null ? opened : permitted(tabsFile);
  }

  /** The file against which the relative paths of a tab's spec are found. */
  Path anchor(@Nullable String tabsFile) {
    return Objects.requireNonNullElse(
        pathOf(tabsFile), confinement.folder().resolve("join.join.yaml"));
  }

  /** The sheets of a data file; none if it is no workbook. */
  List<String> sheets(@Nullable String tabsFile, String dataFile) throws IOException {
    Path file = anchor(tabsFile).resolveSibling(dataFile);
    confinement.checkFile(file);
    return DataFiles.sheetNames(file);
  }

  /** The file as it is on disk now, so that reloading the page picks up a change made elsewhere. */
  synchronized State state(@Nullable String tabsFile) throws IOException {
    Path file = pathOf(tabsFile);
    Path anchor = anchor(tabsFile);
    JoinSpec spec = draft == null ? null : draft.movedTo(anchor);
    String revision = null;
    boolean hasComments = false;
    if (file != null && Files.exists(file)) {
      confinement.checkFile(file);
      SourceText source = SourceText.read(file);
      spec = JoinSpec.parse(source, file);
      revision = revision(source.text());
      // A # inside a value is written back; one in a comment is not.
      hasComments =
          COMMENT.matcher(source.text()).results().count()
              > COMMENT.matcher(spec.toYaml()).results().count();
    }
    return new State(
        confinement.folder().toString(),
        file == null ? null : Confinement.relative(confinement.folder(), file),
        revision,
        spec == null ? null : spec.toJson(),
        hasComments,
        confinement.dataFiles(anchor.resolveSibling(".").normalize()));
  }

  /**
   * Writes the spec, whole or not at all.
   *
   * @param name from the editor's folder
   * @param revision that of the file when the page last read or wrote it
   */
  synchronized State save(
      JoinSpec spec, @Nullable String tabsFile, String name, @Nullable String revision)
      throws IOException {
    Path target = permitted(name);
    // Otherwise the next editor to open this file would take its paths as the user's own choice.
    confinement.checkReads(spec);
    JoinSpec moved = spec.movedTo(target);
    String text = name.toLowerCase(Locale.ROOT).endsWith(".json") ? moved.toJson() : moved.toYaml();
    // Saving the same text again, as a double click does, can overwrite nothing.
    if (!Files.isRegularFile(target)
        || !Arrays.equals(Files.readAllBytes(target), text.getBytes(UTF_8))) {
      write(Confinement.real(target), text, target.equals(pathOf(tabsFile)) ? revision : null);
    }
    return state(name);
  }

  private static void write(Path target, String text, @Nullable String revision)
      throws IOException {
    Files.createDirectories(Objects.requireNonNull(target.getParent()));
    Path draft = target.resolveSibling(".tenon-" + UUID.randomUUID());
    try {
      Files.writeString(draft, text, StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
      if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
        requireUnchanged(target, revision);
        PosixFileAttributeView mode =
            Files.getFileAttributeView(target, PosixFileAttributeView.class);
        if (mode != null) {
          Files.setPosixFilePermissions(draft, mode.readAttributes().permissions());
        }
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static void requireUnchanged(Path file, @Nullable String revision) throws IOException {
    if (revision == null) {
      throw new TenonException(
          ErrorCode.OUTPUT_EXISTS, file.getFileName() + " already exists; choose another name");
    }
    if (!revision.equals(revision(SourceText.read(file).text()))) {
      throw new TenonException(
          ErrorCode.OUTPUT_EXISTS,
          file.getFileName()
              + " has changed on disk since it was opened; save under another name, or reload the page to see that version");
    }
  }

  private static void requireSpecName(Path file) {
    if (!SPEC_NAME.matcher(String.valueOf(file.getFileName())).matches()) {
      throw new TenonException(
          ErrorCode.INVALID_ARGUMENT,
          "a spec cannot be named "
              + file.getFileName()
              + "; end the name with .join.yaml or .join.json");
    }
  }

  private static String revision(String text) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java has SHA-256", e);
    }
  }
}
