package dev.tenon.compiler.dialect;

import org.jspecify.annotations.Nullable;

/**
 * How each kind of join is written.
 *
 * @param crossWords the words of a cross join
 * @param semiWords the words of a native semi join
 * @param antiWords the words of a native anti join
 * @param leftAndRight LEFT and RIGHT JOIN
 * @param full FULL JOIN
 * @param filterOnKeys for a condition of equalities alone
 * @param filterOnKeysAndMore for equalities and other terms
 * @param filterWithoutKeys for a condition with no equality
 * @param unnest a FROM item for an array: the array, the alias, the element's name
 * @param unnestWithPosition as {@code unnest}, then the name of the position
 * @param unnestWithOffset as {@code unnestWithPosition}, but it counts from 0
 * @param pivot how PIVOT and UNPIVOT are read
 * @param maxTables the most tables in one select; 0 for no limit
 */
public record JoinRules(
    String crossWords,
    String semiWords,
    String antiWords,
    OuterJoin leftAndRight,
    OuterJoin full,
    AsofJoin asof,
    UsingOrder usingOrder,
    NullSafeKey nullSafeKeys,
    FilterShape filterOnKeys,
    FilterShape filterOnKeysAndMore,
    FilterShape filterWithoutKeys,
    @Holes(3) @Nullable Template unnest,
    @Holes(4) @Nullable Template unnestWithPosition,
    @Holes(4) @Nullable Template unnestWithOffset,
    PivotStyle pivot,
    int maxTables) {

  /** How PIVOT names its columns, for a value {@code 'a'} and an aggregate called {@code n}. */
  public enum PivotStyle {
    NONE,
    /** {@code a_n}. */
    VALUE_FIRST,
    /** {@code a_n}, or {@code a} for one aggregate. A count of no rows is NULL. */
    SPARSE,
    /** {@code n_a}. UNPIVOT puts the value before the name. */
    AGGREGATE_FIRST,
    /** {@code 'a'_n}. */
    QUOTED,
    /** The values are written as names. UNPIVOT puts the value before the name. */
    BRACKETED
  }

  /**
   * The FROM item for an array, with the kind of position that is wanted; null if there is none.
   */
  public @Nullable Template unnest(boolean counted, boolean fromZero) {
    return !counted ? unnest : fromZero ? unnestWithOffset : unnestWithPosition;
  }

  /** Which conditions an outer join takes; the rest are rewritten as a union. */
  public enum OuterJoin {
    NATIVE,
    /** Any, but with no equality between the sides a union is faster, where one can be written. */
    PREFERS_KEY,
    /** Those with an equality between the sides. */
    NEEDS_KEY,
    /** Those that are nothing but equalities between the sides. */
    ONLY_KEYS,
    UNION
  }

  /** How an as-of join is written. */
  public enum AsofJoin {
    /** As windows over one timeline of both sides' rows. */
    WINDOWS,
    /** {@code ASOF [LEFT] JOIN ... ON}. */
    NATIVE,
    /** {@code ASOF JOIN ... MATCH_CONDITION (...) ON}, which is always a left join. */
    MATCH_CONDITION
  }

  /** Where a bare star puts the keys of USING and NATURAL. */
  public enum UsingOrder {
    /** First, in the order of the USING list. */
    KEYS_FIRST,
    /** In their places among the left side's columns. */
    IN_PLACE,
    /** First, in the order of the preserved side, whose other columns come next. */
    PRESERVED_SIDE_FIRST
  }

  /** How a null-safe equality is written when it is a join's key. */
  public enum NullSafeKey {
    /** As anywhere else. */
    NATIVE,
    /** As plain equalities, of each value with a filler for NULL and of their being NULL. */
    FILLER
  }

  /** How a semi or anti join, and so a reject port, is written. */
  public enum FilterShape {
    NATIVE,
    EXISTS,
    /** A join to the other side, and a test of whether it found a partner. */
    JOIN,
    /** A join, on equalities alone, to the distinct values that have a partner. */
    MATCHED_VALUES
  }
}
