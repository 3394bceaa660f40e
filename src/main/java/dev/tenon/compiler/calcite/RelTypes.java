package dev.tenon.compiler.calcite;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidatorUtil;

/** Types to and from Calcite's. */
final class RelTypes {
  static final RelDataType ANY = nullable(Setup.TYPES.createSqlType(SqlTypeName.ANY));
  static final RelDataType BOOLEAN = toRel(SqlType.BOOLEAN);

  /** Calcite has no DECIMAL of unstated size; this one holds any engine's widest. */
  private static final SqlType UNSIZED_DECIMAL = SqlType.of(Kind.DECIMAL, 76, 38);

  private RelTypes() {}

  static RelDataType nullable(RelDataType type) {
    return Setup.TYPES.enforceTypeWithNullability(type, true);
  }

  static boolean isAny(RelDataType type) {
    return type.getSqlTypeName() == SqlTypeName.ANY;
  }

  /** The type that holds all of these, or ANY. */
  static RelDataType common(List<RelDataType> types) {
    RelDataType common =
        types.stream().anyMatch(RelTypes::isAny) ? null : Setup.TYPES.leastRestrictive(types);
    return common == null ? ANY : common;
  }

  /** A row type. Calcite wants unique field names, so a repeated name gets a number. */
  static RelDataType row(List<RelDataType> types, List<String> names) {
    return Setup.TYPES.createStructType(types, SqlValidatorUtil.uniquify(names, true));
  }

  /** Always nullable, since a catalog does not say which columns are not. */
  static RelDataType toRel(SqlType type) {
    int precision = type.precision();
    int seconds = precision < 0 ? Setup.SECOND_DIGITS : Math.min(precision, Setup.SECOND_DIGITS);
    RelDataTypeFactory types = Setup.TYPES;
    return nullable(
        switch (type.kind()) {
          case NULL, BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, REAL, DOUBLE, DATE, UUID ->
              types.createSqlType(SqlTypeName.valueOf(type.kind().name()));
          case DECIMAL ->
              precision < 1
                  ? toRel(UNSIZED_DECIMAL)
                  : types.createSqlType(SqlTypeName.DECIMAL, precision, Math.max(0, type.scale()));
          case CHAR, VARCHAR ->
              precision < 0
                  ? types.createSqlType(SqlTypeName.VARCHAR)
                  : types.createSqlType(SqlTypeName.valueOf(type.kind().name()), precision);
          case BINARY -> types.createSqlType(SqlTypeName.VARBINARY);
          case TIME -> types.createSqlType(SqlTypeName.TIME, seconds);
          case TIMESTAMP -> types.createSqlType(SqlTypeName.TIMESTAMP, seconds);
          case TIMESTAMPTZ ->
              types.createSqlType(SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE, seconds);
          case GEOMETRY -> types.createSqlType(SqlTypeName.GEOMETRY);
          case ARRAY -> types.createArrayType(toRel(type.element()), -1);
          case STRUCT ->
              row(
                  type.fields().stream().map(field -> toRel(field.type())).toList(),
                  type.fields().stream().map(field -> field.name().text()).toList());
          case UNKNOWN, INTERVAL, JSON, GEOGRAPHY, OTHER -> types.createSqlType(SqlTypeName.ANY);
        });
  }

  static SqlType fromRel(RelDataType type) {
    SqlTypeName name = type.getSqlTypeName();
    if (type.isStruct()) {
      return SqlType.struct(
          type.getFieldList().stream()
              .map(field -> new Column(Name.plain(field.getName()), fromRel(field.getType())))
              .toList());
    }
    if (SqlTypeUtil.isInterval(type)) {
      return SqlType.of(Kind.INTERVAL);
    }
    return switch (name) {
      case NULL, BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, REAL, DOUBLE, DATE, UUID, GEOMETRY ->
          SqlType.of(Kind.valueOf(name.name()));
      case FLOAT -> SqlType.DOUBLE;
      case DECIMAL -> {
        SqlType sized = SqlType.of(Kind.DECIMAL, type.getPrecision(), type.getScale());
        yield sized.equals(UNSIZED_DECIMAL) || type.getPrecision() < 0 ? SqlType.DECIMAL : sized;
      }
      case CHAR, VARCHAR -> SqlType.of(Kind.valueOf(name.name()), type.getPrecision(), -1);
      case BINARY, VARBINARY -> SqlType.of(Kind.BINARY);
      case TIME -> withSeconds(Kind.TIME, type);
      case TIMESTAMP -> withSeconds(Kind.TIMESTAMP, type);
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE, TIMESTAMP_TZ -> withSeconds(Kind.TIMESTAMPTZ, type);
      case ARRAY -> SqlType.array(fromRel(Objects.requireNonNull(type.getComponentType())));
      case ANY, DYNAMIC_STAR, UNKNOWN -> SqlType.UNKNOWN;
      default -> SqlType.other(type.toString());
    };
  }

  private static SqlType withSeconds(Kind kind, RelDataType type) {
    int digits = type.getPrecision();
    return SqlType.of(kind, digits == Setup.SECOND_DIGITS ? -1 : digits, -1);
  }
}
