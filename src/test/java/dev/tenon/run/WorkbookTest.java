package dev.tenon.run;

import static dev.tenon.run.Joins.rows;
import static dev.tenon.run.Joins.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.spec.FileOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.apache.poi.ss.util.CellRangeAddress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkbookTest extends SessionTestBase {
  /** Adds a sheet from rows such as "id|1.5|", where digits are a number. */
  private static Sheet sheet(Workbook book, String name, String... lines) {
    Sheet sheet = book.createSheet(name);
    for (String line : lines) {
      Row row = sheet.createRow(sheet.getPhysicalNumberOfRows());
      for (String text : line.split("\\|", -1)) {
        Cell cell = row.createCell(row.getPhysicalNumberOfCells());
        if (text.matches("[\\d.]+")) {
          cell.setCellValue(Double.parseDouble(text));
        } else if (!text.isEmpty()) {
          cell.setCellValue(text);
        }
      }
    }
    return sheet;
  }

  private String save(String kind, Consumer<Workbook> filler) throws IOException {
    try (Workbook book = WorkbookFactory.create(kind.equals("xlsx"));
        OutputStream out = Files.newOutputStream(folder.resolve("a." + kind))) {
      filler.accept(book);
      book.write(out);
    }
    return "a." + kind;
  }

  /** Changes the XML of every part of a.xlsx. */
  private void rewrite(UnaryOperator<String> change) throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("a.xlsx"));
        Stream<Path> parts = Files.walk(zip.getPath("/"))) {
      for (Path part : parts.filter(Files::isRegularFile).toList()) {
        Files.writeString(part, change.apply(Files.readString(part)));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"xlsx", "xls"})
  void readsDatesInAnyFormatAndNumbersToFifteenDigits(String kind) throws IOException {
    List<Object> formats =
        List.of(
            31,
            57,
            "[$-x-sysdate]dddd, d \"de\" mmmm",
            "\"Due \"d mmm",
            "0\" days\"",
            "[h]:mm",
            "0.00");
    String file =
        save(
            kind,
            book -> {
              Row row =
                  sheet(
                          book,
                          "S",
                          "a|b|c|d|e|f|g",
                          "45366|45366|45366|45366|45366|1.5|3.3000000000000003")
                      .getRow(1);
              for (Cell cell : row) {
                CellStyle style = book.createCellStyle();
                Object format = formats.get(cell.getColumnIndex());
                style.setDataFormat(
                    format instanceof Integer id
                        ? id.shortValue()
                        : book.createDataFormat().getFormat((String) format));
                cell.setCellStyle(style);
              }
            });
    assertThat(rows(joins.read(file), "out"))
        .containsExactly("2024-03-15|".repeat(4) + "45366|36:00:00|3.3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"xlsx", "xls"})
  void aMergedNumberCountsOnceUnlessItIsAKey(String kind) throws IOException {
    String file =
        save(
            kind,
            book -> {
              Sheet sheet =
                  sheet(book, "S", "k|city|total|item", "1|Oslo|30|a", "|||b", "|Rome|5|c");
              Stream.of("A2:A3", "B2:B3", "C2:C3")
                  .map(CellRangeAddress::valueOf)
                  .forEach(sheet::addMergedRegion);
            });
    joins.file("r.csv", "k\n1\n");
    RunResult result =
        joins.run(
            "inputs: [{file: "
                + file
                + "}, {file: r.csv}]\nsimple: {match: [{left: k, right: k}]}");
    assertThat(rows(result, "out1")).containsExactly("1|Oslo|30|a|1", "1|Oslo|NULL|b|1");
    assertThat(String.join("\n", result.notes()))
        .contains("2 merged cells with a key", "it counts once");
    assertThat(rows(joins.read(file), "out")).contains("NULL|Oslo|NULL|b");
  }

  @Test
  void aHeaderOfTwoRowsIsJoinedOnlyWhenTold() throws IOException {
    String file =
        save(
            "xlsx",
            book -> {
              Sheet sheet = sheet(book, "S", "k|Sales||", "|2023|2024|note", "1|10|20|x");
              Stream.of("A1:A2", "B1:C1")
                  .map(CellRangeAddress::valueOf)
                  .forEach(sheet::addMergedRegion);
            });
    assertThatThrownBy(() -> joins.read(file)).hasMessageContaining("header_row as 1-2");
    assertThat(table(joins.read(file, FileOptions.NONE.with("header_row", "1-2"))))
        .isEqualTo("k|Sales 2023|Sales 2024|note / 1|10|20|x");
  }

  @Test
  void readsEverySheetAndNamesEachRowsOwn() throws IOException {
    String file =
        save(
            "xlsx",
            book -> {
              sheet(book, "May", "k|n", "1|a");
              sheet(book, "Empty");
              sheet(book, "June", "Title", "", "n|k", "b|2");
            });
    assertThat(
            table(
                joins.read(
                    file, FileOptions.NONE.with("sheet", "*").with("sheet_column", "month"))))
        .isEqualTo("k|n|month / 1|a|May / 2|b|June");
  }

  @Test
  void readsAStrictWorkbookWhoseCellsHaveNoAddresses() throws IOException {
    String file = save("xlsx", book -> sheet(book, "S", "k|memo|day|city", "1||7|Kyoto"));
    rewrite(
        xml ->
            xml.replaceAll(
                    "http://schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006/",
                    "http://purl.oclc.org/ooxml/$1/")
                .replaceAll(" r=\"\\w+\"", "")
                .replaceAll("<c[^>]*><v>7.0", "<c t=\"d\"><v>2024-03-16T00:00:00")
                .replace("Kyoto</t>", "Kyoto</t><rPh sb=\"0\" eb=\"2\"><t>aid</t></rPh>"));
    assertThat(table(joins.read(file))).isEqualTo("k|memo|day|city / 1|NULL|2024-03-16|Kyoto");
  }

  @Test
  void refusesAFormulaWithNoResult() throws IOException {
    String file =
        save(
            "xlsx",
            book -> sheet(book, "S", "k|n", "1|").getRow(1).getCell(1).setCellFormula("A2+1"));
    assertThatThrownBy(() -> joins.read(file)).hasMessageContaining("no stored result in cell B2");
  }
}
