package dev.tenon.compiler.function;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Date formats, zone names and regular expressions, as far as engines read them alike. */
final class Formats {
  /** Each style's year, month, day, hour, minute and second. */
  private static final Map<String, List<String>> FIELDS =
      Map.of(
          "sql", List.of("YYYY", "MM", "DD", "HH24", "MI", "SS"),
          "java", List.of("yyyy", "MM", "dd", "HH", "mm", "ss"),
          "strftime", List.of("%Y", "%m", "%d", "%H", "%M", "%S"),
          "mysql", List.of("%Y", "%m", "%d", "%H", "%i", "%s"));

  private static final String SEPARATORS = "-/:. ";
  private static final int YEAR_MONTH_DAY = 0b111;

  /** Plain characters and sets of them, each with an optional greedy count. */
  private static final Pattern PORTABLE =
      Pattern.compile(
          "\\^?(?:(?:[\\w ,;:@#=/-]|\\[\\^?[\\w ,;@#/.+-]++])(?:[*+?]|\\{\\d{1,2}(?:,\\d{0,2})?})?+)++");

  private Formats() {}

  static @Nullable Expr rule(Site site, String name, List<Expr> args) {
    return switch (name) {
      case "format_moment" ->
          site.entry(name, Dates.moment(site, args.get(0)), format(site, args.get(1), 0));
      case "parse_timestamp" ->
          site.entry(name, text(site, args.get(0)), format(site, args.get(1), YEAR_MONTH_DAY));
      case "parse_date" -> site.cast(site.call("parse_timestamp", args), SqlType.DATE);
      case "utc_to_zone" -> {
        String zone = Constants.text(args.get(1));
        if (zone == null || !zone.contains("/")) {
          throw site.refuse("the zone has to be a constant such as 'Europe/Oslo'");
        }
        yield site.entry(
            name, site.cast(Dates.moment(site, args.get(0)), SqlType.TIMESTAMP), args.get(1));
      }
      case "regexp_substr" -> {
        String pattern = Constants.text(args.get(1));
        if (pattern == null || !PORTABLE.matcher(pattern).matches()) {
          throw site.refuse(
              "engines read a pattern alike only if it is plain characters and [sets], with counts");
        }
        yield site.entry(name, Texts.asText(site, args.get(0)), args.get(1));
      }
      default -> null;
    };
  }

  private static Expr text(Site site, Expr value) {
    if (value.type().isTemporal()) {
      throw site.refuse("it is translated for text, not " + value.type().kind());
    }
    return Texts.asText(site, value);
  }

  /**
   * The source's format in the target's style; {@code needed} has a bit for each field it needs.
   */
  private static Expr format(Site site, Expr format, int needed) {
    String text = Objects.toString(Constants.text(format), "");
    String style = site.sourceHabit(Habit.DATE_FORMAT);
    List<String> from = Objects.requireNonNull(FIELDS.get(style));
    List<String> to = Objects.requireNonNull(FIELDS.get(site.book().habit(Habit.DATE_FORMAT)));
    StringBuilder written = new StringBuilder();
    int found = 0;
    int at = 0;
    while (at < text.length()) {
      int field = fieldAt(text, at, from, style.equals("sql"));
      // A field that comes twice is a longer one, such as MMMM for the month's name.
      if (field >= 0 && (found & (1 << field)) == 0) {
        found |= 1 << field;
        written.append(to.get(field));
        at += from.get(field).length();
      } else if (SEPARATORS.indexOf(text.charAt(at)) >= 0) {
        written.append(text.charAt(at++));
      } else {
        break;
      }
    }
    if (at < text.length() || found == 0 || (found & needed) != needed) {
      throw site.refuse(
          "the format has to be a constant of %s, with any of - / : . between them%s"
              .formatted(
                  String.join(" ", from), needed == 0 ? "" : ", and has to hold a whole date"));
    }
    return Exprs.text(written.toString());
  }

  private static int fieldAt(String text, int at, List<String> fields, boolean anyCase) {
    for (int i = 0; i < fields.size(); i++) {
      if (text.regionMatches(anyCase, at, fields.get(i), 0, fields.get(i).length())) {
        return i;
      }
    }
    return -1;
  }
}
