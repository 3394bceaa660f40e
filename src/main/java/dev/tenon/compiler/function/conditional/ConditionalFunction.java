package dev.tenon.compiler.function.conditional;

import static dev.tenon.compiler.function.Definition.scalar;
import static dev.tenon.compiler.function.Definition.test;
import static dev.tenon.compiler.function.ResultType.COMMON;
import static dev.tenon.compiler.function.ResultType.FIRST;
import static dev.tenon.compiler.plan.Parameter.ANY;
import static dev.tenon.compiler.plan.Parameter.CONDITION;
import static dev.tenon.compiler.plan.Parameter.VALUE;

import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.Definition;
import dev.tenon.compiler.function.Definition.Nulls;
import dev.tenon.compiler.function.ResultType;
import dev.tenon.compiler.function.ResultTypes;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Parameter;

/** Functions that choose among their arguments, or test for NULL. */
@SuppressWarnings("ImmutableEnumChecker") // A definition is not changed once it is built.
public enum ConditionalFunction implements Builtin {
  IF(
      branching(CONDITION)
          .translatedBy((out, call) -> Exprs.when(call.arg(0), call.arg(1), call.arg(2)))),
  IF_NOT_NULL(
      branching(ANY)
          .translatedBy(
              (out, call) -> Exprs.when(Exprs.isNotNull(call.arg(0)), call.arg(1), call.arg(2)))),
  COALESCE(choice(VALUE).andMore(VALUE).nulls(Nulls.SKIPPED).refinedBy(Choices::asOperator)),
  IFNULL(
      choice(VALUE, VALUE)
          .nulls(Nulls.SKIPPED)
          .translatedBy((out, call) -> Exprs.coalesce(call.arg(0), call.arg(1)))),
  ZERO_IF_NULL(
      scalar(ANY)
          .returns(FIRST)
          .nulls(Nulls.COUNTED)
          .translatedBy((out, call) -> Exprs.coalesce(call.arg(0), Exprs.integer(0)))),
  NULLIF(
      scalar(VALUE, VALUE)
          .returns(FIRST)
          .nulls(Nulls.COUNTED)
          .text(TextUse.MATCHES)
          .translatedBy(Choices::nullIf)),
  NULL_IF_ZERO(
      scalar(ANY)
          .returns(FIRST)
          .translatedBy((out, call) -> out.call(NULLIF, call.arg(0), Exprs.integer(0)))),
  IS_NULL(test(ANY).nulls(Nulls.COUNTED).translatedBy((out, call) -> Exprs.isNull(call.arg(0)))),
  IS_NOT_NULL(
      test(ANY).nulls(Nulls.COUNTED).translatedBy((out, call) -> Exprs.isNotNull(call.arg(0)))),
  /** Stops the query, with its text in the error. */
  FAIL(test(Parameter.TEXT).internal()),
  GREATEST(extreme()),
  LEAST(extreme()),
  GREATEST_SKIPPING_NULLS(extreme().nulls(Nulls.SKIPPED)),
  LEAST_SKIPPING_NULLS(extreme().nulls(Nulls.SKIPPED));

  private final Definition definition;

  ConditionalFunction(Definition definition) {
    this.definition = definition;
  }

  @Override
  public Definition definition() {
    return definition;
  }

  private static Definition choice(Parameter... parameters) {
    return scalar(parameters).returns(COMMON).scaledBy(ResultTypes::chosen);
  }

  /** A test, then the result if it holds and the result if it does not. */
  private static Definition branching(Parameter tested) {
    return choice(tested, VALUE, VALUE)
        .returns((args, unit) -> ResultType.common(args.subList(1, 3)))
        .scaledBy((dialect, args) -> ResultTypes.chosen(dialect, args.subList(1, 3)))
        .nulls(Nulls.COUNTED);
  }

  private static Definition extreme() {
    return choice(VALUE).andMore(VALUE).text(TextUse.ORDERS).translatedBy(Choices::extreme);
  }
}
