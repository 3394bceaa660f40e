package dev.tenon.compiler.bind;

import dev.tenon.catalog.Catalog;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.source.Fragment;
import dev.tenon.compiler.syntax.SqlSyntax;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Binds a join step by step from separate pieces of SQL, as an Advanced spec gives it. A step that
 * fails leaves the chain as it was.
 */
public final class ChainBinder {
  private final Binding binding;
  private final Scope scope = new Scope(OuterScope.NONE);
  private final TermBinder terms;
  private From from;

  public ChainBinder(DialectModel dialect, Catalog catalog, From.Source first) {
    binding = new Binding(dialect, catalog, null, true);
    terms = new TermBinder(binding, scope);
    scope.add(new FromItem(first.range()));
    from = first;
  }

  /** Adds a step. Its condition is parsed as exactly one expression. USING keys are in the form. */
  public void join(
      JoinType kind, From.Source right, Join.Form form, @Nullable Fragment condition, Span at) {
    int place = scope.size();
    scope.add(new FromItem(right.range()));
    try {
      Expr on = condition == null ? null : condition(condition, Clause.ON);
      from =
          new Joiner(binding, scope, 0, place)
              .join(new Join(kind, from, right, on, form, at), List.of());
    } catch (TenonException e) {
      scope.removeLast();
      throw e;
    }
  }

  /** Adds a step whose condition is already bound. */
  public void joinOn(JoinType kind, From.Source right, Join.Form form, Expr condition, Span at) {
    int place = scope.size();
    scope.add(new FromItem(right.range()));
    if (kind.isFilter()) {
      scope.hideFrom(place);
    }
    from = new Join(kind, from, right, condition, form, at);
  }

  /** The steps so far. */
  public From from() {
    return from;
  }

  /** Exactly one condition over the joined row, as in WHERE. */
  public Expr condition(Fragment sql) {
    return condition(sql, Clause.WHERE);
  }

  private Expr condition(Fragment sql, Clause clause) {
    scope.enter(clause);
    return terms.condition(SqlSyntax.expression(sql, binding.dialect));
  }

  /** Exactly one select-list entry. A bare star over USING with known columns gives several. */
  public List<SelectItem> item(Fragment sql) {
    scope.enter(Clause.ITEM);
    scope.aggregates = 0;
    List<SelectItem> items = new ArrayList<>(1);
    new ItemBinder(binding, scope, terms, from).add(SqlSyntax.item(sql, binding.dialect), items);
    if (scope.aggregates > 0) {
      throw new TenonException(
          ErrorCode.INVALID_QUERY,
          "a join's outputs cannot aggregate; add OVER (), or aggregate in a query that reads the join",
          sql.exactSpan());
    }
    return items;
  }
}
