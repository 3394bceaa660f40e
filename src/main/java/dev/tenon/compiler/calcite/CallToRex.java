package dev.tenon.compiler.calcite;

import static dev.tenon.compiler.function.conditional.ConditionalFunction.IFNULL;
import static dev.tenon.compiler.function.conditional.ConditionalFunction.NULLIF;
import static dev.tenon.compiler.function.number.NumberFunction.DIVIDE;
import static dev.tenon.compiler.function.number.NumberFunction.DIVIDE_BY_TYPE;
import static dev.tenon.compiler.function.number.NumberFunction.INT_DIVIDE;
import static dev.tenon.compiler.function.text.TextFunction.LIKE;
import static dev.tenon.compiler.function.time.TimeFunction.EXTRACT;

import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Function;
import java.util.List;
import org.apache.calcite.avatica.util.TimeUnitRange;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Gives each call Calcite's operator of the same meaning, or else an opaque one. */
final class CallToRex {
  private static final RexBuilder REX = Setup.REX;

  private CallToRex() {}

  static RexNode scalar(Expr.Call call, List<RexNode> args) {
    RexNode stock = call.isKnown() ? stock(call, args) : null;
    return stock != null ? stock : Opaque.call(call, args);
  }

  private static @Nullable RexNode stock(Expr.Call call, List<RexNode> args) {

    RelDataType type = RelTypes.toRel(call.type());
    TimeUnitRange part = call.is(EXTRACT) ? SharedFunctions.DATE_PARTS.get(call.unit()) : null;
    if (part != null) {
      return REX.makeCall(SqlStdOperatorTable.EXTRACT, REX.makeFlag(part), args.get(0));
    }
    boolean numbers = args.stream().allMatch(arg -> SqlTypeUtil.isNumeric(arg.getType()));
    boolean integers = args.stream().allMatch(arg -> SqlTypeUtil.isIntType(arg.getType()));
    // Calcite divides two integers as integers.
    if ((call.is(DIVIDE_BY_TYPE) && numbers)
        || (call.is(INT_DIVIDE) && integers)
        || (call.is(DIVIDE) && numbers && !integers)) {
      return REX.makeCall(SqlStdOperatorTable.DIVIDE, args);
    }
    if (call.is(IFNULL)) {
      return REX.makeCall(type, SqlStdOperatorTable.COALESCE, args);
    }
    if (call.is(NULLIF) && call.arg(0) instanceof Expr.ColumnRef) {
      RelDataType orNull = RelTypes.nullable(args.get(0).getType());
      RexNode equal = REX.makeCall(SqlStdOperatorTable.EQUALS, args);
      return REX.makeCall(
          orNull,
          SqlStdOperatorTable.CASE,
          List.of(equal, REX.makeNullLiteral(orNull), args.get(0)));
    }
    // In some dialects a backslash in a pattern is an escape.
    boolean mayEscape =
        call.is(LIKE)
            && !(call.arg(1) instanceof Expr.Literal pattern
                && !String.valueOf(pattern.value()).contains("\\"));
    return mayEscape ? null : shared(call.function(), type, args);
  }

  private static @Nullable RexNode shared(Function function, RelDataType type, List<RexNode> args) {
    SqlOperator operator = SharedFunctions.operator(function, args.size());
    if (operator == null || operator.isAggregator()) {
      return null;
    }
    // Calcite's rule for a result's type may fail on operands that its validator would refuse.
    boolean inferable =
        !args.isEmpty() && args.stream().allMatch(arg -> SqlTypeUtil.isNumeric(arg.getType()));
    return inferable && SqlTypeUtil.isNumeric(type)
        ? REX.makeCall(operator, args)
        : REX.makeCall(type, operator, args);
  }

  static SqlAggFunction folding(Expr.Call call, List<RelDataType> operands) {
    return SharedFunctions.operator(call.function(), operands.size())
            instanceof SqlAggFunction function
        ? function
        : Opaque.folding(call);
  }
}
