package dev.tenon.compiler.bind;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Window;
import dev.tenon.compiler.syntax.Term;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes expressions that only their own dialect can be given, out of their source text. */
final class Forms {

  private Forms() {}

  /** One term with no expression inside it. */
  static Expr homeOnly(String what, Span at) {
    Template text = Template.around(List.of(at.text()), true);
    return new Expr.Spelled(text, List.of(), null, what, SqlType.UNKNOWN, at);
  }

  /** The form's own text, with {@code args} in the places of its holes. */
  static Expr homeOnly(Term.Native form, List<Expr> args, @Nullable Window over, SqlType type) {
    String source = form.at().source().text();
    List<String> texts = new ArrayList<>(args.size() + 1);
    int from = form.at().start();
    for (Term hole : form.holes()) {
      texts.add(source.substring(from, hole.at().start()));
      from = hole.at().end();
    }
    texts.add(source.substring(from, form.at().end()));
    return new Expr.Spelled(
        Template.around(texts, form.isTerm()), args, over, form.what(), type, form.at());
  }
}
