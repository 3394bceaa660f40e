package dev.tenon.runtime.files;

import dev.tenon.catalog.Name;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.runtime.duckdb.DuckDbEngine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads Parquet, whose values keep their types. */
final class ParquetReader {
  private ParquetReader() {}

  /** Whether a glob goes through folders such as year=2024, which hold a column's value. */
  static boolean isPartitioned(Path pattern, List<Path> files) {
    return Glob.isPattern(pattern)
        && files.stream()
            .map(Path::getParent)
            .allMatch(
                folder ->
                    folder != null
                        && folder.toString().contains("=")
                        && !folder.equals(pattern.getParent()));
  }

  static Part read(DuckDbEngine engine, Path pattern, List<Path> files, Name table, boolean inPlace)
      throws IOException {
    List<String> paths = new ArrayList<>();
    for (Path file : files) {
      paths.add(Glob.forDuckDb(file));
    }
    try {
      long rows =
          engine.update(
              """
              CREATE OR REPLACE TEMPORARY %s %s AS
              FROM read_parquet([%s], union_by_name = true, hive_partitioning = %s)"""
                  .formatted(
                      inPlace ? "VIEW" : "TABLE",
                      DuckDbEngine.name(table),
                      String.join(", ", paths),
                      isPartitioned(pattern, files)));
      return new Part(
          pattern, table, List.of(), List.of(), Map.of(), rows, row -> "row " + row, List.of());
    } catch (TenonException e) {
      if (e.code() != ErrorCode.ENGINE_FAILED || e.isFixedBy(Setting.MEMORY_LIMIT)) {
        throw e;
      }
      throw new IOException(e.diagnostics().get(0).message(), e);
    }
  }
}
