package dev.tenon.compiler.lookup;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.number.NumberFunction;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.plan.Comparisons;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.math.Fraction;

/** Two texts for which 1 - edits / the longer length is at least so much. */
public record Similar(Expr left, Expr right, BigDecimal least) implements Closeness {
  /** A file's cells count as they are written, even where they are numbers. */
  public static Similar of(Expr left, Expr right, BigDecimal least) {
    return new Similar(asWritten(left), asWritten(right), least);
  }

  /** Refuses a value that is not text. */
  public static void check(Expr value) {
    SqlType type = value.type();
    if (!type.isText() && !type.isUnknown() && type.kind() != SqlType.Kind.NULL && !isCell(value)) {
      throw new TenonException(
          ErrorCode.TYPE_MISMATCH,
          "similar needs text, and %s is %s; use within, or make it VARCHAR with select"
              .formatted(Comparisons.describe(value), type),
          value.at());
    }
  }

  private static boolean isCell(Expr value) {
    return Walks.any(
        value, part -> part instanceof Expr.ColumnRef ref && ref.column().form() != null);
  }

  private static Expr asWritten(Expr value) {
    return isCell(value) ? Expr.Cast.of(value, SqlType.VARCHAR) : value;
  }

  /** In whole numbers. The lengths are compared first, which is cheap and rules most pairs out. */
  @Override
  public Expr condition() {
    if (isEquality()) {
      return Terms.equal(left, right);
    }
    Expr one = TextFunction.LENGTH.call(left);
    Expr other = TextFunction.LENGTH.call(right);
    Expr budget = budget(one, other);
    return Terms.and(
        Terms.atMost(Terms.times(Terms.abs(Terms.minus(one, other)), costOfEdit()), budget),
        Terms.atMost(Terms.times(distance(), costOfEdit()), budget));
  }

  /** How many edits apart two texts of those lengths may be. */
  Expr mostEdits(Expr length, Expr otherLength) {
    return NumberFunction.INT_DIVIDE.call(budget(length, otherLength), costOfEdit());
  }

  /** The share of a text that may be edited, as a fraction in its lowest terms. */
  private Fraction share() {
    BigDecimal share = BigDecimal.ONE.subtract(least);
    return Fraction.getReducedFraction(
        share.unscaledValue().intValueExact(), BigInteger.TEN.pow(share.scale()).intValueExact());
  }

  private Expr budget(Expr length, Expr otherLength) {
    Expr longer =
        Exprs.when(Exprs.predicate(Operator.GT, length, otherLength), length, otherLength);
    return share().getNumerator() == 1
        ? longer
        : Terms.times(longer, factor(share().getNumerator()));
  }

  private Expr costOfEdit() {
    return factor(share().getDenominator());
  }

  /** A large one could overflow an INTEGER. */
  private static Expr factor(int number) {
    return number > 100
        ? Expr.Cast.of(Exprs.integer(number), SqlType.BIGINT)
        : Exprs.integer(number);
  }

  @Override
  public Expr distance() {
    return isEquality() ? Exprs.integer(0) : TextFunction.EDITS_BETWEEN.call(left, right);
  }

  private boolean isEquality() {
    return least.compareTo(BigDecimal.ONE) == 0;
  }

  @Override
  public Closeness reading(UnaryOperator<Expr> change) {
    return new Similar(change.apply(left), change.apply(right), least);
  }

  @Override
  public String setting() {
    return "similar: " + least.toPlainString();
  }
}
