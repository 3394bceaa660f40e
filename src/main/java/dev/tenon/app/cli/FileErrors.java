package dev.tenon.app.cli;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Words for the file system's exceptions, most of which hold only a path. */
final class FileErrors {
  private FileErrors() {}

  static TenonException of(UncheckedIOException e) {
    return of(Objects.requireNonNull(e.getCause()));
  }

  /** The cause alone, for a message that names the file itself. */
  static String reason(IOException e) {
    if (e instanceof AccessDeniedException) {
      return "no permission";
    }
    String reason = e instanceof FileSystemException fault ? fault.getReason() : e.getMessage();
    return Objects.requireNonNullElse(reason, e.toString());
  }

  static TenonException of(IOException e) {
    String message;
    if (e instanceof NoSuchFileException missing) {
      message = "no file or folder " + missing.getFile() + "; check the path";
    } else if (e instanceof AccessDeniedException denied) {
      message = "no permission for " + denied.getFile();
    } else if (e instanceof FileAlreadyExistsException taken) {
      message = taken.getFile() + " is a file, where a folder is needed; choose another --out";
    } else {
      message = Objects.requireNonNullElse(e.getMessage(), e.toString());
    }
    return new TenonException(ErrorCode.FILE_ACCESS, message, e);
  }
}
