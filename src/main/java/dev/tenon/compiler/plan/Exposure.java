package dev.tenon.compiler.plan;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The select list of a new subquery, which grows as the query outside asks for values. */
public final class Exposure {
  private final Range range;
  private final FreshNames names = new FreshNames();
  private final Map<Expr, Column> columns = new HashMap<>();
  private final List<Item> items = new ArrayList<>();

  /** {@code table} is what errors call the tables inside. */
  public Exposure(Name alias, String table) {
    this.range = new Range(alias, Columns.UNKNOWN, table, List.of(), Span.NONE);
  }

  public Range range() {
    return range;
  }

  /** The outer query's reference to a value of the inner one, named after it where it can be. */
  public ColumnRef expose(Expr inner, String stem) {
    Column column = columns.computeIfAbsent(Sameness.key(inner), unused -> add(inner, stem));
    return new ColumnRef(range, column, inner.at());
  }

  private Column add(Expr inner, String stem) {
    Name name;
    if (inner instanceof ColumnRef ref) {
      Name own = ref.column().name();
      name = names.reserve(own) ? own : names.take(ref.range().alias() + "_" + own);
    } else {
      name = names.take(stem);
    }
    Item item = new Item(inner, name);
    items.add(item);
    return item.column();
  }

  /** The values asked for so far; a constant if there are none. */
  public List<Item> items() {
    if (items.isEmpty()) {
      expose(Exprs.integer(1), "one");
    }
    return items;
  }

  /** A select of the values from those sources. */
  public Select select(From from) {
    return Select.of(List.copyOf(items()), from);
  }

  /** The subquery as a FROM item. */
  public From.Source source(Query query) {
    return new From.Source(range, new Relation.Derived(query));
  }

  /**
   * The condition that an outer row has the same values, in the exposed columns, as an inner row.
   *
   * @param notNull columns that are never NULL inside, for which a plain equality will do
   */
  public Expr sameValues(Set<ColumnRef> notNull) {
    List<Expr> terms = new ArrayList<>();
    for (Item item : items) {
      ColumnRef outer = (ColumnRef) item.expr();
      Column column = Objects.requireNonNull(columns.get(Sameness.key(outer)));
      boolean plain = notNull.contains(outer.range().ref(outer.column()));
      Operator same = plain ? Operator.SAME_NOT_NULL : Operator.SAME_VALUE;
      terms.add(Exprs.predicate(same, outer, range.ref(column)));
    }
    return Exprs.and(terms);
  }
}
