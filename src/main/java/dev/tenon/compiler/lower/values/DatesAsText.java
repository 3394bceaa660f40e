package dev.tenon.compiler.lower.values;

import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Expr.Subquery;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.OutputValues;
import dev.tenon.compiler.plan.Plan.TextRule;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Query.SetKind;
import dev.tenon.compiler.plan.Query.SetOperation;
import dev.tenon.compiler.plan.Rewriter;
import java.util.EnumSet;
import java.util.List;

/**
 * Compares a date with a timestamp as a source that keeps both as text does. There the date is the
 * shorter text, so it comes just before its own midnight and equals no timestamp.
 *
 * <pre>{@code
 *    ts <= '2024-01-31'
 * => ts < DATE '2024-01-31'
 * }</pre>
 */
public final class DatesAsText extends Rewriter {
  private final TargetContext target;

  private DatesAsText(TargetContext target) {
    this.target = target;
  }

  public static Query apply(Query query, TargetContext target) {
    return target.source().values().dateAsTimestamp() == null
            || target.isAsWritten()
            || target.plan().text() == TextRule.EXACT
        ? query
        : new DatesAsText(target).query(query);
  }

  @Override
  protected boolean ignoresColumns() {
    return true;
  }

  @Override
  public Query query(Query query) {
    if (query instanceof SetOperation set && !(set.all() && set.kind() == SetKind.UNION)) {
      for (int place = 0; place < set.columns().known().size(); place++) {
        List<Expr> values = OutputValues.at(set, place);
        if (values.stream().anyMatch(value -> differ(values.get(0), value))) {
          throw target.lacks(
              set.kind() + " that tells a date from its midnight",
              "give both sides one type",
              set.at());
        }
      }
    }
    return super.query(query);
  }

  @Override
  public Expr expr(Expr written) {
    Expr expr = super.expr(written);
    if (expr instanceof Subquery in
        && in.operand() != null
        && OutputValues.at(in.query(), 0).stream()
            .anyMatch(member -> differ(in.operand(), member))) {
      throw target.lacks(
          "IN that tells a date from its midnight", "compare two dates or two timestamps", in.at());
    }
    if (!(expr instanceof Operation test)
        || !test.op().comparesValues()
        || test.args().stream().noneMatch(arg -> differ(test.arg(0), arg))) {
      return expr;
    }
    Expr value = test.arg(0);
    return switch (test.op()) {
      case BETWEEN ->
          Exprs.and(
              List.of(
                  compare(Operator.GE, value, test.arg(1)),
                  compare(Operator.LE, value, test.arg(2))));
      case IN ->
          Exprs.or(
              test.args().stream()
                  .skip(1)
                  .map(member -> compare(Operator.EQ, value, member))
                  .toList());
      default -> compare(test.op(), value, test.arg(1));
    };
  }

  private static boolean differ(Expr one, Expr other) {
    return EnumSet.of(one.type().kind(), other.type().kind())
        .equals(EnumSet.of(Kind.DATE, Kind.TIMESTAMP));
  }

  private static Expr compare(Operator op, Expr left, Expr right) {
    if (!differ(left, right)) {
      return Exprs.predicate(op, left, right);
    }
    boolean dateFirst = left.type().kind() == Kind.DATE;
    Expr less = Exprs.predicate(dateFirst ? Operator.LE : Operator.LT, left, right);
    Expr greater = Exprs.predicate(dateFirst ? Operator.GT : Operator.GE, left, right);
    return switch (op) {
      case LT, LE -> less;
      case GT, GE -> greater;
      case NE -> Exprs.or(List.of(less, greater));
      case EQ -> Exprs.and(List.of(less, greater));
      default -> Exprs.and(List.of(Exprs.isNull(left), Exprs.isNull(right)));
    };
  }
}
