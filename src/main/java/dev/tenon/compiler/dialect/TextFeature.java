package dev.tenon.compiler.dialect;

/** How text compares. */
public enum TextFeature implements Feature {
  /** Empty text is NULL. */
  EMPTY_IS_NULL,
  /** How text compares is a setting of each database, so SQL alone does not say. */
  COLLATION_VARIES,
  /** A plain equality is kept beside the exact one, so that an index still serves. */
  KEEP_PLAIN_EQUALITY,
  /** The exact form is text with a collation, which can stand for the value itself. */
  EXACT_IS_TEXT,
  /** Equality is exact, but the order of text is a setting of each database. */
  ORDER_VARIES,
  /** Two texts that differ only in trailing blanks are equal. */
  IGNORES_TRAILING_BLANKS,
  /** REPLACE finds text as the collation compares it. */
  REPLACE_COLLATES,
  /**
   * A collation's name says how it compares, with {@code _CI_AS}, {@code _CS_AS} or {@code _BIN2}.
   */
  COLLATION_SUFFIXES
}
