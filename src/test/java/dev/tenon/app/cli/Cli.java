package dev.tenon.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** One run of the command line in this process, and what it printed. */
public record Cli(int status, String out, String err) {
  /** Runs {@code tenon} with the arguments, each a string or a path. */
  public static Cli run(Object... args) {
    return withInput("", args);
  }

  /** The same, with text on standard input. */
  public static Cli withInput(String input, Object... args) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    String[] words = Arrays.stream(args).map(String::valueOf).toArray(String[]::new);
    int status = Main.run(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err, words);
    return new Cli(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** The objects that {@code --json} printed. */
  public List<JsonNode> json() throws IOException {
    return new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(out).readAll();
  }
}
