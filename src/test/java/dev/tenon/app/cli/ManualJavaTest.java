package dev.tenon.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.app.cli.ManualPage.Block;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compiles the manual's Java. A block is a whole class or statements, and a page's statements make
 * one method. Those of blocks marked {@code java run} are run too.
 */
@DisabledOnOs(OS.WINDOWS)
class ManualJavaTest {
  private static final Pattern CLASS = Pattern.compile("(?m)^(?:public |final )*class (\\w+)");
  private static final String IMPORTS =
      Stream.concat(
              Stream.of("java.util", "java.nio.file", "java.sql", "dev.tenon"),
              Stream.of(
                      "diagnostic",
                      "dialect",
                      "catalog",
                      "spec",
                      "roundtrip",
                      "dbt",
                      "files",
                      "engine",
                      "doctor",
                      "run",
                      "verify",
                      "importer")
                  .filter(name -> Files.isDirectory(Path.of("src/main/java/dev/tenon", name)))
                  .map("dev.tenon."::concat))
          .map(name -> "import " + name + ".*;\n")
          .collect(Collectors.joining());

  @TempDir Path folder;

  static List<ManualPage> withJava() throws IOException {
    return ManualPage.all().stream().filter(page -> page.has("java")).toList();
  }

  @ParameterizedTest(allowZeroInvocations = true)
  @MethodSource("withJava")
  void examplesCompileAndRun(ManualPage page) throws Exception {
    Sandbox sandbox = Sandbox.in(folder);
    List<String> sources = new ArrayList<>();
    List<String> programs = new ArrayList<>();
    StringBuilder statements = new StringBuilder();
    StringBuilder runnable = new StringBuilder();
    for (Block block : page.blocks()) {
      for (String name : block.title().toList()) {
        sandbox.write(name, block.text());
      }
      Matcher named = CLASS.matcher(block.text());
      boolean run = block.info().contains("run");
      if (block.is("java") && named.find()) {
        String header = block.text().startsWith("package") ? "" : IMPORTS;
        sources.add(save(named.group(1), header + block.text()));
        if (run) {
          programs.add(named.group(1));
        }
      } else if (block.is("java")) {
        statements.append(block.text());
        runnable.append(run ? block.text() : "");
      }
    }
    sources.add(save("Statements", program("Statements", statements, statements)));
    if (!runnable.isEmpty()) {
      sources.add(save("Runnables", program("Runnables", statements, runnable)));
      programs.add("Runnables");
    }

    var errors = new ByteArrayOutputStream();
    String[] arguments =
        Stream.concat(
                Stream.of("-proc:none", "-encoding", "UTF-8", "-cp", Sandbox.CLASS_PATH),
                sources.stream())
            .toArray(String[]::new);
    int status = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments);
    assertThat(status).as("%s%n%s", page, errors).isZero();
    for (String program : programs) {
      var result = sandbox.run("\"$JAVA_HOME/bin/java\" -cp \".:$TENON_CLASSPATH\" " + program);
      assertThat(result.status()).as("%s%n%s", page, result.output()).isZero();
    }
  }

  private static String program(String name, CharSequence wholePage, CharSequence statements) {
    Pattern imports = Pattern.compile("(?m)^import .*\\n");
    return IMPORTS
        + imports
            .matcher(wholePage)
            .results()
            .map(line -> line.group())
            .collect(Collectors.joining())
        + "class "
        + name
        + " { public static void main(String[] args) throws Exception {\n"
        + imports.matcher(statements).replaceAll("")
        + "} }\n";
  }

  private String save(String className, String source) throws IOException {
    return Files.writeString(folder.resolve(className + ".java"), source).toString();
  }
}
