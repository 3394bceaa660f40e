package dev.tenon.compiler.bind;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.function.read.CallResolver;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Literal;
import dev.tenon.compiler.plan.Paraphrase;
import dev.tenon.compiler.syntax.Term;
import dev.tenon.diagnostic.Span;
import java.time.YearMonth;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gives constants their types. */
final class LiteralBinder {
  private static final String CLOCK = "(?:[01]\\d|2[0-3]):[0-5]\\d(:[0-5]\\d(?:\\.\\d{1,9})?)?";
  private static final Pattern TIME = Pattern.compile(CLOCK);
  private static final Pattern MOMENT =
      Pattern.compile(
          "(\\d{4})-(\\d\\d?)-(\\d\\d?)(?:[ T](" + CLOCK + ") ?(Z|UTC|[+-]\\d\\d(?::\\d\\d)?)?)?");
  private static final Pattern DECIMAL = Pattern.compile("-?\\d+(\\.\\d+)?");

  private LiteralBinder() {}

  static Literal bind(Term.Constant constant) {
    Span at = constant.at();
    return switch (constant.kind()) {
      case NULL -> new Literal(null, SqlType.NULL, at);
      case TRUE -> new Literal("true", SqlType.BOOLEAN, at);
      case FALSE -> new Literal("false", SqlType.BOOLEAN, at);
      case STRING -> new Literal(constant.value(), SqlType.VARCHAR, at);
      case BYTES -> new Literal(constant.value(), SqlType.of(Kind.BINARY), at);
      case NUMBER -> number(constant.value().replace("_", ""), at);
    };
  }

  static Literal number(String digits, Span at) {
    if (digits.indexOf('e') >= 0 || digits.indexOf('E') >= 0) {
      return new Literal(digits, SqlType.DOUBLE, at);
    }
    int point = digits.indexOf('.');
    int length = digits.length() - (digits.startsWith("-") ? 1 : 0);
    if (point >= 0) {
      return new Literal(
          digits, SqlType.of(Kind.DECIMAL, length - 1, digits.length() - point - 1), at);
    }
    String longest = Long.toString(Long.MAX_VALUE);
    if (length > longest.length()
        || (length == longest.length()
            && digits.substring(digits.length() - length).compareTo(longest) > 0)) {
      return new Literal(digits, SqlType.of(Kind.DECIMAL, length, 0), at);
    }
    long value = Long.parseLong(digits);
    return new Literal(digits, value == (int) value ? SqlType.INTEGER : SqlType.BIGINT, at);
  }

  /** The number that text in quotes spells, if every engine reads it so beside that type. */
  static @Nullable Literal numberIn(Expr expr, SqlType other) {
    if (expr instanceof Literal text
        && text.type().isText()
        && other.isNumber()
        && text.value() != null
        && DECIMAL.matcher(text.value()).matches()
        && !(other.isInteger() && text.value().contains("."))) {
      return number(text.value(), text.at());
    }
    return null;
  }

  static Expr bind(Term.Typed typed, DialectModel dialect) {
    Literal value = bind((Term.Constant) typed.value());
    Expr cast = CallResolver.readCast(dialect, value, typed.type(), false, typed.at());
    SqlType type = cast.type();
    String text = String.valueOf(value.value()).strip();
    Template written =
        Template.around(List.of(typed.type().toUpperCase(Locale.ROOT) + " ", ""), true);
    if (type.isTemporal()) {
      String iso = iso(text, type.kind());
      if (iso != null) {

        return new Literal(
            iso, SqlType.of(type.kind()).spelt(type.spelling()), written, typed.at());
      }
    } else if (type.kind() == Kind.DECIMAL && DECIMAL.matcher(text).matches()) {
      int point = text.indexOf('.');
      Literal number = number(point < 0 ? text + ".0" : text, typed.at());
      return new Literal(number.value(), number.type(), written, typed.at());
    } else if (type.isNumber() || type.kind() == Kind.VARCHAR || type.kind() == Kind.UUID) {
      return cast;
    }
    if (cast instanceof Expr.Call call && call.function() instanceof Paraphrase) {
      return cast;
    }
    return Forms.unread("this " + typed.type() + " constant", typed.at());
  }

  /** The value as the plan holds it, or null if its meaning is the engine's to say. */
  private static @Nullable String iso(String text, Kind kind) {
    if (kind == Kind.TIME) {
      Matcher time = TIME.matcher(text);
      return !time.matches() ? null : time.group(1) == null ? text + ":00" : text;
    }
    Matcher moment = MOMENT.matcher(text);
    if (!moment.matches()) {
      return null;
    }
    int month = Integer.parseInt(moment.group(2));
    int day = Integer.parseInt(moment.group(3));
    String clock = moment.group(4);
    String zone = moment.group(6);
    if (month < 1
        || month > 12
        || !YearMonth.of(Integer.parseInt(moment.group(1)), month).isValidDay(day)
        || (kind == Kind.TIMESTAMPTZ) != (zone != null)
        || (kind == Kind.DATE && clock != null)) {
      return null;
    }
    String date =
        moment.group(1) + (month < 10 ? "-0" : "-") + month + (day < 10 ? "-0" : "-") + day;
    if (kind == Kind.DATE) {
      return date;
    }
    String time = clock == null ? "00:00:00" : moment.group(5) == null ? clock + ":00" : clock;
    return date + " " + time + (zone == null ? "" : offset(zone));
  }

  private static String offset(String zone) {
    if (Character.isLetter(zone.charAt(0))) {
      return "+00:00";
    }
    return zone.contains(":") ? zone : zone + ":00";
  }
}
