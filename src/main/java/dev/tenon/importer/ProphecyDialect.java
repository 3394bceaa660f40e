package dev.tenon.importer;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.diagnostic.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the dialect of a Prophecy file, which only its schemas and its way of quoting show. */
final class ProphecyDialect {
  private static final Pattern WAREHOUSE =
      Pattern.compile("(?i)\"providerType\"\\s*:\\s*\"(databricks|snowflake|bigquery|duckdb)\"");
  private static final Pattern SNOWFLAKE_SQL = Pattern.compile("(?i)\\w\\.\"|\\*\\s*EXCLUDE\\b");

  private final boolean backticks;
  private final boolean doubleQuotes;

  private ProphecyDialect(Collection<JsonNode> joins) {
    List<String> sql =
        joins.stream()
            .flatMap(gem -> gem.path("properties").findValues("expression").stream())
            .map(ProphecyImport::text)
            .toList();
    backticks = sql.stream().anyMatch(text -> text.contains("`"));
    doubleQuotes = !backticks && sql.stream().anyMatch(SNOWFLAKE_SQL.asPredicate());
  }

  static String of(Path file, JsonNode root, Collection<JsonNode> joins, Findings findings)
      throws IOException {
    if (root.path("metainfo").path("language").asText().matches("python|scala")) {
      return "spark";
    }
    ProphecyDialect shown = new ProphecyDialect(joins);
    for (Path witness : witnesses(file)) {
      String named = shown.namedIn(witness);
      if (named != null) {
        return named;
      }
    }
    String assumed = shown.doubleQuotes ? "snowflake" : "databricks";
    findings.note(
        "",
        "nothing names its warehouse, so its SQL is read as "
            + assumed
            + "; name the dialect if it is another");
    return assumed;
  }

  /** The file itself, then the pipelines of its project, whose sources have the schemas. */
  private static List<Path> witnesses(Path file) throws IOException {
    Path pipelines = file.toAbsolutePath().resolveSibling("../pipelines").normalize();
    if (!pipelines.endsWith(Path.of(".prophecy", "ide", "pipelines"))
        || !Files.isDirectory(pipelines)) {
      return List.of(file);
    }
    try (Stream<Path> others = Files.list(pipelines)) {
      return Stream.concat(Stream.of(file), others.filter(Files::isRegularFile).sorted()).toList();
    }
  }

  /** The one warehouse that the file names and that could read the SQL; else null. */
  private @Nullable String namedIn(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      List<String> named =
          WAREHOUSE
              .matcher(new String(in.readNBytes(Limits.WORKFLOW), StandardCharsets.ISO_8859_1))
              .results()
              .map(found -> UniqueNames.key(found.group(1)))
              .filter(name -> name.matches("snowflake|duckdb") ? !backticks : !doubleQuotes)
              .distinct()
              .toList();
      return named.size() == 1 ? named.get(0) : null;
    }
  }
}
