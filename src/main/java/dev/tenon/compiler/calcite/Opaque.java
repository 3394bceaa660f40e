package dev.tenon.compiler.calcite;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Function;
import dev.tenon.diagnostic.Span;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.util.Optionality;
import org.jspecify.annotations.Nullable;

/** Functions that Calcite knows only by name, so that its rules leave them as they are. */
final class Opaque {
  private Opaque() {}

  /** What an operator was made from. */
  private record Origin(Function function, SqlType type) {}

  private static final class Scalar extends SqlFunction {
    private final @Nullable Origin origin;

    private Scalar(String name, RelDataType type, @Nullable Origin origin) {
      super(
          name,
          SqlKind.OTHER_FUNCTION,
          ReturnTypes.explicit(type),
          null,
          OperandTypes.VARIADIC,
          SqlFunctionCategory.USER_DEFINED_FUNCTION);
      this.origin = origin;
    }

    /** No rule may try to work out its value, since Calcite has no code for it. */
    @Override
    public boolean isDeterministic() {
      return false;
    }
  }

  /** An aggregate or window function with no meaning in Calcite. */
  static final class Folding extends SqlAggFunction {
    private final Origin origin;

    private Folding(Origin origin) {
      super(
          origin.function().name(),
          null,
          SqlKind.OTHER_FUNCTION,
          ReturnTypes.explicit(RelTypes.toRel(origin.type())),
          null,
          OperandTypes.VARIADIC,
          SqlFunctionCategory.USER_DEFINED_FUNCTION,
          false,
          origin.function().kind() == Function.Kind.WINDOW,
          Optionality.OPTIONAL);
      this.origin = origin;
    }

    @Override
    public boolean allowsNullTreatment() {
      return true;
    }
  }

  /** A stand-in for what is not a function, such as a column that no schema places. */
  static RexNode call(String name, RelDataType type, List<RexNode> args) {
    return Setup.REX.makeCall(type, new Scalar(name, type, null), args);
  }

  static RexNode call(Function function, SqlType result, List<RexNode> args) {
    RelDataType type = RelTypes.toRel(result);
    return Setup.REX.makeCall(
        type, new Scalar(function.name(), type, new Origin(function, result)), args);
  }

  static SqlAggFunction folding(Function function, SqlType result) {
    return new Folding(new Origin(function, result));
  }

  /** A call of the catalog function that the operator was made from; null if there is none. */
  static @Nullable Expr restore(SqlOperator operator, List<Expr> args, Expr.Modifiers modifiers) {
    Origin origin =
        operator instanceof Scalar scalar
            ? scalar.origin
            : operator instanceof Folding folding ? folding.origin : null;
    return origin == null || !origin.function().known()
        ? null
        : new Expr.Call(origin.function(), args, modifiers, origin.type(), Span.NONE);
  }
}
