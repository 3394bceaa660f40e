package dev.tenon.compiler.calcite;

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

  private static final class Scalar extends SqlFunction {
    private final Expr.@Nullable Call origin;

    private Scalar(String name, RelDataType type, Expr.@Nullable Call origin) {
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
    private final Expr.Call origin;

    private Folding(Expr.Call origin) {
      super(
          nameOf(origin),
          null,
          SqlKind.OTHER_FUNCTION,
          binding -> new RelTypes(binding.getTypeFactory()).toRel(origin.type()),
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

  static RexNode call(String name, RelDataType type, List<RexNode> args) {
    return Setup.REX.makeCall(type, new Scalar(name, type, null), args);
  }

  static RexNode call(Expr.Call call, RelDataType type, List<RexNode> args) {
    return Setup.REX.makeCall(type, new Scalar(nameOf(call), type, call), args);
  }

  static String nameOf(Expr.Call call) {
    return call.function().id() + (call.unit() == null ? "" : "." + call.unit().word());
  }

  static SqlAggFunction folding(Expr.Call call) {
    return new Folding(call);
  }

  /** A call of the function that the operator was made from; null if there is none. */
  static @Nullable Expr restore(SqlOperator operator, List<Expr> args, Expr.Modifiers modifiers) {
    Expr.Call origin =
        operator instanceof Scalar scalar
            ? scalar.origin
            : operator instanceof Folding folding ? folding.origin : null;
    return origin == null || !origin.isKnown()
        ? null
        : origin.withArgs(args).withModifiers(modifiers).placedAt(Span.NONE);
  }
}
