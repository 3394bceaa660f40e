package dev.tenon.compiler.function;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Spells calls, casts and typed constants in one target's words. */
public final class Speller {
  private final DialectModel target;
  private final boolean home;
  private final Set<String> keptFunctions;
  private final @Nullable UntypedSums sums;

  /**
   * Makes a speller.
   *
   * @param keptFunctions unknown functions, in lower case, that exist on the target too
   */
  public Speller(DialectModel target, Plan plan, Set<String> keptFunctions) {
    this.target = target;
    this.home = plan.isHome(target);
    DialectModel source = plan.home();
    this.sums =
        source != null && !home && takesDatesForNumbers(target) && !takesDatesForNumbers(source)
            ? new UntypedSums()
            : null;
    this.keptFunctions = keptFunctions;
    if (!Dialect.names().contains(target.name())) {
      // A mistake in a user's file is reported whether or not the query has a call.
      Readings.of(target);
    }
  }

  private static boolean takesDatesForNumbers(DialectModel dialect) {
    return Phrasebook.of(dialect).is(Habit.DATE_PLUS_NUMBER, "digits");
  }

  /**
   * Spells one node, whose children are already spelt. Lowering shows it every node but column
   * references. What it gives holds no {@link Expr.Call}, no {@link Expr.Cast} and no literal but
   * NULL, booleans, numbers and text. A NULL with a type becomes a cast. A window goes in {@link
   * Expr.Spelled#over}.
   */
  public Expr spell(Expr expr) {
    if (expr instanceof Expr.Literal literal) {
      return Literals.isPlain(literal)
          ? expr
          : Literals.spell(new Site(target, expr), literal, home);
    }
    if (expr instanceof Expr.Operation operation) {
      return home ? expr : Arithmetic.spell(new Site(target, expr), operation);
    }
    if (expr instanceof Expr.Cast cast) {
      return Casts.spell(new Site(target, expr), cast);
    }
    return expr instanceof Expr.Call call ? call(call) : expr;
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
    Expr expr = sums == null ? written : sums.prepare(written);
    if (expr instanceof Expr.Operation operation && operation.op().isPredicate()) {
      List<Expr> args = loosened(operation.args());
      return args == operation.args() ? expr : operation.withArgs(args);
    }
    if (expr.type().isText()) {
      TextCasts.checkPrinted(target, expr);
    }
    if (expr instanceof Expr.Cast cast && cast.type().equals(SqlType.DATE)) {
      return cast.withArg(Dates.loosened(target, cast.arg()));
    }
    if (!(expr instanceof Expr.Call call) || !call.function().known()) {
      return expr;
    }
    return switch (Signature.family(call.function().name())) {
      case "extract", "extract_exact", "date_diff", "to_date", "last_day" ->
          call.withArgs(loosened(call.args()));
      case "divide_by_type", "divide_by_type_or_null" -> {
        Arithmetic.checkResults(new Site(target, call), call.args());
        yield expr;
      }
      case "json_text", "json_value" -> JsonPaths.asOnePath(call);
      default -> expr;
    };
  }

  private List<Expr> loosened(List<Expr> args) {
    return Rewriter.map(args, arg -> Dates.loosened(target, arg));
  }

  private Expr call(Expr.Call call) {
    Function function = call.function();
    Site site = new Site(target, call);
    Template written = function.written();
    if (written != null && (site.isHome() || (!function.known() && isKept(function.name())))) {
      return Clauses.asWritten(site, call, written);
    }
    if (!function.known()) {
      throw unknown(site, function.name());
    }
    try {
      Expr spelled = site.translate(call);
      return function.name().equals("sum") ? Arithmetic.rounded(site, spelled) : spelled;
    } catch (TenonException refusal) {
      if (written == null || !isKept(Written.nameOf(written))) {
        throw refusal;
      }
      return Clauses.asWritten(site, call, written);
    }
  }

  private boolean isKept(String name) {
    return keptFunctions.contains(name.toLowerCase(Locale.ROOT));
  }

  private TenonException unknown(Site site, String name) {
    if (name.startsWith(Functions.HOME_ONLY)) {
      return site.refuse(name.substring(Functions.HOME_ONLY.length()), "");
    }
    DialectModel source = site.source();
    String lower = name.toLowerCase(Locale.ROOT);
    boolean otherForms = source != null && !Readings.of(source).named(lower).isEmpty();
    return new TenonException(
            ErrorCode.UNKNOWN_FUNCTION,
            "Tenon does not know %s%s; if it means the same in %s, say that it is kept"
                .formatted(otherForms ? "this form of " : "the function ", name, target),
            site.at())
        .fixedBy(Setting.KEPT_FUNCTION.to(lower));
  }
}
