package dev.tenon.app.editor;

import static dev.tenon.app.editor.Client.problem;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.spec.JoinSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ApiTest {
  private static final String INPUTS = "version: 1\ninputs: [{file: a.csv}, {file: b.csv}]\n";

  @TempDir Path folder;
  private Editor editor;
  private Client page;

  @BeforeEach
  void start() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "k,Unit Price\nx,1.10\nY,2\n");
    Files.writeString(folder.resolve("b.csv"), "k,v\nx,00420\ny,\n");
    editor = Editor.start(folder, null, 0);
    page = new Client(editor);
  }

  @AfterEach
  void stop() {
    editor.close();
  }

  private static String advanced(String condition) {
    return INPUTS + "advanced: {joins: [{input: in1, condition: '" + condition + "'}]}";
  }

  private static JoinSpec spec(JsonNode answer) {
    assertThat(problem(answer)).isEmpty();
    return JoinSpec.parse(answer.get("spec").toString());
  }

  @Test
  void placesAnErrorInTheTextOfItsField() throws IOException {
    String condition = "in0.\"Unit Price\" > 0 AND in0.k = in1.nope";
    JsonNode error = page.ask("outline", advanced(condition)).at("/problems/0");
    assertThat(error.get("field").asText()).isEqualTo("advanced.joins[0].condition");
    assertThat(condition.substring(error.get("start").asInt(), error.get("end").asInt()))
        .endsWith("nope")
        .doesNotContain("=");
  }

  @Test
  void offersNestedPathsThatAMatchRowTakes() throws IOException {
    Files.writeString(
        folder.resolve("n.jsonl"),
        "{\"customer\": {\"id\": \"x\"}, \"items\": [{\"sku\": \"y\"}]}\n");
    String inputs = "version: 1\ninputs: [{file: n.jsonl}, {file: b.csv}]\n";
    JsonNode outline = page.ask("outline", inputs + "simple: {}");
    assertThat(outline.get("runs").asBoolean()).isFalse();
    assertThat(outline.at("/inputs/0/columns").findValuesAsText("name"))
        .contains(".customer.id", ".items[0].sku");
    for (String path : new String[] {".customer.id", ".items[0].sku"}) {
      JsonNode counts =
          page.ask("counts", inputs + "simple: {match: [{left: '" + path + "', right: k}]}");
      assertThat(counts.at("/ports/out1").asInt()).as(counts.toString()).isOne();
    }
  }

  @Test
  void previewsValuesAsTheyAreInTheFile() throws IOException {
    assertThat(
            page.ask("rows", INPUTS + "simple: {match: [k]}", "port", "out1")
                .get("rows")
                .toString())
        .isEqualTo("[[\"x\",\"1.10\",\"x\",\"00420\"]]");
  }

  @Test
  void showsRowsInTheOrderOfTheFirstFileSearchedOrNot() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "k,n\nnone,r1\ny,r2\nx,r3\nnone,r4\ny,r5\n");
    String join = INPUTS + "simple: {type: left, match: [k]}";
    for (String search : List.of("", "R")) {
      assertThat(page.ask("rows", join, "port", "out1", "search", search).get("rows"))
          .map(row -> row.get(1).asText())
          .containsExactly("r1", "r2", "r3", "r4", "r5");
    }
  }

  @Test
  void writesSqlOverTablesNamedAfterTheFiles() throws IOException {
    String sql =
        page.ask("sql", INPUTS + "simple: {match: [k]}", "dialect", "postgres", "port", "out1")
            .get("sql")
            .asText();
    assertThat(sql).contains("FROM a ", "JOIN b ", "in1_k").doesNotContain("tenon_");
  }

  @Test
  void keepsARecognizedJoinThroughBothModes() throws IOException {
    String recognized =
        INPUTS + "simple: {type: full, match: [{left: k, op: '<=>', right: k, ignore: [case]}]}";
    JsonNode advanced = page.ask("to-advanced", recognized);
    assertThat(spec(advanced).advanced()).isNotNull();
    assertThat(spec(page.ask("to-simple", advanced.get("spec"))))
        .isEqualTo(JoinSpec.parse(recognized));
  }

  @Test
  void switchesModesWithAnUnfinishedJoin() throws IOException {
    String unfinished = INPUTS + "simple: {type: left}";
    assertThat(spec(page.ask("to-simple", page.ask("to-advanced", unfinished).get("spec"))))
        .isEqualTo(JoinSpec.parse(unfinished));
    assertThat(page.ask("to-simple", advanced("in0.k =")).get("actions").toString())
        .contains("reset");
    assertThat(spec(page.ask("reset", advanced("in0.k ="))))
        .isEqualTo(JoinSpec.parse(INPUTS + "simple: {}"));
  }

  @Test
  void aThirdInputMovesTheJoinToAdvancedAndRulesOutAReset() throws IOException {
    JsonNode three = page.ask("add-input", INPUTS + "simple: {match: [k]}", "path", "b.csv");
    assertThat(spec(three).advanced().joins()).hasSize(2);
    assertThat(page.ask("to-simple", three.get("spec")).get("actions").toString())
        .isEqualTo("[\"switch-to-advanced\"]");
    assertThat(problem(page.ask("reset", three.get("spec")))).contains("two inputs");

    JsonNode two = page.ask("remove-input", three.get("spec"), "input", 1);
    assertThat(spec(page.ask("add-input", two.get("spec"), "path", "a.csv")).aliases())
        .containsExactly("in0", "in2", "in3");
  }

  @Test
  void takesTheDoctorsFixIntoSimpleMode() throws IOException {
    String join = INPUTS + "simple: {match: [k]}";
    JsonNode condition = page.ask("doctor", join).at("/findings/0/condition");
    assertThat(spec(page.ask("use-condition", join, "step", 1, "condition", condition)))
        .isEqualTo(
            JoinSpec.parse(INPUTS + "simple: {match: [{left: k, right: k, ignore: [case]}]}"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "simple: {by: position}",
        "like: talend\nsimple: {match: [k]}",
        "like: redivis\nsimple: {type: anti, match: [k]}",
        "like: alteryx\nsimple: {match: [k], output: [{column: in1.v, type: VARCHAR}]}",
        "simple: {match: [k], output: [{column: 'in0.*', rename: {Unit Price: price}}, {column: 'in1.*', except: [k, v]}]}",
        "advanced: {joins: [{input: in1, type: natural full}], where: in0.k > 'a'}"
      })
  void showsEveryPortOfEachKindOfJoin(String join) throws IOException {
    JsonNode outline = page.ask("outline", INPUTS + join);
    assertThat(problem(outline)).isEmpty();
    JsonNode counts = page.ask("counts", INPUTS + join);
    assertThat(problem(counts)).isEmpty();
    for (JsonNode port : outline.get("portNames")) {
      JsonNode preview = page.ask("rows", INPUTS + join, "port", port);
      assertThat(preview.path("rows"))
          .as("%s: %s", port, preview)
          .hasSize(counts.get("ports").path(port.asText()).asInt(2));
    }
    assertThat(page.ask("doctor", INPUTS + join).path("steps")).hasSize(1);
    assertThat(page.ask("counts", page.ask("to-advanced", INPUTS + join).get("spec")))
        .isEqualTo(counts);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "simple: {match: [k]}",
        "simple: {type: anti, match: [k]}",
        "simple: {by: position}",
        "like: talend\nsimple: {match: [{left: k, right: k, ignore: [case]}]}",
        "simple: {match: [k], take: first}\ncompare: {}\nexpect: {no_rejects: [in0]}",
        "simple: {match: [k, {left: n, right: n, within: 1}], once: true}",
        "advanced: {dialect: snowflake, joins: [{input: in1, type: asof, condition: in0.k = in1.k AND in0.n >= in1.n}]}"
      })
  void sortsEveryColumnAndExplainsEveryRejectOfAwkwardFiles(String join) throws IOException {
    Files.writeString(
        folder.resolve("a.csv"),
        "k;n;day;odd\nx;1234,5;2024-12-31;7\nx;99,5;2024-02-01;Total\nY;;;\n;2,0;2023-01-13;007\n");
    Files.writeString(
        folder.resolve("b.jsonl"),
        "{\"k\": \"x\", \"n\": 100, \"more\": {\"a\": [1.50]}, \"ok\": true}\n{\"k\": \"y\"}\n");
    String spec = INPUTS.replace("b.csv", "b.jsonl") + join;
    JsonNode outline = page.ask("outline", spec);
    assertThat(problem(outline)).isEmpty();
    for (JsonNode port : outline.get("portNames")) {
      JsonNode plain = page.ask("rows", spec, "port", port);
      assertThat(problem(plain)).as("%s", port).isEmpty();
      for (int column = 0; column < plain.get("columns").size(); column++) {
        JsonNode sorted = page.ask("rows", spec, "port", port, "sort", Map.of("column", column));
        assertThat(sorted.path("rows"))
            .as("%s by %d: %s", port, column, sorted)
            .containsExactlyInAnyOrderElementsOf(plain.get("rows"));
      }
      for (int row = 0; port.asText().matches("out[02]") && row < plain.get("rows").size(); row++) {
        JsonNode why = page.ask("why", spec, "port", port, "row", row);
        assertThat(why.path("reason").asText()).as("%s row %d: %s", port, row, why).isNotEmpty();
      }
    }
    JsonNode byAmount = page.ask("rows", spec, "input", 0, "sort", Map.of("column", 1));
    assertThat(byAmount.get("rows"))
        .map(row -> row.get(1).asText())
        .containsExactly("2,0", "99,5", "1234,5", "null");
  }

  @Test
  void givesAJoinOfTablesItsFormAndSqlButNoRows() throws IOException {
    String join =
        "{version: 1, inputs: [{table: sales}, {file: b.csv}], simple: {match: [k], output: [in1.v]}}";
    assertThat(page.ask("outline", join).get("runs").asBoolean()).isTrue();
    assertThat(page.ask("sql", join, "dialect", "trino", "port", "out1").path("sql").asText())
        .contains("FROM sales");
    assertThat(problem(page.ask("counts", join))).contains("reads a table");
  }

  @Test
  void reportsABrokenExpectWithTheCounts() throws IOException {
    assertThat(
            problem(
                page.ask("counts", INPUTS + "simple: {match: [k]}\nexpect: {no_rejects: [in0]}")))
        .contains("expect");
  }

  @Test
  void rebasesPathsWhenSavedInAnotherFolder() throws IOException {
    page.ask("save", INPUTS + "simple: {match: [k]}", "path", "joins/new.join.json");
    assertThat(folder.resolve("joins/new.join.json")).content().contains("\"file\": \"../a.csv\"");
  }

  @Test
  void refusesARequestThatThePageWouldNotSend() throws IOException {
    for (String body : new String[] {"", "null", "[", "{\"spec\": 3}", "{\"other\": 1}", "{}"}) {
      assertThat(page.send("POST", page.withToken("/api/counts"), body, page.host()).status())
          .as(body)
          .isEqualTo(422);
    }
  }
}
