package dev.tenon.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The command line in surroundings that fail it. */
@DisabledOnOs(OS.WINDOWS)
class StressTest {
  private static final String JOIN =
      "tenon join examples/employees.csv examples/departments.csv --on department_id";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "compile examples/staff.join.yaml --to h2 --schema h2:./db;PASSWORD=s3cret",
        "compile examples/staff.join.yaml --to h2 --schema=db/x;PASSWORD=s3cret",
        "compile examples/staff.join.yaml --to h2:./db;PASSWORD=s3cret",
        "compile h2:./db;PASSWORD=s3cret --to h2",
        "run examples/staff.join.yaml --input in0=h2:./db;PASSWORD=s3cret",
        "run examples/staff.join.yaml --engine h2:./db;PASSWORD=s3cret",
        "run examples/staff.join.yaml h2://ann:s3cret@db/x",
        "join h2://ann:s3cret@db/x examples/departments.csv --on id"
      })
  void noMessageShowsAPassword(String command) {
    for (String mode : List.of("", " --json")) {
      Cli run = Cli.run((Object[]) (command + mode).split(" "));
      assertThat(run.status()).isNotZero();
      assertThat(run.out() + run.err()).contains("error").doesNotContain("s3cret");
    }
  }

  @Test
  void aLocaleThatIsNotInstalledChangesNothing() throws Exception {
    String commands =
        """
        unset LC_ALL LC_CTYPE; export LANG=xx_YY.UTF-8; printf 'city\\nZürich\\n' >é.csv
        tenon join é.csv é.csv --on "in0.city = in1.city AND in0.city = 'Zürich'" --save a.join.yaml
        cat a.join.yaml; rm é.csv""";
    assertThat(Sandbox.in(folder).run(commands).output())
        .contains("joined, 1 row", "file: é.csv", "= 'Zürich'");
  }

  @Test
  void aReaderThatLeavesIsNoFault() throws Exception {
    assertThat(Sandbox.in(folder).run("tenon completion | true").output()).isEmpty();
  }

  @Test
  void rowsOnStandardOutputHaveItToThemselves() throws Exception {
    Files.writeString(folder.resolve("a.csv"), "Title;x\nk;n\n1;1,5\n");
    Files.writeString(
        folder.resolve("q.sql"),
        "SELECT n FROM '%s' a JOIN b USING (n)".formatted(folder.resolve("a.csv")));
    Cli run =
        Cli.run(
            "run",
            folder.resolve("q.sql"),
            "--out",
            "-",
            "--input",
            "b=" + folder.resolve("a.csv"),
            "--input-option",
            "b.header_row=2",
            "--input-option",
            folder.resolve("a.csv") + ".header_row=2");
    assertThat(run.out()).isEqualTo("n\n\"1,5\"\n");
    assertThat(run.err()).contains("Where rows go");
  }

  @Test
  void joinTakesATableOfTheDatabaseForEitherSide() throws Exception {
    Path file = Files.writeString(folder.resolve("a.csv"), "n;day\n1.234,50;x\n7;y\n");
    String database = "jdbc:h2:mem:shop;INIT=CREATE TABLE IF NOT EXISTS paid(n) AS SELECT 1234.5";
    assertThat(
            Cli.run("join", file, "paid", "--on", "n", "--engine", database, "--out", "-")
                .out()
                .lines()
                .skip(1))
        .containsExactly("\"1.234,50\",x,1234.5");
  }

  @Test
  void aMissingTemporaryFolderIsNamed() throws Exception {
    assertThat(Sandbox.in(folder).run("TENON_JAVA_OPTS=-Djava.io.tmpdir=gone " + JOIN).output())
        .contains("the temporary folder gone (no such file or folder)")
        .hasLineCount(1);
  }
}
