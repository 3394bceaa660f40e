package dev.tenon.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConformCommandTest {
  private static final String GOLDEN =
      """
      version: 1
      dialects: [duckdb, h2, sqlserver]
      tables:
        l: {columns: {k: INTEGER}, rows: [[1], [2], [null]]}
        r: {columns: {k: INTEGER}, rows: [[2]]}
      cases:
        - name: first
          query: SELECT l.k FROM l JOIN r ON l.k IS NOT DISTINCT FROM r.k
          verdict: recognized
          rows:
            out: [[k], [2]]

        # A comment that stays.
        - name: second
          query: SELECT l.kk FROM l
          error: error[unknown-column]
      """;

  @TempDir Path folder;

  private Path write(String text) throws IOException {
    return Files.writeString(folder.resolve("a.golden.yaml"), text);
  }

  private Cli conform(String... options) {
    return Cli.run(
        (Object[])
            ArrayUtils.addAll(
                new String[] {"conform", folder.toString(), "--engines", "sqlite"}, options));
  }

  @Test
  void updateRecordsTheSqlAndTheErrorAndThenChangesNothing() throws IOException {
    Path file = write(GOLDEN);
    assertThat(conform().status()).isEqualTo(3);
    assertThat(Files.readString(file)).isEqualTo(GOLDEN);
    assertThat(conform("--update").out()).contains("updated", "2 passed, 0 failed");
    String updated = Files.readString(file);
    assertThat(updated)
        .containsSubsequence(
            "out: [[k], [2]]",
            "duckdb, h2: |",
            "sqlserver: |",
            "# A comment that stays.",
            "no column kk");
    assertThat(conform("--update").out()).doesNotContain("updated");
    write(updated.replace("\n", "\r\n"));
    assertThat(conform("--update").out()).doesNotContain("updated").contains("0 failed");
    write(updated.replaceFirst("SELECT\\s+l.k\n", "SELECT 1\n"));
    assertThat(conform().out()).contains("the SQL of out for duckdb, h2 has changed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [[k], [2]]     | [[k], [2], [2]] | missing (2)
          [[k], [2]]     | [[k]]           | extra   (2)
          [[k], [2]]     | [[key], [2]]    | where [key] were expected
          recognized     | advanced        | the verdict is recognized
          unknown-column | syntax          | the error was
          l.kk           | l.k             | it compiles
          """)
  void updateNeverAcceptsOtherRowsVerdictsOrErrors(String right, String wrong, String problem)
      throws IOException {
    Path file = write(GOLDEN.replace(right, wrong));
    var run = conform("--update");
    assertThat(run.status()).isEqualTo(3);
    assertThat(run.out()).contains(problem, "1 passed, 1 failed");
    assertThat(Files.readString(file)).contains(wrong);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          version: 1   | version: 2   | reads version 1
          verdict:     | verdikt:     | did you mean verdict?
          [[1], [2],   | [[x], [2],   | x is not a value of type INTEGER
          [[1], [2],   | [[1, 1],     | 2 values for 1 columns
          name: second | name: first  | two cases have this name
          """)
  void aFaultyFileIsRefusedAtItsLine(String right, String wrong, String error) throws IOException {
    write(GOLDEN.replace(right, wrong));
    var run = conform();
    assertThat(run.status()).isOne();
    assertThat(run.err()).contains(error).containsPattern("a.golden.yaml:\\d+:\\d+");
  }

  @Test
  void aFolderWithNoGoldenFileDoesNotPass() {
    assertThat(conform().status()).isOne();
  }
}
