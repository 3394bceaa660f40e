package dev.tenon.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.engine.TestEngines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.poi.ss.usermodel.FillPatternType;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CompareCommandTest {
  @TempDir Path folder;

  private Cli run(String command, String left, String right, Object... options) throws IOException {
    List<Object> all =
        new ArrayList<>(
            List.of(
                command,
                Files.writeString(folder.resolve("l.csv"), left),
                Files.writeString(folder.resolve("r.csv"), right)));
    all.addAll(List.of(options));
    return Cli.run(all.toArray());
  }

  @Test
  void theStatusSaysWhetherTheTwoDiffer() throws IOException {
    String old = "id,v\n1,1.0\n1,\n";
    assertThat(run("compare", old, "v,id\n1.00,1\n,1\n", "--on", "id").status()).isZero();
    assertThat(run("compare", old, "id,v\n1,1.1\n1,\n", "--on", "id", "--within", "v=0.1").status())
        .isZero();
    assertThat(run("compare", old, "id,v\n1,1.1\n1,\n", "--on", "id", "--port", "out0").status())
        .isEqualTo(3);
    assertThat(run("compare", old, "id,v\n1,1.0\n", "--on", "id").status()).isEqualTo(3);
    assertThat(run("compare", old, "id\n1\n1\n", "--on", "id").status()).isEqualTo(3);
    assertThat(run("compare", old, "key\n1\n1\n", "--on", "id=key", "--except", "v").status())
        .isZero();
    assertThat(run("compare", old, old).status()).isEqualTo(2);
  }

  @Test
  void changesAreWrittenAsTheyCameAndInOrder() throws IOException {
    assertThat(
            run(
                    "compare",
                    "id,z,a\n2,007,1.50\n1,x,\n",
                    "id,z,a\n1,x,3\n2,7,1.60\n",
                    "--on",
                    "id",
                    "--out",
                    "-")
                .out()
                .lines())
        .containsExactly("id,column,left,right", "2,z,007,7", "2,a,1.50,1.60", "1,a,,3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      1.0                 | 1.00                      | 0
      1234.5              | "1,234.50"                | 0
      1500                | 1.5E+3                    | 0
      0.5                 | 50%                       | 0
      TRUE                | true                      | 0
      NA                  | \\N                        | 0
      2024-03-13          | 13/03/2024                | 0
      2024-03-13 10:00    | 2024-03-13T10:00:00       | 0
      2024-03-13T10:00:00Z | 2024-03-13T11:00:00+01:00 | 0
      01/02/2024          | 01/02/2024                | 0
      1.5                 | 15                        | 3
      0                   | 7                         | 3
      Oslo                | oslo                      | 3
      """)
  void anotherSpellingOfOneValueIsNoChange(String left, String right, int status)
      throws IOException {
    String other = left.equals("NA") ? "2,5\n3,6\n" : "";
    Cli run =
        run(
            "compare",
            "id,v\n1," + left + "\n" + other,
            "id,v\n1," + right + "\n" + other,
            "--on",
            "id");
    assertThat(run.status()).as(run.out() + run.err()).isEqualTo(status);
  }

  @Test
  void aWorkbookMarksTheChangedCells() throws IOException {
    Path book = folder.resolve("diff.xlsx");
    run("compare", "id,a,b\n1,x,\n2,y,5\n", "id,a,b\n1,x,3\n2,y,5\n", "--on", "id", "--out", book);
    try (XSSFWorkbook read = new XSSFWorkbook(Files.newInputStream(book))) {
      Sheet sheet = read.getSheet("Changed rows");
      assertThat(sheet.getLastRowNum()).isEqualTo(1);
      assertThat(sheet.getRow(0))
          .extracting(Object::toString)
          .containsExactly("id", "left a", "right a", "left b", "right b");
      assertThat(sheet.getRow(1))
          .extracting(
              cell -> cell.getCellStyle().getFillPattern() == FillPatternType.SOLID_FOREGROUND)
          .containsExactly(false, false, false, true, true);
    }
  }

  @Test
  void joinTakesTheOptionsOfALookup() throws IOException {
    String left = "name,sum\nMarie,10.00\nMarie,10.04\n";
    String right = "payer,sum\nmaria,10.05\n";
    assertThat(
            run(
                    "join",
                    left,
                    right,
                    "--similar",
                    "name=payer=0.8",
                    "--ignore",
                    "case",
                    "--within",
                    "sum=0.05",
                    "--once",
                    "--out",
                    "-")
                .out()
                .lines())
        .containsExactly("name,sum,payer,in1_sum", "Marie,10.04,maria,10.05");
    assertThat(
            run(
                    "join",
                    right,
                    left,
                    "--on",
                    "in0.sum + 0 > in1.sum",
                    "--take",
                    "last",
                    "--out",
                    "-")
                .out()
                .lines())
        .containsExactly("payer,sum,name,in1_sum", "maria,10.05,Marie,10.04");
    assertThat(run("join", left, right, "--within", "sum=soon").err())
        .contains("--within: \"soon\" is not a tolerance");
  }

  @Test
  void aToleranceKnowsWhatAFilesCellsStandFor() throws IOException {
    assertThat(run("join", "n\n€5.00\n", "n\n$5.01\n", "--within", "n=0.05").err())
        .contains("amounts in € and in1.n in $");
    assertThat(
            run(
                    "join",
                    "d\n45292\n45300\n",
                    "d\n2024-01-03\n",
                    "--within",
                    "d=2 days",
                    "--left-date-format",
                    "excel",
                    "--out",
                    "-")
                .out()
                .lines())
        .containsExactly("d,in1_d", "45292,2024-01-03");
  }

  @ParameterizedTest
  @MethodSource("dev.tenon.engine.TestEngines#available")
  void filesAreReconciledOnAnyEngine(String engine) throws IOException {
    Cli run =
        run(
            "join",
            "k,n\n1,5.00\n1,5.10\n1,7\n",
            "k,n\n1,5.09\n1,7.0\n1,5.1\n",
            "--on",
            "k",
            "--within",
            "n=0.1",
            "--once",
            "--engine",
            TestEngines.address(engine),
            "--out",
            "-");
    assertThat(run.out().lines())
        .as(run.err())
        .containsExactlyInAnyOrder("k,n,in1_k,in1_n", "1,5.00,1,5.09", "1,5.10,1,5.1", "1,7,1,7.0");
  }

  @Test
  void portsOfOneLookupShareAFolder() throws IOException {
    Path out = folder.resolve("out");
    run("join", "n\n1\n", "n\n5\n", "--within", "n=1", "--port", "out0", "--out", out);
    Object[] again = {
      "join",
      folder.resolve("l.csv"),
      folder.resolve("r.csv"),
      "--port",
      "out2",
      "--out",
      out,
      "--within",
      "n=1"
    };
    Cli.run(again);
    assertThat(out.resolve("out0.csv")).exists();
    again[again.length - 1] = "n=4";
    Cli.run(again);
    assertThat(out.resolve("out0.csv")).doesNotExist();
  }
}
