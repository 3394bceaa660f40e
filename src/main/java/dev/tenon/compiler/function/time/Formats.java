package dev.tenon.compiler.function.time;

import static dev.tenon.compiler.function.time.TimeFunction.FORMAT_MOMENT;
import static dev.tenon.compiler.function.time.TimeFunction.PARSE_TIMESTAMP;
import static dev.tenon.compiler.function.time.TimeFunction.UTC_TO_ZONE;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.CallRules.DateFormat;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import java.util.List;
import java.util.Objects;

/** Date formats and zone names, as far as engines read them alike. */
final class Formats {
  private static final String SEPARATORS = "-/:. ";
  private static final int YEAR_MONTH_DAY = 0b111;

  private Formats() {}

  /** The style's year, month, day, hour, minute and second. */
  private static List<String> fields(DateFormat style) {
    return switch (style) {
      case SQL -> List.of("YYYY", "MM", "DD", "HH24", "MI", "SS");
      case JAVA -> List.of("yyyy", "MM", "dd", "HH", "mm", "ss");
      case STRFTIME -> List.of("%Y", "%m", "%d", "%H", "%M", "%S");
      case MYSQL -> List.of("%Y", "%m", "%d", "%H", "%i", "%s");
    };
  }

  static Expr format(CallRenderer out, Call call) {
    return out.spell(FORMAT_MOMENT, Dates.moment(out, call.arg(0)), restyled(out, call.arg(1), 0));
  }

  static Expr parse(CallRenderer out, Call call) {
    return out.spell(PARSE_TIMESTAMP, call.arg(0), restyled(out, call.arg(1), YEAR_MONTH_DAY));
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

  /**
   * The source's format in the target's style; {@code needed} has a bit for each field it needs.
   */
  private static Expr restyled(CallRenderer out, Expr format, int needed) {
    String text = Objects.toString(Constants.text(format), "");
    DateFormat style = out.source().calls().dateFormat();
    List<String> from = fields(style);
    List<String> to = fields(out.target().calls().dateFormat());
    StringBuilder written = new StringBuilder();
    int found = 0;
    int at = 0;
    while (at < text.length()) {
      int field = fieldAt(text, at, from, style == DateFormat.SQL);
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
      throw out.refuse(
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
