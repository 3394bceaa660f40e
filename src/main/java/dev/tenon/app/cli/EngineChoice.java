package dev.tenon.app.cli;

import dev.tenon.dialect.Dialect;
import dev.tenon.engine.DuckDbOptions;
import dev.tenon.engine.EngineOptions;
import dev.tenon.engine.Engines;
import dev.tenon.run.Session;
import dev.tenon.run.SessionOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where a join runs. */
final class EngineChoice {
  @Option(
      names = "--engine",
      order = 40,
      paramLabel = "ENGINE",
      description = "duckdb (the default), h2, sqlite, calcite, spark, or a JDBC URL.")
  private String engine = "duckdb";

  @Option(
      names = "--dialect",
      order = 41,
      paramLabel = "DIALECT",
      completionCandidates = Dialects.class,
      converter = Dialects.Converter.class,
      description = "The SQL that the database speaks, where its URL does not say.")
  private @Nullable Dialect dialect;

  @Option(
      names = "--driver",
      order = 42,
      paramLabel = "JAR",
      description = "A JDBC driver that Tenon does not have. Repeatable.")
  private List<Path> drivers = new ArrayList<>();

  @Option(
      names = "--master",
      order = 43,
      paramLabel = "URL",
      description = "The Spark master; by default Spark runs in this process.")
  private @Nullable String master;

  @Option(
      names = "--memory-limit",
      order = 44,
      paramLabel = "SIZE",
      description = "Memory past which DuckDB spills to disk, such as 2GB.")
  private @Nullable String memoryLimit;

  /** Whether tables that a run creates outlive it. */
  boolean isDatabase() {
    return Engines.isJdbcUrl(engine);
  }

  /** Opens a session that tells {@code steps} what it is doing. */
  Session open(Consumer<String> steps) {
    return open(steps, false);
  }

  /** As above. Only a run that stores tables may create a database's file. */
  Session open(Consumer<String> steps, boolean storesTables) {
    EngineOptions reach =
        EngineOptions.DEFAULT
            .withDialect(dialect)
            .withDrivers(drivers)
            .withMaster(master)
            .withCreation(storesTables);
    DuckDbOptions duckDb = DuckDbOptions.DEFAULT.withMemoryLimit(memoryLimit);
    return Session.open(engine, reach, SessionOptions.DEFAULT.withDuckDb(duckDb).withSteps(steps));
  }
}
