package dev.tenon.runtime.spark;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.schema.TypeNames;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Converts between Spark's types and values and Tenon's. */
final class SparkValues {
  private static final int MOST_DIGITS = 38;
  private static final int USUAL_SCALE = 12;

  private SparkValues() {}

  static StructType schema(List<Column> columns) {
    StructType schema = new StructType();
    for (Column column : columns) {
      schema = schema.add(column.name().text(), type(stored(column), column));
    }
    return schema;
  }

  private static SqlType stored(Column column) {
    return column.form() == null ? column.type() : SqlType.VARCHAR;
  }

  private static DataType type(SqlType type, Column column) {
    if (type.kind() == Kind.DECIMAL && type.precision() <= MOST_DIGITS) {
      return type.precision() < 0
          ? DataTypes.createDecimalType(MOST_DIGITS, USUAL_SCALE)
          : DataTypes.createDecimalType(type.precision(), Math.max(0, type.scale()));
    }
    return switch (type.kind()) {
      case BOOLEAN -> DataTypes.BooleanType;
      case TINYINT, SMALLINT, INTEGER -> DataTypes.IntegerType;
      case BIGINT -> DataTypes.LongType;
      case REAL -> DataTypes.FloatType;
      case DOUBLE -> DataTypes.DoubleType;
      case CHAR, VARCHAR, UUID, JSON, NULL, UNKNOWN -> DataTypes.StringType;
      case BINARY -> DataTypes.BinaryType;
      case DATE -> DataTypes.DateType;
      case TIMESTAMP -> DataTypes.TimestampNTZType;
      case TIMESTAMPTZ -> DataTypes.TimestampType;
      case ARRAY -> DataTypes.createArrayType(type(type.element(), column));
      case STRUCT -> schema(type.fields());
      default ->
          throw new TenonException(
              ErrorCode.UNSUPPORTED,
              "column %s is %s, which Tenon cannot load into spark; use duckdb"
                  .formatted(column.name(), type));
    };
  }

  static Row row(List<@Nullable Object> values, List<Column> columns) {
    @Nullable Object[] cells = new Object[columns.size()];
    for (int i = 0; i < cells.length; i++) {
      cells[i] = toSpark(values.get(i), stored(columns.get(i)));
    }
    return RowFactory.create(cells);
  }

  private static @Nullable Object toSpark(@Nullable Object value, SqlType type) {
    if (value instanceof Number number) {
      return switch (type.kind()) {
        case TINYINT, SMALLINT, INTEGER -> (Object) number.intValue();
        case BIGINT -> (Object) number.longValue();
        case REAL -> (Object) number.floatValue();
        case DOUBLE -> (Object) number.doubleValue();
        case DECIMAL -> new BigDecimal(number.toString());
        default -> number.toString();
      };
    }
    if (value instanceof Map<?, ?> record && type.kind() == Kind.STRUCT) {
      List<@Nullable Object> fields = new ArrayList<>();
      type.fields().forEach(field -> fields.add(record.get(field.name().text())));
      return row(fields, type.fields());
    }
    if (value instanceof List<?> list) {
      return list.stream().map(element -> toSpark(element, type.element())).toArray();
    }
    if (value instanceof OffsetDateTime zoned) {
      return zoned.toInstant();
    }
    return value != null && type.kind() == Kind.UUID ? value.toString() : value;
  }

  static List<Column> columns(StructType schema) {
    return Arrays.stream(schema.fields())
        .map(field -> new Column(Name.plain(field.name()), typeOf(field.dataType())))
        .toList();
  }

  private static SqlType typeOf(DataType type) {
    if (type instanceof StructType record) {
      return SqlType.struct(columns(record));
    }
    if (type instanceof ArrayType array) {
      return SqlType.array(typeOf(array.elementType()));
    }
    return switch (type.sql()) {
      case "TIMESTAMP" -> SqlType.of(Kind.TIMESTAMPTZ);
      case "FLOAT" -> SqlType.of(Kind.REAL);
      case "VOID" -> SqlType.NULL;
      default -> TypeNames.parseLenient(type.sql());
    };
  }

  static List<@Nullable Object> values(Row row) {
    List<@Nullable Object> values = new ArrayList<>(row.size());
    for (int i = 0; i < row.size(); i++) {
      values.add(fromSpark(row.get(i)));
    }
    return values;
  }

  private static @Nullable Object fromSpark(@Nullable Object value) {
    if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
      return ((Number) value).longValue();
    }
    if (value instanceof Float single) {
      return Double.valueOf(single.toString());
    }
    if (value instanceof Instant moment) {
      return moment.atOffset(ZoneOffset.UTC);
    }
    if (value instanceof Seq<?> array) {
      return CollectionConverters.asJava(array).stream().map(SparkValues::fromSpark).toList();
    }
    if (value instanceof Row record) {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      for (StructField field : record.schema().fields()) {
        fields.put(field.name(), fromSpark(record.get(fields.size())));
      }
      return fields;
    }
    return value;
  }
}
