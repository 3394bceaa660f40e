package dev.tenon.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.engine.TestEngines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RunOnEnginesTest {
  private static final String MATCHED = "1,00420,1.10,\"two\r\nlines\",12345678901234567890";
  private static final String REJECTED = "2,none, 東京 ,\"a \"\"b\"\", \\\",";

  @TempDir Path folder;

  private Path join(String engine, Path left, Path right, String format) {
    Path out = folder.resolve(format + "-" + left.getFileName() + "-ports");
    Cli run =
        Cli.run(
            "join",
            left,
            right,
            "--on",
            "id",
            "--engine",
            engine,
            "--format",
            format,
            "--out",
            out);
    assertThat(run.status()).as(run.err()).isZero();
    return out;
  }

  private List<Path> inputs() throws IOException {
    return List.of(
        Files.writeString(
            folder.resolve("left.csv"),
            "id,zip,price,note,big\n" + MATCHED + "\n" + REJECTED + "\n"),
        Files.writeString(
            folder.resolve("right.csv"), "id,Due Date\n1.0,2024-02-29\n,2025-01-01\n"));
  }

  @ParameterizedTest
  @MethodSource("dev.tenon.engine.TestEngines#available")
  void csvValuesLeaveAsTheyCameIn(String engine) throws IOException {
    List<Path> files = inputs();
    Path out = join(TestEngines.address(engine), files.get(0), files.get(1), "csv");
    assertThat(out.resolve("out1.csv")).content().endsWith("\n" + MATCHED + ",1.0,2024-02-29\n");
    assertThat(out.resolve("out0.csv"))
        .content()
        .isEqualTo("id,zip,price,note,big\n" + REJECTED + "\n");
    assertThat(out.resolve("out2.csv")).content().isEqualTo("id,Due Date\n,2025-01-01\n");
  }

  @Test
  void sparkReadsAndWritesParquetWithDuckDbsRows() throws IOException {
    String spark = TestEngines.address("spark");
    List<Path> files = inputs();
    Path typed = join("duckdb", files.get(0), files.get(1), "parquet");
    Path left = Files.move(typed.resolve("out1.parquet"), folder.resolve("odd {1} %20.parquet"));
    Path right = typed.resolve("out0.parquet");
    Path out = join(spark, left, right, "parquet");
    Path spec =
        Files.writeString(
            folder.resolve("a.join.yaml"),
            "version: 1\ninputs: [{file: '%s'}, {file: '%s'}]\nsimple: {match: [{left: id, right: id}]}"
                .formatted(left, right));
    for (String port : List.of("out0", "out1", "out2")) {
      Cli run =
          Cli.run(
              "verify",
              spec,
              "--engines",
              "duckdb",
              "--against",
              port + "=" + out.resolve(port + ".parquet"));
      assertThat(run.status()).as(run.out() + run.err()).isZero();
    }
  }
}
