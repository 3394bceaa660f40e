package dev.tenon.runtime.files;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.runtime.FileFaults;
import dev.tenon.runtime.ScratchFolder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Files that are drafted out of sight, and take their places all together or not at all. */
public final class OutputFolder implements AutoCloseable {
  /** A file lock keeps other processes out, and this other threads. */
  private static final Object PUBLISHING = new Object();

  private static final int MOST_LINKS = 40;

  /**
   * One file to write.
   *
   * @param target where it lands once links are followed
   */
  private record Slot(Path file, Path target, Path draft) {
    /** Whether it is a pipe or a device, which is written to and never replaced. */
    boolean isSpecial() {
      return Files.exists(file) && !Files.isRegularFile(file);
    }

    Path backup() {
      return draft.resolveSibling(draft.getFileName() + ".old");
    }
  }

  private final Path folder;
  private final Collection<DataFile> inputs;
  private final Map<String, Slot> slots = new LinkedHashMap<>();

  /** By the folder that each is in. A draft must be on the same disk as its file. */
  private final Map<Path, ScratchFolder> drafts = new LinkedHashMap<>();

  /** Refuses at once if one of the files would replace an input or match an input's glob. */
  public OutputFolder(Path folder, List<String> names, Collection<DataFile> inputs) {
    this.folder = folder;
    this.inputs = inputs;
    try {
      for (String name : names) {
        slots.put(name, slot(folder.resolve(name)));
      }
    } catch (IOException e) {
      close();
      throw cannotWrite(folder, e);
    } catch (TenonException e) {
      close();
      throw e;
    }
    // A killed run left its drafts further up if the folder did not exist yet.
    for (Path above = folder.toAbsolutePath().getParent();
        above != null;
        above = above.getParent()) {
      ScratchFolder.removeAbandoned(above);
    }
  }

  private Slot slot(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new TenonException(
              ErrorCode.OUTPUT_EXISTS, file + " is a folder; remove it or write somewhere else")
          .fixedBy(Setting.OUTPUT.any());
    }
    Path target = file.toAbsolutePath();
    for (int links = 0; Files.isSymbolicLink(target) && links < MOST_LINKS; links++) {
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    for (DataFile input : inputs) {
      input.checkNotOverwrittenBy(file);
    }
    // The folder itself must not appear before its files.
    Path existing = Objects.requireNonNull(target.getParent());
    while (!Files.exists(existing)) {
      existing = Objects.requireNonNull(existing.getParent());
    }
    if (!Files.isDirectory(existing)) {
      throw new TenonException(
              ErrorCode.FILE_ACCESS,
              existing + " is a file, where a folder is needed; write somewhere else")
          .fixedBy(Setting.OUTPUT.any());
    }
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      existing = Path.of(System.getProperty("java.io.tmpdir"));
    }
    return new Slot(
        file,
        target,
        drafts.computeIfAbsent(existing, ScratchFolder::in).path().resolve(slots.size() + ".part"));
  }

  /** Has the file of that name written at a place of its own for now. */
  public <T> T draft(String name, Function<Path, T> writer) {
    Slot slot = Objects.requireNonNull(slots.get(name));
    try {
      return writer.apply(slot.draft);
    } catch (TenonException e) {
      // The user has never heard of the draft.
      throw e.code() != ErrorCode.FILE_ACCESS
          ? e
          : new TenonException(
              e.code(),
              e.diagnostics().get(0).message().replace(slot.draft.toString(), slot.file.toString()),
              e);
    }
  }

  /**
   * Moves every draft to its place, and gives the files.
   *
   * @param run tells this join and its data from others, whose files are removed; null if the
   *     folder is the user's and not one for ports
   * @param notes is told of those files
   */
  public List<Path> publish(@Nullable String run, Consumer<String> notes) {
    synchronized (PUBLISHING) {
      ScratchFolder.uninterrupted(
          () -> {
            try {
              if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
              }
              if (run == null) {
                moveAll();
              } else {
                replacePorts(run, notes);
              }
            } catch (IOException e) {
              throw cannotWrite(folder, e);
            }
          });
    }
    return slots.values().stream().map(Slot::file).toList();
  }

  private void replacePorts(String run, Consumer<String> notes) throws IOException {
    try (PortList list = new PortList(folder)) {
      Map<Path, Boolean> others = list.ofOtherRuns(run);
      for (Map.Entry<String, Slot> slot : slots.entrySet()) {
        others.remove(slot.getValue().file);
        list.add(run, slot.getKey(), slot.getValue().draft);
      }
      // Saved first, so that the next run knows the files of one that is killed among its moves.
      list.save();
      moveAll();
      for (Map.Entry<Path, Boolean> other : others.entrySet()) {
        boolean isInput = false;
        for (DataFile input : inputs) {
          isInput |= input.includes(other.getKey());
        }
        boolean removed = other.getValue() && !isInput && other.getKey().toFile().delete();
        notes.accept(
            other.getKey()
                + " came from another join or other data, and "
                + (removed
                    ? "was removed"
                    : isInput
                        ? "stays as an input"
                        : other.getValue()
                            ? "could not be removed"
                            : "stays, as it has been changed"));
      }
      list.prune();
      list.save();
    }
  }

  private void moveAll() throws IOException {
    List<Slot> moved = new ArrayList<>();
    for (Slot slot : slots.values()) {
      try {
        if (slot.isSpecial()) {
          try (OutputStream out = Files.newOutputStream(slot.file)) {
            Files.copy(slot.draft, out);
          }
        } else {
          keepOld(slot);
          Files.move(slot.draft, slot.target, StandardCopyOption.ATOMIC_MOVE);
          moved.add(slot);
        }
      } catch (IOException e) {
        for (Slot undone : moved) {
          if (Files.exists(undone.backup())) {
            Files.move(undone.backup(), undone.target, StandardCopyOption.ATOMIC_MOVE);
          } else {
            Files.delete(undone.target);
          }
        }
        throw cannotWrite(slot.file, e);
      }
    }
  }

  /** Gives the draft the mode of the file that it replaces, and keeps that file within reach. */
  private static void keepOld(Slot slot) throws IOException {
    if (!Files.exists(slot.target)) {
      return;
    }
    if (Files.getFileAttributeView(slot.target, PosixFileAttributeView.class) != null) {
      Files.setPosixFilePermissions(slot.draft, Files.getPosixFilePermissions(slot.target));
    }
    try {
      Files.createLink(slot.backup(), slot.target);
    } catch (IOException | UnsupportedOperationException noLinks) {
      Files.copy(slot.target, slot.backup(), StandardCopyOption.COPY_ATTRIBUTES);
    }
  }

  private static TenonException cannotWrite(Path place, IOException e) {
    return new TenonException(
        ErrorCode.FILE_ACCESS, "cannot write " + place + " (" + FileFaults.reason(e) + ")", e);
  }

  @Override
  public void close() {
    drafts.values().forEach(ScratchFolder::close);
  }
}
