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
  ORDER_VARIES
}
