package dev.tenon.run;

import static dev.tenon.run.Joins.rows;
import static dev.tenon.run.Joins.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.runtime.duckdb.DuckDbEngine;
import dev.tenon.spec.FileOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.time.LocalDateTime;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OtherFormatsTest extends SessionTestBase {
  private static final String FIRST = "{\"id\": 12345678901234567890, \"price\": 1.10}";
  private static final String SECOND =
      "{\"price\": null, \"id\": 2, \"tags\": [1.50, {\"a\": \"\"}]}";

  @ParameterizedTest
  @ValueSource(strings = {"[%s, %s]", "%s\n\n%s\n", "\uFEFF[%s,\r\n%s]", "{\"data\": [%s, %s]}"})
  void readsJsonWithEveryDigit(String layout) {
    joins.file("a.json", layout.formatted(FIRST, SECOND));
    assertThat(table(joins.read("a.json")))
        .isEqualTo("id|price|tags / 12345678901234567890|1.10|NULL / 2|NULL|[1.50,{\"a\":\"\"}]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"id\": 2,}", "{\"id\": 2, \"id\": 3}", "7", "{\"id\": 2"})
  void refusesBrokenJsonAtItsLine(String second) {
    joins.file("a.jsonl", FIRST + "\n" + second);
    assertThatThrownBy(() -> joins.read("a.jsonl")).hasMessageContaining("line 2 of");
  }

  @Test
  void numbersInQuotesAreOrderedAsNumbersAndEqualEachOtherAsText() {
    joins.file("l.jsonl", "{\"k\": \"9.50\"}\n{\"k\": \"10\"}");
    joins.file("r.jsonl", "{\"k\": \"9.5\"}\n{\"k\": \"10\"}");
    String spec =
        "inputs: [{file: l.jsonl}, {file: r.jsonl}]\nsimple: {match: [{left: k, op: '%s', right: k}]}";
    assertThat(rows(joins.run(spec.formatted("=")), "out1")).containsExactly("10|10");
    assertThat(rows(joins.run(spec.formatted("<")), "out1")).containsExactly("9.50|10");
  }

  @Test
  void matchesOnPathsIntoNestedRecords() {
    joins.file(
        "l.jsonl",
        """
        {"customer": {"id": 7, "credit": 9.50}, "items": [{"sku": "A"}]}
        {"customer": {"id": 8, "credit": 100}, "items": [{"sku": "A"}]}
        {"customer": {"name": "none"}, "items": []}
        """);
    joins.file("r.csv", "id,sku,most\n7.0,A,10\n8,A,10\n");
    RunResult result =
        joins.run(
            """
            inputs: [{file: l.jsonl}, {file: r.csv}]
            simple:
              match:
                - {left: .customer.id, right: id}
                - {left: ".items[0].sku", right: sku}
                - {left: .customer.credit, op: <, right: most}
              output: [in0.customer, in1.id]""");
    assertThat(rows(result, "out1")).containsExactly("{\"id\":7,\"credit\":9.50}|7.0");
    assertThat(rows(result, "out0")).hasSize(2);
  }

  private void parquet(String name, String select) {
    String path = DuckDbEngine.text(folder.resolve(name).toString());
    joins.session().engine().execute("COPY (" + select + ") TO " + path);
  }

  @ParameterizedTest
  @ValueSource(strings = {"7::INTEGER", "7::DECIMAL(9,2)", "7::DOUBLE", "'7.0'"})
  void parquetKeysMeetNumbersInText(String seven) {
    parquet("l.parquet", "SELECT " + seven + " AS k");
    String spec = "inputs: [{file: l.parquet}, {file: r.csv}]\n";
    String simple = "simple: {match: [{left: k, right: k}], output: [in1.k]}";
    joins.file("r.csv", "k\n7.00\n7.5\n");
    assertThat(rows(joins.run(spec + simple), "out1")).containsExactly("7.00");
    joins.file("r.csv", "k\n7.0\n007\n7e0\nx\n");
    assertThat(rows(joins.run(spec + simple), "out1")).containsExactly("7.0");
  }

  @Test
  void aLongIdIsNotRoundedToMeetAFloat() {
    parquet("l.parquet", "SELECT 9007199254740992::DOUBLE AS k");
    joins.file("r.csv", "k\n9007199254740993\n");
    assertThatThrownBy(
            () ->
                joins.run(
                    "inputs: [{file: l.parquet}, {file: r.csv}]\nsimple: {match: [{left: k, right: k}]}"))
        .hasMessageContainingAll("9007199254740993", "CAST(in1.k AS DOUBLE)");
  }

  @Test
  void refusesAFileThatIsNotWhatItsNameSays() {
    for (String name : new String[] {"a.parquet", "a.xlsx"}) {
      joins.file(name, "id,name\n1,Ann\n");
      assertThatThrownBy(() -> joins.read(name)).hasMessageContaining("cannot read");
    }
  }

  private static Cell styled(Row row, int column, String format) {
    var book = row.getSheet().getWorkbook();
    CellStyle style = book.createCellStyle();
    style.setDataFormat(book.createDataFormat().getFormat(format));
    Cell cell = row.createCell(column);
    cell.setCellStyle(style);
    return cell;
  }

  private void save(XSSFWorkbook book) throws IOException {
    try (OutputStream out = Files.newOutputStream(folder.resolve("a.xlsx"))) {
      book.write(out);
    }
  }

  @Test
  void readsASheetsValuesAndNotItsLooks() throws IOException {
    try (XSSFWorkbook book = new XSSFWorkbook()) {
      book.createSheet("Empty");
      Sheet sheet = book.createSheet("Sales");
      sheet.createRow(0).createCell(1).setCellValue("Sales in May");
      Row header = sheet.createRow(2);
      String[] names = {"id", "zip", "price", "day", "moment", "note"};
      for (int i = 0; i < names.length; i++) {
        header.createCell(i + 1).setCellValue(names[i]);
      }
      Row row = sheet.createRow(4);
      row.createCell(1).setCellValue(123456789012345d);
      styled(row, 2, "00000").setCellValue(420);
      styled(row, 3, "$#,##0").setCellValue(1234.56);
      styled(row, 4, "m/d/yy").setCellValue(LocalDateTime.of(2024, 2, 1, 0, 0));
      styled(row, 5, "d-mmm h:mm").setCellValue(LocalDateTime.of(2024, 2, 1, 10, 5, 7));
      row.createCell(6).setCellValue("a\r\n_x005F_x0041_");
      save(book);
      RunResult result = joins.read("a.xlsx");
      assertThat(table(result))
          .isEqualTo(
              "id|zip|price|day|moment|note"
                  + " / 123456789012345|00420|1234.56|2024-02-01|2024-02-01 10:05:07|a\r\n_x0041_");
      assertThat(String.join("\n", result.notes())).contains("2 rows above", "1 empty row");

      book.createSheet("Costs").createRow(0).createCell(0).setCellValue("cost");
      save(book);
    }
    assertThatThrownBy(() -> joins.read("a.xlsx"))
        .hasMessageContainingAll("Sales, Costs", "give sheet");
    assertThat(table(joins.read("a.xlsx", sheet("costs")))).isEqualTo("cost");
    assertThatThrownBy(() -> joins.read("a.xlsx", sheet("Cost")))
        .hasMessageContaining("did you mean Costs?");
  }

  private static FileOptions sheet(String name) {
    return new FileOptions(name, null, null, null, null, null);
  }
}
