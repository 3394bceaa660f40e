package dev.tenon.compiler.function;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.plan.DatePart;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Function.Kind;
import dev.tenon.compiler.plan.Function.TextUse;
import dev.tenon.compiler.plan.Function.Volatility;
import dev.tenon.compiler.plan.Parameter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All that Tenon knows of one function, but for its spellings. It is built once, as the argument of
 * a {@link Builtin}'s constant, and is never changed after that.
 */
public final class Definition {
  /** What a NULL argument does. */
  public enum Nulls {
    /** The result is NULL. This is the default for a scalar. */
    PROPAGATED,
    /** It is passed over. This is the default for an aggregate. */
    SKIPPED,
    /** It is a value like any other. */
    COUNTED
  }

  /** What may follow the function's name in a dialect file, after a dot. */
  public enum Variants {
    NONE,
    /** A length of time, as in {@code date_add.month}. */
    UNITS,
    /** Any part of a date. */
    DATE_PARTS,
    /** A type, as in {@code cast.date}. */
    TYPES
  }

  /** Where calls of the function come from. */
  public enum Access {
    /** From each dialect that spells it. */
    SQL,
    /** From other functions' translations alone. */
    INTERNAL,
    /** It is Tenon's own, and goes by its name in every dialect. */
    OWN
  }

  final Kind kind;
  ResultType result = (args, unit) -> SqlType.UNKNOWN;
  Volatility volatility = Volatility.STABLE;
  TextUse textUse = TextUse.NONE;
  Translation translation = CallRenderer::spell;
  @Nullable Translation preparation;
  boolean byAllOperands;

  private final List<Parameter> parameters;
  private final int arity;
  private Nulls nulls;
  private Domain domain = Domain.ANY;
  private Variants variants = Variants.NONE;
  private Access access = Access.SQL;
  private boolean isTest;
  private @Nullable BiFunction<DialectModel, List<Expr>, SqlType> decimalResult;
  private Function<Call, Expr> refinement = call -> call;

  private Definition(Kind kind, Nulls nulls, List<Parameter> parameters) {
    this.kind = kind;
    this.nulls = nulls;
    this.parameters = new ArrayList<>(parameters);
    this.arity = parameters.size();
  }

  public static Definition scalar(Parameter... parameters) {
    return new Definition(Kind.SCALAR, Nulls.PROPAGATED, List.of(parameters));
  }

  /** A scalar that is a condition. */
  public static Definition test(Parameter... parameters) {
    Definition test = scalar(parameters).returns(SqlType.BOOLEAN);
    test.isTest = true;
    return test;
  }

  public static Definition aggregate(Parameter... parameters) {
    return new Definition(Kind.AGGREGATE, Nulls.SKIPPED, List.of(parameters));
  }

  /** A function in FROM. If it has one column, its result type is that column's. */
  public static Definition table(Parameter... parameters) {
    return new Definition(Kind.TABLE, Nulls.PROPAGATED, List.of(parameters));
  }

  public static Definition window(Parameter... parameters) {
    return new Definition(Kind.WINDOW, Nulls.COUNTED, List.of(parameters));
  }

  /**
   * As that scalar, but NULL where it would be an error: outside its {@link #definedFor domain}.
   */
  public static Definition orNull(Builtin raising) {
    Definition base = raising.definition();
    Definition twin = new Definition(base.kind, base.nulls, base.parameters).returns(base.result);
    twin.byAllOperands = base.byAllOperands;
    twin.preparation = base.preparation;
    return twin.otherwise(
        (out, call) -> out.call(raising, base.domain.nullOutside(out, call.args())));
  }

  /** Takes any number of further arguments, of which the last kind repeats. */
  public Definition andMore(Parameter... more) {
    Collections.addAll(parameters, more);
    return this;
  }

  public Definition returns(SqlType type) {
    return returns((args, unit) -> type);
  }

  public Definition returns(ResultType type) {
    result = type;
    return this;
  }

  /** The digits of a DECIMAL result, which are the source dialect's to say. */
  public Definition scaledBy(BiFunction<DialectModel, List<Expr>, SqlType> type) {
    decimalResult = type;
    return this;
  }

  public Definition nulls(Nulls behaviour) {
    nulls = behaviour;
    return this;
  }

  /** Any other arguments are an error. */
  public Definition definedFor(Domain arguments) {
    domain = arguments;
    return this;
  }

  public Definition is(Volatility other) {
    volatility = other;
    return this;
  }

  public Definition text(TextUse use) {
    textUse = use;
    return this;
  }

  public Definition per(Variants other) {
    variants = other;
    return this;
  }

  public Definition internal() {
    access = Access.INTERNAL;
    return this;
  }

  public Definition own() {
    access = Access.OWN;
    return this;
  }

  /** A spelling "of" a type goes by all of the arguments, and not by the first. */
  public Definition byAllOperands() {
    byAllOperands = true;
    return this;
  }

  /** Turns a call that has just been read into a more exact one. */
  public Definition refinedBy(Function<Call, Expr> step) {
    refinement = step;
    return this;
  }

  /** Looks at a call before its arguments are written. */
  public Definition preparedBy(Translation step) {
    preparation = step;
    return this;
  }

  /** Decides how every call is written. Without it, a call is the target's spelling. */
  public Definition translatedBy(Translation rule) {
    translation = rule;
    return this;
  }

  /** How a call is written for a target that has no spelling. */
  public Definition otherwise(Translation rule) {
    return translatedBy((out, call) -> out.has(call) ? out.spell(call) : rule.apply(out, call));
  }

  /** How many arguments it takes, or the fewest if it is variadic. */
  public int arity() {
    return arity;
  }

  public boolean isVariadic() {
    return parameters.size() > arity;
  }

  public boolean takes(int count) {
    return isVariadic() ? count >= arity : count == arity;
  }

  public boolean takes(DatePart unit) {
    return variants == Variants.DATE_PARTS || (variants == Variants.UNITS && unit.isLength());
  }

  /** Whether its result may be one of its arguments. */
  public boolean choosesAnArgument() {
    return parameters.contains(Parameter.VALUE);
  }

  Parameter parameter(int place) {
    return parameters.isEmpty()
        ? Parameter.ANY
        : parameters.get(Math.min(place, parameters.size() - 1));
  }

  /**
   * Whether it rounds or divides, so that the type of its operands decides how its result prints.
   */
  public boolean choosesDigits() {
    return result == ResultType.FRACTION
        || (parameter(0) == Parameter.NUMBER
            && (decimalResult != null || (byAllOperands && preparation != null)));
  }

  public Nulls nulls() {
    return nulls;
  }

  public Variants variants() {
    return variants;
  }

  public Access access() {
    return access;
  }

  public boolean isTest() {
    return isTest;
  }

  SqlType decimalResult(DialectModel source, List<Expr> args, SqlType usual) {
    return decimalResult == null ? usual : decimalResult.apply(source, args);
  }

  public Expr refined(Call call) {
    return refinement.apply(call);
  }
}
