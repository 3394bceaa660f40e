package dev.tenon.compiler.function.time;

import static dev.tenon.compiler.function.time.TimeFunction.EXTRACT;
import static dev.tenon.compiler.function.time.TimeFunction.FORMAT_MOMENT;
import static dev.tenon.compiler.function.time.TimeFunction.PARSE_TIMESTAMP;
import static dev.tenon.compiler.function.time.TimeFunction.UTC_TO_ZONE;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.CallRules.DateFormat;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.conditional.Choices;
import dev.tenon.compiler.function.number.NumberFunction;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.plan.DatePart;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import java.time.DayOfWeek;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Date formats and zone names, as far as engines read them alike. */
final class Formats {
  private static final String SEPARATORS = "-/:. ";
  private static final Set<Field> WHOLE_DATE = EnumSet.of(Field.YEAR, Field.MONTH, Field.DAY);

  /**
   * A part of a format, with its code in each {@link DateFormat}; {@code -} where there is none.
   * Every target writes and reads the first six. The rest are worked out, in English.
   */
  private enum Field {
    YEAR("YYYY yyyy %Y %Y"),
    MONTH("MM MM %m %m"),
    DAY("DD dd %d %d"),
    HOUR("HH24 HH %H %H"),
    MINUTE("MI mm %M %i"),
    SECOND("SS ss %S %s"),
    SHORT_YEAR("YY yy %y %y"),
    MONTH_NAME("FMMonth MMMM %B %M"),
    SHORT_MONTH_NAME("Mon MMM %b %b"),
    DAY_NAME("FMDay EEEE %A %W"),
    SHORT_DAY_NAME("Dy EEE %a %a"),
    BARE_MONTH("- M - %c"),
    BARE_DAY("- d - %e"),
    DAY_OF_YEAR("DDD DDD %j %j"),
    CLOCK_HOUR("HH12 hh %I %h"),
    HALF_OF_DAY("AM a %p %p");

    private final String codes;

    Field(String codes) {
      this.codes = codes;
    }

    String code(DateFormat style) {
      String[] each = StringUtils.split(codes);
      return switch (style) {
        case SQL -> each[0];
        case JAVA -> each[1];
        case STRFTIME -> each[2];
        case MYSQL -> each[3];
      };
    }

    boolean isShared() {
      return compareTo(SECOND) <= 0;
    }

    /** Java's codes are whole runs of one letter. In SQL's, letter case counts only for names. */
    boolean standsAt(String format, int at, DateFormat style) {
      String code = code(style);
      int end = at + code.length();
      return !code.equals("-")
          && format.regionMatches(
              style == DateFormat.SQL && (isShared() || this == SHORT_YEAR),
              at,
              code,
              0,
              code.length())
          && (style == DateFormat.STRFTIME
              || style == DateFormat.MYSQL
              || end == format.length()
              || (Character.toLowerCase(format.charAt(end))
                  != Character.toLowerCase(format.charAt(end - 1))));
    }
  }

  /** A field, or else one character that stands for itself. */
  private record Part(@Nullable Field field, String text) {}

  private Formats() {}

  static Expr format(CallRenderer out, Call call) {
    Expr moment = Dates.moment(out, call.arg(0));
    List<Expr> pieces = new ArrayList<>();
    List<Part> run = new ArrayList<>();
    for (Part part : parts(out, call.arg(1))) {
      if (part.field == null ? SEPARATORS.contains(part.text) : part.field.isShared()) {
        run.add(part);
      } else {
        addRun(out, moment, run, pieces);
        pieces.add(part.field == null ? Exprs.text(part.text) : workedOut(out, part.field, moment));
      }
    }
    addRun(out, moment, run, pieces);
    return out.call(TextFunction.CONCAT, pieces);
  }

  private static void addRun(CallRenderer out, Expr moment, List<Part> run, List<Expr> pieces) {
    if (!run.isEmpty()) {
      Expr format = restyled(out, run);
      pieces.add(
          run.stream().allMatch(part -> part.field == null)
              ? format
              : out.spell(FORMAT_MOMENT, moment, format));
      run.clear();
    }
  }

  private static Expr workedOut(CallRenderer out, Field field, Expr moment) {
    Expr number =
        out.call(
            EXTRACT.call(
                switch (field) {
                  case SHORT_YEAR -> DatePart.YEAR;
                  case MONTH_NAME, SHORT_MONTH_NAME, BARE_MONTH -> DatePart.MONTH;
                  case DAY_NAME, SHORT_DAY_NAME -> DatePart.ISODOW;
                  case BARE_DAY -> DatePart.DAY;
                  case DAY_OF_YEAR -> DatePart.DAYOFYEAR;
                  default -> DatePart.HOUR;
                },
                List.of(moment)));
    return switch (field) {
      case MONTH_NAME -> named(out, number, Month.values(), TextStyle.FULL);
      case SHORT_MONTH_NAME -> named(out, number, Month.values(), TextStyle.SHORT);
      case DAY_NAME -> named(out, number, DayOfWeek.values(), TextStyle.FULL);
      case SHORT_DAY_NAME -> named(out, number, DayOfWeek.values(), TextStyle.SHORT);
      case SHORT_YEAR -> padded(out, out.call(NumberFunction.MOD, number, Exprs.integer(100)), 2);
      case DAY_OF_YEAR -> padded(out, number, 3);
      case CLOCK_HOUR ->
          padded(
              out,
              Constants.plus(
                  out.call(NumberFunction.MOD, Constants.plus(number, 11), Exprs.integer(12)), 1),
              2);
      case HALF_OF_DAY ->
          Choices.either(
              Exprs.predicate(Operator.LT, number, Exprs.integer(12)),
              Exprs.text("AM"),
              Exprs.text("PM"));
      default -> out.asText(number);
    };
  }

  private static Expr padded(CallRenderer out, Expr number, int width) {
    return out.call(TextFunction.LPAD, number, Exprs.integer(width), Exprs.text("0"));
  }

  /** The name at that place, from 1, cut out of all the names at one width. */
  private static Expr named(CallRenderer out, Expr place, Enum<?>[] values, TextStyle style) {
    int width = style == TextStyle.SHORT ? 3 : "September".length();
    StringBuilder names = new StringBuilder();
    for (Enum<?> value : values) {
      String name = StringUtils.capitalize(value.name().toLowerCase(Locale.ROOT));
      names.append(StringUtils.rightPad(StringUtils.left(name, width), width));
    }
    Expr start = Constants.plus(Constants.times(place, width), 1L - width);
    Expr name =
        out.call(TextFunction.SUBSTRING, Exprs.text(names.toString()), start, Exprs.integer(width));
    return style == TextStyle.SHORT ? name : out.spell(TextFunction.RTRIM, name);
  }

  static Expr parse(CallRenderer out, Call call) {
    List<Part> parts = parts(out, call.arg(1));
    Set<Field> found = EnumSet.noneOf(Field.class);
    for (Part part : parts) {
      if (part.field == null
          ? !SEPARATORS.contains(part.text)
          : !part.field.isShared() || !found.add(part.field)) {
        found.clear();
        break;
      }
    }
    if (!found.containsAll(WHOLE_DATE)) {
      throw out.refuse(
          "the format has to be a constant of %s, with any of - / : . between them, and has to hold a whole date"
              .formatted(codes(out, Field::isShared)));
    }
    return out.spell(PARSE_TIMESTAMP, call.arg(0), restyled(out, parts));
  }

  static Expr refuseDates(CallRenderer out, Call call) {
    if (call.arg(0).type().isTemporal()) {
      throw out.refuse("it is translated for text, not " + call.arg(0).type().kind());
    }
    return call;
  }

  static Expr inZone(CallRenderer out, Call call) {
    String zone = Constants.text(call.arg(1));
    if (zone == null || !zone.contains("/")) {
      throw out.refuse("the zone has to be a constant such as 'Europe/Oslo'");
    }
    return out.spell(
        UTC_TO_ZONE, out.cast(Dates.moment(out, call.arg(0)), SqlType.TIMESTAMP), call.arg(1));
  }

  private static Expr restyled(CallRenderer out, List<Part> parts) {
    DateFormat style = out.target().calls().dateFormat();
    return Exprs.text(
        parts.stream()
            .map(part -> part.field == null ? part.text : part.field.code(style))
            .collect(Collectors.joining()));
  }

  private static List<Part> parts(CallRenderer out, Expr format) {
    String text = Objects.toString(Constants.text(format), "");
    DateFormat style = out.source().calls().dateFormat();
    boolean marksFields = style == DateFormat.STRFTIME || style == DateFormat.MYSQL;
    if (style == DateFormat.STRFTIME && !text.contains("%%")) {
      text = text.replace("%F", "%Y-%m-%d").replace("%T", "%H:%M:%S");
    }
    List<Part> parts = new ArrayList<>();
    int at = 0;
    while (at < text.length()) {
      Field field = fieldAt(text, at, style);
      char next = text.charAt(at);
      boolean isPlain =
          SEPARATORS.indexOf(next) >= 0
              || next == ','
              || next == '_'
              || (marksFields && next != '%' && next < 128);
      if (field == null && !isPlain) {
        break;
      }
      parts.add(new Part(field, String.valueOf(next)));
      at += field == null ? 1 : field.code(style).length();
    }
    if (at < text.length() || parts.stream().allMatch(part -> part.field == null)) {
      throw out.refuse(
          "the format has to be a constant of %s, with any of - / : . between them"
              .formatted(codes(out, field -> true)));
    }
    return parts;
  }

  private static @Nullable Field fieldAt(String text, int at, DateFormat style) {
    return Arrays.stream(Field.values())
        .filter(field -> field.standsAt(text, at, style))
        .findFirst()
        .orElse(null);
  }

  private static String codes(CallRenderer out, Predicate<Field> wanted) {
    return Arrays.stream(Field.values())
        .filter(wanted)
        .map(field -> field.code(out.source().calls().dateFormat()))
        .filter(code -> !code.equals("-"))
        .collect(Collectors.joining(" "));
  }
}
