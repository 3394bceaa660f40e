package dev.tenon.verify;

import dev.tenon.Port;
import dev.tenon.compiler.source.YamlNode;
import dev.tenon.diagnostic.Span;
import dev.tenon.verify.GoldenFile.Case;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;

/**
 * Rewrites each case's {@code sql}, and the wording of an {@code error} whose code is unchanged.
 * Every other line of the file stays as it is.
 */
final class GoldenUpdate {
  private static final Pattern CODE = Pattern.compile("error\\[[a-z-]+]");
  private static final DumpSettings STYLE =
      DumpSettings.builder()
          .setDefaultFlowStyle(FlowStyle.BLOCK)
          .setSplitLines(false)
          .setMaxSimpleKeyLength(1000)
          .build();

  private final List<String> lines;

  private GoldenUpdate(String text) {
    lines = new ArrayList<>(text.lines().toList());
  }

  /** The file's new text. */
  static String of(GoldenFile file) {
    String text = file.source().text();
    GoldenUpdate update = new GoldenUpdate(text);
    try (GoldenRun run = new GoldenRun(file, List.of())) {
      // From the last, so that the places of earlier cases hold.
      for (int i = file.cases().size() - 1; i >= 0; i--) {
        Case example = file.cases().get(i);
        String error = run.errorOf(example);
        if (error == null && example.get("error") == null) {
          update.put(example, "sql", shared(run.sql(example, run.compiled(example))));
        } else if (error != null && codeOf(error).equals(codeOf(example.text("error", "")))) {
          update.put(example, "error", error + "\n");
        }
      }
    }
    String newline = text.contains("\r\n") ? "\r\n" : "\n";
    return String.join(newline, update.lines) + newline;
  }

  private static String codeOf(String error) {
    Matcher code = CODE.matcher(error);
    return code.find() ? code.group() : "";
  }

  /** Dialects with the same text share a section. */
  private static Map<String, Map<String, String>> shared(Map<Port, Map<String, String>> sql) {
    Map<String, Map<String, String>> byPort = new LinkedHashMap<>();
    sql.forEach(
        (port, byDialect) -> {
          Map<String, String> names = new LinkedHashMap<>();
          byDialect.forEach((name, text) -> names.merge(text, name, (a, b) -> a + ", " + b));
          Map<String, String> sections = new LinkedHashMap<>();
          names.forEach((text, dialects) -> sections.put(dialects, text + "\n"));
          byPort.put(port.name(), sections);
        });
    return byPort;
  }

  private void put(Case example, String key, Object value) {
    YamlNode old = example.get(key);
    Span first = example.node().mapping().values().iterator().next().keyAt();
    int indent = first.column() - 1;
    if (!lines.get(first.line() - 1).substring(0, indent).matches("[- ]*")) {
      throw example
          .node()
          .error("--update needs each key of a case on a line of its own, without braces");
    }
    int from = old == null ? end(first.line(), indent) : old.keyAt().line() - 1;
    int to = old == null ? from : end(from + 1, indent + 1);
    String lead = old == null ? " ".repeat(indent) : lines.get(from).substring(0, indent);
    List<String> written = new ArrayList<>();
    if (!value.equals(Map.of())) {
      new Dump(STYLE)
          .dumpToString(Map.of(key, value))
          .lines()
          .forEach(
              line ->
                  written.add(
                      line.isEmpty()
                          ? ""
                          : (written.isEmpty() ? lead : " ".repeat(indent)) + line));
    }
    lines.subList(from, to).clear();
    lines.addAll(from, written);
  }

  /** Where the lines from that one on, with at least that indent, end. */
  private int end(int from, int indent) {
    int end = from;
    for (int at = from; at < lines.size(); at++) {
      String line = lines.get(at);
      if (line.startsWith(" ".repeat(indent)) && !line.isBlank()) {
        end = at + 1;
      } else if (!line.isBlank() && !line.strip().startsWith("#")) {
        break;
      }
    }
    return end;
  }
}
