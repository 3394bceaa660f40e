package dev.tenon.catalog;

import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A column's or a value's type, apart from any dialect.
 *
 * @param precision digits of a decimal or a fraction of a second, or characters; -1 if not stated
 * @param scale digits after a decimal's point; -1 if not stated
 * @param fields the fields of a STRUCT, or the one element of an ARRAY
 * @param spelling how the source named a type of kind OTHER or TIMESTAMP; empty for the rest. Only
 *     an OTHER is told apart by it.
 * @param codePointOrder whether it is text with a collation of its own that orders by code point
 */
public record SqlType(
    Kind kind,
    int precision,
    int scale,
    List<Column> fields,
    String spelling,
    boolean codePointOrder) {
  public static final SqlType UNKNOWN = of(Kind.UNKNOWN);
  public static final SqlType NULL = of(Kind.NULL);
  public static final SqlType BOOLEAN = of(Kind.BOOLEAN);
  public static final SqlType INTEGER = of(Kind.INTEGER);
  public static final SqlType BIGINT = of(Kind.BIGINT);
  public static final SqlType DECIMAL = of(Kind.DECIMAL);
  public static final SqlType DOUBLE = of(Kind.DOUBLE);
  public static final SqlType VARCHAR = of(Kind.VARCHAR);
  public static final SqlType DATE = of(Kind.DATE);
  public static final SqlType TIMESTAMP = of(Kind.TIMESTAMP);

  /** The kinds of type. Numbers are in the order in which they widen. */
  public enum Kind {
    /** No schema says what it is. */
    UNKNOWN,
    /** The type of a bare NULL. */
    NULL,
    BOOLEAN,
    TINYINT,
    SMALLINT,
    INTEGER,
    BIGINT,
    DECIMAL,
    REAL,
    DOUBLE,
    CHAR,
    VARCHAR,
    BINARY,
    DATE,
    TIME,
    TIMESTAMP,
    TIMESTAMPTZ,
    INTERVAL,
    UUID,
    JSON,
    ARRAY,
    STRUCT,
    GEOMETRY,
    GEOGRAPHY,
    /** A type that only its own warehouse knows. */
    OTHER
  }

  public SqlType {
    fields = List.copyOf(fields);
  }

  /** A type with no collation of its own. */
  public SqlType(Kind kind, int precision, int scale, List<Column> fields, String spelling) {
    this(kind, precision, scale, fields, spelling, false);
  }

  /**
   * This type under a collation that orders text by code point, such as PostgreSQL's {@code "C"}.
   */
  public SqlType inCodePointOrder() {
    return new SqlType(kind, precision, scale, fields, spelling, true);
  }

  public static SqlType of(Kind kind) {
    return of(kind, -1, -1);
  }

  public static SqlType of(Kind kind, int precision, int scale) {
    return new SqlType(kind, precision, scale, List.of(), "");
  }

  public static SqlType struct(List<Column> fields) {
    return new SqlType(Kind.STRUCT, -1, -1, fields, "");
  }

  public static SqlType array(SqlType element) {
    return new SqlType(Kind.ARRAY, -1, -1, List.of(Column.of("element", element)), "");
  }

  public static SqlType other(String spelling) {
    return new SqlType(Kind.OTHER, -1, -1, List.of(), spelling);
  }

  /** This type, under the name that its source gave it. */
  public SqlType spelt(String name) {
    return new SqlType(kind, precision, scale, fields, name);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SqlType that
        && kind == that.kind
        && precision == that.precision
        && scale == that.scale
        && fields.equals(that.fields)
        && (kind != Kind.OTHER || spelling.equals(that.spelling));
  }

  @Override
  public int hashCode() {
    return 31 * kind.hashCode() + precision;
  }

  /** The type of an ARRAY's elements; unknown for anything else. */
  public SqlType element() {
    return kind == Kind.ARRAY && !fields.isEmpty() ? fields.get(0).type() : UNKNOWN;
  }

  public boolean isUnknown() {
    return kind == Kind.UNKNOWN;
  }

  public boolean isText() {
    return kind == Kind.VARCHAR || kind == Kind.CHAR;
  }

  public boolean isInteger() {
    return between(Kind.TINYINT, Kind.BIGINT);
  }

  public boolean isFloat() {
    return kind == Kind.REAL || kind == Kind.DOUBLE;
  }

  public boolean isNumber() {
    return between(Kind.TINYINT, Kind.DOUBLE);
  }

  /** Whether this is a date, a time or a timestamp. */
  public boolean isTemporal() {
    return between(Kind.DATE, Kind.TIMESTAMPTZ);
  }

  public boolean isSpatial() {
    return kind == Kind.GEOMETRY || kind == Kind.GEOGRAPHY;
  }

  /** Whether every engine can order its values. */
  public boolean isSortable() {
    return kind.compareTo(Kind.UUID) <= 0;
  }

  private boolean between(Kind first, Kind last) {
    return kind.compareTo(first) >= 0 && kind.compareTo(last) <= 0;
  }

  /** The type of a value that is either of this type or of the other, as in CASE or UNION. */
  public SqlType commonWith(SqlType other) {
    if (other.kind == Kind.NULL || equals(other)) {
      return this;
    }
    if (kind == Kind.NULL) {
      return other;
    }
    if (isText() && other.isText()) {
      return VARCHAR;
    }
    if ((isNumber() && other.isNumber()) || (isTemporal() && other.isTemporal())) {
      SqlType wider = of(kind.compareTo(other.kind) > 0 ? kind : other.kind);
      return wider.withFraction(this, other, Math::max);
    }
    return kind == other.kind && fields.isEmpty() ? of(kind) : UNKNOWN;
  }

  /**
   * This type of a calculated value, with the digits after its point if it is a DECIMAL and those
   * of both operands are known. Its precision stays unstated.
   */
  public SqlType withFraction(SqlType one, SqlType other, IntBinaryOperator digits) {
    int first = one.isInteger() ? 0 : one.scale;
    int second = other.isInteger() ? 0 : other.scale;
    return kind == Kind.DECIMAL && first >= 0 && second >= 0
        ? of(kind, -1, digits.applyAsInt(first, second))
        : this;
  }

  /** The type as a spec writes it, such as {@code DECIMAL(12,2)}. */
  @Override
  public String toString() {
    return switch (kind) {
      case OTHER -> spelling;
      case ARRAY -> "ARRAY<" + element() + ">";
      case STRUCT ->
          fields.stream()
              .map(field -> Name.quoted(field.name().text()).written() + " " + field.type())
              .collect(Collectors.joining(", ", "STRUCT<", ">"));
      default ->
          kind + (precision < 0 ? "" : "(" + precision + (scale < 0 ? "" : "," + scale) + ")");
    };
  }
}
