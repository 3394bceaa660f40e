package dev.tenon.compiler.lookup;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.number.NumberFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.FreshNames;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.diagnostic.Span;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns tolerances into equalities, so that the engine hashes and does not try every pair. Values
 * are cut into bands of 2.5 times the tolerance. A right row is in its own band, and a left row in
 * the two nearest, which hold all of its partners with room to spare for a float's rounding.
 *
 * <pre>
 * a JOIN b ON ABS(a.x - b.x) &lt;= 2
 *
 * (SELECT *, FLOOR(x / 5 - 0.5) + n band FROM a, (VALUES (0), (1)) steps (n)) a
 *   JOIN (SELECT *, FLOOR(x / 5) band FROM b) b ON a.band = b.band AND ABS(a.x - b.x) &lt;= 2
 * </pre>
 */
record Bands(Extended left, Extended right, Expr on) {
  /** Each tolerance doubles the left rows. */
  private static final int MOST_TOLERANCES = 3;

  private static final double WIDTH = 2.5;

  /** A float is exact to a hundredth of a band this far out. All values beyond share a band. */
  private static final double LAST_BAND = 1e12;

  /** The tolerances that narrow a row's partners down to an interval of one sign. */
  static List<Within> usable(Rule rule) {
    return rule.measures().stream()
        .filter(Within.class::isInstance)
        .map(Within.class::cast)
        .filter(
            each -> !each.isEquality() && (!each.isRelative() || each.bound().doubleValue() < 0.99))
        .limit(MOST_TOLERANCES)
        .toList();
  }

  static Bands of(Rule rule, Side left, Side right, FreshNames aliases) {
    From repeated = left.source();
    List<Expr> leftBands = new ArrayList<>();
    List<Expr> rightBands = new ArrayList<>();
    for (Within within : usable(rule)) {
      From.Source steps = Terms.numbers(aliases.take("steps"), 0, 1);
      repeated = Terms.cross(repeated, steps);
      leftBands.add(
          Terms.plus(
              floor(Terms.minus(inBands(within, within.left()), real(0.5))), steps.range().ref(0)));
      rightBands.add(floor(inBands(within, within.right())));
    }
    if (leftBands.isEmpty()) {
      return new Bands(Extended.of(left.source()), Extended.of(right.source()), rule.condition());
    }
    Extended first = Extended.of(left.source()).plus(repeated, "band", leftBands);
    Extended second = Extended.of(right.source()).plus(right.source(), "band", rightBands);
    List<Expr> terms = new ArrayList<>();
    for (int i = leftBands.size() - 1; i >= 0; i--) {
      terms.add(Terms.equal(first.added(i, SqlType.BIGINT), second.added(i, SqlType.BIGINT)));
    }
    terms.add(first.read(second.read(rule.condition())));
    return new Bands(first, second, Exprs.and(terms));
  }

  /** The value, counted in bands. A percentage is a fixed distance between logarithms. */
  private static Expr inBands(Within within, Expr value) {
    Expr position = Expr.Cast.of(within.position(value), SqlType.DOUBLE);
    double reach = within.bound().doubleValue();
    if (within.isRelative()) {
      Expr logarithm = NumberFunction.LN.call(Terms.plus(Terms.abs(position), real(1e-30)));
      return Terms.times(logarithm, real(1 / (WIDTH * Math.max(1e-9, -Math.log1p(-reach)))));
    }
    Expr bands = Terms.times(position, real(1 / (WIDTH * reach)));
    if (within.countsDays()) {
      return bands;
    }
    List<Expr.When> beyond =
        List.of(
            new Expr.When(Exprs.predicate(Operator.GT, bands, real(LAST_BAND)), real(LAST_BAND)),
            new Expr.When(Exprs.predicate(Operator.LT, bands, real(-LAST_BAND)), real(-LAST_BAND)));
    return new Expr.Case(beyond, bands, SqlType.DOUBLE, value.at());
  }

  private static Expr floor(Expr value) {
    return Expr.Cast.of(NumberFunction.FLOOR.call(value), SqlType.BIGINT);
  }

  private static Expr real(double value) {
    return new Expr.Literal(
        BigDecimal.valueOf(value).round(new MathContext(4)).stripTrailingZeros().toString(),
        SqlType.DOUBLE,
        Span.NONE);
  }
}
