package dev.tenon.compiler.function.text;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;

/** Numbers as text for people to read. */
final class GroupedDigits {
  private static final int MOST_DECIMALS = 9;
  private static final String WHOLE_DIGITS = "99" + ",999".repeat(7) + ",990";

  private GroupedDigits() {}

  static Expr grouped(CallRenderer out, Expr.Call call) {
    SqlType type = call.arg(0).type();
    Long decimals = Constants.integer(call.arg(1));
    if (type.isUnknown()) {
      throw out.needsType(call.arg(0));
    }
    if (!(type.equals(SqlType.DOUBLE) || type.equals(SqlType.INTEGER))
        || decimals == null
        || decimals < 0
        || decimals > MOST_DECIMALS) {
      throw out.refuse("it is translated for a DOUBLE or an INTEGER, and a constant from 0 to 9");
    }
    Expr number = type.isFloat() ? call.arg(0) : out.cast(call.arg(0), SqlType.DOUBLE);
    if (out.has(call)) {
      return out.spell(TextFunction.FORMAT_NUMBER, number, call.arg(1));
    }
    String picture =
        "FM" + WHOLE_DIGITS + (decimals == 0 ? "" : "." + "0".repeat(decimals.intValue()));
    return out.spell(TextFunction.FORMAT_BY_PICTURE, number, call.arg(1), Exprs.text(picture));
  }
}
