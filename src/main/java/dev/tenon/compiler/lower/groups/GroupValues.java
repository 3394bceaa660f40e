package dev.tenon.compiler.lower.groups;

import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Expr.Literal;
import dev.tenon.compiler.plan.Expr.LooseColumn;
import dev.tenon.compiler.plan.Expr.OutputRef;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Sameness;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.Walks;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Walks what a grouped select works out for each group: its outputs, HAVING, QUALIFY and ORDER BY.
 */
abstract class GroupValues extends Rewriter {
  private final Select select;
  private final Set<Expr> keys = new HashSet<>();
  private int subqueries;

  GroupValues(Select select) {
    this.select = select;
    Objects.requireNonNull(select.grouping()).keys().forEach(key -> keys.add(Sameness.key(key)));
  }

  /** What takes the place of a value that is one of the keys. */
  Expr key(Expr key) {
    return key;
  }

  /** What takes the place of an aggregate over the group's rows. */
  Expr aggregate(Call call) {
    return call;
  }

  /** What takes the place of a column that is neither a key nor inside an aggregate. */
  Expr ungrouped(Expr column) {
    return column;
  }

  /** The same select if nothing changed. */
  @SuppressWarnings("ReferenceEquality")
  final Select rewritten() {
    Select outputs = select.withFrom(null).withWhere(null).withGrouping(null);
    Select changed = clauses(outputs);
    return changed == outputs
        ? select
        : changed.withFrom(select.from()).withWhere(select.where()).withGrouping(select.grouping());
  }

  @Override
  public Query query(Query query) {
    subqueries++;
    Query changed = super.query(query);
    subqueries--;
    return changed;
  }

  @Override
  public Expr expr(Expr expr) {
    From from = select.from();
    if (expr instanceof OutputRef || expr instanceof Literal) {
      return super.expr(expr);
    }
    if (keys.contains(Sameness.key(expr))) {
      return key(expr);
    }
    if (expr instanceof Call call
        && call.isAggregate()
        && (subqueries == 0 || readsOnly(call, from))) {
      return aggregate(call);
    }
    if (expr instanceof ColumnRef || expr instanceof LooseColumn) {
      return from != null && Walks.reads(expr, from) ? ungrouped(expr) : expr;
    }
    return super.expr(expr);
  }

  /** An aggregate in a subquery belongs to the select whose columns it reads. */
  private static boolean readsOnly(Call call, @Nullable From from) {
    List<Expr> columns =
        Walks.find(call, expr -> expr instanceof ColumnRef || expr instanceof LooseColumn);
    return from != null
        && !columns.isEmpty()
        && columns.stream()
            .allMatch(column -> column instanceof ColumnRef ref && from.has(ref.range()));
  }
}
