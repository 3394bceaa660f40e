package dev.tenon.compiler.function.nested;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.read.CallPatterns;
import dev.tenon.compiler.plan.DatePart;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import java.util.List;

/** Functions of arrays that need more than a spelling. */
final class ArrayCalls {
  private ArrayCalls() {}

  static Expr ofIntegers(CallRenderer out, Call call) {
    Long step = Constants.integer(call.arg(2));
    if (step == null || step == 0) {
      throw out.refuse("its step has to be a constant");
    }
    for (Expr bound : call.args()) {
      if (!bound.type().isInteger()) {
        throw bound.type().isUnknown()
            ? out.needsType(bound)
            : out.refuse("it is translated for integers");
      }
    }
    return out.spell(call);
  }

  static Expr ofDates(CallRenderer out, Call call) {
    Long step = Constants.integer(call.arg(1));
    if (step == null || step < 1 || (call.unit() != DatePart.DAY && call.unit() != DatePart.WEEK)) {
      throw out.refuse("its step has to be a constant number of days or weeks");
    }
    Expr days = Exprs.integer(call.unit() == DatePart.WEEK ? 7 * step : step);
    return out.spell(
        NestedFunction.DATE_ARRAY.call(
            DatePart.DAY, List.of(date(out, call.arg(0)), days, date(out, call.arg(2)))));
  }

  /** A source with no function for dates alone has one that also steps through timestamps. */
  private static Expr date(CallRenderer out, Expr bound) {
    if (bound.type().kind() != Kind.DATE
        && !CallPatterns.isPlainCall(out.source(), NestedFunction.DATE_ARRAY)) {
      throw bound.type().isUnknown()
          ? out.needsType(bound)
          : out.refuse("it is translated for dates");
    }
    return out.cast(bound, SqlType.DATE);
  }
}
