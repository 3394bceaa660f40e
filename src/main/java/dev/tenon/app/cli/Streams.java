package dev.tenon.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.engine.Engines;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.List;

/**
 * A command's standard input, output and error. Text is UTF-8, whatever the locale.
 *
 * @param bytes standard output, for data
 * @param arguments the command line, whose passwords no message may show
 */
record Streams(
    InputStream in, OutputStream bytes, PrintWriter out, PrintWriter err, List<String> arguments) {
  static Streams of(InputStream in, OutputStream out, OutputStream err, String... arguments) {
    return new Streams(
        in,
        out,
        new PrintWriter(out, false, UTF_8),
        new PrintWriter(err, true, UTF_8),
        List.of(arguments));
  }

  /** The message without the passwords of the arguments that it quotes. */
  String withoutSecrets(String message) {
    String clean = message;
    for (String argument : arguments) {
      clean = Engines.withoutSecrets(clean, argument);
    }
    return clean;
  }
}
