package dev.tenon.app.cli;

import dev.tenon.spec.FileOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How {@code join} reads each of its two files. */
final class SideOptions {
  private static final String SAME = "The same for RIGHT.";

  @Option(
      names = "--left-sheet",
      order = 30,
      paramLabel = "NAME",
      description = "LEFT's sheet, if it is a workbook.")
  private @Nullable String leftSheet;

  @Option(
      names = "--left-delimiter",
      order = 31,
      paramLabel = "TEXT",
      description = "What separates LEFT's cells, such as ';' or tab.")
  private @Nullable String leftDelimiter;

  @Option(
      names = "--left-encoding",
      order = 32,
      paramLabel = "NAME",
      description = "LEFT's encoding; utf-8 by default.")
  private @Nullable String leftEncoding;

  @Option(
      names = "--left-header-row",
      order = 33,
      paramLabel = "ROW",
      description = "The row of LEFT's header, from 1; 0 if it has none.")
  private @Nullable Integer leftHeaderRow;

  @Option(
      names = "--left-decimal",
      order = 34,
      paramLabel = "MARK",
      description = "LEFT's decimal mark: '.' or ','.")
  private @Nullable String leftDecimal;

  @Option(
      names = "--left-date-format",
      order = 35,
      paramLabel = "FORMAT",
      description = "How LEFT spells dates, such as dd/MM/yyyy.")
  private @Nullable String leftDateFormat;

  @Option(names = "--right-sheet", order = 36, paramLabel = "NAME", description = SAME)
  private @Nullable String rightSheet;

  @Option(names = "--right-delimiter", order = 36, paramLabel = "TEXT", description = SAME)
  private @Nullable String rightDelimiter;

  @Option(names = "--right-encoding", order = 36, paramLabel = "NAME", description = SAME)
  private @Nullable String rightEncoding;

  @Option(names = "--right-header-row", order = 36, paramLabel = "ROW", description = SAME)
  private @Nullable Integer rightHeaderRow;

  @Option(names = "--right-decimal", order = 36, paramLabel = "MARK", description = SAME)
  private @Nullable String rightDecimal;

  @Option(names = "--right-date-format", order = 36, paramLabel = "FORMAT", description = SAME)
  private @Nullable String rightDateFormat;

  FileOptions left() {
    return new FileOptions(
        leftSheet, leftDelimiter, leftEncoding, leftHeaderRow, leftDecimal, leftDateFormat);
  }

  FileOptions right() {
    return new FileOptions(
        rightSheet, rightDelimiter, rightEncoding, rightHeaderRow, rightDecimal, rightDateFormat);
  }
}
