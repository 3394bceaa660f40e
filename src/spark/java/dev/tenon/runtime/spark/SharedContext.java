package dev.tenon.runtime.spark;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.runtime.ScratchFolder;
import java.nio.file.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * The one Spark context that a process may have. It starts with the first engine and stops with the
 * last, unless the program had started it itself.
 */
final class SharedContext {
  private static int users;
  private static @Nullable SparkSession root;
  private static @Nullable ScratchFolder ownFolder;

  private SharedContext() {}

  /** A session with views and settings of its own. */
  static synchronized SparkSession acquire(@Nullable String master) {
    SparkSession shared = root;
    if (shared == null) {
      shared = SparkSession.getDefaultSession().isDefined() ? SparkSession.active() : start(master);
    }
    if (master != null && !master.equals(shared.sparkContext().master())) {
      throw new TenonException(
          ErrorCode.INVALID_ARGUMENT, "Spark already runs on another master; use one at a time");
    }
    root = shared;
    users++;
    return shared.newSession();
  }

  /** A system property such as {@code -Dspark.executor.memory=8g} outranks what is set here. */
  private static SparkSession start(@Nullable String master) {
    ScratchFolder folder = ScratchFolder.in(Path.of(System.getProperty("java.io.tmpdir")));
    SparkConf settings =
        new SparkConf()
            .setMaster(master == null ? "local[*]" : master)
            .setIfMissing("spark.app.name", "tenon")
            .setIfMissing("spark.ui.enabled", "false")
            .setIfMissing("spark.sql.warehouse.dir", folder.path().resolve("tables").toString());
    if (settings.get("spark.master").startsWith("local")) {
      String partitions = Integer.toString(4 * Runtime.getRuntime().availableProcessors());
      settings
          .setIfMissing("spark.driver.host", "127.0.0.1")
          .setIfMissing("spark.driver.bindAddress", "127.0.0.1")
          .setIfMissing("spark.sql.shuffle.partitions", partitions);
    }
    try {
      SparkSession started = SparkSession.builder().config(settings).getOrCreate();
      ownFolder = folder;
      return started;
    } finally {
      if (ownFolder == null) {
        folder.close();
      }
    }
  }

  static synchronized void release() {
    if (--users == 0 && root != null) {
      if (ownFolder != null) {
        root.stop();
        ownFolder.close();
      }
      root = null;
      ownFolder = null;
    }
  }
}
