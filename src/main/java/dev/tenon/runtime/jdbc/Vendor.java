package dev.tenon.runtime.jdbc;

import java.sql.Connection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a database needs besides queries: how to connect, hold a snapshot and keep scratch data. */
public enum Vendor {
  DUCKDB("duckdb", "TEMPORARY", "duckdb"),
  H2("h2", "LOCAL TEMPORARY", "h2"),
  SQLITE("sqlite", "TEMPORARY", "sqlite"),
  POSTGRES("postgres", "TEMPORARY", "postgresql"),
  MARIADB("mariadb", "TEMPORARY", "mariadb"),
  /** A query cannot read one of its temporary tables twice. */
  MYSQL("mysql", null, "mysql"),
  TRINO("trino", null, "trino", "presto"),
  SPARK("spark", null, "hive2", "spark", "sc"),
  DATABRICKS("databricks", null, "databricks"),
  BIGQUERY("bigquery", null, "bigquery"),
  SNOWFLAKE("snowflake", "TEMPORARY", "snowflake"),
  REDSHIFT("redshift", "TEMPORARY", "redshift"),
  SQLSERVER("sqlserver", null, "sqlserver", "jtds"),
  ORACLE("oracle", null, "oracle"),
  CLICKHOUSE("clickhouse", "TEMPORARY", "clickhouse", "ch"),
  OTHER("", null);

  /** H2's level above REPEATABLE READ, which sees no rows added later. */
  private static final int H2_SNAPSHOT = 6;

  final String dialect;

  /** The words between CREATE and TABLE; null where scratch tables have to be ordinary ones. */
  final @Nullable String temporary;

  private final String schemes;

  Vendor(String dialect, @Nullable String temporary, String... schemes) {
    this.dialect = dialect;
    this.temporary = temporary;
    this.schemes = String.join("|", schemes);
  }

  public static Vendor ofUrl(String url) {
    for (Vendor vendor : values()) {
      if (url.toLowerCase(Locale.ROOT).matches("(?s)jdbc:(" + vendor.schemes + "):.*")) {
        return vendor;
      }
    }
    return OTHER;
  }

  /** Driver settings without which values would change on their way. */
  Map<String, String> properties() {
    return switch (this) {
      case MARIADB, MYSQL -> Map.of("tinyInt1isBit", "false", "yearIsDateType", "false");
      case TRINO -> Map.of("timezone", "UTC");
      default -> Map.of();
    };
  }

  /** Statements that start a session. */
  List<String> setup() {
    return switch (this) {
      case POSTGRES, H2, DUCKDB -> List.of("SET TIME ZONE 'UTC'");
      case MARIADB, MYSQL -> List.of("SET time_zone = '+00:00'");
      case SNOWFLAKE -> List.of("ALTER SESSION SET TIMEZONE = 'UTC'");
      default -> List.of();
    };
  }

  /** The isolation level that gives one snapshot; NONE where no transaction does. */
  int snapshotIsolation() {
    return switch (this) {
      case H2 -> H2_SNAPSHOT;
      case POSTGRES, MARIADB, MYSQL, DUCKDB -> Connection.TRANSACTION_REPEATABLE_READ;
      case SQLITE, REDSHIFT, ORACLE, SQLSERVER, OTHER -> Connection.TRANSACTION_SERIALIZABLE;
      case TRINO, SPARK, DATABRICKS, BIGQUERY, SNOWFLAKE, CLICKHOUSE -> Connection.TRANSACTION_NONE;
    };
  }

  /** Whether a rollback undoes CREATE TABLE and DROP TABLE. */
  boolean rollsBackTables() {
    return this == SQLITE || this == POSTGRES || this == REDSHIFT || this == SQLSERVER;
  }

  /** Whether a join on an equality compares every pair of rows unless the key has an index. */
  boolean needsIndexes() {
    return this == H2 || this == MARIADB;
  }

  /** Whether parameters are sent as text and cast, which keeps every digit whatever the driver. */
  boolean castsParameters() {
    return this == POSTGRES || this == TRINO;
  }
}
