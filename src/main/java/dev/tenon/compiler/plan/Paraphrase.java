package dev.tenon.compiler.plan;

import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.diagnostic.TenonException;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A function of one dialect that stands for an expression over the registry's functions, as SQL
 * Server's {@code LEN(s)} stands for {@code length(rtrim(s))}. Its own engine is given the call as
 * it was written, and so needs no types.
 */
public interface Paraphrase extends Function {
  /** What the call stands for; an error if that depends on a type that is not known. */
  Expr meaning(Expr.Call call);

  /** As {@link #meaning}, for a user who vouches that values of unknown type are the usual ones. */
  default Expr usualMeaning(Expr.Call call) {
    return meaning(call);
  }

  @Override
  default boolean isKnown() {
    return false;
  }

  @Override
  default TextUse textUse() {
    return TextUse.NONE;
  }

  @Override
  default Parameter parameter(int place) {
    return Parameter.ANY;
  }

  /** Puts each meaning in the place of its call, unless the call was written for the target. */
  static Rewriter expanding(@Nullable DialectModel target) {
    return expanding(
        target,
        false,
        (call, refusal) -> {
          throw refusal;
        });
  }

  /** As above; {@code refused} gives what stands for a call that has no meaning here. */
  static Rewriter expanding(
      @Nullable DialectModel target,
      boolean assumesTypes,
      BiFunction<Expr, TenonException, Expr> refused) {
    return new Rewriter() {
      @Override
      public Expr expr(Expr written) {
        Expr expr = super.expr(written);
        if (expr instanceof Expr.Call call && call.function() instanceof Paraphrase paraphrase) {
          Origin origin = Objects.requireNonNull(call.origin());
          boolean isHome = target != null && origin.dialect().isSameEngine(target);
          try {
            return isHome
                ? call
                : assumesTypes ? paraphrase.usualMeaning(call) : paraphrase.meaning(call);
          } catch (TenonException refusal) {
            return refused.apply(call, refusal);
          }
        }
        return expr;
      }
    };
  }
}
