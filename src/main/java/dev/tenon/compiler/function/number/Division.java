package dev.tenon.compiler.function.number;

import static dev.tenon.compiler.function.number.NumberFunction.DIVIDE;
import static dev.tenon.compiler.function.number.NumberFunction.DIVIDE_FLOATS;
import static dev.tenon.compiler.function.number.NumberFunction.DIVIDE_OR_NULL;
import static dev.tenon.compiler.function.number.NumberFunction.FLOOR;
import static dev.tenon.compiler.function.number.NumberFunction.INT_DIVIDE;
import static dev.tenon.compiler.function.number.NumberFunction.INT_DIVIDE_SUMS;
import static dev.tenon.compiler.function.number.NumberFunction.MOD;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.ValueRules;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.ResultType;
import dev.tenon.compiler.function.ResultTypes;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import java.util.List;
import java.util.stream.Stream;

/** Quotients and remainders, whose spelling depends on the types of the operands. */
final class Division {
  private Division() {}

  static Expr orZero(CallRenderer out, Call call) {
    Expr zero = Exprs.integer(0);
    Expr byZero = Exprs.predicate(Operator.EQ, call.arg(1), zero);
    return Exprs.when(
        Exprs.and(List.of(byZero, Exprs.isNotNull(call.arg(0)))),
        zero,
        out.call(DIVIDE_OR_NULL, call.args()));
  }

  static Expr ieee(CallRenderer out, Call call) {
    return out.has(call) && !Constants.isNotZero(call.arg(1))
        ? out.spell(call)
        : out.call(DIVIDE_FLOATS, call.args());
  }

  static Expr whole(CallRenderer out, Call call) {
    boolean maySum =
        ResultType.number(call.args()).equals(SqlType.BIGINT)
            && out.has(call.withFunction(INT_DIVIDE_SUMS));
    return out.spell(maySum ? call.withFunction(INT_DIVIDE_SUMS) : call);
  }

  static Expr remainderOfIntegers(CallRenderer out, Call call) {
    if (!areIntegers(out, call.args())) {
      throw out.refuse("the source drops the fraction; cast both sides to integers");
    }
    return out.call(MOD, call.args());
  }

  static Expr byType(CallRenderer out, Call call) {
    List<Expr> args = call.args();
    boolean cutsFraction =
        out.target().values().quotientDigits() != out.source().values().quotientDigits()
            && out.target().values().quotientDigits() != ValueRules.QuotientDigits.MANY
            && args.stream().anyMatch(arg -> arg.type().kind() == SqlType.Kind.DECIMAL);
    // A decimal of the source's, such as PostgreSQL's EXTRACT, may be an integer on the target.
    boolean hasDecimal =
        out.source().values().decimals() != ValueRules.Decimals.FLOATS
            && args.stream()
                .anyMatch(
                    arg ->
                        arg.type().kind() == SqlType.Kind.DECIMAL && Constants.number(arg) == null);
    if (args.stream().anyMatch(arg -> arg.type().isUnknown())
        && out.has(call)
        && !cutsFraction
        && !hasDecimal) {
      return out.spell(call);
    }
    if (areIntegers(out, args)) {
      return out.call(INT_DIVIDE, args);
    }
    Expr quotient = out.call(DIVIDE, args);
    List<Expr> terms = args.stream().flatMap(Division::terms).toList();
    if (out.source().values().decimals() != ValueRules.Decimals.FLOATS
        || terms.stream().anyMatch(Division::isNeverInteger)) {
      return quotient;
    }
    if (!terms.stream().allMatch(Division::isIntegerIfWhole)) {
      throw out.refuse(
          "the source drops the fraction if each value read is whole; multiply one side by 1.0");
    }
    List<Expr> whole =
        terms.stream()
            .filter(arg -> !arg.type().isInteger())
            .<Expr>map(arg -> Exprs.predicate(Operator.EQ, arg, out.call(FLOOR, arg)))
            .toList();
    return Exprs.when(Exprs.and(whole), out.call(INT_DIVIDE, args), quotient);
  }

  /**
   * {@code SUM(x) / 2} needs the type of x if only one of the two dialects keeps that sum an
   * integer.
   */
  static Expr checkOperands(CallRenderer out, Call division) {
    DialectModel source = out.writtenIn();
    List<Expr> terms = division.args().stream().flatMap(Division::terms).toList();
    if (source == null
        || terms.stream().anyMatch(term -> term.type().isNumber() && !term.type().isInteger())) {
      return division;
    }
    for (Expr term : terms) {
      if (term instanceof Call call
          && call.type().isUnknown()
          && ResultTypes.keepsIntegers(source, call)
              != ResultTypes.keepsIntegers(out.target(), call)) {
        throw out.needsType(call.arg(0));
      }
    }
    return division;
  }

  /** The values that a sum or a product is made of. */
  private static Stream<Expr> terms(Expr value) {
    boolean combines =
        Exprs.is(value, Operator.PLUS)
            || Exprs.is(value, Operator.MINUS)
            || Exprs.is(value, Operator.TIMES);
    return combines
        ? ((Expr.Operation) value).args().stream().flatMap(Division::terms)
        : Stream.of(value);
  }

  private static boolean isNeverInteger(Expr arg) {
    SqlType type = arg.type();
    return !type.isInteger()
        && (type.kind() != SqlType.Kind.DECIMAL || Constants.number(arg) != null);
  }

  /** An engine with no decimals keeps a DECIMAL column's 5.00 as the integer 5. */
  private static boolean isIntegerIfWhole(Expr arg) {
    if (Exprs.is(arg, Operator.COALESCE) || Exprs.is(arg, Operator.NEGATE)) {
      return ((Expr.Operation) arg).args().stream().allMatch(Division::isIntegerIfWhole);
    }
    return arg.type().isInteger() || (!isNeverInteger(arg) && Exprs.passedColumn(arg) != null);
  }

  /** One operand that is no integer decides it; else an unknown type is an error. */
  private static boolean areIntegers(CallRenderer out, List<Expr> args) {
    Expr unknown = null;
    for (Expr arg : args) {
      if (arg.type().isUnknown()) {
        unknown = unknown == null ? arg : unknown;
      } else if (!arg.type().isInteger() && arg.type().kind() != SqlType.Kind.NULL) {
        return false;
      }
    }
    if (unknown != null) {
      throw out.needsType(unknown);
    }
    return true;
  }
}
