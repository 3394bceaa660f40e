package dev.tenon.app.cli;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
  /** Counts its builds, each of which makes a program that echoes its arguments. */
  private static final String MAVEN =
      """
      #!/bin/sh
      echo "$*" >>builds
      [ ! -f broken ] || { echo no such symbol; exit 1; }
      sleep 0.3
      bin=target/launcher/build/app/tenon-1/bin
      mkdir -p $bin && printf '#!/bin/sh\\necho "ran $*"\\n' >$bin/tenon && chmod +x $bin/tenon
      """;

  @TempDir Path folder;
  private Sandbox sandbox;
  private Path builds;

  @BeforeEach
  void makeACheckout() throws IOException, InterruptedException {
    sandbox = Sandbox.in(folder);
    sandbox.write("mvn", MAVEN);
    sandbox.write("check out/src/main/A.java", "");
    Files.copy(Path.of("tenon"), folder.resolve("check out/tenon"), COPY_ATTRIBUTES);
    builds = folder.resolve("check out/builds");
    sandbox.run("chmod +x mvn; ln -s 'check out/tenon' link");
  }

  private String inCheckout(String command) throws IOException, InterruptedException {
    return sandbox.run("unset TENON_CLASSPATH; " + command).output();
  }

  @Test
  void twoThatStartAtOnceBuildOnceAndQuietly() throws Exception {
    assertThat(inCheckout("exec 2>/dev/null; ./link a & ./link a; wait"))
        .isEqualTo("ran a\nran a\n");
    assertThat(inCheckout("./link b")).isEqualTo("ran b\n");
    assertThat(builds).content().hasLineCount(1);
  }

  @Test
  void aRemovedSourceIsBuiltAgainAndSparkIsRemembered() throws Exception {
    inCheckout("./link install-spark; rm 'check out/src/main/A.java'; ./link a");
    assertThat(Files.readAllLines(builds)).hasSize(2).allMatch(line -> line.contains("-Pspark"));
  }

  @Test
  void aFailedBuildShowsItsLogAndADeadOneLeavesNoLock() throws Exception {
    assertThat(inCheckout("touch 'check out/broken'; ./link a"))
        .contains("no such symbol", "the build failed")
        .doesNotContain("ran");
    String deadLock = "true & wait; ln -s $! 'check out/target/launcher/lock'";
    assertThat(inCheckout("rm 'check out/broken'; " + deadLock + "; ./link a")).endsWith("ran a\n");
  }

  @Test
  void namesAndOutputAreUtf8UnderTheCLocale() throws Exception {
    String commands =
        "export LC_ALL=C; echo \"select '日本' as j\" >é.sql; tenon compile é.sql --to h2; rm é.sql";
    assertThat(sandbox.run(commands).output()).contains("'日本'");
  }

  @Test
  void javaOptionsArePassedOn() throws Exception {
    String options = "JAVA_OPTS=-XX:+UseG1GC TENON_JAVA_OPTS='-Xmx256m -XshowSettings:vm'";
    assertThat(sandbox.run(options + " tenon --version").output()).contains("256.00M", "tenon ");
  }
}
