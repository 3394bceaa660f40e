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
import java.util.List;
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

  private static Flow lookupMacro() {
    return new Flow()
        .tool(1, "MacroInput", "<Configuration><Name>Rows</Name></Configuration>")
        .file(2, "0", "names.csv", "")
        .join(3, "1", "2", "k", "k", "")
        .tool(4, "MacroOutput", "<Configuration><Name>Missed</Name></Configuration>")
        .wire("3/Left", 4, "Input");
  }

  @Test
  void aMacrosJoinsReadTheRowsOfEachCallAndFeedItsOutputs() throws IOException {
    Flow main =
        new Flow()
            .text(1, "k", "a", "b")
            .macro(2, "m\\look.yxmc")
            .wire("1", 2, "Rows")
            .text(3, "k", "b", "c")
            .macro(4, "m\\look.yxmc")
            .wire("3", 4, "Rows")
            .join(5, "2/Missed", "4/Missed", "k", "k", "");
    Path pack =
        archive(
            "main.yxmd",
            main.toString(),
            "m/look.yxmc",
            lookupMacro().toString(),
            "m/names.csv",
            "k\na\n",
            "names.csv",
            "k\nb\n");
    assertThat(runs.imports(pack)).contains("3 specs").doesNotContain("needs");
    assertThat(runs.run("pack_2_3").get("out1")).containsExactly("k,Right_k", "a,a");
    assertThat(runs.run("pack_5"))
        .containsEntry("out1", List.of("k,Right_k", "b,b"))
        .containsEntry("out2", List.of("k", "c"));
  }

  @Test
  void aMacroThatRepeatsOrIsReconfiguredIsNotInlinedAndOneThatCallsItselfEnds() throws IOException {
    String batch =
        "<Properties><RuntimeProperties><BatchMacro/></RuntimeProperties></Properties><Nodes>";
    runs.write("batch.yxmc", lookupMacro().toString().replace("<Nodes>", batch));
    runs.write("asks.yxmc", lookupMacro().tool(9, "Action", "").wire("9/Action", 3, "Action"));
    runs.write("self.yxmc", lookupMacro().macro(9, "self.yxmc"));
    Flow main =
        new Flow()
            .macro(1, "batch.yxmc")
            .macro(2, "asks.yxmc")
            .macro(3, "self.yxmc")
            .join(4, "1/Missed", "2/Missed", "k", "k", "");
    Imported imported = read(runs.write("a.yxmd", main));
    assertThat(imported.specs()).map(Imported.Spec::toolId).containsExactlyInAnyOrder("3_3", "4");
    assertThat(imported.needed())
        .map(Imported.Needed::name)
        .contains("macro_1_missed", "macro_2_missed");
  }

  @Test
  void dataIsFoundByItsNameInAFolderBesideTheWorkflow() throws IOException {
    runs.write("Data/2024/Sales.csv", "k\n1\n");
    runs.write("Data/2023/sales.csv", "k\n2\n");
    runs.write("lists/quota.csv", "k\n1\n");
    Flow flow =
        new Flow()
            .file(1, "0", "C:\\Users\\ann\\2024\\sales.csv", "")
            .file(2, "0", "..\\in\\quota.csv", "")
            .join(3, "1", "2", "k", "k", "");
    assertThat(runs.imports(flow)).contains("reads ../Data/2024/Sales.csv").doesNotContain("needs");
    assertThat(runs.run("flow_3").get("out1")).containsExactly("k,Right_k", "1,1");
  }

  @Test
  void aFileIsNotGuessedWhereTwoCouldBeMeantOrTwoPathsWouldShareIt() throws IOException {
    runs.write("x/twin.csv", "k\n");
    runs.write("y/twin.csv", "k\n");
    runs.write("only.csv", "k\n");
    Flow flow =
        new Flow()
            .file(1, "0", "C:\\twin.csv", "")
            .file(2, "0", "C:\\jan\\only.csv", "")
            .file(3, "0", "C:\\feb\\only.csv", "")
            .join(4, "1", "2", "k", "k", "")
            .join(5, "1", "3", "k", "k", "");
    assertThat(read(runs.write("a.yxmd", flow)).needed()).hasSize(3);
  }

  @Test
  void aPackageBesideItsWorkflowTakesItsExtensionIntoItsNames() throws IOException {
    archive("main.yxmd", SELF_JOIN.toString());
    runs.write("pack.yxmd", SELF_JOIN);
    runs.imports(runs.folder());
    assertThat(runs.specs().toFile().list())
        .containsExactlyInAnyOrder("pack_2.join.yaml", "pack_yxzp_2.join.yaml");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aValueThatDoesNotFitAByteIsNull(boolean fieldsAreKnown) throws IOException {
    Flow flow = new Flow().text(1, "k", "a");
    Path rows = runs.write("rows.csv", "k,n\na,255\na,256\na,-1\na,0\n");
    flow = fieldsAreKnown ? flow.file(2, "0", "rows.csv", "") : flow.tool(2, "Other", "");
    runs.imports(
        flow.select(3, "2", Flow.fields(false, "field='n' selected='True' type='Byte' size='1'"))
            .join(4, "1", "3", "k", "k", ""));
    assertThat(
            runs.run("flow_4", "--input", (fieldsAreKnown ? "rows=" : "other_2=") + rows)
                .get("out1"))
        .containsExactly("k,Right_k,n", "a,a,", "a,a,", "a,a,0", "a,a,255");
  }

  @Test
  void dbtGetsModelsForLeftJoinedAndRightEvenWhereTheKeysNeedACast() throws IOException {
    runs.imports(
        new Flow().text(1, "k", "9000000000").text(2, "k", "1.5").join(3, "1", "2", "k", "k", ""));
    assertThat(runs.specs().resolve("flow_3.join.yaml")).content().contains("advanced:");
    Path models = runs.folder().resolve("models");
    Cli.run("compile", runs.specs(), "--to", "duckdb", "--dbt", "--out", models);
    assertThat(models.resolve("duckdb").toFile().list())
        .contains("flow_3_out0.sql", "flow_3_out1.sql", "flow_3_out2.sql");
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
