package dev.tenon.app.editor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.app.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** Reading a port, and taking it away. */
@EnabledIfEnvironmentVariable(named = "TENON_TEST_BROWSER", matches = "1")
class RowsBrowserTest extends BrowserTestBase {
  private static void seeFirst(int place, String cell) {
    page.eventually(() -> assertThat(page.texts(column(place))).first().isEqualTo(cell));
  }

  @Test
  void pagesSortsByValueAndSearches() throws IOException {
    write(
        "a.csv",
        IntStream.rangeClosed(1, 250)
            .mapToObj(n -> "|1,%d.5,o'%d".formatted(n, n))
            .collect(Collectors.joining("", "k,n,who", "")));
    write("b.csv", "k|1");
    open(A_AND_B + "simple: {match: [k]}");
    page.see(".pager .hint", "1 to 100 of 250 rows");
    page.find(".rows th:nth-child(3) button").click();
    page.find("[aria-sort=ascending]");
    page.find("[aria-label='Next page']").click();
    seeFirst(2, "101.5");
    page.screenshot("paging");
    page.find("[aria-label='Last page']").click();
    page.see(".pager .hint", "201 to 250 of 250 rows");
    page.find(".rows th:nth-child(3) button").click();
    seeFirst(2, "250.5");
    page.fill("search", "O'25");
    page.see(column(2), "250.5", "25.5");
  }

  @Test
  void showsALongCellWhole() throws IOException {
    String essay = "word ".repeat(1000) + "end";
    write("a.csv", "k,essay|1," + essay);
    write("b.csv", "k|1");
    open(A_AND_B + "simple: {match: [k]}");
    page.find(".rows td").click();
    page.see(".cells dd", "1", essay, "1");
    page.screenshot("long-cell");
  }

  @Test
  void downloadsAMillionRowsAsRunWritesThem(@TempDir Path downloads) throws IOException {
    write(
        "a.csv",
        IntStream.range(0, 1_000_000)
            .mapToObj(n -> "|" + n % 1000 + ",00" + n)
            .collect(Collectors.joining("", "k,code", "")));
    write(
        "b.csv",
        IntStream.range(0, 1000)
            .mapToObj(n -> "|" + n + ",1.10")
            .collect(Collectors.joining("", "k,price", "")));
    open(A_AND_B + "simple: {match: [k]}");
    page.downloadTo(downloads);
    page.see(".pager .hint", "1 to 100 of the first 100,000 rows");
    page.press("Download CSV");
    Path run = folder.resolve("run");
    assertThat(Cli.run("run", folder.resolve("j.join.yaml"), "--out", run).status()).isZero();
    page.eventually(() -> assertThat(downloads.resolve("out1.csv")).exists());
    assertThat(Files.readAllLines(downloads.resolve("out1.csv")).size()).isEqualTo(1_000_001);
    assertThat(Files.mismatch(downloads.resolve("out1.csv"), run.resolve("out1.csv")))
        .isEqualTo(-1);
  }

  @Test
  void downloadsEveryPortAsAWorkbook(@TempDir Path downloads) throws IOException {
    open("name: staff\n" + STAFF + "simple: {match: [department_id]}");
    page.downloadTo(downloads);
    page.press("Download workbook");
    page.eventually(() -> assertThat(downloads.resolve("staff.xlsx")).isNotEmptyFile());
    try (XSSFWorkbook book =
        new XSSFWorkbook(Files.newInputStream(downloads.resolve("staff.xlsx")))) {
      assertThat(book).hasSize(4);
      assertThat(book.getSheet("Joined").getLastRowNum()).isEqualTo(4);
    }
  }
}
