package dev.tenon.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.commons.io.file.PathUtils;

/** A folder in which shell commands run, with the real launcher over the classes under test. */
record Sandbox(Path folder) {
  static final String CLASS_PATH =
      Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
          .map(entry -> Path.of(entry).toAbsolutePath().toString())
          .collect(Collectors.joining(File.pathSeparator));

  /** What a command printed on both streams, and how it ended. */
  record Result(int status, String output) {}

  /** Sets the folder up to look like a checkout. */
  static Sandbox in(Path folder) throws IOException {
    for (String name : new String[] {"examples", "testdata", "dialects"}) {
      if (Files.isDirectory(Path.of(name))) {
        PathUtils.copyDirectory(Path.of(name), folder.resolve(name));
      }
    }
    Path launcher = folder.resolve("tenon");
    Files.writeString(launcher, "#!/bin/sh\nexec \"$CHECKOUT/tenon\" \"$@\"\n");
    Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwx------"));
    return new Sandbox(folder);
  }

  void write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  Result run(String command) throws IOException, InterruptedException {
    Path log = folder.resolve(".output");
    var shell = new ProcessBuilder("sh", "-s").directory(folder.toFile());
    shell.environment().put("CHECKOUT", Path.of("").toAbsolutePath().toString());
    shell.environment().put("TENON_CLASSPATH", CLASS_PATH);
    shell.environment().put("TENON_JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    shell.environment().put("JAVA_HOME", System.getProperty("java.home"));
    shell.environment().merge("PATH", folder.toString(), (path, first) -> first + ":" + path);
    Process process = shell.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    // As an argument, the command would be encoded by the locale.
    try (var script = process.getOutputStream()) {
      script.write(("{ " + command + "\n} </dev/null\n").getBytes(UTF_8));
    }
    if (!process.waitFor(5, TimeUnit.MINUTES)) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
      throw new AssertionError("still running: " + command);
    }
    return new Result(process.exitValue(), Files.readString(log));
  }
}
