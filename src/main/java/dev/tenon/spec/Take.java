package dev.tenon.spec;

/** Which of its partners a row of the first input keeps. */
public enum Take {
  ALL,
  /** The first in the second input's order. */
  FIRST,
  /** The last in the second input's order. */
  LAST,
  /** The one at the least distance, by the match rows in turn; the earlier row wins a tie. */
  NEAREST
}
