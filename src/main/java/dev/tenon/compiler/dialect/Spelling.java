package dev.tenon.compiler.dialect;

/** The keys whose value is a word or a template. An empty value means that there is none. */
public enum Spelling implements Key {
  /** The opening and the closing quote. */
  QUOTES("names.quotes", 0),
  /** Characters that no name may hold, even in quotes. */
  FORBIDDEN_IN_NAMES("names.forbidden", 0),
  /** More such characters, for the names of columns. */
  FORBIDDEN_IN_COLUMNS("names.forbidden-in-columns", 0),
  STRING_PREFIX("text.literal-prefix", 0),
  /** A form of text whose equality is exact; none where plain equality is. */
  EXACT_EQUALITY("text.exact-equality", 1),
  /** A form of text that sorts by code point; none where plain text does. */
  EXACT_ORDER("text.exact-order", 1),
  /** Text that LIKE and other searches read exactly. */
  EXACT_MATCHING("text.exact-matching", 1),
  /** Turns the sortable form back into text, if it is something else. */
  FROM_EXACT_ORDER("text.from-exact-order", 1),
  /** A form of a value of any type that equals another only if the two are identical. */
  EXACT_VALUE("text.exact-value", 1),
  /**
   * A true term that keeps a subquery's answers from being reused for text that is merely equal.
   */
  SUBQUERY_GUARD("text.subquery-guard", 0),
  /** A CHAR value as other text, where comparing the two would pad or trim the other. */
  WITHOUT_PADDING("text.without-padding", 1),
  NULL_SAFE_EQUALS("values.null-safe-equals", 2),
  /** A null-safe equality that the engine can hash, where the usual one is not. */
  NULL_SAFE_KEY("values.null-safe-key", 2),
  /** A test for NaN; none where the engine has no such value. */
  IS_NAN("values.is-nan", 1),
  /** A DATE as a TIMESTAMP, where the two do not compare as they are. */
  DATE_AS_TIMESTAMP("values.date-as-timestamp", 1),
  /** A float as a key of PARTITION BY, where it cannot be one as it is. */
  FLOAT_PARTITION("values.float-partition", 1),
  CROSS_JOIN("joins.cross-words", 0),
  SEMI_JOIN("joins.semi-words", 0),
  ANTI_JOIN("joins.anti-words", 0),
  /** A FROM item for an array: the array, the alias, the element's name. */
  UNNEST("joins.unnest", 3),
  /** As {@link #UNNEST}, then the name of the position. */
  UNNEST_WITH_POSITION("joins.unnest-with-position", 4),
  /** The word before a star's list of exceptions. */
  STAR_EXCEPT("queries.star-except", 0),
  /** The word for EXCEPT between queries. */
  SET_EXCEPT("queries.except-word", 0),
  /** The count. */
  LIMIT("queries.limit", 1),
  /** The count, then the offset. */
  LIMIT_OFFSET("queries.limit-offset", 2),
  OFFSET("queries.offset", 1),
  /** A one-row table, where a select cannot go without FROM. */
  DUAL("queries.dual", 0),
  /** Text after every query. */
  SUFFIX("queries.suffix", 0);

  private final String path;
  private final int holes;

  Spelling(String path, int holes) {
    this.path = path;
    this.holes = holes;
  }

  @Override
  public String path() {
    return path;
  }

  int holes() {
    return holes;
  }
}
