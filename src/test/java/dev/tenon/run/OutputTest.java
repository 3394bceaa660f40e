package dev.tenon.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.dialect.Dialect;
import dev.tenon.engine.EngineOptions;
import dev.tenon.engine.Rows;
import dev.tenon.files.OutputFormat;
import dev.tenon.runtime.duckdb.DuckDbEngine;
import dev.tenon.spec.FileOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class OutputTest extends SessionTestBase {
  private static final String LEFT =
      """
      k,zip,price,long,day,word
      1,00420,1.10,12345678901234567890,2024-02-01,=1+1
      2,00421,2.5,1,2024-02-02,"say ""none"", \u0001_x0041_ 日本"
      """;
  private static final String SPEC =
      """
      inputs: [{file: l.csv}, {file: r.csv}]
      simple: {match: [{left: k, right: k}], output: [in0.*]}
      """;

  private Path out;

  @BeforeEach
  void inputs() {
    joins.file("l.csv", LEFT);
    joins.file("r.csv", "k\n1\n2\n3\n");
    out = folder.resolve("new/out");
  }

  private RunResult write(String spec, OutputFormat format) {
    return joins.session().run(joins.spec(spec), RunOptions.DEFAULT.withOutput(out, format));
  }

  private static List<String> listing(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "h2", "sqlite"})
  void csvHasTheValuesAsTheyCameIn(String engine) throws IOException {
    try (Session session = Session.open(engine, EngineOptions.DEFAULT, SessionOptions.DEFAULT)) {
      session.run(joins.spec(SPEC), RunOptions.DEFAULT.withOutput(out, OutputFormat.CSV));
    }
    assertThat(listing(out)).containsExactly("out0.csv", "out1.csv", "out2.csv");
    assertThat(Files.readAllLines(out.resolve("out1.csv")))
        .containsExactlyInAnyOrderElementsOf(LEFT.lines().toList());
    assertThat(out.resolve("out0.csv")).hasContent("k,zip,price,long,day,word");
  }

  @ParameterizedTest
  @EnumSource(OutputFormat.class)
  void everyFormatReadsBackUnchanged(OutputFormat format) {
    RunResult result = write(SPEC, format);
    boolean workbook = format == OutputFormat.XLSX;
    String file = result.files().get(workbook ? 0 : 1).toString();
    FileOptions options = new FileOptions(workbook ? "Joined" : null, null, null, null, null, null);
    assertThat(Joins.rows(joins.read(file, options), "out"))
        .containsExactlyInAnyOrder(
            "1|00420|1.10|12345678901234567890|2024-02-01|=1+1",
            "2|00421|2.5|1|2024-02-02|say \"none\", \u0001_x0041_ 日本");
  }

  @Test
  void parquetHasTypesWhereTheyChangeNoValue() {
    Path file = write(SPEC, OutputFormat.PARQUET).files().get(1);
    Rows rows = joins.session().engine().query("FROM " + DuckDbEngine.text(file.toString()));
    assertThat(rows.columns().stream().map(column -> column.type().toString()))
        .containsExactly("BIGINT", "VARCHAR", "VARCHAR", "DECIMAL(20,0)", "DATE", "VARCHAR");
  }

  @Test
  void jsonKeepsItsStringsNumbersAndRecords() throws IOException {
    String line =
        "{\"k\":1,\"s\":\"7\",\"n\":1.10,\"b\":true,\"e\":\"\",\"r\":{\"x\":[1.50,null]}}";
    joins.file("l.jsonl", line);
    write(SPEC.replace("l.csv", "l.jsonl"), OutputFormat.JSONL);
    assertThat(Files.readString(out.resolve("out1.jsonl"))).isEqualTo(line + "\n");
  }

  @Test
  void aWorkbookHasPlainSheetsAndNoFormulas() throws IOException {
    write(SPEC, OutputFormat.XLSX);
    try (XSSFWorkbook book = new XSSFWorkbook(Files.newInputStream(out.resolve("test.xlsx")))) {
      List<String> sheets = new ArrayList<>();
      book.forEach(sheet -> sheets.add(sheet.getSheetName()));
      assertThat(sheets).containsExactly("Summary", "Rejected from l", "Joined", "Rejected from r");
      Row row = book.getSheet("Joined").getRow(1);
      assertThat(row.getCell(0).getCellType()).isEqualTo(CellType.NUMERIC);
      for (int column : new int[] {1, 2, 5}) {
        assertThat(row.getCell(column).getCellType()).isEqualTo(CellType.STRING);
      }
      assertThat(book.getSheet("Summary").getRow(3).getCell(2).getNumericCellValue()).isEqualTo(1);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "9"})
  void sqlTextKeepsRepeatedNames(String key) throws IOException {
    String sql =
        "select a.k, b.k from '%s' a join '%1$s' b on a.k = b.k where a.k = %s"
            .formatted(folder.resolve("r.csv"), key);
    RunOptions options =
        RunOptions.DEFAULT.withOutput(out, OutputFormat.CSV).withPorts(List.of(Port.OUT));
    joins.session().run(Tenon.create(), tenon -> tenon.parse(sql, Dialect.of("duckdb")), options);
    assertThat(Files.readString(out.resolve("out.csv")))
        .isEqualTo(key.equals("1") ? "k,k\n1,1\n" : "k,k\n");
  }

  @Test
  void aRunThatFailsHalfwayLeavesEarlierOutputAlone() throws IOException {
    write(SPEC, OutputFormat.CSV);
    String earlier = Files.readString(out.resolve("out0.csv"));
    joins.file("r.csv", "k\n1\n");
    String failing =
        """
        inputs: [{file: l.csv}, {file: r.csv}]
        advanced:
          joins: [{input: in1, type: inner, condition: in0.k = in1.k}]
          expressions: [CAST(in0.word AS INTEGER) AS n]""";
    assertThatThrownBy(() -> write(failing, OutputFormat.CSV)).hasMessageContaining("=1+1");
    assertThat(listing(out)).containsExactly("out0.csv", "out1.csv", "out2.csv");
    assertThat(Files.readString(out.resolve("out0.csv"))).isEqualTo(earlier);
  }

  @Test
  void removesTheDraftsOfAKilledRunAndNothingElse() throws IOException {
    joins.file("new/out/.tenon-0-1/in-use", "");
    joins.file("new/out/.tenon-0-1/0.part", "k\n");
    joins.file("new/out/.tenon-notes/mine.txt", "");
    write(SPEC, OutputFormat.CSV);
    assertThat(listing(out)).containsExactly(".tenon-notes", "out0.csv", "out1.csv", "out2.csv");
  }

  @Test
  void neverReplacesAnInputOrFeedsItsOwnGlob() throws IOException {
    write(SPEC, OutputFormat.CSV);
    Files.createSymbolicLink(folder.resolve("link.csv"), out.resolve("out1.csv"));
    assertThatThrownBy(() -> write(SPEC.replace("l.csv", "link.csv"), OutputFormat.CSV))
        .hasMessageContaining("would replace an input");
    joins.file("data/1.csv", LEFT);
    out = folder.resolve("data/results");
    assertThatThrownBy(() -> write(SPEC.replace("l.csv", "'data/**/*.csv'"), OutputFormat.CSV))
        .hasMessageContaining("the next run would read it");
    assertThat(listing(folder.resolve("data"))).containsExactly("1.csv");
    assertThat(write(SPEC.replace("l.csv", "'data/*.csv'"), OutputFormat.CSV).files()).hasSize(3);
  }

  @Test
  void aBrokenExpectationStopsTheRunBeforeItWrites() {
    joins.file("r.csv", "k\n1\n2\n2.0\n");
    assertThatThrownBy(() -> write(SPEC + "expect: {relationship: many-to-one}", OutputFormat.CSV))
        .isInstanceOfSatisfying(BrokenExpectation.class, e -> assertThat(e.count()).isEqualTo(1))
        .hasMessageContaining("k 2");
    assertThat(folder.resolve("new")).doesNotExist();
  }

  @Test
  void theExpectationOfASpecThatItReadsCountsToo() {
    joins.file("first.join.yaml", "version: 1\n" + SPEC + "expect: {no_rejects: [in1]}");
    assertThatThrownBy(() -> joins.run("inputs: [{from: first.join.yaml, port: out1}]"))
        .isInstanceOf(BrokenExpectation.class);
  }
}
