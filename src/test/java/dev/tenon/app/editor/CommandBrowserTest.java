package dev.tenon.app.editor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.app.cli.Main;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The editor as {@code tenon edit} starts it. */
@EnabledIfEnvironmentVariable(named = "TENON_TEST_BROWSER", matches = "1")
class CommandBrowserTest extends BrowserTestBase {
  private Thread command;

  private void edit(String... arguments) {
    String[] words =
        Stream.concat(Stream.of("edit", "--no-open"), Stream.of(arguments)).toArray(String[]::new);
    var printed = new ByteArrayOutputStream();
    command = new Thread(() -> Main.run(InputStream.nullInputStream(), printed, printed, words));
    command.start();
    page.eventually(() -> assertThat(printed.toString(UTF_8)).contains("Ctrl-C"));
    page.open(URI.create(printed.toString(UTF_8).replaceFirst("(?s).*(http\\S+).*", "$1")));
  }

  @AfterEach
  void stopCommand() throws InterruptedException {
    command.interrupt();
    command.join();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM people p JOIN teams t USING (department_id)",
        "WITH named AS (SELECT * FROM people WHERE employee_id > 0) SELECT * FROM named JOIN teams USING (department_id)",
        "SELECT employee_name FROM people p JOIN (SELECT department_id FROM teams) t ON p.department_id = t.department_id"
      })
  void runsSqlOnTheFilesThatWereSupplied(String sql) throws IOException {
    edit(
        write("q.sql", sql).toString(),
        "--input=people=" + folder.resolve("employees.csv"),
        "--input=teams=" + folder.resolve("departments.csv"));
    seePorts("1", "4", "1");
    page.screenshot("from-sql");
  }

  @Test
  void keepsTheFunctionsThatItWasToldToKeep() throws IOException {
    String join =
        "advanced: {joins: [{input: in1, type: cross}], expressions: ['bit_count(in0.employee_id) AS bits']}";
    edit(
        write("j.join.yaml", "version: 1|" + STAFF + join).toString(), "--keep-function=bit_count");
    page.press("SQL");
    page.find("[name=sql-dialect]").sendKeys("postgres");
    page.see("[name=sql-dialect] :checked", "postgres");
    page.seeText("[data-field=sql]", "bit_count(");
  }
}
