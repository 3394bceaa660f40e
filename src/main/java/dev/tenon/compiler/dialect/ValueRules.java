package dev.tenon.compiler.dialect;

import org.jspecify.annotations.Nullable;

/**
 * How numbers and NULLs behave.
 *
 * @param nullSafeEquals equality under which NULL matches NULL
 * @param nullSafeKey a null-safe equality that the engine can hash, where the usual one is not
 * @param isNan a test for NaN; none where the engine has no such value
 * @param maxDigits the most digits of a DECIMAL; 0 for no limit
 * @param dateAsTimestamp a DATE as a TIMESTAMP, where the two do not compare as they are
 * @param floatPartition a float as a key of PARTITION BY, where it cannot be one as it is
 * @param truth a condition that may be a boolean or a number, where a number cannot stand as one
 */
public record ValueRules(
    NullOrder nullOrder,
    @Holes(2) @Nullable Template nullSafeEquals,
    @Holes(2) @Nullable Template nullSafeKey,
    @Nullable Template isNan,
    int maxDigits,
    Decimals decimals,
    @Nullable Template dateAsTimestamp,
    @Nullable Template floatPartition,
    @Nullable Template truth,
    QuotedNumbers quotedNumbers,
    QuotientDigits quotientDigits) {

  /** What a number in quotes is when it is compared with a number. */
  public enum QuotedNumbers {
    EXACT,
    /** It is rounded to the other side's type. */
    ROUNDED,
    /** It is a number beside a table's column or a cast, and text elsewhere. */
    BESIDE_COLUMNS,
    /** It is exact in a comparison, and a float in arithmetic. */
    FLOAT_IN_ARITHMETIC
  }

  /** How many digits a quotient of exact numbers has after its point. */
  public enum QuotientDigits {
    /** 15 or more. */
    MANY,
    /** Four more than the dividend, with hidden ones for further arithmetic. */
    FOUR_MORE,
    /** Six more than the dividend, up to 12. */
    SIX_MORE,
    NINE,
    /** Twice the divisor's digits, plus the difference of the scales; a half goes down. */
    BY_DIVISOR,
    /**
     * The dividend's scale plus the divisor's digits plus one, within 38 digits, and at least six.
     * Two integers give a float.
     */
    BY_PRECISION,
    /** As by-precision, but the digits past those are cut off. */
    BY_PRECISION_CUT
  }

  /** Where NULLs sort if a query does not say. */
  public enum NullOrder {
    /** First when ascending, last when descending. */
    LOW,
    /** Last when ascending, first when descending. */
    HIGH,
    /** Last in both directions. */
    LAST;

    public boolean isFirst(boolean descending) {
      return this != LAST && descending == (this == HIGH);
    }
  }

  /** What a number such as 0.1 is. */
  public enum Decimals {
    EXACT,
    /** A column may be exact, but a constant is a float. */
    FLOAT_LITERALS,
    /** The engine has no exact decimals. */
    FLOATS
  }
}
