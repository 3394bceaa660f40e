package dev.tenon.diagnostic;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/**
 * Text that a user wrote, and the name that errors show for it.
 *
 * @param name a file's path, or a stand-in such as {@code <sql>}
 * @param field the field of a spec for which the text is read, if there is one
 */
public record SourceText(String name, String text, @Nullable String field) {
  public SourceText(String name, String text) {
    this(name, text, null);
  }

  /** Reads a file of SQL or YAML: UTF-8, or the Unicode encoding that a byte order mark names. */
  public static SourceText read(Path file) throws IOException {
    if (Files.size(file) > Limits.TEXT) {
      throw tooLarge(file.toString());
    }
    try (InputStream in = Files.newInputStream(file)) {
      return read(file.toString(), in);
    }
  }

  /** As {@link #read(Path)}, from a stream. */
  public static SourceText read(String name, InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(Limits.TEXT + 1);
    if (bytes.length > Limits.TEXT) {
      throw tooLarge(name);
    }
    StringWriter text = new StringWriter(bytes.length);
    try {
      new YamlUnicodeReader(new ByteArrayInputStream(bytes)).transferTo(text);
    } catch (CharacterCodingException e) {
      throw new TenonException(
          ErrorCode.SYNTAX, name + " is not UTF-8 text; save it with the encoding UTF-8", e);
    }
    return new SourceText(name, text.toString());
  }

  private static TenonException tooLarge(String name) {
    return new TenonException(
        ErrorCode.LIMIT_EXCEEDED, name + " is over the limit of 16 MB of text; split it");
  }

  /** The characters from {@code start} up to, and not including, {@code end}. */
  public Span span(int start, int end) {
    return new Span(this, start, end);
  }

  @Override
  public String toString() {
    return name;
  }
}
