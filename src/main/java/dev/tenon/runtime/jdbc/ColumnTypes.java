package dev.tenon.runtime.jdbc;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.JdbcFeature;
import dev.tenon.compiler.dialect.Section;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.function.DialectFunctions;
import dev.tenon.compiler.schema.TypeNames;
import dev.tenon.compiler.source.Fragment;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.sql.Types;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Column types as each database declares and reports them. */
final class ColumnTypes {
  private static final int LONGEST_SIZED_TEXT = 2000;

  private ColumnTypes() {}

  static @Nullable Template entry(String key, DialectModel database) {
    Fragment entry = database.entries(Section.COLUMN_TYPES).get(key);
    return entry == null || entry.text().isEmpty() ? null : Template.parse(entry.text());
  }

  /** The type of a column that holds this one's values. A file's column holds its text. */
  static String declare(Column column, DialectModel database) {
    SqlType type = column.form() == null ? column.type() : SqlType.VARCHAR;
    String name = name(type, database);
    if (name == null) {
      throw new TenonException(
          ErrorCode.UNSUPPORTED,
          "column %s is %s, which Tenon cannot load into %s; use another engine"
              .formatted(column.name(), type, database));
    }
    return Objects.requireNonNullElse(filled("nullable", name, database), name);
  }

  private static @Nullable String filled(String key, String inner, DialectModel database) {
    Template entry = entry(key, database);
    return entry == null ? null : entry.fill(inner);
  }

  private static @Nullable String name(SqlType type, DialectModel database) {
    boolean sized = type.precision() > 0;
    String exact =
        switch (type.kind()) {
          case DECIMAL -> sized ? filled("sized-decimal", type.toString(), database) : null;
          case CHAR, VARCHAR ->
              sized && type.precision() <= LONGEST_SIZED_TEXT
                  ? filled("sized-text", type.toString(), database)
                  : null;
          case STRUCT ->
              entry("record", database) == null
                  ? null
                  : filled("record", fields(type, database), database);
          case ARRAY ->
              type.fields().isEmpty()
                      || !(type.element().fields().isEmpty() || entry("record", database) != null)
                  ? null
                  : filled("array", declare(type.fields().get(0), database), database);
          default -> null;
        };
    boolean isText = type.isText() || type.isUnknown() || type.kind() == Kind.NULL;
    return exact != null || type.kind() == Kind.ARRAY
        ? exact
        : filled(isText ? "varchar" : DialectFunctions.word(type.kind()), "", database);
  }

  private static String fields(SqlType record, DialectModel database) {
    return record.fields().stream()
        .map(field -> Name.quoted(field.name().text()).written() + " " + declare(field, database))
        .collect(Collectors.joining(", "));
  }

  /** Reads what a driver says of a column: its JDBC type, its own name for it, and its size. */
  static SqlType read(int jdbcType, String name, int size, int scale, DialectModel database) {
    // PostgreSQL qualifies an extension's types, and calls an array of int4 "_int4".
    String bare = name.replaceFirst("^\"\\w+\"\\.\"(\\w+)\"$", "$1");
    if (jdbcType == Types.ARRAY && bare.startsWith("_")) {
      return SqlType.array(TypeNames.parseLenient(bare.substring(1)));
    }
    SqlType named = TypeNames.parseLenient(bare);
    if (database.has(JdbcFeature.DYNAMIC_TYPES)) {

      return named.isInteger() ? SqlType.BIGINT : named.isFloat() ? SqlType.DOUBLE : named;
    }
    if (database.has(JdbcFeature.DATES_HAVE_TIMES) && named.equals(SqlType.DATE)) {
      return SqlType.TIMESTAMP;
    }
    if (bare.equalsIgnoreCase("BIT") && size > 1) {
      return !database.has(JdbcFeature.BIT_NUMBERS)
          ? SqlType.VARCHAR
          : size < Long.SIZE ? SqlType.BIGINT : SqlType.of(Kind.DECIMAL, 20, 0);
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
