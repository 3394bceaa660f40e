package dev.tenon.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.app.cli.Cli;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Limits;
import dev.tenon.diagnostic.TenonException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is read, written and refused. */
class ImporterTest {
  private static final Flow SELF_JOIN =
      new Flow().text(1, "k", "1").join(2, "1", "1", "k", "k", "");

  private final Runs runs;

  ImporterTest(@TempDir Path folder) {
    runs = new Runs(folder);
  }

  private Imported read(Path file) {
    return Importer.into(runs.specs()).read(file);
  }

  private void assertRefused(Path file, ErrorCode code) {
    assertThatThrownBy(() -> read(file))
        .isInstanceOfSatisfying(TenonException.class, e -> assertThat(e.code()).isEqualTo(code));
  }

  private Path archive(String... namesAndContents) throws IOException {
    Path file = runs.folder().resolve("pack.yxzp");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      for (int i = 0; i < namesAndContents.length; i += 2) {
        zip.putNextEntry(new ZipEntry(namesAndContents[i]));
        zip.write(namesAndContents[i + 1].getBytes(StandardCharsets.UTF_8));
      }
    }
    return file;
  }

  @Test
  void schemasComeFromUpstreamAndNotFromTheJoin() throws IOException {
    String join =
        "<Configuration>"
            + Flow.keys("Left", "k")
            + Flow.keys("Right", "k")
            + "</Configuration>"
            + Flow.stored("Left", "k")
            + Flow.stored("Join", "out,of,date");
    String rename = Flow.fields(false, "field='old' selected='True' rename='k'");
    runs.imports(
        new Flow()
            .tool(1, "CrossTab", Flow.stored("Output", "k,a"))
            .tool(2, "Filter", "")
            .wire("1", 2, "Input")
            .tool(3, "Transpose", "")
            .tool(
                4,
                "AlteryxSelect",
                "<Configuration>" + rename + "</Configuration>" + Flow.stored("Output", "k,b"))
            .wire("3", 4, "Input")
            .tool(5, "Join", join)
            .wire("2/True", 5, "Left")
            .wire("4", 5, "Right"));
    JsonNode ports = Cli.run("explain", runs.specs(), "--json").json().get(0).path("ports");
    assertThat(ports.path("out0").findValuesAsText("name")).containsExactly("k", "a");
    assertThat(ports.path("out1").findValuesAsText("name"))
        .containsExactly("k", "a", "Right_k", "b");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "odbc:DSN=Sales;UID=ann;PWD=hunter2|||select a from t where b = 'hunter2'",
        "odbc:DSN=Sales;UID=ann;PWD=hunter2.csv",
        "Driver={X};Password=hunter2.csv|||orders",
        "oci:ann/hunter2@db.local|||orders",
        "https://ann:hunter2@files.invalid/a.csv",
        "ann/hunter2@db.local|||orders"
      })
  void secretsAreNotCopied(String connection) throws IOException {
    String report =
        runs.imports(new Flow().file(1, "23", connection, "").join(2, "1", "1", "k", "k", ""));
    assertThat(report + Files.readString(runs.specs().resolve("flow_2.join.yaml")))
        .contains("a database")
        .doesNotContain("hunter2", "ann");
  }

  @Test
  void anErrorDoesNotShowASecret() throws IOException {
    Path file = runs.write("a.yxmd", "<AlteryxDocument>\n<File>odbc:PWD=hunter2 & x</File>");
    assertThatThrownBy(() -> read(file))
        .hasMessageContaining("a.yxmd:2:")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aDoctypeIsRefused() throws IOException {
    String entity =
        "<!DOCTYPE d [<!ENTITY e SYSTEM '" + runs.write("other.txt", "x").toUri() + "'>]>";
    assertRefused(
        runs.write("a.yxmd", entity + SELF_JOIN.toString().replace("<c>1", "<c>&e;")),
        ErrorCode.SYNTAX);
  }

  @Test
  void filesThatAreNotWorkflowsAreRefused() throws IOException {
    assertRefused(runs.write("empty.yxmd", ""), ErrorCode.SYNTAX);
    assertRefused(runs.write("deep.yxmd", "<a>".repeat(10_000)), ErrorCode.SYNTAX);
    assertRefused(runs.write("page.yxmd", "<html/>"), ErrorCode.INVALID_WORKFLOW);
    assertRefused(runs.write("text.yxzp", "not a zip"), ErrorCode.INVALID_WORKFLOW);
    assertRefused(runs.write("a.txt", ""), ErrorCode.INVALID_WORKFLOW);
    assertRefused(archive("a.csv", "k"), ErrorCode.INVALID_WORKFLOW);
    assertRefused(runs.folder().resolve("none.yxmd"), ErrorCode.FILE_ACCESS);
    assertRefused(
        runs.write("loop.yxmd", new Flow().join(1, "2", "2", "k", "k", "").select(2, "1/Join", "")),
        ErrorCode.CYCLE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE"})
  void aByteOrderMarkIsRead(String encoding) throws IOException {
    Path file =
        Files.writeString(
            runs.folder().resolve("A.YXWZ"), "\uFEFF" + SELF_JOIN, Charset.forName(encoding));
    assertThat(read(file).paths()).containsExactly(runs.specs().resolve("A_2.join.yaml"));
  }

  @Test
  void anArchiveGivesItsWorkflowsAndTheDataThatTheyRead() throws IOException {
    Flow main = new Flow().file(1, "0", "_externals\\1\\A.csv", "").join(2, "1", "1", "k", "k", "");
    Path pack =
        archive(
            "main.yxmd",
            main.toString(),
            "_externals\\1\\a.csv",
            "k\n1\n",
            "unused.csv",
            "",
            "m/step.yxmc",
            SELF_JOIN.toString());
    assertThat(read(pack).paths())
        .map(path -> runs.specs().relativize(path).toString())
        .containsExactlyInAnyOrder(
            "pack_2.join.yaml", "pack_step_2.join.yaml", "pack_files/_externals/1/a.csv");
    runs.imports(pack);
    assertThat(runs.run("pack_2").get("out1")).containsExactly("k,Right_k", "1,1");
  }

  @Test
  void nothingIsWrittenOutsideTheFolder() throws IOException {
    Flow flow = new Flow().file(1, "0", "..\\..\\out.csv", "").join(2, "1", "1", "k", "k", "");
    String xml = flow.toString().replace("ToolID='2'", "ToolID='/../../2'");
    String report = runs.imports(archive("main.yxmd", xml, "../../out.csv", "k\n1\n"));
    assertThat(report).contains("left out ../../out.csv");
    try (Stream<Path> files = Files.walk(runs.folder())) {
      assertThat(files.filter(Files::isRegularFile))
          .containsExactlyInAnyOrder(
              runs.folder().resolve("pack.yxzp"), runs.specs().resolve("pack__2.join.yaml"));
    }
  }

  @Test
  void theLimitCountsUnpackedBytes() throws IOException {
    String half = SELF_JOIN + " ".repeat(Limits.WORKFLOW / 2);
    assertRefused(archive("a.yxmd", half, "b.yxmc", half), ErrorCode.LIMIT_EXCEEDED);
  }

  @Test
  void onlyForceReplaces() throws IOException {
    Path flow =
        runs.write(
            "flow.yxmd",
            new Flow()
                .text(1, "k")
                .join(2, "1", "1", "k", "k", "")
                .join(3, "1", "1", "k", "k", ""));
    Path edited = runs.write("specs/flow_3.join.yaml", "edited");
    Cli refused = Cli.run("import", flow, "--out", runs.specs());
    assertThat(refused.status()).isEqualTo(1);
    assertThat(refused.err()).contains("--force");
    assertThat(edited).hasContent("edited");
    assertThat(runs.specs().resolve("flow_2.join.yaml")).doesNotExist();
    assertThat(Cli.run("import", flow, "--out", runs.specs(), "--force").status()).isZero();
    assertThat(edited).content().contains("like: alteryx");
  }

  @Test
  void oneBadFileDoesNotStopTheOthers() throws IOException {
    runs.write("in/bad.yxmd", "<");
    runs.write("in/x/twin.yxmd", SELF_JOIN);
    runs.write("in/y/twin.yxmc", SELF_JOIN);
    runs.write("in/z/good.yxmd", SELF_JOIN);
    Cli run = Cli.run("import", runs.folder().resolve("in"), "--out", runs.specs(), "--json");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.json())
        .map(line -> line.at("/error/code").asText())
        .containsExactly("syntax", "duplicate-name", "duplicate-name", "");
    assertThat(runs.specs().resolve("good_2.join.yaml")).exists();
  }

  @Test
  void unfinishedJoinsAreWrittenAndReported() throws IOException {
    Imported imported =
        read(
            runs.write(
                "a.yxmd",
                new Flow().text(1, "k").tool(2, "Join", "<Configuration/>").wire("1", 2, "Left")));
    assertThat(imported.specs()).hasSize(1);
    assertThat(imported.needed()).map(Imported.Needed::name).containsExactly("join_2_right");
    assertThat(imported.notes()).map(Imported.Note::toolId).containsExactly("2");
  }

  @Test
  void repeatedUnionsDoNotMultiplyTheText() throws IOException {
    Flow flow = new Flow().text(0, "k", "1");
    for (int id = 1; id <= 60; id++) {
      flow.many(id, "Union", "<Mode>ByName</Mode>", "" + (id - 1), "" + (id - 1));
    }
    Imported imported = read(runs.write("a.yxmd", flow.join(61, "60", "0", "k", "k", "")));
    assertThat(imported.specs().stream().mapToInt(spec -> spec.spec().toYaml().length()).sum())
        .isLessThan(100_000);
  }
}
