package dev.tenon.app.editor;

import dev.tenon.Tenon;
import dev.tenon.files.OutputFormat;
import dev.tenon.run.RunOptions;
import dev.tenon.run.Session;
import dev.tenon.spec.JoinSpec;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.file.PathUtils;

/**
 * Files for the user to take away. Each is written by a run in a session of its own, so that the
 * form stays in use and a failure can be shown. The browser then fetches it from disk, once.
 */
final class Downloads implements AutoCloseable {
  private final Confinement confinement;
  private final Map<String, InputStream> ready = new ConcurrentHashMap<>();

  /** Where to fetch a file, and what to call it. */
  record Ticket(String address, String name) {}

  Downloads(Confinement confinement) {
    this.confinement = confinement;
  }

  Ticket ofPort(Tenon compiler, Request.SpecPort wanted) throws IOException {
    RunOptions onePort = RunOptions.DEFAULT.withPorts(List.of(wanted.port()));
    return write(compiler, wanted.spec(), onePort, OutputFormat.CSV);
  }

  Ticket ofWorkbook(Tenon compiler, JoinSpec spec) throws IOException {
    return write(compiler, spec, RunOptions.DEFAULT, OutputFormat.XLSX);
  }

  private Ticket write(Tenon compiler, JoinSpec spec, RunOptions options, OutputFormat format)
      throws IOException {
    confinement.checkReads(spec);
    Path folder = Files.createTempDirectory("tenon-download-");
    try (Session session = confinement.openSession(List.of(folder))) {
      RunOptions run = options.withPreviewRows(0).withOutput(folder, format);
      Path file = session.run(compiler, tenon -> tenon.plan(spec), run).files().get(0);
      String id = UUID.randomUUID().toString();
      // An open file outlives its name, so no rows are left on disk however the editor ends.
      ready.put(id, Files.newInputStream(file, StandardOpenOption.DELETE_ON_CLOSE));
      return new Ticket("download/" + id, String.valueOf(file.getFileName()));
    } finally {
      PathUtils.deleteDirectory(folder);
    }
  }

  void send(Context request) {
    InputStream content = ready.remove(request.pathParam("id"));
    if (content == null) {
      throw new NotFoundResponse("This file has been fetched. Download it again from the editor.");
    }
    request
        .contentType(ContentType.APPLICATION_OCTET_STREAM)
        .header("Content-Disposition", "attachment")
        .result(content);
  }

  @Override
  public void close() {
    ready.values().forEach(IOUtils::closeQuietly);
  }
}
