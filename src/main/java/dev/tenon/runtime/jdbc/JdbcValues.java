package dev.tenon.runtime.jdbc;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.JdbcFeature;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.engine.ValueText;
import io.trino.jdbc.Row;
import io.trino.jdbc.RowField;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKBReader;

/** Converts between a driver's values and those that {@link Engine} describes. */
final class JdbcValues {
  /** The digits that survive a trip through a double. */
  private static final int FLOAT_DIGITS = 15;

  private static final DateTimeFormatter MOMENT =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .appendLiteral(' ')
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .appendPattern("[ VV]")
          .toFormatter(Locale.ROOT);

  private JdbcValues() {}

  static @Nullable Object read(ResultSet row, int place, Column column, DialectModel database)
      throws SQLException {
    Kind kind = database.has(JdbcFeature.DYNAMIC_TYPES) ? Kind.UNKNOWN : column.type().kind();
    if (column.type().isTemporal() && database.has(JdbcFeature.TIMES_AS_TEXT)) {
      return parsed(row.getString(place), column);
    }
    return switch (kind) {
      case DATE -> row.getObject(place, LocalDate.class);
      case TIME -> row.getObject(place, LocalTime.class);
      case TIMESTAMP -> row.getObject(place, LocalDateTime.class);
      case TIMESTAMPTZ -> row.getObject(place, OffsetDateTime.class);
      case BIGINT, DECIMAL -> number(row, place);
      case BINARY -> row.getBytes(place);
      case CHAR -> withoutPadding(row.getString(place));
      case VARCHAR, JSON, INTERVAL -> row.getString(place);
      case GEOMETRY, GEOGRAPHY -> asWkt(row.getString(place));
      default -> plain(row.getObject(place));
    };
  }

  /** PostGIS sends a shape as hexadecimal WKB. */
  private static @Nullable String asWkt(@Nullable String shape) throws SQLException {
    try {
      return shape == null || !shape.matches("\\p{XDigit}+")
          ? shape
          : new WKBReader().read(WKBReader.hexToBytes(shape)).toText();
    } catch (ParseException e) {
      throw new SQLException(e.getMessage(), e);
    }
  }

  private static @Nullable String withoutPadding(@Nullable String text) {
    return StringUtils.stripEnd(text, " ");
  }

  /** A driver gives a BIT column of several bits as bytes. */
  private static @Nullable Object number(ResultSet row, int place) throws SQLException {
    Object value = row.getObject(place);
    if (value instanceof byte[] bits) {
      BigInteger number = new BigInteger(1, bits);
      return number.bitLength() < Long.SIZE ? (Object) number.longValue() : new BigDecimal(number);
    }
    return plain(value);
  }

  private static @Nullable Object parsed(@Nullable String text, Column column) {
    if (text == null) {
      return null;
    }
    try {
      return switch (column.type().kind()) {
        case DATE -> LocalDate.parse(text);
        case TIME -> LocalTime.parse(text);
        case TIMESTAMP -> LocalDateTime.parse(text, MOMENT);
        default -> ZonedDateTime.parse(text, MOMENT).toOffsetDateTime();
      };
    } catch (DateTimeParseException e) {
      throw new TenonException(
          ErrorCode.UNSUPPORTED,
          "column %s holds %s, which is no %s on other engines; cast the column to text"
              .formatted(column.name(), text, column.type().kind()));
    }
  }

  private static @Nullable Object plain(@Nullable Object value) throws SQLException {
    if (value == null
        || value instanceof Boolean
        || value instanceof BigDecimal
        || value instanceof Double
        || value instanceof byte[]
        || value instanceof UUID) {
      return value;
    }
    if (value instanceof BigInteger big) {
      return new BigDecimal(big);
    }
    if (value instanceof Float single) {
      return Double.valueOf(single.toString());
    }
    if (value instanceof Number whole) {
      return whole.longValue();
    }
    if (value instanceof ZonedDateTime zoned) {
      return zoned.toOffsetDateTime();
    }
    if (value instanceof Array array && array.getArray() instanceof Object[] elements) {
      return plain(Arrays.asList(elements));
    }
    if (value instanceof List<?> list) {
      List<@Nullable Object> elements = new ArrayList<>();
      for (Object element : list) {
        elements.add(plain(element));
      }
      return elements;
    }
    // By name first, since a program may not have Trino's driver.
    if (value.getClass().getName().equals("io.trino.jdbc.Row")) {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      for (RowField field : ((Row) value).getFields()) {
        fields.put(field.getName().orElse("f" + fields.size()), plain(field.getValue()));
      }
      return fields;
    }
    if (value instanceof Map<?, ?> map) {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      for (Map.Entry<?, ?> field : map.entrySet()) {
        fields.put(String.valueOf(field.getKey()), plain(field.getValue()));
      }
      return fields;
    }
    return value.toString();
  }

  /** The value as a statement's parameter, or an error if the database would change it. */
  static @Nullable Object parameter(@Nullable Object value, Column column, DialectModel database) {
    if (value instanceof byte[] bytes && database.has(JdbcFeature.LOADS_JSON)) {
      return HexFormat.of().formatHex(bytes);
    }
    if (value == null || value instanceof byte[] || value instanceof String) {
      return value;
    }

    if (value instanceof Double real
        && (database.has(JdbcFeature.DYNAMIC_TYPES)
            ? real.isNaN()
            : database.has(JdbcFeature.FINITE_FLOATS) && !Double.isFinite(real))) {
      throw cannotHold(value, column, database);
    }
    if (value instanceof BigDecimal decimal && database.has(JdbcFeature.DYNAMIC_TYPES)) {
      BigDecimal digits = decimal.stripTrailingZeros();
      if (digits.scale() <= 0 && digits.toBigInteger().bitLength() < Long.SIZE) {
        return digits.longValue();
      }
      if (digits.precision() > FLOAT_DIGITS) {
        throw cannotHold(decimal.toPlainString(), column, database);
      }
      return digits.doubleValue();
    }
    if (value instanceof OffsetDateTime zoned && database.has(JdbcFeature.STORES_UTC)) {
      return text(zoned.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime());
    }
    if (value instanceof List<?> list
        && ColumnTypes.entry("array", database) != null
        && !database.has(JdbcFeature.LOADS_JSON)) {
      return list.stream()
          .map(
              each ->
                  each == null ? "NULL" : '"' + text(each).replaceAll("[\"\\\\]", "\\\\$0") + '"')
          .collect(Collectors.joining(",", "{", "}"));
    }
    boolean scalar = value instanceof Number || value instanceof Boolean;
    boolean structured = value instanceof Map || value instanceof List || value instanceof UUID;
    return database.has(JdbcFeature.CASTS_PARAMETERS)
            || structured
            || (database.has(JdbcFeature.DYNAMIC_TYPES) && !scalar)
        ? text(value)
        : value;
  }

  private static String text(Object value) {
    return value instanceof OffsetDateTime zoned
        ? text(zoned.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime()) + "+00:00"
        : Objects.requireNonNull(ValueText.of(value));
  }

  private static TenonException cannotHold(Object value, Column column, DialectModel database) {
    return new TenonException(
        ErrorCode.UNSUPPORTED,
        "%s cannot hold %s in column %s without changing it; use another engine"
            .formatted(database, value, column.name()));
  }
}
