package dev.tenon.compiler.function.read;

import static dev.tenon.compiler.function.text.TextFunction.CONCAT;
import static dev.tenon.compiler.function.text.TextFunction.LPAD;
import static dev.tenon.compiler.function.text.TextFunction.LTRIM_CHARS;
import static dev.tenon.compiler.function.text.TextFunction.RTRIM_CHARS;
import static dev.tenon.compiler.function.text.TextFunction.SUBSTRING;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.number.NumberFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.diagnostic.Span;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** A number in one of Oracle's formats, such as {@code FM$9,990.00}. */
final class NumberFormats {
  /** FM, the currency, the digits that may be blank, those that may not, and the fraction's. */
  private static final Pattern FORMAT =
      Pattern.compile("(FM)?(\\$?)((?:9[9,]*)?)((?:0[09,]*)?)(?:\\.([09]*))?");

  private static final int LONGEST = 30;

  private NumberFormats() {}

  static Expr text(Expr value, Expr format, Span at) {
    String written = Objects.toString(Constants.text(format), "").toUpperCase(Locale.ROOT);
    Matcher parts = FORMAT.matcher(written.replace('G', ',').replace('D', '.'));
    if (!parts.matches()
        || written.length() > LONGEST
        || (parts.group(3) + parts.group(4)).isEmpty()) {
      throw ParaphraseStep.refuse("the format has to be a constant of FM $ 9 0 , and .", at);
    }
    boolean fills = parts.group(1) == null;
    String whole = parts.group(3) + parts.group(4);
    String fraction = parts.group(5);
    int scale = StringUtils.length(fraction);
    int shownScale =
        fills ? scale : StringUtils.stripEnd(Objects.toString(fraction, ""), "9").length();
    int blank =
        parts.group(4).isEmpty() && fraction == null ? whole.length() - 1 : parts.group(3).length();
    if (!fills && fraction != null && shownScale == 0 && blank == whole.length()) {
      throw ParaphraseStep.refuse("give the format a 0 before or after its point", at);
    }
    int count = whole.replace(",", "").length();
    ParaphraseBody.checkRepeats(List.of(value), whole.length(), at);
    // With a 1 before them, the digits have their leading zeros and fixed places.
    Expr size = NumberFunction.ROUND_TO.call(NumberFunction.ABS.call(value), Exprs.integer(scale));
    Expr limit = ParaphraseStep.number(BigDecimal.TEN.pow(count));
    SqlType exact = SqlType.of(SqlType.Kind.DECIMAL, Digits.MOST, scale);
    Expr digits =
        Expr.Cast.of(
            Expr.Cast.of(
                Constants.operation(Operator.PLUS, Expr.Cast.of(size, exact), limit), exact),
            SqlType.VARCHAR);
    List<Expr> text = new ArrayList<>();
    text.add(
        Exprs.when(
            Exprs.predicate(Operator.LT, value, Exprs.integer(0)),
            Exprs.text("-" + parts.group(2)),
            Exprs.text(parts.group(2))));
    if (blank > 0) {
      text.add(
          LTRIM_CHARS.call(CONCAT.call(null, groups(digits, whole, 0, blank)), Exprs.text("0,")));
    }
    text.addAll(groups(digits, whole, blank, whole.length()));
    if (fraction != null) {
      text.add(Exprs.text("."));
      text.add(part(digits, count + 3, shownScale));
    }
    if (shownScale < scale) {
      text.add(
          RTRIM_CHARS.call(
              part(digits, count + 3 + shownScale, scale - shownScale), Exprs.text("0")));
    }
    int width = written.length() - (fills ? 0 : 2) + 1;
    Expr joined = CONCAT.call(null, text);
    return Exprs.when(
        Exprs.predicate(Operator.GE, size, limit),
        Exprs.text("#".repeat(width)),
        fills ? LPAD.call(joined, Exprs.integer(width), Exprs.text(" ")) : joined);
  }

  /** The runs of digits and the commas that a stretch of the format stands for. */
  private static List<Expr> groups(Expr digits, String format, int from, int to) {
    List<Expr> parts = new ArrayList<>();
    for (Matcher run = Pattern.compile(",|[09]+").matcher(format).region(from, to); run.find(); ) {
      int start = format.substring(0, run.start()).replace(",", "").length() + 2;
      parts.add(
          run.group().equals(",") ? Exprs.text(",") : part(digits, start, run.group().length()));
    }
    return parts;
  }

  private static Expr part(Expr digits, int start, int length) {
    return SUBSTRING.call(digits, Exprs.integer(start), Exprs.integer(length));
  }
}
