package dev.tenon.files;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The kinds of file that rows can be written to. */
public enum OutputFormat {
  CSV,
  PARQUET,
  JSONL,
  /** One workbook for all the tables. */
  XLSX;

  /** The format that a file's name ends with, or null. */
  public static @Nullable OutputFormat of(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return Arrays.stream(values())
        .filter(format -> name.endsWith("." + format))
        .findFirst()
        .orElse(null);
  }

  /** The ending of such a file's name. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
