package dev.tenon.app.cli;

import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParameterException;

/** What one command prints, as text or as JSON lines, and the exit status that follows from it. */
final class Report {
  /** A piece of work whose failure is reported and does not stop the command. */
  interface Work {
    void run() throws IOException, InterruptedException;
  }

  private final Streams streams;
  private final boolean json;
  private boolean failed;
  private boolean checkFailed;

  Report(Streams streams, boolean json) {
    this.streams = streams;
    this.json = json;
  }

  /** Whether {@code --json} was given. */
  boolean isJson() {
    return json;
  }

  /** Standard output, for the bytes of a data file. */
  OutputStream bytes() {
    return streams.bytes();
  }

  /** A report that prints on standard error, which leaves standard output to data. */
  Report aside() {
    return new Report(
        new Streams(
            streams.in(), streams.bytes(), streams.err(), streams.err(), streams.arguments()),
        json);
  }

  InputStream in() {
    return streams.in();
  }

  /** Standard output, for SQL and specs, which must come out exactly. It is buffered. */
  PrintWriter out() {
    return streams.out();
  }

  /** Prints lines for a person on standard output; nothing under {@code --json}. */
  void text(String lines) {
    if (!json) {
      streams.out().println(Terminal.lines(lines));
    }
  }

  /** Prints one object made by {@link Json#object}; nothing without {@code --json}. */
  void json(Map<String, ?> object) {
    if (json) {
      streams.out().println(Json.write(object));
    }
  }

  /** Prints lines on standard error, in either mode. */
  void note(String lines) {
    flush();
    streams.err().println(Terminal.lines(streams.withoutSecrets(lines)));
  }

  /** Shows what has been printed so far; for a command that is about to wait. */
  void flush() {
    streams.out().flush();
  }

  /** Records that an {@code expect}, {@code verify} or {@code conform} check failed. */
  void checkFailed() {
    checkFailed = true;
  }

  ExitStatus status() {
    if (failed) {
      return ExitStatus.FAILED;
    }
    return checkFailed ? ExitStatus.CHECK_FAILED : ExitStatus.DONE;
  }

  /** Runs the work, reports any failure against the file, and says whether it succeeded. */
  boolean attempt(@Nullable String file, Work work) {
    return attempt(file, Map.of(), work);
  }

  /** As above, for one part of a file's work, such as {@code dialect: h2, port: out0}. */
  boolean attempt(@Nullable String file, Map<String, String> part, Work work) {
    try {
      work.run();
      return true;
    } catch (ParameterException e) {
      throw e;
    } catch (TenonException e) {
      fail(file, part, e);
    } catch (IOException e) {
      fail(file, part, FileErrors.of(e));
    } catch (UncheckedIOException e) {
      fail(file, part, FileErrors.of(e));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      fail(file, part, new TenonException(ErrorCode.CANCELLED, "interrupted"));
    } catch (OutOfMemoryError e) {
      String message = "Java ran out of memory; allow more, as in TENON_JAVA_OPTS=-Xmx4g";
      fail(file, part, new TenonException(ErrorCode.LIMIT_EXCEEDED, message));
    } catch (NoClassDefFoundError e) {
      String message =
          "this needs a library that is not installed (%s); use the archive for your platform"
              .formatted(e.getMessage());
      fail(file, part, new TenonException(ErrorCode.UNSUPPORTED, message));
    } catch (RuntimeException | StackOverflowError | LinkageError | AssertionError e) {
      internalError(file, e);
    }
    return false;
  }

  /** Prints the error. The exit status becomes 3 for a broken {@code expect}, else 1. */
  void fail(@Nullable String file, TenonException error) {
    fail(file, Map.of(), error);
  }

  private void fail(@Nullable String file, Map<String, String> part, TenonException error) {
    if (error.code() == ErrorCode.EXPECTATION_FAILED) {
      checkFailed = true;
    } else {
      failed = true;
    }
    List<Diagnostic> problems = error.diagnostics();
    if (json) {
      Map<String, @Nullable Object> line =
          Json.object("file", file == null ? null : streams.withoutSecrets(file));
      line.putAll(part);
      line.put("error", describe(problems.get(0), file));
      if (problems.size() > 1) {
        line.put("errors", problems.stream().map(each -> describe(each, file)).toList());
      }
      json(line);
      return;
    }
    for (Diagnostic found : problems) {
      Diagnostic problem = OptionHints.addedTo(found);
      note(
          file == null || isIn(problem.at(), file)
              ? problem.render()
              : file + ": " + problem.render());
    }
    if (!part.isEmpty()) {
      note("  (" + String.join(", ", part.values()) + ")");
    }
  }

  private static boolean isIn(Span at, String file) {
    return at.source().name().equals(file);
  }

  private Map<String, @Nullable Object> describe(Diagnostic problem, @Nullable String file) {
    var fields =
        Json.problem(
            problem.code().id(),
            streams.withoutSecrets(OptionHints.addedTo(problem).message()),
            problem.at());
    if (problem.field() != null) {
      fields.put("field", problem.field());
    }
    if (problem.at().isKnown() && (file == null || !isIn(problem.at(), file))) {
      fields.put("source", problem.at().source().name());
    }
    return fields;
  }

  private void internalError(@Nullable String file, Throwable fault) {
    failed = true;
    String message =
        "a fault in Tenon (" + fault + "); report it with the output of a run under TENON_DEBUG=1";
    if (json) {
      json(
          Json.object(
              "file",
              file,
              "error",
              Json.problem("internal", streams.withoutSecrets(message), Span.NONE)));
    } else {
      note((file == null ? "" : file + ": ") + "error[internal]: " + message);
    }
    if (System.getenv("TENON_DEBUG") != null) {
      fault.printStackTrace(streams.err());
    }
  }
}
