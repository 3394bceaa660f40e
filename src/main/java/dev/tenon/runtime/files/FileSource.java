package dev.tenon.runtime.files;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.TenonException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/**
 * One file to read.
 *
 * @param name what the user called it
 * @param bytes where its content is
 * @param checkpoint is run for each row, and throws once the run has been cancelled
 */
record FileSource(Path name, Path bytes, FileChoices choices, Runnable checkpoint) {
  /** Stands in the text for bytes that the encoding does not allow. No real text has it. */
  static final char UNDECODABLE = '\uFFFF';

  private static final int MOST_LINES_SHOWN = 5_000_000;

  boolean isGzipped() {
    return name.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
  }

  InputStream open() throws IOException {
    InputStream raw = Files.newInputStream(bytes);
    try {
      return isGzipped() ? new GZIPInputStream(raw, 1 << 16) : raw;
    } catch (IOException e) {
      raw.close();
      throw e;
    }
  }

  private BOMInputStream afterMark() throws IOException {
    return BOMInputStream.builder()
        .setInputStream(open())
        .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
        .get();
  }

  /** The encoding that a byte-order mark states, else the one chosen. */
  Charset charset() throws IOException {
    try (BOMInputStream in = afterMark()) {
      return in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : choices.charset();
    }
  }

  Reader text() throws IOException {
    var decoder =
        charset()
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE)
            .replaceWith(String.valueOf(UNDECODABLE));
    return new InputStreamReader(afterMark(), decoder);
  }

  TenonException wrongEncoding(long line, String text) throws IOException {
    String likely = text.indexOf('\0') >= 0 ? "utf-16le" : "windows-1252";
    return fault(
            line,
            text.replace(UNDECODABLE, '?'),
            "is not %s text; give encoding, such as %s".formatted(charset(), likely))
        .fixedBy(Setting.FILE_OPTION.to("encoding"));
  }

  /** An error about one line, which is shown under it. */
  TenonException fault(long line, String text, String problem) {
    String message = "line " + line + " of " + name + " " + problem;
    if (line < 1 || line > MOST_LINES_SHOWN) {
      return new TenonException(ErrorCode.INVALID_DATA, message);
    }
    String padded = "\n".repeat((int) line - 1) + text;
    return new TenonException(
        ErrorCode.INVALID_DATA,
        message,
        new SourceText(name.toString(), padded).span((int) line - 1, padded.length()));
  }

  TenonException fault(String problem) {
    return new TenonException(ErrorCode.INVALID_DATA, name + " " + problem);
  }
}
