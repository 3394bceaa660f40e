package dev.tenon.runtime.files;

import dev.tenon.catalog.SqlType;

/** The digits that a column's numbers have. */
final class NumberCells {
  /** The most digits with which an engine computes exactly. */
  static final int MOST_DIGITS = 38;

  private static final int MOST_IN_BIGINT = 18;

  private long count;
  private int wholeDigits;
  private int scale;
  private int leastScale = Integer.MAX_VALUE;

  void add(long cells, int whole, int fraction) {
    count += cells;
    wholeDigits = Math.max(wholeDigits, whole);
    scale = Math.max(scale, fraction);
    leastScale = Math.min(leastScale, fraction);
  }

  long count() {
    return count;
  }

  /** Whether all have as many digits after the point. */
  boolean hasOneScale() {
    return scale == leastScale;
  }

  SqlType type() {
    return type(wholeDigits, scale);
  }

  static SqlType type(int wholeDigits, int scale) {
    return scale == 0 && wholeDigits <= MOST_IN_BIGINT
        ? SqlType.BIGINT
        : SqlType.of(SqlType.Kind.DECIMAL, wholeDigits + scale, scale);
  }
}
