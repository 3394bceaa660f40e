package dev.tenon.compiler.plan;

import dev.tenon.diagnostic.Span;
import java.util.List;
import java.util.Locale;

/** Tells whether two expressions are the same but for their places in the source. */
public final class Sameness extends Rewriter {
  private static final Sameness INSTANCE = new Sameness();

  private Sameness() {}

  /** A value that is equal for expressions that are the same. */
  public static Expr key(Expr expr) {
    return INSTANCE.expr(expr);
  }

  @Override
  public Expr expr(Expr before) {
    Expr expr = super.expr(before);
    Span at = Span.NONE;
    if (expr instanceof Expr.OutputRef ref) {
      return ref.expr();
    } else if (expr instanceof Expr.ColumnRef ref) {
      return ref.range().columns().isOpen()
          ? ref.range().ref(ref.column().named(ref.column().name().folded()))
          : ref.range().ref(ref.column());
    } else if (expr instanceof Expr.LooseColumn loose) {
      return new Expr.LooseColumn(loose.name().folded(), List.of(), false, at);
    } else if (expr instanceof Expr.Literal literal) {
      return new Expr.Literal(literal.value(), literal.type(), at);
    } else if (expr instanceof Expr.Operation operation) {
      return new Expr.Operation(operation.op(), operation.args(), operation.type(), at);
    } else if (expr instanceof Expr.Case choice) {
      return new Expr.Case(choice.branches(), choice.otherwise(), choice.type(), at);
    } else if (expr instanceof Expr.Cast cast) {
      return new Expr.Cast(cast.arg(), cast.type(), cast.orNull(), cast.truncates(), "", at);
    } else if (expr instanceof Expr.Call call) {
      Function function =
          call.function() instanceof Function.Unknown unknown
              ? new Function.Unknown(
                  unknown.id().toLowerCase(Locale.ROOT), unknown.kind(), unknown.volatility())
              : call.function();
      return new Expr.Call(
          function, call.unit(), call.args(), call.modifiers(), call.type(), null, at);
    } else if (expr instanceof Expr.Native form) {
      return expr(form.text());
    } else if (expr instanceof Expr.Identifier word) {
      return new Expr.Identifier(word.name(), at);
    } else if (expr instanceof Expr.Spelled spelled) {
      return new Expr.Spelled(
          spelled.template(), spelled.args(), spelled.over(), null, spelled.type(), at);
    }
    return expr instanceof Verbatim text ? new Verbatim(text.text(), "", at) : expr;
  }
}
