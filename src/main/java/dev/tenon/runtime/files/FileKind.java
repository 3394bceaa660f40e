package dev.tenon.runtime.files;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.io.FilenameUtils;

/** The kinds of data file, told by the name's ending. Any other ending is taken for CSV. */
public enum FileKind {
  CSV,
  JSON,
  WORKBOOK,
  PARQUET;

  private static final Set<String> SEPARATED = Set.of("csv", "tsv", "tab", "psv");

  static FileKind of(Path file) {
    String extension = extension(file.toString());
    return switch (extension) {
      case "xlsb", "ods", "numbers", "yxdb", "zip", "zst", "bz2", "xz", "7z", "avro", "orc" ->
          throw new TenonException(
              ErrorCode.INVALID_DATA,
              "%s is a .%s file, which Tenon cannot read; save it as CSV, xlsx, JSON or Parquet"
                  .formatted(file, extension));
      default -> byExtension(extension);
    };
  }

  public static boolean isKnown(String name) {
    return byExtension(extension(name)) != CSV || SEPARATED.contains(extension(name));
  }

  private static FileKind byExtension(String extension) {
    return switch (extension) {
      case "json", "jsonl", "ndjson", "geojson" -> JSON;
      case "xlsx", "xlsm", "xls" -> WORKBOOK;
      case "parquet", "pq", "parq", "geoparquet" -> PARQUET;
      default -> CSV;
    };
  }

  /** The ending in lower case, less any {@code .gz}. */
  static String extension(String name) {
    String bare = name.toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
    return FilenameUtils.getExtension(bare.replace(':', '_'));
  }
}
