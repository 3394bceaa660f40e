package dev.tenon.compiler.function.text;

import static dev.tenon.compiler.function.Constants.operation;
import static dev.tenon.compiler.function.Constants.plus;
import static dev.tenon.compiler.function.text.TextFunction.CONCAT;
import static dev.tenon.compiler.function.text.TextFunction.LENGTH;
import static dev.tenon.compiler.function.text.TextFunction.REPLACE;
import static dev.tenon.compiler.function.text.TextFunction.REVERSE;
import static dev.tenon.compiler.function.text.TextFunction.SPLIT_PART;
import static dev.tenon.compiler.function.text.TextFunction.SPLIT_PART_FROM_END;
import static dev.tenon.compiler.function.text.TextFunction.SPLIT_PART_OR_EMPTY;
import static dev.tenon.compiler.function.text.TextFunction.STRPOS;
import static dev.tenon.compiler.function.text.TextFunction.SUBSTRING;
import static dev.tenon.compiler.function.text.TextFunction.SUBSTRING_FROM;

import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** SPLIT_PART and its kin. */
final class Splitting {
  private static final Pattern PLAIN_PATTERN =
      Pattern.compile("(?:[^\\\\^$.|?*+()\\[\\]{}]|\\\\\\p{Punct})++");

  private Splitting() {}

  static Expr atMatches(CallRenderer out, Call call) {
    String pattern = Constants.text(call.arg(1));
    if (pattern == null || !PLAIN_PATTERN.matcher(pattern).matches()) {
      throw out.refuse("its pattern has to be a constant of plain characters");
    }
    return out.call(
        TextFunction.SPLIT, call.arg(0), Exprs.text(pattern.replaceAll("\\\\(.)", "$1")));
  }

  static Expr all(CallRenderer out, Call call) {
    if (StringUtils.isEmpty(Constants.text(call.arg(1)))) {
      throw out.refuse("the separator has to be a constant that is not empty");
    }
    return out.spell(call);
  }

  /** Engines differ on an empty separator, and on a place that is 0 or negative. */
  static Expr part(CallRenderer out, Call call) {
    List<Expr> args = call.args();
    String separator = Constants.text(args.get(1));
    Long place = Constants.integer(args.get(2));
    if (separator == null || separator.isEmpty() || place == null || place == 0) {
      throw out.refuse("the separator and the place have to be constants, not empty and not 0");
    }
    Expr text = call.arg(0);
    if (place > 0 && out.has(call)) {
      return out.spell(call);
    }
    Expr part = part(out, text, separator, place);
    if (call.is(SPLIT_PART_OR_EMPTY)) {
      return Exprs.coalesce(part, Exprs.text(""));
    }
    if (call.is(SPLIT_PART) || place == 1) {
      return part;
    }
    Expr rest = out.call(REPLACE, text, args.get(1), Exprs.text(""));
    Expr removed = operation(Operator.MINUS, out.call(LENGTH, text), out.call(LENGTH, rest));
    long needed = (Math.abs(place) - 1) * separator.codePointCount(0, separator.length());
    return Exprs.when(Exprs.predicate(Operator.GE, removed, Exprs.integer(needed)), part, null);
  }

  private static Expr part(CallRenderer out, Expr text, String separator, long place) {
    List<Expr> args = List.of(text, Exprs.text(separator), Constants.of(place));
    Call own = (place > 0 ? SPLIT_PART : SPLIT_PART_FROM_END).call(null, args);
    if (out.has(own)) {
      return out.spell(own);
    }
    if (place < 0) {
      // Only a single character is found at the same places from both ends.
      if (separator.length() > 1) {
        throw out.refuse("it counts from the end only with a separator of one character");
      }
      return out.call(REVERSE, part(out, out.call(REVERSE, text), separator, -place));
    }
    if (place > 8) {
      throw out.refuse("it has no SPLIT_PART, and only the first 8 parts are spelt out");
    }
    Expr rest = out.call(CONCAT, text, Exprs.text(separator.repeat((int) place)));
    if (separator.length() > 1 && overlapsItself(separator)) {
      throw out.refuse("it has no SPLIT_PART, and this separator could overlap itself");
    }
    for (int i = 1; i < place; i++) {
      Expr next = out.call(STRPOS, rest, args.get(1));
      rest =
          out.call(
              SUBSTRING_FROM, rest, plus(next, separator.codePointCount(0, separator.length())));
    }
    Expr length = plus(out.call(STRPOS, rest, args.get(1)), -1);
    return out.call(SUBSTRING, rest, Exprs.integer(1), length);
  }

  private static boolean overlapsItself(String separator) {
    return IntStream.range(1, separator.length())
        .anyMatch(at -> separator.startsWith(separator.substring(at)));
  }
}
