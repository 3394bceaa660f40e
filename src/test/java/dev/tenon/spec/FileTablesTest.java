package dev.tenon.spec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.Tenon;
import dev.tenon.app.cli.Cli;
import dev.tenon.dialect.Dialect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileTablesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{file: jan/orders.csv}, {file: feb/orders.csv} | jan_orders | feb_orders",
        "{file: d/orders.csv}, {file: d/old/orders.csv} | orders | old_orders",
        "{file: orders.csv}, {file: orders.json} | orders_csv | orders_json",
        "{file: book.xlsx, sheet: a}, {file: book.xlsx, sheet: b} | book_a | book_b",
        "{file: orders.csv}, {file: ./orders.csv} | orders | orders"
      })
  void twoFilesWithOneStemCompileToTwoTables(String inputs, String left, String right) {
    JoinSpec spec =
        JoinSpec.parse(
            "{version: 1, inputs: [" + inputs + "], simple: {match: [k], output: [in0.k]}}");
    assertThat(Tenon.create().plan(spec).sql(Dialect.of("duckdb")))
        .contains("FROM " + left + " AS in0", "JOIN " + right + " AS in1");
  }

  @Test
  void aQueryInputReadsTheFileThatIsSuppliedForItsTable(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("codes.csv"), "price\n1.10\n");
    Path spec =
        Files.writeString(
            folder.resolve("j.join.yaml"), "{version: 1, inputs: [{query: SELECT price FROM t}]}");
    assertThat(Cli.run("run", spec, "--input", "t=" + file).out()).contains("1.10");
  }
}
