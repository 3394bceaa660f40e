package dev.tenon.compiler.dialect;

/**
 * What a cast does with a value that does not fit exactly.
 *
 * @param zonelessType a type to which {@code offset-applied} does not apply
 * @param dateTexts the other spellings of a date in quotes, as Java patterns with a bar between
 *     them; RR at the end of one is a year from 1950 to 2049
 */
public record CastRules(
    ToInteger numberToInteger,
    ToInteger textToInteger,
    TrueAsText trueAsText,
    SecondFraction secondFractions,
    String zonelessType,
    String dateTexts) {
  /** What a cast to an integer does with a fraction. */
  public enum ToInteger {
    /** A half goes away from zero. */
    ROUNDS,
    ROUNDS_FLOATS_TO_EVEN,
    ROUNDS_FLOATS_UP,
    TRUNCATES,
    FAILS,
    /** It depends on a setting. */
    VARIES;

    /** The rule for an exact decimal, which a rule for floats leaves out. */
    public ToInteger forDecimals() {
      return this == ROUNDS_FLOATS_TO_EVEN || this == ROUNDS_FLOATS_UP ? ROUNDS : this;
    }
  }

  /** What TRUE becomes when it is cast to text. */
  public enum TrueAsText {
    LOWER,
    UPPER,
    DIGIT
  }

  /** What a cast to a coarser time does with the digits that do not fit. */
  public enum SecondFraction {
    ROUNDS,
    TRUNCATES,
    VARIES
  }
}
