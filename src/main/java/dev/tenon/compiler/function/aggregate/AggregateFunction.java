package dev.tenon.compiler.function.aggregate;

import static dev.tenon.catalog.SqlType.BIGINT;
import static dev.tenon.catalog.SqlType.BOOLEAN;
import static dev.tenon.catalog.SqlType.DOUBLE;
import static dev.tenon.catalog.SqlType.VARCHAR;
import static dev.tenon.compiler.function.Definition.aggregate;
import static dev.tenon.compiler.function.ResultType.ARRAY_OF;
import static dev.tenon.compiler.function.ResultType.FIRST;
import static dev.tenon.compiler.function.ResultType.FRACTION;
import static dev.tenon.compiler.plan.Parameter.ANY;
import static dev.tenon.compiler.plan.Parameter.CONDITION;
import static dev.tenon.compiler.plan.Parameter.NUMBER;
import static dev.tenon.compiler.plan.Parameter.TEXT;
import static dev.tenon.compiler.plan.Parameter.VALUE;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.Definition;
import dev.tenon.compiler.function.Definition.Nulls;
import dev.tenon.compiler.function.conditional.Choices;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Parameter;

/** Aggregates. Over no rows, counts are 0 and the rest are NULL. */
@SuppressWarnings("ImmutableEnumChecker") // A definition is not changed once it is built.
public enum AggregateFunction implements Builtin {
  COUNT(aggregate(ANY).returns(BIGINT)),
  COUNT_ROWS(aggregate().returns(BIGINT)),
  COUNT_IF(
      aggregate(CONDITION)
          .returns(BIGINT)
          .translatedBy(
              (out, call) -> out.call(COUNT, Exprs.when(call.arg(0), Exprs.integer(1), null)))),
  SUM(aggregate(NUMBER).returns(Aggregates::sumType).translatedBy(Aggregates::sum)),
  /** As {@link #COUNT_IF}, but NULL if the condition is NULL in every row. */
  SUM_IF(
      aggregate(CONDITION)
          .returns(BIGINT)
          .translatedBy((out, call) -> out.call(SUM, Choices.digit(call.arg(0))))),
  AVG(aggregate(NUMBER).returns(FRACTION).translatedBy(Aggregates::ofNumbers)),
  MIN(aggregate(VALUE).returns(FIRST).text(TextUse.ORDERS).translatedBy(Aggregates::extreme)),
  MAX(aggregate(VALUE).returns(FIRST).text(TextUse.ORDERS).translatedBy(Aggregates::extreme)),
  BOOL_OR(aggregate(CONDITION).returns(BOOLEAN).otherwise(Aggregates::ofTruths)),
  BOOL_AND(aggregate(CONDITION).returns(BOOLEAN).otherwise(Aggregates::ofTruths)),
  STDDEV_SAMP(aggregate(NUMBER).returns(DOUBLE)),
  STDDEV_POP(aggregate(NUMBER).returns(DOUBLE)),
  VAR_SAMP(aggregate(NUMBER).returns(DOUBLE)),
  VAR_POP(aggregate(NUMBER).returns(DOUBLE)),
  COVAR_POP(aggregate(NUMBER, NUMBER).returns(DOUBLE)),
  COVAR_SAMP(aggregate(NUMBER, NUMBER).returns(DOUBLE)),
  /** NULL if either side does not vary. */
  CORR(aggregate(NUMBER, NUMBER).returns(DOUBLE).otherwise(Statistics::correlation)),
  MEDIAN(aggregate(ANY).returns(DOUBLE).translatedBy(Statistics::quantile)),
  /** The value, and the fraction of the values that lie below. It is interpolated between two. */
  QUANTILE(fractional(ANY, NUMBER).translatedBy(Statistics::quantile)),
  /** As {@link #QUANTILE}, with OVER. */
  QUANTILE_OVER(fractional(ANY, NUMBER).translatedBy(Statistics::quantile)),
  /** As {@link #QUANTILE}, with the value in WITHIN GROUP. */
  PERCENTILE_CONT(fractional(NUMBER).nulls(Nulls.COUNTED).translatedBy(Statistics::withinGroup)),
  /** The key, then the value to give from the row with the least key. */
  MIN_BY(atExtreme()),
  MAX_BY(atExtreme()),
  ANY_VALUE(inOrder(VALUE).returns(FIRST).translatedBy(Aggregates::anyValue)),
  /** One of the spellings of a group's key, and the same one each time. */
  ANY_SPELLING(
      aggregate(VALUE)
          .returns(FIRST)
          .internal()
          .translatedBy((out, call) -> out.spell(MIN, call.args()))),
  /** The values and the separator. */
  STRING_AGG(inOrder(TEXT, TEXT).returns(VARCHAR).translatedBy(Aggregates::joined)),
  /** No values give empty text. */
  STRING_AGG_OR_EMPTY(inOrder(TEXT, TEXT).returns(VARCHAR).otherwise(Aggregates::joinedOrEmpty)),
  ARRAY_AGG(inOrder(ANY).returns(ARRAY_OF).nulls(Nulls.COUNTED)),
  /** No values give an empty array. */
  ARRAY_AGG_SKIPPING_NULLS(inOrder(ANY).returns(ARRAY_OF).translatedBy(Aggregates::collected)),
  GROUPING(aggregate(ANY).andMore(ANY).returns(SqlType.INTEGER));

  private final Definition definition;

  AggregateFunction(Definition definition) {
    this.definition = definition;
  }

  @Override
  public Definition definition() {
    return definition;
  }

  private static Definition fractional(Parameter... parameters) {
    return aggregate(parameters).returns(DOUBLE).preparedBy(Statistics::plainFraction);
  }

  private static Definition atExtreme() {
    return inOrder(ANY, ANY)
        .returns((args, unit) -> args.get(1).type())
        .text(TextUse.ORDERS)
        .translatedBy(Statistics::atExtreme);
  }

  private static Definition inOrder(Parameter... parameters) {
    return aggregate(parameters).is(Volatility.ORDER_DEPENDENT);
  }
}
