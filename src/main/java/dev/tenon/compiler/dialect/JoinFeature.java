package dev.tenon.compiler.dialect;

/** What a FROM clause can hold, and what it means. */
public enum JoinFeature implements Feature {
  /** NATURAL JOIN exists. */
  NATURAL,
  /** USING exists. */
  USING,
  /** After USING, a key can still be read from either side by its alias. */
  QUALIFIED_USING_KEYS,
  /** Where a side has two columns of a USING key's name, the first is the key. */
  USING_TAKES_FIRST,
  /** After USING, {@code r.*} leaves out the keys. */
  STAR_OMITS_KEYS,
  /** After USING, {@code r.*} puts the keys first. */
  STAR_LEADS_WITH_KEYS,
  /** LATERAL subqueries exist. */
  LATERAL,
  /** They are written with CROSS APPLY and OUTER APPLY. */
  APPLY,
  /** A subquery in FROM may read the items to its left without LATERAL. */
  IMPLICIT_LATERAL,
  /** A subquery may read the query around it. */
  CORRELATED_SUBQUERIES,
  /**
   * A semi or anti join on one inequality is faster against the MIN or MAX of the other side, or of
   * each of its keys.
   */
  MIN_MAX,
  /** The alias of an UNNEST names its element. */
  ALIAS_NAMES_ELEMENT,
  /** The fields of an unnested record are columns, and {@code FROM t, t.list} unnests. */
  VALUE_TABLES
}
