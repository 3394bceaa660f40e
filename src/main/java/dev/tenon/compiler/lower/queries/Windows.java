package dev.tenon.compiler.lower.queries;

import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** The window calls of one select, without those of its subqueries. */
public final class Windows {
  private Windows() {}

  public static List<Call> calls(Select select) {
    List<Call> calls = new ArrayList<>(0);
    map(
        select,
        call -> {
          calls.add(call);
          return call;
        });
    return calls;
  }

  public static Select map(Select select, UnaryOperator<Call> change) {
    return new Rewriter() {
      @Override
      protected boolean ignoresColumns() {
        return true;
      }

      @Override
      public Query query(Query inner) {
        return inner;
      }

      @Override
      public From from(From from) {
        return from;
      }

      @Override
      public Expr expr(Expr expr) {
        return expr instanceof Call call && call.modifiers().over() != null
            ? change.apply(call)
            : super.expr(expr);
      }
    }.clauses(select);
  }

  /** The window of a call that has one. */
  public static Window of(Call call) {
    return Objects.requireNonNull(call.modifiers().over());
  }
}
