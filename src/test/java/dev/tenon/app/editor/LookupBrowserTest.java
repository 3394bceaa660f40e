package dev.tenon.app.editor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;

/** Lookups, reconciliation and comparing. */
@EnabledIfEnvironmentVariable(named = "TENON_TEST_BROWSER", matches = "1")
class LookupBrowserTest extends BrowserTestBase {
  @BeforeEach
  void writeFiles() throws IOException {
    write("a.csv", "account,amount,payer|A,10.00,Smith|A,10.00,Smith|B,20.00,Jones|C,5.00,Young");
    write("b.csv", "account,amount,payer|A,10.00,Smith|B,20.03,Jonas|B,20.50,Brown");
  }

  private static void choose(String name, String value) {
    page.find("[name='" + name + "'] [value=" + value + "]").click();
  }

  @Test
  void takesOnePartnerInEitherMode() throws IOException {
    open(A_AND_B + "simple: {match: [account]}");
    seePorts("1", "4", "0");
    choose("simple.take", "last");
    seeColumn(6, "Smith", "Smith", "Brown");
    page.press("Advanced");
    choose("advanced.joins[0].take", "first");
    seeColumn(6, "Smith", "Smith", "Jonas");
    choose("advanced.joins[0].take", "nearest");
    page.seeText(".step .problem", "needs a distance");
  }

  @Test
  void reconcilesInTwoPassesAndSaysWhyARowWasLeft() throws IOException {
    open(A_AND_B + "simple: {match: [account, amount]}");
    choose("simple.take", "once");
    seePorts("3", "1", "2");
    page.press("Add pass");
    page.fill("simple.passes[0].name", "exact");
    page.fill("simple.passes[1].name", "close");
    choose("simple.passes[1].match[1].op", "within");
    page.fill("simple.passes[1].match[1].within", "five cents");
    page.seeText(".pass .problem", "not a tolerance");
    page.fill("simple.passes[1].match[1].within", "0.05");
    seePorts("2", "2", "1");
    seeColumn(7, "exact", "close");
    page.screenshot("passes");

    page.find("[data-node=out0]").click();
    page.find(".rows th:nth-child(3) button").click();
    page.see(column(1), "C", "A");
    page.find(".rows tr:nth-child(2) td").click();
    page.seeText(".why", "other rows were chosen before it");
    page.press("Close");
    page.find(".rows tr:nth-child(1) td").click();
    page.seeText(".why", "in1 has no partner");
    page.screenshot("why-lookup");
    page.press("Close");
    page.press("Doctor");
    page.seeText(".facts", "leaves 2 rows");
    page.screenshot("doctor-lookup");

    page.press("Advanced");
    page.find("[name='advanced.joins[0].passes[1].name']");
    seePorts("2", "2", "1");
    page.find("[aria-label='Remove pass 2']").click();
    seePorts("3", "1", "2");
  }

  @Test
  void matchesSimilarNames() throws IOException {
    open(A_AND_B + "simple: {match: [payer]}");
    choose("simple.match[0].op", "similar");
    seePorts("1", "3", "1");
    page.screenshot("similar");
    page.fill("simple.match[0].similar", "0.9");
    seePorts("2", "2", "2");
  }

  @ParameterizedTest
  @CsvSource({"payer, similar", "'account, amount', within"})
  void takesTheDoctorsLooserMatch(String keys, String looser) throws IOException {
    open(A_AND_B + "simple: {match: [" + keys + "]}");
    seePorts("2", "2", "2");
    page.press("Doctor");
    page.seeText(".finding", looser);
    page.screenshot("doctor-" + looser);
    page.press("Loosen the match row");
    seePorts("1", "3", "1");
    page.find("[name$='." + looser + "']");
  }

  @Test
  void listsTheCellsThatDiffer() throws IOException {
    open(A_AND_B + "simple: {match: [account], once: true}");
    page.find("[name=compare]").sendKeys(Keys.SPACE);
    page.press("2 changed cells");
    seeColumn(2, "amount", "payer");
    page.screenshot("compare");
    page.fill("compare.within.amount", "0.05");
    seeColumn(2, "payer");
    page.find("[aria-label='Compare payer']").click();
    page.see(".pager .hint", "0 rows");
    page.press("Save");
    page.see(".save-state", "j.join.yaml · saved");
    assertThat(folder.resolve("j.join.yaml")).content().contains("except: [payer]", "amount: 0.05");
  }
}
