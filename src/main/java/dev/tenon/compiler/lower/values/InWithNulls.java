package dev.tenon.compiler.lower.values;

import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.util.List;

/**
 * Makes IN unknown where it finds no match and its set holds a NULL, on an engine that would say
 * false. A condition that only keeps rows is left alone, since both drop the row.
 *
 * <pre>{@code
 * k NOT IN (1, NULL)  =>  NOT (k = 1 OR k = NULL)
 * }</pre>
 */
public final class InWithNulls extends Rewriter {
  private static final Template HOLDS_NULL =
      Template.parse("CASE WHEN COUNT(*) > COUNT({0}) THEN NULL ELSE FALSE END");

  @Override
  protected Expr condition(Expr condition) {
    boolean keepsRows = Exprs.is(condition, Operator.AND) || Exprs.is(condition, Operator.OR);
    return keepsRows
        ? ((Expr.Operation) condition)
            .withArgs(map(((Expr.Operation) condition).args(), this::condition))
        : super.expr(condition);
  }

  @Override
  public Expr expr(Expr given) {
    Expr expr = super.expr(given);
    if (expr instanceof Expr.Operation in
        && in.op() == Operator.IN
        && !in.args().stream().skip(1).allMatch(Constants::isValue)) {
      return Exprs.or(
          in.args().stream()
              .skip(1)
              .<Expr>map(member -> Exprs.predicate(Operator.EQ, in.arg(0), member))
              .toList());
    }
    if (expr instanceof Expr.Subquery in && in.kind() == Expr.SubqueryKind.IN) {
      From.Source members = From.Source.derived(Name.plain("members"), named(in));
      Expr member = members.range().ref(members.range().columns().known().get(0));
      Select holdsNull =
          Select.of(
              List.of(
                  new SelectItem.Item(Expr.Spelled.of(HOLDS_NULL, SqlType.BOOLEAN, member), null)),
              members);
      return Exprs.or(
          List.of(
              in,
              new Expr.Subquery(
                  Expr.SubqueryKind.SCALAR, null, holdsNull, SqlType.BOOLEAN, in.at())));
    }
    return expr;
  }

  /** The subquery, with a name for its one column. */
  private static Query named(Expr.Subquery in) {
    if (in.query() instanceof Select select
        && select.items().get(0) instanceof SelectItem.Item item
        && item.outputName() == null) {
      return select.withItems(List.of(new SelectItem.Item(item.expr(), Name.plain("member"))));
    }
    if (in.query().columns().known().isEmpty()) {
      throw new TenonException(
          ErrorCode.NEEDS_SCHEMA,
          "this IN has to look for NULLs in its subquery; name that query's column",
          in.at());
    }
    return in.query();
  }
}
