package dev.tenon.compiler.function;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.ValueFeature;
import dev.tenon.compiler.dialect.ValueRules;
import dev.tenon.compiler.plan.DatePart;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Rewriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The kind of number that a call gives in one dialect. It decides whether a later division drops
 * its fraction, and which digits a cast to text writes.
 */
public final class ResultTypes {
  /** A number with no fraction that still does not divide as an integer. */
  public static final SqlType WHOLE = SqlType.of(Kind.DECIMAL, -1, 0);

  private ResultTypes() {}

  public static SqlType of(
      DialectModel dialect, Builtin function, @Nullable DatePart unit, List<Expr> args) {
    SqlType usual = function.definition().result.of(args, unit);
    if (!usual.isNumber()) {
      return usual;
    }
    SqlType own = DialectFunctions.of(dialect).resultType(function, args);
    if (own != null && !(own.kind() == Kind.DECIMAL && usual.kind() == Kind.DECIMAL)) {
      return own.kind() == Kind.DECIMAL && own.scale() == 0 ? WHOLE : own;
    }
    return usual.kind() != Kind.DECIMAL || dialect.values().decimals() == ValueRules.Decimals.FLOATS
        ? usual
        : function.definition().decimalResult(dialect, args, usual);
  }

  /** Whether the call gives an integer if its arguments of unknown type are integers. */
  public static boolean keepsIntegers(DialectModel dialect, Call call) {
    Expr integer = new Expr.Literal("1", SqlType.BIGINT, call.at());
    List<Expr> args = Rewriter.map(call.args(), arg -> arg.type().isUnknown() ? integer : arg);
    return call.function() instanceof Builtin function
        && of(dialect, function, call.unit(), args).isInteger();
  }

  /** The type of a choice among decimals, whose scale may be that of whichever is chosen. */
  public static SqlType chosen(DialectModel dialect, List<Expr> values) {
    return dialect.has(ValueFeature.MIXED_SCALES) && haveSeveralScales(values)
        ? SqlType.DECIMAL
        : ResultType.common(values);
  }

  public static boolean haveSeveralScales(List<Expr> values) {
    return values.stream()
            .map(Expr::type)
            .filter(SqlType::isNumber)
            .map(type -> type.isInteger() ? 0 : type.scale())
            .distinct()
            .count()
        > 1;
  }
}
