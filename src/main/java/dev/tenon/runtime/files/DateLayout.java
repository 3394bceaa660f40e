package dev.tenon.runtime.files;

import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.runtime.duckdb.DuckDbEngine;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One way to spell dates or times.
 *
 * @param kind DATE also where cells may add a time of day
 * @param reader DuckDB SQL that reads the cell at {@code {0}}, and gives NULL if it cannot
 * @param format its fields, as in {@code %d/%m/%Y}
 * @param standard whether it is ISO 8601
 */
record DateLayout(Kind kind, String reader, String format, boolean standard) {
  private static final String ISO = "\\d{4}-\\d\\d-\\d\\d";
  private static final String ISO_FIELDS = "%Y-%m-%d";
  private static final String CLOCK = "\\d\\d?:\\d\\d(:\\d\\d(\\.\\d{1,6}0*)?)?";
  private static final String FINE_CLOCK = "\\d\\d?:\\d\\d(:\\d\\d(\\.\\d{1,9})?)?";
  private static final String ZONE = "(Z|[+-]\\d\\d(:?\\d\\d)?)";
  private static final String ANY_CLOCK = "( " + CLOCK + "( [AaPp][Mm])?)?";
  private static final String SHORT = "\\d\\d?";
  private static final String MONTH = "[A-Za-z]{3,9}";
  private static final Pattern FIELD =
      Pattern.compile("(?i)%.|'[^']*'|y+|mon(th)?|mi|m+|d+|hh24|hh12|h+|s+|f+|am/pm|tt|a|x+|z+");

  /** A regular expression for every cell that one of {@link #KNOWN} might read. */
  static final String ANY =
      "((\\d{1,4}[-/.]\\d\\d?[-/.]\\d{1,4}|\\d\\d?[- ]%1$s[- ]\\d{2,4}|%1$s \\d\\d?, \\d{4})"
              .formatted(MONTH)
          + "([T ]\\d\\d?:\\d\\d.{0,24})?)|"
          + CLOCK;

  static final DateLayout ISO_DATE = cast(Kind.DATE, ISO, "DATE", true);

  /** The layouts that are tried. Of those that read as many cells, the first counts. */
  static final List<DateLayout> KNOWN =
      List.of(
          ISO_DATE,
          cast(Kind.TIMESTAMP, ISO + "([T ]" + CLOCK + ")?", "TIMESTAMP", true),
          cast(Kind.TIMESTAMP, ISO + "([T ]" + FINE_CLOCK + ")?", "TIMESTAMP_NS", false),
          cast(Kind.TIMESTAMPTZ, ISO + "[T ]" + CLOCK + ZONE, "TIMESTAMPTZ", true),
          zoned(CLOCK, "TIMESTAMPTZ"),
          zoned(FINE_CLOCK, "TIMESTAMPTZ_NS"),
          cast(Kind.TIME, CLOCK, "TIME", true),
          parsed("%Y-%m-%d"),
          parsed("%Y/%m/%d"),
          parsed("%Y.%m.%d"),
          parsed("%d/%m/%Y"),
          parsed("%m/%d/%Y"),
          parsed("%d/%m/%y"),
          parsed("%m/%d/%y"),
          parsed("%d-%m-%Y"),
          parsed("%m-%d-%Y"),
          parsed("%d.%m.%Y"),
          parsed("%d.%m.%y"),
          parsed("%d %b %Y"),
          parsed("%d-%b-%Y"),
          parsed("%d-%b-%y"),
          parsed("%b %d, %Y"));

  private static DateLayout cast(Kind kind, String regex, String type, boolean standard) {
    return new DateLayout(
        kind, guarded(regex, "TRY_CAST({0} AS " + type + ")"), ISO_FIELDS, standard);
  }

  /** ISO 8601 but for a blank before the offset. */
  private static DateLayout zoned(String clock, String type) {
    String regex = ISO + "[T ]" + clock + "( ?" + ZONE + "| UTC)";
    String closed = "regexp_replace(replace({0}, ' UTC', 'Z'), ' ([Z+-])', '\\1')";
    return new DateLayout(
        Kind.TIMESTAMPTZ,
        guarded(regex, "TRY_CAST(" + closed + " AS " + type + ")"),
        ISO_FIELDS,
        false);
  }

  /** A date in that format, with or without a time of day. */
  private static DateLayout parsed(String format) {
    String regex =
        format
            .replace(".", "\\.")
            .replace("%Y", "\\d{4}")
            .replace("%y", "\\d\\d")
            .replace("%m", SHORT)
            .replace("%d", SHORT)
            .replace("%b", MONTH);
    String formats =
        Stream.of("", " %H:%M", " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p")
            .flatMap(clock -> Stream.of(format + clock, format.replace("%b", "%B") + clock))
            .distinct()
            .map(DuckDbEngine::text)
            .collect(Collectors.joining(", ", "[", "]"));
    return new DateLayout(
        Kind.DATE, guarded(regex + ANY_CLOCK, "try_strptime({0}, " + formats + ")"), format, false);
  }

  private static String guarded(String regex, String sql) {
    // A count such as {4} would be taken for a hole in the template.
    String open = regex.replaceAll("\\{(\\d)}", "{$1,$1}");
    return "CASE WHEN regexp_full_match({0}, '" + open + "') THEN " + sql + " END";
  }

  /**
   * The layouts of a format given as {@code %d/%m/%Y}, {@code dd/MM/yyyy} or {@code DD/MM/YYYY}.
   */
  static List<DateLayout> given(String format) {
    String percent =
        format.contains("%")
            ? format
            : FIELD
                .matcher(format)
                .replaceAll(
                    field ->
                        Matcher.quoteReplacement(
                            specifier(field.group(), format, field.start(), field.end())));
    if (!percent.matches(".*%[yY].*")
        || !percent.matches(".*%-?[mbBj].*")
        || percent.contains("{")) {
      throw FileChoices.invalid(
          "date_format is " + format + "; write it as in dd/MM/yyyy, MM/dd/yyyy HH:mm or %d/%m/%Y");
    }
    if (percent.matches("%[dmbyY]([-/., ]+%[dmbyY])+")) {
      return List.of(parsed(percent));
    }
    Kind kind =
        percent.contains("%z")
            ? Kind.TIMESTAMPTZ
            : percent.matches(".*%-?[HI].*") ? Kind.TIMESTAMP : Kind.DATE;
    String read = "try_strptime({0}, " + DuckDbEngine.text(percent) + ")";
    // With no marks between its fields, a format would read a short number as a date too.
    int digits = percent.replace("%Y", "%y%y").length();
    return List.of(
        new DateLayout(
            kind,
            percent.matches("(%[dmyYHMS])+")
                ? guarded("\\d{" + digits + "," + digits + "}", read)
                : read,
            percent,
            false));
  }

  private static String specifier(String field, String format, int start, int end) {
    String lower = field.toLowerCase(Locale.ROOT);
    boolean inClock = format.startsWith(":", start - 1) || format.startsWith(":", end);
    return switch (lower.charAt(0)) {
      case '\'' -> field.substring(1, field.length() - 1);
      case 'y' -> field.length() == 2 ? "%y" : "%Y";
      case 'd' -> "%d";
      case 'h' -> format.matches("(?i).*( a|am/pm|tt)") ? "%I" : "%H";
      case 's' -> field.length() > 2 ? "%f" : "%S";
      case 'f' -> "%f";
      case 'a', 't' -> "%p";
      case 'x', 'z' -> "%z";
      default ->
          lower.equals("mi") || inClock
              ? "%M"
              : field.length() > 3 ? "%B" : field.length() == 3 ? "%b" : "%m";
    };
  }

  String read(String cell) {
    return reader.replace("{0}", cell);
  }

  /** Takes ISO 8601 too, which is how a sheet's real dates come among those typed as text. */
  DateLayout orIso() {
    return format.equals(ISO_FIELDS) || kind == Kind.TIMESTAMPTZ
        ? this
        : or(KNOWN.get(1).reader, format);
  }

  DateLayout orSerialNumber() {
    String days = "TIMESTAMP '1899-12-30' + to_seconds(round(TRY_CAST({0} AS DOUBLE) * 86400))";
    return or(guarded("[1-9]\\d{0,4}(\\.\\d+)?", days), "");
  }

  private DateLayout or(String other, String fields) {
    return new DateLayout(kind, "coalesce(" + reader + ", " + other + ")", fields, false);
  }

  /** Whether some of its dates are digits alone. */
  boolean readsNumbers() {
    return format.matches("(%[dmyYHMS])*");
  }
}
