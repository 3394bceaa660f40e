package dev.tenon.run;

import static dev.tenon.run.Joins.table;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.tenon.diagnostic.Remedies;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.FileOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvReadingTest extends SessionTestBase {
  private static final String USUAL = "id|name / 1|Ann / 2|Bo";

  static Stream<Arguments> files() {
    return Stream.of(
        arguments("id,name\n1,Ann\n2,Bo", USUAL, ""),
        arguments("\uFEFF\"id\",\"name\"\r\n1,Ann\r\n2,Bo\r\n", USUAL, ""),
        arguments("id,name\r1,Ann\r2,Bo\r", USUAL, ""),
        arguments("id,name\r\n1,Ann\n2,Bo\r\n", USUAL, ""),
        arguments("id;name\n1;Ann\n2;Bo\n", USUAL, ""),
        arguments("id\tname\n1\tAnn\n2\tBo\n", USUAL, ""),
        arguments("id|name\n1|Ann\n2|Bo\n", USUAL, ""),
        arguments("id, name\n1, \"Ann\"\n2,\"Bo\"\n", USUAL, "a blank after each delimiter"),
        arguments("id,name\n1, Ann\n2, Bo \n", "id|name / 1| Ann / 2| Bo ", ""),
        arguments(" id ,name\n1,Ann\n2,Bo\n", USUAL, ""),
        arguments("sep=^\nid^name\n1^Ann\n2^Bo\n", USUAL, "1 line above"),
        arguments("Staff\nid,name\n1,Ann\n2,Bo\n", USUAL, "1 line above its header (\"Staff\")"),
        arguments("Staff,\r\n,\r\nid,name\r\n1,Ann\r\n2,Bo\r\n", USUAL, "2 lines above"),
        arguments("\r\n\r\nStaff\r\n\r\nid,name\r\n1,Ann\r\n2,Bo\r\n", USUAL, "4 lines above"),
        arguments("\"The\n5\"\" list\"\n\nid,name\n1,Ann\n2,Bo\n", USUAL, "2 lines above"),
        arguments("Staff, by id\n\nid;name\n1;Ann\n2;Bo\n", USUAL, "2 lines above"),
        arguments("Staff, by id, 2024\n\nid,name\n1,Ann\n2,Bo\n", USUAL, "2 lines above"),
        arguments("# From: a, b, c\n# To: d\nid,name\n1,Ann\n2,Bo\n", USUAL, "2 lines above"),
        arguments("id,name\n\n1,Ann\n\n2,Bo\n\n", USUAL, "3 blank lines"),
        arguments("id,name\n1,Ann\n  \n2,Bo\n", USUAL, "1 blank line"),
        arguments("id,name,\n1,Ann,\n2,Bo,\n", USUAL, "1 empty column"),
        arguments("id,name\n1,Ann,\n2,Bo,\n", USUAL, "a delimiter at the end"),
        arguments("id;name;\n1;A,nn\n2;Bo", "id|name / 1|A,nn / 2|Bo", "1 empty column"),
        arguments(
            "id,name\n1,Ann\n2,Bo\n\n(2 rows affected)", USUAL, "\"(2 rows affected)\", skipped"),
        arguments("id,name\n1,Ann\n2,Bo\n(3 rows),\n", USUAL, "though it has 2"),
        arguments("id\n1\n2\n(2 rows)\n\n", "id / 1 / 2", "\"(2 rows)\", skipped"),
        arguments("size\n2 rows\n5 rows\n", "size / 2 rows / 5 rows", ""),
        arguments(
            "id,name\n1\n2,Bo\n3\n",
            "id|name / 1|NULL / 2|Bo / 3|NULL",
            "2 rows with too few cells (line 2"),
        arguments("id\tsize\n1\t\"wide\n2\t12\"\n", "id|size / 1|\"wide / 2|12\"", ""),
        arguments("id\tsize\n1\t\"A\" or B\n2\t\"C\"\n", "id|size / 1|\"A\" or B / 2|\"C\"", ""),
        arguments("id\tsize\n1\t\"a\"\"\nb\"\n2\t\"c\td\"\n", "id|size / 1|a\"\nb / 2|c\td", ""),
        arguments("id,name\n1,\"A\n\nnn\"\n\n", "id|name / 1|A\n\nnn", "1 blank line"),
        arguments("id,name\r\n1,\"A\r\nnn\"\r\n", "id|name / 1|A\r\nnn", ""),
        arguments("id,name\n1,\"\"\n,\n", "id|name / 1|NULL / NULL|NULL", "1 row of empty cells"),
        arguments(
            "id,name\n1,5\" pipe\n2,\"a \"\"b\"\", c\"\n",
            "id|name / 1|5\" pipe / 2|a \"b\", c",
            ""),
        arguments("id,name\n#1,NULL\nnone,\\N\n", "id|name / #1|NULL / none|\\N", ""),
        arguments("id;price\n1;1,5\n2;2,25\n", "id|price / 1|1,5 / 2|2,25", ""),
        arguments("id,tags\n1,a;b;c\n2,d;e;f\n", "id|tags / 1|a;b;c / 2|d;e;f", ""),
        arguments("tags\na;b\nc\nd\n", "tags / a;b / c / d", ""),
        arguments("name\nAnn\nBo\na|b\nc|d\n", "name / Ann / Bo / a|b / c|d", ""),
        arguments("id\n1\n\n3\n", "id / 1 / NULL / 3", ""),
        arguments("\nid\r\n1\r\n\r\n3\r\n", "id / 1 / NULL / 3", "1 line above"),
        arguments("id,name\n", "id|name", ""),
        arguments("id\t\"in\n1\t12\"\n", "id|\"in / 1|12\"", ""),
        arguments("id,name", "id|name", ""),
        arguments("id,ID,id_2\n1,2,3\n", "id|ID_3|id_2 / 1|2|3", "the repeat is called ID_3"),
        arguments(",name\n0,Ann\n", "column1|name / 0|Ann", "now called column1"),
        arguments("id,,\n1,a,b\n", "id|column2|column3 / 1|a|b", "now called column3"),
        arguments("id,,\na,b,c\nd,e,f\n", "id|column2|column3 / a|b|c / d|e|f", "now called"),
        arguments("Our staff,\nid,name\na,Ann\n", "id|name / a|Ann", "1 line above"),
        arguments("area,2023,2024\nNorth,1,2\n", "area|2023|2024 / North|1|2", ""),
        arguments("it's,\"a \"\"b\"\"\",rowid\n1,2,3\n", "it's|a \"b\"|rowid / 1|2|3", ""));
  }

  @ParameterizedTest
  @MethodSource("files")
  void readsFilesAsPeopleSaveThem(String text, String rows, String note) {
    joins.file("a.csv", text);
    RunResult result = joins.read("a.csv");
    assertThat(table(result)).isEqualTo(rows);
    String notes = String.join("\n", result.notes());
    assertThat(notes).contains(note);
    assertThat(notes.isEmpty()).as(notes).isEqualTo(note.isEmpty());
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        arguments("id,name\n1,Ann\n2,Bo,x\n3,Cy\n", 3, "has 3 cells where the header has 2"),
        arguments("id,name\n1,\"A\nnn\"\n\n2", 5, "seems to be cut"),
        arguments("id,name\n1,Ann,x\n2,Bo,y\n", 2, "give delimiter"),
        arguments("id\n1\n2\n3,4\n", 4, "has 2 cells"),
        arguments("name\nAnn\nBo\nSmith, Cy\nDi\n", 4, "has 2 cells"),
        arguments("id,name\n1,Ann\n2,\"Bo\n3,Cy\n", 3, "opens a quote"),
        arguments("id,name\n1,\"Ann\" Lee\n", 2, "opens a quote"),
        arguments("id,name\n" + "1,Ann\n".repeat(50_000) + "2", 50_002, "seems to be cut"));
  }

  @ParameterizedTest(name = "{2}")
  @MethodSource("faults")
  void refusesABrokenRowAtItsLine(String text, int line, String message) {
    joins.file("a.csv", text);
    assertThatThrownBy(() -> joins.read("a.csv"))
        .hasMessageContaining("line " + line + " of")
        .hasMessageContaining(message)
        .isInstanceOfSatisfying(
            TenonException.class, e -> assertThat(e.diagnostics().get(0).line()).isEqualTo(line));
  }

  @Test
  void needsTheEncodingUnlessAMarkStatesIt() throws IOException {
    String text = "id,name\n1,Ann\n2,Zoë €\n";
    Files.writeString(folder.resolve("a.csv"), text, Charset.forName("windows-1252"));
    assertThatThrownBy(() -> joins.read("a.csv"))
        .hasMessageContainingAll("line 3 of", "give encoding")
        .hasMessageNotContaining("--")
        .satisfies(Remedies.offers(Setting.FILE_OPTION.to("encoding")));
    FileOptions windows = new FileOptions(null, null, "cp1252", null, null, null);
    assertThat(table(joins.read("a.csv", windows))).endsWith("2|Zoë €");

    Files.writeString(folder.resolve("b.csv"), "\uFEFF" + text, UTF_16LE);
    assertThat(table(joins.read("b.csv"))).isEqualTo("id|name / 1|Ann / 2|Zoë €");
    Files.writeString(folder.resolve("c.csv"), text, UTF_16LE);
    assertThatThrownBy(() -> joins.read("c.csv")).hasMessageContaining("utf-16le");
  }

  @Test
  void takesAHeaderRowAndADelimiter() {
    joins.file("a.csv", "a::b\nid::name\n1::Ann\n");
    assertThat(table(joins.read("a.csv", new FileOptions(null, "::", null, 2, null, null))))
        .isEqualTo("id|name / 1|Ann");
    assertThat(table(joins.read("a.csv", new FileOptions(null, "::", null, 0, null, null))))
        .isEqualTo("column1|column2 / a|b / id|name / 1|Ann");
  }

  @Test
  void joinsAHeaderOfTwoRowsOnlyWhenTold() {
    joins.file("a.csv", "id,Sales,,Costs,\n,Q1,Q2,Q1,Q2\n1,2,3,4,5\n");
    assertThatThrownBy(() -> joins.read("a.csv")).hasMessageContaining("header_row as 1-2");
    assertThat(table(joins.read("a.csv", FileOptions.NONE.with("header_row", "1-2"))))
        .isEqualTo("id|Sales Q1|Sales Q2|Costs Q1|Costs Q2 / 1|2|3|4|5");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "parquet"})
  void aGlobCanNameEachRowsFile(String kind) {
    joins.file("in/deep/.keep", "");
    for (String name : List.of("in/a.", "in/deep/b.")) {
      joins
          .session()
          .engine()
          .execute("COPY (SELECT 1 AS id) TO '" + folder.resolve(name + kind) + "'");
    }
    assertThat(table(joins.read("in/**/*." + kind, FileOptions.NONE.with("file_column", "from"))))
        .isEqualTo("id|from / 1|a.%1$s / 1|deep/b.%1$s".formatted(kind));
  }

  @Test
  void readsGzipAndRefusesHalfOfOne() throws IOException {
    Path file = folder.resolve("a.csv.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write("id,name\n1,Ann\n2,Bo\n".getBytes(UTF_8));
    }
    assertThat(table(joins.read("a.csv.gz"))).isEqualTo(USUAL);
    byte[] bytes = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(bytes, bytes.length - 12));
    assertThatThrownBy(() -> joins.read("a.csv.gz")).hasMessageContaining("cannot read");
  }

  @Test
  void refusesAnEmptyOrMissingFile() {
    joins.file("a.csv", "\n");
    assertThatThrownBy(() -> joins.read("a.csv")).hasMessageContaining("is empty");
    assertThatThrownBy(() -> joins.read("b.csv")).hasMessageContaining("no file");
    assertThatThrownBy(() -> joins.read("b*.csv")).hasMessageContaining("no file matches");
  }

  @Test
  void alignsTheFilesOfAGlobByName() {
    joins.file("in/1.csv", "id,name\n1,Ann\n");
    joins.file("in/deep/2.csv", "NAME;id;age\nBo;2;40\n");
    joins.file("in/.hidden.csv", "id,name\n9,No\n");
    RunResult result = joins.read("in/**/*.csv");
    assertThat(table(result)).isEqualTo("id|name|age / 1|Ann|NULL / 2|Bo|40");
    assertThat(result.notes()).singleElement().asString().contains("1.csv has no column age");
  }

  @Test
  void takesBracketsInTheNameOfAFileThatExistsAsTheyAre() {
    joins.file("a[1]'.csv", "id,name\n1,Ann\n2,Bo\n");
    joins.file("a1'.csv", "id,name\n8,No\n9,No\n");
    assertThat(table(joins.read("a[1]'.csv"))).isEqualTo(USUAL);
  }
}
