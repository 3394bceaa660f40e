package dev.tenon.app.editor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.app.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The page in Chromium, worked by keyboard. */
@EnabledIfEnvironmentVariable(named = "TENON_TEST_BROWSER", matches = "1")
class BrowserTest extends BrowserTestBase {
  @Test
  void buildsChangesResetsAndSavesTheEmployeesJoin() throws IOException {
    open(null);
    page.fill("left", "employees.csv");
    page.screenshot("start");
    page.keys(Keys.TAB, "departments.csv");
    page.seeText(".choice", "department_id = department_id");
    page.screenshot("suggested-key");
    page.press("Open in the editor");
    seePorts("1", "4", "1");
    page.fill("name", "Staff");
    page.fill("description", "Employees with their departments");
    seeColumn(2, "Alice", "Bob", "Charlie", "Eve");
    page.script("document.activeElement.blur()");
    page.screenshot("simple");

    page.find("[data-node=out0]").click();
    seeColumn(2, "David");
    page.find("[name='simple.type']").sendKeys(Keys.ARROW_DOWN);
    seePorts("0", "5", "1");
    page.screenshot("left-join");

    page.press("Advanced");
    page.typeSql(CONDITION, " OR in0.nope = 4");
    page.seeText(".step .problem", "nope");
    page.find(".sql-mark");
    page.press("Errors");
    page.screenshot("advanced-error");
    page.typeSql(
        CONDITION, Keys.BACK_SPACE.toString().repeat("nope = 4".length()) + "employee_id = 4");
    seePorts("0", "8", "0");
    page.press("SQL");
    page.find("[name=sql-dialect]").sendKeys("snowflake");
    page.seeText("[data-field=sql]", "LEFT JOIN departments");
    page.screenshot("advanced-sql");

    page.press("Simple");
    page.seeText(".too-complex", "OR");
    page.see(".too-complex .button", "Switch to Advanced Mode", "Reset and use Default Mode");
    page.screenshot("too-complex");
    page.press("Reset and use Default Mode");
    page.screenshot("confirm-reset");
    page.press("Cancel");
    page.press("Switch to Advanced Mode");
    page.seeText("[data-field='" + CONDITION + "']", "OR");
    page.press("Simple");
    page.press("Reset and use Default Mode");
    page.press("Reset");
    page.seeText(".choice", "department_id");
    page.screenshot("after-reset");

    page.press("Add match row");
    page.eventually(() -> assertThat(page.focused()).isEqualTo("Column of in0, match row 1"));
    page.keys("department_id", Keys.TAB, Keys.TAB, "department_id");
    seePorts("1", "4", "1");
    page.press("Save");
    page.screenshot("save");
    page.fill("path", "staff.join.yaml", Keys.ENTER);
    page.see(".save-state", "staff.join.yaml · saved");

    Path saved = folder.resolve("staff.join.yaml");
    assertThat(saved)
        .content()
        .contains("name: Staff", "description: Employees with their departments");
    assertThat(Cli.run("run", saved.toString(), "--json").out())
        .contains("\"ports\":{\"out0\":1,\"out1\":4,\"out2\":1}");
  }

  @Test
  void showsHtmlInCellsNamesAndErrorsAsText() throws IOException {
    String html = "<img src=x onerror=document.title=1>";
    Files.writeString(
        folder.resolve("html.csv"),
        "k,<b>name</b>\n" + html + ",<script>document.title=1</script>\n");
    Files.writeString(folder.resolve("upper.csv"), "k\n" + html.toUpperCase(Locale.ROOT) + "\n");
    open(
        "name: '<i>j</i>'\ninputs: [{file: html.csv}, {file: upper.csv}]\nsimple: {type: left, match: [k]}");
    seeColumn(1, html);
    page.seeText(".rows th", "<b>name</b>");
    page.screenshot("html");
    page.press("Doctor");
    page.seeText(".finding", html);
    page.fill("simple.match[0].left", "<u>k</u>");
    page.seeText(".problem", "<u>k</u>");
    assertThat(page.texts("#app img[src=x], #app script, #app b, #app i, #app u")).isEmpty();
    assertThat(page.script("return document.title")).isEqualTo("<i>j</i> · Tenon");
  }

  @Test
  void picksRenamesAndPrefixesOutputsAndTakesTheDoctorsFix() throws IOException {
    Files.writeString(
        folder.resolve("teams.csv"), "department_name,floor\nhr,1\nSALES,2\nMarketing,3\n,4\n");
    open(
        "# Floors\ninputs: [{file: teams.csv}, {file: departments.csv}]\nsimple: {type: full, match: [department_name]}");
    page.see("[name='simple.type'] :checked", "Full Outer Join");
    page.find("[aria-label='New name of in0.floor']").sendKeys("level");
    page.tabTo("department_id");
    page.keys(Keys.SPACE);
    page.fill("naming.right_prefix", "d_");
    page.see(".result-columns", "Result: department_name, level, d_department_name");
    page.press("Doctor");
    page.seeText(".finding", "2 rows of in0 with no partner would match if case were ignored");
    page.screenshot("doctor");
    page.find(".finding:nth-child(2) button").sendKeys(Keys.ENTER);
    seePorts("0", "5", "0");

    page.press("Save");
    page.seeText("dialog", "comments");
    Files.writeString(folder.resolve("j.join.yaml"), "\n", StandardOpenOption.APPEND);
    page.press("Save");
    page.seeText("dialog", "changed on disk");
    page.screenshot("changed-on-disk");
    page.fill("path", "other.join.yaml", Keys.ENTER);
    page.see(".save-state", "other.join.yaml · saved");
    assertThat(folder.resolve("other.join.yaml"))
        .content()
        .contains("type: full", "ignore: [case]", "level");
  }

  @Test
  void aThirdInputMovesTheJoinToAdvancedMode() throws IOException {
    Files.writeString(folder.resolve("floors.csv"), "department_id,floor\n10,1\n20,2\n50,3\n");
    open(STAFF + "simple: {match: [department_id]}");
    page.press("Add input");
    page.fill("new-input", "floors.csv");
    page.screenshot("add-input");
    page.keys(Keys.ENTER);
    page.see(".modes [aria-pressed=true]", "Advanced");
    page.find("[data-node=in2]");
    page.fill("advanced.joins[1].type", "left outer");
    page.keys(Keys.TAB, "in2.");
    page.seeText(".ace_autocomplete", "floor");
    page.screenshot("completion");
    page.keys("department_id = in1.department_id", Keys.ESCAPE, Keys.TAB);
    assertThat(page.focused()).isEqualTo("Filter");
    seePorts("1", "4", "1", "1");
    page.press("Add expression");
    page.typeSql("advanced.expressions[0]", "upper(in0.employee_name) AS who");
    seeColumn(1, "ALICE", "BOB", "CHARLIE", "EVE");
    page.press("Options");
    page.screenshot("three-inputs");
    page.find("#tab-Rows").sendKeys(Keys.ARROW_LEFT);
    page.see("[role=tab][aria-selected=true]", "SQL");
    page.press("Simple");
    page.see(".too-complex .button", "Switch to Advanced Mode");
  }

  @Test
  void doesAWholeJoinWithTheKeyboardAlone(@TempDir Path downloads) throws IOException {
    open(null);
    page.downloadTo(downloads);
    page.find("[name=left]");
    page.tabTo("Left file");
    page.keys("emp", Keys.ARROW_DOWN, Keys.ENTER, Keys.TAB, Keys.ARROW_DOWN, Keys.ENTER);
    page.seeText(".choice", "department_id = department_id");
    page.tabTo("Open in the editor");
    page.keys(Keys.ENTER);
    seePorts("1", "4", "1");
    page.tabTo("Join type");
    page.keys(Keys.ARROW_DOWN);
    seePorts("0", "5", "1");
    page.tabTo("New name of in0.employee_name");
    page.keys("who");
    page.seeText(".rows thead", "who");
    page.tabTo("Rows of");
    page.keys(Keys.ARROW_DOWN);
    seeColumn(2, "Marketing");
    page.tabTo("Download CSV");
    page.keys(Keys.ENTER);
    page.eventually(
        () -> assertThat(downloads.resolve("out2.csv")).content().contains("Marketing"));
    page.tabTo("1");
    page.keys(Keys.ENTER);
    page.seeText(".why", "in0 has no partner");
    page.keys(Keys.ESCAPE);
    page.eventually(() -> assertThat(page.focused()).isEqualTo("1"));
    page.tabTo("Save");
    page.keys(Keys.ENTER);
    page.find("dialog");
    page.keys(Keys.ENTER);
    page.see(".save-state", "untitled.join.yaml · saved");
    assertThat(folder.resolve("untitled.join.yaml")).content().contains("type: left", "who");
  }
}
