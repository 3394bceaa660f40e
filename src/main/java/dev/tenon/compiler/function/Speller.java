package dev.tenon.compiler.function;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.function.aggregate.Clauses;
import dev.tenon.compiler.function.cast.Casts;
import dev.tenon.compiler.function.cast.LeadingNumbers;
import dev.tenon.compiler.function.cast.Literals;
import dev.tenon.compiler.function.cast.TextCasts;
import dev.tenon.compiler.function.number.Arithmetic;
import dev.tenon.compiler.function.number.UntypedSums;
import dev.tenon.compiler.function.read.CallPatterns;
import dev.tenon.compiler.function.read.Paraphrases;
import dev.tenon.compiler.function.time.Dates;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Origin;
import dev.tenon.compiler.plan.Placeholder;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.PlanErrors;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.TenonException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Spells calls, casts and typed constants in one target's words. */
public final class Speller {
  private final DialectModel target;
  private final Plan plan;
  private final boolean home;
  private final Set<String> keptFunctions;
  private final @Nullable UntypedSums sums;
  private final @Nullable Assumptions assumptions;

  /**
   * Makes a speller.
   *
   * @param keptFunctions unknown functions, in lower case, that exist on the target too
   * @param assumesTypes whether the user vouches for what {@link Assumptions} would refuse
   */
  public Speller(DialectModel target, Plan plan, Set<String> keptFunctions, boolean assumesTypes) {
    this.target = target;
    this.plan = plan;
    this.home = plan.isHome(target);
    this.keptFunctions = keptFunctions;
    DialectModel source = plan.home();
    boolean checks = !home && !assumesTypes;
    this.assumptions = checks ? new Assumptions(plan) : null;
    this.sums = checks && source != null ? UntypedSums.between(source, target) : null;
  }

  /**
   * Spells one node, whose children are already spelt. Lowering shows it every node but column
   * references. What it gives holds no {@link Call}, no {@link Expr.Cast} and no literal but NULL,
   * booleans, numbers and text. A NULL with a type becomes a cast.
   */
  public Expr spell(Expr expr) {
    if (expr instanceof Expr.Literal literal) {
      return Literals.isPlain(literal)
          ? expr
          : Literals.spell(new CallRenderer(target, expr), literal, home);
    }
    if (expr instanceof Expr.Operation operation) {
      return home ? expr : Arithmetic.spell(new CallRenderer(target, expr), operation);
    }
    if (expr instanceof Expr.Cast cast) {
      return Casts.spell(new CallRenderer(target, expr), cast);
    }
    if (expr instanceof Expr.Native form) {
      if (form.placeholder() != null) {
        return home && form.placeholder() instanceof Placeholder.Bound ? form.text() : form;
      }
      if (!home) {
        throw PlanErrors.notPortable(
            ErrorCode.UNSUPPORTED, form.description(), plan, target, form.at());
      }
      return form.text();
    }
    return expr instanceof Call call ? call(call) : expr;
  }

  /**
   * Looks at a node before its children are spelt, and spares them a type that makes no difference
   * to it: in a comparison, a DATE serves as well as its midnight.
   */
  @SuppressWarnings("ReferenceEquality") // The same list means that nothing changed.
  public Expr prepare(Expr written) {
    if (home) {
      return written;
    }
    if (assumptions != null && (written instanceof Call || written instanceof Expr.Cast)) {
      assumptions.check(new CallRenderer(target, written));
    }
    Expr expr = sums == null ? written : sums.prepare(written);
    if (expr instanceof Expr.Operation operation && operation.op().isPredicate()) {
      List<Expr> args =
          Rewriter.map(
              operation.args(),
              arg -> Literals.compared(target, Dates.loosened(target, arg), operation));
      return args == operation.args() ? expr : operation.withArgs(args);
    }
    if (expr.type().isText()) {
      TextCasts.checkPrinted(target, expr);
    }
    if (expr instanceof Expr.Cast cast) {
      return cast.type().equals(SqlType.DATE)
          ? cast.withArg(Dates.loosened(target, cast.arg()))
          : LeadingNumbers.prepare(target, cast);
    }
    if (expr instanceof Call call && call.function() instanceof Builtin function) {
      Translation step = function.definition().preparation;
      return step == null ? expr : step.apply(new CallRenderer(target, call), call);
    }
    return expr;
  }

  private Expr call(Call call) {
    CallRenderer out = new CallRenderer(target, call);
    Origin origin = call.origin();
    if (origin != null
        && (isAtHome(call, origin.dialect()) || (!call.isKnown() && isKept(origin)))) {
      return Clauses.asWritten(out, call, origin);
    }
    if (!call.isKnown()) {
      throw unknown(out, call.function().id());
    }
    try {
      return out.render(call);
    } catch (TenonException refusal) {
      if (origin == null || !isKept(origin)) {
        throw refusal;
      }
      return Clauses.asWritten(out, call, origin);
    }
  }

  /** A file that restyles an engine's dialect may spell a function in a way of its own. */
  private boolean isAtHome(Call call, DialectModel source) {
    return source.equals(target)
        || (source.isSameEngine(target)
            && (!(call.function() instanceof Builtin function)
                || DialectFunctions.of(source)
                    .entries(function)
                    .equals(DialectFunctions.of(target).entries(function))));
  }

  /** Users name a function as they wrote it. */
  private boolean isKept(Origin origin) {
    String name = StringUtils.substringBefore(String.join("", origin.written().texts()), '(');
    return keptFunctions.contains(name.strip().toLowerCase(Locale.ROOT));
  }

  private TenonException unknown(CallRenderer out, String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    boolean otherForms =
        CallPatterns.of(out.source()).lists(lower) || Paraphrases.of(out.source()).lists(lower);
    return new TenonException(
            ErrorCode.UNKNOWN_FUNCTION,
            "Tenon does not know %s%s; if it means the same in %s, say that it is kept"
                .formatted(otherForms ? "this form of " : "the function ", name, target),
            out.at())
        .fixedBy(Setting.KEPT_FUNCTION.to(lower));
  }
}
