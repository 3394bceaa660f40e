package dev.tenon.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.spec.JoinSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConvertCommandTest {
  private static final String EITHER = "select a.id from a\njoin b on a.id = b.id or a.x = b.y";

  @TempDir Path folder;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  @Test
  void analyzeGivesEachJoinWithItsCteAndATotal() throws IOException {
    file(
        "model.sql",
        """
        with paid as (
          select a.id from a join b on a.id = b.id
        )
        select paid.id from paid
        join c on paid.id = c.id or paid.id = c.other
        """);
    file("plain.sql", "select 1 as one");
    file("zbad.sql", "select from from");
    Cli run = Cli.run("analyze", folder);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out())
        .contains("model.sql:2: paid: simple", "main: advanced", "or-condition")
        .contains("2 joins in 2 files: 1 simple, 1 advanced; 1 more file refused");
    JsonNode line = Cli.run("analyze", folder.resolve("model.sql"), "--json").json().get(1);
    assertThat(line.at("/reasons/0/code").asText()).isEqualTo("or-condition");
    assertThat(line.at("/reasons/0/line").asInt()).isEqualTo(5);
    assertThat(line.get("actions").toString()).isEqualTo("[\"switch-to-advanced\",\"reset\"]");
  }

  @Test
  void thereAndBackGivesTheSameSpec() {
    String advanced =
        Cli.withInput(CompileCommandTest.SPEC, "convert", "-", "--to", "advanced").out();
    assertThat(advanced).contains("advanced:");
    String simple = Cli.withInput(advanced, "convert", "-", "--to", "simple").out();
    assertThat(JoinSpec.parse(simple)).isEqualTo(JoinSpec.parse(CompileCommandTest.SPEC));
  }

  @Test
  void resetSaysWhatItRemovesAndLeavesASimpleJoinAlone() throws IOException {
    Path either = file("q.sql", EITHER);
    assertThat(Cli.run("convert", either, "--to", "simple").status()).isEqualTo(1);
    Cli run = Cli.run("convert", either, "--to", "simple", "--reset");
    assertThat(run.err()).contains("reset removed");
    assertThat(JoinSpec.parse(run.out()).simple().match()).isEmpty();
    Cli kept = Cli.withInput(CompileCommandTest.SPEC, "convert", "-", "--to", "simple", "--reset");
    assertThat(JoinSpec.parse(kept.out()).simple().match()).hasSize(1);
  }

  @Test
  void pathsAreRebasedAndOnlyForceOverwrites() throws IOException {
    file("a.csv", "id,x\n1,p\n");
    Path spec = file("s.join.yaml", CompileCommandTest.SPEC.replace("table: a", "file: a.csv"));
    Path out = folder.resolve("new/place");
    Path written = out.resolve("s.join.yaml");
    assertThat(Cli.run("convert", spec, "--to", "advanced", "--out", out).status()).isZero();
    assertThat(written).content().contains("../../a.csv", "advanced:");
    assertThat(Cli.run("convert", spec, "--to", "simple", "--out", out).err()).contains("--force");
    assertThat(written).content().contains("advanced:");
    Cli.run("convert", spec, "--to", "simple", "--out", out, "--force");
    assertThat(written).content().contains("simple:");
  }

  @Test
  void aSpecThatRunsCanBeAnalyzedExplainedAndConverted() throws IOException {
    file("numbers.csv", "id\n7\n");
    file("mixed.csv", "id\n7\nn/a\n");
    Path spec =
        file(
            "s.join.yaml",
            "version: 1\ninputs: [{file: numbers.csv}, {file: mixed.csv}]\nsimple: {match: [{left: id, right: id}]}");
    assertThat(Cli.run("analyze", spec).out()).contains("1 simple");
    assertThat(Cli.run("explain", spec).err()).isEmpty();
    assertThat(Cli.run("convert", spec, "--to", "advanced").out()).contains("in0.id = in1.id");
  }

  @Test
  void theSourceIsNeverReplaced() throws IOException {
    Path spec = file("s.join.yaml", CompileCommandTest.SPEC);
    Cli run = Cli.run("convert", spec, "--to", "advanced", "--out", folder.resolve("."), "--force");
    assertThat(run.status()).isEqualTo(1);
    assertThat(spec).hasContent(CompileCommandTest.SPEC);
  }
}
