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
public final class RelTypes {
  /** Calcite has no DECIMAL of unstated size; this one holds any engine's widest. */
  private static final SqlType UNSIZED_DECIMAL = SqlType.of(Kind.DECIMAL, 76, 38);

  /** The types of Tenon's own clusters. */
  public static final RelTypes OWN = new RelTypes(Setup.TYPES);

  private final RelDataTypeFactory factory;

  RelTypes(RelDataTypeFactory factory) {
    this.factory = factory;
  }

  public RelDataType any() {
    return nullable(factory.createSqlType(SqlTypeName.ANY));
  }

  /** Whether the type system has room for every digit of that DECIMAL. */
  boolean holds(SqlType decimal) {
    return decimal.precision() > 0
        && decimal.precision() <= factory.getTypeSystem().getMaxPrecision(SqlTypeName.DECIMAL)
        && decimal.scale() <= factory.getTypeSystem().getMaxScale(SqlTypeName.DECIMAL);
  }

  /** The type in which running code holds such values. A record is a Map, and a shape an object. */
  public RelDataType held(SqlType type) {
    return switch (type.kind()) {
      case GEOMETRY, NULL -> any();
      case STRUCT -> nullable(factory.createMapType(toRel(SqlType.VARCHAR), any()));
      case ARRAY -> nullable(factory.createArrayType(held(type.element()), -1));
      default -> toRel(type);
    };
  }

  private RelDataType decimal(SqlType type) {
    SqlType sized = type.precision() < 1 ? UNSIZED_DECIMAL : type;
    int digits = factory.getTypeSystem().getMaxPrecision(SqlTypeName.DECIMAL);
    return holds(sized)
        ? factory.createSqlType(SqlTypeName.DECIMAL, sized.precision(), Math.max(0, sized.scale()))
        : factory.createSqlType(
            SqlTypeName.DECIMAL, digits, Math.min(Math.max(0, sized.scale()), digits / 2));
  }

  RelDataType nullable(RelDataType type) {
    return factory.enforceTypeWithNullability(type, true);
  }

  static boolean isAny(RelDataType type) {
    return type.getSqlTypeName() == SqlTypeName.ANY;
  }

  /** The type that holds all of these, or ANY. */
  RelDataType common(List<RelDataType> types) {
    RelDataType common =
        types.stream().anyMatch(RelTypes::isAny) ? null : factory.leastRestrictive(types);
    return common == null ? any() : common;
  }

  /** A row type. Calcite wants unique field names, so a repeated name gets a number. */
  public RelDataType row(List<RelDataType> types, List<String> names) {
    return factory.createStructType(types, SqlValidatorUtil.uniquify(names, true));
  }

  /** Always nullable, since a catalog does not say which columns are not. */
  RelDataType toRel(SqlType type) {
    int precision = type.precision();
    int seconds = precision < 0 ? Setup.SECOND_DIGITS : Math.min(precision, Setup.SECOND_DIGITS);

    return nullable(
        switch (type.kind()) {
          case NULL, BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, REAL, DOUBLE, DATE, UUID ->
              factory.createSqlType(SqlTypeName.valueOf(type.kind().name()));
          case DECIMAL -> decimal(type);
          case CHAR, VARCHAR ->
              precision < 0
                  ? factory.createSqlType(SqlTypeName.VARCHAR)
                  : factory.createSqlType(SqlTypeName.valueOf(type.kind().name()), precision);
          case BINARY -> factory.createSqlType(SqlTypeName.VARBINARY);
          case TIME -> factory.createSqlType(SqlTypeName.TIME, seconds);
          case TIMESTAMP -> factory.createSqlType(SqlTypeName.TIMESTAMP, seconds);
          case TIMESTAMPTZ ->
              factory.createSqlType(SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE, seconds);
          case GEOMETRY -> factory.createSqlType(SqlTypeName.GEOMETRY);
          case ARRAY -> factory.createArrayType(toRel(type.element()), -1);
          case STRUCT ->
              row(
                  type.fields().stream().map(field -> toRel(field.type())).toList(),
                  type.fields().stream().map(field -> field.name().text()).toList());
          case UNKNOWN, INTERVAL, JSON, GEOGRAPHY, OTHER -> factory.createSqlType(SqlTypeName.ANY);
        });
  }

  public static SqlType fromRel(RelDataType type) {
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
