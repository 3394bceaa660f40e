package dev.tenon.compiler.function.read;

import static dev.tenon.compiler.function.Constants.operation;
import static dev.tenon.compiler.function.Constants.plus;
import static dev.tenon.compiler.function.text.TextFunction.LENGTH;
import static dev.tenon.compiler.function.text.TextFunction.REVERSE;
import static dev.tenon.compiler.function.text.TextFunction.STRPOS;
import static dev.tenon.compiler.function.text.TextFunction.SUBSTRING_FROM;

import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.conditional.ConditionalFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.diagnostic.Span;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** The place of the nth occurrence of some text, as Oracle's INSTR finds it; 0 if there is none. */
final class Occurrences {
  /** Each further one doubles the SQL. */
  private static final int MOST = 5;

  private Occurrences() {}

  static Expr place(Expr text, Expr sought, Expr start, Expr occurrence, Span at) {
    Long n = Constants.integer(occurrence);
    if (n == null || n < 1 || n > MOST) {
      throw ParaphraseStep.refuse("the occurrence has to be a constant from 1 to " + MOST, at);
    }
    ParaphraseBody.checkRepeats(List.of(text, sought, start), 4 << n, at);
    Expr zero = Exprs.integer(0);
    Long from = Constants.integer(start);
    if (from != null) {
      return from > 0
          ? forward(text, sought, start, n)
          : from < 0 ? backward(text, sought, start, n) : zero;
    }
    return ParaphraseStep.choice(
        List.of(
            Exprs.predicate(Operator.GT, start, zero), forward(text, sought, start, n),
            Exprs.predicate(Operator.LT, start, zero), backward(text, sought, start, n),
            Exprs.predicate(Operator.EQ, start, zero), zero),
        at);
  }

  private static Expr forward(Expr text, Expr sought, Expr start, long n) {
    Expr zero = Exprs.integer(0);
    Expr rest =
        Long.valueOf(1).equals(Constants.integer(start)) ? text : SUBSTRING_FROM.call(text, start);
    for (int passed = 1; passed < n; passed++) {
      // Once it is not found, the whole rest stays, and it is not found again.
      rest = SUBSTRING_FROM.call(rest, plus(STRPOS.call(rest, sought), 1));
    }
    Expr found = STRPOS.call(rest, sought);
    if (rest.equals(text)) {
      return found;
    }
    Expr before = operation(Operator.MINUS, LENGTH.call(text), LENGTH.call(rest));
    return Exprs.when(
        Exprs.predicate(Operator.EQ, found, zero), zero, operation(Operator.PLUS, before, found));
  }

  private static Expr backward(Expr text, Expr sought, Expr start, long n) {
    Expr zero = Exprs.integer(0);
    String constant = Constants.text(sought);
    Expr length =
        constant == null
            ? LENGTH.call(sought)
            : Exprs.integer(constant.codePointCount(0, constant.length()));
    Expr reversed =
        constant == null ? REVERSE.call(sought) : Exprs.text(StringUtils.reverse(constant));
    Long back = Constants.integer(start);
    Expr from =
        back != null && constant != null
            ? Exprs.integer(Math.max(1, 1 - back - constant.codePointCount(0, constant.length())))
            : ConditionalFunction.GREATEST.call(
                Exprs.integer(1),
                operation(Operator.MINUS, plus(Constants.negate(start), 1), length));
    Expr found = forward(REVERSE.call(text), reversed, from, n);
    Expr last = operation(Operator.MINUS, plus(LENGTH.call(text), 2), length);
    return Exprs.when(
        Exprs.predicate(Operator.EQ, found, zero), zero, operation(Operator.MINUS, last, found));
  }
}
