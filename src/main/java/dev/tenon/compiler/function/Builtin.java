package dev.tenon.compiler.function;

import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.plan.DatePart;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Parameter;
import dev.tenon.diagnostic.Span;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A function of the registry: a constant of one of the enums that {@link FunctionRegistry} lists.
 * It has one meaning, whatever a dialect calls it.
 */
public interface Builtin extends Function {
  /** The constant's name. */
  String name();

  Definition definition();

  @Override
  default String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  @Override
  default Kind kind() {
    return definition().kind;
  }

  @Override
  default Volatility volatility() {
    return definition().volatility;
  }

  @Override
  default TextUse textUse() {
    return definition().textUse;
  }

  @Override
  default Parameter parameter(int place) {
    return definition().parameter(place);
  }

  default Call call(Expr... args) {
    return call(null, List.of(args));
  }

  default Call call(@Nullable DatePart unit, List<Expr> args) {
    if (!definition().takes(args.size())) {
      throw new IllegalArgumentException(id() + " does not take " + args.size() + " arguments");
    }
    return new Call(
        this,
        unit,
        args,
        Expr.Modifiers.NONE,
        definition().result.of(args, unit),
        null,
        args.isEmpty() ? Span.NONE : args.get(0).at());
  }

  /** The definition behind a call that is {@link Call#isKnown known}. */
  static Definition definitionOf(Call call) {
    return ((Builtin) call.function()).definition();
  }
}
