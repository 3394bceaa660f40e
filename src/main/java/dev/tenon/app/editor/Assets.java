package dev.tenon.app.editor;

import io.javalin.Javalin;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.io.InputStream;
import java.util.Map;

/** The page's files, from the jar. They are routes, so that {@link Guard} covers them. */
final class Assets {
  private static final String ACE = "/META-INF/resources/webjars/ace/1.23.4/src-min-noconflict/";
  private static final String PREACT = "/META-INF/resources/webjars/preact/10.28.0/";
  private static final Map<String, String> LIBRARIES =
      Map.of(
          "preact.js", PREACT + "dist/preact.umd.js",
          "hooks.js", PREACT + "hooks/dist/hooks.umd.js",
          "ace.js", ACE + "ace.js",
          "ace-sql.js", ACE + "mode-sql.js",
          "ace-completion.js", ACE + "ext-language_tools.js");

  private Assets() {}

  static void serveOn(Javalin server) {
    server.get("/", request -> send(request, "index.html"));
    LIBRARIES.forEach(
        (name, resource) -> server.get("/lib/" + name, request -> send(request, resource)));
    server.get(
        "/page/{name}",
        request -> {
          String name = request.pathParam("name");
          if (!name.matches("[a-z-]+\\.(js|css|svg)")) {
            throw new NotFoundResponse();
          }
          send(request, name);
        });
  }

  private static void send(Context request, String resource) {
    InputStream content = Assets.class.getResourceAsStream(resource);
    if (content == null) {
      throw new NotFoundResponse();
    }
    String extension = resource.substring(resource.lastIndexOf('.') + 1);
    request
        .contentType(ContentType.getMimeTypeByExtension(extension) + "; charset=utf-8")
        .result(content);
  }
}
