package dev.tenon.compiler.plan;

import dev.tenon.catalog.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** A FROM clause: a tree of joins over sources. */
public sealed interface From permits From.Source, Join {
  /** One FROM item. */
  record Source(Range range, Relation relation) implements From {
    /** A subquery under an alias. */
    public static Source derived(Name alias, Query query) {
      return new Source(new Range(alias, query.columns()), new Relation.Derived(query));
    }

    /** Whether this reads the FROM items to its left. */
    public boolean isDependent() {
      return relation instanceof Relation.Unnest
          || (relation instanceof Relation.TableCall table
              && Walks.any(
                  table.call(),
                  arg -> arg instanceof Expr.ColumnRef || arg instanceof Expr.LooseColumn))
          || (relation instanceof Relation.Derived derived && derived.lateral());
    }
  }

  /** Every source, from left to right. */
  default List<Source> sources() {
    List<Source> sources = new ArrayList<>();
    collect(this, true, sources);
    return sources;
  }

  /** The ranges whose columns the result has: all but the right sides of semi and anti joins. */
  default List<Range> visibleRanges() {
    List<Source> sources = new ArrayList<>();
    collect(this, false, sources);
    List<Range> ranges = new ArrayList<>(sources.size());
    sources.forEach(source -> ranges.add(source.range()));
    return ranges;
  }

  /** Whether one of the sources has that range. */
  default boolean has(Range range) {
    From from = this;
    for (; from instanceof Join join; from = join.left()) {
      if (join.right().has(range)) {
        return true;
      }
    }
    return ((Source) from).range() == range;
  }

  /** Whether any of the joins passes the test. */
  default boolean hasJoin(Predicate<Join> test) {
    for (From from = this; from instanceof Join join; from = join.left()) {
      if (test.test(join) || join.right().hasJoin(test)) {
        return true;
      }
    }
    return false;
  }

  private static void collect(From from, boolean all, List<Source> sources) {
    if (from instanceof Join join) {
      collect(join.left(), all, sources);
      if (all || !join.kind().isFilter()) {
        collect(join.right(), all, sources);
      }
    } else {
      sources.add((Source) from);
    }
  }
}
