package dev.tenon.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;

/** A command's standard input, output and error. Text is UTF-8, whatever the locale. */
record Streams(InputStream in, PrintWriter out, PrintWriter err) {
  static Streams of(InputStream in, OutputStream out, OutputStream err) {
    return new Streams(in, new PrintWriter(out, false, UTF_8), new PrintWriter(err, true, UTF_8));
  }
}
