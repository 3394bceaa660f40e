package dev.tenon.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JoinCommandTest {
  @TempDir Path folder;

  private static Cli join(Object... options) {
    List<Object> all =
        new ArrayList<>(List.of("join", "examples/employees.csv", "examples/departments.csv"));
    all.addAll(List.of(options));
    return Cli.run(all.toArray());
  }

  private static String counts(Cli run) throws IOException {
    assertThat(run.status()).as(run.out() + run.err()).isZero();
    JsonNode ports = run.json().get(0).get("ports");
    return ports.get("out0") + " " + ports.get("out1") + " " + ports.get("out2");
  }

  @Test
  void showsWhereRowsGoAndEachPort() {
    assertThat(join("--on", "department_id").out())
        .containsSubsequence(
            "| in0   | employees.csv   |       5 |    4 |        1 | out0       |",
            "out0: rejected from employees.csv, 1 row",
            "David",
            "out1: joined, 4 rows",
            "out2: rejected from departments.csv, 1 row",
            "Marketing");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          --on&department_id&--type&Left Outer Join;                    0 5 1
          --on&department_id&--type&anti;                               4 1 1
          --on&department_id < department_id;                           1 8 1
          --on&in0.department_id = in1.department_id + 10;              2 3 2
          --on&department_id&--on&in0.employee_id = 1 OR in1.department_id = 30; 3 2 2
          --type&cross;                                                 0 20 0
          --type&natural;                                               1 4 1
          --type&asof&--on&department_id > department_id;               2 3 2
          """)
  void joinsAndSavesASpecThatDoesTheSame(String options, String expected) throws IOException {
    Path spec = folder.resolve("saved.join.yaml");
    List<Object> all = new ArrayList<>(List.of((Object[]) options.split("&")));
    all.addAll(List.of("--json", "--save", spec));
    assertThat(counts(join(all.toArray()))).isEqualTo(expected);
    assertThat(counts(Cli.run("run", spec, "--json"))).isEqualTo(expected);
    assertThat(join(all.toArray()).out()).contains("--force");
  }

  @Test
  void oneConditionCannotChangeAnother() {
    Cli run = join("--on", "department_id", "--on", "in0.employee_id = 1) OR (true");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("error[syntax]");
  }

  @Test
  void ignoresCaseAndBlanksAndReadsEachSideItsOwnWay() throws IOException {
    Path left = Files.writeString(folder.resolve("l.csv"), "Unit Name:n\n Sales :1\nHR:2\n");
    Path right = Files.writeString(folder.resolve("r.csv"), "SALES\n");
    Cli run =
        Cli.run(
            "join",
            left,
            right,
            "--on",
            "Unit Name=column1",
            "--ignore",
            "case,blanks",
            "--left-delimiter",
            ":",
            "--right-header-row",
            "0",
            "--json");
    assertThat(counts(run)).isEqualTo("1 1 0");
  }

  @Test
  void listsLikelyKeysWhenNoneIsGiven() {
    Cli run = join();
    assertThat(run.status()).isZero();
    assertThat(run.out())
        .containsSubsequence("department_id", "80.0%", "75.0%", "--on department_id");
    assertThat(join("--out", folder).status()).isEqualTo(2);
  }

  @Test
  void aBrokenExpectationExitsWithThreeAndShowsTheKeys() throws IOException {
    Path spec = folder.resolve("a.join.yaml");
    join("--on", "department_id", "--save", spec);
    Files.writeString(spec, Files.readString(spec) + "expect: {relationship: one-to-one}\n");
    Cli run = Cli.run("run", spec, "--out", folder.resolve("out"));
    assertThat(run.status()).isEqualTo(3);
    assertThat(run.out()).contains("violations: 1 row", " 20 ");
    assertThat(folder.resolve("out")).doesNotExist();
    assertThat(Cli.run("run", spec, "--port", "violations").status()).isZero();
  }

  @Test
  void refusesOptionsThatDoNotGoTogether() {
    assertThat(join("--on", "department_id", "--into", "t").status()).isEqualTo(2);
    assertThat(join("--on", "department_id", "--format", "xlsx").status()).isEqualTo(2);
    assertThat(join("--on", "department_id", "--type", "cross").status()).isEqualTo(2);
    assertThat(join("--on", "departmnt_id").err()).contains("did you mean department_id?");
  }
}
