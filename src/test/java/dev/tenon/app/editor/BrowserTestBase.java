package dev.tenon.app.editor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** An editor on a folder that has two small files, and a browser that the class's tests share. */
abstract class BrowserTestBase {
  static final String CONDITION = "advanced.joins[0].condition";
  static final String STAFF = "inputs: [{file: employees.csv}, {file: departments.csv}]\n";
  static final String A_AND_B = "inputs: [{file: a.csv}, {file: b.csv}]\n";

  static Browser page;

  @TempDir Path folder;
  @Nullable Editor editor;

  @BeforeAll
  static void startBrowser(@TempDir Path profile) {
    page = new Browser(profile);
  }

  @AfterAll
  static void stopBrowser() {
    page.close();
  }

  @BeforeEach
  void copyExamples() throws IOException {
    for (String file : List.of("employees.csv", "departments.csv")) {
      Files.copy(Path.of("examples", file), folder.resolve(file));
    }
  }

  @AfterEach
  void stopEditor() {
    List<String> errors = page.errors();
    page.open(URI.create("about:blank"));
    if (editor != null) {
      editor.close();
    }
    page.errors();
    assertThat(errors).isEmpty();
  }

  /** Writes a file whose lines are separated by bars. */
  Path write(String name, String lines) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, lines.replace('|', '\n') + "\n");
  }

  /** Opens a spec, given without its version; or with null, the first screen. */
  URI open(@Nullable String spec) throws IOException {
    Path file =
        spec == null
            ? null
            : Files.writeString(folder.resolve("j.join.yaml"), "version: 1\n" + spec);
    editor = Editor.start(folder, file, 0);
    page.open(editor.address());
    return editor.address();
  }

  static void seePorts(String... counts) {
    page.see(".flow[aria-busy=false] .nodes:last-child .node-rows", counts);
  }

  /** The selector of the cells in that column, from 1. */
  static String column(int place) {
    return ".scroller[aria-busy=false] td:nth-of-type(" + place + ")";
  }

  static void seeColumn(int place, String... cells) {
    page.eventually(() -> assertThat(page.texts(column(place))).containsExactlyInAnyOrder(cells));
  }
}
