package dev.tenon.compiler.lower.values;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.Workaround;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Walks;
import java.util.List;

/**
 * Gives a sum of decimals room for the fraction of the values that it shares a type with. DuckDB's
 * sum has all 38 digits, and the others would be rounded to fit it.
 *
 * <pre>{@code
 *    COALESCE(SUM(tenths), 0.25)
 * => COALESCE(CAST(SUM(tenths) AS DECIMAL(38, 2)), 0.25)
 * }</pre>
 */
public final class WideDecimals extends CommonType {
  private final int maxDigits;

  private WideDecimals(int maxDigits) {
    this.maxDigits = maxDigits;
  }

  public static Query apply(Query query, TargetContext target) {
    return target.has(Workaround.WIDE_DECIMALS_LOSE_DIGITS) && !target.isHome()
        ? new WideDecimals(target.dialect().values().maxDigits()).query(query)
        : query;
  }

  @Override
  boolean converts(SqlType type, List<SqlType> among) {
    return type.kind() == Kind.DECIMAL && type.scale() >= 0 && scale(among) > type.scale();
  }

  @Override
  boolean compareAsTheyAre(List<Expr> operands) {
    return true;
  }

  @Override
  Expr converted(Expr value, List<SqlType> among) {
    return Walks.any(value, this::mayBeWide)
        ? Expr.Cast.of(value, SqlType.of(Kind.DECIMAL, maxDigits, scale(among)))
        : value;
  }

  /** A column with no stated precision was calculated in a subquery, perhaps as a sum. */
  private boolean mayBeWide(Expr part) {
    int precision = part.type().precision();
    return (part instanceof Expr.Call call && call.is(AggregateFunction.SUM))
        || (part.type().kind() == Kind.DECIMAL
            && (precision >= maxDigits || (precision < 0 && part instanceof Expr.ColumnRef)));
  }

  private static int scale(List<SqlType> types) {
    return types.stream()
        .filter(type -> type.kind() == Kind.DECIMAL)
        .mapToInt(SqlType::scale)
        .max()
        .orElse(0);
  }
}
