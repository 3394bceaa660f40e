package dev.tenon.runtime.files;

import java.util.Optional;

/** Counts the places in a file that have one oddity, and remembers the first. */
final class Tally {
  private long count;
  private long first;

  void addIf(boolean odd, long place) {
    if (odd && count++ == 0) {
      first = place;
    }
  }

  /** As in "has 2 rows with too few cells (line 3 is the first); the rest are NULL". */
  Optional<String> note(String noun, String oddity, String unit, String outcome) {
    return count == 0
        ? Optional.empty()
        : Optional.of(
            "has %d %s%s %s (%s %d%s); %s"
                .formatted(
                    count,
                    noun,
                    count == 1 ? "" : "s",
                    oddity,
                    unit,
                    first,
                    count == 1 ? "" : " is the first",
                    outcome));
  }
}
