package dev.tenon.runtime;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;

/**
 * A private, hidden folder that is removed when it is closed or the program is interrupted. One
 * that a killed process left is removed when the next is made beside it.
 */
public final class ScratchFolder implements AutoCloseable {
  private static final String PREFIX = ".tenon-";

  /** The names of this process's own folders. */
  private static final Set<Path> OWN = ConcurrentHashMap.newKeySet();

  /** A file that is locked for as long as the folder's process lives. */
  private static final String IN_USE = "in-use";

  private static volatile boolean shuttingDown;

  private final Path path;
  private final FileChannel inUse;
  private final Thread hook;

  private ScratchFolder(Path path) throws IOException {
    this.path = path;
    OWN.add(path.getFileName());
    // The file gets its name only once it is locked, so that no one takes it for abandoned.
    Path unlocked = path.resolve(IN_USE + ".new");
    this.inUse = FileChannel.open(unlocked, CREATE_NEW, WRITE);
    if (locks(inUse)) {
      Files.move(unlocked, path.resolve(IN_USE));
    }
    this.hook =
        new Thread(
            () -> {
              shuttingDown = true;
              remove();
            });
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /** A folder in Java's temporary folder. */
  public static ScratchFolder temporary() {
    return in(Path.of(System.getProperty("java.io.tmpdir")), "the temporary folder ");
  }

  public static ScratchFolder in(Path parent) {
    return in(parent, "");
  }

  private static ScratchFolder in(Path parent, String role) {
    try {
      removeAbandoned(parent);
      return new ScratchFolder(Files.createTempDirectory(parent, PREFIX).toRealPath());
    } catch (IOException e) {
      throw new TenonException(
          ErrorCode.FILE_ACCESS,
          "cannot write in %s%s (%s)".formatted(role, parent, FileFaults.reason(e)),
          e);
    }
  }

  /** Removes the folders that killed processes left there. */
  public static void removeAbandoned(Path parent) {
    try (DirectoryStream<Path> others = Files.newDirectoryStream(parent, PREFIX + "*")) {
      for (Path other : others) {
        // Closing a second channel to a file would give up this process's own lock on it.
        if (!OWN.contains(other.getFileName()) && isAbandoned(other)) {
          FileUtils.deleteQuietly(other.toFile());
        }
      }
    } catch (IOException unlisted) {
      // A folder that cannot be listed may still take files.
    }
  }

  private static boolean isAbandoned(Path folder) {
    Path mark = folder.resolve(IN_USE);
    if (!Files.isDirectory(folder, NOFOLLOW_LINKS) || !Files.isRegularFile(mark, NOFOLLOW_LINKS)) {
      return false;
    }
    try (FileChannel file = FileChannel.open(mark, WRITE)) {
      return locks(file);
    } catch (IOException e) {
      return false; // It is another user's.
    }
  }

  private static boolean locks(FileChannel file) {
    try {
      return file.tryLock() != null;
    } catch (IOException e) {
      return false; // The file system has no locks.
    }
  }

  public static boolean isShuttingDown() {
    return shuttingDown;
  }

  public Path path() {
    return path;
  }

  /** Does work that an interrupt must not cut short, unless one has come already. */
  public static synchronized void uninterrupted(Runnable work) {
    if (shuttingDown) {
      throw new TenonException(ErrorCode.CANCELLED, "the run was cancelled");
    }
    work.run();
  }

  private void remove() {
    synchronized (ScratchFolder.class) {
      IOUtils.closeQuietly(inUse);
      // A query that is still running may add a file while the folder is being emptied.
      for (int tries = 0; tries < 5 && Files.exists(path); tries++) {
        FileUtils.deleteQuietly(path.toFile());
      }
      OWN.remove(path.getFileName());
    }
  }

  @Override
  public void close() {
    remove();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException e) {
      shuttingDown = true;
    }
  }
}
