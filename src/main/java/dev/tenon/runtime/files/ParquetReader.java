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
import java.util.Set;
import org.jspecify.annotations.Nullable;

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

  static Part read(
      DuckDbEngine engine,
      Path pattern,
      List<Path> files,
      Name table,
      boolean inPlace,
      @Nullable String fileColumn)
      throws IOException {
    List<String> paths = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (Path file : files) {
      paths.add(Glob.forDuckDb(file));
      names.add(
          "WHEN %s THEN %s"
              .formatted(
                  DuckDbEngine.text(file.toRealPath().toString()),
                  DuckDbEngine.text(Glob.below(pattern, file))));
    }
    String columns =
        fileColumn == null
            ? "*"
            : "* REPLACE (CASE %1$s %2$s END AS %1$s)"
                .formatted(DuckDbEngine.name(Name.plain(fileColumn)), String.join(" ", names));
    try {
      long rows =
          engine.update(
              """
              CREATE OR REPLACE TEMPORARY %s %s AS
              SELECT %s FROM read_parquet([%s], union_by_name = true, hive_partitioning = %s,
                filename = %s)"""
                  .formatted(
                      inPlace ? "VIEW" : "TABLE",
                      DuckDbEngine.name(table),
                      columns,
                      String.join(", ", paths),
                      isPartitioned(pattern, files),
                      fileColumn == null ? "false" : DuckDbEngine.text(fileColumn)));
      return new Part(
          pattern.toString(),
          table,
          List.of(),
          List.of(),
          Map.of(),
          false,
          Set.of(),
          rows,
          row -> "row " + row,
          List.of());
    } catch (TenonException e) {
      if (e.code() != ErrorCode.ENGINE_FAILED || e.isFixedBy(Setting.MEMORY_LIMIT)) {
        throw e;
      }
      throw new IOException(e.diagnostics().get(0).message(), e);
    }
  }
}
