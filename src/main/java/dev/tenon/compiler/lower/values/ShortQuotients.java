package dev.tenon.compiler.lower.values;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.ValueRules.QuotientDigits;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.function.cast.Literals;
import dev.tenon.compiler.function.number.NumberFunction;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.Literal;
import dev.tenon.compiler.plan.Expr.OutputRef;
import dev.tenon.compiler.plan.Expr.Subquery;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.PlanErrors;
import dev.tenon.compiler.plan.Query;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.Span;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Rounds a quotient of exact numbers where the source keeps only a few of its digits. MariaDB's 1 /
 * 3 is 0.3333, though further arithmetic sees 0.333333333.
 *
 * <pre>{@code
 *    WHERE n / 3 = 0.3333
 * => WHERE ROUND(n * 1.0 / 3, 4) = 0.3333
 * }</pre>
 */
public final class ShortQuotients extends ColumnFacts<DecimalDigits.Digits> {
  static final Set<Function> QUOTIENTS =
      Set.of(
          NumberFunction.DIVIDE,
          NumberFunction.DIVIDE_OR_NULL,
          NumberFunction.DIVIDE_OR_ZERO,
          NumberFunction.DIVIDE_BY_TYPE,
          NumberFunction.DIVIDE_BY_TYPE_OR_NULL,
          AggregateFunction.AVG);
  private static final int UNKNOWN = -1;
  private static final int WORD = 9;

  private final TargetContext target;
  private final QuotientDigits rule;
  private final DecimalDigits digits;

  /** Whether the value being rewritten goes into more arithmetic. */
  private boolean isOperand;

  private ShortQuotients(TargetContext target) {
    this.target = target;
    this.rule = target.source().values().quotientDigits();
    this.digits = new DecimalDigits(rule, this);
  }

  public static Query apply(Query query, TargetContext target) {
    QuotientDigits rule = target.source().values().quotientDigits();
    return rule == QuotientDigits.MANY || target.isHome()
        ? query
        : new ShortQuotients(target).query(query);
  }

  /** Whether it divides or averages numbers that may be exact, and keeps the fraction. */
  public static boolean isQuotient(Expr value) {
    return value instanceof Call call
        && QUOTIENTS.contains(call.function())
        && (call.type().kind() == Kind.DECIMAL || call.type().isUnknown());
  }

  @Override
  DecimalDigits.@Nullable Digits fact(List<Expr> values) {
    return digits.widest(values);
  }

  @Override
  public Query query(Query query) {
    boolean outer = isOperand;
    isOperand = false;
    Query rewritten = super.query(query);
    isOperand = outer;
    return rewritten;
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public Expr expr(Expr written) {
    if (written instanceof OutputRef) {
      return super.expr(written);
    }
    boolean hides = rule == QuotientDigits.FOUR_MORE;
    if (hides
        && written instanceof Call round
        && isRounding(round)
        && isQuotient(round.arg(0))
        && scale(round) >= 0
        && scale(round) < WORD) {
      // The hidden digits are enough to round as the whole quotient does.
      return round.withArgs(List.of(operandsOf(round.arg(0)), round.arg(1)));
    }
    boolean wasOperand = isOperand;
    isOperand = hides && written.type().isNumber();
    Expr expr = super.expr(written);
    isOperand = wasOperand;
    boolean divides = isQuotient(written);
    int scale = divides || expr != written ? scale(written) : UNKNOWN;
    if (divides
        && scale == UNKNOWN
        && written.type().isUnknown()
        && !target.options().assumesTypes()
        && (rule == QuotientDigits.FOUR_MORE || rule == QuotientDigits.BY_DIVISOR)) {
      throw PlanErrors.needsType(
              written,
              target.purpose("a quotient with the digits that " + target.source() + " keeps"),
              "")
          .fixedBy(Setting.ASSUME_TYPES.any());
    }
    if (scale == UNKNOWN
        || scale >= Literals.FLOAT_DIGITS
        || written.type().kind() != Kind.DECIMAL) {
      return expr;
    }
    if (!divides) {
      boolean hasHidden = hides && hasHiddenDigits(written);
      return !hasHidden
          ? expr
          : wasOperand ? withUnknownScale(expr) : rounded(withUnknownScale(expr), scale);
    }
    if (hides && wasOperand) {
      int kept = hiddenDigits((Call) written);
      return kept >= Literals.FLOAT_DIGITS ? expr : cut(expr, kept, NumberFunction.TRUNC::call);
    }
    if (rule == QuotientDigits.BY_PRECISION_CUT) {
      return cut(expr, scale, NumberFunction.TRUNC::call);
    }
    return rule == QuotientDigits.BY_DIVISOR && !((Call) written).is(AggregateFunction.AVG)
        ? cut(expr, scale, ShortQuotients::halfDown)
        : rounded(expr, scale);
  }

  private Expr operandsOf(Expr quotient) {
    boolean outer = isOperand;
    isOperand = true;
    Expr rewritten = super.expr(quotient);
    isOperand = outer;
    return rewritten;
  }

  static boolean isRounding(Call call) {
    return call.is(NumberFunction.ROUND_TO) || call.is(NumberFunction.ROUND_FLOATS_TO_EVEN_TO);
  }

  private static boolean hasHiddenDigits(Expr value) {
    return isQuotient(value)
        || (value.type().kind() == Kind.DECIMAL
            && !(value instanceof Subquery)
            && !hasOwnScale(value)
            && Exprs.operands(value).stream().anyMatch(ShortQuotients::hasHiddenDigits));
  }

  private static boolean hasOwnScale(Expr value) {
    return value.type().isInteger() || value.type().scale() >= 0;
  }

  private static Expr withUnknownScale(Expr value) {
    return value instanceof Call call ? call.withType(SqlType.DECIMAL) : value;
  }

  private int scale(Expr value) {
    DecimalDigits.Digits found = digits.of(value);
    return found == null ? UNKNOWN : found.scale();
  }

  /** MariaDB works in words of nine digits, and drops what is past the last one that it needs. */
  private int hiddenDigits(Call quotient) {
    int words = 0;
    int needed = 4;
    for (Expr operand : quotient.args()) {
      int scale = hasHiddenDigits(operand) ? Literals.FLOAT_DIGITS : scale(operand);
      words += (scale + WORD - 1) / WORD;
      needed += scale;
    }
    return WORD * Math.max(words, (needed + WORD - 1) / WORD);
  }

  private static Expr rounded(Expr value, int scale) {
    return NumberFunction.ROUND_TO
        .call(value, Exprs.integer(scale))
        .withType(SqlType.of(Kind.DECIMAL, -1, scale));
  }

  private static Expr cut(Expr value, int scale, UnaryOperator<Expr> toWhole) {
    Expr whole =
        toWhole.apply(
            Constants.operation(Operator.TIMES, value, decimal(BigDecimal.TEN.pow(scale) + ".0")));
    return rounded(
        NumberFunction.DIVIDE.call(whole, decimal(BigDecimal.TEN.pow(scale) + ".0")), scale);
  }

  private static Expr halfDown(Expr value) {
    Expr size =
        NumberFunction.CEIL.call(
            Constants.operation(Operator.MINUS, NumberFunction.ABS.call(value), decimal("0.5")));
    return Constants.operation(Operator.TIMES, NumberFunction.SIGN.call(value), size);
  }

  private static Expr decimal(String text) {
    return new Literal(text, SqlType.DECIMAL, Span.NONE);
  }
}
