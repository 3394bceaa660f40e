package dev.tenon.importer;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.spec.FileOptions;
import dev.tenon.spec.Input;
import dev.tenon.spec.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** The rows of a Text Input tool. It stores no types, so they are worked out as Designer does. */
final class TextInput {
  private static final Pattern INTEGER = Pattern.compile("-?(0|[1-9]\\d*)");
  private static final Pattern DECIMAL = Pattern.compile("-?((0|[1-9]\\d*)(\\.\\d+)?|\\.\\d+)");
  private static final Pattern ANY_NUMBER =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,2})?");
  private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
  private static final Pattern TIME = Pattern.compile("\\d\\d:\\d\\d:\\d\\d");
  private static final Pattern TIMESTAMP = Pattern.compile(DATE + " " + TIME);

  /** A DOUBLE keeps a decimal of this many digits apart from every other. */
  private static final int DOUBLE_DIGITS = 17;

  private static final List<Kind> INFERRED =
      List.of(
          Kind.SMALLINT,
          Kind.INTEGER,
          Kind.BIGINT,
          Kind.DOUBLE,
          Kind.DATE,
          Kind.TIMESTAMP,
          Kind.TIME,
          Kind.BOOLEAN);

  /** More rows, or more characters, than this go in a file: they would make a spec unwieldy. */
  private static final int MOST_INLINE_ROWS = 5000;

  private static final int MOST_INLINE_TEXT = 1 << 20;

  private final List<List<@Nullable String>> rows = new ArrayList<>();
  private final List<Field> fields = new ArrayList<>();
  private long length;

  /**
   * Reads the tool's settings.
   *
   * @param stored the fields that Designer stored, whose types hold wherever the cells fit them
   */
  TextInput(Xml settings, @Nullable List<Field> stored) {
    List<Field> named =
        Field.distinct(
            settings.all("Fields/Field").stream()
                .map(field -> new Field(field.attribute("name"), SqlType.UNKNOWN))
                .toList());
    for (Xml row : settings.all("Data/r")) {
      List<Xml> cells = row.all("c");
      List<@Nullable String> values = new ArrayList<>();
      for (int i = 0; i < named.size(); i++) {
        String text = i < cells.size() ? cells.get(i).text() : "";
        values.add(text.isEmpty() ? null : text);
        length += text.length() + 1;
      }
      rows.add(values);
    }
    for (int i = 0; i < named.size(); i++) {
      List<String> cells = new ArrayList<>();
      for (List<@Nullable String> row : rows) {
        String cell = row.get(i);
        if (cell != null) {
          cells.add(cell);
        }
      }
      String name = named.get(i).name();
      int longest = cells.stream().mapToInt(String::length).max().orElse(0);
      fields.add(new Field(name, type(cells, Field.find(stored, name)), longest));
    }
  }

  boolean fitsInSpec() {
    return rows.size() <= MOST_INLINE_ROWS && length <= MOST_INLINE_TEXT;
  }

  DataRows inline(String maker) {
    return DataRows.of(maker, Input.rows(List.of(), rows), fields);
  }

  /** The rows as read from a file that holds {@link #csv}. */
  DataRows inFile(String maker, String path) {
    FileOptions options = new FileOptions(null, ",", "UTF-8", 1, ".", null);
    return FileInput.rows(maker, new Source.File(path, options), fields, names());
  }

  private List<String> names() {
    return fields.stream().map(Field::name).toList();
  }

  String csv() {
    CSVFormat format = CSVFormat.DEFAULT.builder().setQuoteMode(QuoteMode.ALL_NON_NULL).get();
    StringBuilder text = new StringBuilder();
    try {
      format.printRecord(text, names().toArray());
      for (List<@Nullable String> row : rows) {
        format.printRecord(text, row.toArray());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static SqlType type(List<String> cells, @Nullable Field stored) {
    if (cells.isEmpty()) {
      return SqlType.NULL;
    }
    if (stored != null
        && stored.isTyped()
        && cells.stream().allMatch(cell -> holds(stored, cell))) {
      return stored.type();
    }
    return INFERRED.stream()
        .filter(kind -> cells.stream().allMatch(cell -> fits(kind, cell)))
        .findFirst()
        .map(SqlType::of)
        .orElse(SqlType.VARCHAR);
  }

  private static boolean holds(Field stored, String cell) {
    return stored.type().isFloat()
        ? ANY_NUMBER.matcher(cell).matches()
        : fits(stored.type().kind(), cell);
  }

  private static boolean fits(Kind kind, String cell) {
    try {
      return switch (kind) {
        case VARCHAR -> true;
        case SMALLINT -> isInteger(cell, Short.SIZE);
        case INTEGER -> isInteger(cell, Integer.SIZE);
        case BIGINT -> isInteger(cell, Long.SIZE);
        case DOUBLE ->
            cell.length() < 400
                && DECIMAL.matcher(cell).matches()
                && new BigDecimal(cell).precision() <= DOUBLE_DIGITS;
        case BOOLEAN -> cell.equals("True") || cell.equals("False");
        case DATE -> DATE.matcher(cell).matches() && LocalDate.parse(cell).getYear() > 0;
        case TIME -> TIME.matcher(cell).matches() && LocalTime.parse(cell).toSecondOfDay() >= 0;
        case TIMESTAMP ->
            TIMESTAMP.matcher(cell).matches()
                && LocalDateTime.parse(cell.replace(' ', 'T')).getYear() > 0;
        default -> false;
      };
    } catch (DateTimeParseException e) {
      return false;
    }
  }

  private static boolean isInteger(String cell, int bits) {
    return cell.length() <= 20
        && INTEGER.matcher(cell).matches()
        && new BigInteger(cell).bitLength() < bits;
  }
}
