package dev.tenon.compiler.plan;

import dev.tenon.catalog.Name;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Moves a select's FROM and WHERE into a subquery, so that a value of each row can be worked out
 * where the select itself could not hold it: a window inside an aggregate, say.
 */
public final class RowLayer extends Rewriter {
  private final Exposure rows;
  private final @Nullable From from;
  private final Predicate<Expr> computed;
  private final String purpose;
  private int subqueries;

  /**
   * Makes a layer over those sources.
   *
   * @param computed the values, besides columns, that the subquery works out
   * @param purpose what needs the layer, as the subject of an error's sentence
   */
  public RowLayer(Name alias, @Nullable From from, Predicate<Expr> computed, String purpose) {
    this.rows = new Exposure(alias, alias.text());
    this.from = from;
    this.computed = computed;
    this.purpose = purpose;
  }

  /** The select with those values worked out in a subquery, which {@code finish} may change. */
  public static Select below(
      Select select,
      Name alias,
      Predicate<Expr> computed,
      UnaryOperator<Select> finish,
      String purpose) {
    RowLayer layer = new RowLayer(alias, select.from(), computed, purpose);
    Select above = layer.above(select.withWhere(null));
    return above.withFrom(layer.rows.source(finish.apply(layer.subquery(select.where()))));
  }

  public Exposure rows() {
    return rows;
  }

  /** The select without its FROM clause, reading the subquery's columns. */
  public Select above(Select select) {
    return clauses(select.withItems(List.copyOf(Stars.expand(select, purpose))).withFrom(null));
  }

  /** The subquery, with every value that has been asked for so far. */
  public Select subquery(@Nullable Expr where) {
    return Select.of(List.copyOf(rows.items()), from).withWhere(where);
  }

  @Override
  public Query query(Query query) {
    if (query instanceof Verbatim text) {
      throw PlanErrors.unplaced(text, purpose);
    }
    subqueries++;
    Query mapped = super.query(query);
    subqueries--;
    return mapped;
  }

  @Override
  public Expr expr(Expr expr) {
    if (subqueries == 0 && computed.test(expr)) {
      return rows.expose(expr, expr instanceof Expr.Call call ? call.function().id() : "value");
    }
    if (expr instanceof Expr.ColumnRef && from != null && Walks.reads(expr, from)) {
      return rows.expose(expr, "");
    }
    if (expr instanceof Expr.LooseColumn loose && from != null && Walks.reads(expr, from)) {
      if (subqueries > 0 || loose.mayBeAlias()) {
        throw PlanErrors.unplaced(expr, purpose);
      }
      return rows.expose(expr, loose.name().text());
    }
    if (expr instanceof Verbatim) {
      throw PlanErrors.unplaced(expr, purpose);
    }
    return super.expr(expr);
  }
}
