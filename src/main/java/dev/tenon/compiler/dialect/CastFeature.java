package dev.tenon.compiler.dialect;

/** What a cast does beyond the usual. */
public enum CastFeature implements Feature {
  /** A cast of text that ends in an offset such as +02:00 moves the time to the session's zone. */
  OFFSET_APPLIED,
  /** A cast of a JSON string gives the string, without its quotes. */
  JSON_SCALARS,
  /** Only true and false convert to a boolean, and only a date with no time to a DATE. */
  STRICT_TEXT,
  /** A cast of text to a number reads as much as is one, so '12 kg' is 12 and '' is 0. */
  LEADING_NUMBER,
  /** Beside a boolean, t, y, yes and 1 in quotes are true, and f, n, no and 0 are false. */
  SHORT_BOOLEANS,
  /** Text, numbers and dates are converted unasked, to what a function or a comparison needs. */
  IMPLICIT,
  /** Text that is compared with a DATE is read as a DATE, and loses its time of day. */
  TEXT_TAKES_DATE_TYPE
}
