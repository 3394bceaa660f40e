package dev.tenon.compiler.function.nested;

import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.cast.Casts;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import java.util.List;

/** Whole JSON values. A target with no type for them keeps them as text. */
public final class JsonValues {
  private JsonValues() {}

  public static Expr flatten(CallRenderer out, Call call) {
    Expr value = call.arg(0);
    boolean isJson = value.type().kind() == Kind.JSON || Casts.typeName(out, Nested.JSON) == null;
    return out.spell(call.withArgs(List.of(isJson ? value : Casts.plain(out, value, Nested.JSON))));
  }

  /** JSON stands for its text, and a string for what it holds. */
  static Expr parse(CallRenderer out, Call call) {
    Expr value = call.arg(0);
    if (value.type().isText() || value.type().isUnknown()) {
      return out.spell(call);
    }
    return out.spell(call.withArgs(List.of(out.call(NestedFunction.JSON_AS_TEXT, value))));
  }

  static Expr asText(CallRenderer out, Call call) {
    return out.has(call)
        ? out.spell(call)
        : out.call(NestedFunction.JSON_TEXT, call.arg(0), Exprs.text("$"));
  }
}
