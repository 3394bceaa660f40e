package dev.tenon.runtime.duckdb;

import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.Blob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.duckdb.DuckDBStruct;
import org.jspecify.annotations.Nullable;

/** Converts between DuckDB's values and those that {@link Engine} describes. */
final class DuckDbValues {
  private DuckDbValues() {}

  static @Nullable Object read(ResultSet results, int place, SqlType type) throws SQLException {
    if (type.isSpatial()) {
      return plain(results.getObject(place)) instanceof byte[] wkb ? Shapes.text(wkb) : null;
    }
    // A java.sql.Timestamp would move a time that the local zone skips.
    return type.kind() == Kind.TIMESTAMP
        ? results.getObject(place, LocalDateTime.class)
        : plain(results.getObject(place));
  }

  private static @Nullable Object plain(@Nullable Object value) throws SQLException {
    if (value instanceof Byte || value instanceof Short || value instanceof Integer) {
      return ((Number) value).longValue();
    }
    if (value instanceof BigInteger big) {
      return new BigDecimal(big);
    }
    if (value instanceof Float single) {
      return single.doubleValue();
    }
    if (value instanceof Timestamp time) {
      return time.toLocalDateTime();
    }
    if (value instanceof OffsetDateTime zoned) {
      return zoned.withOffsetSameInstant(ZoneOffset.UTC);
    }
    if (value instanceof Blob blob) {
      return blob.length() == 0 ? new byte[0] : blob.getBytes(1, (int) blob.length());
    }
    if (value instanceof Array array) {
      List<@Nullable Object> elements = new ArrayList<>();
      for (Object element : (Object[]) array.getArray()) {
        elements.add(plain(element));
      }
      return elements;
    }
    Object entries = value instanceof DuckDBStruct struct ? struct.getMap() : value;
    if (entries instanceof Map<?, ?> map) {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      for (Map.Entry<?, ?> field : map.entrySet()) {
        fields.put(String.valueOf(field.getKey()), plain(field.getValue()));
      }
      return fields;
    }
    boolean plain =
        value instanceof Number
            || value instanceof Boolean
            || value instanceof Temporal
            || value instanceof UUID
            || value instanceof byte[];
    return plain || value == null ? value : value.toString();
  }

  /** SQL that turns the {@link ValueText} of a value into that type. */
  static String fromText(String sql, SqlType type) {
    boolean nested = type.kind() == Kind.ARRAY || type.kind() == Kind.STRUCT;
    return "CAST(%s AS %s)".formatted(nested ? "CAST(" + sql + " AS JSON)" : sql, spelling(type));
  }

  private static String spelling(SqlType type) {
    return switch (type.kind()) {
      case UNKNOWN, NULL, CHAR, VARCHAR, GEOMETRY, GEOGRAPHY, OTHER -> "VARCHAR";
      case BINARY -> "BLOB";
      case DECIMAL -> type.precision() < 0 ? "DECIMAL(38,9)" : type.toString();
      case TIMESTAMP -> type.precision() > 6 ? "TIMESTAMP_NS" : "TIMESTAMP";
      case ARRAY -> spelling(type.element()) + "[]";
      case STRUCT ->
          type.fields().stream()
              .map(
                  field ->
                      DuckDbEngine.name(Name.quoted(field.name().text()))
                          + " "
                          + spelling(field.type()))
              .collect(Collectors.joining(", ", "STRUCT(", ")"));
      default -> type.kind().name();
    };
  }
}
