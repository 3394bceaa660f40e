package dev.tenon.compiler.calcite;

import static dev.tenon.compiler.function.number.NumberFunction.DIVIDE_BY_TYPE;
import static dev.tenon.compiler.function.number.NumberFunction.INT_DIVIDE;
import static dev.tenon.compiler.function.text.TextFunction.LTRIM_CHARS;
import static dev.tenon.compiler.function.text.TextFunction.RTRIM_CHARS;
import static dev.tenon.compiler.function.text.TextFunction.STRPOS;
import static dev.tenon.compiler.function.text.TextFunction.TRIM_CHARS;
import static dev.tenon.compiler.function.time.TimeFunction.DATE_ADD;
import static dev.tenon.compiler.function.time.TimeFunction.DATE_SUBTRACT;

import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.number.NumberFunction;
import dev.tenon.compiler.function.read.CallResolver;
import dev.tenon.compiler.function.read.SourceCall;
import dev.tenon.compiler.function.read.Subscripts;
import dev.tenon.compiler.function.time.TimeFunction;
import dev.tenon.compiler.plan.DatePart;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.syntax.Notation;
import dev.tenon.compiler.syntax.Term;
import dev.tenon.diagnostic.Span;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.apache.calcite.avatica.util.TimeUnitRange;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.fun.SqlTrimFunction;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Reads the calls of a Calcite plan as the registry's functions. */
final class RexCallReader {
  /** Lends its reading where it follows the SQL standard, as Calcite does. */
  private static final DialectModel STANDARD = DialectModel.of("postgres");

  private static final BigDecimal MILLIS_A_SECOND = BigDecimal.valueOf(1000);
  private static final BigDecimal MILLIS_A_DAY = BigDecimal.valueOf(86_400_000);

  private final RexToExpr exprs;

  RexCallReader(RexToExpr exprs) {
    this.exprs = exprs;
  }

  Expr scalar(RexCall call) {
    SqlOperator operator = call.getOperator();
    List<RexNode> operands = call.getOperands();
    if (operator instanceof CarriedFunction carried) {
      return carried.restore(exprs.all(operands));
    }
    Expr special =
        switch (call.getKind()) {
          case DIVIDE, CHECKED_DIVIDE -> divide(call);
          case PLUS, MINUS -> shift(call);
          case EXTRACT -> extract(operands);
          case TRIM -> trim(operands);
          case POSITION ->
              operands.size() == 2
                  ? STRPOS.call(exprs.expr(operands.get(1)), exprs.expr(operands.get(0)))
                  : null;
          case ITEM ->
              SqlTypeUtil.isArray(operands.get(0).getType())
                  ? Subscripts.index(
                      STANDARD,
                      exprs.expr(operands.get(0)),
                      Term.Subscript.PLAIN,
                      exprs.expr(operands.get(1)),
                      Span.NONE)
                  : null;
          default -> byDialect(operator, operands);
        };
    return special != null ? special : named(operator, exprs.all(operands), Expr.Modifiers.NONE);
  }

  /** A call whose rules, as for a start of 0 or the letter ß, are each dialect's own. */
  private @Nullable Expr byDialect(SqlOperator operator, List<RexNode> operands) {
    if (!List.of(
            SqlStdOperatorTable.SUBSTRING, SqlStdOperatorTable.UPPER, SqlStdOperatorTable.LOWER)
        .contains(operator)) {
      return null;
    }
    return CallResolver.read(
        CalciteDialect.MODEL,
        new SourceCall(operator.getName(), Notation.CALL, exprs.all(operands), Span.NONE));
  }

  private static Expr named(SqlOperator operator, List<Expr> args, Expr.Modifiers modifiers) {
    Expr own = Opaque.restore(operator, args, modifiers);
    if (own != null) {
      return own;
    }
    Builtin function = SharedFunctions.function(operator, args.size());
    if (function == null) {
      throw CalciteErrors.cannotRead("this use of " + operator.getName());
    }
    return function.call(null, args).withModifiers(modifiers);
  }

  /** An aggregate or window call, whose result in Calcite has that type. */
  static Expr folding(
      SqlAggFunction function, List<Expr> args, Expr.Modifiers modifiers, RelDataType type) {
    if (function.getKind() == SqlKind.SUM0) {
      return Exprs.coalesce(named(SqlStdOperatorTable.SUM, args, modifiers), Exprs.integer(0));
    }
    Expr call = named(function, args, modifiers);
    // By default Calcite gives an average the type of its values, and cuts it to fit.
    return function.getKind().belongsTo(SqlKind.AVG_AGG_FUNCTIONS) ? cutTo(call, type) : call;
  }

  /** The number as a value of the type, less the digits for which that has no room. */
  static Expr cutTo(Expr number, RelDataType type) {
    SqlType target = RelTypes.fromRel(type);
    if (target.isInteger()) {
      return new Expr.Cast(number, target, false, true, "", Span.NONE);
    }
    return target.scale() < 0 ? number : Expr.Cast.of(truncate(number, target.scale()), target);
  }

  static Expr truncate(Expr number, int scale) {
    Expr whole = NumberFunction.TRUNC.call(times(number, BigDecimal.ONE.movePointRight(scale)));
    return times(whole, BigDecimal.ONE.movePointLeft(scale));
  }

  private static Expr times(Expr number, BigDecimal factor) {
    Expr literal = new Expr.Literal(factor.toPlainString(), SqlType.DECIMAL, Span.NONE);
    SqlType type = number.type().commonWith(SqlType.DECIMAL);
    return factor.compareTo(BigDecimal.ONE) == 0
        ? number
        : new Expr.Operation(Operator.TIMES, List.of(number, literal), type, Span.NONE);
  }

  static Expr field(Expr record, String name) {
    return Subscripts.field(STANDARD, record, Name.plain(name), Span.NONE);
  }

  private @Nullable Expr divide(RexCall call) {
    RelDataType type = call.getType();
    if (!SqlTypeUtil.isNumeric(type) && !RelTypes.isAny(type)) {
      return null;
    }
    Builtin function =
        RelTypes.isAny(type)
            ? DIVIDE_BY_TYPE
            : SqlTypeUtil.isIntType(type) ? INT_DIVIDE : NumberFunction.DIVIDE;
    return function.call(null, exprs.all(call.getOperands()));
  }

  /** A date or timestamp plus or minus a constant interval, which is in months or milliseconds. */
  private @Nullable Expr shift(RexCall call) {
    RexNode moment = call.getOperands().get(0);
    boolean isDate = SqlTypeUtil.isDate(moment.getType());
    if (!(isDate || SqlTypeUtil.isTimestamp(moment.getType()))
        || !(call.getOperands().get(1) instanceof RexLiteral interval)
        || !SqlTypeUtil.isInterval(interval.getType())
        || !(interval.getValue() instanceof BigDecimal length)) {
      return null;
    }
    DatePart unit = DatePart.MONTH;
    if (!interval.getTypeName().isYearMonth()) {
      boolean wholeDays = length.remainder(MILLIS_A_DAY).signum() == 0;
      if (!wholeDays && (isDate || length.remainder(MILLIS_A_SECOND).signum() != 0)) {
        return null;
      }
      unit = wholeDays ? DatePart.DAY : DatePart.SECOND;
      length = length.divideToIntegralValue(wholeDays ? MILLIS_A_DAY : MILLIS_A_SECOND);
    }
    return (call.isA(SqlKind.PLUS) ? DATE_ADD : DATE_SUBTRACT)
        .call(unit, List.of(exprs.expr(moment), Exprs.integer(length.longValue())));
  }

  private @Nullable Expr extract(List<RexNode> operands) {
    for (Map.Entry<DatePart, TimeUnitRange> part : SharedFunctions.DATE_PARTS.entrySet()) {
      if (operands.get(0) instanceof RexLiteral flag && part.getValue().equals(flag.getValue())) {
        return TimeFunction.EXTRACT.call(part.getKey(), List.of(exprs.expr(operands.get(1))));
      }
    }
    return null;
  }

  private Expr trim(List<RexNode> operands) {
    Object side = ((RexLiteral) operands.get(0)).getValue();
    Builtin function =
        side == SqlTrimFunction.Flag.BOTH
            ? TRIM_CHARS
            : side == SqlTrimFunction.Flag.LEADING ? LTRIM_CHARS : RTRIM_CHARS;
    return function.call(exprs.expr(operands.get(2)), exprs.expr(operands.get(1)));
  }
}
