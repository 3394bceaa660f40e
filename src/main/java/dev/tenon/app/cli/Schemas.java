package dev.tenon.app.cli;

import dev.tenon.catalog.Catalog;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.engine.Engines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Strings;

/** The values of {@code --schema}. */
final class Schemas {
  private static final Pattern DBT_YAML = Pattern.compile("(?is).*(?<!\\.join)\\.ya?ml");

  /** A URL, or a JDBC URL that lacks its start. */
  private static final Pattern ADDRESS =
      Pattern.compile("(?is).*://.*|(h2|sqlite|duckdb|oracle):.*");

  private Schemas() {}

  static Catalog read(List<String> schemas) throws IOException {
    Catalog.Builder all = Catalog.builder();
    for (String schema : schemas) {
      Catalog one = read(schema);
      if (one.tables().isEmpty()) {
        throw new TenonException(
            ErrorCode.INVALID_SCHEMA,
            (Engines.isJdbcUrl(schema) ? Engines.displayName(schema) : schema)
                + " describes no table; give CREATE TABLE statements, dbt YAML with columns, or a JDBC URL");
      }
      one.tables().forEach(all::table);
    }
    return all.build();
  }

  static boolean isUrl(String schema) {
    return Engines.isJdbcUrl(schema) || ADDRESS.matcher(schema).matches();
  }

  private static Catalog read(String schema) throws IOException {
    if (Engines.isJdbcUrl(schema)) {
      return Engines.catalog(schema);
    }
    if (isUrl(schema)) {
      throw new TenonException(
          ErrorCode.INVALID_ARGUMENT,
          "a URL for --schema must be a JDBC URL, which starts with jdbc:, as in jdbc:postgresql://HOST/DATABASE");
    }
    Path path = Path.of(schema);
    if (!Files.isDirectory(path)) {
      SourceText text = SourceText.read(path);
      if (Strings.CI.endsWith(schema, ".json")) {
        return Catalog.fromDbtCatalog(text);
      }
      return DBT_YAML.matcher(schema).matches() ? Catalog.fromDbtYaml(text) : Catalog.fromDdl(text);
    }
    Catalog.Builder project = Catalog.builder();
    for (Path file : Folders.find(path, DBT_YAML)) {
      Catalog.fromDbtYaml(SourceText.read(file)).tables().forEach(project::table);
    }
    return project.build();
  }
}
