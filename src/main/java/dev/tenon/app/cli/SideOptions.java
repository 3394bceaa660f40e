package dev.tenon.app.cli;

import dev.tenon.spec.FileOptions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/** How {@code join} reads each of its two files: every option of a spec's file, once a side. */
@Command
final class SideOptions {
  private record Help(String key, String label, String text) {}

  private static final List<Help> OPTIONS =
      List.of(
          new Help("sheet", "NAME", "LEFT's sheet, if it is a workbook; * for all."),
          new Help("delimiter", "TEXT", "What separates LEFT's cells, such as ';' or tab."),
          new Help("encoding", "NAME", "LEFT's encoding; utf-8 by default."),
          new Help(
              "header_row",
              "ROW",
              "The row of LEFT's header, from 1; 1-2 for two; 0 if it has none."),
          new Help("decimal", "MARK", "LEFT's decimal mark: '.' or ','."),
          new Help(
              "date_format",
              "FORMAT",
              "How LEFT spells dates, such as dd/MM/yyyy; excel for serial numbers."),
          new Help("null", "WORD", "Another word for NULL in LEFT. Repeatable."),
          new Help("file_column", "NAME", "Add a column with the name of each row's file."),
          new Help("sheet_column", "NAME", "Add a column with the name of each row's sheet."));

  private final Map<String, OptionSpec> options = new HashMap<>();

  @Spec(Spec.Target.MIXEE)
  void addTo(CommandSpec command) {
    for (String side : List.of("left", "right")) {
      for (Help help : OPTIONS) {
        OptionSpec option =
            OptionSpec.builder("--" + side + "-" + help.key.replace('_', '-'))
                .type(help.key.equals("null") ? String[].class : String.class)
                .order(30)
                .paramLabel(help.label)
                .description(side.equals("left") ? help.text : "The same for RIGHT.")
                .build();
        options.put(side + help.key, option);
        command.addOption(option);
      }
    }
  }

  FileOptions left() {
    return of("left");
  }

  FileOptions right() {
    return of("right");
  }

  private FileOptions of(String side) {
    FileOptions chosen = FileOptions.NONE;
    for (Help help : OPTIONS) {
      for (String value : Objects.requireNonNull(options.get(side + help.key)).stringValues()) {
        chosen = chosen.with(help.key, value);
      }
    }
    return chosen;
  }
}
