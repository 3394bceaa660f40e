package dev.tenon.compiler.function.cast;

import static dev.tenon.catalog.SqlType.DATE;
import static dev.tenon.catalog.SqlType.DECIMAL;
import static dev.tenon.catalog.SqlType.TIMESTAMP;
import static dev.tenon.catalog.SqlType.VARCHAR;
import static dev.tenon.compiler.function.Definition.scalar;
import static dev.tenon.compiler.function.Definition.test;
import static dev.tenon.compiler.plan.Parameter.ANY;
import static dev.tenon.compiler.plan.Parameter.MOMENT;
import static dev.tenon.compiler.plan.Parameter.TEXT;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.Definition;
import dev.tenon.compiler.function.Definition.Variants;
import dev.tenon.compiler.function.time.Dates;
import dev.tenon.compiler.function.time.Epochs;
import dev.tenon.compiler.plan.Parameter;
import dev.tenon.diagnostic.TenonException;

/** Casts by another name, and the parts from which casts and constants are written. */
@SuppressWarnings("ImmutableEnumChecker") // A definition is not changed once it is built.
public enum CastFunction implements Builtin {
  TO_DATE(cast(MOMENT, DATE).preparedBy(Dates::loosenedArguments)),
  TO_TIMESTAMP(cast(MOMENT, TIMESTAMP)),
  /** As {@link #TO_TIMESTAMP}, but a number is the seconds since 1970. */
  TO_TIMESTAMP_OR_EPOCH(scalar(ANY).returns(TIMESTAMP).refinedBy(Epochs::orTimestamp)),
  TO_TEXT(
      cast(TEXT, VARCHAR)
          .translatedBy(
              (out, call) ->
                  call.arg(0).type().isText() ? call.arg(0) : out.cast(call.arg(0), VARCHAR))),
  /**
   * The value as text: the same on every engine where that can be, and else as the target prints
   * it.
   */
  PRINTED(
      scalar(ANY)
          .returns(VARCHAR)
          .internal()
          .translatedBy(
              (out, call) -> {
                try {
                  return out.cast(call.arg(0), VARCHAR);
                } catch (TenonException noCommonText) {
                  return Casts.plain(out, out.retyped(call.arg(0), SqlType.BIGINT), VARCHAR);
                }
              })),
  /** The target's own cast, whatever its rules. */
  CAST(scalar(ANY).per(Variants.TYPES).internal()),
  TRY_CAST(scalar(ANY).per(Variants.TYPES).internal()),
  /** A constant of a type, from its text. */
  LITERAL(scalar(TEXT).per(Variants.TYPES).internal()),
  /** A constant of up to 15 digits, at most 9 of them after the point. */
  SHORT_DECIMAL(scalar(TEXT).returns(DECIMAL).internal()),
  /**
   * Text as a time in the session's zone, for a dialect that cannot cast it to a zoned time first.
   */
  TIMESTAMP_IN_SESSION(scalar(TEXT).returns(TIMESTAMP).internal()),
  /** A value of any type, in a form whose cast to an integer takes a half away from zero. */
  ROUND_FOR_CAST(scalar(ANY).internal()),
  /** The number that the text starts with, or 0, in the call's own type. */
  LEADING_NUMBER(scalar(TEXT).internal().translatedBy(LeadingNumbers::search)),
  /** As {@link #LEADING_NUMBER}, of text that is known to be digits alone. */
  NUMBER_OF_DIGITS(
      scalar(TEXT)
          .internal()
          .translatedBy((out, call) -> LeadingNumbers.ofDigits(out, call.arg(0)))),
  /** For a dialect that does not read it from text. */
  INFINITY(scalar().returns(SqlType.DOUBLE).internal()),
  IS_INTEGER_TEXT(test(TEXT).internal()),
  IS_NUMBER_TEXT(test(TEXT).internal());

  private final Definition definition;

  CastFunction(Definition definition) {
    this.definition = definition;
  }

  @Override
  public Definition definition() {
    return definition;
  }

  private static Definition cast(Parameter from, SqlType to) {
    return scalar(from).returns(to).translatedBy((out, call) -> out.cast(call.arg(0), to));
  }
}
