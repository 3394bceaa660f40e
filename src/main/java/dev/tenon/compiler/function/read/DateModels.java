package dev.tenon.compiler.function.read;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.number.NumberFunction;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.function.time.TimeFunction;
import dev.tenon.compiler.plan.DatePart;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Modifiers;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.diagnostic.Span;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * The formats of TO_CHAR and TO_DATE in Oracle and Redshift, where a name's case is the format's.
 */
final class DateModels {
  private static final Pattern PART =
      Pattern.compile(
          "(?i)\"[^\"]*\"|[-/:.,; _]|FM|YYYY|RRRR|YY|RR|MONTH|MON|MM|DDD|DD|DAY|DY|HH24|HH12|HH|MI|SS(?!S)|[AP]M|Q|IW|CC");
  private static final Pattern VALUE = Pattern.compile("[^0-9A-Za-z]*+(\\d++|[A-Za-z]++)");
  private static final Set<String> SHARED = Set.of("YYYY", "MM", "DD", "HH24", "MI", "SS");
  private static final int LONGEST_NAME = "September".length();

  private DateModels() {}

  private static List<String> parts(Expr format, Span at) {
    String text = Objects.toString(Constants.text(format), "");
    List<String> parts = PART.matcher(text).results().map(MatchResult::group).toList();
    if (text.isEmpty() || !String.join("", parts).equals(text)) {
      throw ParaphraseStep.refuse(
          "the format has to be a constant of CC YYYY YY Q MM MON MONTH IW DD DDD DY DAY HH24 HH12 MI SS AM and FM",
          at);
    }
    return parts;
  }

  /** FM drops padding: up to the next FM if it {@code toggles}, else from one field. */
  static Expr text(Expr moment, Expr format, boolean toggles, Span at) {
    List<Expr> pieces = new ArrayList<>();
    StringBuilder run = new StringBuilder();
    boolean bare = false;
    for (String part : parts(format, at)) {
      String code = part.toUpperCase(Locale.ROOT);
      if (code.equals("FM")) {
        bare = !bare;
      } else if ((SHARED.contains(code) && !bare) || (!run.isEmpty() && "-/:. ".contains(code))) {
        run.append(code);
      } else {
        flush(moment, run, pieces, at);
        boolean isField = Character.isLetter(part.charAt(0));
        pieces.add(
            isField ? field(moment, part, bare, at) : Exprs.text(StringUtils.unwrap(part, '"')));
        bare &= toggles || !isField;
      }
    }
    flush(moment, run, pieces, at);
    if (pieces.stream().allMatch(Constants::isValue)) {
      throw ParaphraseStep.refuse("the format has no part of a date", at);
    }
    ParaphraseBody.checkRepeats(List.of(moment), pieces.size(), at);
    return pieces.size() == 1 ? pieces.get(0) : TextFunction.CONCAT.call(null, pieces);
  }

  private static void flush(Expr moment, StringBuilder run, List<Expr> pieces, Span at) {
    if (!run.isEmpty()) {
      pieces.add(format(moment, run.toString(), at));
      run.setLength(0);
    }
  }

  private static Expr format(Expr moment, String codes, Span at) {
    return ParaphraseBody.call(
        TimeFunction.FORMAT_MOMENT, null, List.of(moment, Exprs.text(codes)), Modifiers.NONE, at);
  }

  private static Expr field(Expr moment, String written, boolean bare, Span at) {
    String code = written.toUpperCase(Locale.ROOT);
    Expr text =
        switch (code) {
          case "MONTH" -> format(moment, "FMMonth", at);
          case "MON" -> format(moment, "Mon", at);
          case "DAY" -> format(moment, "FMDay", at);
          case "DY" -> format(moment, "Dy", at);
          case "AM", "PM" -> format(moment, "AM", at);
          case "HH" -> format(moment, "HH12", at);
          case "Q" ->
              Expr.Cast.of(
                  TimeFunction.EXTRACT.call(DatePart.QUARTER, List.of(moment)), SqlType.VARCHAR);
          case "IW" ->
              TextFunction.LPAD.call(
                  TimeFunction.EXTRACT.call(DatePart.WEEK, List.of(moment)),
                  Exprs.integer(2),
                  Exprs.text("0"));
          case "CC" -> TextFunction.LPAD.call(century(moment), Exprs.integer(2), Exprs.text("0"));
          default -> format(moment, code.replace('R', 'Y'), at);
        };
    if (!code.matches("MON.*|DA?Y|[AP]M")) {
      return bare ? Expr.Cast.of(Expr.Cast.of(text, SqlType.INTEGER), SqlType.VARCHAR) : text;
    }
    if (Character.isLowerCase(written.charAt(0))) {
      text = TextFunction.LOWER.call(text);
    } else if (Character.isUpperCase(written.charAt(1)) && !code.matches("[AP]M")) {
      text = TextFunction.UPPER.call(text);
    }
    return !bare && code.matches("MONTH|DAY")
        ? TextFunction.RPAD.call(text, Exprs.integer(LONGEST_NAME), Exprs.text(" "))
        : text;
  }

  /** The year 2000 is the last of the 20th. */
  private static Expr century(Expr moment) {
    Expr year = TimeFunction.EXTRACT.call(DatePart.YEAR, List.of(moment));
    return NumberFunction.INT_DIVIDE.call(Constants.plus(year, 99), Exprs.integer(100));
  }

  /** The TIMESTAMP that a constant spells. Any separator will do, and the time may be left out. */
  static Expr constant(Expr value, Expr format, Span at) {
    String text =
        Objects.toString(Constants.text(value), Objects.toString(Constants.integer(value), ""));
    Map<String, Integer> found = new HashMap<>();
    List<String> codes =
        parts(format, at).stream()
            .map(part -> part.toUpperCase(Locale.ROOT))
            .filter(code -> !code.equals("FM"))
            .toList();
    int from = 0;
    for (int i = 0; i < codes.size(); i++) {
      String code = codes.get(i);
      Matcher next = VALUE.matcher(text).region(from, text.length());
      if (code.startsWith("\"")) {
        from = Math.min(text.length(), from + code.length() - 2);
      } else if (Character.isLetter(code.charAt(0)) && next.lookingAt()) {
        String word = next.group(1);
        word =
            StringUtils.isNumeric(word)
                ? StringUtils.left(
                    word,
                    code.matches("[YR]{4}") || (code.matches("[YR]{2}") && i == codes.size() - 1)
                        ? 4
                        : 2)
                : word;
        from = next.start(1) + word.length();
        note(code, word, found, at);
      }
    }
    int hour =
        found.getOrDefault(
            "HH24", found.getOrDefault("HH12", 0) % 12 + found.getOrDefault("PM", 0));
    try {
      LocalDateTime moment =
          LocalDateTime.of(
              found.getOrDefault("YYYY", 0),
              found.getOrDefault("MM", 0),
              found.getOrDefault("DD", 1),
              found.containsKey("PM") ? hour : found.getOrDefault("HH12", hour),
              found.getOrDefault("MI", 0),
              found.getOrDefault("SS", 0));
      if (moment.getYear() > 0 && text.substring(from).isBlank()) {
        return new Expr.Literal(
            moment.format(DateTimeFormatter.ISO_LOCAL_DATE_TIME).replace('T', ' '),
            SqlType.TIMESTAMP,
            at);
      }
    } catch (DateTimeException noSuchDate) {
      // It is refused below.
    }
    throw ParaphraseStep.refuse(
        "the text is not a date with a year and a month in that format", at);
  }

  private static void note(String code, String word, Map<String, Integer> found, Span at) {
    int number = NumberUtils.toInt(word, -1);
    switch (code) {
      case "YYYY", "DD", "HH24", "MI", "SS" -> found.put(code, number);
      case "YY" -> found.put("YYYY", word.length() > 2 ? number : 2000 + number);
      case "RR", "RRRR" ->
          found.put("YYYY", word.length() > 2 ? number : number + (number < 50 ? 2000 : 1900));
      case "HH", "HH12" -> found.put("HH12", number);
      case "AM", "PM" -> found.put("PM", word.equalsIgnoreCase("PM") ? 12 : 0);
      case "MM", "MON", "MONTH" ->
          found.put(
              "MM",
              Stream.of(Month.values())
                  .filter(
                      month ->
                          word.length() >= 3
                              && month.name().startsWith(word.toUpperCase(Locale.ROOT)))
                  .mapToInt(Month::getValue)
                  .findFirst()
                  .orElse(number));
      default -> throw ParaphraseStep.refuse(code + " is not read from text", at);
    }
  }
}
