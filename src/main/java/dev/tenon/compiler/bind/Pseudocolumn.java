package dev.tenon.compiler.bind;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.SyntaxFeature;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.Modifiers;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Parameter;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.syntax.Term;
import dev.tenon.diagnostic.Span;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.EnumUtils;
import org.jspecify.annotations.Nullable;

/**
 * Values that say something of a row's place in its select. Each is bound as a call, which {@link
 * SelectForms} replaces once the whole select is known, so that no plan holds one.
 */
enum Pseudocolumn implements Function {
  /** A column with {@code (+)}. */
  OUTER_MARK,
  ROWNUM,
  /** The rank that KEEP tests. Its window lacks the select's groups. */
  RANK_IN_GROUP,
  LEVEL,
  CONNECT_BY_ISLEAF,
  CONNECT_BY_ROOT,
  PRIOR,
  SYS_CONNECT_BY_PATH;

  /** The pseudocolumn that a name or a call is in that select; else null. */
  static @Nullable Expr bind(Term term, Binding binding, Scope scope, TermBinder terms) {
    String word =
        term instanceof Term.Call call
            ? call.name()
            : term instanceof Term.Path path
                    && path.parts().size() == 1
                    && !path.parts().get(0).quoted()
                ? path.parts().get(0).text()
                : "";
    Pseudocolumn found = EnumUtils.getEnumIgnoreCase(Pseudocolumn.class, word);
    List<Term> args = term instanceof Term.Call call ? call.args() : List.of();
    boolean exists =
        found == ROWNUM
            ? binding.reads(SyntaxFeature.ROWNUM) && !binding.isSpec
            : found != null && found.compareTo(LEVEL) >= 0 && scope.isHierarchy;
    if (found == null || !exists || args.size() != found.arity()) {
      return null;
    }
    return found.in(scope, terms.bind(args), Modifiers.NONE, term.at());
  }

  private int arity() {
    return switch (this) {
      case SYS_CONNECT_BY_PATH -> 2;
      case OUTER_MARK, CONNECT_BY_ROOT, PRIOR -> 1;
      default -> 0;
    };
  }

  /** A use of it in that select. */
  Call in(Scope scope, List<Expr> args, Modifiers modifiers, Span at) {
    scope.pseudocolumns.add(this);
    SqlType type =
        switch (this) {
          case OUTER_MARK, CONNECT_BY_ROOT, PRIOR -> args.get(0).type();
          case SYS_CONNECT_BY_PATH -> SqlType.VARCHAR;
          case ROWNUM, RANK_IN_GROUP -> SqlType.BIGINT;
          case LEVEL, CONNECT_BY_ISLEAF -> SqlType.INTEGER;
        };
    return new Call(this, null, args, modifiers, type, null, at);
  }

  boolean is(Expr expr) {
    return expr instanceof Call call && call.is(this);
  }

  boolean isIn(@Nullable Expr expr) {
    return expr != null && Walks.any(expr, this::is);
  }

  /** A rewriter that puts something else in the place of each use. */
  Rewriter replacedBy(java.util.function.Function<Call, Expr> replacement) {
    return new Rewriter() {
      @Override
      public Expr expr(Expr expr) {
        return is(expr) ? replacement.apply((Call) expr) : super.expr(expr);
      }
    };
  }

  @Override
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  @Override
  public boolean isKnown() {
    return false;
  }

  @Override
  public Kind kind() {
    return Kind.SCALAR;
  }

  @Override
  public Volatility volatility() {
    return Volatility.STABLE;
  }

  @Override
  public TextUse textUse() {
    return TextUse.NONE;
  }

  @Override
  public Parameter parameter(int place) {
    return Parameter.ANY;
  }
}
