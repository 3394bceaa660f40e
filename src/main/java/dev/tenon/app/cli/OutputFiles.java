package dev.tenon.app.cli;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes text files, each whole or not at all, and never over a file that the command reads. */
final class OutputFiles {
  private static final Pattern SPECIAL = Pattern.compile("[/\\\\:*?\"<>|%\\p{Cntrl}]");

  private final List<Path> inputs;
  private final Set<Path> folders = new HashSet<>();
  private final String draftName =
      ".tenon-" + Long.toHexString(ThreadLocalRandom.current().nextLong());
  private @Nullable Set<Path> realInputs;

  OutputFiles(List<Path> inputs) {
    this.inputs = inputs;
  }

  void write(Path file, String text, boolean replace) throws IOException {
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      if (Files.exists(file) && realInputs().contains(file.toRealPath())) {
        throw new TenonException(
            ErrorCode.OUTPUT_EXISTS, file + " is an input of this command; choose another --out");
      }
      if (!replace) {
        throw new TenonException(
            ErrorCode.OUTPUT_EXISTS, file + " already exists; add --force to replace it");
      }
    }
    Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
    if (!folders.contains(folder)) {
      Files.createDirectories(folder);
      folders.add(folder);
    }
    Path draft = folder.resolve(draftName);
    try {
      Files.move(Files.writeString(draft, text), file, ATOMIC_MOVE);
    } catch (IOException e) {
      Files.deleteIfExists(draft);
      throw new TenonException(
          ErrorCode.FILE_ACCESS, "cannot write " + file + ": " + FileErrors.reason(e), e);
    }
  }

  /** The text as part of a file's name: what a file system gives a meaning to is percent-coded. */
  static String safeName(String text) {
    return SPECIAL
        .matcher(text)
        .replaceAll(found -> "%%%02X".formatted((int) found.group().charAt(0)));
  }

  private Set<Path> realInputs() throws IOException {
    if (realInputs == null) {
      Set<Path> real = new HashSet<>();
      for (Path input : inputs) {
        if (Files.isRegularFile(input)) {
          real.add(input.toRealPath());
        }
      }
      realInputs = real;
    }
    return realInputs;
  }
}
