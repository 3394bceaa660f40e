package dev.tenon.compiler.bind;

import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.syntax.Unread;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a query can read from outside itself.
 *
 * @param outer the select around it
 * @param lastResort whether that select is asked only for names that nothing nearer could have
 */
record OuterScope(@Nullable Scope outer, boolean lastResort, @Nullable Ctes ctes) {
  static final OuterScope NONE = new OuterScope(null, false, null);

  /**
   * A CTE as a FROM item sees it.
   *
   * @param table the table whose columns are missing, if any are
   */
  record Cte(Name name, Columns columns, String table) {}

  /** The CTEs of one WITH, by the key of their names. */
  static final class Ctes {
    final Map<String, Cte> byName = new HashMap<>();
    final @Nullable Ctes enclosing;

    /** The CTE whose own body is being bound and may read it, and whether it has. */
    @Nullable Cte recursing;

    boolean recursed;

    /** A macro that may write more CTEs, and the names that have been taken for those. */
    @Nullable Unread macro;

    final List<Name> implied = new ArrayList<>(0);

    Ctes(@Nullable Ctes enclosing) {
      this.enclosing = enclosing;
    }
  }

  OuterScope with(Ctes more) {
    return new OuterScope(outer, lastResort, more);
  }

  OuterScope inside(Scope select, boolean asLastResort) {
    return new OuterScope(select, asLastResort, ctes);
  }

  @Nullable Cte cte(Name name) {
    for (Ctes list = ctes; list != null; list = list.enclosing) {
      Cte found = list.byName.get(name.key());
      if (found != null) {
        list.recursed |= list.recursing != null && list.recursing.name().matches(name);
        return found;
      }
    }
    for (Ctes list = ctes; list != null; list = list.enclosing) {
      if (list.macro != null) {
        list.implied.add(name);
        list.byName.put(name.key(), new Cte(name, Columns.UNKNOWN, name.text()));
        return list.byName.get(name.key());
      }
    }
    return null;
  }
}
