package dev.tenon.spec;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Asks for the port {@code changes}: the cells in which the two rows of a pair differ.
 *
 * @param except columns that are not compared
 * @param within for some columns, the difference that does not count as a change
 */
public record Compare(List<String> except, Map<String, Tolerance> within) {
  /** Every column that both inputs have, exactly. */
  public static final Compare ALL = new Compare(List.of(), Map.of());

  public Compare {
    except = List.copyOf(except);
    within = Collections.unmodifiableMap(new LinkedHashMap<>(within));
  }
}
