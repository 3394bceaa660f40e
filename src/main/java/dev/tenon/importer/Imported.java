package dev.tenon.importer;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.JoinSpec;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.apache.commons.io.file.PathUtils;

/** What one file gave: its specs, and what they still need. */
public final class Imported {
  /**
   * One spec.
   *
   * @param tool what it was made from, such as {@code Join}
   * @param toolId that tool's id in its file
   * @param path where it belongs
   */
  public record Spec(String tool, String toolId, Path path, JoinSpec spec) {}

  /**
   * An input to supply before the specs that read it can run.
   *
   * @param name the name under which to supply it, as to {@code Tenon.withInput}
   * @param what the rows that it stands for
   */
  public record Needed(String name, String what) {}

  /** Something to know about one tool: it was left out, is unfinished, or rests on a default. */
  public record Note(String toolId, String message) {}

  private final Path source;
  private final Path folder;
  private final List<Spec> specs;
  private final List<Needed> needed;
  private final List<Note> notes;
  private final Map<Path, String> members;
  private final Map<Path, String> texts;

  Imported(
      Path source,
      Path folder,
      List<Spec> specs,
      List<Needed> needed,
      List<Note> notes,
      Map<Path, String> members,
      Map<Path, String> texts) {
    this.source = source;
    this.folder = folder;
    this.specs = List.copyOf(specs);
    this.needed = List.copyOf(needed);
    this.notes = List.copyOf(notes);
    this.members = new TreeMap<>(members);
    this.texts = new TreeMap<>(texts);
  }

  /** The specs, each after those that it reads. */
  public List<Spec> specs() {
    return specs;
  }

  public List<Needed> needed() {
    return needed;
  }

  public List<Note> notes() {
    return notes;
  }

  /** Where the data goes that the specs read: members of an archive, and large Text Inputs. */
  public List<Path> dataFiles() {
    return Stream.concat(members.keySet().stream(), texts.keySet().stream()).toList();
  }

  /** Every file that {@link #write} makes. */
  public List<Path> paths() {
    return Stream.concat(dataFiles().stream(), specs.stream().map(Spec::path)).toList();
  }

  /**
   * Writes the specs and data files. None is put in place before all are complete.
   *
   * @param replace whether files that are already there may be replaced
   */
  public void write(boolean replace) throws IOException {
    List<Path> targets = paths();
    if (targets.isEmpty()) {
      return;
    }
    targets.forEach(target -> checkFree(target, replace));
    Files.createDirectories(folder);
    Path drafts = Files.createTempDirectory(folder, ".tenon-");
    try {
      Map<Path, Path> drafted = new LinkedHashMap<>();
      targets.forEach(target -> drafted.put(target, drafts.resolve("draft" + drafted.size())));
      unpack(drafted);
      for (Map.Entry<Path, String> text : texts.entrySet()) {
        Files.writeString(Objects.requireNonNull(drafted.get(text.getKey())), text.getValue());
      }
      for (Spec spec : specs) {
        Files.writeString(Objects.requireNonNull(drafted.get(spec.path())), spec.spec().toYaml());
      }
      for (Map.Entry<Path, Path> file : drafted.entrySet()) {
        Files.createDirectories(Objects.requireNonNull(file.getKey().toAbsolutePath().getParent()));
        Files.move(file.getValue(), file.getKey(), StandardCopyOption.REPLACE_EXISTING);
      }
    } finally {
      PathUtils.deleteDirectory(drafts);
    }
  }

  private void checkFree(Path target, boolean replace) {
    for (Path above = target.getParent();
        above != null && !above.equals(folder);
        above = above.getParent()) {
      if (Files.isSymbolicLink(above)) {
        throw new TenonException(
            ErrorCode.OUTPUT_EXISTS,
            above + " is a link, which could lead outside " + folder + "; remove it");
      }
    }
    if (Files.isDirectory(target, LinkOption.NOFOLLOW_LINKS)) {
      throw new TenonException(ErrorCode.OUTPUT_EXISTS, target + " is a folder; move it away");
    }
    if (!replace && Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
      throw new TenonException(
              ErrorCode.OUTPUT_EXISTS, target + " already exists; allow it to be replaced")
          .fixedBy(Setting.OVERWRITE.any());
    }
  }

  private void unpack(Map<Path, Path> drafted) throws IOException {
    if (members.isEmpty()) {
      return;
    }
    try (ZipFile zip = Archive.open(source)) {
      for (Map.Entry<Path, String> member : members.entrySet()) {
        try (InputStream in = zip.getInputStream(zip.getEntry(member.getValue()))) {
          Files.copy(in, Objects.requireNonNull(drafted.get(member.getKey())));
        }
      }
    }
  }
}
