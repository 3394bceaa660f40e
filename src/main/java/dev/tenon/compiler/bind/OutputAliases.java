package dev.tenon.compiler.bind;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.plan.Expr;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The aliases of a select list, as far as it has been bound. */
final class OutputAliases {
  /**
   * One alias.
   *
   * @param hasNamesake whether its own expression reads a column of its name, which so must exist
   * @param length how long its expression is, written out
   */
  record Alias(Expr expr, boolean hasNamesake, boolean aggregates, long length) {}

  private @Nullable Map<String, Alias> byName;
  private @Nullable Set<String> grouped;
  private @Nullable Name defining;
  private boolean hasNamesake;

  /** Starts an item with that alias. */
  void define(@Nullable Name alias) {
    defining = alias;
    hasNamesake = false;
  }

  void noteColumn(Name column) {
    hasNamesake |= defining != null && defining.matches(column);
  }

  /** Ends the item. */
  void defined(Expr expr, boolean aggregates, long length) {
    if (defining != null) {
      byName = byName == null ? new HashMap<>() : byName;
      byName.putIfAbsent(defining.key(), new Alias(expr, hasNamesake, aggregates, length));
    }
    defining = null;
  }

  @Nullable Alias find(Name name) {
    return byName == null ? null : byName.get(name.key());
  }

  void noteGrouped(Name column) {
    grouped = grouped == null ? new HashSet<>() : grouped;
    grouped.add(column.key());
  }

  boolean isGrouped(Name column) {
    return grouped != null && grouped.contains(column.key());
  }

  boolean hasGroups() {
    return grouped != null;
  }

  Set<String> names() {
    return byName == null ? Set.of() : byName.keySet();
  }
}
