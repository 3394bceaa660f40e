package dev.tenon.compiler.function.text;

import static dev.tenon.compiler.function.Constants.operation;
import static dev.tenon.compiler.function.Constants.plus;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.COUNT;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.COUNT_ROWS;
import static dev.tenon.compiler.function.number.NumberFunction.ABS;
import static dev.tenon.compiler.function.text.TextFunction.CONCAT;
import static dev.tenon.compiler.function.text.TextFunction.LEFT;
import static dev.tenon.compiler.function.text.TextFunction.LEFT_OR_DROP;
import static dev.tenon.compiler.function.text.TextFunction.LENGTH;
import static dev.tenon.compiler.function.text.TextFunction.LPAD;
import static dev.tenon.compiler.function.text.TextFunction.RIGHT;
import static dev.tenon.compiler.function.text.TextFunction.RIGHT_OR_DROP;
import static dev.tenon.compiler.function.text.TextFunction.STRPOS;
import static dev.tenon.compiler.function.text.TextFunction.SUBSTRING;
import static dev.tenon.compiler.function.text.TextFunction.SUBSTRING_ANY;
import static dev.tenon.compiler.function.text.TextFunction.SUBSTRING_FROM;
import static dev.tenon.compiler.function.text.TextFunction.SUBSTRING_FROM_ANY;

import dev.tenon.compiler.dialect.CallRules;
import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.read.CallPatterns;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Operator;
import java.util.List;
import java.util.Set;

/**
 * Parts of text. Engines agree on a start of 1 or more and a length that is not negative. Any other
 * call is brought within those bounds by its source's {@link CallRules.Substring rule}.
 */
final class Substrings {
  private static final Set<Function> NEVER_NEGATIVE =
      Set.of(LENGTH, STRPOS, ABS, COUNT, COUNT_ROWS);

  /** The widest padding that is written out as a constant. */
  private static final int MOST_PADDING = 1000;

  private Substrings() {}

  /** A call whose start or length may lie outside those bounds is another function. */
  static Expr refined(Call call) {
    boolean inText = least(call.arg(1)) >= 1 && (call.args().size() < 3 || least(call.arg(2)) >= 0);
    return inText
        ? call
        : call.withFunction(call.is(SUBSTRING) ? SUBSTRING_ANY : SUBSTRING_FROM_ANY);
  }

  /** A bound that the value never falls below. */
  private static long least(Expr expr) {
    Long constant = Constants.integer(expr);
    if (constant != null) {
      return constant;
    }
    if (expr instanceof Expr.Call call && NEVER_NEGATIVE.contains(call.function())) {
      return 0;
    }
    if (expr instanceof Expr.Operation sum && sum.op() == Operator.PLUS) {
      long left = least(sum.arg(0));
      long right = least(sum.arg(1));
      return Math.min(left, right) < 0 ? Integer.MIN_VALUE : Math.min(left + right, 1);
    }
    return Integer.MIN_VALUE;
  }

  static Expr anyStart(CallRenderer out, Call call) {
    List<Expr> args = call.args();
    if (args.stream().skip(1).anyMatch(arg -> arg.type().isText() || arg.type().isFloat())) {
      throw out.refuse("the start and the length have to be integers");
    }
    TextFunction plain = args.size() == 2 ? SUBSTRING_FROM : SUBSTRING;
    CallRules.Substring rule = out.source().calls().substring();
    if (rule == out.target().calls().substring() && CallPatterns.isPlainCall(out.target(), plain)) {
      return out.spell(plain, args);
    }
    Expr text = args.get(0);
    Expr start = args.get(1);
    Expr size = out.call(LENGTH, text);
    Expr fromEnd = operation(Operator.PLUS, plus(size, 1), start);
    Expr pastEnd = plus(size, 1);
    // Where the part starts, counted from 1. It may lie before the text.
    Expr from =
        switch (rule) {
          case CLIPS -> start;
          case WRAPS -> bySign(start, fromEnd, start);
          case WRAPS_FROM_ONE -> bySign(start, fromEnd, Exprs.integer(1));
          case WRAPS_OR_START -> bySign(start, atLeast(fromEnd, 1), Exprs.integer(1));
          case WRAPS_OR_ONE -> bySign(start, below(fromEnd, 1, pastEnd), Exprs.integer(1));
          case WRAPS_OR_EMPTY -> bySign(start, below(fromEnd, 1, pastEnd), pastEnd);
        };
    if (args.size() == 2) {
      return out.spell(plain, text, atLeast(from, 1));
    }
    Expr length = args.get(2);
    if (rule == CallRules.Substring.WRAPS && least(length) < 0) {
      from = add(from, bySign(length, length, Exprs.integer(0), Exprs.integer(0)));
      length = out.call(ABS, length);
    }
    boolean inText = least(from) >= 1 || !rule.mayStartBefore();
    Expr clipped =
        inText ? length : add(length, bySign(plus(from, -1), plus(from, -1), zero(), zero()));
    return out.spell(plain, text, inText ? from : atLeast(from, 1), atLeast(clipped, 0));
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
  static Expr end(CallRenderer out, Call call) {
    boolean left = call.is(LEFT) || call.is(LEFT_OR_DROP);
    TextFunction dropping = left ? LEFT_OR_DROP : RIGHT_OR_DROP;
    Expr text = call.arg(0);
    Expr count = call.arg(1);
    List<Function> alike =
        least(count) >= 0 ? List.of(left ? LEFT : RIGHT, dropping) : List.of(call.function());
    for (Function same : alike) {
      if (out.has(call.withFunction(same))) {
        return out.spell(call.withFunction(same));
      }
    }
    if (call.is(dropping)) {
      count = below(count, 0, add(out.call(LENGTH, text), count));
    }
    count = atLeast(count, 0);
    return left ? out.call(SUBSTRING, text, Exprs.integer(1), count) : right(out, text, count);
  }

  static Expr right(CallRenderer out, Expr text, Expr count) {
    Expr from = operation(Operator.MINUS, plus(out.call(LENGTH, text), 1), count);
    return out.call(SUBSTRING_FROM, text, atLeast(from, 1));
  }

  /** Engines differ on an empty filler and on a negative width. */
  static Expr pad(CallRenderer out, Call call) {
    List<Expr> args = call.args();
    String filler = Constants.text(args.get(2));
    if (filler == null || filler.isEmpty()) {
      throw out.refuse("the filler has to be a constant that is not empty");
    }
    Long width = Constants.integer(args.get(1));
    if (out.has(call) || width == null || width < 0 || width > MOST_PADDING) {
      return out.spell(
          (Builtin) call.function(), args.get(0), atLeast(args.get(1), 0), args.get(2));
    }
    Expr one = Exprs.integer(1);
    Expr kept = out.call(SUBSTRING, args.get(0), one, args.get(1));
    Expr gap = operation(Operator.MINUS, args.get(1), out.call(LENGTH, kept));
    Expr padding = out.call(SUBSTRING, Exprs.text(filler.repeat(width.intValue())), one, gap);
    return out.call(CONCAT, call.is(LPAD) ? List.of(padding, kept) : List.of(kept, padding));
  }
}
