package dev.tenon.app.editor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;

/** Mistakes in the form, its controls, and saving. */
@EnabledIfEnvironmentVariable(named = "TENON_TEST_BROWSER", matches = "1")
class FormBrowserTest extends BrowserTestBase {
  private static final String SIMPLE = STAFF + "simple: {match: [department_id]}";
  private static final String ADVANCED =
      STAFF + "advanced: {joins: [{input: in1, condition: in0.department_id = in1.department_id}]}";

  @Test
  void marksAMisspeltFunctionOrJoinTypeInPlaceWithTheFix() throws IOException {
    open(ADVANCED);
    page.press("Errors");
    page.typeSql(CONDITION, " AND lowr(in0.employee_name) = 'bob'");
    page.seeText(".step .problem", "no function lowr; did you mean lower?");
    page.find(".step .sql-mark");
    page.screenshot("misspelt-function");
    page.fill("advanced.joins[0].type", "lft");
    page.seeText(".step .problem", "lft; did you mean left?");
    page.find("[name='advanced.joins[0].type'][aria-invalid=true]");
    page.seeText(".errors", "lft");
  }

  @ParameterizedTest
  @CsvSource({"in0.nope = 1,nope", "lowr(in0.employee_name) = in1.department_name,lowr"})
  void namesATypoThatKeepsTheJoinOutOfSimpleMode(String term, String typo) throws IOException {
    open(ADVANCED);
    page.typeSql(CONDITION, " AND " + term);
    page.press("Simple");
    page.see(".too-complex h2", "Correct this before switching to Simple mode");
    page.seeText(".too-complex li", typo);
    page.screenshot("typo");
  }

  @Test
  void namesThePathOfANestedKeyOfTheWrongType() throws IOException {
    write("a.jsonl", "{\"customer\": {\"code\": \"x1\"}}");
    write("b.csv", "k|1");
    open(
        "inputs: [{file: a.jsonl}, {file: b.csv}]\nsimple: {match: [{left: .customer.code, op: '<', right: k}]}");
    page.press("Errors");
    page.seeText(".errors", "in0.customer.code");
  }

  @Test
  void copiesTheSqlOfTheJoinAsItIsNow() throws IOException {
    open(SIMPLE);
    page.press("SQL");
    page.seeText("[data-field=sql]", "JOIN");
    page.script(
        """
        const type = document.querySelector("[name='simple.type']");
        type.value = "left";
        type.dispatchEvent(new Event("change"));
        setTimeout(() => document.querySelector(".toolbar .last").click());
        """);
    page.see(".toolbar .last", "Copied");
    assertThat(page.clipboard()).contains("LEFT JOIN");
  }

  @Test
  void aMessageNamesTheControlThatFixesIt() throws IOException {
    open(ADVANCED.replace("]}", "], expressions: ['bit_count(in0.employee_id) AS bits']}"));
    page.press("SQL");
    page.find("[name=sql-dialect]").sendKeys("postgres");
    page.seeText(".tabs .problem", "\"Functions to keep\"");
    assertThat(page.texts(".problem").toString()).doesNotContain("--");
    page.screenshot("keep-function");
    page.fill("kept-functions", "bit_count");
    page.seeText("[data-field=sql]", "bit_count(");
  }

  @Test
  void aRefusalThatRestsOnTheDataNamesItsTick() throws IOException {
    open(
        ADVANCED.replace(
            "]}", "], expressions: ['in0.employee_id / in0.department_id AS ratio']}"));
    page.press("SQL");
    page.find("[name=sql-dialect] [value=sqlserver]").click();
    page.seeText(".tabs .problem", "tick \"Assume the usual types and values\"");
    page.screenshot("assume");
    page.find("[name=assumeTypes]").click();
    page.seeText("[data-field=sql]", "ratio");
  }

  @Test
  void searchesColumnsAndTicksAllThatAreListed() throws IOException {
    open(SIMPLE);
    page.find("[aria-label='Search the columns of in0']").sendKeys("EMPLOYEE");
    page.see("[aria-label='Columns of in0'] .column-name", "employee_id", "employee_name");
    page.find("[aria-label='Tick all listed columns of in0']").click();
    page.see(".result-columns", "Result: department_id, in1_department_id, department_name");
    page.find("[aria-label='Tick all listed columns of in0']").click();
    page.seeText(".result-columns", "Result: employee_id, employee_name, department_id");
  }

  @Test
  void checksWhatIsExpected() throws IOException {
    open(SIMPLE);
    page.find("[name='expect.relationship']").sendKeys("one to one");
    page.press("1 violation");
    seeColumn(1, "one-to-one");
    page.fill("expect.max_rows", "3");
    page.tabTo("No rejects from in0");
    page.keys(Keys.SPACE);
    seeColumn(1, "one-to-one", "max_rows", "no_rejects");
    page.screenshot("expect");
    page.press("Download workbook");
    page.seeText("dialog", "Nothing was downloaded");
    page.screenshot("no-download");
    page.press("Close");
    page.press("Save");
    page.see(".save-state", "j.join.yaml · saved");
    assertThat(folder.resolve("j.join.yaml"))
        .content()
        .contains("relationship: one-to-one", "max_rows: 3", "no_rejects: [in0]");
  }

  @Test
  void aDoubleClickOnSaveIsNoConflict() throws IOException {
    open(SIMPLE);
    page.fill("name", "twice");
    page.script(
        "const save = document.querySelector('header .primary'); save.click(); save.click()");
    page.see(".save-state", "j.join.yaml · saved");
    page.fill("name", "again");
    page.press("Save");
    page.eventually(() -> assertThat(folder.resolve("j.join.yaml")).content().contains("again"));
    page.see("dialog");
  }

  @Test
  void twoTabsSaveUnderTwoNames() throws IOException {
    URI address = open(SIMPLE);
    page.fill("name", "first");
    page.inOtherTab(
        address,
        () -> {
          page.fill("name", "second");
          page.press("Save as");
          page.fill("path", "joins/second.join.yaml", Keys.ENTER);
          page.see(".save-state", "joins/second.join.yaml · saved");
          page.reload();
          page.see(".save-state", "joins/second.join.yaml · saved");
          seePorts("1", "4", "1");
        });
    page.press("Save");
    page.see(".save-state", "j.join.yaml · saved");
    assertThat(folder.resolve("j.join.yaml")).content().contains("first", "file: employees.csv");
    assertThat(folder.resolve("joins/second.join.yaml"))
        .content()
        .contains("second", "../employees.csv");
  }
}
