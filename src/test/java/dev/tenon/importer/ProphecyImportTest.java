package dev.tenon.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.app.cli.Cli;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProphecyImportTest {
  private static final String MODEL =
      """
      {"id": "visits", "processes": {
        "j2": {"id": "second$$1", "component": "Join",
          "ports": {"inputs": [{"id": "c", "slug": "in0"}, {"id": "d", "slug": "seen"}]},
          "properties": {"headAlias": "in0", "expressions": [],
            "conditions": [{"alias": "seen", "joinType": "ANTI",
              "expression": {"expression": "in0.tag = seen.tag"}}]}},
        "pets": {"id": "pets", "component": "Model", "metadata": {"label": "pets"},
          "properties": {"table": {"name": "stg_pets", "sourceType": "Model"}}},
        "vets": {"id": "vets", "component": "Reformat", "metadata": {"label": "All vets"}},
        "j1": {"id": "first", "component": "Join",
          "ports": {"inputs": [{"id": "a", "slug": "in0"}, {"id": "b", "slug": "in1"}]},
          "properties": {"headAlias": "in0",
            "conditions": [{"alias": "in1", "joinType": "left outer",
              "expression": {"expression": "((in0.vet = in1.id))"}}],
            "expressions": [
              {"expression": {"expression": "in1.`full name` -- as stored"}, "alias": "Vet Name"},
              {"expression": {"expression": "in0.* EXCEPT (`vet`)"}, "alias": null}]}}},
       "connections": [
        {"source": "pets", "sourcePort": "o", "target": "first", "targetPort": "a"},
        {"source": "vets", "sourcePort": "o", "target": "first", "targetPort": "b"},
        {"source": "first", "sourcePort": "o", "target": "second$$1", "targetPort": "c"}]}
      """;

  private final Runs runs;

  ProphecyImportTest(@TempDir Path folder) {
    runs = new Runs(folder);
  }

  private Imported read(String json) throws IOException {
    return Importer.into(runs.specs()).read(runs.write("m.json", json));
  }

  @Test
  void gemsOfAProjectChainAndRun() throws IOException {
    runs.write("project/.prophecy/ide/models/visits.json", MODEL);
    runs.write("project/.prophecy/ide/configuration/config.json", "{}");
    String report = runs.imports(runs.folder().resolve("project"));
    assertThat(report)
        .contains("--input stg_pets=", "--input All_vets=", "--input seen=", "read as databricks");
    var ports =
        runs.run(
            "visits_second_1",
            "--input",
            "stg_pets=" + runs.write("pets.csv", "tag,vet\na,1\nb,2\nc,1\n"),
            "--input",
            "All_vets=" + runs.write("vets.csv", "id,full name\n1,North\n"),
            "--input",
            "seen=" + runs.write("seen.csv", "tag\nc\n"));
    assertThat(ports.get("out1")).containsExactly("Vet Name,tag", ",b", "North,a");
  }

  @Test
  void theDialectIsStatedOrShown() throws IOException {
    String quoted = MODEL.replace("`", "\\\"").replace("EXCEPT", "EXCLUDE");
    String named = MODEL.replaceFirst("\\{", "{\"schema\": {\"providerType\": \"BigQuery\"},");
    assertThat(read(quoted).specs().get(0).spec().toYaml()).contains("dialect: snowflake");
    assertThat(read(named).specs().get(0).spec().toYaml()).contains("dialect: bigquery");
    Cli.run("import", runs.write("m.json", named), "--out", runs.specs(), "--from", "spark");
    assertThat(runs.specs().resolve("m_first.join.yaml")).content().contains("dialect: spark");
  }

  @Test
  void aModelTakesTheWarehouseThatItsProjectNames() throws IOException {
    runs.write(".prophecy/ide/pipelines/p.json", "{\"providerType\": \"BigQuery\"}");
    Imported imported =
        Importer.into(runs.specs()).read(runs.write(".prophecy/ide/models/m.json", MODEL));
    assertThat(imported.specs().get(0).spec().toYaml()).contains("dialect: bigquery");
    assertThat(imported.notes()).isEmpty();
  }

  @Test
  void aGemThatIsNotSqlIsReported() throws IOException {
    Imported imported =
        read(
            MODEL.replace("{\"expression\": \"((", "{\"format\": \"scala\", \"expression\": \"(("));
    assertThat(imported.specs()).map(Imported.Spec::toolId).containsExactly("second$$1");
    assertThat(imported.notes()).map(Imported.Note::toolId).contains("first");
  }

  @Test
  void otherJsonIsRefused() {
    assertThatThrownBy(() -> read("{\"a\": 1}")).hasMessageContaining("has no \"processes\"");
    assertThatThrownBy(() -> read("{\n\"a\" 1}")).hasMessageContaining("m.json:2:");
  }
}
