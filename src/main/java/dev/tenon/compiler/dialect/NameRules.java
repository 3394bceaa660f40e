package dev.tenon.compiler.dialect;

import java.util.Locale;
import java.util.Set;

/**
 * How names are written.
 *
 * @param quotes the opening and the closing quote
 * @param maxLength the longest name; 0 for no limit
 * @param forbidden characters that no name may hold, even in quotes
 * @param forbiddenInColumns more such characters, for the names of columns
 * @param reserved words that need quotes, added to the parent's
 */
public record NameRules(
    String quotes,
    Fold fold,
    int maxLength,
    String forbidden,
    String forbiddenInColumns,
    Set<String> reserved,
    ValuesColumns valuesColumns) {
  /** The case in which the engine stores a name that has no quotes. */
  public enum Fold {
    NONE,
    LOWER,
    UPPER;

    public String apply(String name) {
      return switch (this) {
        case NONE -> name;
        case LOWER -> name.toLowerCase(Locale.ROOT);
        case UPPER -> name.toUpperCase(Locale.ROOT);
      };
    }
  }

  /** The name of the first column of VALUES, from which the others count on. */
  public enum ValuesColumns {
    COLUMN1("column", 1),
    COL0("col", 0),
    COL1("col", 1),
    C1("c", 1);

    private final String stem;
    private final int first;

    ValuesColumns(String stem, int first) {
      this.stem = stem;
      this.first = first;
    }

    public String name(int place) {
      return stem + (first + place);
    }
  }
}
