package dev.tenon.runtime.spark;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.emit.Sql;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.engine.ClusterEngine;
import dev.tenon.engine.Cursor;
import dev.tenon.engine.EngineOptions;
import dev.tenon.engine.Rows;
import dev.tenon.runtime.ScratchFolder;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;

/** A Spark session, inside this process or on a master. */
final class SparkEngine implements ClusterEngine {
  private static final Dialect DIALECT = Dialect.of("spark");

  private final SparkSession spark;
  private final ScratchFolder scratch;
  private final boolean keepsTables;
  private volatile boolean cancelled;

  SparkEngine(EngineOptions options) {
    String shared =
        options
            .environment()
            .getOrDefault("TENON_SPARK_SCRATCH", System.getProperty("java.io.tmpdir"));
    scratch = ScratchFolder.in(Path.of(shared));
    try {
      spark = call(() -> SharedContext.acquire(options.master()));
    } catch (TenonException e) {
      scratch.close();
      throw e;
    }
    keepsTables = !spark.conf().get("spark.sql.warehouse.dir").contains("/.tenon-");
    spark.conf().set("spark.sql.session.timeZone", "UTC");
    spark.conf().set("spark.sql.datetime.java8API.enabled", true);
    spark.conf().set("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS");
    // Dates before 1582 keep their spelling, as on every other engine.
    spark.conf().set("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED");
    spark.conf().set("spark.sql.parquet.datetimeRebaseModeInRead", "CORRECTED");
    // Else ${...} in a user's text would be replaced by a setting or a variable.
    spark.conf().set("spark.sql.variable.substitute", false);
  }

  /** Spark throws checked exceptions that it does not declare. */
  private <T> T call(Callable<T> work) {
    try {
      return work.call();
    } catch (TenonException e) {
      throw e;
    } catch (Exception e) {
      if (cancelled) {
        cancelled = false;
        throw new TenonException(ErrorCode.CANCELLED, "the query was cancelled", e);
      }
      Throwable root = ExceptionUtils.getRootCause(e);
      String cause = String.valueOf(root.getMessage()).strip().lines().findFirst().orElse("");
      throw new TenonException(ErrorCode.ENGINE_FAILED, "Spark: " + cause, e);
    }
  }

  private void run(Runnable work) {
    call(Executors.callable(work));
  }

  private static String sql(List<Name> path) {
    return path.stream().map(name -> Sql.name(name, DIALECT)).collect(Collectors.joining("."));
  }

  private static String quoted(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  @Override
  public Dialect dialect() {
    return DIALECT;
  }

  @Override
  public Rows query(String query) {
    return call(
        () -> {
          Dataset<Row> result = spark.sql(query);
          return new Rows(
              SparkValues.columns(result.schema()),
              result.collectAsList().stream().map(SparkValues::values).toList());
        });
  }

  @Override
  public Cursor open(String query) {
    Dataset<Row> result = call(() -> spark.sql(query));
    Iterator<Row> rows = call(result::toLocalIterator);
    return new Cursor() {
      @Override
      public List<Column> columns() {
        return SparkValues.columns(result.schema());
      }

      @Override
      public boolean hasNext() {
        return call(rows::hasNext);
      }

      @Override
      public List<@Nullable Object> next() {
        return SparkValues.values(call(rows::next));
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public void execute(String statement) {
    call(() -> spark.sql(statement));
  }

  @Override
  public void createTable(List<Name> path, String query) {
    if (!keepsTables) {
      throw new TenonException(
              ErrorCode.UNSUPPORTED,
              "this Spark has no warehouse, so its tables would be lost; write files, or set"
                  + " -Dspark.sql.warehouse.dir=FOLDER in TENON_JAVA_OPTS")
          .fixedBy(Setting.OUTPUT.any());
    }
    execute("CREATE TABLE " + sql(path) + " USING parquet AS\n" + query);
  }

  @Override
  public void createTemporaryTable(Name name, String query) {
    run(() -> spark.sql(query).localCheckpoint().createOrReplaceTempView(quoted(name.text())));
  }

  @Override
  public void createTemporaryTable(
      Name name, Columns columns, Iterator<List<@Nullable Object>> rows) {
    List<Row> all = new ArrayList<>();
    rows.forEachRemaining(row -> all.add(SparkValues.row(row, columns.known())));
    run(
        () ->
            spark
                .createDataFrame(all, SparkValues.schema(columns.known()))
                .createOrReplaceTempView(quoted(name.text())));
  }

  @Override
  public void attachParquet(Name name, List<Path> files, Columns columns) {
    // Hadoop reads every path as a glob.
    String[] paths =
        files.stream()
            .map(
                file ->
                    "file:"
                        + file.toAbsolutePath().toString().replaceAll("[\\\\*?\\[\\]{}]", "\\\\$0"))
            .toArray(String[]::new);
    Dataset<Row> table = call(() -> spark.read().option("mergeSchema", true).parquet(paths));
    if (table.inputFiles().length != files.size()) {
      throw new TenonException(
          ErrorCode.FILE_ACCESS,
          "Spark skips files whose names start with _ or a dot; rename those of " + name);
    }
    var typed =
        Arrays.stream(SparkValues.schema(columns.known()).fields())
            .map(
                field ->
                    functions.col(quoted(field.name())).cast(field.dataType()).as(field.name()))
            .toArray(org.apache.spark.sql.Column[]::new);
    run(() -> table.select(typed).createOrReplaceTempView(quoted(name.text())));
  }

  @Override
  public long writeParquet(String query, Path file) {
    Path folder = scratch().resolve("part-" + UUID.randomUUID());
    return call(
        () -> {
          Dataset<Row> result = spark.sql(query);
          // The join stays spread over the workers; only its rows go to one, keeping any order.
          boolean sorted = !result.queryExecution().optimizedPlan().outputOrdering().isEmpty();
          (sorted ? result.coalesce(1) : result.repartition(1)).write().parquet("file:" + folder);
          long rows = spark.read().parquet("file:" + folder).count();
          try (DirectoryStream<Path> parts = Files.newDirectoryStream(folder, "part-*.parquet")) {
            for (Path part : parts) {
              Files.move(part, file);
            }
          }
          return rows;
        });
  }

  @Override
  public Path scratch() {
    return scratch.path();
  }

  @Override
  public void dropTable(List<Name> path) {
    if (path.size() > 1 || !call(() -> spark.catalog().dropTempView(path.get(0).text()))) {
      execute("DROP TABLE IF EXISTS " + sql(path));
    }
  }

  @Override
  public @Nullable Columns describe(List<Name> path) {
    return call(() -> spark.catalog().tableExists(sql(path)))
        ? Columns.of(SparkValues.columns(call(() -> spark.table(sql(path)).schema())))
        : null;
  }

  /** A view's list of files is fixed when it is attached. */
  @Override
  public <T> T inSnapshot(Supplier<T> work) {
    return work.get();
  }

  @Override
  public void cancel() {
    cancelled = true;
    spark.interruptAll();
  }

  @Override
  public void close() {
    try (scratch) {
      SharedContext.release();
    }
  }
}
