package dev.tenon.spec;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One join of an Advanced spec. It has at most one of a condition, USING keys, match rows and a
 * join by position.
 *
 * @param input the alias of the input that it adds
 * @param type as typed: a {@link JoinType}, or a warehouse's own type in plain words
 * @param match as in Simple mode; {@code left} is a column of an earlier input, such as {@code
 *     in0.id}
 * @param lookup which of the matching pairs are kept, in a spec of two inputs
 */
public record Step(
    String input,
    String type,
    @Nullable String condition,
    List<String> using,
    List<Match> match,
    boolean byPosition,
    Lookup lookup) {
  public Step {
    input = Objects.requireNonNullElse(input, "");
    type = Objects.requireNonNullElse(type, "");
    using = List.copyOf(using);
    match = List.copyOf(match);
  }

  public Step(
      String input,
      String type,
      @Nullable String condition,
      List<String> using,
      List<Match> match,
      boolean byPosition) {
    this(input, type, condition, using, match, byPosition, Lookup.NONE);
  }

  /** A step with no condition yet, as a cross or natural join stays. */
  public static Step of(String input, String type) {
    return new Step(input, type, null, List.of(), List.of(), false);
  }

  public static Step of(String input, JoinType type) {
    return of(input, type.words());
  }

  public Step on(String sql) {
    return new Step(input, type, sql, List.of(), List.of(), false, lookup);
  }

  public Step using(List<String> keys) {
    return new Step(input, type, null, keys, List.of(), false, lookup);
  }

  public Step matching(List<Match> rows) {
    return new Step(input, type, null, List.of(), rows, false, lookup);
  }

  public Step withLookup(Lookup other) {
    return new Step(input, type, condition, using, match, byPosition, other);
  }

  /** This step as a join in which row n meets row n. */
  public Step positional() {
    return new Step(input, type, null, List.of(), List.of(), true);
  }

  /** The type, or null if it is a warehouse's own. */
  public @Nullable JoinType knownType() {
    return JoinType.find(type);
  }
}
