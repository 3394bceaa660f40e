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
import dev.tenon.spec.JoinSpec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.poi.ss.format.CellFormat;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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

  private static List<String> listing(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> !name.equals(".tenon-ports"))
          .sorted()
          .toList();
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
            "1|00420|" + (workbook ? "1.1" : "1.10") + "|12345678901234567890|2024-02-01|=1+1",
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
      for (int column : new int[] {1, 3, 5}) {
        assertThat(row.getCell(column).getCellType()).isEqualTo(CellType.STRING);
      }
      assertThat(book.getSheet("Summary").getRow(3).getCell(2).getNumericCellValue()).isEqualTo(1);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    1.10               | 1.1
    $1,234.50          | 1234.5
    $(45.00)           | -45
    -0.5               | -0.5
    12.5%              | 0.125
    03/15/2024         | 45366
    15-Mar-24          | 45366
    3/15/2024 6:00 PM  | 45366.75
    2024-03-15 06:00   | 45366.25
    """)
  void aWorkbookHoldsAmountsAndDatesAsSuchAndShowsThemAsTheyCame(String written, double value)
      throws IOException {
    joins.file("l.csv", "k,cell\n1,\"" + written + "\"\n2,Total\n");
    write(SPEC, OutputFormat.XLSX);
    try (XSSFWorkbook book = new XSSFWorkbook(Files.newInputStream(out.resolve("test.xlsx")))) {
      var cell = book.getSheet("Joined").getRow(1).getCell(1);
      assertThat(cell.getNumericCellValue()).isEqualTo(value);
      assertThat(
              CellFormat.getInstance(Locale.US, cell.getCellStyle().getDataFormatString())
                  .apply(cell)
                  .text)
          .isEqualTo(written);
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

  private RunResult write(String spec, OutputFormat format, Port... ports) {
    return joins
        .session()
        .run(
            joins.spec(spec), RunOptions.DEFAULT.withOutput(out, format).withPorts(List.of(ports)));
  }

  @Test
  void aFolderKeepsThePortsOfOneJoinOfOneVersionOfTheData() throws IOException {
    write(SPEC, OutputFormat.CSV);
    write(SPEC, OutputFormat.JSONL, Port.OUT1);
    assertThat(listing(out)).containsExactly("out0.csv", "out1.csv", "out1.jsonl", "out2.csv");
    joins.file("new/out/out2.csv", "my edits\n");
    joins.file("new/out/notes.csv", "mine\n");
    joins.file("r.csv", "k\n1\n");
    RunResult result = write(SPEC, OutputFormat.PARQUET, Port.OUT1);
    assertThat(listing(out)).containsExactly("notes.csv", "out1.parquet", "out2.csv");
    assertThat(result.notes()).filteredOn(note -> note.endsWith("was removed")).hasSize(3);
    write(SPEC.replace("l.csv", "new/out/out1.parquet"), OutputFormat.CSV, Port.OUT0);
    assertThat(listing(out)).containsExactly("notes.csv", "out0.csv", "out1.parquet", "out2.csv");
  }

  @Test
  void aMoveThatFailsPutsTheEarlierPortsBack() throws IOException {
    write(SPEC, OutputFormat.CSV);
    String earlier = Files.readString(out.resolve("out1.csv"));
    joins.file("r.csv", "k\n1\n");
    Files.delete(out.resolve("out2.csv"));
    Consumer<String> block =
        step -> {
          if (step.equals("Saving")) {
            joins.file("new/out/out2.csv/in-the-way", "");
          }
        };
    try (Session session = Session.open(SessionOptions.DEFAULT.withSteps(block))) {
      assertThatThrownBy(
              () ->
                  session.run(
                      joins.spec(SPEC), RunOptions.DEFAULT.withOutput(out, OutputFormat.CSV)))
          .hasMessageContaining("cannot write " + out.resolve("out2.csv"));
    }
    assertThat(Files.readString(out.resolve("out1.csv"))).isEqualTo(earlier);
  }

  @Test
  void runsAtOnceLeaveThePortsOfOneOfThem() throws IOException {
    List<JoinSpec> specs =
        List.of(joins.spec(SPEC), joins.spec(SPEC.replace("simple: {", "simple: {type: left, ")));
    IntStream.range(0, 2)
        .parallel()
        .forEach(
            i -> {
              try (Session session = Session.open()) {
                session.run(
                    specs.get(i), RunOptions.DEFAULT.withOutput(out, OutputFormat.values()[i]));
              }
            });
    assertThat(listing(out))
        .isIn(
            List.of("out0.csv", "out1.csv", "out2.csv"),
            List.of("out0.parquet", "out1.parquet", "out2.parquet"));
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aFileKeepsItsModeAndALinkIsFollowed() throws IOException {
    Path secret = joins.file("new/out/out0.csv", "old");
    Files.setPosixFilePermissions(secret, PosixFilePermissions.fromString("rw-------"));
    Path shared = joins.file("shared/rejects.csv", "old");
    Files.createSymbolicLink(out.resolve("out2.csv"), shared);
    write(SPEC, OutputFormat.CSV);
    assertThat(Files.getPosixFilePermissions(secret))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThat(out.resolve("out2.csv")).isSymbolicLink();
    assertThat(shared).hasContent("k\n3");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFullDiskIsOneErrorThatNamesTheUsersFile() throws IOException {
    Files.createSymbolicLink(
        Files.createDirectories(out).resolve("out1.csv"), Path.of("/dev/full"));
    assertThatThrownBy(() -> write(SPEC, OutputFormat.CSV))
        .hasMessageContaining("cannot write " + out.resolve("out1.csv"))
        .hasMessageNotContaining(".tenon-");
    assertThat(listing(out)).containsExactly("out1.csv");
  }

  @Test
  void aNamedFileOrAStreamTakesTheResultAlone() throws IOException {
    String spec = SPEC.replace("in0.*", "in0.zip");
    out = folder.resolve("one/joined.csv");
    write(spec, OutputFormat.CSV);
    assertThat(out.getParent().toFile().list()).containsExactly("joined.csv");
    assertThat(out).hasContent("zip\n00420\n00421");
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    joins
        .session()
        .run(
            joins.spec(spec), RunOptions.DEFAULT.withOutput(bytes, OutputFormat.CSV).withBom(true));
    assertThat(bytes.toString(StandardCharsets.UTF_8)).isEqualTo("\uFEFFzip\n00420\n00421\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
    duckdb; {file: l.csv}
    duckdb; {file: l.csv, select: [k]}
    duckdb; {union: [{file: l.csv}, {file: none.csv}]}
    duckdb; {from: {version: 1, inputs: [{file: l.csv}]}}
    sqlite; {file: l.csv}
    h2;     {file: l.csv, select: [k]}
    """)
  void rowsKeepTheFirstInputsOrder(String engine, String first) throws IOException {
    joins.file("l.csv", "k\n5\n99\n3\n98\n1\n");
    joins.file("none.csv", "k\n");
    joins.file("r.csv", "k,rowid\n1,z\n2,y\n3,x\n3,w\n4,v\n5,u\n");
    JoinSpec spec =
        joins.spec(
            "inputs: ["
                + first
                + ", {file: r.csv}]\nsimple: {type: full, match: [{left: k, right: k}], output: [in0.*, in1.rowid]}");
    try (Session session = Session.open(engine, EngineOptions.DEFAULT, SessionOptions.DEFAULT)) {
      session.run(spec, RunOptions.DEFAULT.withOutput(out, OutputFormat.CSV));
    }
    assertThat(Files.readAllLines(out.resolve("out1.csv")))
        .containsExactly("k,rowid", "5,u", "99,", "3,x", "3,w", "98,", "1,z", ",y", ",v");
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
