package dev.tenon.diagnostic;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** The end of a message about a name that was not found. */
public final class Suggestions {
  private static final int MOST_LISTED = 16;

  private Suggestions() {}

  /** "; did you mean x?" for a near miss, else "; choose from a, b", else nothing. */
  public static String forName(String wanted, Collection<String> known) {
    Optional<String> nearest = nearest(wanted, known);
    if (nearest.isPresent()) {
      return "; did you mean " + nearest.get() + "?";
    }
    if (known.isEmpty()) {
      return "";
    }
    return known.stream()
        .limit(MOST_LISTED)
        .collect(
            Collectors.joining(", ", "; choose from ", known.size() > MOST_LISTED ? ", ..." : ""));
  }

  /** The known name that is the fewest edits away, if one is close. */
  public static Optional<String> nearest(String wanted, Collection<String> known) {
    String lower = wanted.toLowerCase(Locale.ROOT);
    var distance =
        new LevenshteinDistance(wanted.length() < 2 ? 0 : Math.min(4, (wanted.length() + 2) / 3));
    String nearest = null;
    int least = Integer.MAX_VALUE;
    for (String candidate : known) {
      int edits = distance.apply(lower, candidate.toLowerCase(Locale.ROOT));
      if (edits >= 0 && edits < least) {
        least = edits;
        nearest = candidate;
      }
    }
    return Optional.ofNullable(nearest);
  }
}
