package dev.tenon.doctor;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.compiler.CompiledJoin;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.diagnostic.Span;
import java.util.LinkedHashMap;
import java.util.Map;

/** Finds the calls that Tenon passes on to an engine without knowing them. */
public final class UnknownFunctions {
  private UnknownFunctions() {}

  /** Each function's name, with the place of its first call. */
  public static Map<String, Span> in(JoinPlan plan) {
    Map<String, Span> found = new LinkedHashMap<>();
    new Rewriter() {
      @Override
      public Expr expr(Expr expr) {
        if (expr instanceof Expr.Call call && !call.isKnown()) {
          found.putIfAbsent(call.function().id(), call.at());
        }
        return super.expr(expr);
      }
    }.query(CompiledJoin.of(plan).portPlan(Port.OUT).query());
    return found;
  }
}
