package dev.tenon.compiler.lower;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.lower.queries.StarsToColumns;
import dev.tenon.compiler.plan.ColumnMapper;
import dev.tenon.compiler.plan.Exposure;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Query.Cte;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SelectItem.Star;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Walks;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Moves a part of a FROM clause into a subquery, and points the select at the subquery's columns.
 */
public final class Enclosure {
  private final Select outer;
  private final Source placeholder;
  private final List<SelectItem> items;

  private Enclosure(Select outer, Source placeholder, List<SelectItem> items) {
    this.outer = outer;
    this.placeholder = placeholder;
    this.items = items;
  }

  /** Whether every column of the part that the select reads can be named. */
  public static boolean isPossible(Select select, From part) {
    List<Range> visible = part.visibleRanges();
    Source standIn = new Source(visible.get(0), new Relation.CteRef(visible.get(0).alias()));
    return ColumnMapper.findsEveryReference(Trees.replace(select, part, standIn), visible)
        && select.items().stream()
            .flatMap(
                item ->
                    item instanceof Star star
                        ? Stars.ranges(star, select.from()).stream()
                        : Stream.empty())
            .noneMatch(range -> part.has(range) && range.columns().isOpen());
  }

  public static Enclosure of(Select select, From part, TargetContext target, String purpose) {
    List<Range> visible = part.visibleRanges();
    if (visible.size() == 1) {
      // The subquery can stand in for its one input, so no columns need to be known.
      Range range = visible.get(0);
      Source placeholder = new Source(range, new Relation.CteRef(range.alias()));
      return new Enclosure(Trees.replace(select, part, placeholder), placeholder, wholeRow(range));
    }
    Exposure exposure = new Exposure(target.freshName("joined"), Trees.table(part));
    Source placeholder =
        new Source(exposure.range(), new Relation.CteRef(exposure.range().alias()));
    Select explicit = StarsToColumns.expanding(select, part, purpose);
    Select outer =
        new ColumnMapper(visible, purpose, ref -> exposure.expose(ref, ""))
            .clauses(Trees.replace(explicit, part, placeholder));
    // Mapping keeps sources with no expressions in them as they are, the placeholder included.
    return new Enclosure(outer, placeholder, List.copyOf(exposure.items()));
  }

  /** The select list that passes a range on whole, with its hidden columns. */
  public static List<SelectItem> wholeRow(Range range) {
    List<SelectItem> items = new ArrayList<>();
    if (range.columns().isOpen()) {
      items.add(Star.of(range));
    } else {
      items.addAll(Stars.known(Star.of(range), null));
    }
    for (Name hidden : range.hidden()) {
      items.add(new Item(range.ref(new Column(hidden, SqlType.BIGINT)), null));
    }
    return items;
  }

  /** What the subquery has to give. */
  public List<SelectItem> items() {
    return items;
  }

  /** The select, reading that query in place of the part. */
  public Select around(Query query) {
    return reading(new Relation.Derived(query));
  }

  /**
   * As {@link #around}, with the query as a CTE where more joins follow. Their rewrites would nest
   * it deeper, or repeat it, at every step.
   */
  public Query flatAround(Query query) {
    if (Trees.isRoot(outer, placeholder) || !Walks.outerColumns(query).isEmpty()) {
      return around(query);
    }
    Name name = placeholder.range().alias();
    return Query.With.of(List.of(new Cte(name, query)), reading(new Relation.CteRef(name)));
  }

  private Select reading(Relation relation) {
    return Trees.replace(outer, placeholder, new Source(placeholder.range(), relation));
  }

  /** The select with that part as a plain subquery. */
  public static Select subquery(Select select, From part, TargetContext target, String purpose) {
    Enclosure enclosure = of(select, part, target, purpose);
    return enclosure.around(Select.of(enclosure.items(), part));
  }
}
