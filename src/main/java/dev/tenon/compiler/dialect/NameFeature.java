package dev.tenon.compiler.dialect;

/** How names are written and found. */
public enum NameFeature implements Feature {
  /** A quoted name is found only in its own letter case. */
  QUOTES_KEEP_CASE,
  /** Letters outside ASCII need no quotes. */
  UNICODE,
  /** A name that starts with {@code _} needs no quotes. */
  LEADING_UNDERSCORE,
  /** {@code max-length} counts UTF-8 bytes, not characters. */
  LIMIT_IN_BYTES,
  /** {@code AS} may stand before a table's alias. */
  AS_BEFORE_TABLE_ALIAS,
  /** An output with no alias is named after its function, or the column that it casts. */
  DERIVED_NAMES,
  /** An item, or WHERE, may read an alias of the select list. */
  LATERAL_ALIASES,
  /** An alias hides a column of its name in the whole select, unless the column is qualified. */
  ALIASES_HIDE_COLUMNS,
  /** WHERE may read an alias of the select list. */
  ALIASES_IN_WHERE,
  /** GROUP BY and HAVING may read an alias of the select list. */
  ALIASES_IN_GROUPS,
  /** As a whole key of GROUP BY, an alias comes before a column of its name. */
  ALIASES_FIRST_IN_GROUP,
  /** In HAVING and QUALIFY an alias comes before a column of its name. */
  ALIASES_FIRST_IN_HAVING,
  /** Inside an ORDER BY expression an alias comes before a column of its name. */
  ALIASES_FIRST_IN_ORDER,
  /** The vendor does not say which of the two comes first there, so Tenon does not choose. */
  ALIASES_UNRANKED_IN_ORDER,
  /** In HAVING and QUALIFY a column comes before an alias even if it is not grouped. */
  UNGROUPED_IN_HAVING,
  /** The same holds inside an ORDER BY expression. */
  UNGROUPED_IN_ORDER
}
