package dev.tenon.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.engine.TestEngines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerifyCommandTest {
  @TempDir Path folder;
  private String onTables;
  private String onFiles;

  private String write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  @BeforeEach
  void writeSpecs() throws IOException {
    onTables =
        write(
            "tables.join.yaml",
            """
            version: 1
            inputs:
              - {table: shop.orders, columns: {id: INTEGER, code: VARCHAR(9)}}
              - {table: codes, columns: {code: VARCHAR(9), price: "DECIMAL(9,2)"}}
            simple:
              type: full
              match: [{left: code, op: "<=>", right: code}]
            """);
    write("orders.csv", "id,code,amount\n1,a,1.10\n2,A,2.50\n2,A,2.50\n3,,4.00\n");
    write("codes.csv", "code,label\na,first\nb,second\n");
    onFiles =
        write(
            "files.join.yaml",
            """
            version: 1
            inputs: [{file: orders.csv}, {file: codes.csv}]
            simple:
              match: [{left: code, right: code}]
            """);
  }

  @Test
  void aRightJoinPassesOnGeneratedRowsAndOnFiles() {
    var run = Cli.run("verify", onTables, onFiles);
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.out())
        .contains("made up for shop.orders, codes", "on its own rows")
        .containsPattern("port .* duckdb .* h2 .* sqlite")
        .containsPattern("out0 +\\| +3 \\| same +\\| same +\\| same");
  }

  @Test
  void aBrokenRewriteIsCaughtWithTheSmallestInput() throws IOException {
    String broken =
        write(
            "broken.yaml",
            "name: broken\nextends: sqlite\nvalues:\n  null-safe-equals: \"{0} = {1}\"\n");
    var run =
        Cli.run("verify", onTables, "--port", "out1", "--engines", "sqlite," + broken + "@sqlite");
    assertThat(run.status()).as(run.err()).isEqualTo(3);
    assertThat(run.out())
        .containsPattern("same +\\| DIFFERENT")
        .containsSubsequence(
            "The smallest input",
            "shop.orders: 1 row",
            "NULL",
            "codes: 1 row",
            "NULL",
            "extra on broken@sqlite");
  }

  @Test
  void oneGuiltyPairIsFoundInALargeSample() throws IOException {
    StringBuilder rows = new StringBuilder("code\n");
    for (int i = 0; i < 3000; i++) {
      rows.append(i == 1234 ? "Twin" : "c" + i).append('\n');
    }
    String left = "in0=" + write("left.csv", rows.toString());
    String right = "in1=" + write("right.csv", rows.toString().replace("Twin", "twin"));
    String folding =
        write(
            "folding.yaml",
            "name: folding\nextends: sqlite\ntext:\n  exact-equality: \"LOWER({0})\"\n");
    var run =
        Cli.run(
            "verify",
            onFiles,
            "--input",
            left,
            "--input",
            right,
            "--port",
            "out1",
            "--engines",
            folding + "@duckdb");
    assertThat(run.status()).as(run.err()).isEqualTo(3);
    assertThat(run.out()).containsSubsequence("left: 1 row", "'Twin'", "right: 1 row", "'twin'");
  }

  @Test
  void sqlThatAnEngineRefusesFailsTheCheck() throws IOException {
    String wrong = write("wrong.yaml", "name: wrong\nextends: h2\njoins:\n  full: native\n");
    var run = Cli.run("verify", onTables, "--engines", wrong + "@h2");
    assertThat(run.status()).isEqualTo(3);
    assertThat(run.out()).contains("FAILED", "failed on wrong@h2");
  }

  @Test
  void anotherToolsOutputIsComparedByNameAndByValue() throws IOException {
    String same = write("same.csv", "amount,ID,code\n2.5,2,A\n4,3,\n2.5,2,A\n");
    assertThat(Cli.run("verify", onFiles, "--against", "out0=" + same).status()).isZero();
    String other = write("other.csv", "id,code,amount\n2,A,2.50\n3,,4.00\n9,z,0\n");
    var run = Cli.run("verify", onFiles, "--against", "out0=" + other);
    assertThat(run.status()).isEqualTo(3);
    assertThat(run.out())
        .containsSubsequence("missing from", ": 1 row", "'2.50'", "extra in", ": 1 row", "'z'");
    String narrow = write("narrow.csv", "id\n2\n");
    assertThat(Cli.run("verify", onFiles, "--against", "out0=" + narrow).out())
        .contains("expected the columns [id, code, amount]");
    assertThat(Cli.run("verify", onTables, "--against", "out0=" + same).err())
        .contains("--input shop.orders=FILE");
  }

  @Test
  void theReportSaysWhenAnEngineIsTheReference() throws IOException {
    String schema =
        write("schema.sql", "CREATE TABLE a (k INTEGER, s VARCHAR); CREATE TABLE b (k INTEGER)");
    String query = write("q.sql", "SELECT replace(a.s, 'a', 'b') AS r FROM a JOIN b ON a.k = b.k");
    var run = Cli.run("verify", query, "--schema", schema);
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.out())
        .contains(
            "out1: the reference is duckdb, running the query as it is written",
            "out0, out2: the reference is the evaluator");
    String spec =
        write(
            "r.join.yaml",
            "inputs: [{table: a}, {table: b}]\nadvanced:\n  joins: [{input: in1, type: inner, using: [k]}]\n  expressions: [\"replace(s, 'a', 'b') AS r\"]\n");
    assertThat(Cli.run("verify", spec, "--schema", schema).out())
        .contains(
            "out1: the reference is duckdb, since the evaluator does not know the function replace");
    assertThat(Cli.run("verify", query).err()).contains("--schema");
  }

  @Test
  void aMisreadingOfTheSourceIsCaught() throws IOException {
    String schema =
        write("schema.sql", "CREATE TABLE shop.a (k INTEGER); CREATE TABLE b (k INTEGER)");
    String query = write("q.sql", "SELECT a.k FROM shop.a, b ORDER BY a.k LIMIT 1;\n");
    assertThat(Cli.run("verify", query, "--schema", schema, "--from", "h2").status()).isZero();
    String misread =
        write(
            "misread.yaml",
            "version: 2\nname: misread\nextends: h2\nsame-engine: true\nvalues: {null-order: high}\n");
    var run =
        Cli.run("verify", query, "--schema", schema, "--from", misread, "--engines", "duckdb");
    assertThat(run.status()).as(run.out() + run.err()).isEqualTo(3);
    assertThat(run.out()).contains("the reference is h2, running the query as it is written");
  }

  @Test
  void datesInAnyLayoutAreTheSameOnEveryEngine() throws IOException {
    String days = write("days.csv", "code\n31/01/2024\n");
    var run =
        Cli.run(
            "verify",
            onFiles,
            "--input",
            "in0=" + days,
            "--input",
            "in1=" + write("iso.csv", "code\n2024-01-31\n"));
    assertThat(run.status()).as(run.out()).isZero();
    assertThat(run.out()).contains("same").doesNotContain("refused");
  }

  @Test
  void aServerIsNamedWithoutItsParameters() {
    var run =
        Cli.run("verify", onTables, "--json", "--engines", TestEngines.address("mariadb") + ",h2");
    assertThat(run.status()).as(run.out()).isZero();
    assertThat(run.out()).contains("jdbc:mariadb://", "\"passed\":true").doesNotContain("password");
  }
}
