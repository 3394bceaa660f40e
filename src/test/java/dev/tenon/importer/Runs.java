package dev.tenon.importer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.app.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Imports and runs as a user does, in one folder. */
record Runs(Path folder) {
  Path specs() {
    return folder.resolve("specs");
  }

  Path write(String name, Object content) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(Objects.requireNonNull(file.getParent()));
    return Files.writeString(file, content.toString());
  }

  /** Imports the workflow as {@code flow.yxmd}, and gives the report. */
  String imports(Flow flow) throws IOException {
    return imports(write("flow.yxmd", flow));
  }

  String imports(Path file) {
    Cli run = Cli.run("import", file, "--out", specs());
    assertThat(run.status()).as(run.err()).isZero();
    return run.out();
  }

  /** Runs a spec. For each port it gives the header, then the rows in the order of their text. */
  Map<String, List<String>> run(String stem, Object... options) throws IOException {
    Path out = Files.createTempDirectory(folder, "out");
    List<Object> args =
        new ArrayList<>(List.of("run", specs().resolve(stem + ".join.yaml"), "--out", out));
    args.addAll(List.of(options));
    Cli run = Cli.run(args.toArray());
    assertThat(run.status()).as(run.err()).isZero();
    Map<String, List<String>> ports = new HashMap<>();
    try (Stream<Path> files = Files.list(out)) {
      for (Path file : files.toList()) {
        List<String> lines = new ArrayList<>(Files.readAllLines(file));
        Collections.sort(lines.subList(1, lines.size()));
        ports.put(String.valueOf(file.getFileName()).replace(".csv", ""), lines);
      }
    }
    return ports;
  }
}
