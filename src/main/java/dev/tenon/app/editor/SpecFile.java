package dev.tenon.app.editor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonRawValue;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.JoinType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The file being edited. Saving under another name moves the editor to that file. */
final class SpecFile {
  private static final Pattern SPEC_NAME = Pattern.compile("(?is).+\\.join\\.(ya?ml|json)");
  private static final Pattern COMMENT = Pattern.compile("(^|\\s)#");

  private final Confinement confinement;
  private final @Nullable JoinSpec draft;
  private volatile @Nullable Path path;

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
      List<String> files,
      List<String> dialects,
      List<String> sourceDialects,
      List<String> joinTypes) {}

  private SpecFile(Confinement confinement, @Nullable Path path, @Nullable JoinSpec draft) {
    this.confinement = confinement;
    this.path = path;
    this.draft = draft;
  }

  static SpecFile open(Path folder, @Nullable Path file) throws IOException {
    if (file == null) {
      return new SpecFile(new Confinement(folder, JoinSpec.builder().build()), null, null);
    }
    Path path = inRealFolder(folder.resolve(file));
    boolean exists = Files.exists(path);
    if (!exists) {
      requireSpecName(path);
    }
    JoinSpec spec = exists ? JoinSpec.read(path) : JoinSpec.builder().file(path).build();
    return new SpecFile(new Confinement(folder, spec), path, null);
  }

  static SpecFile unsaved(Path folder, JoinSpec spec) throws IOException {
    return new SpecFile(new Confinement(folder, spec), null, spec);
  }

  private static Path inRealFolder(Path file) {
    return Confinement.real(file.resolveSibling(".")).resolve(String.valueOf(file.getFileName()));
  }

  Confinement confinement() {
    return confinement;
  }

  /** The file against which the spec's relative paths are found. */
  Path anchor() {
    Path current = path;
    return current == null ? confinement.folder().resolve("join.join.yaml") : current;
  }

  /** The file as it is on disk now, so that reloading the page picks up a change made elsewhere. */
  synchronized State state() throws IOException {
    Path file = path;
    JoinSpec spec = draft == null ? null : draft.movedTo(anchor());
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
        confinement.dataFiles(anchor().resolveSibling(".").normalize()),
        Dialect.names(),
        Dialect.names().stream().filter(name -> Dialect.of(name).isReadable()).toList(),
        JoinType.portable().stream().map(JoinType::words).toList());
  }

  /**
   * Writes the spec, whole or not at all.
   *
   * @param name from the editor's folder
   * @param revision that of the file when the page last read or wrote it
   */
  synchronized State save(JoinSpec spec, String name, @Nullable String revision)
      throws IOException {
    Path target = inRealFolder(confinement.folder().resolve(name));
    boolean isSameFile = target.equals(path);
    if (isSameFile) {
      confinement.checkFile(target);
    } else if (confinement.isInFolder(target)) {
      requireSpecName(target);
    } else {
      throw confinement.outside(target);
    }
    // Otherwise the next editor to open this file would take its paths as the user's own choice.
    confinement.checkReads(spec);
    JoinSpec moved = spec.movedTo(target);
    String text = name.toLowerCase(Locale.ROOT).endsWith(".json") ? moved.toJson() : moved.toYaml();
    write(Confinement.real(target), text, isSameFile ? revision : null);
    path = target;
    return state();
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
