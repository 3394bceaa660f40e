package dev.tenon.compiler.lower.values;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Expr.Literal;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Expr.Spelled;
import dev.tenon.compiler.plan.Expr.Subquery;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Window;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * For engines with no boolean values: a predicate as a value is 1, 0 or NULL, and the reverse.
 *
 * <pre>{@code
 *    SELECT a < b
 * => SELECT CASE WHEN a < b THEN 1 WHEN NOT (a < b) THEN 0 END
 * }</pre>
 */
public final class BooleansAsNumbers extends Rewriter {
  /** Earlier rewrites share operands between nodes, so each is converted once. */
  private final IdentityHashMap<Expr, Expr> values = new IdentityHashMap<>();

  @Override
  protected Expr condition(Expr condition) {
    if (condition instanceof Operation operation && operation.op().isConnective()) {
      return operation.withArgs(map(operation.args(), this::condition));
    }
    if (isPredicate(condition)) {
      return children(condition);
    }
    return Exprs.predicate(Operator.EQ, expr(condition), Exprs.integer(1));
  }

  @Override
  public Expr expr(Expr expr) {
    if (expr instanceof ColumnRef) {
      return expr;
    }
    Expr value = values.get(expr);
    if (value == null) {
      value = asValue(expr);
      values.put(expr, value);
    }
    return value;
  }

  private Expr asValue(Expr expr) {
    if (expr instanceof Literal literal && literal.type().kind() == SqlType.Kind.BOOLEAN) {
      return literal.value() == null
          ? Exprs.nullOf(SqlType.NULL)
          : Exprs.integer(Boolean.parseBoolean(literal.value()) ? 1 : 0);
    }
    if (!isPredicate(expr)) {
      return children(expr);
    }
    Expr test = condition(expr);
    return new Expr.Case(
        List.of(
            new Expr.When(test, Exprs.integer(1)),
            new Expr.When(Exprs.not(test), Exprs.integer(0))),
        null,
        SqlType.INTEGER,
        expr.at());
  }

  /** A template's hole takes a condition where it stands between WHEN and THEN. */
  private Expr children(Expr expr) {
    if (!(expr instanceof Spelled spelled)) {
      return super.expr(expr);
    }
    Template template = spelled.template();
    Set<Integer> conditions = new HashSet<>();
    for (int i = 0; i < template.holes().size(); i++) {
      if (template.texts().get(i).endsWith("WHEN ")
          && template.texts().get(i + 1).startsWith(" THEN")) {
        conditions.add(template.holes().get(i));
      }
    }
    List<Expr> args = new ArrayList<>();
    for (Expr arg : spelled.args()) {
      args.add(conditions.contains(args.size()) ? condition(arg) : expr(arg));
    }
    Window over = spelled.over() == null ? null : window(spelled.over());
    return new Spelled(template, args, over, spelled.function(), spelled.type(), spelled.at());
  }

  private static boolean isPredicate(Expr expr) {
    if (expr instanceof Operation operation) {
      return operation.op().isPredicate();
    }
    if (expr instanceof Subquery subquery) {
      return subquery.kind() != Expr.SubqueryKind.SCALAR;
    }
    return expr instanceof Spelled spelled
        && spelled.type().kind() == SqlType.Kind.BOOLEAN
        && (!spelled.template().isTerm()
            || spelled.template().texts().get(0).startsWith("REGEXP_LIKE("));
  }
}
