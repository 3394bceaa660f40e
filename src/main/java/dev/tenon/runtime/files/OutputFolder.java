package dev.tenon.runtime.files;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.runtime.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Objects;

/** Files that are drafted out of sight, and take their places only when all are complete. */
public final class OutputFolder implements AutoCloseable {
  private final Path folder;
  private final List<String> names;
  private final ScratchFolder drafts;

  /** Refuses at once if one of the files would replace an input or match an input's glob. */
  public OutputFolder(Path folder, List<String> names, Collection<DataFile> inputs) {
    this.folder = folder;
    this.names = List.copyOf(names);
    // The drafts must be on the same disk, and the folder itself must not appear before its files.
    Path existing = folder.toAbsolutePath();
    while (!Files.exists(existing)) {
      existing = Objects.requireNonNull(existing.getParent());
    }
    if (!Files.isDirectory(existing)) {
      throw new TenonException(
              ErrorCode.FILE_ACCESS,
              existing + " is a file, where a folder is needed; write somewhere else")
          .fixedBy(Setting.OUTPUT.any());
    }
    try {
      for (String name : names) {
        Path file = folder.resolve(name);
        if (Files.isDirectory(file)) {
          throw new TenonException(
                  ErrorCode.OUTPUT_EXISTS, file + " is a folder; remove it or write somewhere else")
              .fixedBy(Setting.OUTPUT.any());
        }
        for (DataFile input : inputs) {
          input.checkNotOverwrittenBy(file);
        }
      }
      this.drafts = ScratchFolder.in(existing);
    } catch (IOException e) {
      throw cannotWrite(e);
    }
  }

  /** Where to write the file of that name for now. */
  public Path draft(String name) {
    return drafts.path().resolve(names.indexOf(name) + ".part");
  }

  /** Moves every draft to its place. */
  public List<Path> publish() {
    drafts.uninterrupted(
        () -> {
          try {
            if (!Files.isDirectory(folder)) {
              Files.createDirectories(folder);
            }
            for (String name : names) {
              Files.move(draft(name), folder.resolve(name), ATOMIC_MOVE);
            }
          } catch (IOException e) {
            throw cannotWrite(e);
          }
        });
    return names.stream().map(folder::resolve).toList();
  }

  private TenonException cannotWrite(IOException e) {
    return new TenonException(
        ErrorCode.FILE_ACCESS, "cannot write in " + folder + " (" + e.getMessage() + ")", e);
  }

  @Override
  public void close() {
    drafts.close();
  }
}
