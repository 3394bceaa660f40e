package dev.tenon.verify;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.runtime.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Objects;

/** Checks and updates golden files. */
public final class Conformance {
  /**
   * How one case fared.
   *
   * @param problems what is not as the file says; none if it passed
   * @param skipped why something could not be checked
   */
  public record Outcome(
      Path file, int line, String name, List<String> problems, List<String> skipped) {
    public boolean passed() {
      return problems.isEmpty();
    }
  }

  private Conformance() {}

  /** The files named {@code *.golden.yaml} in a folder and below it; an error if there are none. */
  public static List<Path> files(Path folder) {
    return GoldenFile.find(folder);
  }

  /** Checks each case's verdict, SQL or error, and its rows on each target. */
  public static List<Outcome> check(Path file, List<Target> targets) {
    GoldenFile golden = GoldenFile.read(file);
    try (GoldenRun run = new GoldenRun(golden, targets)) {
      return golden.cases().stream().map(run::check).toList();
    }
  }

  /** Records today's SQL in the file, and says whether that changed it. Rows are never written. */
  public static boolean update(Path file) {
    GoldenFile golden = GoldenFile.read(file);
    String text = GoldenUpdate.of(golden);
    if (text.equals(golden.source().text())) {
      return false;
    }
    try {
      Path real = file.toRealPath();
      try (ScratchFolder scratch = ScratchFolder.in(Objects.requireNonNull(real.getParent()))) {
        Path draft =
            Files.copy(real, scratch.path().resolve("draft"), StandardCopyOption.COPY_ATTRIBUTES);
        Files.move(Files.writeString(draft, text), real, StandardCopyOption.ATOMIC_MOVE);
      }
    } catch (IOException e) {
      throw new TenonException(
          ErrorCode.FILE_ACCESS, "cannot write " + file + "; check its permissions", e);
    }
    return true;
  }
}
