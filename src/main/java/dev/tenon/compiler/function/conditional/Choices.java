package dev.tenon.compiler.function.conditional;

import static dev.tenon.compiler.function.conditional.ConditionalFunction.GREATEST;
import static dev.tenon.compiler.function.conditional.ConditionalFunction.GREATEST_SKIPPING_NULLS;
import static dev.tenon.compiler.function.conditional.ConditionalFunction.LEAST;
import static dev.tenon.compiler.function.conditional.ConditionalFunction.LEAST_SKIPPING_NULLS;
import static dev.tenon.compiler.function.conditional.ConditionalFunction.NULLIF;

import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.Definition;
import dev.tenon.compiler.function.ResultType;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import java.util.ArrayList;
import java.util.List;

/** The functions that choose among their arguments. */
public final class Choices {
  private Choices() {}

  /** The rewrites of joins look for COALESCE among the operators. */
  static Expr asOperator(Call call) {
    List<Expr> values = call.args();
    return values.size() == 1
        ? values.get(0)
        : new Expr.Operation(Operator.COALESCE, values, ResultType.common(values), call.at());
  }

  /** Some targets' own NULLIF would give an integer the other value's type. */
  static Expr nullIf(CallRenderer out, Call call) {
    Expr value = call.arg(0);
    Expr other = call.arg(1);
    if (!value.type().isInteger() || out.functions().resultType(NULLIF, call.args()) == null) {
      return out.spell(call);
    }
    Expr differs = Exprs.predicate(Operator.NE, value, other);
    return Exprs.when(
        Constants.isValue(other) ? differs : Exprs.or(List.of(differs, Exprs.isNull(other))),
        value,
        null);
  }

  /** Where a number may stand for a condition, any but 0 is true. */
  public static Expr condition(CallRenderer out, Expr value) {
    if (value.type().isText()) {
      throw out.refuse("its condition is text; compare it with something");
    }
    return value.type().isNumber() ? Exprs.predicate(Operator.NE, value, Exprs.integer(0)) : value;
  }

  /** 1 for true, 0 for false, and NULL for NULL. */
  public static Expr digit(Expr condition) {
    return either(condition, Exprs.integer(1), Exprs.integer(0));
  }

  public static Expr either(Expr condition, Expr ifTrue, Expr ifFalse) {
    return new Expr.Case(
        List.of(new Expr.When(condition, ifTrue), new Expr.When(Exprs.not(condition), ifFalse)),
        null,
        ifTrue.type(),
        condition.at());
  }

  /** GREATEST or LEAST, for a target whose own has the other rule for NULL. */
  static Expr extreme(CallRenderer out, Call call) {
    List<Expr> args = call.args();
    if (args.size() == 1) {
      return args.get(0);
    }
    if (out.has(call)) {
      return out.spell(call);
    }
    boolean greatest = call.is(GREATEST) || call.is(GREATEST_SKIPPING_NULLS);
    if (Builtin.definitionOf(call).nulls() == Definition.Nulls.PROPAGATED) {
      Expr extreme = out.spell(greatest ? GREATEST_SKIPPING_NULLS : LEAST_SKIPPING_NULLS, args);
      List<Expr> present =
          args.stream().filter(arg -> !Constants.isValue(arg)).map(Exprs::isNotNull).toList();
      return present.isEmpty() ? extreme : Exprs.when(Exprs.and(present), extreme, null);
    }
    // Each NULL gives way to some other argument, which changes no extreme.
    Expr value = args.stream().filter(Constants::isValue).findFirst().orElse(null);
    List<Expr> filled = new ArrayList<>(args.size());
    for (int i = 0; i < args.size(); i++) {
      List<Expr> turn = new ArrayList<>(List.of(args.get(i)));
      if (value != null) {
        turn.add(value);
      } else {
        turn.addAll(args.subList(i + 1, args.size()));
        turn.addAll(args.subList(0, i));
      }
      filled.add(
          Constants.isValue(args.get(i)) ? args.get(i) : Exprs.coalesce(turn.toArray(Expr[]::new)));
    }
    return out.spell(greatest ? GREATEST : LEAST, filled);
  }
}
