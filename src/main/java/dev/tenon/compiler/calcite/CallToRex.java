package dev.tenon.compiler.calcite;

import dev.tenon.compiler.plan.Expr;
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
    RexNode stock = call.function().known() ? stock(call, args) : null;
    return stock != null ? stock : Opaque.call(call.function(), call.type(), args);
  }

  private static @Nullable RexNode stock(Expr.Call call, List<RexNode> args) {
    String name = call.function().name();
    RelDataType type = RelTypes.toRel(call.type());
    TimeUnitRange part = SharedFunctions.DATE_PARTS.get(name);
    if (part != null) {
      return REX.makeCall(SqlStdOperatorTable.EXTRACT, REX.makeFlag(part), args.get(0));
    }
    boolean numbers = args.stream().allMatch(arg -> SqlTypeUtil.isNumeric(arg.getType()));
    boolean integers = args.stream().allMatch(arg -> SqlTypeUtil.isIntType(arg.getType()));
    return switch (name) {
      // Calcite divides two integers as integers.
      case "divide_by_type" -> numbers ? REX.makeCall(SqlStdOperatorTable.DIVIDE, args) : null;
      case "int_divide" -> integers ? REX.makeCall(SqlStdOperatorTable.DIVIDE, args) : null;
      case "divide" -> numbers && !integers ? REX.makeCall(SqlStdOperatorTable.DIVIDE, args) : null;
      case "ifnull" -> REX.makeCall(type, SqlStdOperatorTable.COALESCE, args);
      case "nullif" -> {
        RexNode value = args.get(0);
        RelDataType orNull = RelTypes.nullable(value.getType());
        RexNode equal = REX.makeCall(SqlStdOperatorTable.EQUALS, args);
        yield call.args().get(0) instanceof Expr.ColumnRef
            ? REX.makeCall(
                orNull,
                SqlStdOperatorTable.CASE,
                List.of(equal, REX.makeNullLiteral(orNull), value))
            : null;
      }
      // In some dialects a backslash in a pattern is an escape.
      case "like" ->
          call.args().get(1) instanceof Expr.Literal pattern
                  && !String.valueOf(pattern.value()).contains("\\")
              ? shared(name, type, args)
              : null;
      default -> shared(name, type, args);
    };
  }

  private static @Nullable RexNode shared(String name, RelDataType type, List<RexNode> args) {
    SqlOperator operator = SharedFunctions.operator(name, args.size());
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
    return call.function().known()
            && SharedFunctions.operator(call.function().name(), operands.size())
                instanceof SqlAggFunction function
        ? function
        : Opaque.folding(call.function(), call.type());
  }
}
