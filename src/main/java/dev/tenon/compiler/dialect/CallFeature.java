package dev.tenon.compiler.dialect;

/** How functions behave, where no template can say it. */
public enum CallFeature implements Feature {
  /** A backslash is the escape character of a LIKE that names none. */
  LIKE_BACKSLASH,
  /** {@code [abc]} in a LIKE pattern stands for a set of characters. */
  LIKE_SETS,
  /** REPLACE finds empty text around each character. */
  EMPTY_SEARCH_INSERTS,
  /** In {@code TRIM(a, b)} the characters come before the text. */
  TRIM_CHARACTERS_FIRST,
  /** CONCAT writes TRUE as {@code t}, whatever a cast makes of it. */
  TRUE_AS_LETTER,
  /** A BIGINT may give a place or a length in text. */
  BIGINT_POSITIONS,
  /** One DATE less another is a number of days. */
  DATE_DIFFERENCE_IN_DAYS,
  /** An array's first element has the index 0. */
  ARRAYS_FROM_ZERO,
  /** A record has to stand in brackets before the dot of its field. */
  FIELDS_AFTER_BRACKETS,
  /** The function that collects an array takes an ORDER BY. */
  ORDERED_ARRAYS,
  /** A query can make a record with named fields, and then read them. */
  RECORDS,
  /** The replacement of a regular expression names a group as {@code $1}. */
  DOLLAR_GROUPS,
  /** A median or a percentile of decimals, dates or text has their type, and so may be cut. */
  QUANTILES_KEEP_TYPE,
  /** With no frame, FIRST_VALUE and its kin read the whole partition. */
  WHOLE_FRAME,
  /** LEAD and LAG take a third argument, the value past the edge. */
  LAG_DEFAULT,
  /** A character past U+FFFF counts as two. */
  UTF16_POSITIONS,
  /** CONCAT and its operator take nothing but text. */
  CONCAT_TAKES_TEXT,
  /** A CHAR keeps its padding when it is joined to text. */
  CONCAT_KEEPS_PADDING,
  /** REPLACE of empty text gives the text, even if the replacement is NULL. */
  EMPTY_SEARCH_IGNORES_NULL,
  /**
   * Whatever the function is called, a difference of zoneless values counts boundaries, and one of
   * instants whole units.
   */
  DIFFERENCE_BY_TYPE,
  /**
   * The result of LEAD and LAG has the common type of the value and the default, and not the
   * value's own.
   */
  LAG_WIDENS,
  /** STRING_AGG takes DISTINCT. */
  DISTINCT_STRING_AGG
}
