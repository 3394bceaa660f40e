package dev.tenon.compiler.dialect;

/** Faults and oddities of an engine that the SQL has to step around. */
public enum Workaround implements Feature {
  /** A join on the right side of another has to be a subquery. */
  NESTED_AS_SUBQUERY,
  /** A column of a bracketed join is renamed, as {@code k:1}, unless it has an alias. */
  NESTED_JOIN_RENAMES,
  /** An outer join on a range goes wrong unless its other terms are folded into one. */
  ONE_RANGE_RESIDUAL,
  /**
   * An unordered LIMIT over an outer join with an empty side is dropped unless it has an OFFSET, as
   * in DuckDB 2.0. An uncorrelated EXISTS counts as one.
   */
  LIMIT_NEEDS_OFFSET,
  /** A subquery in FROM is worked out again for each row that looks into it. */
  REPEATS_SUBQUERIES,
  /** A subquery's calculated column is indexed only for a value with no affinity, such as +k. */
  AFFINITY_BLOCKS_INDEX,
  /** A CTE cannot have the name of a table that the query reads. */
  CTE_CLASHES_WITH_TABLE,
  /** A table is read in place of a CTE of the same name, so every CTE's name gets {@code _cte}. */
  TABLE_HIDES_CTE,
  /** IN leaves NULLs out of its set, and so is false where it should be unknown. */
  IN_IGNORES_NULLS,
  /**
   * A column declared as a timestamp may be of either of two types, and only plain text compares
   * with both.
   */
  UNTYPED_TIMESTAMP_CONSTANTS,
  /** The step of a recursive CTE is checked as if the CTE's columns were text. */
  UNTYPED_RECURSION,
  /** The offset of a RANGE frame is rounded to the type of its key. */
  ROUNDS_RANGE_OFFSETS,
  /** A subquery does not see that an outer join has made a constant column NULL. */
  MERGES_CONSTANTS,
  /** Beside a decimal with the most digits, another is rounded to its scale. */
  WIDE_DECIMALS_LOSE_DIGITS,
  /** The ON of a lateral join cannot hold a subquery. */
  NO_SUBQUERY_IN_LATERAL_ON,
  /** An outer query's filter is applied before the windows of a subquery's QUALIFY. */
  FILTERS_BEFORE_QUALIFY,
  /** A term of an outer join that reads only an outer query is worked out just once. */
  KEEPS_OUTER_TERMS,
  /** A window with an ORDER BY has to state its frame, and in ROWS. */
  ONLY_ROWS_FRAMES,
  /** An aggregate cannot have both DISTINCT and OVER. */
  NO_DISTINCT_IN_WINDOWS,
  /** A key of GROUP BY has to read a column, and no key or aggregate may hold a subquery. */
  GROUPS_OF_COLUMNS,
  /** The STRING_AGGs of one select have to share one order. */
  ONE_LIST_ORDER,
  /** STRING_AGG skips empty text. */
  LISTS_SKIP_EMPTY_TEXT,
  /** A limit fails if two outputs share a name. */
  LIMIT_NEEDS_UNIQUE_NAMES,
  /** The offset of LAG and LEAD has to be a constant. */
  CONSTANT_LAG_OFFSET,
  /** ROUND's count of digits has to be a constant. */
  CONSTANT_ROUND_DIGITS,
  /** A key of ORDER BY that is no output cannot hold a window or a subquery. */
  PLAIN_SORT_KEYS,
  /**
   * A subquery cannot read an outer column from a subquery of its own, under INTERSECT or EXCEPT,
   * or on the optional side of a join.
   */
  LIMITED_CORRELATION
}
