package dev.tenon.compiler.calcite;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;

/** The arguments of a carried function. None is NULL. */
record Arguments(List<Object> values) {
  Object get(int place) {
    return values.get(place);
  }

  String text(int place) {
    return (String) get(place);
  }

  int[] codePoints(int place) {
    return text(place).codePoints().toArray();
  }

  BigDecimal exact(int place) {
    return get(place) instanceof BigDecimal exact ? exact : new BigDecimal(get(place).toString());
  }

  long whole(int place) {
    return get(place) instanceof Long whole ? whole : exact(place).longValueExact();
  }

  double real(int place) {
    return ((Number) get(place)).doubleValue();
  }

  boolean hasFloat() {
    return values.stream().anyMatch(Double.class::isInstance);
  }

  /** A date or a time as a timestamp; an instant as its time in UTC. */
  LocalDateTime moment(int place) {
    Object value = get(place);
    if (value instanceof LocalDate day) {
      return day.atStartOfDay();
    }
    if (value instanceof LocalTime time) {
      return time.atDate(LocalDate.EPOCH);
    }
    return value instanceof OffsetDateTime instant
        ? instant.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime()
        : (LocalDateTime) value;
  }
}
