package dev.tenon.runtime.jdbc;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.schema.TypeNames;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.sql.Types;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Column types as each database declares and reports them. */
final class ColumnTypes {
  private static final int LONGEST_SIZED_TEXT = 2000;

  private static final String STANDARD =
      "BOOLEAN=BOOLEAN; TINYINT=SMALLINT; SMALLINT=SMALLINT; INTEGER=INTEGER; BIGINT=BIGINT;"
          + " DECIMAL=DECIMAL(38,12); REAL=REAL; DOUBLE=DOUBLE PRECISION; VARCHAR=VARCHAR;"
          + " BINARY=VARBINARY; DATE=DATE; TIME=TIME(6); TIMESTAMP=TIMESTAMP(6);"
          + " TIMESTAMPTZ=TIMESTAMP(6) WITH TIME ZONE; ";

  private ColumnTypes() {}

  private static String differences(Vendor vendor) {
    return switch (vendor) {
      case H2 -> "DECIMAL=DECFLOAT; UUID=UUID; JSON=VARCHAR";
      case SQLITE -> "VARCHAR=TEXT; BINARY=BLOB; TIMESTAMPTZ=TIMESTAMPTZ; UUID=TEXT; JSON=TEXT";
      case POSTGRES ->
          "DECIMAL=NUMERIC; VARCHAR=TEXT; BINARY=BYTEA; UUID=UUID; JSON=JSONB;"
              + " GEOMETRY=GEOMETRY; GEOGRAPHY=GEOGRAPHY";
      case MARIADB, MYSQL ->
          "DECIMAL=DECIMAL(65,25); REAL=FLOAT; VARCHAR=LONGTEXT CHARACTER SET utf8mb4;"
              + " BINARY=LONGBLOB; TIMESTAMP=DATETIME(6); TIMESTAMPTZ=DATETIME(6);"
              + " UUID=CHAR(36); JSON=JSON";
      case DUCKDB, TRINO -> "UUID=UUID";
      case SPARK, DATABRICKS ->
          "DOUBLE=DOUBLE; VARCHAR=STRING; BINARY=BINARY; TIMESTAMP=TIMESTAMP_NTZ;"
              + " TIMESTAMPTZ=TIMESTAMP";
      case BIGQUERY ->
          "DECIMAL=BIGNUMERIC; REAL=FLOAT64; DOUBLE=FLOAT64; VARCHAR=STRING; BINARY=BYTES;"
              + " TIME=TIME; TIMESTAMP=DATETIME; TIMESTAMPTZ=TIMESTAMP";
      case SNOWFLAKE -> "TIMESTAMP=TIMESTAMP_NTZ(6); TIMESTAMPTZ=TIMESTAMP_TZ(6)";
      case REDSHIFT ->
          "VARCHAR=VARCHAR(65535); TIME=TIME; TIMESTAMP=TIMESTAMP; TIMESTAMPTZ=TIMESTAMPTZ";
      case SQLSERVER ->
          "BOOLEAN=BIT; VARCHAR=NVARCHAR(4000); BINARY=VARBINARY(8000); TIMESTAMP=DATETIME2(6);"
              + " TIMESTAMPTZ=DATETIMEOFFSET(6)";
      case ORACLE ->
          "BOOLEAN=NUMBER(1); BIGINT=NUMBER(19); DECIMAL=NUMBER; REAL=BINARY_FLOAT;"
              + " DOUBLE=BINARY_DOUBLE; VARCHAR=VARCHAR2(4000); BINARY=RAW(2000)";
      case CLICKHOUSE ->
          "VARCHAR=String; DATE=Date32; TIMESTAMP=DateTime64(6, 'UTC');"
              + " TIMESTAMPTZ=DateTime64(6, 'UTC')";
      case OTHER -> "VARCHAR=VARCHAR(4000)";
    };
  }

  /** The type of a column that holds this one's values. A file's column holds its text. */
  static String declare(Column column, Vendor vendor) {
    SqlType type = column.form() == null ? column.type() : SqlType.VARCHAR;
    Map<String, String> names = new HashMap<>();
    for (String entry : (STANDARD + differences(vendor)).split("; ", -1)) {
      names.put(entry.substring(0, entry.indexOf('=')), entry.substring(entry.indexOf('=') + 1));
    }
    boolean sized = type.precision() > 0 && vendor != Vendor.BIGQUERY;
    boolean pads =
        switch (vendor) {
          case H2, POSTGRES, MARIADB, MYSQL, TRINO -> true;
          default -> false;
        };
    String name =
        switch (type.kind()) {
          case DECIMAL -> sized ? type.toString() : names.get("DECIMAL");
          case CHAR, VARCHAR ->
              sized && pads && type.precision() <= LONGEST_SIZED_TEXT
                  ? type + (vendor == Vendor.MARIADB ? " CHARACTER SET utf8mb4" : "")
                  : names.get("VARCHAR");
          case UNKNOWN, NULL -> names.get("VARCHAR");
          case STRUCT, ARRAY -> nested(type, vendor, names.get("JSON"));
          default -> names.get(type.kind().name());
        };
    if (name == null) {
      throw new TenonException(
          ErrorCode.UNSUPPORTED,
          "column %s is %s, which Tenon cannot load into %s; use another engine"
              .formatted(column.name(), type, vendor.dialect));
    }
    return vendor == Vendor.CLICKHOUSE ? "Nullable(" + name + ")" : name;
  }

  /** A record is JSON where the dialect's key paths read JSON. */
  private static @Nullable String nested(SqlType type, Vendor vendor, @Nullable String json) {
    boolean isArray = type.kind() == Kind.ARRAY;
    if (vendor == Vendor.TRINO) {
      return type.fields().stream()
          .map(
              field ->
                  (isArray ? "" : Name.quoted(field.name().text()).written() + " ")
                      + declare(field, vendor))
          .collect(Collectors.joining(", ", isArray ? "ARRAY(" : "ROW(", ")"));
    }
    if (isArray) {
      return vendor == Vendor.POSTGRES
              && !type.fields().isEmpty()
              && type.element().fields().isEmpty()
          ? declare(type.fields().get(0), vendor) + "[]"
          : null;
    }
    return vendor == Vendor.H2 ? null : json;
  }

  /** Reads what a driver says of a column: its JDBC type, its own name for it, and its size. */
  static SqlType read(int jdbcType, String name, int size, int scale, Vendor vendor) {
    // PostgreSQL qualifies an extension's types, and calls an array of int4 "_int4".
    String bare = name.replaceFirst("^\"\\w+\"\\.\"(\\w+)\"$", "$1");
    if (jdbcType == Types.ARRAY && bare.startsWith("_")) {
      return SqlType.array(TypeNames.parseLenient(bare.substring(1)));
    }
    SqlType named = TypeNames.parseLenient(bare);
    if (vendor == Vendor.SQLITE) {
      // Every integer has 64 bits, and a size is only a comment.
      return named.isInteger() ? SqlType.BIGINT : named.isFloat() ? SqlType.DOUBLE : named;
    }
    if (vendor == Vendor.ORACLE && bare.toUpperCase(Locale.ROOT).equals("DATE")) {
      return SqlType.TIMESTAMP;
    }
    if (named.kind() == Kind.DECIMAL && named.precision() < 0 && !bare.equals("DECFLOAT")) {
      return size > 0 && size <= 1000 && scale >= 0 && scale <= size
          ? SqlType.of(Kind.DECIMAL, size, scale)
          : named;
    }
    if (named.isText() && named.precision() < 0 && size > 0 && size <= LONGEST_SIZED_TEXT) {
      return SqlType.of(named.kind(), size, -1);
    }
    if (named.kind() != Kind.OTHER && !named.isUnknown()) {
      return jdbcType == Types.REAL && named.isFloat() ? SqlType.of(Kind.REAL) : named;
    }
    return switch (jdbcType) {
      case Types.VARCHAR, Types.NVARCHAR, Types.LONGVARCHAR, Types.CLOB -> SqlType.VARCHAR;
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> SqlType.BIGINT;
      case Types.DECIMAL, Types.NUMERIC -> SqlType.DECIMAL;
      default -> named;
    };
  }
}
