package dev.tenon.compiler.function.read;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** The spellings of a date that a dialect takes in quotes: ISO 8601 and its {@code date-texts}. */
final class DateTexts {
  private static final Pattern CLOCK =
      Pattern.compile(
          "(?i)(.+?)(?:[ T]+(\\d\\d?):(\\d\\d)(?::(\\d\\d)(\\.\\d{1,6})?)? ?([AP]M)?)?");

  /** A year of two digits is the one from this on. */
  private static final int FIRST_YEAR = 1950;

  private final List<DateTimeFormatter> formats = new ArrayList<>();

  private DateTexts(DialectModel dialect) {
    for (String pattern : StringUtils.split("uuuu-M-d|" + dialect.casts().dateTexts(), '|')) {
      DateTimeFormatterBuilder format = new DateTimeFormatterBuilder().parseCaseInsensitive();
      try {
        format.appendPattern(Strings.CS.removeEnd(pattern.strip(), "RR"));
      } catch (IllegalArgumentException e) {
        throw new TenonException(
            ErrorCode.INVALID_DIALECT,
            "casts.date-texts: " + pattern + " is not a pattern such as M/d/uuuu");
      }
      if (pattern.strip().endsWith("RR")) {
        format.appendValueReduced(ChronoField.YEAR, 2, 2, FIRST_YEAR);
      }
      format
          .parseDefaulting(ChronoField.YEAR, LocalDate.EPOCH.getYear())
          .parseDefaulting(ChronoField.MONTH_OF_YEAR, 1)
          .parseDefaulting(ChronoField.DAY_OF_MONTH, 1);
      formats.add(format.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT));
    }
  }

  static DateTexts of(DialectModel dialect) {
    return dialect.table(DateTexts.class, DateTexts::new);
  }

  /** The text as a DATE or a TIMESTAMP; null if it is in none of the spellings. */
  @Nullable Expr read(String text, SqlType type, Span at) {
    Matcher parts = CLOCK.matcher(text.strip());
    if (!parts.matches()) {
      return null;
    }
    for (DateTimeFormatter format : formats) {
      try {
        LocalDate date = LocalDate.parse(parts.group(1), format);
        String time = type.kind() == SqlType.Kind.DATE ? "" : " " + time(parts);
        return new Expr.Literal(date + time, type, at);
      } catch (DateTimeException otherSpelling) {
        // The next format may fit.
      }
    }
    return null;
  }

  private static String time(Matcher parts) {
    int hour = NumberUtils.toInt(parts.group(2));
    String half = parts.group(6);
    hour = half == null ? hour : hour % 12 + (half.equalsIgnoreCase("PM") ? 12 : 0);
    LocalTime time =
        LocalTime.of(hour, NumberUtils.toInt(parts.group(3)), NumberUtils.toInt(parts.group(4)));
    return time.format(DateTimeFormatter.ISO_LOCAL_TIME) + Objects.toString(parts.group(5), "");
  }
}
