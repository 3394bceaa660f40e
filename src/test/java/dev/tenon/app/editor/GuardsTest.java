package dev.tenon.app.editor;

import static dev.tenon.app.editor.Client.problem;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The editor runs in {@code work}. Beside that stands {@code other}, which it must leave alone. */
class GuardsTest {
  private static final String SECRET = "not-for-the-editor";
  private static final String JOIN =
      "{version: 1, inputs: [{file: a.csv}, {file: a.csv}], simple: {match: [k]}}";

  @TempDir Path root;
  private Path work;
  private Path other;
  private Editor editor;
  private Client page;

  @BeforeEach
  void start() throws IOException {
    work = Files.createDirectory(root.resolve("work"));
    other = Files.createDirectory(root.resolve("work-other"));
    Files.writeString(work.resolve("a.csv"), "k\ninside\n");
    Files.writeString(other.resolve("private.csv"), "k\n" + SECRET + "\n");
    Files.writeString(work.resolve("j.join.yaml"), JOIN);
    Files.createSymbolicLink(work.resolve("link.csv"), other.resolve("private.csv"));
    Files.createSymbolicLink(work.resolve("linked"), other);
    open(Path.of("j.join.yaml"));
  }

  private void open(Path spec) throws IOException {
    editor = Editor.start(work, spec, 0);
    page = new Client(editor);
  }

  @AfterEach
  void stop() {
    editor.close();
  }

  @Test
  void answersNothingWithoutTheToken() throws IOException {
    assertThat(editor.address().getHost()).isEqualTo("127.0.0.1");
    for (String path :
        List.of("/", "/page/app.js", "/lib/ace.js", "/nothing", "/?token=", "/?token=0")) {
      assertThat(page.send("GET", path, "", page.host()).status()).as(path).isEqualTo(403);
    }
    assertThat(page.send("POST", "/api/open", "{}", page.host()).status()).isEqualTo(403);
    String wrongCookie = "Cookie: tenon-" + editor.address().getPort() + "=0";
    assertThat(page.send("GET", "/", "", page.host(), wrongCookie).status()).isEqualTo(403);
  }

  @Test
  void setsACookieFromTheToken() throws IOException {
    Client.Response first = page.send("GET", page.withToken("/"), "", page.host());
    assertThat(first.status()).isEqualTo(200);
    assertThat(first.headers())
        .contains("HttpOnly", "SameSite=Strict", "script-src 'self'", "frame-ancestors 'none'");
    String cookie = first.headers().replaceFirst("(?s).*Set-(Cookie: [^;]*).*", "$1");
    assertThat(page.send("POST", "/api/open", "{}", page.host(), cookie).status()).isEqualTo(200);
    assertThat(page.send("GET", "/page/..%2FEditor.class", "", page.host(), cookie).status())
        .isIn(400, 404);
  }

  @Test
  void refusesAForeignHostOrOriginEvenWithTheToken() throws IOException {
    String target = page.withToken("/api/open");
    int port = editor.address().getPort();
    assertThat(page.send("POST", target, "{}", "Host: example.test:" + port).status())
        .isEqualTo(403);
    for (String origin : List.of("http://example.test", "null", "http://127.0.0.1:" + (port - 1))) {
      assertThat(page.send("POST", target, "{}", page.host(), "Origin: " + origin).status())
          .as(origin)
          .isEqualTo(403);
    }
    assertThat(
            page.send("POST", target, "{}", page.host(), "Origin: http://127.0.0.1:" + port)
                .status())
        .isEqualTo(200);
  }

  private JsonNode preview(String input) throws IOException {
    return page.ask("rows", "{version: 1, inputs: [" + input + "]}", "input", 0);
  }

  @Test
  void readsNoFileOutsideItsFolder() throws IOException {
    Files.writeString(
        work.resolve("inner.join.yaml"),
        "{version: 1, inputs: [{file: ../work-other/private.csv}]}");
    Files.writeString(other.resolve("private.join.yaml"), SECRET + ": 1");
    assertThat(preview("{file: a.csv}").at("/rows/0/0").asText()).isEqualTo("inside");
    for (String input :
        List.of(
            "{file: ../work-other/private.csv}",
            "{file: ../work-other/missing.csv}",
            "{file: '" + other.resolve("private.csv") + "'}",
            "{file: '../*/private.csv'}",
            "{file: 'l*.csv'}",
            "{file: link.csv}",
            "{file: linked/private.csv}",
            "{file: linked/../work-other/private.csv}",
            "{union: [{file: a.csv}, {file: link.csv}]}",
            "{from: inner.join.yaml, port: out}",
            "{from: linked/private.join.yaml, port: out}")) {
      JsonNode answer = preview(input);
      assertThat(problem(answer)).as(input).contains("outside");
      assertThat(answer.toString()).doesNotContain(SECRET);
    }
    assertThat(page.open().get("files").toString()).isEqualTo("[\"a.csv\"]");
  }

  @Test
  void aDownloadHasTheSameGuardsAndIsFetchedOnce() throws IOException {
    String address = "/" + page.ask("download", JOIN, "port", "out").get("address").asText();
    String target = page.withToken(address);
    assertThat(page.send("GET", address, "", page.host()).status()).isEqualTo(403);
    assertThat(page.send("GET", target, "", "Host: example.test").status()).isEqualTo(403);
    assertThat(page.send("GET", target, "", page.host(), "Origin: http://example.test").status())
        .isEqualTo(403);
    assertThat(page.send("GET", target, "", page.host()).body())
        .isEqualTo("k,in1_k\ninside,inside\n");
    assertThat(page.send("GET", target, "", page.host()).status()).isEqualTo(404);
    String linked = "{version: 1, inputs: [{file: link.csv}]}";
    assertThat(problem(page.ask("download", linked, "port", "out"))).contains("outside");
    assertThat(problem(page.ask("download-all", linked))).contains("outside");
  }

  @Test
  void aTabCanNameNoSpecOrWorkbookOutsideTheFolder() throws IOException {
    Files.writeString(other.resolve("private.join.yaml"), JOIN);
    for (String path : List.of("../work-other/private.join.yaml", "linked/private.join.yaml")) {
      assertThat(problem(page.ask("open", JOIN, "file", path))).contains("outside");
      assertThat(problem(page.ask("outline", JOIN, "file", path))).contains("outside");
      assertThat(problem(page.ask("sheets", JOIN, "path", path))).contains("outside");
    }
    assertThat(problem(page.ask("open", JOIN, "file", "a.csv"))).contains("cannot be named");
  }

  @Test
  void sqlTypedIntoThePageHasTheSameLimit() throws IOException {
    for (String form :
        List.of(
            "SELECT * FROM read_csv('%s')",
            "SELECT content FROM read_text('%s')", "SELECT * FROM '%s'")) {
      assertThat(preview("{query: \"" + form.formatted(work.resolve("a.csv")) + "\"}").toString())
          .as(form)
          .contains("inside");
      for (String path :
          List.of(
              "../work-other/private.csv",
              "link.csv",
              "linked/private.csv",
              "l*.csv",
              "../*/private.csv")) {
        String sql = form.formatted(work.resolve(path));
        JsonNode answer = preview("{query: \"" + sql + "\"}");
        assertThat(answer.toString()).as(sql).doesNotContain(SECRET);
        assertThat(problem(answer)).as(sql).isNotEmpty();
      }
    }
    String expression =
        "(SELECT content FROM read_text('%s')) AS x".formatted(other.resolve("private.csv"));
    String spec =
        "{version: 1, inputs: [{file: a.csv}, {file: a.csv}], advanced: {joins: [{input: in1, type: cross}], expressions: [\"%s\"]}}";
    JsonNode answer = page.ask("rows", spec.formatted(expression), "port", "out");
    assertThat(answer.toString()).doesNotContain(SECRET);
    assertThat(problem(answer)).isNotEmpty();
  }

  @Test
  void sqlTypedIntoThePageWritesNothing() throws IOException {
    for (Path target : List.of(other.resolve("new.csv"), work.resolve("new.csv"))) {
      for (String sql : List.of("COPY (SELECT 1) TO '%s'", "SELECT 1; COPY (SELECT 1) TO '%s'")) {
        assertThat(problem(preview("{query: \"" + sql.formatted(target) + "\"}"))).isNotEmpty();
        assertThat(target).doesNotExist();
      }
    }
  }

  @Test
  void readsAndSavesAnOpenedSpecElsewhereAndOnlyTheFilesThatItNames() throws IOException {
    Files.writeString(other.resolve("named1.csv"), "k\nnamed\n");
    Path spec =
        Files.writeString(
            other.resolve("far.join.yaml"), "{version: 1, inputs: [{file: 'named*.csv'}]}");
    editor.close();
    open(spec);
    assertThat(preview("{file: 'named*.csv'}").at("/rows/0/0").asText()).isEqualTo("named");
    assertThat(problem(preview("{file: private.csv}"))).contains("outside");
    JsonNode file = page.open();
    page.ask(
        "save",
        "{version: 1, name: far, inputs: [{file: named1.csv}]}",
        "path",
        file.get("path"),
        "revision",
        file.get("revision"));
    assertThat(spec).content().contains("name: far");
  }

  @Test
  void savesOnlySpecsAndOnlyInItsFolder() throws IOException {
    Files.createSymbolicLink(work.resolve("link.join.yaml"), other.resolve("private.csv"));
    Files.createSymbolicLink(work.resolve("dangling.join.yaml"), other.resolve("x.join.yaml"));
    for (String path :
        List.of(
            "../work-other/x.join.yaml",
            other + "/x.join.yaml",
            "linked/x.join.yaml",
            "link.join.yaml",
            "dangling.join.yaml",
            "a.csv",
            "run.sh")) {
      assertThat(problem(page.ask("save", JOIN, "path", path))).as(path).isNotEmpty();
    }
    assertThat(other.toFile().list()).containsExactly("private.csv");
    assertThat(other.resolve("private.csv")).content().contains(SECRET);
    assertThat(work.resolve("a.csv")).content().contains("inside");
  }

  @Test
  void refusesToSaveOverAFileThatChangedOrThatItDidNotOpen() throws IOException {
    Path spec = work.resolve("j.join.yaml");
    JsonNode revision = page.open().get("revision");
    Files.writeString(spec, JOIN + " # changed elsewhere");
    assertThat(problem(page.ask("save", JOIN, "path", "j.join.yaml", "revision", revision)))
        .contains("changed on disk");
    assertThat(spec).content().endsWith("# changed elsewhere");

    assertThat(page.open().get("hasComments").asBoolean()).isTrue();
    assertThat(problem(page.ask("save", JOIN, "path", "copy.join.yaml", "revision", revision)))
        .isEmpty();
    JsonNode fromTheCopy =
        page.ask(
            "save", JOIN, "file", "copy.join.yaml", "path", "j.join.yaml", "revision", revision);
    assertThat(problem(fromTheCopy)).contains("already exists");
    assertThat(work).isDirectoryNotContaining("glob:**/.tenon*");
  }

  @Test
  void savesByReplacingTheFileWholeAndKeepsItsPermissions() throws IOException {
    Path spec = work.resolve("j.join.yaml");
    Files.setPosixFilePermissions(spec, PosixFilePermissions.fromString("rw-r-----"));
    Path before = Files.createLink(root.resolve("before"), spec);
    page.ask(
        "save",
        JOIN.replace("simple: {", "simple: {type: left, "),
        "path",
        "j.join.yaml",
        "revision",
        page.open().get("revision"));
    assertThat(spec).content().contains("type: left");
    assertThat(before).hasContent(JOIN);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(spec)))
        .isEqualTo("rw-r-----");
  }
}
