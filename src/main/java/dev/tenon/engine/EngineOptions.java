package dev.tenon.engine;

import dev.tenon.dialect.Dialect;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to reach an engine.
 *
 * @param dialect the SQL that a JDBC URL's database speaks; null to take it from the URL
 * @param drivers jar files with JDBC drivers, besides those named in TENON_DRIVERS
 * @param master the Spark master's URL; null for one inside this process
 * @param environment where TENON_USER, TENON_PASSWORD and TENON_DRIVERS are looked up
 * @param createsDatabase whether a missing file of SQLite, H2 or DuckDB is created, or is an error
 */
public record EngineOptions(
    @Nullable Dialect dialect,
    List<Path> drivers,
    @Nullable String master,
    DuckDbOptions duckDb,
    Map<String, String> environment,
    boolean createsDatabase) {
  public static final EngineOptions DEFAULT =
      new EngineOptions(null, List.of(), null, DuckDbOptions.DEFAULT, System.getenv(), true);

  public EngineOptions withDialect(@Nullable Dialect other) {
    return new EngineOptions(other, drivers, master, duckDb, environment, createsDatabase);
  }

  public EngineOptions withDrivers(List<Path> jars) {
    return new EngineOptions(
        dialect, List.copyOf(jars), master, duckDb, environment, createsDatabase);
  }

  public EngineOptions withMaster(@Nullable String url) {
    return new EngineOptions(dialect, drivers, url, duckDb, environment, createsDatabase);
  }

  public EngineOptions withDuckDb(DuckDbOptions other) {
    return new EngineOptions(dialect, drivers, master, other, environment, createsDatabase);
  }

  public EngineOptions withEnvironment(Map<String, String> variables) {
    return new EngineOptions(
        dialect, drivers, master, duckDb, Map.copyOf(variables), createsDatabase);
  }

  public EngineOptions withCreation(boolean allowed) {
    return new EngineOptions(dialect, drivers, master, duckDb, environment, allowed);
  }

  /** Leaves out the environment, which holds passwords. */
  @Override
  public String toString() {
    return "EngineOptions[dialect=%s, drivers=%s, master=%s]".formatted(dialect, drivers, master);
  }
}
