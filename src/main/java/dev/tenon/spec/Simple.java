package dev.tenon.spec;

import java.util.List;

/**
 * The guided form of a two-input join.
 *
 * @param match joined by AND
 * @param byPosition whether row n meets row n, in place of {@code match}
 * @param output every column if empty
 * @param lookup which of the matching pairs are kept
 */
public record Simple(
    JoinType type, List<Match> match, boolean byPosition, List<Output> output, Lookup lookup) {
  /** An inner join with no match rows, which can be saved but does not compile. */
  public static final Simple EMPTY = new Simple(JoinType.INNER, List.of(), false, List.of());

  public Simple {
    match = List.copyOf(match);
    output = List.copyOf(output);
  }

  public Simple(JoinType type, List<Match> match, boolean byPosition, List<Output> output) {
    this(type, match, byPosition, output, Lookup.NONE);
  }

  public static Simple of(JoinType type, Match... match) {
    return new Simple(type, List.of(match), false, List.of());
  }

  public static Simple byPosition(JoinType type) {
    return new Simple(type, List.of(), true, List.of());
  }

  public Simple withType(JoinType other) {
    return new Simple(other, match, byPosition, output, lookup);
  }

  public Simple withMatch(List<Match> other) {
    return new Simple(type, other, byPosition, output, lookup);
  }

  public Simple withOutput(List<Output> other) {
    return new Simple(type, match, byPosition, other, lookup);
  }

  public Simple withLookup(Lookup other) {
    return new Simple(type, match, byPosition, output, other);
  }
}
