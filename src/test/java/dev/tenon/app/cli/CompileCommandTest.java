package dev.tenon.app.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompileCommandTest {
  static final String SPEC =
      """
      version: 1
      inputs:
        - {table: a, columns: {id: INT, x: VARCHAR}}
        - {table: b, columns: {id: INT, y: VARCHAR}}
      simple:
        match: [{left: id, right: id}]
      """;
  static final String SQL = "select a.id, 'café' as c from a join b on a.id = b.id";

  @TempDir Path folder;

  private Path file(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  static List<String> filesUnder(Path root) throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      return all.filter(Files::isRegularFile)
          .map(path -> root.relativize(path).toString().replace('\\', '/'))
          .sorted()
          .toList();
    }
  }

  @Test
  void writesAFileForEachDialectAndDefaultPort() throws IOException {
    file("in/s.join.yaml", SPEC);
    file("in/deep/q.v2.sql", SQL);
    file("in/.hidden/h.sql", "not SQL");
    file("in/notes.yaml", "not: a spec");
    Path out = folder.resolve("out");
    Cli run = Cli.run("compile", folder.resolve("in"), "--to", "h2,postgres", "--out", out);
    assertThat(run.err()).isEmpty();
    assertThat(filesUnder(out))
        .containsExactly(
            "h2/q.v2.out.sql",
            "h2/s.out0.sql",
            "h2/s.out1.sql",
            "h2/s.out2.sql",
            "postgres/q.v2.out.sql",
            "postgres/s.out0.sql",
            "postgres/s.out1.sql",
            "postgres/s.out2.sql");
  }

  @Test
  void aFailureLosesNoOtherFileDialectOrPort() throws IOException {
    Path bad = file("bad.sql", "select *\nfrom a join b on )");
    Path own = file("own.sql", "select my_udf(a.x) as u from a join b on a.id = b.id");
    Path out = folder.resolve("out");
    Cli run =
        Cli.run(
            "compile",
            bad,
            folder.resolve("gone.sql"),
            own,
            "--to",
            "h2,duckdb",
            "--port",
            "rejects.c,out",
            "--out",
            out,
            "--json");
    assertThat(run.status()).isEqualTo(1);
    assertThat(filesUnder(out)).containsExactly("duckdb/own.out.sql");
    List<JsonNode> lines = run.json();
    assertThat(lines.get(0).at("/file").asText()).isEqualTo(bad.toString());
    assertThat(lines.get(0).at("/error/line").asInt()).isEqualTo(2);
    assertThat(lines.get(1).at("/error/code").asText()).isEqualTo("file-access");
    assertThat(lines.get(3).at("/error/code").asText()).isEqualTo("unknown-function");
    assertThat(lines.get(3).at("/dialect").asText()).isEqualTo("h2");
  }

  @Test
  void twoFilesWithOneStemAreRefusedAndOthersAreNot() throws IOException {
    Path out = folder.resolve("out");
    Cli run =
        Cli.run(
            "compile",
            file("x.sql", SQL),
            file("b/X.join.yaml", SPEC),
            file("y.sql", SQL),
            folder.resolve("./y.sql"),
            "--to",
            "h2",
            "--out",
            out);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("same stem");
    assertThat(filesUnder(out)).containsExactly("h2/y.out.sql");
  }

  @Test
  void aSecondRunDoesNotReadTheFirstOnesOutput() throws IOException {
    file("q.sql", SQL);
    for (int i = 0; i < 2; i++) {
      assertThat(Cli.run("compile", folder, "--to", "h2", "--out", folder).status()).isZero();
    }
    assertThat(filesUnder(folder)).containsExactly("h2/q.out.sql", "q.sql");
  }

  @Test
  void aProjectsFolderGivesItsModelsAlone() throws IOException {
    file("dbt_project.yml", "name: p");
    file("macros/m.sql", "not a query");
    file("target/compiled/q.sql", SQL);
    file("spark/target/q.sql", SQL);
    Path schema = file("schema.sql", "create table a (id int)");
    Cli run = Cli.run("compile", folder, "--schema", schema, "--to", "h2", "--out", folder);
    assertThat(run.err()).isEmpty();
    assertThat(filesUnder(folder.resolve("h2"))).containsExactly("q.out.sql");
  }

  @Test
  void anInputIsNeverReplaced() throws IOException {
    Path inTheWay = file("h2/q.out.sql", "select 1 as one");
    Cli run = Cli.run("compile", file("q.sql", SQL), inTheWay, "--to", "h2", "--out", folder);
    assertThat(run.err()).contains("is an input");
    assertThat(inTheWay).hasContent("select 1 as one");
  }

  @Test
  void anAliasCannotLeadOutOfTheFolder() throws IOException {
    Path query = file("q.sql", "select b.id from a as \"/../x\" join b on \"/../x\".id = b.id");
    Cli.run("compile", query, "--to", "h2", "--port", "rejects./../x", "--out", folder);
    assertThat(filesUnder(folder)).containsExactly("h2/q.rejects.%2F..%2Fx.sql", "q.sql");
  }

  @Test
  void standardInputIsASpecOrSql() {
    assertThat(Cli.withInput("# mine\n" + SPEC, "compile", "-", "--to", "h2").out())
        .contains("-- h2/stdin.out0.sql\n", ";\n\n-- h2/stdin.out2.sql\n");
    assertThat(Cli.withInput("-- note: mine\n" + SQL, "compile", "-", "--to", "h2").out())
        .startsWith("-- note: mine\nSELECT")
        .contains("'café'")
        .doesNotContain(";");
  }

  @Test
  void aByteOrderMarkNamesTheEncoding() throws IOException {
    Cli clean = Cli.run("compile", file("q.sql", SQL), "--to", "h2");
    for (Charset charset : List.of(UTF_8, UTF_16LE)) {
      Path saved = Files.writeString(folder.resolve("q.sql"), "\ufeff" + SQL, charset);
      assertThat(Cli.run("compile", saved, "--to", "h2")).isEqualTo(clean);
    }
    Path latin = Files.writeString(folder.resolve("q.sql"), SQL, ISO_8859_1);
    assertThat(Cli.run("compile", latin, "--to", "h2").err()).contains("not UTF-8");
  }

  @Test
  void aFileOverTheLimitIsRefused() throws IOException {
    Path huge = folder.resolve("huge.sql");
    try (var file = new RandomAccessFile(huge.toFile(), "rw")) {
      file.setLength(40 << 20);
    }
    assertThat(Cli.run("compile", huge, "--to", "h2").err()).contains("limit-exceeded", "16 MB");
  }

  @Test
  void inputReplacesATable() throws IOException {
    for (Path source : List.of(file("s.join.yaml", SPEC), file("q.sql", SQL))) {
      Cli run = Cli.run("compile", source, "--to", "h2", "--input", "b=archive.b_2020");
      assertThat(run.out()).contains("archive.b_2020");
    }
  }

  @Test
  void anInputThatFitsNothingIsAnError() throws IOException {
    Path query = file("q.sql", SQL);
    Cli alone = Cli.run("compile", query, "--to", "h2", "--input", "c=d");
    assertThat(alone.out()).isEmpty();
    assertThat(alone.err()).contains("--input c");
    Path other = file("r.sql", "select c.id from c");
    assertThat(Cli.run("compile", query, other, "--to", "h2", "--input", "c=d").status()).isZero();
    assertThat(Cli.run("compile", query, other, "--to", "h2", "--input", "e=d").status()).isOne();
  }

  @Test
  void aSchemaIsDdlOrDbtYamlOrADatabase() throws IOException {
    Path query = file("q.sql", "select * from a");
    file("project/dbt_project.yml", "name: p\nmodels:\n  p: {+materialized: view}\n");
    Path yaml =
        file(
            "project/models/a.yml",
            "models: [{name: a, columns: [{name: born, data_type: date}]}]");
    String database = "jdbc:h2:mem:;INIT=create table if not exists a (born date)";
    for (Object schema :
        List.of(
            file("a.ddl", "create table a (born date)"),
            yaml,
            folder.resolve("project"),
            database)) {
      Cli run = Cli.run("explain", query, "--schema", schema, "--json");
      assertThat(run.out()).containsIgnoringCase("{\"name\":\"born\",\"type\":\"DATE\"}");
    }
    assertThat(Cli.run("explain", query, "--schema", query).err()).contains("invalid-schema");
  }

  @Test
  void aDataFileIsNotTakenForSql() throws IOException {
    assertThat(Cli.run("run", file("a.csv", "id\n1\n")).err()).contains("tenon join LEFT RIGHT");
  }

  @Test
  void aDialectFileIsATarget() throws IOException {
    Path dialect = file("mine.yaml", "name: mine\nextends: postgres\n");
    Cli.run("compile", file("q.sql", SQL), "--to", dialect, "--out", folder);
    assertThat(folder.resolve("mine/q.out.sql")).content(UTF_8).contains("café");
  }

  @Test
  void explainListsEveryPortsColumns() throws IOException {
    Path schema = file("schema.ddl", "create table a (id int); create table b (id int, d date);");
    JsonNode line =
        Cli.run("explain", file("q.sql", SQL), "--schema", schema, "--json").json().get(0);
    assertThat(line.get("plan").asText()).contains("Join");
    assertThat(line.get("ports").fieldNames()).toIterable().containsExactly("out0", "out1", "out2");
    assertThat(line.at("/ports/out2/1").toString()).isEqualTo("{\"name\":\"d\",\"type\":\"DATE\"}");
  }
}
