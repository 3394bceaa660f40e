package dev.tenon.compiler.function;

import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;

/** Writes a call, whose arguments are already written, in terms that the target has. */
@FunctionalInterface
public interface Translation {
  Expr apply(CallRenderer out, Call call);
}
