package dev.tenon.compiler.function.time;

import static dev.tenon.compiler.function.number.NumberFunction.INT_DIVIDE;
import static dev.tenon.compiler.function.time.TimeFunction.DATE_DIFF;
import static dev.tenon.compiler.function.time.TimeFunction.EXTRACT;
import static dev.tenon.compiler.function.time.TimeFunction.TIMESTAMP_TRUNC;
import static dev.tenon.compiler.function.time.TimeFunction.TIME_ELAPSED;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.CallFeature;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.plan.DatePart;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Rewriter;
import java.util.List;
import java.util.Objects;

/** The time between two moments. */
final class Durations {
  private Durations() {}

  /** The difference that the source means, where the declared types decide and not the name. */
  static Expr byType(Call call) {
    DialectModel source = Objects.requireNonNull(call.origin()).dialect();
    for (Expr end : source.has(CallFeature.DIFFERENCE_BY_TYPE) ? call.args() : List.<Expr>of()) {
      String declared = end.type().spelling();
      if (end.type().kind() == SqlType.Kind.TIMESTAMP && !declared.isEmpty()) {
        return call.withFunction(
            declared.equalsIgnoreCase(source.casts().zonelessType()) ? DATE_DIFF : TIME_ELAPSED);
      }
    }
    return call;
  }

  /** How many starts of the unit lie after one moment, up to the other. */
  static Expr boundaries(CallRenderer out, Call given) {
    Call call = given.withArgs(Rewriter.map(given.args(), end -> Dates.moment(out, end)));
    if (out.has(call)) {
      return out.spell(call);
    }
    DatePart unit = Dates.unitOf(call);
    return switch (unit) {
      case YEAR -> difference(out, unit, call);
      case QUARTER, MONTH ->
          Constants.operation(
              Operator.PLUS,
              Constants.times(
                  difference(out, DatePart.YEAR, call), unit == DatePart.MONTH ? 12 : 4),
              difference(out, unit, call));
      case HOUR, MINUTE, SECOND ->
          out.call(
              TIME_ELAPSED.call(
                  unit,
                  Rewriter.map(
                      call.args(),
                      end ->
                          out.call(
                              TIMESTAMP_TRUNC.call(
                                  unit, List.of(out.cast(end, SqlType.TIMESTAMP)))))));
      default -> throw out.missing(DATE_DIFF, call.args());
    };
  }

  private static Expr difference(CallRenderer out, DatePart unit, Call call) {
    return Constants.operation(
        Operator.MINUS,
        out.spell(EXTRACT.call(unit, List.of(call.arg(1)))),
        out.spell(EXTRACT.call(unit, List.of(call.arg(0)))));
  }

  /** How many whole units pass from one moment to the other. */
  static Expr elapsed(CallRenderer out, Call call) {
    DatePart unit = Dates.unitOf(call);
    List<Expr> moments = Rewriter.map(call.args(), end -> Dates.moment(out, end));
    if (unit.compareTo(DatePart.WEEK) < 0) {
      throw out.refuse("engines count whole months differently at the end of a month");
    }
    if (unit == DatePart.DAY && moments.stream().allMatch(end -> end.type().equals(SqlType.DATE))) {
      return out.call(DATE_DIFF.call(unit, moments));
    }
    List<Expr> ends = Rewriter.map(moments, end -> out.cast(end, SqlType.TIMESTAMP));
    if (unit == DatePart.SECOND || out.has(call.withArgs(ends))) {
      return out.spell(call.withArgs(ends));
    }
    long seconds =
        switch (unit) {
          case WEEK -> 604_800;
          case DAY -> 86_400;
          case HOUR -> 3_600;
          default -> 60;
        };
    return out.call(
        INT_DIVIDE, out.spell(TIME_ELAPSED.call(DatePart.SECOND, ends)), Exprs.integer(seconds));
  }
}
