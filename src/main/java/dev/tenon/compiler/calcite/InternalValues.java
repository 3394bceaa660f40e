package dev.tenon.compiler.calcite;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/**
 * Values as Calcite's generated code holds them, to and from Long, BigDecimal, Double, byte[], the
 * classes of java.time, List and Map. A value of type ANY is such an object already.
 */
public final class InternalValues {
  private static final int NANOS_A_MILLI = 1_000_000;

  private InternalValues() {}

  public static @Nullable Object toJava(@Nullable Object value, RelDataType type) {
    if (value == null) {
      return null;
    }
    return switch (type.getSqlTypeName()) {
      case TINYINT, SMALLINT, INTEGER, BIGINT -> ((Number) value).longValue();
      case REAL, FLOAT, DOUBLE -> ((Number) value).doubleValue();
      case BINARY, VARBINARY -> value instanceof ByteString bytes ? bytes.getBytes() : value;
      case DATE -> LocalDate.ofEpochDay(((Number) value).longValue());
      case TIME -> LocalTime.ofNanoOfDay(((Number) value).longValue() * NANOS_A_MILLI);
      case TIMESTAMP -> instant(value).toLocalDateTime();
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> instant(value);
      case ARRAY -> elements(value, type, InternalValues::toJava);
      case ROW ->
          record(value instanceof Object[] array ? Arrays.asList(array) : (List<?>) value, type);
      default -> value;
    };
  }

  /** The value in Calcite's form, which has to {@link #fits fit}. */
  public static @Nullable Object fromJava(@Nullable Object value, RelDataType type) {
    if (value == null) {
      return null;
    }
    return switch (type.getSqlTypeName()) {
      case TINYINT -> (Object) exact(value).byteValueExact();
      case SMALLINT -> (Object) exact(value).shortValueExact();
      case INTEGER -> (Object) exact(value).intValueExact();
      case BIGINT -> (Object) exact(value).longValueExact();
      case DECIMAL -> exact(value);
      case REAL -> (Object) ((Number) value).floatValue();
      case FLOAT, DOUBLE -> (Object) ((Number) value).doubleValue();
      case BINARY, VARBINARY -> new ByteString((byte[]) value);
      case DATE -> (Object) Math.toIntExact(((LocalDate) value).toEpochDay());
      case TIME -> (Object) Math.toIntExact(millis(value));
      case TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> (Object) millis(value);
      case ARRAY -> elements(value, type, InternalValues::fromJava);
      // Two objects are equal only if their offsets are.
      default ->
          value instanceof OffsetDateTime time ? time.withOffsetSameInstant(ZoneOffset.UTC) : value;
    };
  }

  /** Whether Calcite's form holds the value whole. Its times end at the millisecond. */
  public static boolean fits(@Nullable Object value) {
    return value instanceof List<?> list
        ? list.stream().allMatch(InternalValues::fits)
        : !(value instanceof TemporalAccessor time)
            || !time.isSupported(ChronoField.NANO_OF_SECOND)
            || time.get(ChronoField.NANO_OF_SECOND) % NANOS_A_MILLI == 0;
  }

  private static long millis(Object time) {
    if (!fits(time)) {
      throw new TenonException(
          ErrorCode.UNSUPPORTED,
          "Calcite keeps times to the millisecond, and " + time + " is finer; use another engine");
    }
    return new Arguments(List.of(time)).moment(0).toInstant(ZoneOffset.UTC).toEpochMilli();
  }

  private static OffsetDateTime instant(Object millis) {
    return Instant.ofEpochMilli(((Number) millis).longValue()).atOffset(ZoneOffset.UTC);
  }

  private static BigDecimal exact(Object number) {
    return number instanceof BigDecimal exact
        ? exact
        : BigDecimal.valueOf(((Number) number).longValue());
  }

  private static List<@Nullable Object> elements(
      Object array,
      RelDataType type,
      BiFunction<@Nullable Object, RelDataType, @Nullable Object> each) {
    List<@Nullable Object> all = new ArrayList<>();
    RelDataType element = Objects.requireNonNull(type.getComponentType());
    ((List<?>) array).forEach(value -> all.add(each.apply(value, element)));
    return all;
  }

  private static Map<String, @Nullable Object> record(List<?> values, RelDataType type) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    type.getFieldList()
        .forEach(
            field ->
                fields.put(field.getName(), toJava(values.get(field.getIndex()), field.getType())));
    return fields;
  }
}
