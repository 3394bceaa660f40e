package dev.tenon.app.cli;

import dev.tenon.catalog.Column;
import dev.tenon.engine.Rows;
import dev.tenon.engine.ValueText;
import dev.tenon.run.BrokenExpectation;
import dev.tenon.run.RunResult;
import dev.tenon.run.RunResult.InputCounts;
import dev.tenon.run.RunResult.PortRows;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** What {@code run} and {@code join} print. */
final class RunText {
  private static final int USUAL_WIDTH = 160;
  private static final int WIDEST_CELL = 40;
  private static final Pattern PLAIN_NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?");

  /** Text that a table sets to the right, as it does a number. */
  private static final class Figure extends Number {
    private static final long serialVersionUID = 1L;

    private final String text;

    Figure(String text) {
      this.text = text;
    }

    @Override
    public double doubleValue() {
      return NumberUtils.toDouble(text.replace(",", ""));
    }

    @Override
    public float floatValue() {
      return (float) doubleValue();
    }

    @Override
    public long longValue() {
      return (long) doubleValue();
    }

    @Override
    public int intValue() {
      return (int) doubleValue();
    }

    @Override
    public String toString() {
      return text;
    }
  }

  private RunText() {}

  static void print(RunResult result, @Nullable String file, Report report) {
    report.json(json(result, file));
    if (report.isJson()) {
      return;
    }
    List<String> blocks = new ArrayList<>();
    if (!result.inputs().isEmpty()) {
      blocks.add(
          "Where rows go\n"
              + whereRowsGo(result.inputs())
              + (result.filtered() == null || result.filtered() == 0
                  ? ""
                  : "\n"
                      + Terminal.count(result.filtered(), "joined row")
                      + " filtered out by WHERE, QUALIFY or LIMIT"));
    }
    result.ports().forEach(port -> blocks.add(port(port)));
    List<String> closing = new ArrayList<>();
    result.notes().forEach(note -> closing.add("Note: " + Terminal.cell(note) + "."));
    result.files().forEach(path -> closing.add("Wrote " + path));
    result.tables().forEach(table -> closing.add("Created table " + table));
    if (!closing.isEmpty()) {
      blocks.add(String.join("\n", closing));
    }
    report.text(String.join("\n\n", blocks));
  }

  private static Map<String, ?> json(RunResult result, @Nullable String file) {
    var ports = Json.object();
    result.ports().forEach(port -> ports.put(port.port().name(), port.count()));
    var inputs = Json.object();
    for (InputCounts input : result.inputs()) {
      inputs.put(
          input.alias(),
          Json.object(
              "source",
              input.source(),
              "rows_in",
              input.rowsIn(),
              "kept",
              input.kept(),
              "rejected",
              input.rejected(),
              "unmatched",
              input.unmatched()));
    }
    var line = file == null ? Json.object() : Json.object("file", file);
    line.put("ports", ports);
    line.put("inputs", inputs);
    line.put("filtered", result.filtered());
    line.put("notes", result.notes());
    line.put("files", result.files().stream().map(Path::toString).toList());
    line.put("tables", result.tables());
    return line;
  }

  private static String whereRowsGo(List<InputCounts> inputs) {
    List<String> header =
        List.of("Input", "From", "Rows in", "Kept", "Rejected", "Rejects on", "Kept unmatched");
    int width = header.size() - (inputs.stream().anyMatch(input -> input.unmatched() > 0) ? 0 : 1);
    List<List<Object>> rows = new ArrayList<>();
    for (InputCounts input : inputs) {
      List<Object> row =
          List.of(
              input.alias(),
              input.source(),
              figure("%,d", input.rowsIn()),
              figure("%,d", input.kept()),
              figure("%,d", input.rejected()),
              input.rejects().name(),
              figure("%,d", input.unmatched()));
      rows.add(row.subList(0, width));
    }
    return Terminal.table(header.subList(0, width), rows);
  }

  static Number figure(String format, Object number) {
    return new Figure(String.format(Locale.ROOT, format, number));
  }

  private static String port(PortRows port) {
    String heading =
        "%s: %s, %s"
            .formatted(
                port.port(),
                Terminal.cell(StringUtils.uncapitalize(port.title())),
                Terminal.count(port.count(), "row"));
    return port.preview().rows().isEmpty()
        ? heading
        : heading + "\n" + preview(port.preview(), port.count());
  }

  static String violations(BrokenExpectation broken) {
    return "violations: "
        + Terminal.count(broken.count(), "row")
        + "\n"
        + preview(broken.first(), broken.count());
  }

  /** As many of the columns as fit the terminal, and a line on what is not shown. */
  private static String preview(Rows first, long count) {
    int room = NumberUtils.toInt(System.getenv("COLUMNS"), USUAL_WIDTH) - 1;
    List<String> names = new ArrayList<>();
    List<List<@Nullable Object>> rows = new ArrayList<>();
    first.rows().forEach(row -> rows.add(new ArrayList<>()));
    for (Column column : first.columns()) {
      int place = names.size();
      List<@Nullable Object> cells =
          first.rows().stream().<@Nullable Object>map(row -> cell(row.get(place))).toList();
      int width = cells.stream().mapToInt(cell -> Terminal.cell(cell).length()).max().orElse(0);
      room -= Math.max(width, column.name().text().length()) + 3;
      if (room < 0 && place > 0) {
        break;
      }
      names.add(column.name().text());
      for (int r = 0; r < rows.size(); r++) {
        rows.get(r).add(cells.get(r));
      }
    }
    List<String> more = new ArrayList<>();
    if (count > rows.size()) {
      more.add(Terminal.count(count - rows.size(), "more row"));
    }
    if (first.columns().size() > names.size()) {
      more.add(Terminal.count(first.columns().size() - names.size(), "more column"));
    }
    return Terminal.table(names, rows) + (more.isEmpty() ? "" : "\n... " + String.join(", ", more));
  }

  private static @Nullable Object cell(@Nullable Object value) {
    String text = ValueText.of(value);
    if (text == null) {
      return null;
    }
    return PLAIN_NUMBER.matcher(text).matches()
        ? new Figure(text)
        : StringUtils.abbreviate(text, WIDEST_CELL);
  }
}
