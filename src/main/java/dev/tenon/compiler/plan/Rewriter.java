package dev.tenon.compiler.plan;

import dev.tenon.compiler.plan.Expr.Modifiers;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SelectItem.Star;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Walks a plan, subqueries included, and rebuilds what changes. An override calls {@code super} to
 * go through a node's children. A node in which nothing changed is returned as it is.
 */
// Identity is how "nothing changed" is told without comparing whole trees.
@SuppressWarnings("ReferenceEquality")
public class Rewriter {
  public Query query(Query query) {
    if (query instanceof Select select) {
      return select(select);
    }
    if (query instanceof Query.With with) {
      List<Query.Cte> ctes = map(with.ctes(), this::cte);
      Query body = query(with.body());
      boolean same = ctes == with.ctes() && body == with.body();
      return same ? with : new Query.With(ctes, with.recursive(), body);
    }
    if (query instanceof Query.SetOperation set) {
      List<Query> operands = map(set.operands(), this::query);
      return operands == set.operands()
          ? set
          : new Query.SetOperation(set.kind(), set.all(), operands, set.at());
    }
    if (query instanceof Query.Values values) {
      List<List<Expr>> rows = map(values.rows(), this::exprs);
      return rows == values.rows() ? values : new Query.Values(rows, values.columns(), values.at());
    }
    return query;
  }

  protected Query.Cte cte(Query.Cte cte) {
    Query query = query(cte.query());
    return query == cte.query() ? cte : cte.withQuery(query);
  }

  /** Rewrites a select; an override may give another kind of query in its place. */
  protected Query select(Select select) {
    return clauses(select);
  }

  /** Rewrites each clause of the select. */
  public final Select clauses(Select select) {
    From from = select.from() == null ? null : from(select.from());
    List<SelectItem> items = items(select.items());
    Expr where = optionalCondition(select.where());
    Select.Grouping grouping = select.grouping();
    if (grouping != null) {
      List<Expr> keys = exprs(grouping.keys());
      grouping = keys == grouping.keys() ? grouping : new Select.Grouping(keys, grouping.sets());
    }
    Expr having = optionalCondition(select.having());
    Expr qualify = optionalCondition(select.qualify());
    List<SortKey> orderBy = sortKeys(select.orderBy());
    if (from == select.from()
        && items == select.items()
        && where == select.where()
        && grouping == select.grouping()
        && having == select.having()
        && qualify == select.qualify()
        && orderBy == select.orderBy()) {
      return select;
    }
    return new Select(
        select.distinct(),
        items,
        from,
        where,
        grouping,
        having,
        qualify,
        orderBy,
        select.limit(),
        select.at());
  }

  /**
   * Whether {@link #expr} has no use for a column, so that items that are columns can be skipped.
   */
  protected boolean ignoresColumns() {
    return false;
  }

  private List<SelectItem> items(List<SelectItem> items) {
    if (ignoresColumns()) {
      int columns = 0;
      while (columns < items.size()
          && items.get(columns) instanceof Item item
          && item.expr() instanceof Expr.ColumnRef) {
        columns++;
      }
      if (columns == items.size()) {
        return items;
      }
    }
    return map(items, this::item);
  }

  /** Rewrites an item, keeping its output name. */
  protected SelectItem item(SelectItem item) {
    if (item instanceof Star star) {
      List<Item> replace = map(star.replace(), this::single);
      return replace == star.replace()
          ? star
          : new Star(star.range(), star.except(), replace, star.at());
    }
    return single((Item) item);
  }

  private Item single(Item item) {
    Expr expr = expr(item.expr());
    return expr == item.expr() ? item : new Item(expr, item.outputName());
  }

  public From from(From from) {
    return from instanceof Join join ? join(join) : source((Source) from);
  }

  protected From join(Join join) {
    From left = from(join.left());
    From right = from(join.right());
    Expr on = optionalCondition(join.on());
    return left == join.left() && right == join.right() && on == join.on()
        ? join
        : new Join(join.kind(), left, right, on, join.form(), join.at());
  }

  protected From source(Source source) {
    Relation relation = source.relation();
    if (relation instanceof Relation.Derived derived) {
      Query query = query(derived.query());
      if (query != derived.query()) {
        relation = new Relation.Derived(query, derived.lateral(), derived.columnNames());
      }
    } else if (relation instanceof Relation.Unnest unnest) {
      Expr array = expr(unnest.array());
      if (array != unnest.array()) {
        relation = new Relation.Unnest(array, unnest.position(), unnest.fromZero());
      }
    } else if (relation instanceof Relation.TableCall table) {
      Expr call = expr(table.call());
      if (call != table.call()) {
        relation = new Relation.TableCall(call, table.lateral(), table.columnNames());
      }
    }
    return relation == source.relation() ? source : new Source(source.range(), relation);
  }

  /** Rewrites the whole of an ON, WHERE, HAVING, QUALIFY, WHEN or FILTER. */
  protected Expr condition(Expr condition) {
    return expr(condition);
  }

  public Expr expr(Expr expr) {
    if (expr instanceof Expr.ColumnRef || expr instanceof Expr.Literal) {
      return expr;
    }
    if (expr instanceof Expr.Operation operation) {
      List<Expr> args = exprs(operation.args());
      return args == operation.args() ? expr : operation.withArgs(args);
    }
    if (expr instanceof Expr.Call call) {
      List<Expr> args = exprs(call.args());
      Modifiers modifiers = modifiers(call.modifiers());
      return args == call.args() && modifiers == call.modifiers()
          ? expr
          : new Expr.Call(
              call.function(), call.unit(), args, modifiers, call.type(), call.origin(), call.at());
    }
    if (expr instanceof Expr.Spelled spelled) {
      return spelled(spelled);
    }
    if (expr instanceof Expr.Case choice) {
      List<Expr.When> branches = map(choice.branches(), this::branch);
      Expr otherwise = optional(choice.otherwise());
      return branches == choice.branches() && otherwise == choice.otherwise()
          ? expr
          : new Expr.Case(branches, otherwise, choice.type(), choice.at());
    }
    if (expr instanceof Expr.Cast cast) {
      Expr arg = expr(cast.arg());
      return arg == cast.arg() ? expr : cast.withArg(arg);
    }
    if (expr instanceof Expr.Subquery subquery) {
      Expr operand = optional(subquery.operand());
      Query query = query(subquery.query());
      return operand == subquery.operand() && query == subquery.query()
          ? expr
          : new Expr.Subquery(subquery.kind(), operand, query, subquery.type(), subquery.at());
    }
    if (expr instanceof Expr.Native form) {
      Expr.Spelled text = spelled(form.text());
      return text == form.text() ? expr : form.withText(text);
    }
    if (expr instanceof Expr.OutputRef ref) {
      Expr target = expr(ref.expr());
      return target == ref.expr()
          ? expr
          : new Expr.OutputRef(ref.position(), ref.name(), target, ref.at());
    }
    return expr;
  }

  private Expr.Spelled spelled(Expr.Spelled spelled) {
    List<Expr> args = exprs(spelled.args());
    Window over = spelled.over() == null ? null : window(spelled.over());
    return args == spelled.args() && over == spelled.over()
        ? spelled
        : new Expr.Spelled(
            spelled.template(), args, over, spelled.function(), spelled.type(), spelled.at());
  }

  /** As {@link #map} of {@link #expr}, whose call through a lambda would slow every pass. */
  public final List<Expr> exprs(List<Expr> exprs) {
    List<Expr> changed = null;
    for (int i = 0; i < exprs.size(); i++) {
      Expr before = exprs.get(i);
      changed = withChange(changed, exprs, i, before, expr(before));
    }
    return changed == null ? exprs : changed;
  }

  protected List<SortKey> sortKeys(List<SortKey> keys) {
    return map(
        keys,
        key -> {
          Expr expr = expr(key.expr());
          return expr == key.expr() ? key : key.withExpr(expr);
        });
  }

  protected Window window(Window window) {
    List<Expr> partitionBy = exprs(window.partitionBy());
    List<SortKey> orderBy = sortKeys(window.orderBy());
    Window.Frame frame = window.frame();
    if (frame != null && (frame.start().offset() != null || frame.end().offset() != null)) {
      frame = new Window.Frame(frame.unit(), bound(frame.start()), bound(frame.end()));
    }
    return partitionBy == window.partitionBy()
            && orderBy == window.orderBy()
            && frame == window.frame()
        ? window
        : new Window(partitionBy, orderBy, frame);
  }

  private Window.Bound bound(Window.Bound bound) {
    return new Window.Bound(bound.side(), optional(bound.offset()));
  }

  private Modifiers modifiers(Modifiers old) {
    if (old == Modifiers.NONE) {
      return old;
    }
    Expr filter = optionalCondition(old.filter());
    List<SortKey> orderBy = sortKeys(old.orderBy());
    Window over = old.over() == null ? null : window(old.over());
    return filter == old.filter() && orderBy == old.orderBy() && over == old.over()
        ? old
        : new Modifiers(
            old.distinct(), filter, orderBy, old.withinGroup(), old.ignoreNulls(), over);
  }

  private Expr.When branch(Expr.When branch) {
    Expr condition = condition(branch.condition());
    Expr result = expr(branch.result());
    return condition == branch.condition() && result == branch.result()
        ? branch
        : new Expr.When(condition, result);
  }

  private @Nullable Expr optional(@Nullable Expr expr) {
    return expr == null ? null : expr(expr);
  }

  private @Nullable Expr optionalCondition(@Nullable Expr condition) {
    return condition == null ? null : condition(condition);
  }

  /** Maps a list, and gives the same list back if no element changed. */
  public static <T> List<T> map(List<T> list, UnaryOperator<T> change) {
    List<T> changed = null;
    for (int i = 0; i < list.size(); i++) {
      T before = list.get(i);
      changed = withChange(changed, list, i, before, change.apply(before));
    }
    return changed == null ? list : changed;
  }

  /** The copy of a list, which is made at its first change. */
  private static <T> @Nullable List<T> withChange(
      @Nullable List<T> copy, List<T> list, int place, T before, T after) {
    if (after == before) {
      return copy;
    }
    List<T> changed = copy == null ? new ArrayList<>(list) : copy;
    changed.set(place, after);
    return changed;
  }
}
