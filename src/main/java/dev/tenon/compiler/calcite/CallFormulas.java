package dev.tenon.compiler.calcite;

import static dev.tenon.compiler.function.aggregate.AggregateFunction.AVG;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.COUNT;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.COUNT_ROWS;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.SUM;
import static dev.tenon.compiler.function.aggregate.WindowFunction.*;
import static dev.tenon.compiler.function.conditional.ConditionalFunction.GREATEST;
import static dev.tenon.compiler.function.conditional.ConditionalFunction.LEAST;
import static dev.tenon.compiler.function.conditional.ConditionalFunction.NULLIF;
import static dev.tenon.compiler.function.number.NumberFunction.DIVIDE;
import static dev.tenon.compiler.function.number.NumberFunction.INT_DIVIDE;
import static dev.tenon.compiler.function.number.NumberFunction.MOD;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.ResultType;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Window;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes {@code AVG(x)} as {@code SUM(x) / COUNT(x)}, since Calcite cuts an average to the type of
 * its values. Other calls that Calcite lacks, or works out in another way, are spelt out too.
 */
final class CallFormulas extends Rewriter {
  private static final Expr ONE = Exprs.integer(1);

  @Override
  public Expr expr(Expr written) {
    Expr expr = super.expr(written);
    if (!(expr instanceof Call call)) {
      return expr;
    }
    if (call.is(NULLIF)) {
      return Exprs.when(
          Exprs.predicate(Operator.EQ, call.arg(0), call.arg(1)),
          Exprs.nullOf(SqlType.NULL),
          call.arg(0));
    }
    if (call.is(GREATEST) || call.is(LEAST)) {
      return extreme(call.is(GREATEST) ? Operator.GE : Operator.LE, call.args());
    }
    if (call.is(AVG)) {
      return DIVIDE.call(
          SUM.call(call.arg(0)).withModifiers(call.modifiers()),
          COUNT.call(call.arg(0)).withModifiers(call.modifiers()));
    }
    Window over = call.modifiers().over();
    if (over == null) {
      return call;
    }
    Window ordered = new Window(over.partitionBy(), over.orderBy(), null);
    Expr rows = COUNT_ROWS.call().over(new Window(over.partitionBy(), List.of(), null));
    if (call.is(NTH_VALUE)) {
      // Calcite looks past the end of the frame.
      return Exprs.when(
          Exprs.predicate(Operator.GE, COUNT_ROWS.call().over(over), call.arg(1)), call, null);
    }
    if (call.is(CUME_DIST)) {
      return share(COUNT_ROWS.call().over(ordered), rows);
    }
    if (call.is(PERCENT_RANK)) {
      Expr others = Exprs.when(Exprs.predicate(Operator.GT, rows, ONE), minus(rows, ONE), ONE);
      return share(minus(RANK.call().over(ordered), ONE), others);
    }
    return call.is(NTILE)
        ? tile(minus(ROW_NUMBER.call().over(ordered), ONE), rows, call.arg(0))
        : call;
  }

  /** The first value that no other beats; NULL if any is. */
  private static Expr extreme(Operator beats, List<Expr> values) {
    List<Expr.When> branches = new ArrayList<>();
    for (Expr value : values) {
      List<Expr> tests =
          values.stream().<Expr>map(other -> Exprs.predicate(beats, value, other)).toList();
      branches.add(new Expr.When(Exprs.and(tests), value));
    }
    return new Expr.Case(branches, null, ResultType.common(values), Span.NONE);
  }

  /** The first tiles hold one row more than the rest. */
  private static Expr tile(Expr before, Expr rows, Expr tiles) {
    Expr small = INT_DIVIDE.call(rows, tiles);
    Expr extra = MOD.call(rows, tiles);
    Expr ifLarge = INT_DIVIDE.call(before, Constants.plus(small, 1));
    Expr place =
        Exprs.when(
            Exprs.predicate(Operator.LT, ifLarge, extra),
            ifLarge,
            INT_DIVIDE.call(minus(before, extra), small));
    return Expr.Cast.of(Constants.plus(place, 1), SqlType.INTEGER);
  }

  private static Expr share(Expr part, Expr whole) {
    return DIVIDE.call(Expr.Cast.of(part, SqlType.DOUBLE), whole);
  }

  private static Expr minus(Expr left, Expr right) {
    return Constants.operation(Operator.MINUS, left, right);
  }
}
