package dev.tenon.compiler.lower.values;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.ValueRules.QuotientDigits;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.function.conditional.ConditionalFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import java.math.BigDecimal;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Works out how many digits a source gives an exact number, which for a quotient is its own rule.
 */
final class DecimalDigits {
  /** All of a number's digits, and those after its point. */
  record Digits(int precision, int scale) {
    int whole() {
      return precision - scale;
    }
  }

  private static final int MOST = 38;
  private static final int FEWEST_KEPT = 6;

  private final QuotientDigits rule;
  private final ColumnFacts<Digits> columns;
  private final IdentityHashMap<Expr, Optional<Digits>> known = new IdentityHashMap<>();

  DecimalDigits(QuotientDigits rule, ColumnFacts<Digits> columns) {
    this.rule = rule;
    this.columns = columns;
  }

  /** Null for a float, and where a type does not say. */
  @Nullable Digits of(Expr value) {
    Optional<Digits> digits = known.get(value);
    if (digits == null) {
      digits = Optional.ofNullable(find(value));
      known.put(value, digits);
    }
    return digits.orElse(null);
  }

  /** The digits that hold any of the values. */
  @Nullable Digits widest(List<Expr> values) {
    int whole = 0;
    int scale = 0;
    for (Expr value : values) {
      Digits digits = of(value);
      if (digits == null) {
        return null;
      }
      whole = Math.max(whole, digits.whole());
      scale = Math.max(scale, digits.scale());
    }
    return values.isEmpty() ? null : new Digits(whole + scale, scale);
  }

  private @Nullable Digits find(Expr value) {
    SqlType type = value.type();
    BigDecimal constant = Constants.number(value);
    if (constant != null && !(type.isInteger() && rule == QuotientDigits.BY_DIVISOR)) {
      return new Digits(Math.max(constant.precision(), constant.scale()), constant.scale());
    }
    if (type.kind() != Kind.DECIMAL) {
      return switch (type.kind()) {
        case NULL -> new Digits(0, 0);
        case TINYINT -> new Digits(3, 0);
        case SMALLINT -> new Digits(5, 0);
        case INTEGER -> new Digits(10, 0);
        case BIGINT -> new Digits(20, 0);
        default -> null;
      };
    }
    if (value instanceof ColumnRef ref && columns.isCalculated(ref)) {
      return columns.factOf(ref);
    }
    if (value instanceof ColumnRef || value instanceof Expr.Cast) {
      return type.precision() < 0 ? null : new Digits(type.precision(), Math.max(0, type.scale()));
    }
    List<Expr> operands = Exprs.operands(value);
    Digits widest = widest(operands);
    return widest == null || isFloat(value, operands) ? null : calculated(value, operands, widest);
  }

  /** Whether the source works it out in floats, though none of its operands is one. */
  private boolean isFloat(Expr value, List<Expr> operands) {
    return rule == QuotientDigits.NINE
        ? operands.stream()
            .allMatch(operand -> operand.type().isInteger() || Constants.number(operand) != null)
        : rule == QuotientDigits.BY_PRECISION
            && ShortQuotients.isQuotient(value)
            && operands.stream().allMatch(operand -> operand.type().isInteger());
  }

  private @Nullable Digits calculated(Expr value, List<Expr> operands, Digits widest) {
    Digits first = Objects.requireNonNull(of(operands.get(0)));
    Digits last = Objects.requireNonNull(of(operands.get(operands.size() - 1)));
    if (ShortQuotients.isQuotient(value)) {
      return operands.size() == 1 ? average(first) : quotient(first, last);
    }
    if (Exprs.is(value, Operator.TIMES)) {
      return fitted(
          first.precision() + last.precision() + (rule == QuotientDigits.BY_DIVISOR ? 0 : 1),
          first.scale() + last.scale());
    }
    if (Exprs.is(value, Operator.PLUS) || Exprs.is(value, Operator.MINUS)) {
      return fitted(widest.precision() + 1, widest.scale());
    }
    if (value instanceof Call call && call.is(AggregateFunction.SUM)) {
      return new Digits(
          rule == QuotientDigits.BY_PRECISION_CUT ? MOST : Math.min(MOST, first.precision() + 10),
          first.scale());
    }
    if (value instanceof Call call && ShortQuotients.isRounding(call)) {
      Long digits = Constants.integer(call.arg(1));
      int scale =
          digits == null
              ? -1
              : (int)
                  Math.max(
                      0,
                      rule == QuotientDigits.FOUR_MORE ? digits : Math.min(digits, first.scale()));
      return scale < 0 ? null : new Digits(first.whole() + scale + 1, scale);
    }
    if (value instanceof Call call && call.is(ConditionalFunction.NULLIF)) {
      return first;
    }
    return value.type().scale() < 0
        ? widest
        : new Digits(widest.whole() + value.type().scale(), value.type().scale());
  }

  private @Nullable Digits quotient(Digits dividend, Digits divisor) {
    int scale =
        switch (rule) {
          case FOUR_MORE -> dividend.scale() + 4;
          case SIX_MORE -> Math.max(dividend.scale(), Math.min(dividend.scale() + 6, 12));
          case NINE -> Math.max(dividend.scale(), divisor.scale()) > 9 ? MOST : 9;
          case BY_DIVISOR -> dividend.scale() - divisor.scale() + 2 * divisor.precision();
          case BY_PRECISION, BY_PRECISION_CUT ->
              Math.max(FEWEST_KEPT, dividend.scale() + divisor.precision() + 1);
          case MANY -> MOST;
        };
    return fitted(dividend.whole() + divisor.scale() + scale, scale);
  }

  private @Nullable Digits average(Digits value) {
    return switch (rule) {
      case BY_DIVISOR -> new Digits(value.precision() + 10, value.scale() + 10);
      case BY_PRECISION -> new Digits(Math.min(MOST, value.precision() + 4), value.scale() + 4);
      case BY_PRECISION_CUT -> new Digits(MOST, Math.max(FEWEST_KEPT, value.scale()));
      default -> quotient(value, new Digits(20, 0));
    };
  }

  /** Past 38 digits, some sources give up those after the point. */
  private Digits fitted(int precision, int scale) {
    boolean limited =
        rule == QuotientDigits.BY_PRECISION || rule == QuotientDigits.BY_PRECISION_CUT;
    return limited && precision > MOST
        ? new Digits(MOST, Math.max(MOST - (precision - scale), Math.min(scale, FEWEST_KEPT)))
        : new Digits(precision, scale);
  }
}
