package dev.tenon.compiler.dialect;

/** The yes-or-no keys of a dialect file. Each is false unless the file or a parent sets it. */
public enum Flag implements Key {
  /** Tenon only writes this dialect. */
  TARGET_ONLY("about.target-only"),
  /** A quoted name is found only in its own letter case. */
  QUOTES_KEEP_CASE("names.quotes-keep-case"),
  BACKSLASH_IN_NAMES("names.backslash-escapes"),
  /** Letters outside ASCII need no quotes. */
  UNICODE_NAMES("names.unicode"),
  LEADING_UNDERSCORE("names.leading-underscore"),
  NAME_LIMIT_IN_BYTES("names.limit-in-bytes"),
  AS_BEFORE_TABLE_ALIAS("names.as-before-table-alias"),
  /** An item, or WHERE, may read an alias of the select list. */
  LATERAL_ALIASES("names.lateral-aliases"),
  /** An alias hides a column of its name in the whole select, unless the column is qualified. */
  ALIASES_HIDE_COLUMNS("names.aliases-hide-columns"),
  /** A column of a bracketed join is renamed, as {@code k:1}, unless it has an alias. */
  NESTED_JOIN_RENAMES("names.nested-join-renames"),
  /** A backslash in a string starts an escape. */
  BACKSLASH_IN_STRINGS("text.backslash-escapes"),
  /** A quote in a string is written twice, and not after a backslash. */
  DOUBLED_QUOTES("text.doubled-quotes"),
  EMPTY_TEXT_IS_NULL("text.empty-is-null"),
  /** How text compares is a setting of each database, so SQL alone does not say. */
  COLLATION_VARIES("text.collation-varies"),
  /** A plain equality is kept beside the exact one, so that an index still serves. */
  INDEXED_EQUALITY("text.keep-plain-equality"),
  /** The exact form is text with a collation, which can stand for the value itself. */
  EXACT_IS_TEXT("text.exact-is-text"),
  /** The engine replaces {@code ${name}} before it parses, even inside quotes. */
  SUBSTITUTES_VARIABLES("text.substitutes-variables"),
  /** NaN equals nothing, not even itself, and is neither less nor greater than a number. */
  NAN_IS_UNORDERED("values.nan-is-unordered"),
  /** A predicate is a value, and TRUE and FALSE exist. */
  BOOLEAN_VALUES("values.booleans"),
  NATURAL_JOIN("joins.natural"),
  USING("joins.using"),
  /** After USING, a key can still be read from either side by its alias. */
  QUALIFIED_USING_KEYS("joins.qualified-using-keys"),
  /** The engine may lose or invent rows when the right side of a join is itself a join. */
  SUBQUERY_FOR_NESTED_JOIN("joins.nested-as-subquery"),
  /** A semi or anti join on one inequality is faster against the MIN or MAX of the other side. */
  MIN_MAX_FILTER("joins.min-max"),
  /** A subquery may read the query around it. */
  CORRELATED_SUBQUERIES("joins.correlated-subqueries"),
  /** An outer join on a range goes wrong unless its other terms are folded into one. */
  ONE_RANGE_RESIDUAL("joins.one-range-residual"),
  /**
   * An unordered LIMIT over an outer join with an empty side is dropped unless it has an OFFSET.
   */
  LIMIT_NEEDS_OFFSET("queries.limit-needs-offset"),
  LATERAL("joins.lateral"),
  QUALIFY("queries.qualify"),
  /** A bare star takes a list of exceptions, as one after an alias does. */
  QUALIFIED_STAR_EXCEPT("queries.qualified-star-except"),
  STAR_REPLACE("queries.star-replace"),
  /** A bare star may stand beside other items. */
  STAR_AMONG_ITEMS("queries.star-among-items"),
  NESTED_WITH("queries.nested-with"),
  /** A CTE cannot have the name of a table that the query reads. */
  CTE_CLASHES_WITH_TABLE("queries.cte-clashes-with-table"),
  /** A table is read in place of a CTE of the same name, so every CTE's name gets {@code _cte}. */
  TABLE_HIDES_CTE("queries.table-hides-cte"),
  RECURSIVE_KEYWORD("queries.recursive-keyword"),
  /** A recursive CTE has to list its columns. */
  RECURSIVE_COLUMN_LIST("queries.recursive-column-list"),
  /** Every select has to have a FROM clause. */
  FROM_REQUIRED("queries.from-required"),
  /** A CTE or a subquery's alias may have a list of column names. */
  COLUMN_ALIAS_LISTS("queries.column-alias-lists"),
  GROUP_BY_POSITION("queries.group-by-position"),
  GROUPING_SETS("queries.grouping-sets"),
  NULLS_FIRST_LAST("queries.nulls-first-last"),
  /** A set operation that drops duplicates has to say DISTINCT. */
  SET_DISTINCT_KEYWORD("queries.distinct-after-union"),
  /** INTERSECT ALL and EXCEPT ALL exist. */
  MULTISET_OPERATIONS("queries.except-all"),
  /** An operand of a set operation may stand in brackets. */
  BRACKETED_OPERANDS("queries.bracketed-operands"),
  /** A subquery's ORDER BY is an error unless it has a limit. */
  ORDER_NEEDS_LIMIT("queries.order-needs-limit"),
  /** A ranking window has to have an ORDER BY. */
  WINDOW_NEEDS_ORDER("queries.window-needs-order"),
  /** Rows can be written as {@code (VALUES ...) AS t (a, b)}. */
  VALUES_TABLE("queries.values"),
  /** A bare NULL in a subquery or a union is taken to be of some type, so it needs a cast. */
  TYPED_NULLS("values.typed-nulls");

  private final String path;

  Flag(String path) {
    this.path = path;
  }

  @Override
  public String path() {
    return path;
  }
}
