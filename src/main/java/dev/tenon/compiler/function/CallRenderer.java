package dev.tenon.compiler.function;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.CallFeature;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.function.aggregate.Clauses;
import dev.tenon.compiler.function.cast.CastFunction;
import dev.tenon.compiler.function.cast.Casts;
import dev.tenon.compiler.function.conditional.Choices;
import dev.tenon.compiler.function.number.Arithmetic;
import dev.tenon.compiler.plan.Comparisons;
import dev.tenon.compiler.plan.DatePart;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.Modifiers;
import dev.tenon.compiler.plan.Expr.Spelled;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Parameter;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes one call, cast or constant for one target: what a {@link Translation} works with. */
public final class CallRenderer {
  /** Types for which a text function's name stands for another function. */
  private static final Set<SqlType.Kind> NOT_TEXT =
      EnumSet.of(SqlType.Kind.ARRAY, SqlType.Kind.STRUCT, SqlType.Kind.BINARY, SqlType.Kind.JSON);

  private final DialectModel target;
  private final Expr node;

  public CallRenderer(DialectModel target, Expr node) {
    this.target = target;
    this.node = node;
  }

  public DialectModel target() {
    return target;
  }

  /**
   * The dialect that gives the node its meaning; standard SQL if Tenon or a Simple spec made it.
   */
  public DialectModel source() {
    DialectModel source = writtenIn();
    return source == null ? DialectModel.standard() : source;
  }

  /** The dialect that the node was written in, if it was. */
  public @Nullable DialectModel writtenIn() {
    if (node instanceof Expr.Cast cast) {
      return cast.source();
    }
    return node instanceof Call call && call.origin() != null ? call.origin().dialect() : null;
  }

  /** The node in the user's plan, of which every call made here is a part. */
  public Expr node() {
    return node;
  }

  public Span at() {
    return node.at();
  }

  public Modifiers modifiers() {
    return node instanceof Call call ? call.modifiers() : Modifiers.NONE;
  }

  /** A renderer for this call with other clauses. */
  public CallRenderer with(Modifiers modifiers) {
    return new CallRenderer(target, ((Call) node).withModifiers(modifiers));
  }

  /** The target's spellings. */
  public DialectFunctions functions() {
    return DialectFunctions.of(target);
  }

  /** Writes the user's own call, with its clauses and its type. */
  Expr render(Call call) {
    for (int i = 0; i < call.args().size(); i++) {
      if (call.function().parameter(i) == Parameter.NUMBER) {
        Arithmetic.refuseText(this, call.arg(i));
      }
    }
    Expr spelled = call(Clauses.withoutFilter(this, call));
    Repeats.check(this, spelled, call.args());
    SqlType given = spelled.type();
    if (call.type().isFloat() && given.isInteger()) {
      return Casts.plain(this, spelled, call.type());
    }
    if (spelled instanceof Spelled whole) {
      return whole.withType(call.type());
    }
    // A call that changes no value, such as FLOOR of an integer, may still change its type.
    boolean changed =
        given.isNumber()
            && call.type().kind() == SqlType.Kind.DECIMAL
            && !given.equals(call.type());
    return changed ? retyped(spelled, call.type()) : spelled;
  }

  public Expr call(Builtin function, Expr... args) {
    return call(function.call(args));
  }

  public Expr call(Builtin function, List<Expr> args) {
    return call(function.call(null, args));
  }

  /** Translates a call of the registry, after giving each argument its parameter's type. */
  public Expr call(Call call) {
    List<Expr> args = new ArrayList<>(call.args());
    for (int i = 0; i < args.size(); i++) {
      args.set(i, coerced(args.get(i), call.function().parameter(i)));
    }
    Builtin function = (Builtin) call.function();
    return function.definition().translation.apply(this, function.call(call.unit(), args));
  }

  private Expr coerced(Expr arg, Parameter parameter) {
    return switch (parameter) {
      case TEXT -> asText(arg);
      case TEXT_PART ->
          arg.type().equals(SqlType.BOOLEAN) && source().has(CallFeature.TRUE_AS_LETTER)
              ? Choices.either(arg, Exprs.text("t"), Exprs.text("f"))
              : asText(arg);
      case POSITION -> Arithmetic.count(this, arg);
      case CONDITION -> Choices.condition(this, arg);
      default -> arg;
    };
  }

  /** A number or a date as text, since few engines convert one unasked. */
  public Expr asText(Expr value) {
    SqlType type = value.type();
    if (NOT_TEXT.contains(type.kind())) {
      throw refuse("it is translated for text, not " + type.kind());
    }
    boolean converts = type.isNumber() || type.isTemporal() || type.equals(SqlType.BOOLEAN);
    return converts ? cast(value, SqlType.VARCHAR) : value;
  }

  /** Whether the target has a spelling for these arguments, or with none given for any. */
  public boolean has(Builtin function, Expr... args) {
    return spelling(function, null, List.of(args)) != null;
  }

  public boolean has(Call call) {
    return spelling((Builtin) call.function(), call.unit(), call.args()) != null;
  }

  private @Nullable Spelling spelling(Builtin function, @Nullable DatePart unit, List<Expr> args) {
    SqlType operand =
        args.isEmpty()
            ? SqlType.UNKNOWN
            : function.definition().byAllOperands ? ResultType.number(args) : args.get(0).type();
    return functions().spelling(function, unit, operand);
  }

  public Spelled spell(Builtin function, Expr... args) {
    return spell(function.call(args));
  }

  public Spelled spell(Builtin function, List<Expr> args) {
    return spell(function.call(null, args));
  }

  /** The target's spelling, filled in; an error if it has none. */
  public Spelled spell(Call call) {
    Builtin function = (Builtin) call.function();
    DatePart unit = call.unit();
    Spelling spelling = spelling(function, unit, call.args());
    if (spelling == null) {
      throw missing(function, call.args());
    }
    if (spelling.hasSubquery() && call.args().stream().anyMatch(Repeats::readsOtherRows)) {
      throw refuse("it is a subquery there; work out the window or aggregate in a CTE first");
    }
    Template template =
        (unit == null ? spelling : spelling.with(unit)).template(call.args().size());
    Spelled spelled = new Spelled(template, call.args(), null, function, call.type(), at());
    return function.kind() == Function.Kind.SCALAR ? spelled : Clauses.add(this, spelled, function);
  }

  public Spelled fill(Template template, SqlType type, List<Expr> args) {
    return new Spelled(template, args, null, null, type, at());
  }

  /** The same SQL, which later rules take to be of another type. */
  public Expr retyped(Expr value, SqlType type) {
    return fill(Template.UNCHANGED, type, List.of(value));
  }

  /** A cast with the source's rules. */
  public Expr cast(Expr arg, SqlType type) {
    return Casts.convert(this, arg, type);
  }

  public TenonException missing(Builtin function, List<Expr> args) {
    if (functions().dependsOnType(function)) {
      for (Expr arg : args) {
        if (arg.type().isUnknown()) {
          return needsType(arg);
        }
      }
    }
    boolean byType =
        !args.isEmpty() && (args.get(0).type().isSpatial() || function == CastFunction.CAST);
    return refuse(
        byType
            ? "it cannot do that with a value of type " + args.get(0).type()
            : "it has no function with the same meaning");
  }

  /** The node, as a message names it. */
  private String described() {
    String name =
        node instanceof Call call
            ? call.function().id().toUpperCase(Locale.ROOT)
            : (node instanceof Expr.Cast ? "a cast to " : "a value of type ") + node.type();
    return writtenIn() == null ? name : at().excerpt(name);
  }

  public TenonException refuse(String why) {
    return refuse(described(), why);
  }

  public TenonException refuse(String what, String why) {
    return new TenonException(
        ErrorCode.UNSUPPORTED, "cannot translate %s to %s: %s".formatted(what, target, why), at());
  }

  public TenonException needsType(Expr arg) {
    return new TenonException(
            ErrorCode.NEEDS_SCHEMA,
            "cannot translate %s to %s: the type of %s is not known; give a schema, or cast it"
                .formatted(described(), target, Comparisons.describe(untyped(arg))),
            arg.at().or(at()))
        .fixedBy(Setting.SCHEMA.any());
  }

  /** The column that leaves an expression without a type, if one does. */
  private static Expr untyped(Expr expr) {
    List<Expr> args =
        expr instanceof Expr.Operation operation
            ? operation.args()
            : expr instanceof Spelled spelled
                ? spelled.args()
                : expr instanceof Call call ? call.args() : List.of();
    for (Expr arg : args) {
      if (arg.type().isUnknown()) {
        return untyped(arg);
      }
    }
    return expr;
  }
}
