package dev.tenon.compiler.function.aggregate;

import static dev.tenon.compiler.function.aggregate.AggregateFunction.ARRAY_AGG;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.COVAR_POP;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.MAX_BY;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.QUANTILE;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.QUANTILE_OVER;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.STDDEV_POP;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.CallFeature;
import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.cast.Casts;
import dev.tenon.compiler.function.nested.NestedFunction;
import dev.tenon.compiler.function.number.NumberFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.Modifiers;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Window;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Correlation, percentiles, and the value at an extreme. */
final class Statistics {
  /** A percentile of decimals keeps three more digits than they have, on the engine with fewest. */
  private static final int FRACTION_DIGITS = 3;

  private Statistics() {}

  /** For a target whose own function gives NaN or an error where one side does not vary. */
  static Expr correlation(CallRenderer out, Call call) {
    Expr x = call.arg(0);
    Expr y = call.arg(1);
    Expr spread =
        Constants.operation(
            Operator.TIMES,
            out.spell(STDDEV_POP, Exprs.when(Exprs.isNotNull(y), x, null)),
            out.spell(STDDEV_POP, Exprs.when(Exprs.isNotNull(x), y, null)));
    return out.call(NumberFunction.DIVIDE_OR_NULL, out.spell(COVAR_POP, x, y), spread);
  }

  /** {@code PERCENTILE_CONT(fraction) WITHIN GROUP (ORDER BY value)}. */
  static Expr withinGroup(CallRenderer out, Call call) {
    List<SortKey> keys = out.modifiers().orderBy();
    BigDecimal fraction = Constants.number(call.arg(0));
    if (keys.isEmpty() || fraction == null) {
      throw out.refuse("it needs a constant fraction, and WITHIN GROUP");
    }
    SortKey key = keys.get(keys.size() - 1);
    BigDecimal below = key.descending() ? BigDecimal.ONE.subtract(fraction) : fraction;
    return quantile(out, key.expr(), below);
  }

  /** Keeps a fraction as its digits, which some targets would otherwise be given as text. */
  static Expr plainFraction(CallRenderer out, Call call) {
    return call.withArgs(
        Rewriter.map(
            call.args(),
            arg ->
                arg instanceof Expr.Literal digits && Constants.number(arg) != null
                    ? new Expr.Literal(digits.value(), SqlType.DOUBLE, arg.at())
                    : arg));
  }

  static Expr quantile(CallRenderer out, Call call) {
    return quantile(
        out,
        call.arg(0),
        call.args().size() == 1 ? new BigDecimal("0.5") : Constants.number(call.arg(1)));
  }

  private static Expr quantile(CallRenderer out, Expr value, @Nullable BigDecimal fraction) {
    SqlType type = value.type();
    boolean mayBeCut =
        out.source().has(CallFeature.QUANTILES_KEEP_TYPE) && !type.isInteger() && !type.isFloat();
    if (mayBeCut && type.isUnknown()) {
      throw out.needsType(value);
    }
    if (mayBeCut || !(type.isNumber() || type.isUnknown())) {
      throw out.refuse(
          "engines find different values between two of type "
              + type.kind()
              + "; cast it to DOUBLE");
    }
    Window over = out.modifiers().over();
    if (fraction == null
        || fraction.stripTrailingZeros().scale() > FRACTION_DIGITS
        || out.modifiers().distinct()
        || (over != null && (!over.orderBy().isEmpty() || over.frame() != null))) {
      throw out.refuse(
          "it is translated for a constant fraction of up to three digits, over a whole group or partition");
    }
    return out.spell(
        over == null ? QUANTILE : QUANTILE_OVER,
        type.isFloat() ? value : Casts.plain(out, value, SqlType.DOUBLE),
        new Expr.Literal(fraction.toPlainString(), SqlType.DOUBLE, out.at()));
  }

  /** The first of the values in their keys' order, for a target that can collect them so. */
  static Expr atExtreme(CallRenderer out, Call call) {
    Modifiers given = out.modifiers();
    if (given.over() != null || given.distinct() || !given.orderBy().isEmpty()) {
      throw out.refuse("it is translated as a plain aggregate");
    }
    if (out.has(call)) {
      return out.spell(call);
    }
    if (!Clauses.takesFilter(out)
        || !out.has(NestedFunction.ELEMENT)
        || out.target().text().fromExactOrder() != null) {
      throw out.missing((Builtin) call.function(), List.of());
    }
    List<Expr> conditions = new ArrayList<>(Exprs.conjuncts(given.filter()));
    conditions.add(Exprs.isNotNull(call.arg(0)));
    boolean descending = call.is(MAX_BY);
    SortKey key =
        new SortKey(call.arg(0), descending, out.target().values().nullOrder().isFirst(descending));
    Modifiers ordered =
        new Modifiers(false, Exprs.and(conditions), List.of(key), false, false, null);
    return out.spell(
        NestedFunction.ELEMENT, out.with(ordered).spell(ARRAY_AGG, call.arg(1)), Exprs.integer(1));
  }
}
