package dev.tenon.compiler.calcite;

import static dev.tenon.compiler.function.aggregate.AggregateFunction.COUNT;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.GROUPING;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.MAX;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.MIN;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.SUM;
import static dev.tenon.compiler.function.aggregate.WindowFunction.LAG;
import static dev.tenon.compiler.function.aggregate.WindowFunction.LEAD;
import static dev.tenon.compiler.function.conditional.ConditionalFunction.IFNULL;
import static dev.tenon.compiler.function.nested.NestedFunction.*;
import static dev.tenon.compiler.function.number.NumberFunction.DIVIDE;
import static dev.tenon.compiler.function.number.NumberFunction.DIVIDE_BY_TYPE;
import static dev.tenon.compiler.function.number.NumberFunction.INT_DIVIDE;
import static dev.tenon.compiler.function.number.NumberFunction.MOD;
import static dev.tenon.compiler.function.text.TextFunction.CONCAT;
import static dev.tenon.compiler.function.text.TextFunction.LIKE;
import static dev.tenon.compiler.function.time.TimeFunction.EXTRACT;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.calcite.CarriedFunction.Body;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.Definition;
import dev.tenon.compiler.function.ResultType;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Parameter;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.adapter.enumerable.RexImpTable;
import org.apache.calcite.avatica.util.TimeUnitRange;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Gives each call Calcite's operator of the same meaning, or else one that carries its code. */
final class CallToRex {

  private final Conversion conversion;
  private final RexBuilder rex;
  private final RelTypes types;

  CallToRex(Conversion conversion) {
    this.conversion = conversion;
    this.rex = conversion.rex();
    this.types = conversion.types();
  }

  RexNode scalar(Expr.Call call, List<RexNode> args) {
    RexNode node =
        conversion.runs() ? runnable(call, args) : call.isKnown() ? stock(call, args) : null;
    if (node == null) {
      conversion.cannotRun("this use of " + Opaque.nameOf(call));
      return Opaque.call(call, types.toRel(call.type()), args);
    }
    return conversion.casts().as(node, call.type());
  }

  private @Nullable RexNode runnable(Expr.Call call, List<RexNode> args) {
    if (!call.isKnown() || call.type().isUnknown() || !takesTypes(call)) {
      return null;
    }
    if (call.is(CONCAT)) {
      RelDataType text = types.toRel(SqlType.VARCHAR);
      return conversion.casts().alike(args, SqlType.VARCHAR).stream()
          .reduce(
              (left, right) -> rex.makeCall(text, SqlStdOperatorTable.CONCAT, List.of(left, right)))
          .orElseThrow();
    }
    if (Builtin.definitionOf(call).nulls() == Definition.Nulls.PROPAGATED
        && args.stream().anyMatch(arg -> RexUtil.isNullLiteral(arg, false))) {
      return rex.makeNullLiteral(types.held(call.type()));
    }
    Body body = Implementations.of(call.function(), call.unit());
    if (body == null || isStock(call)) {
      boolean meet =
          call.is(ARRAY) || call.is(MOD) || call.is(DIVIDE_BY_TYPE) || call.is(INT_DIVIDE);
      RexNode stock =
          stock(call, meet ? conversion.casts().alike(args, ResultType.common(call.args())) : args);
      return stock instanceof RexCall made && RexImpTable.INSTANCE.get(made.getOperator()) != null
          ? stock
          : null;
    }
    boolean fine =
        CastToRex.hasTime(call.type())
            && (CastToRex.isFine(args.get(0))
                || (!call.arg(0).type().isTemporal() && conversion.isEngine()));
    String name = Opaque.nameOf(call).toUpperCase(Locale.ROOT);
    return CarriedFunction.call(
        name,
        fine ? types.any() : types.held(call.type()),
        args,
        Template.call(name, args.size()),
        operands -> call.withArgs(operands).placedAt(Span.NONE),
        body);
  }

  /** Whether each argument is of the kind that the code expects, so that none needs converting. */
  private static boolean takesTypes(Expr.Call call) {
    for (int i = 0; i < call.args().size(); i++) {
      SqlType type = call.arg(i).type();
      Parameter wanted = call.function().parameter(i);
      boolean fits =
          wanted.isText()
              ? type.isText()
              : wanted.isNumber()
                  ? type.isNumber()
                  : wanted == Parameter.MOMENT
                      ? type.isTemporal()
                      : wanted == Parameter.NESTED ? takesNested(call, type) : !type.isUnknown();
      if (!fits && type.kind() != SqlType.Kind.NULL) {
        return false;
      }
    }
    return true;
  }

  private static boolean takesNested(Expr.Call call, SqlType type) {
    if (call.is(JSON_TEXT) || call.is(JSON_VALUE)) {
      return type.isText() || type.kind() == SqlType.Kind.JSON;
    }
    return call.is(ARRAY_TO_STRING) ? type.element().isText() : !type.fields().isEmpty();
  }

  /** Whether Calcite's operator is right for these arguments, though not for all. */
  private static boolean isStock(Expr.Call call) {
    if (call.is(LIKE)) {
      String pattern = Constants.text(call.arg(1));
      return pattern != null && !StringUtils.containsAny(pattern, "_\\");
    }
    return call.is(EXTRACT)
        ? call.arg(0).type().kind() == SqlType.Kind.DATE
            && SharedFunctions.DATE_PARTS.containsKey(call.unit())
        : (call.is(DIVIDE_BY_TYPE) || call.is(MOD)) && ResultType.number(call.args()).isInteger();
  }

  private @Nullable RexNode stock(Expr.Call call, List<RexNode> args) {

    RelDataType type = types.toRel(call.type());
    TimeUnitRange part = call.is(EXTRACT) ? SharedFunctions.DATE_PARTS.get(call.unit()) : null;
    if (part != null) {
      return rex.makeCall(SqlStdOperatorTable.EXTRACT, rex.makeFlag(part), args.get(0));
    }
    boolean numbers = args.stream().allMatch(arg -> SqlTypeUtil.isNumeric(arg.getType()));
    boolean integers = args.stream().allMatch(arg -> SqlTypeUtil.isIntType(arg.getType()));
    // Calcite divides two integers as integers.
    if ((call.is(DIVIDE_BY_TYPE) && numbers)
        || (call.is(INT_DIVIDE) && integers)
        || (call.is(DIVIDE) && numbers && !integers)) {
      return rex.makeCall(SqlStdOperatorTable.DIVIDE, args);
    }
    if (call.is(IFNULL)) {
      return rex.makeCall(type, SqlStdOperatorTable.COALESCE, args);
    }

    // In some dialects a backslash in a pattern is an escape.
    boolean mayEscape =
        call.is(LIKE)
            && !(call.arg(1) instanceof Expr.Literal pattern
                && !String.valueOf(pattern.value()).contains("\\"));
    return mayEscape ? null : shared(call.function(), type, args);
  }

  private @Nullable RexNode shared(Function function, RelDataType type, List<RexNode> args) {
    SqlOperator operator = SharedFunctions.operator(function, args.size());
    if (operator == null || operator.isAggregator()) {
      return null;
    }
    // Calcite's rule for a result's type may fail on operands that its validator would refuse.
    boolean inferable =
        !args.isEmpty() && args.stream().allMatch(arg -> SqlTypeUtil.isNumeric(arg.getType()));
    return inferable && SqlTypeUtil.isNumeric(type)
        ? rex.makeCall(operator, args)
        : rex.makeCall(type, operator, args);
  }

  SqlAggFunction folding(Expr.Call call, int operands) {
    if (!(SharedFunctions.operator(call.function(), operands) instanceof SqlAggFunction function)) {
      conversion.cannotRun(Opaque.nameOf(call));
      return Opaque.folding(call);
    }
    if (conversion.runs()
        && call.modifiers().over() != null
        && (call.modifiers().distinct() || RexImpTable.INSTANCE.get(function, true) == null)) {
      conversion.cannotRun("this use of " + Opaque.nameOf(call) + " over a window");
    }
    return function;
  }

  /**
   * The operands of an aggregate or window call, in the form in which Calcite folds them rightly.
   */
  List<RexNode> operands(Expr.Call call, List<RexNode> args) {
    if (!conversion.runs() || args.isEmpty() || call.is(GROUPING)) {
      return args;
    }
    if (!takesTypes(call) && !call.is(COUNT)) {
      conversion.cannotRun(Opaque.nameOf(call) + " of " + call.arg(0).type());
    }
    if (call.modifiers().distinct() && !call.modifiers().orderBy().isEmpty()) {
      conversion.cannotRun("an aggregate with both DISTINCT and ORDER BY");
    }
    List<RexNode> operands = new ArrayList<>(args);
    RexNode value = args.get(0);
    if (call.is(MIN) || call.is(MAX)) {
      value = conversion.keys().order(value);
    } else if (call.is(SUM) && call.type().isInteger()) {
      // A sum of BIGINTs would wrap around in silence.
      value =
          conversion
              .casts()
              .as(
                  value,
                  call.arg(0).type().equals(SqlType.BIGINT) ? SqlType.DECIMAL : SqlType.BIGINT);
    } else if (call.function().parameter(0) == Parameter.NUMBER && call.type().isFloat()) {
      value = conversion.casts().as(value, SqlType.DOUBLE);
    } else if (args.size() == 3 && (call.is(LEAD) || call.is(LAG))) {
      List<RexNode> both =
          conversion
              .casts()
              .alike(
                  List.of(value, args.get(2)), call.arg(0).type().commonWith(call.arg(2).type()));
      value = both.get(0);
      operands.set(2, both.get(1));
    }
    operands.set(0, call.modifiers().distinct() ? conversion.keys().canonical(value) : value);
    return operands;
  }

  /** The call's value, given what Calcite makes of its {@link #operands}. */
  RexNode result(Expr.Call call, RexNode folded) {
    if (call.is(MIN) || call.is(MAX)) {
      return conversion.keys().value(folded, call.type());
    }
    return call.is(SUM) ? conversion.casts().as(folded, call.type()) : folded;
  }
}
