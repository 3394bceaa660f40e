package dev.tenon.verify;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.engine.ValueText;
import dev.tenon.runtime.reference.Scalars;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKTReader;

/** Values as they are compared between engines, and as reports show them. */
public final class Cells {
  /** Engines add floats in different orders, which moves the last digits. */
  private static final MathContext DOUBLE_DIGITS = new MathContext(12);

  private static final MathContext REAL_DIGITS = new MathContext(6);

  /** What is left of a decimal on an engine that holds it as a float. */
  private static final MathContext DECIMAL_AS_DOUBLE = new MathContext(15);

  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  private Cells() {}

  /** A form that is equal for the same value from any engine. A file's cell is its text. */
  static @Nullable Object comparable(@Nullable Object value, Column column) {
    return column.form() == null || value == null ? comparable(value, column.type()) : text(value);
  }

  static @Nullable Object comparable(@Nullable Object value, SqlType type) {
    if (value instanceof String text) {
      return ofText(text, type);
    }
    if (value instanceof Boolean truth) {
      return truth ? BigDecimal.ONE : BigDecimal.ZERO;
    }
    if (value instanceof Number number) {
      return ofNumber(number, type);
    }
    if (value instanceof List<?> list) {
      return list.stream().map(element -> comparable(element, type.element())).toList();
    }
    if (value instanceof Map<?, ?> record) {
      Map<String, @Nullable Object> fields = new TreeMap<>();
      record.forEach(
          (key, field) -> {
            Name name = Name.plain(String.valueOf(key));
            Column declared =
                type.fields().stream()
                    .filter(it -> it.name().matches(name))
                    .findFirst()
                    .orElse(null);
            fields.put(
                name.key(),
                declared == null
                    ? comparable(field, SqlType.UNKNOWN)
                    : comparable(field, declared));
          });
      return fields;
    }
    if (value instanceof OffsetDateTime zoned) {
      return text(zoned.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime());
    }
    if (value instanceof LocalDate day && type.kind() == Kind.TIMESTAMP) {
      return text(day.atStartOfDay());
    }
    return value == null ? null : text(value);
  }

  private static @Nullable Object ofText(String text, SqlType type) {
    try {
      if (type.kind() == Kind.JSON || type.kind() == Kind.STRUCT || type.kind() == Kind.ARRAY) {
        Object parsed = JSON.readValue(text, Object.class);
        return parsed instanceof String ? parsed : comparable(parsed, type);
      }
      if (type.isSpatial()) {
        return new WKTReader().read(text).toText();
      }
      if (type.kind() == Kind.CHAR) {
        return Scalars.parse(text, type);
      }
      boolean inUtc = type.kind() == Kind.TIMESTAMPTZ && !text.matches(".*:\\d\\d.*[-+Z].*");
      return type.isTemporal()
          ? comparable(Scalars.parse(text, inUtc ? SqlType.TIMESTAMP : type), type)
          : text;
    } catch (JsonProcessingException | ParseException | IllegalArgumentException notOfThatType) {
      return text;
    }
  }

  private static Object ofNumber(Number number, SqlType type) {
    if (number instanceof Double real && !Double.isFinite(real)) {
      return real;
    }
    BigDecimal exact = new BigDecimal(number.toString());
    if (type.isFloat()) {
      exact = exact.round(type.kind() == Kind.REAL ? REAL_DIGITS : DOUBLE_DIGITS);
    } else if (isQuotient(exact, type)) {
      exact = exact.round(DOUBLE_DIGITS);
    } else if (number instanceof Double) {
      exact = exact.round(type.isUnknown() ? DOUBLE_DIGITS : DECIMAL_AS_DOUBLE);
    }
    return exact.stripTrailingZeros();
  }

  /** A calculated decimal whose digits after the point are each engine's to choose. */
  private static boolean isQuotient(BigDecimal value, SqlType type) {
    return type.equals(SqlType.DECIMAL)
        && value.stripTrailingZeros().scale() >= DOUBLE_DIGITS.getPrecision();
  }

  /** The value as a data file would spell it. */
  public static String text(Object value) {
    return value instanceof byte[] bytes
        ? HexFormat.of().formatHex(bytes)
        : Objects.requireNonNull(ValueText.of(value));
  }

  /** The value for a person: text stands in quotes, so that blanks and the word NULL show. */
  public static String show(@Nullable Object value) {
    if (value == null) {
      return "NULL";
    }
    return value instanceof String text ? "'" + text.replace("'", "''") + "'" : text(value);
  }

  static String showRow(List<@Nullable Object> row) {
    return row.stream().map(Cells::show).collect(Collectors.joining(", ", "(", ")"));
  }
}
