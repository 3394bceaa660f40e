package dev.tenon.app.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Unlike {@code System.out}, this reports a full disk. A reader that has had enough, such as {@code
 * head}, is no fault, and the rest is dropped.
 */
final class StandardOutput extends OutputStream {
  private static final int KIND_BITS = 0xF000;
  private static final int PIPE = 0x1000;
  private static final int SOCKET = 0xC000;

  private OutputStream out = new FileOutputStream(FileDescriptor.out);

  @Override
  public void write(int one) throws IOException {
    write(new byte[] {(byte) one}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int start, int length) throws IOException {
    try {
      out.write(bytes, start, length);
    } catch (IOException e) {
      if (!isPipe()) {
        throw e;
      }
      out = OutputStream.nullOutputStream();
    }
  }

  private static boolean isPipe() {
    try {
      int kind = (Integer) Files.getAttribute(Path.of("/dev/stdout"), "unix:mode") & KIND_BITS;
      return kind == PIPE || kind == SOCKET;
    } catch (IOException | UnsupportedOperationException notUnix) {
      return false;
    }
  }
}
