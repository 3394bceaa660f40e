package dev.tenon.compiler.bind;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Window;
import dev.tenon.compiler.syntax.Term;
import dev.tenon.diagnostic.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes expressions that only their own engine can be given, out of their source text. */
final class Forms {
  private Forms() {}

  /** One term with no expression inside it. */
  static Expr.Native unread(String what, Span at) {
    return of(new Term.Native(what, List.of(), true, at), List.of(), null, SqlType.UNKNOWN);
  }

  /** The form's own text, with {@code args} in the places of its holes. */
  static Expr.Native of(Term.Native form, List<Expr> args, @Nullable Window over, SqlType type) {
    return new Expr.Native(
        new Expr.Spelled(form.template(), args, over, null, type, form.at()), form.what(), null);
  }
}
