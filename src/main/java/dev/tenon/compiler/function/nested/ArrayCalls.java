package dev.tenon.compiler.function.nested;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import java.util.ArrayList;
import java.util.List;

/** Functions of arrays that need more than a spelling. */
final class ArrayCalls {
  private ArrayCalls() {}

  /**
   * A step of the wrong sign gives no elements, and the bounds have to be of the elements' type.
   */
  static Expr stepping(CallRenderer out, Call call) {
    boolean ofDates = call.is(NestedFunction.DATE_ARRAY);
    Long step = Constants.integer(call.arg(2));
    if (step == null || step == 0 || (ofDates && step < 0)) {
      throw out.refuse("its step has to be a constant" + (ofDates ? " number of days" : ""));
    }
    List<Expr> args = new ArrayList<>(call.args());
    for (int i = 0; i < 2; i++) {
      Expr bound = args.get(i);
      if (!ofDates && !bound.type().isInteger()) {
        throw bound.type().isUnknown()
            ? out.needsType(bound)
            : out.refuse("it is translated for integers");
      }
      args.set(i, ofDates ? out.cast(bound, SqlType.DATE) : bound);
    }
    return out.spell(call.withArgs(args));
  }

  static Expr refuseInPlace(CallRenderer out, Call call) {
    throw out.refuse(
        "it is translated as a whole item of a select with no second array, no groups and no window; unnest it in FROM");
  }
}
