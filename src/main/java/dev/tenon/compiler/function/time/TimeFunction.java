package dev.tenon.compiler.function.time;

import static dev.tenon.catalog.SqlType.DATE;
import static dev.tenon.catalog.SqlType.DECIMAL;
import static dev.tenon.catalog.SqlType.TIMESTAMP;
import static dev.tenon.catalog.SqlType.VARCHAR;
import static dev.tenon.compiler.function.Definition.scalar;
import static dev.tenon.compiler.function.Definition.test;
import static dev.tenon.compiler.plan.Parameter.ANY;
import static dev.tenon.compiler.plan.Parameter.INTEGER;
import static dev.tenon.compiler.plan.Parameter.MOMENT;
import static dev.tenon.compiler.plan.Parameter.NUMBER;
import static dev.tenon.compiler.plan.Parameter.TEXT;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.Definition;
import dev.tenon.compiler.function.Definition.Variants;
import dev.tenon.compiler.function.ResultType;
import dev.tenon.compiler.function.Translation;

/** Functions of dates and times. */
@SuppressWarnings("ImmutableEnumChecker") // A definition is not changed once it is built.
public enum TimeFunction implements Builtin {
  CURRENT_DATE(scalar().returns(DATE)),
  CURRENT_TIMESTAMP(scalar()),
  LOCAL_TIMESTAMP(scalar().returns(TIMESTAMP)),
  UTC_TIMESTAMP(scalar().returns(TIMESTAMP).internal()),
  EXTRACT(
      scalar(MOMENT)
          .returns(SqlType.INTEGER)
          .per(Variants.DATE_PARTS)
          .preparedBy(Dates::loosenedArguments)
          .translatedBy(Dates::extract)),
  /** As {@link #EXTRACT}, but seconds have their fraction. */
  EXTRACT_EXACT(
      scalar(MOMENT)
          .returns(DECIMAL)
          .per(Variants.DATE_PARTS)
          .preparedBy(Dates::loosenedArguments)
          .translatedBy(Dates::extractExact)),
  LAST_DAY(scalar(MOMENT).returns(DATE).preparedBy(Dates::loosenedArguments)),
  MAKE_DATE(scalar(INTEGER, INTEGER, INTEGER).returns(DATE)),

  /** A DATE stays a DATE. A month after January 31 is the last day of February. */
  DATE_ADD(shift(Dates::keptType, Dates::add)),
  DATE_SUBTRACT(shift(Dates::keptType, Dates::subtract)),
  DATE_TRUNC(
      scalar(MOMENT).returns(Dates::keptType).per(Variants.UNITS).translatedBy(Dates::truncate)),
  /** As {@link #DATE_ADD}, but a DATE becomes a TIMESTAMP. */
  TIMESTAMP_ADD(shift(Dates::timestampType, Dates::add)),
  TIMESTAMP_SUBTRACT(shift(Dates::timestampType, Dates::subtract)),
  TIMESTAMP_TRUNC(
      scalar(MOMENT)
          .returns(Dates::timestampType)
          .per(Variants.UNITS)
          .translatedBy(Dates::truncate)),
  /** As {@link #DATE_ADD}, on the date part of the value. */
  ADD_TO_DATE(shift((args, unit) -> DATE, Dates::onDatePart)),
  SUBTRACT_FROM_DATE(shift((args, unit) -> DATE, Dates::onDatePart)),
  /** A constant length of time, whose spelling has {@code {amount}}. */
  INTERVAL(
      scalar(INTEGER)
          .returns(SqlType.of(SqlType.Kind.INTERVAL))
          .per(Variants.UNITS)
          .internal()
          .translatedBy(Dates::interval)),

  /** The boundaries crossed from the first argument to the second. */
  DATE_DIFF(
      span(Durations::boundaries)
          .refinedBy(Durations::byType)
          .preparedBy(Dates::loosenedArguments)),
  /** The whole units that pass from the first argument to the second. */
  TIME_ELAPSED(span(Durations::elapsed).refinedBy(Durations::byType)),
  /** From the first timestamp to the second. Both are zoned, or neither is. */
  MICROSECONDS_BETWEEN(scalar(MOMENT, MOMENT).returns(SqlType.BIGINT).own()),
  /** A DATE less a value of unknown type. */
  DATE_MINUS(
      scalar(ANY, ANY)
          .internal()
          .translatedBy(
              (out, call) -> {
                throw out.needsType(call.arg(call.arg(0).type().isUnknown() ? 0 : 1));
              })),
  /** One timestamp less another, which is translated only where its length is taken. */
  TIMESTAMP_MINUS(
      scalar(MOMENT, MOMENT)
          .returns(SqlType.of(SqlType.Kind.INTERVAL))
          .internal()
          .translatedBy(
              (out, call) -> {
                throw out.refuse(
                    "engines give it as different values; count a unit of time between the two");
              })),
  /** The minutes of the offset, such as +02:00, with which a time in text ends; else 0. */
  OFFSET_MINUTES(scalar(ANY).returns(SqlType.INTEGER).internal().translatedBy(Epochs::offset)),
  /** The whole seconds since 1970, rounded down. */
  EPOCH_SECONDS(scalar(MOMENT).returns(SqlType.BIGINT).translatedBy(Epochs::count)),
  EPOCH_MICROSECONDS(
      scalar(MOMENT)
          .returns(SqlType.BIGINT)
          .preparedBy(Epochs::ofDifference)
          .translatedBy(Epochs::count)),
  FROM_EPOCH_SECONDS(
      scalar(NUMBER)
          .returns(TIMESTAMP)
          .translatedBy((out, call) -> Epochs.fromSeconds(out, call.arg(0)))),
  FROM_EPOCH_MICROSECONDS(scalar(INTEGER).returns(TIMESTAMP)),
  /** Tells a date from a number, on an engine whose columns have no types. */
  HOLDS_DATE(test(ANY).internal()),
  /** A step and an offset in microseconds: the last whole step up to the value plus the offset. */
  SNAP_MICROSECONDS(scalar(MOMENT, INTEGER, INTEGER).returns(TIMESTAMP).internal()),

  /** The value, and a format in the source's style. */
  FORMAT_MOMENT(scalar(MOMENT, TEXT).returns(VARCHAR).translatedBy(Formats::format)),
  PARSE_TIMESTAMP(
      scalar(TEXT, TEXT)
          .returns(TIMESTAMP)
          .preparedBy(Formats::refuseDates)
          .translatedBy(Formats::parse)),
  PARSE_DATE(
      scalar(TEXT, TEXT)
          .returns(DATE)
          .preparedBy(Formats::refuseDates)
          .translatedBy((out, call) -> out.cast(Formats.parse(out, call), DATE))),
  /** The time in a zone when it is the given time in UTC. */
  UTC_TO_ZONE(scalar(MOMENT, TEXT).returns(TIMESTAMP).translatedBy(Formats::inZone));

  private final Definition definition;

  TimeFunction(Definition definition) {
    this.definition = definition;
  }

  @Override
  public Definition definition() {
    return definition;
  }

  private static Definition shift(ResultType type, Translation rule) {
    return scalar(MOMENT, INTEGER).returns(type).per(Variants.UNITS).translatedBy(rule);
  }

  private static Definition span(Translation rule) {
    return scalar(MOMENT, MOMENT).returns(SqlType.INTEGER).per(Variants.UNITS).translatedBy(rule);
  }
}
