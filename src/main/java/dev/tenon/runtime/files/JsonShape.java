package dev.tenon.runtime.files;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What has been seen at one place in a JSON file's records. */
final class JsonShape {
  private static final int MOST_FIELDS = 1000;

  private enum Seen {
    NUMBER,
    BOOLEAN,
    DATE,
    STRING,
    OBJECT,
    ARRAY,
    /** An object with so many keys that they are data, not field names. */
    MAP
  }

  private final Set<Seen> seen = EnumSet.noneOf(Seen.class);
  private final Map<String, JsonShape> fields = new LinkedHashMap<>();
  private @Nullable JsonShape element;
  private int wholeDigits;
  private int scale;

  void number(String plain) {
    seen.add(Seen.NUMBER);
    int point = plain.indexOf('.');
    int sign = plain.startsWith("-") ? 1 : 0;
    wholeDigits = Math.max(wholeDigits, (point < 0 ? plain.length() : point) - sign);
    scale = Math.max(scale, point < 0 ? 0 : plain.length() - point - 1);
  }

  void truth() {
    seen.add(Seen.BOOLEAN);
  }

  void string(String text) {
    seen.add(!seen.contains(Seen.STRING) && isDate(text) ? Seen.DATE : Seen.STRING);
  }

  private static boolean isDate(String text) {
    try {
      return text.length() == 10 && LocalDate.parse(text).getYear() > 0;
    } catch (DateTimeParseException e) {
      return false;
    }
  }

  void object() {
    seen.add(Seen.OBJECT);
  }

  JsonShape field(String name) {
    if (fields.size() == MOST_FIELDS && !fields.containsKey(name)) {
      seen.add(Seen.MAP);
      return new JsonShape();
    }
    return fields.computeIfAbsent(name, key -> new JsonShape());
  }

  JsonShape element() {
    seen.add(Seen.ARRAY);
    element = element == null ? new JsonShape() : element;
    return element;
  }

  /** Takes in what was seen at the same place in another file. */
  JsonShape with(JsonShape other) {
    seen.addAll(other.seen);
    wholeDigits = Math.max(wholeDigits, other.wholeDigits);
    scale = Math.max(scale, other.scale);
    other.fields.forEach((name, shape) -> field(name).with(shape));
    if (other.element != null) {
      element().with(other.element);
    }
    return this;
  }

  /** Whether some values stood in quotes, which makes them text however they look. */
  boolean hasStrings() {
    return seen.contains(Seen.STRING) || seen.contains(Seen.DATE);
  }

  /** Whether every value is an object or an array. */
  boolean isNested() {
    return !seen.isEmpty() && EnumSet.of(Seen.OBJECT, Seen.ARRAY, Seen.MAP).containsAll(seen);
  }

  SqlType type() {
    SqlType json = SqlType.of(SqlType.Kind.JSON);
    if (seen.size() != 1) {
      return isNested() ? json : SqlType.VARCHAR;
    }
    return switch (seen.iterator().next()) {
      case NUMBER ->
          wholeDigits + scale > NumberCells.MOST_DIGITS
              ? SqlType.VARCHAR
              : NumberCells.type(wholeDigits, scale);
      case BOOLEAN -> SqlType.BOOLEAN;
      case DATE -> SqlType.DATE;
      case STRING -> SqlType.VARCHAR;
      case ARRAY -> SqlType.array(element().type());
      case MAP -> json;
      case OBJECT -> {
        List<Column> columns =
            fields.entrySet().stream()
                .map(field -> new Column(Name.plain(field.getKey()), field.getValue().type()))
                .toList();
        // A STRUCT needs a field, and tells names apart only without regard to case.
        long names = columns.stream().map(column -> column.name().key()).distinct().count();
        boolean fits = names > 0 && names == columns.size() && !fields.containsKey("");
        yield fits ? SqlType.struct(columns) : json;
      }
    };
  }
}
