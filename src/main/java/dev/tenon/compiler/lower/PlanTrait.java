package dev.tenon.compiler.lower;

/** Something that a plan may hold. A pass that looks for it is left out where it does not. */
public enum PlanTrait {
  RECURSION,
  DISTINCT_AGGREGATE,
  /** A subquery as a value, or a lateral one. */
  SUBQUERY,
  /** A window's frame. */
  FRAME,
  /** A function of numbers, such as a division. */
  NUMBER_FUNCTION,
  /** A JSON path that is read as text. */
  JSON_TEXT
}
