package dev.tenon.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "compil x.sql | compile",
        "compile x.sql | --to",
        "compile x.sql --to postgress | did you mean postgres?",
        "compile x.sql --to h2 --port out9 | no port out9",
        "compile x.sql --to h2 --source-text loose | ignore-case",
        "compile x.sql --to h2 --input nameless | NAME=FILE",
        "convert x.sql --to advanced --reset | --reset goes with --to simple",
        "analyze | FILE",
      })
  void wrongUsageExitsWithTwo(String line, String hint) {
    Cli run = Cli.run((Object[]) line.split(" "));
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains(hint, "--help").doesNotContain("Exception");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "compile x.sql --to h2 --shema jdbc:h2:mem:x;password=hunter2",
        "compile x.sql --to h2 --shema=jdbc:h2:mem:x;password=hunter2",
        "compile x.sql jdbc:h2:mem:x;password=hunter2 --to h2",
        "compile x.sql --to jdbc:postgresql://127.0.0.1/x?password=hunter2",
        "compile x.sql --to h2 --schema postgres://me:hunter2@127.0.0.1/x",
      })
  void aMisplacedUrlKeepsItsPassword(String line) {
    Cli run = Cli.run((Object[]) line.split(" "));
    assertThat(run.status()).isNotZero();
    assertThat(run.out() + run.err()).isNotBlank().doesNotContain("hunter2");
  }

  @Test
  void everyCommandHasHelpAndCompletion() {
    String completion = Cli.run("completion").out();
    for (String command : Main.commandLine().getSubcommands().keySet()) {
      assertThat(Cli.run("--help").out()).contains("  " + command + " ");
      assertThat(Cli.run("help", command).out()).startsWith("Usage: tenon " + command);
      assertThat(completion).contains("_picocli_tenon_" + command);
    }
    assertThat(completion).contains("snowflake");
  }

  @Test
  void outputThatCannotBeWrittenIsAFailure() {
    OutputStream full =
        new OutputStream() {
          @Override
          public void write(int unused) throws IOException {
            throw new IOException("No space left on device");
          }
        };
    var err = new ByteArrayOutputStream();
    assertThat(Main.run(InputStream.nullInputStream(), full, err, "completion")).isEqualTo(1);
    assertThat(err.toString()).contains("cannot write to standard output");
  }

  @Test
  void aFaultIsReportedWithoutAStackTrace() {
    var err = new ByteArrayOutputStream();
    var streams = Streams.of(InputStream.nullInputStream(), OutputStream.nullOutputStream(), err);
    Report report = new Report(streams, false);
    report.attempt("x.sql", () -> List.of().get(1));
    assertThat(report.status()).isEqualTo(ExitStatus.FAILED);
    assertThat(err.toString()).startsWith("x.sql: error[internal]").hasLineCount(1);
  }

  @Test
  void cellsCannotControlTheTerminal() {
    String table =
        Terminal.table(
            List.of("a\033[2J", "n"),
            List.of(Arrays.asList("x\ny\u202e", 5), Arrays.asList(null, 10)));
    assertThat(table.lines())
        .containsExactly(
            "+------------+----+",
            "| a\\u001b[2J |  n |",
            "+------------+----+",
            "| x\\ny\\u202e |  5 |",
            "| NULL       | 10 |",
            "+------------+----+");
  }
}
