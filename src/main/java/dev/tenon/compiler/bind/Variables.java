package dev.tenon.compiler.bind;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.DialectFunctions;
import dev.tenon.compiler.function.read.CallResolver;
import dev.tenon.compiler.function.read.Conversions;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.syntax.Term;

/** A declared variable stands for its value, cast to its type. */
final class Variables {
  private Variables() {}

  static Expr bind(Term.Variable variable, Binding binding) {
    binding.repeat(variable.value().at().length(), variable.at());
    Expr value = new TermBinder(binding, new Scope(OuterScope.NONE)).bind(variable.value());
    if (Walks.any(value, TermBinder::isVolatile)) {
      return binding.keep("a variable whose value would change with each use", variable.at());
    }
    SqlType type = DialectFunctions.of(binding.dialect).readType(variable.type());
    return Conversions.fits(value, type)
        ? value
        : CallResolver.readCast(binding.dialect, value, variable.type(), false, variable.at());
  }

  /** Text that is kept may name a variable, and then the whole script has to be kept with it. */
  static Query keptWithText(Query query, Binding binding) {
    new Rewriter() {
      private void note(Object node) {
        if (node instanceof Verbatim text && text.text().contains("@")) {
          binding.keep(text.why(), text.at());
        }
      }

      @Override
      public Query query(Query inner) {
        note(inner);
        return super.query(inner);
      }

      @Override
      protected From source(From.Source source) {
        note(source.relation());
        return super.source(source);
      }

      @Override
      public Expr expr(Expr expr) {
        note(expr);
        return super.expr(expr);
      }
    }.query(query);
    return query;
  }
}
