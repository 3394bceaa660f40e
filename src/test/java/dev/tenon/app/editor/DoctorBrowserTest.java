package dev.tenon.app.editor;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;

/** The picture, the doctor, and why a row was rejected. */
@EnabledIfEnvironmentVariable(named = "TENON_TEST_BROWSER", matches = "1")
class DoctorBrowserTest extends BrowserTestBase {
  private static final String THREE = "inputs: [{file: a.csv}, {file: b.csv}, {file: c.csv}]\n";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{joins: [{input: in1, type: cross}], where: in0.k = in1.k AND in0.x > 0} | k, x, in1_k, y",
        "{joins: [{input: in1, using: [k]}], where: k <> 'z', expressions: [k, y]} | k, y",
        "{joins: [{input: in1, type: natural}]} | k, x, y"
      })
  void theButtonGivesTheRowsThatItPromised(String join, String columns) throws IOException {
    write("a.csv", "k,x|a,1|B,2|C,3");
    write("b.csv", "k,y|a,4|b,5|c,6|d,7");
    open(A_AND_B + "advanced: " + join);
    seePorts("2", "1", "3");
    page.press("Doctor");
    page.seeText(".finding", "2 rows of in0 with no partner would match if case were ignored");
    page.press("Use this condition");
    seePorts("0", "3", "1");
    page.see(".result-columns", "Result: " + columns);
  }

  @Test
  void offersToMatchNullsOnlyWhereThatRescuesRows() throws IOException {
    write("a.csv", "k,x|a,1|,2");
    write("b.csv", "k,y|a,4");
    write("c.csv", "k,y|a,4|,5");
    open(A_AND_B + "simple: {match: [k]}");
    page.press("Doctor");
    page.seeText(".finding", "NULL key");
    page.see(".finding button");
    page.fill("inputs[1]", "c.csv", Keys.ENTER);
    page.seeText(".finding", "gives 1 row a partner");
    page.press("Use this condition");
    seePorts("0", "2", "0");
  }

  @Test
  void countsAndExaminesAChainThatMultipliesRows() throws IOException {
    for (String name : List.of("a", "b", "c")) {
      write(
          name + ".csv", "k,n" + "|1,1".repeat(100_000) + "|2,2".repeat(name.equals("c") ? 0 : 3));
    }
    open(
        THREE
            + "advanced: {joins: [{input: in1, condition: in0.k = in1.k}, {input: in2, condition: in1.n = in2.n}]}");
    seePorts("3", "1,000,000,000,000,000", "3", "0");
    page.press("Doctor");
    page.see(".facts tbody th", "in0", "in1", "in0 + in1", "in2");
    page.seeText(".facts:last-child tbody", "10,000,000,009");
    page.screenshot("chain");
  }

  @Test
  void drawsUnmatchedMultipliedAndFilteredRows() throws IOException {
    open(
        STAFF
            + "advanced: {joins: [{input: in1, type: left, condition: in0.department_id = in1.department_id}], where: in0.employee_id > 2}");
    seePorts("0", "3", "1");
    page.see(
        ".remarks li",
        "1 row of in0 unmatched, and kept",
        "1 row of in1 multiplied",
        "2 rows filtered out");
    page.find(".band.unmatched");
    page.screenshot("remarks");
  }

  @Test
  void saysWhyARowWasRejected() throws IOException {
    write("a.csv", "k,x|a,1|B,2");
    write("b.csv", "k,y|a,4|b,5");
    open(A_AND_B + "simple: {match: [k]}");
    page.find("[data-node=out0]").click();
    seeColumn(1, "B");
    page.find(".rows td").click();
    page.seeText(".why", "in1 has no partner for the key \"B\"");
    page.seeText(".why .finding", "against \"b\"");
    page.screenshot("why");
    page.press("Use this condition");
    seePorts("0", "2", "0");
  }
}
