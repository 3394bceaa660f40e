package dev.tenon.app.cli;

import dev.tenon.dbt.DbtFile;
import dev.tenon.dialect.Dialect;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where {@code compile} puts its results: in files under {@code --out}, or on standard output. */
final class CompileOutput {
  private final Report report;
  private final @Nullable Path folder;
  private final OutputFiles files;
  private int count;

  CompileOutput(Report report, @Nullable Path folder, OutputFiles files) {
    this.report = report;
    this.folder = folder;
    this.files = files;
  }

  /** One query. Printed among others, it has a heading and a semicolon, as in a script. */
  void query(String source, Map<String, String> part, String path, String sql, boolean alone)
      throws IOException {
    boolean inScript = folder == null && !report.isJson() && !alone;
    boolean mayEndInComment = sql.indexOf("--", sql.lastIndexOf('\n')) >= 0;
    String end = !inScript ? "\n" : mayEndInComment ? "\n;\n" : ";\n";
    put(source, part, path, sql + end, inScript);
  }

  void dbt(@Nullable String source, Dialect target, List<DbtFile> made) throws IOException {
    for (DbtFile file : made) {
      put(source, Map.of("dialect", target.name()), target + "/" + file.path(), file.text(), true);
    }
  }

  int count() {
    return count;
  }

  void finish() {
    if (folder != null && count > 0) {
      report.text("Wrote " + Terminal.count(count, "file") + " under " + folder);
    }
  }

  private void put(
      @Nullable String source, Map<String, String> part, String path, String text, boolean headed)
      throws IOException {
    Map<String, @Nullable Object> line = Json.object("file", source);
    line.putAll(part);
    if (folder != null) {
      Path file = folder.resolve(path);
      files.write(file, text, true);
      line.put("path", file.toString());
    } else if (report.isJson()) {
      line.put("name", path);
      line.put("sql", text.stripTrailing());
    } else {
      String heading = (count == 0 ? "-- " : "\n-- ") + Terminal.cell(path) + "\n";
      report.out().print(headed ? heading + text : text);
    }
    report.json(line);
    count++;
  }
}
