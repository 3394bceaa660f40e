package dev.tenon.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.app.cli.ManualPage.Block;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.StringTokenizer;
import org.apache.commons.text.matcher.StringMatcherFactory;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/**
 * Runs the manual's commands. In a {@code console} block, each {@code $} line must exit with 0, or
 * as its {@code # exits N} says, and print the lines shown. A block with {@code title=NAME} is
 * saved as that file first. Commands in {@code sh} blocks need more than a checkout, so only their
 * options are checked.
 */
@DisabledOnOs(OS.WINDOWS)
class ManualCommandsTest {
  private static final Pattern RUNNABLE =
      Pattern.compile("(\\./)?tenon|cat|echo|printf|ls|head|cp|mkdir|diff");
  private static final Pattern EXITS = Pattern.compile("# exits (\\d)");
  private static final Pattern CALL =
      Pattern.compile("(?m)^(?:\\$ )?(?:\\w+=\\S* )*(?:\\S*/)?tenon +(.*)");

  @TempDir Path folder;

  static List<ManualPage> withConsole() throws IOException {
    return ManualPage.all().stream().filter(page -> page.has("console")).toList();
  }

  static List<ManualPage> withShell() throws IOException {
    return ManualPage.all().stream().filter(page -> page.has("sh")).toList();
  }

  @ParameterizedTest
  @MethodSource("withConsole")
  void commandsDoWhatThePageShows(ManualPage page) throws Exception {
    Sandbox sandbox = Sandbox.in(folder);
    SoftAssertions all = new SoftAssertions();
    for (Block block : page.blocks()) {
      for (String name : block.title().toList()) {
        sandbox.write(name, block.text());
      }
      if (block.is("console")) {
        for (String step : block.text().replace("\\\n", "").split("(?m)^\\$ ")) {
          check(page, step, sandbox, all);
        }
      }
    }
    all.assertAll();
  }

  @ParameterizedTest
  @MethodSource("withShell")
  void otherCommandsHaveRealOptions(ManualPage page) {
    for (Block block : page.blocks().stream().filter(each -> each.is("sh")).toList()) {
      for (Matcher call = CALL.matcher(block.text().replace("\\\n", "")); call.find(); ) {
        List<String> words =
            new StringTokenizer(call.group(1))
                .setQuoteMatcher(StringMatcherFactory.INSTANCE.quoteMatcher())
                .getTokenList();
        if (words.equals(List.of("install-spark")) || words.get(0).startsWith("-")) {
          continue;
        }
        CommandLine command = Main.commandLine().getSubcommands().get(words.get(0));
        assertThat(command).as("%s: %s", page, call.group()).isNotNull();
        assertThat(
                words.stream()
                    .takeWhile(w -> !w.matches("[#|>].*"))
                    .filter(w -> w.startsWith("--")))
            .as("%s: %s", page, call.group())
            .map(option -> option.replaceFirst("=.*", ""))
            .isSubsetOf(command.getCommandSpec().optionsMap().keySet());
      }
    }
  }

  @Test
  void outputThatIsNotPrintedFails() {
    var page = ManualPage.parse(Path.of("x.md"), "```console\n$ echo one\ntwo\n```\n");
    assertThatThrownBy(() -> commandsDoWhatThePageShows(page)).hasMessageContaining("two");
  }

  private static void check(ManualPage page, String step, Sandbox sandbox, SoftAssertions all)
      throws IOException, InterruptedException {
    List<String> lines = step.lines().map(String::strip).toList();
    String program = step.replaceFirst("^(\\w+=\\S* +)*", "").split("\\s", -1)[0];
    if (!RUNNABLE.matcher(program).matches()) {
      return;
    }
    String command = lines.get(0);
    Sandbox.Result result = sandbox.run(command);
    Matcher exits = EXITS.matcher(command);
    all.assertThat(result.status())
        .as("%s: %s%n%s", page, command, result.output())
        .isEqualTo(exits.find() ? Integer.parseInt(exits.group(1)) : 0);
    List<String> printed = result.output().lines().map(String::strip).toList();
    for (String shown : lines.subList(1, lines.size())) {
      if (!shown.isEmpty() && !shown.equals("...")) {
        int at = printed.indexOf(shown);
        if (at < 0) {
          all.fail("%s: %s%ndoes not print%n%s%nbut%n%s", page, command, shown, result.output());
          return;
        }
        printed = printed.subList(at + 1, printed.size());
      }
    }
  }
}
