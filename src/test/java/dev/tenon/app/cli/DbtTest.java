package dev.tenon.app.cli;

import static dev.tenon.app.cli.CompileCommandTest.SPEC;
import static dev.tenon.app.cli.CompileCommandTest.filesUnder;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DbtTest {
  @TempDir Path folder;

  private Cli compile(String name, String text) throws IOException {
    Path file = Files.writeString(folder.resolve(name), text);
    return Cli.run(
        "compile", file, "--from", "postgres", "--to", "postgres", "--dbt", "--out", folder);
  }

  private Path output(String name) {
    return folder.resolve("postgres").resolve(name);
  }

  @Test
  void portsAreModelsAndExpectIsATest() throws IOException {
    String spec =
        SPEC.replace("table: a", "ref: a").replace("table: b", "table: finance.order")
            + "expect: {relationship: many-to-one}\n";
    assertThat(compile("2024 q-1.join.yaml", spec).err()).isEmpty();
    assertThat(filesUnder(output("")))
        .containsExactly(
            "n_2024_q_1_out0.sql",
            "n_2024_q_1_out1.sql",
            "n_2024_q_1_out2.sql",
            "sources.yml",
            "tests/n_2024_q_1_expect.sql");
    assertThat(output("n_2024_q_1_out1.sql"))
        .content()
        .contains("{{ ref('a') }} AS in0", "{{ source('finance', 'order') }} AS in1");
    assertThat(output("sources.yml"))
        .content()
        .contains("name: finance", "identifier: '\"order\"'");
  }

  @Test
  void fromBecomesARefToAModelThatIsWritten() throws IOException {
    Files.writeString(folder.resolve("first.join.yaml"), SPEC);
    String second =
        SPEC.replace(
            "table: a, columns: {id: INT, x: VARCHAR}", "from: first.join.yaml, port: out");
    assertThat(compile("second.join.yaml", second).err()).isEmpty();
    assertThat(output("second_out1.sql")).content().contains("{{ ref('first_out1') }}", "in1_id");
    assertThat(output("first_out1.sql")).content().contains("{{ source('target_schema', 'a') }}");
  }

  @Test
  void usersTextDoesNotBecomeJinja() throws IOException {
    String spec =
        """
        version: 1
        inputs:
          - {table: 't{{ 1 }}', columns: {k: VARCHAR, '{% c': VARCHAR}}
          - {rows: [['{{ run_query(1) }}'], ['{{{# x']], columns: {k: VARCHAR}}
        advanced:
          joins: [{input: in1, type: inner, condition: "in0.k = in1.k "}]
        """;
    assertThat(compile("s.join.yaml", spec).err()).isEmpty();
    String model = Files.readString(output("s_out.sql"));
    assertThat(model.replace("{{ '{' }}", "<").replaceAll("\\{\\{ source\\([\\w', ]+\\) }}", ""))
        .contains("<{ run_query(1) }}", "<<<# x", "<% c")
        .doesNotContain("{{", "{%", "{#");
    assertThat(output("sources.yml")).content().doesNotContain("{{ 1 }}");
  }

  @Test
  void aModelsOwnJinjaStays() throws IOException {
    compile(
        "m.sql",
        "{{ config(materialized='view') }}\nselect {{ cents('o.n') }} as n"
            + " from {{ source('shop', 'orders') }} o join people on o.id = people.id");
    assertThat(output("m_out.sql"))
        .content()
        .startsWith("{{ config(materialized='view') }}")
        .contains("{{ cents('o.n') }}", "{{ source('shop', 'orders') }} AS o")
        .contains("{{ source('target_schema', 'people') }} AS people");
  }

  @Test
  void namesStayTextAndOnlyWrittenPartsLoseTheirQuoting() throws IOException {
    compile("one.sql", "select n from off.yes");
    assertThat(output("sources.yml"))
        .content()
        .contains("name: \"off\"", "name: \"yes\"", "schema: false")
        .doesNotContain("database: false");
  }

  @Test
  void aSecondRunKeepsEarlierSourcesAndAUsersFileIsNotReplaced() throws IOException {
    compile("one.sql", "select x.n from s.x");
    compile("two.sql", "select y.n from db.s.y");
    assertThat(output("sources.yml")).content().contains("name: x", "name: y", "database: db");
    Files.writeString(output("sources.yml"), "version: 2\n");
    assertThat(compile("three.sql", "select z.n from z").err()).contains("not written by Tenon");
    assertThat(output("sources.yml")).hasContent("version: 2");
  }

  @Test
  void twoFilesCannotShareAModelsName() throws IOException {
    Path one = Files.writeString(folder.resolve("a-b.sql"), "select 1 as one");
    Path two = Files.writeString(folder.resolve("a b.sql"), "select 2 as two");
    Cli run = Cli.run("compile", one, two, "--to", "postgres", "--dbt", "--out", folder);
    assertThat(run.err()).contains("duplicate-name", "a_b_out.sql");
    assertThat(output("a_b_out.sql")).content().contains("one");
  }
}
