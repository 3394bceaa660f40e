package dev.tenon.engine;

import dev.tenon.catalog.Catalog;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Suggestions;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.runtime.calcite.CalciteEngine;
import dev.tenon.runtime.duckdb.DuckDbEngine;
import dev.tenon.runtime.jdbc.DatabaseFiles;
import dev.tenon.runtime.jdbc.JdbcEngine;
import dev.tenon.runtime.jdbc.JdbcUrls;
import dev.tenon.runtime.jdbc.Secrets;
import java.util.List;
import java.util.Locale;
import java.util.ServiceLoader;

/** Opens engines by name or by JDBC URL. */
public final class Engines {
  /** The engines that need no server and no installation. */
  public static final List<String> EMBEDDED = List.of("duckdb", "h2", "sqlite");

  /** Those that a join is verified on unless others are chosen. */
  public static final List<String> VERIFYING = List.of("duckdb", "h2", "sqlite", "calcite");

  private static final String SPARK = "spark";

  private Engines() {}

  public static Engine open(String engine) {
    return open(engine, EngineOptions.DEFAULT);
  }

  /**
   * Opens a session.
   *
   * @param engine {@code duckdb}, {@code h2}, {@code sqlite}, {@code calcite}, {@code spark}, a
   *     Spark master's {@code spark://} URL, or a JDBC URL
   */
  public static Engine open(String engine, EngineOptions options) {
    if (JdbcUrls.scheme(engine).equals("duckdb")) {
      return duckDb(engine, options);
    }
    if (isJdbcUrl(engine)) {
      return JdbcEngine.connect(engine, options);
    }
    if (engine.startsWith("spark://")) {
      return installed(SPARK, options.withMaster(engine));
    }
    return switch (engine.toLowerCase(Locale.ROOT)) {
      case "duckdb" -> DuckDbEngine.open(options.duckDb());
      case "calcite" -> new CalciteEngine();
      case "h2" -> JdbcEngine.embeddedH2(options);
      case "sqlite" -> JdbcEngine.embeddedSqlite(options);
      default -> installed(engine, options);
    };
  }

  public static boolean isJdbcUrl(String text) {
    return text.regionMatches(true, 0, "jdbc:", 0, "jdbc:".length());
  }

  /** Whether the engine's own dialect follows from its name or URL. */
  public static boolean tellsDialect(String engine) {
    return !isJdbcUrl(engine) || JdbcUrls.dialectOf(engine) != null;
  }

  /** What to call the engine in any output: a URL loses its credentials and its parameters. */
  public static String displayName(String engine) {
    return Secrets.publicPart(engine);
  }

  /**
   * The message without the passwords and tokens of a text that may be a URL or another connection
   * string, well formed or not.
   */
  public static String withoutSecrets(String message, String text) {
    return Secrets.mayBeIn(text) ? new Secrets(text, null).removeFrom(message) : message;
  }

  public static Catalog catalog(String jdbcUrl) {
    return catalog(jdbcUrl, EngineOptions.DEFAULT);
  }

  /** The tables and views of a database. Those of its current schema need no qualifier. */
  public static Catalog catalog(String jdbcUrl, EngineOptions options) {
    try (JdbcEngine engine = JdbcEngine.connect(jdbcUrl, options.withCreation(false))) {
      return engine.catalog();
    }
  }

  private static Engine duckDb(String url, EngineOptions options) {
    try {
      return DuckDbEngine.open(DatabaseFiles.url(url, options.createsDatabase()), options.duckDb());
    } catch (TenonException e) {
      throw new TenonException(
          e.code(), new Secrets(url, null).removeFrom(e.diagnostics().get(0).message()));
    }
  }

  private static Engine installed(String name, EngineOptions options) {
    for (EngineProvider provider : ServiceLoader.load(EngineProvider.class)) {
      if (provider.name().equalsIgnoreCase(name)) {
        return provider.open(options);
      }
    }
    if (name.equalsIgnoreCase(SPARK)) {
      throw new TenonException(
          ErrorCode.INVALID_ARGUMENT,
          "Spark is an optional part and is not installed; run ./tenon install-spark");
    }
    String shown = displayName(name);
    throw new TenonException(
        ErrorCode.INVALID_ARGUMENT,
        "no engine "
            + shown
            + Suggestions.forName(
                shown, List.of("duckdb", "h2", "sqlite", "calcite", SPARK, "jdbc:...")));
  }
}
