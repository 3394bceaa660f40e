package dev.tenon.spec;

import java.util.List;

/**
 * One attempt to find partners for the rows of the first input that have none yet.
 *
 * @param name what {@code matched_by} holds for its pairs; if empty, "pass" and its number
 * @param once whether each row is used at most once, counting those that earlier passes used
 */
public record Pass(String name, List<Match> match, Take take, boolean once) {
  public Pass {
    match = List.copyOf(match);
  }

  public static Pass of(String name, Match... match) {
    return new Pass(name, List.of(match), Take.ALL, false);
  }

  public Pass withMatch(List<Match> other) {
    return new Pass(name, other, take, once);
  }

  public Pass withTake(Take other) {
    return new Pass(name, match, other, once);
  }

  public Pass withOnce(boolean other) {
    return new Pass(name, match, take, other);
  }
}
