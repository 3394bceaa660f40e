package dev.tenon.jooq;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.schema.TypeNames;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Map;
import java.util.Objects;
import org.jooq.DataType;
import org.jooq.impl.SQLDataType;
import org.jooq.types.UByte;
import org.jooq.types.UInteger;
import org.jooq.types.ULong;
import org.jooq.types.UShort;

/** Types to and from jOOQ's. */
final class JooqTypes {
  /** An unsigned integer is the next wider signed one. */
  private static final Map<Class<?>, SqlType> NUMBERS =
      Map.of(
          Byte.class,
          SqlType.of(Kind.TINYINT),
          Short.class,
          SqlType.of(Kind.SMALLINT),
          Integer.class,
          SqlType.INTEGER,
          Long.class,
          SqlType.BIGINT,
          Float.class,
          SqlType.of(Kind.REAL),
          Double.class,
          SqlType.DOUBLE,
          UByte.class,
          SqlType.of(Kind.SMALLINT),
          UShort.class,
          SqlType.INTEGER,
          UInteger.class,
          SqlType.BIGINT,
          ULong.class,
          SqlType.of(Kind.DECIMAL, 20, 0));

  private JooqTypes() {}

  static DataType<?> toJooq(SqlType type) {
    return switch (type.kind()) {
      case BOOLEAN -> SQLDataType.BOOLEAN;
      case TINYINT -> SQLDataType.TINYINT;
      case SMALLINT -> SQLDataType.SMALLINT;
      case INTEGER -> SQLDataType.INTEGER;
      case BIGINT -> SQLDataType.BIGINT;
      case DECIMAL ->
          type.precision() < 0
              ? SQLDataType.DECIMAL
              : SQLDataType.DECIMAL(type.precision(), Math.max(0, type.scale()));
      case REAL -> SQLDataType.REAL;
      case DOUBLE -> SQLDataType.DOUBLE;
      case CHAR, VARCHAR -> SQLDataType.VARCHAR;
      case BINARY -> SQLDataType.VARBINARY;
      case DATE -> SQLDataType.LOCALDATE;
      case TIME -> SQLDataType.LOCALTIME;
      case TIMESTAMP -> SQLDataType.LOCALDATETIME;
      case TIMESTAMPTZ -> SQLDataType.OFFSETDATETIME;
      case UUID -> SQLDataType.UUID;
      case JSON -> SQLDataType.JSON;
      case ARRAY -> toJooq(type.element()).getArrayDataType();
      default -> SQLDataType.OTHER;
    };
  }

  /** The type that the database holds, whatever a converter makes of it. */
  static SqlType fromJooq(DataType<?> type) {
    Class<?> stored = type.getFromType();
    DataType<?> element = type.getArrayComponentDataType();
    if (element != null && stored != byte[].class) {
      return SqlType.array(fromJooq(element));
    }
    if (Number.class.isAssignableFrom(stored) && !type.isInterval()) {
      return number(type);
    }
    if (stored == String.class) {
      boolean padded = TypeNames.parseLenient(type.getTypeName()).kind() == Kind.CHAR;
      return SqlType.of(
          padded ? Kind.CHAR : Kind.VARCHAR, type.lengthDefined() ? type.length() : -1, -1);
    }
    if (stored == Instant.class || stored == OffsetDateTime.class) {
      return SqlType.of(Kind.TIMESTAMPTZ);
    }
    if (stored == byte[].class) {
      return SqlType.of(Kind.BINARY);
    }
    if (stored == Boolean.class) {
      return SqlType.BOOLEAN;
    }
    // jOOQ calls a type that it does not know "other", and an enum "varchar".
    SqlType named =
        stored == Object.class || type.isEnum()
            ? SqlType.UNKNOWN
            : TypeNames.parseLenient(type.getTypeName());
    return named.kind() == Kind.OTHER ? SqlType.UNKNOWN : named;
  }

  private static SqlType number(DataType<?> type) {
    Class<?> stored = type.getFromType();
    if (stored == BigDecimal.class || stored == BigInteger.class) {
      return type.precisionDefined()
          ? SqlType.of(Kind.DECIMAL, type.precision(), type.scale())
          : SqlType.DECIMAL;
    }
    return Objects.requireNonNullElse(NUMBERS.get(stored), SqlType.UNKNOWN);
  }
}
