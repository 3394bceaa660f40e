package dev.tenon.compiler.function;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.diagnostic.Span;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads intervals. One of a whole number of one unit is a call of {@code interval.UNIT}. */
final class Intervals {
  private static final SqlType TYPE = SqlType.of(SqlType.Kind.INTERVAL);
  private static final Pattern AMOUNT = Pattern.compile(" *([+-]?\\d{1,12}) *([A-Za-z]*) *");
  private static final Pattern WITH_PRECISION = Pattern.compile("[A-Za-z0-9_ (),]+");

  private Intervals() {}

  static Expr read(DialectModel source, List<Expr> args, Span at) {
    Expr amount = args.get(0);
    String unitWord = args.size() > 1 ? Objects.toString(Constants.text(args.get(1)), "") : "";
    if (!unitWord.isEmpty() && !WITH_PRECISION.matcher(unitWord).matches()) {
      return Functions.unknown(source, "interval", args, Expr.Modifiers.NONE, at);
    }
    String suffix = unitWord.isEmpty() ? "" : " " + unitWord.toUpperCase(Locale.ROOT);
    String text = Constants.text(amount);
    Matcher parts = AMOUNT.matcher(text == null ? "" : text);
    Unit unit = null;
    Template written = null;
    if (parts.matches() && parts.group(2).isEmpty() != unitWord.isEmpty()) {
      unit = Unit.of(parts.group(2) + unitWord);
      if (unit != null && unit.isLength()) {
        amount = Constants.of(Long.parseLong(parts.group(1)));
        written = new Written().text("INTERVAL '" + text + "'" + suffix).build(true);
      }
    } else if (text == null && isWhole(amount)) {
      unit = Unit.of(unitWord);
    }
    if (written == null) {
      written = withAmount(amount, suffix);
    }
    return unit == null || !unit.isLength()
        ? Functions.homeOnly(source, "this interval", written, List.of(amount), TYPE, at)
        : Functions.known(source, "interval." + unit.word(), written, List.of(amount), TYPE, at);
  }

  /** Some dialects take only a constant without brackets, and others only a constant at all. */
  private static Template withAmount(Expr amount, String suffix) {
    Long constant = Constants.integer(amount);
    boolean inBrackets = amount.at().isKnown() && precededByBracket(amount.at());
    Written out = new Written().text(inBrackets ? "INTERVAL (" : "INTERVAL ");
    if (constant == null) {
      out.hole(0);
    } else {
      out.text(constant.toString());
    }
    return out.text(inBrackets ? ")" + suffix : suffix).build(true);
  }

  private static boolean precededByBracket(Span at) {
    String text = at.source().text();
    int before = at.start() - 1;
    while (before >= 0 && Character.isWhitespace(text.charAt(before))) {
      before--;
    }
    return text.startsWith("(", before) || text.startsWith("(", at.start());
  }

  private static boolean isWhole(Expr amount) {
    return amount.type().isInteger() || amount.type().isUnknown();
  }

  /** The unit of an interval that Tenon understands; null for anything else. */
  static @Nullable Unit unitOf(Expr expr) {
    return expr instanceof Expr.Call call && call.function().name().startsWith("interval.")
        ? Signature.unit(call.function().name())
        : null;
  }

  /** How the source wrote the interval. Hole 0, if it has one, is the amount. */
  static Template written(Expr interval) {
    return Objects.requireNonNull(((Expr.Call) interval).function().written());
  }

  /** Reads {@code n * INTERVAL '1' DAY} as n days; null if the product is anything else. */
  static @Nullable Expr product(DialectModel source, Expr left, Expr right, Span at) {
    boolean intervalFirst = unitOf(left) != null;
    Expr interval = intervalFirst ? left : right;
    Expr factor = intervalFirst ? right : left;
    if (unitOf(interval) == null || !isWhole(factor) || !written(interval).holes().isEmpty()) {
      return null;
    }
    Expr.Call call = (Expr.Call) interval;
    if (!Long.valueOf(1).equals(Constants.integer(call.args().get(0)))) {
      return null;
    }
    String words = written(interval).texts().get(0);
    String times = " " + Operator.TIMES.symbol() + " ";
    Template written =
        Template.around(
            intervalFirst ? List.of(words + times, "") : List.of("", times + words), false);
    return Functions.known(source, call.function().name(), written, List.of(factor), TYPE, at);
  }
}
