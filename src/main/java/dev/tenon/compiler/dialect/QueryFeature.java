package dev.tenon.compiler.dialect;

/** The clauses that a query can have. */
public enum QueryFeature implements Feature {
  /** QUALIFY exists. */
  QUALIFY,
  /** A star after an alias takes exceptions too. */
  QUALIFIED_STAR_EXCEPT,
  /** A star takes REPLACE. */
  STAR_REPLACE,
  /** A bare star may stand beside other items. */
  STAR_AMONG_ITEMS,
  /** WITH may stand inside a subquery. */
  NESTED_WITH,
  /** A recursive WITH says RECURSIVE. */
  RECURSIVE_KEYWORD,
  /** A recursive CTE has to list its columns. */
  RECURSIVE_COLUMN_LIST,
  /** Every select has to have a FROM clause. */
  FROM_REQUIRED,
  /** A CTE or a subquery's alias may have a list of column names. */
  COLUMN_ALIAS_LISTS,
  /** GROUP BY takes positions. */
  GROUP_BY_POSITION,
  /** ROLLUP and GROUPING SETS exist. */
  GROUPING_SETS,
  /** NULLS FIRST and NULLS LAST exist. */
  NULLS_FIRST_LAST,
  /** A set operation that drops duplicates has to say DISTINCT. */
  DISTINCT_AFTER_UNION,
  /** INTERSECT ALL and EXCEPT ALL exist. */
  EXCEPT_ALL,
  /** An operand of a set operation may stand in brackets. */
  BRACKETED_OPERANDS,
  /** A subquery's ORDER BY is an error unless it has a limit. */
  ORDER_NEEDS_LIMIT,
  /** A ranking window has to have an ORDER BY. */
  WINDOW_NEEDS_ORDER,
  /** Rows can be written as {@code (VALUES ...) AS t (a, b)}. */
  VALUES,
  /** A subquery in FROM may read the selects around its own. */
  CORRELATED_FROM,
  /** The subquery of an IN may have a limit, a window function, INTERSECT or EXCEPT. */
  LIMIT_UNDER_IN,
  /** A window's frame may count GROUPS. */
  GROUPS_FRAMES,
  /** A RANGE frame may have an offset. */
  RANGE_OFFSETS,
  /** A calculated key of GROUP BY may stand in HAVING, or inside a larger expression. */
  KEYS_IN_EXPRESSIONS,
  /** The grand total of a ROLLUP has a row even if there are no rows to group. */
  TOTAL_OF_NO_ROWS,
  /** A recursive UNION drops the rows that earlier rounds gave. */
  RECURSIVE_UNION,
  /** A recursion stops once a LIMIT that reads it has its rows. */
  LAZY_RECURSION
}
