package dev.tenon.compiler.lower.values;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.ValueRules;
import dev.tenon.compiler.dialect.Workaround;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Walks;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a sum a float where the source's function gives a float and the target's a decimal. As a
 * decimal, the sum would round the values that it shares a type with; see {@link WideDecimals}.
 *
 * <pre>{@code
 *    SUM(ROUND(fee))
 * => SUM(CAST(ROUND(fee) AS DOUBLE))
 * }</pre>
 */
public final class SumsOfFloats extends ColumnFacts<Boolean> {
  private SumsOfFloats() {}

  public static Query apply(Query query, TargetContext target) {
    return target.has(Workaround.WIDE_DECIMALS_LOSE_DIGITS)
            && target.source().values().decimals() == ValueRules.Decimals.FLOATS
        ? new SumsOfFloats().query(query)
        : query;
  }

  @Override
  @Nullable Boolean fact(List<Expr> values) {
    return values.stream().anyMatch(this::mayStayDecimal) ? true : null;
  }

  @Override
  public Expr expr(Expr written) {
    Expr expr = super.expr(written);
    return expr instanceof Call sum && sum.is(AggregateFunction.SUM) && mayStayDecimal(sum.arg(0))
        ? sum.withArgs(List.of(Expr.Cast.of(sum.arg(0), SqlType.DOUBLE)))
        : expr;
  }

  private boolean mayStayDecimal(Expr value) {
    return isFloat(value.type())
        && Walks.any(
            value,
            part -> part instanceof ColumnRef ref ? factOf(ref) != null : isFloatOfDecimal(part));
  }

  /** In such a source, a decimal has a scale only as a column or a constant gives it one. */
  private static boolean isFloat(SqlType type) {
    return type.isFloat() || (type.kind() == Kind.DECIMAL && type.scale() < 0);
  }

  private static boolean isFloatOfDecimal(Expr value) {
    return value instanceof Call call
        && isFloat(call.type())
        && !ShortQuotients.QUOTIENTS.contains(call.function())
        && call.args().stream().anyMatch(arg -> arg.type().kind() == Kind.DECIMAL);
  }
}
