package dev.tenon.dialect;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.emit.Sql;
import dev.tenon.compiler.function.DialectFunctions;
import dev.tenon.diagnostic.SourceText;
import java.util.List;

/** One warehouse's SQL, as its dialect file describes it. Immutable. */
public abstract class Dialect {
  private static final List<String> BUILT_IN =
      List.of(
          "duckdb",
          "h2",
          "sqlite",
          "postgres",
          "mariadb",
          "mysql",
          "spark",
          "databricks",
          "trino",
          "bigquery",
          "snowflake",
          "redshift",
          "sqlserver",
          "oracle",
          "clickhouse");

  /** Only Tenon extends this class. A dialect of your own is a file; see {@link #parse}. */
  protected Dialect() {}

  /** The names of the built-in dialects. */
  public static List<String> names() {
    return BUILT_IN;
  }

  /** A built-in dialect, by its name in any case. */
  public static Dialect of(String name) {
    return DialectModel.of(name);
  }

  /** A user's own dialect, from the text of its file. */
  public static Dialect parse(SourceText source) {
    DialectModel dialect = DialectModel.parse(source);
    DialectFunctions.check(dialect);
    return dialect;
  }

  public abstract String name();

  /** Whether Tenon reads SQL in this dialect, and does not only write it. */
  public abstract boolean isReadable();

  /** A table's or a column's name as SQL, in quotes where the dialect needs them. */
  public final String identifier(Name name) {
    return Sql.name(name, this);
  }

  @Override
  public final String toString() {
    return name();
  }
}
