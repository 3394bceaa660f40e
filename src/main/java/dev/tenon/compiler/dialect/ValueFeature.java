package dev.tenon.compiler.dialect;

/** How numbers, booleans and NULLs behave. */
public enum ValueFeature implements Feature {
  /** A predicate is a value, and TRUE and FALSE exist. */
  BOOLEANS,
  /** NaN equals nothing, not even itself, and is neither less nor greater than a number. */
  NAN_IS_UNORDERED,
  /** A bare NULL in a subquery or a union is taken to be of some type, so it needs a cast. */
  TYPED_NULLS,
  /** A BIGINT that is compared with a float is first rounded to one. */
  INTEGERS_COMPARE_AS_FLOATS,
  /** A NULL in one row value equals a NULL in another. */
  ROW_NULLS_MATCH,
  /** A choice among decimals leaves each its own scale, and does not widen all to the largest. */
  MIXED_SCALES,
  /** Sums and products of integers have 64 bits or more, whatever their operands have. */
  WIDE_INTEGERS,
  /** A date or a timestamp may be {@code infinity}. */
  INFINITE_DATES,
  /** A number may stand as a condition, which holds unless it is 0. */
  NUMBERS_AS_CONDITIONS
}
