package dev.tenon.compiler.function;

import static dev.tenon.compiler.function.Constants.operation;
import static dev.tenon.compiler.function.Constants.plus;

import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Parts of text. Engines agree on a start of 1 or more and a length that is not negative. Any other
 * call is brought within those bounds by its source's rule, which for {@code SUBSTRING('abcde',
 * start, 4)} gives:
 *
 * <pre>
 * start            0     -2   -7
 * clips            abc   a    ''
 * wraps            abc   de   ab     and a negative length reads backwards
 * wraps-from-one   abcd  de   ab
 * wraps-or-empty   ''    de   ''
 * wraps-or-start   abcd  de   abcd
 * wraps-or-one     abcd  de   ''
 * </pre>
 */
final class Substrings {
  private static final Set<String> NEVER_NEGATIVE = Set.of("length", "strpos", "abs", "count");

  /** The widest padding that is written out as a constant. */
  private static final int MOST_PADDING = 1000;

  private Substrings() {}

  /** Whether the start and the length are sure to be ones on which engines agree. */
  static boolean staysInText(List<Expr> args) {
    return least(args.get(1)) >= 1 && (args.size() < 3 || least(args.get(2)) >= 0);
  }

  /** A bound that the value never falls below. */
  private static long least(Expr expr) {
    Long constant = Constants.integer(expr);
    if (constant != null) {
      return constant;
    }
    if (expr instanceof Expr.Call call && NEVER_NEGATIVE.contains(call.function().name())) {
      return 0;
    }
    if (expr instanceof Expr.Operation sum && sum.op() == Operator.PLUS) {
      long left = least(sum.arg(0));
      long right = least(sum.arg(1));
      return Math.min(left, right) < 0 ? Integer.MIN_VALUE : Math.min(left + right, 1);
    }
    return Integer.MIN_VALUE;
  }

  static @Nullable Expr rule(Site site, String name, List<Expr> args) {
    return switch (name) {
      case "substring", "substring_from" -> site.entry(name, onText(site, args));
      case "substring_any", "substring_from_any" -> anyStart(site, onText(site, args));
      case "left", "right", "left_or_drop", "right_or_drop" -> end(site, name, onText(site, args));
      case "lpad", "rpad" -> pad(site, name, onText(site, args));
      case "split_part", "split_part_or_null", "split_part_or_empty" -> split(site, name, args);
      case "strpos" -> site.entry(name, Texts.asTexts(site, args));
      case "contains" ->
          site.has(name, args)
              ? site.entry(name, Texts.asTexts(site, args))
              : Exprs.predicate(Operator.GT, site.call("strpos", args), Exprs.integer(0));
      case "starts_with", "ends_with" -> {
        if (site.has(name, args)) {
          yield null;
        }
        Expr length = site.call("length", args.get(1));
        Expr end =
            name.equals("starts_with")
                ? site.call("substring", args.get(0), Exprs.integer(1), length)
                : right(site, args.get(0), length);
        yield Exprs.predicate(Operator.EQ, end, args.get(1));
      }
      default -> null;
    };
  }

  private static List<Expr> onText(Site site, List<Expr> args) {
    List<Expr> converted = new ArrayList<>(args);
    converted.set(0, Texts.asText(site, args.get(0)));
    converted.replaceAll(arg -> Arithmetic.count(site, arg));
    return converted;
  }

  private static Expr anyStart(Site site, List<Expr> args) {
    if (args.stream().skip(1).anyMatch(arg -> arg.type().isText() || arg.type().isFloat())) {
      throw site.refuse("the start and the length have to be integers");
    }
    String plain = args.size() == 2 ? "substring_from" : "substring";
    if (site.agreesOn(Habit.SUBSTRING) && site.isPlainCall(plain)) {
      return site.entry(plain, args);
    }
    String rule = site.sourceHabit(Habit.SUBSTRING);
    Expr text = args.get(0);
    Expr start = args.get(1);
    Expr size = site.call("length", text);
    Expr fromEnd = operation(Operator.PLUS, plus(size, 1), start);
    Expr pastEnd = plus(size, 1);
    // Where the part starts, counted from 1. It may lie before the text.
    Expr from =
        switch (rule) {
          case "clips" -> start;
          case "wraps" -> bySign(start, fromEnd, start);
          case "wraps-from-one" -> bySign(start, fromEnd, Exprs.integer(1));
          case "wraps-or-start" -> bySign(start, atLeast(fromEnd, 1), Exprs.integer(1));
          case "wraps-or-one" -> bySign(start, below(fromEnd, 1, pastEnd), Exprs.integer(1));
          default -> bySign(start, below(fromEnd, 1, pastEnd), pastEnd);
        };
    if (args.size() == 2) {
      return site.entry(plain, text, atLeast(from, 1));
    }
    Expr length = args.get(2);
    if (rule.equals("wraps") && least(length) < 0) {
      from = add(from, bySign(length, length, Exprs.integer(0), Exprs.integer(0)));
      length = site.call("abs", length);
    }
    boolean inText = least(from) >= 1 || rule.startsWith("wraps-or");
    Expr clipped =
        inText ? length : add(length, bySign(plus(from, -1), plus(from, -1), zero(), zero()));
    return site.entry(plain, text, inText ? from : atLeast(from, 1), atLeast(clipped, 0));
  }

  private static Expr zero() {
    return Exprs.integer(0);
  }

  private static Expr add(Expr left, Expr right) {
    Long constant = Constants.integer(right);
    return constant == null ? operation(Operator.PLUS, left, right) : plus(left, constant);
  }

  private static Expr bySign(Expr value, Expr ifNegative, Expr ifZero) {
    return bySign(value, ifNegative, ifZero, value);
  }

  /** One of three values by the sign of another; NULL if that is NULL. */
  private static Expr bySign(Expr value, Expr ifNegative, Expr ifZero, Expr ifPositive) {
    Long constant = Constants.integer(value);
    if (constant != null) {
      return constant < 0 ? ifNegative : constant == 0 ? ifZero : ifPositive;
    }
    return new Expr.Case(
        List.of(
            new Expr.When(Exprs.predicate(Operator.GT, value, zero()), ifPositive),
            new Expr.When(Exprs.predicate(Operator.LT, value, zero()), ifNegative),
            new Expr.When(Exprs.predicate(Operator.EQ, value, zero()), ifZero)),
        null,
        ifPositive.type(),
        value.at());
  }

  private static Expr atLeast(Expr value, long bound) {
    return below(value, bound, Exprs.integer(bound));
  }

  /** The value, or another if it is below the bound. */
  private static Expr below(Expr value, long bound, Expr instead) {
    if (least(value) >= bound) {
      return value;
    }
    return Constants.integer(value) != null
        ? instead
        : Exprs.when(Exprs.predicate(Operator.LT, value, Exprs.integer(bound)), instead, value);
  }

  /** LEFT and RIGHT. A negative count gives nothing or, with {@code _or_drop}, all but so many. */
  private static Expr end(Site site, String name, List<Expr> args) {
    boolean left = name.startsWith("left");
    String plain = left ? "left" : "right";
    Expr text = args.get(0);
    Expr count = args.get(1);
    for (String same : least(count) >= 0 ? List.of(plain, plain + "_or_drop") : List.of(name)) {
      if (site.has(same, args)) {
        return site.entry(same, args);
      }
    }
    if (name.endsWith("_or_drop")) {
      count = below(count, 0, add(site.call("length", text), count));
    }
    count = atLeast(count, 0);
    return left ? site.call("substring", text, Exprs.integer(1), count) : right(site, text, count);
  }

  private static Expr right(Site site, Expr text, Expr count) {
    Expr from = operation(Operator.MINUS, plus(site.call("length", text), 1), count);
    return site.call("substring_from", text, atLeast(from, 1));
  }

  /** Engines differ on an empty filler and on a negative width. */
  private static Expr pad(Site site, String name, List<Expr> args) {
    String filler = Constants.text(args.get(2));
    if (filler == null || filler.isEmpty()) {
      throw site.refuse("the filler has to be a constant that is not empty");
    }
    Long width = Constants.integer(args.get(1));
    if (site.has(name, args) || width == null || width < 0 || width > MOST_PADDING) {
      return site.entry(name, args.get(0), atLeast(args.get(1), 0), args.get(2));
    }
    Expr one = Exprs.integer(1);
    Expr kept = site.call("substring", args.get(0), one, args.get(1));
    Expr gap = operation(Operator.MINUS, args.get(1), site.call("length", kept));
    Expr padding = site.call("substring", Exprs.text(filler.repeat(width.intValue())), one, gap);
    return site.call(
        "concat", name.equals("lpad") ? List.of(padding, kept) : List.of(kept, padding));
  }

  /** Engines differ on an empty separator, and on a place that is 0 or negative. */
  private static Expr split(Site site, String name, List<Expr> args) {
    String separator = Constants.text(args.get(1));
    Long place = Constants.integer(args.get(2));
    if (separator == null || separator.isEmpty() || place == null || place == 0) {
      throw site.refuse("the separator and the place have to be constants, not empty and not 0");
    }
    Expr text = Texts.asText(site, args.get(0));
    List<Expr> converted = List.of(text, args.get(1), args.get(2));
    if (place > 0 && site.has(name, converted)) {
      return site.entry(name, converted);
    }
    Expr part = part(site, text, separator, place);
    if (name.equals("split_part_or_empty")) {
      return Exprs.coalesce(part, Exprs.text(""));
    }
    if (name.equals("split_part") || place == 1) {
      return part;
    }
    Expr rest = site.call("replace", text, args.get(1), Exprs.text(""));
    Expr removed = operation(Operator.MINUS, site.call("length", text), site.call("length", rest));
    long needed = (Math.abs(place) - 1) * separator.codePointCount(0, separator.length());
    return Exprs.when(Exprs.predicate(Operator.GE, removed, Exprs.integer(needed)), part, null);
  }

  private static Expr part(Site site, Expr text, String separator, long place) {
    List<Expr> args = List.of(text, Exprs.text(separator), Constants.of(place));
    String name = place > 0 ? "split_part" : "split_part_from_end";
    if (site.has(name, args)) {
      return site.entry(name, args);
    }
    if (place < 0) {
      // Only a single character is found at the same places from both ends.
      if (separator.length() > 1) {
        throw site.refuse("it counts from the end only with a separator of one character");
      }
      return site.call("reverse", part(site, site.call("reverse", text), separator, -place));
    }
    if (place > 8) {
      throw site.refuse("it has no SPLIT_PART, and only the first 8 parts are spelt out");
    }
    Expr rest = site.call("concat", text, Exprs.text(separator.repeat((int) place)));
    if (separator.length() > 1 && overlapsItself(separator)) {
      throw site.refuse("it has no SPLIT_PART, and this separator could overlap itself");
    }
    for (int i = 1; i < place; i++) {
      Expr next = site.call("strpos", rest, args.get(1));
      rest =
          site.call(
              "substring_from", rest, plus(next, separator.codePointCount(0, separator.length())));
    }
    Expr length = plus(site.call("strpos", rest, args.get(1)), -1);
    return site.call("substring", rest, Exprs.integer(1), length);
  }

  private static boolean overlapsItself(String separator) {
    return IntStream.range(1, separator.length())
        .anyMatch(at -> separator.startsWith(separator.substring(at)));
  }
}
