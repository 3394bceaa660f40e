package dev.tenon.compiler.dialect;

import org.jspecify.annotations.Nullable;

/**
 * The words of the clauses in which dialects differ.
 *
 * @param limit a limit; the hole is the count
 * @param limitOffset a limit with an offset: the count, then the offset
 * @param offset an offset alone
 * @param starExcept the word before a star's list of exceptions
 * @param exceptWord the word for EXCEPT between queries
 * @param dual a one-row table, where a select cannot go without FROM
 * @param suffix text after every query
 * @param recursiveText the first value of a recursive column as text with room for any later one
 * @param recursiveInteger the first value of a recursive column as a 64-bit integer
 * @param recursionPrefix text before a recursive query, which lifts the limit on its rounds
 * @param recursionLimit text before the AS of a recursive CTE, which does the same
 */
public record QueryRules(
    @Nullable Template limit,
    @Holes(2) @Nullable Template limitOffset,
    @Nullable Template offset,
    String starExcept,
    String exceptWord,
    String dual,
    String suffix,
    Ungrouped ungrouped,
    RecursiveSteps recursiveSteps,
    RecursiveTypes recursiveTypes,
    @Nullable Template recursiveText,
    @Nullable Template recursiveInteger,
    String recursionPrefix,
    String recursionLimit) {

  /** What a grouped select gives for a column that is no key. */
  public enum Ungrouped {
    /** It is an error. */
    NONE,
    /** It is allowed if its table's primary key is grouped. */
    BY_PRIMARY_KEY,
    /** The value of any row. */
    ANY_ROW,
    /** As any-row, but beside one MIN or MAX it is that of the row with the extreme. */
    EXTREME_ROW
  }

  /**
   * What may read a recursive CTE. A plain step is a select that reads it once, in FROM, and
   * neither groups nor ranks.
   */
  public enum RecursiveSteps {
    /** One plain step. */
    ONE,
    /** Several plain steps. */
    LISTED,
    /** Several plain steps, in one pair of brackets. */
    BRACKETED,
    /** Any query, if it reads the CTE through a WITH of its own. */
    ANY_UNDER_WITH,
    ANY
  }

  /** Which type a column of a recursive CTE has. */
  public enum RecursiveTypes {
    /** The first value and the later ones must have the same. */
    SAME,
    /** Later values are cast to the type of the first. */
    FIRST,
    /** Each value keeps its own. */
    EACH
  }
}
