package dev.tenon.compiler.modes;

import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.emit.Sql;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.PlanErrors;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.specbind.MatchRows;

/** Writes the pieces of SQL that a spec holds. Tenon's own functions stay as they are named. */
final class SpecSql extends Rewriter {
  private final Plan plan;
  private final DialectModel dialect;

  SpecSql(Plan plan, DialectModel dialect) {
    this.plan = plan;
    this.dialect = dialect;
  }

  String of(Expr expr) {
    return Sql.forSpec(expr(expr), plan, dialect);
  }

  String of(SelectItem item) {
    return Sql.forSpec(item(item), plan, dialect);
  }

  String ofInput(Query query) {
    return Sql.forSpec(query(query), plan, dialect);
  }

  @Override
  public Expr expr(Expr expr) {
    if (expr instanceof Verbatim text && text.partial()) {
      throw PlanErrors.unplaced(text, "a spec");
    }
    if (expr instanceof Expr.Call call && !MatchRows.key(call).ignore().isEmpty()) {
      Template named = Template.parse(call.function().id() + "({0})");
      return Expr.Spelled.of(named, call.type(), expr(call.args().get(0)));
    }
    return super.expr(expr);
  }
}
