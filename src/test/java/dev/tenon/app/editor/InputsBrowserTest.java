package dev.tenon.app.editor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.app.cli.Cli;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.openqa.selenium.Keys;

/** Choosing files, sheets and keys. */
@EnabledIfEnvironmentVariable(named = "TENON_TEST_BROWSER", matches = "1")
class InputsBrowserTest extends BrowserTestBase {
  private void pick(String left, String right) throws IOException {
    open(null);
    page.fill("left", left);
    page.fill("right", right, Keys.TAB);
  }

  @Test
  void listsTheDataFilesAndNarrowsThemAsOneTypes() throws IOException {
    write("2024/sales.tsv", "k|1");
    write("notes.md", "no data");
    write(".hidden/secret.csv", "k|1");
    open(null);
    page.find("[name=left]").click();
    page.see("[role=option]", "departments.csv", "employees.csv", "2024/sales.tsv");
    page.screenshot("file-list");
    page.keys("SAL");
    page.see("[role=option]", "2024/sales.tsv");
    page.find("[role=option]").click();
    page.see("[role=option]");
    assertThat(page.find("[name=left]").getDomProperty("value")).isEqualTo("2024/sales.tsv");
  }

  @Test
  void twoFilesOfOneNameAreTwoInputs() throws IOException {
    write("jan/orders.csv", "id,n|1,a|2,b");
    write("feb/orders.csv", "id,n|2,c|3,d|4,e");
    pick("jan/orders.csv", "feb/orders.csv");
    page.seeText(".choice", "id = id");
    page.press("Open in the editor");
    seePorts("1", "1", "2");
    page.press("SQL");
    page.seeText("[data-field=sql]", "FROM jan_orders");
    page.seeText("[data-field=sql]", "JOIN feb_orders");
  }

  @Test
  void preselectsTheForeignKeyAndNotTheTwoIds() throws IOException {
    write("orders.csv", "id,customer_id|1,1|2,1|3,9|4,9");
    write("customers.csv", "id|1|2|3|4");
    pick("orders.csv", "customers.csv");
    page.see(".choice:has(:checked) strong", "customer_id = id");
  }

  @Test
  void suggestsAKeyThatIsNestedDiffersInCaseAndOverlapsLate() throws IOException {
    write(
        "a.jsonl",
        lines(3000, n -> "{\"who\": {\"mail\": \"%s%d\"}}".formatted(n < 2500 ? "a" : "same", n)));
    write("b.csv", "login|" + lines(3000, n -> (n < 2500 ? "B" : "SAME") + n));
    pick("a.jsonl", "b.csv");
    page.seeText(".choice:has(:checked)", ".who.mail = login\nignoring case");
    page.press("Open in the editor");
    seePorts("2,500", "500", "2,500");
  }

  private static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("|"));
  }

  @Test
  void anotherFileLeavesNothingOfTheOldOne() throws IOException {
    write("a.csv", "k,x|1,p|2,q");
    write("b.csv", "title|k;old;gone|1;r;s");
    write("c.csv", "k,old,fresh|1,t,u|2,v,w|3,x,y");
    open(
        """
        inputs: [{file: a.csv}, {file: b.csv, delimiter: ";", header_row: 2}]
        simple:
          match: [k]
          output: [{column: in0.*, rename: {x: mine}}, {column: in1.*, except: [old], rename: {gone: g}}]
        """);
    seePorts("1", "1", "0");
    assertThat(page.find("[name='inputs[1].delimiter']").getDomProperty("value")).isEqualTo(";");
    page.fill("inputs[1]", "c.csv", Keys.ENTER);
    seePorts("0", "2", "1");
    page.see(".result-columns", "Result: k, mine, in1_k, old, fresh");
    page.fill("inputs[1]", "missing.csv", Keys.ENTER);
    page.see(".node-rows", "–", "–", "–", "–", "–");
  }

  @Test
  void offersAWorkbooksSheets() throws IOException {
    try (XSSFWorkbook book = new XSSFWorkbook();
        OutputStream file = Files.newOutputStream(folder.resolve("book.xlsx"))) {
      for (String name : List.of("North", "South")) {
        var sheet = book.createSheet(name);
        sheet.createRow(0).createCell(0).setCellValue("department_id");
        sheet.createRow(1).createCell(0).setCellValue(name.equals("North") ? 10 : 20);
      }
      book.write(file);
    }
    pick("employees.csv", "book.xlsx");
    page.see("[name='right.sheet'] option", "choose a sheet", "North", "South", "every sheet");
    page.seeText(".problem", "\"Sheet\" menu");
    assertThat(page.texts(".problem").toString()).doesNotContain("--");
    page.screenshot("sheets");
    page.find("[name='right.sheet']").sendKeys("North");
    page.seeText(".choice", "department_id");
    page.press("Open in the editor");
    seePorts("4", "1", "0");
    page.find("[name='inputs[1].sheet']").sendKeys("South");
    seePorts("3", "2", "0");
  }

  @Test
  void offersAndNamesTheOptionThatReadsAFile() throws IOException {
    Files.writeString(
        folder.resolve("a.csv"), "k\nZ\u00fcrich\nnone\n", StandardCharsets.ISO_8859_1);
    write("b.csv", "k|Z\u00fcrich|none");
    pick("a.csv", "b.csv");
    page.seeText(".problem", "set \"Encoding\" in the file's options");
    page.screenshot("file-options");
    page.fill("left.encoding", "latin-1");
    page.seeText(".choice", "k = k");
    page.press("Open in the editor");
    seePorts("0", "2", "0");
    page.fill("inputs[0].null", "n/a,none");
    seePorts("1", "1", "1");
  }

  @Test
  void anOptionThatCannotBeReadCanStillBeCorrectedInTheEditor() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "k\n\u00fc\n", StandardCharsets.ISO_8859_1);
    pick("a.csv", "departments.csv");
    page.fill("left.header_row", "x");
    page.press("Open in the editor");
    page.seeText(".form .problem", "header_row");
    page.fill("inputs[0].header_row", "1");
    page.fill("inputs[0].encoding", "latin-1");
    page.find("[name='simple.type']");
  }

  @Test
  void aColumnWithALineBreakInItsNameIsAKeyAndAnOutput() throws IOException {
    write("a.csv", "\"order\r\nno\",x|1,p|2,q");
    write("b.csv", "k,\"unit|price\"|1,5");
    open(A_AND_B + "simple: {match: [{left: x, right: k}], output: [in0.x]}");
    page.fill("simple.match[0].left", "order", Keys.ARROW_DOWN, Keys.ENTER);
    page.fill("simple.output[0]", "price", Keys.ARROW_DOWN, Keys.ENTER);
    seePorts("1", "1", "0");
    seeColumn(1, "5");
    page.press("Advanced");
    page.seeText("[data-field='" + CONDITION + "']", "order");
    seeColumn(1, "5");
    page.press("Simple");
    page.find("[name='simple.type']");
    page.press("Save");
    page.see(".save-state", "j.join.yaml · saved");
    assertThat(Cli.run("run", folder.resolve("j.join.yaml"), "--json").out())
        .contains("\"out1\":1");
  }
}
