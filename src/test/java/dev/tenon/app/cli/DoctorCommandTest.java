package dev.tenon.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DoctorCommandTest {
  private static final String STAFF = "examples/staff.join.yaml";

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "h2", "sqlite"})
  void reportsAsJsonOnEachEngine(String engine) throws IOException {
    Cli doctor = Cli.run("doctor", STAFF, "--engine", engine, "--json");
    assertThat(doctor.status()).as(doctor.out()).isZero();
    JsonNode report = doctor.json().get(0);
    assertThat(report.at("/steps/0/relationship").asText()).isEqualTo("many-to-one");
    assertThat(report.at("/steps/0/rows").asInt()).isEqualTo(4);
    assertThat(report.get("findings").findValuesAsText("kind")).containsExactly("null-keys");
    assertThat(report.at("/findings/0/rows").asInt()).isOne();
  }

  @Test
  void examinesSqlOverSuppliedFiles() {
    Cli doctor =
        Cli.withInput(
            "SELECT * FROM e LEFT JOIN d USING (department_id)",
            "doctor",
            "-",
            "--input",
            "e=examples/employees.csv",
            "--input",
            "d=examples/departments.csv");
    assertThat(doctor.out())
        .contains("It leaves 5 rows", "[null-keys] 1 row of e has a NULL key", "\"40\" in 1 row");
  }

  @Test
  void editRefusesWhatItCannotOpenBeforeItListens() {
    assertThat(Cli.run("edit", "--port", "70000", "--no-open").status()).isEqualTo(2);
    Cli misnamed = Cli.run("edit", "no-such-file.csv", "--no-open");
    assertThat(misnamed.status()).isOne();
    assertThat(misnamed.err()).contains(".join.yaml");
  }
}
