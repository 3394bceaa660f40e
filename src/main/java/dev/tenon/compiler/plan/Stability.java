package dev.tenon.compiler.plan;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds what may give other rows when it is read a second time. */
public final class Stability extends Rewriter {
  private @Nullable Cause cause;
  private boolean inExists;

  private record Cause(String what, String fix, Span at) {}

  private Stability() {}

  /** Whether nothing in the query is such a thing. */
  public static boolean holds(Query query) {
    return find(query) == null;
  }

  /** Checks the sources and conditions, and the CTEs that they read. */
  public static void require(From from, CteScope scope, String purpose) {
    Cause cause = find(scope.around(Select.of(List.of(), from)));
    if (cause != null) {
      throw new TenonException(
          ErrorCode.UNSTABLE_ROWS,
          "%s reads the inputs again, and %s may then give other rows; %s"
              .formatted(purpose, cause.what(), cause.fix()),
          cause.at());
    }
  }

  private static @Nullable Cause find(Query query) {
    Stability walk = new Stability();
    walk.query(query);
    return walk.cause;
  }

  @Override
  protected Query select(Select select) {
    if (select.limit() != null && select.orderBy().isEmpty() && !inExists) {
      cause = new Cause("a LIMIT with no ORDER BY", "add an ORDER BY", select.limit().at());
    }
    inExists = false;
    return super.select(select);
  }

  @Override
  public Expr expr(Expr expr) {
    if (expr instanceof Expr.Call call && !call.isStable()) {
      cause =
          new Cause(call.function().id() + "()", "store its values in a table first", call.at());
    }
    inExists = expr instanceof Expr.Subquery query && query.kind() == Expr.SubqueryKind.EXISTS;
    return super.expr(expr);
  }
}
