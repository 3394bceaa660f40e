package dev.tenon.compiler.function.aggregate;

import static dev.tenon.catalog.SqlType.BIGINT;
import static dev.tenon.catalog.SqlType.DOUBLE;
import static dev.tenon.compiler.function.Definition.window;
import static dev.tenon.compiler.function.ResultType.FIRST;
import static dev.tenon.compiler.plan.Parameter.INTEGER;
import static dev.tenon.compiler.plan.Parameter.VALUE;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.Definition;
import dev.tenon.compiler.plan.Function.Volatility;
import dev.tenon.compiler.plan.Parameter;

/** Functions that need an OVER clause. */
@SuppressWarnings("ImmutableEnumChecker") // A definition is not changed once it is built.
public enum WindowFunction implements Builtin {
  ROW_NUMBER(window().returns(BIGINT).is(Volatility.ORDER_DEPENDENT)),
  RANK(window().returns(BIGINT)),
  DENSE_RANK(window().returns(BIGINT)),
  PERCENT_RANK(window().returns(DOUBLE)),
  CUME_DIST(window().returns(DOUBLE)),
  NTILE(window(INTEGER).returns(SqlType.INTEGER).is(Volatility.ORDER_DEPENDENT)),
  /** The value, then the offset and the value past the edge if they are given. */
  LEAD(
      ofAnotherRow(VALUE)
          .andMore(INTEGER, VALUE)
          .refinedBy(Shifts::typed)
          .translatedBy(Shifts::spell)),
  LAG(
      ofAnotherRow(VALUE)
          .andMore(INTEGER, VALUE)
          .refinedBy(Shifts::typed)
          .translatedBy(Shifts::spell)),
  FIRST_VALUE(ofAnotherRow(VALUE).translatedBy(Aggregates::inFrame)),
  LAST_VALUE(ofAnotherRow(VALUE).translatedBy(Aggregates::inFrame)),
  NTH_VALUE(ofAnotherRow(VALUE, INTEGER).translatedBy(Aggregates::inFrame)),
  /** Whether no earlier row for which this holds has the same first or the same second value. */
  TAKEN_ONCE(
      window(INTEGER, INTEGER)
          .returns(SqlType.BOOLEAN)
          .is(Volatility.ORDER_DEPENDENT)
          .internal()
          .translatedBy(
              (out, call) -> {
                throw out.refuse(
                    "once with a distance or an inequality",
                    "it takes its pairs one after another, which plain SQL cannot; run the join instead");
              }));

  private final Definition definition;

  WindowFunction(Definition definition) {
    this.definition = definition;
  }

  @Override
  public Definition definition() {
    return definition;
  }

  private static Definition ofAnotherRow(Parameter... parameters) {
    return window(parameters).returns(FIRST).is(Volatility.ORDER_DEPENDENT);
  }
}
