package dev.tenon.app.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tenon.diagnostic.Span;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The objects that {@code --json} prints. Values are text, numbers, lists, maps or records. */
final class Json {
  /** Jackson is slow to start, so it loads only when something is written. */
  private static final class Writer {
    static final ObjectMapper MAPPER = new ObjectMapper();
  }

  private Json() {}

  /** A modifiable object that keeps its order, from keys and values in turn. */
  static Map<String, @Nullable Object> object(@Nullable Object... keysAndValues) {
    Map<String, @Nullable Object> object = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      object.put(String.valueOf(keysAndValues[i]), keysAndValues[i + 1]);
    }
    return object;
  }

  /** An error, or a reason for a verdict. The line and column are 0 where it has no place. */
  static Map<String, @Nullable Object> problem(String code, String message, Span at) {
    return object("code", code, "message", message, "line", at.line(), "column", at.column());
  }

  static String write(Map<String, ?> object) {
    try {
      return Writer.MAPPER.writeValueAsString(object);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
