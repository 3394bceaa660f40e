package dev.tenon.compiler.lower.values;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.dialect.ValueRules;
import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.DialectFunctions;
import dev.tenon.compiler.function.cast.Literals;
import dev.tenon.compiler.function.number.NumberFunction;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Expr.Literal;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Expr.OutputRef;
import dev.tenon.compiler.plan.Expr.Spelled;
import dev.tenon.compiler.plan.Expr.Subquery;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.OutputValues;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Query.SetKind;
import dev.tenon.compiler.plan.Query.SetOperation;
import dev.tenon.compiler.plan.Sameness;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.Window;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Takes the error off a quotient of decimals that the target works out in floats, wherever its last
 * digit could decide more than itself: 0.35 / 0.05 is 6.999999999999999 there.
 *
 * <pre>{@code
 *    FLOOR(x / 0.05)
 * => FLOOR(CAST(PRINTF('%.15g', x / 0.05) AS DOUBLE))
 * }</pre>
 */
public final class FloatQuotients extends ColumnFacts<Boolean> {
  private static final Set<Function> TO_WHOLE =
      Set.of(
          NumberFunction.FLOOR,
          NumberFunction.CEIL,
          NumberFunction.TRUNC,
          NumberFunction.ROUND,
          NumberFunction.ROUND_FLOATS_TO_EVEN);
  private static final Set<Function> TO_DIGITS =
      Set.of(NumberFunction.ROUND_TO, NumberFunction.ROUND_FLOATS_TO_EVEN_TO);
  private static final Set<Function> REMAINDERS =
      Set.of(NumberFunction.MOD, NumberFunction.MOD_OR_NULL);
  private static final Set<Function> WHOLE_QUOTIENTS =
      Set.of(NumberFunction.INT_DIVIDE, NumberFunction.INT_DIVIDE_OR_NULL);

  private static final int WHOLE_DIGITS = 18;

  private final TargetContext target;
  private final boolean onlyFloats;
  private final IdentityHashMap<Expr, Boolean> inexact = new IdentityHashMap<>();

  /**
   * The inexact values that rows are grouped, matched or ranked by. Each copy of one has to stay
   * the same.
   */
  private final Set<Expr> keys = new HashSet<>();

  private boolean comparesRows;

  private FloatQuotients(TargetContext target) {
    this.target = target;
    this.onlyFloats = target.dialect().values().decimals() == ValueRules.Decimals.FLOATS;
  }

  public static Query apply(Query query, TargetContext target) {
    boolean needed =
        DialectFunctions.of(target.dialect()).spelling(NumberFunction.FIFTEEN_DIGITS, null) != null
            && !target.isHome()
            && target.source().values().decimals() != ValueRules.Decimals.FLOATS;
    return needed ? new FloatQuotients(target).query(query) : query;
  }

  @Override
  @Nullable Boolean fact(List<Expr> values) {
    return values.stream().anyMatch(this::isInexact) ? true : null;
  }

  @Override
  public Query query(Query query) {
    boolean outer = comparesRows;
    comparesRows |=
        query instanceof SetOperation set && !(set.all() && set.kind() == SetKind.UNION);
    Query rewritten = super.query(query);
    comparesRows = outer;
    return rewritten;
  }

  @Override
  protected Query select(Select select) {
    // The facts of its inputs tell which of its values are inexact.
    Select withInputs = select.from() == null ? select : select.withFrom(from(select.from()));
    if (select.distinct() || comparesRows) {
      select
          .items()
          .forEach(
              item -> {
                if (item instanceof Item single) {
                  noteKey(single.expr());
                }
              });
    }
    if (select.grouping() != null) {
      select.grouping().keys().forEach(this::noteKey);
    }
    if (select.limit() != null) {
      select.orderBy().forEach(key -> noteKey(key.expr()));
    }
    boolean outer = comparesRows;
    comparesRows = false;
    Select rewritten = clauses(withInputs.withFrom(null)).withFrom(withInputs.from());
    comparesRows = outer;
    return rewritten;
  }

  @Override
  protected Window window(Window window) {
    window.partitionBy().forEach(this::noteKey);
    window.orderBy().forEach(key -> noteKey(key.expr()));
    return super.window(window);
  }

  private void noteKey(Expr key) {
    if (isInexact(Exprs.value(key))) {
      keys.add(Sameness.key(key));
    }
  }

  @Override
  public Expr expr(Expr written) {
    if (written instanceof Call call && call.modifiers().distinct()) {
      call.args().forEach(this::noteKey);
    }
    if (written instanceof Subquery in && in.operand() != null) {
      noteKey(in.operand());
      OutputValues.at(in.query(), 0).forEach(this::noteKey);
    }
    Expr expr = exactly(written);
    return !keys.isEmpty()
            && !(written instanceof OutputRef)
            && isInexact(written)
            && keys.contains(Sameness.key(written))
        ? cleaned(expr)
        : expr;
  }

  private Expr exactly(Expr written) {
    Expr expr = super.expr(written);
    if (written instanceof Operation test
        && test.op().comparesValues()
        && test.args().stream().anyMatch(this::isInexact)) {
      List<Expr> args = new ArrayList<>(((Operation) expr).args());
      for (int i = 0; i < args.size(); i++) {
        args.set(i, isInexact(test.arg(i)) ? cleaned(args.get(i)) : args.get(i));
      }
      return test.withArgs(args);
    }
    if (written instanceof Expr.Cast before
        && expr instanceof Expr.Cast cast
        && (isInexact(before.arg())
            || (onlyFloats
                && !cast.orNull()
                && before.arg().type().isUnknown()
                && cast.type().scale() > 0))
        && isExactType(cast.type())) {
      return cast.withArg(
          cast.type().scale() > 0
              ? rounded(cast.arg(), cast.type().scale(), NumberFunction.ROUND::call)
              : cleaned(cast.arg()));
    }
    return written instanceof Call before && expr instanceof Call call && !call.args().isEmpty()
        ? call(call, isInexact(before.arg(0)))
        : expr;
  }

  private Expr call(Call call, boolean ofInexact) {
    Function function = call.function();
    if (ofInexact && TO_WHOLE.contains(function)) {
      return call.withArgs(List.of(cleaned(call.arg(0))));
    }
    Long digits = TO_DIGITS.contains(function) ? Constants.integer(call.arg(1)) : null;
    if (digits != null
        && digits >= 0
        && digits < Literals.FLOAT_DIGITS
        && (ofInexact || (onlyFloats && call.arg(0).type().isUnknown() && digits > 0))) {
      Builtin whole =
          call.is(NumberFunction.ROUND_TO)
              ? NumberFunction.ROUND
              : NumberFunction.ROUND_FLOATS_TO_EVEN;
      return exact(
          rounded(call.arg(0), digits.intValue(), whole::call), call.type(), digits.intValue());
    }
    if ((REMAINDERS.contains(function)
            ? !onlyFloats && !ofInexact
            : !WHOLE_QUOTIENTS.contains(function))
        || call.args().stream()
            .noneMatch(arg -> arg.type().kind() == Kind.DECIMAL && arg.type().scale() != 0)
        || call.args().stream().anyMatch(arg -> arg.type().isFloat())) {
      return call;
    }
    Expr quotient = cleaned(NumberFunction.DIVIDE_OR_NULL.call(null, call.args()));
    Expr whole = NumberFunction.TRUNC.call(quotient);
    if (WHOLE_QUOTIENTS.contains(function)) {
      return Expr.Cast.of(whole, SqlType.BIGINT);
    }
    Expr rest =
        Constants.operation(
            Operator.MINUS,
            call.arg(0),
            cleaned(Constants.operation(Operator.TIMES, call.arg(1), whole)));
    int scale =
        SqlType.DECIMAL.withFraction(call.arg(0).type(), call.arg(1).type(), Math::max).scale();
    return scale < 0
        ? rest
        : NumberFunction.ROUND_TO
            .call(rest, Exprs.integer(scale))
            .withType(SqlType.of(Kind.DECIMAL, -1, scale));
  }

  private static Expr rounded(Expr value, int digits, UnaryOperator<Expr> toWhole) {
    if (digits == 0) {
      return toWhole.apply(cleaned(value));
    }
    Expr unit = new Literal("1e" + digits, SqlType.DOUBLE, Span.NONE);
    Expr shifted =
        new Operation(
            Operator.TIMES,
            List.of(value, unit),
            value.type().isUnknown() ? value.type() : SqlType.DECIMAL,
            value.at());
    return NumberFunction.DIVIDE_FLOATS.call(toWhole.apply(cleaned(shifted)), unit);
  }

  /** A rounded value as a decimal again, where the target has them. */
  private Expr exact(Expr value, SqlType type, int digits) {
    ValueRules rules = target.dialect().values();
    // Such a target would round a product with the widest decimal to make room.
    boolean needsRoom = rules.quotientDigits() == ValueRules.QuotientDigits.BY_PRECISION;
    int precision = needsRoom ? WHOLE_DIGITS + digits : rules.maxDigits();
    return onlyFloats
        ? Spelled.of(
            Template.UNCHANGED,
            type.isUnknown() ? type : SqlType.of(Kind.DECIMAL, -1, digits),
            value)
        : Expr.Cast.of(value, SqlType.of(Kind.DECIMAL, precision, digits));
  }

  private static Expr cleaned(Expr value) {
    return value instanceof Call call && call.is(NumberFunction.FIFTEEN_DIGITS)
        ? value
        : NumberFunction.FIFTEEN_DIGITS.call(value);
  }

  private static boolean isExactType(SqlType type) {
    return type.isNumber() && !type.isFloat();
  }

  /** Whether the source may hold the value exactly, where the target has a float near it. */
  private boolean isInexact(Expr value) {
    if (value.type().kind() != Kind.DECIMAL && !value.type().isUnknown()) {
      return false;
    }
    if (value instanceof ColumnRef ref) {
      return factOf(ref) != null;
    }
    Boolean known = inexact.get(value);
    if (known == null) {
      known =
          ShortQuotients.isQuotient(value)
              || (!isRounded(value) && Exprs.operands(value).stream().anyMatch(this::isInexact));
      inexact.put(value, known);
    }
    return known;
  }

  private static boolean isRounded(Expr value) {
    return value instanceof Expr.Cast
        || (value instanceof Call call
            && (TO_WHOLE.contains(call.function()) || TO_DIGITS.contains(call.function())));
  }
}
