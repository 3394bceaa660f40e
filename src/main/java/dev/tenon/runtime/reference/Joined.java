package dev.tenon.runtime.reference;

import dev.tenon.compiler.plan.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row of a FROM clause: a row of each range that takes part, and then those of the selects
 * around it. A range that an outer join left out is absent.
 */
final class Joined {
  static final Joined EMPTY = new Joined(null, List.of(), null);

  private final @Nullable Range range;
  private final List<@Nullable Object> values;
  private final @Nullable Joined rest;

  private Joined(@Nullable Range range, List<@Nullable Object> values, @Nullable Joined rest) {
    this.range = range;
    this.values = values;
    this.rest = rest;
  }

  /** Adds a range's row: its columns, then its hidden ones. */
  Joined with(Range other, List<@Nullable Object> row) {
    return new Joined(other, row, this);
  }

  /** Adds the rows that {@code other} has on top of {@code base}. */
  Joined with(Joined other, Joined base) {
    Joined all = this;
    for (Joined at = other; at != null && at != base && at.range != null; at = at.rest) {
      all = all.with(at.range, at.values);
    }
    return all;
  }

  @Nullable List<@Nullable Object> rowOf(Range wanted) {
    for (Joined at = this; at != null; at = at.rest) {
      if (at.range == wanted) {
        return at.values;
      }
    }
    return null;
  }
}
