package dev.tenon.spec;

import java.util.List;

/**
 * Which of the matching pairs a two-input join keeps. The join type then applies to those.
 *
 * @param once whether each row of either input is used at most once; it stands without {@code take}
 * @param passes in place of the join's match rows, and of {@code take} and {@code once}
 */
public record Lookup(Take take, boolean once, List<Pass> passes) {
  /** Every matching pair. */
  public static final Lookup NONE = new Lookup(Take.ALL, false, List.of());

  public Lookup {
    passes = List.copyOf(passes);
  }

  public boolean isNone() {
    return equals(NONE);
  }

  public Lookup withTake(Take other) {
    return new Lookup(other, once, passes);
  }

  public Lookup withOnce(boolean other) {
    return new Lookup(take, other, passes);
  }

  public Lookup withPasses(List<Pass> other) {
    return new Lookup(take, once, other);
  }
}
