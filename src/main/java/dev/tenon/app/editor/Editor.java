package dev.tenon.app.editor;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Limits;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.JoinSpec;
import io.javalin.Javalin;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.javalin.util.JavalinBindException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A running editor. It listens on 127.0.0.1 until it is closed. */
public final class Editor implements AutoCloseable {
  private static final String HOST = "127.0.0.1";
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Guard guard = new Guard();
  private final Downloads downloads;
  private final Api api;
  private final Javalin server;

  private Editor(SpecFile file, int port, EditorSettings settings) {
    downloads = new Downloads(file.confinement());
    api = new Api(file, settings, downloads);
    server =
        Javalin.create(
            config -> {
              config.showJavalinBanner = false;
              config.startupWatcherEnabled = false;
              config.http.maxRequestSize = Limits.TEXT;
              config.http.disableCompression();
            });
    server.before(guard::check);
    server.post("/api/{question}", this::answer);
    server.get("/download/{id}", downloads::send);
    Assets.serveOn(server);
    try {
      server.start(HOST, port);
    } catch (JavalinBindException e) {
      api.close();
      throw new TenonException(
          ErrorCode.INVALID_ARGUMENT, "cannot listen on port " + port + "; choose another", e);
    }
  }

  /**
   * Starts an editor on a spec's file.
   *
   * @param folder the only folder that it reads and writes, besides the spec and the files it names
   * @param file the spec, which need not exist yet; null to start by picking two data files
   * @param port 0 for any free port
   */
  public static Editor start(Path folder, @Nullable Path file, int port) throws IOException {
    return start(folder, file, port, EditorSettings.DEFAULT);
  }

  /** As {@link #start(Path, Path, int)}, with a compiler of the caller's. */
  public static Editor start(Path folder, @Nullable Path file, int port, EditorSettings settings)
      throws IOException {
    return new Editor(SpecFile.open(folder, file), port, settings);
  }

  /** Starts an editor on a spec that has not been saved, such as one converted from SQL. */
  public static Editor startUnsaved(Path folder, JoinSpec spec, int port, EditorSettings settings)
      throws IOException {
    return new Editor(SpecFile.unsaved(folder, spec, settings.readable()), port, settings);
  }

  /** The page's address. It holds the token, so it gives whoever has it the use of the editor. */
  public URI address() {
    return URI.create("http://" + HOST + ":" + server.port() + "/?token=" + guard.token());
  }

  /** Waits until the editor is closed. */
  public void await() throws InterruptedException {
    server.jettyServer().server().join();
  }

  @Override
  public void close() {
    api.close();
    server.stop();
    downloads.close();
  }

  private void answer(Context context) throws IOException {
    Object answer;
    try {
      answer =
          api.answer(
              context.pathParam("question"),
              Request.required(JSON.readValue(context.bodyAsBytes(), Request.class), "body"));
    } catch (JsonProcessingException e) {
      answer =
          refuse(
              context,
              new TenonException(ErrorCode.SYNTAX, "the request is not one that the page sends"));
    } catch (TenonException e) {
      answer = refuse(context, e);
    } catch (IOException | UncheckedIOException | InvalidPathException e) {
      answer =
          refuse(
              context,
              new TenonException(ErrorCode.FILE_ACCESS, "cannot use that file: " + e.getMessage()));
    } catch (RuntimeException | StackOverflowError e) {
      context.status(HttpStatus.INTERNAL_SERVER_ERROR);
      answer =
          Map.of(
              "problems",
              List.of(
                  new Problem(
                      "internal",
                      "a fault in Tenon (" + e + "); please report it",
                      null,
                      null,
                      null)));
    }
    context.contentType("application/json").result(JSON.writeValueAsBytes(answer));
  }

  private static Object refuse(Context context, TenonException refusal) {
    context.status(HttpStatus.UNPROCESSABLE_CONTENT);
    return Map.of("problems", Problem.all(refusal));
  }
}
