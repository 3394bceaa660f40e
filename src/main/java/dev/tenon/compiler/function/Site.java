package dev.tenon.compiler.function;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Flag;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.plan.Comparisons;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Function;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One node that is being spelt for one target: what a rule needs to write it or to refuse. */
final class Site {
  private final DialectModel target;
  private final Expr origin;

  Site(DialectModel target, Expr origin) {
    this.target = target;
    this.origin = origin;
  }

  DialectModel target() {
    return target;
  }

  Expr origin() {
    return origin;
  }

  Expr.Modifiers modifiers() {
    return origin instanceof Expr.Call call ? call.modifiers() : Expr.Modifiers.NONE;
  }

  /** Whether the target takes a FILTER on this call. */
  boolean takesFilter() {
    return book().is(Habit.FILTER, "native")
        || (book().is(Habit.FILTER, "not-in-windows") && modifiers().over() == null);
  }

  /** This call, with other clauses. */
  Site with(Expr.Modifiers modifiers) {
    return new Site(target, ((Expr.Call) origin).withModifiers(modifiers));
  }

  Span at() {
    return origin.at();
  }

  Phrasebook book() {
    return Phrasebook.of(target);
  }

  /** The dialect that the node was written in; null if Tenon or a Simple spec made it. */
  @Nullable DialectModel source() {
    if (origin instanceof Expr.Cast cast) {
      return cast.source();
    }
    return origin instanceof Expr.Call call ? call.function().source() : null;
  }

  boolean isHome() {
    DialectModel source = source();
    return source != null && source.name().equals(target.name());
  }

  /** The habit that gives the node its meaning. */
  String sourceHabit(Habit habit) {
    DialectModel source = source();
    return source == null ? habit.choices().get(0) : Phrasebook.of(source).habit(habit);
  }

  boolean agreesOn(Habit habit) {
    return book().is(habit, sourceHabit(habit));
  }

  Expr translate(Expr.Call call) {
    String name = call.function().name();
    if (Signature.of(name).takesNumbers()) {
      Arithmetic.refuseText(this, call.args());
    }
    Expr spelled =
        Clauses.translate(
            this, call, name.equals("count") && call.args().isEmpty() ? "count_rows" : name);
    Repeats.check(this, spelled, call.args());
    SqlType given = spelled.type();
    if (call.type().isFloat() && given.isInteger()) {
      return Casts.plain(this, "cast", spelled, call.type());
    }
    if (spelled instanceof Expr.Spelled whole) {
      return new Expr.Spelled(
          whole.template(), whole.args(), whole.over(), whole.homeOnly(), call.type(), call.at());
    }
    // A call that changes no value, such as FLOOR of an integer, may still change its type.
    boolean changed =
        given.isNumber()
            && call.type().kind() == SqlType.Kind.DECIMAL
            && !given.equals(call.type());
    return changed ? retyped(spelled, call.type()) : spelled;
  }

  /** The same SQL, which later rules take to be of another type. */
  Expr retyped(Expr value, SqlType type) {
    return spelled(Template.UNCHANGED, type, List.of(value));
  }

  /** A call of a catalog function, by its rule if it has one and else by its entry. */
  Expr call(String name, Expr... args) {
    return call(name, List.of(args));
  }

  Expr call(String name, List<Expr> args) {
    Expr ruled = Arithmetic.rule(this, name, args);
    ruled = ruled != null ? ruled : Texts.rule(this, name, args);
    ruled = ruled != null ? ruled : Dates.rule(this, name, args);
    ruled = ruled != null ? ruled : Choices.rule(this, name, args);
    ruled = ruled != null ? ruled : Casts.rule(this, name, args);
    ruled = ruled != null ? ruled : Formats.rule(this, name, args);
    ruled = ruled != null ? ruled : Paths.rule(this, name, args);
    ruled = ruled != null ? ruled : UntypedSums.rule(this, name, args);
    return ruled != null ? ruled : entry(name, args);
  }

  /** Whether the target has an entry of its own for the function with these arguments. */
  boolean has(String name, List<Expr> args) {
    return book().form(name, classOf(name, args)) != null;
  }

  /** Whether the target's entry is a call of its own function, with that function's habits. */
  boolean isPlainCall(String name) {
    Form form = book().form(name, "");
    return form != null
        && CallPattern.parse(form.text(), name) != null
        && !target.has(Flag.TARGET_ONLY);
  }

  Expr entry(String name, Expr... args) {
    return entry(name, List.of(args));
  }

  /** The target's entry for the function, filled in. */
  Expr entry(String name, List<Expr> args) {
    Signature signature = Signature.of(name);
    Form form = book().form(name, classOf(name, args));
    String substitute = signature.substitute();
    if (form == null && substitute != null) {
      return call(substitute + name.substring(signature.name().length()), args);
    }
    if (form == null) {
      throw missing(name, args);
    }
    if (form.text().contains("SELECT ") && args.stream().anyMatch(Repeats::readsOtherRows)) {
      throw refuse(
          "its spelling is a subquery, so work out the window or aggregate in a CTE first");
    }
    Unit unit = Signature.unit(name);
    Template template = (unit == null ? form : form.with(unit)).template(args.size());
    Expr.Spelled spelled = spelled(template, signature.resultOf(args), args);
    return signature.kind() == Function.Kind.SCALAR
        ? spelled
        : Clauses.add(this, spelled, modifiers(), name);
  }

  Expr.Spelled spelled(Template template, SqlType type, List<Expr> args) {
    return new Expr.Spelled(template, args, null, "", type, at());
  }

  Expr cast(Expr arg, SqlType type) {
    return Casts.convert(this, arg, type);
  }

  /** Arithmetic goes by all its operands, and any other function by its first argument. */
  private static String classOf(String name, List<Expr> args) {
    if (args.isEmpty()) {
      return "";
    }
    boolean byAll = Signature.of(name).traits().contains("operands");
    return Phrasebook.classOf(byAll ? Signature.number(args, false) : args.get(0).type());
  }

  TenonException missing(String name, List<Expr> args) {
    if (book().dependsOnType(name)) {
      for (Expr arg : args) {
        if (arg.type().isUnknown()) {
          return needsType(arg);
        }
      }
    }
    boolean byType = !args.isEmpty() && (args.get(0).type().isSpatial() || name.startsWith("cast"));
    return refuse(byType ? "it cannot do so for a value of type " + args.get(0).type() : "");
  }

  /** The node, as a message names it. */
  String described() {
    String text = origin.at().text();
    if (!text.isEmpty() && text.length() <= 60 && !text.contains("\n") && source() != null) {
      return text;
    }
    if (origin instanceof Expr.Call call) {
      Template written = call.function().written();
      return written == null
          ? call.function().name()
          : Written.nameOf(written).toUpperCase(Locale.ROOT);
    }
    return (origin instanceof Expr.Cast ? "a cast to " : "a value of type ") + origin.type();
  }

  TenonException refuse(String why) {
    return refuse(described(), why);
  }

  TenonException refuse(String what, String why) {
    String from = source() == null ? "" : " in " + source();
    return new TenonException(
        ErrorCode.UNSUPPORTED,
        "%s has nothing that means what %s does%s%s"
            .formatted(
                target, what, from, why.isEmpty() ? "; rewrite it in other terms" : ": " + why),
        at());
  }

  TenonException needsType(Expr arg) {
    return new TenonException(
            ErrorCode.NEEDS_SCHEMA,
            "how %s is written in %s depends on the type of %s; give a schema, or add a CAST"
                .formatted(described(), target, Comparisons.describe(untyped(arg))),
            arg.at().isKnown() ? arg.at() : at())
        .fixedBy(Setting.SCHEMA.any());
  }

  /** The column that leaves an expression without a type, if one does. */
  private static Expr untyped(Expr expr) {
    List<Expr> args =
        expr instanceof Expr.Operation operation
            ? operation.args()
            : expr instanceof Expr.Spelled spelled
                ? spelled.args()
                : expr instanceof Expr.Call call ? call.args() : List.of();
    for (Expr arg : args) {
      if (arg.type().isUnknown()) {
        return untyped(arg);
      }
    }
    return expr;
  }
}
