package dev.tenon.compiler.function.aggregate;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.CallFeature;
import dev.tenon.compiler.dialect.CallRules;
import dev.tenon.compiler.dialect.Workaround;
import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.cast.Casts;
import dev.tenon.compiler.function.number.NumberFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Origin;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.plan.Window;
import java.util.ArrayList;
import java.util.List;

/** LEAD and LAG, on which engines differ for a negative offset and for the type of a default. */
final class Shifts {
  private Shifts() {}

  /** The source either widens the result to hold the default, or casts the default. */
  static Expr typed(Call call) {
    Origin origin = call.origin();
    if (origin == null || !hasWiderDefault(call)) {
      return call;
    }
    SqlType type = call.arg(0).type();
    if (origin.dialect().has(CallFeature.LAG_WIDENS)) {
      return call.withType(type.commonWith(call.arg(2).type()));
    }
    return type.isInteger() || type.scale() >= 0
        ? call.withArgs(
            List.of(
                call.arg(0),
                call.arg(1),
                new Expr.Cast(
                    call.arg(2),
                    type.isInteger() ? type : SqlType.of(Kind.DECIMAL, 38, type.scale()),
                    false,
                    false,
                    "",
                    call.arg(2).at(),
                    origin.dialect())))
        : call;
  }

  private static boolean hasWiderDefault(Call call) {
    if (call.args().size() < 3) {
      return false;
    }
    SqlType value = call.arg(0).type();
    SqlType fallback = call.arg(2).type();
    if (fallback.kind() == Kind.TIMESTAMP) {
      return value.kind() == Kind.DATE || value.isUnknown();
    }
    return fallback.isNumber()
        && !fallback.isInteger()
        && !value.isFloat()
        && (fallback.scale() < 0 || fallback.scale() > value.scale());
  }

  /** An offset that may be negative or NULL chooses between the two functions. */
  static Expr spell(CallRenderer out, Call written) {
    Long offset = written.args().size() < 2 ? Long.valueOf(1) : Constants.integer(written.arg(1));
    if (offset != null) {
      return forward(out, offset < 0 ? by(reversed(written), Exprs.integer(-offset)) : written);
    }
    if (out.target().has(Workaround.CONSTANT_LAG_OFFSET) && Walks.readsRows(written.arg(1))) {
      throw out.refuse("it takes only a constant for the offset");
    }
    Expr zero = Exprs.integer(0);
    Expr distance =
        Exprs.coalesce(
            out.call(NumberFunction.ABS, Casts.plain(out, written.arg(1), SqlType.INTEGER)), zero);
    return new Expr.Case(
        List.of(
            new Expr.When(
                Exprs.predicate(Operator.GE, written.arg(1), zero),
                forward(out, by(written, distance))),
            new Expr.When(
                Exprs.predicate(Operator.LT, written.arg(1), zero),
                forward(out, by(reversed(written), distance)))),
        null,
        written.type(),
        out.at());
  }

  private static Call reversed(Call call) {
    return call.withFunction(
        call.is(WindowFunction.LAG) ? WindowFunction.LEAD : WindowFunction.LAG);
  }

  private static Call by(Call call, Expr offset) {
    List<Expr> args = new ArrayList<>(call.args());
    args.set(1, offset);
    return call.withArgs(args);
  }

  /**
   * Where the target's own default will not do, the same call of a constant tells a row past the
   * edge.
   */
  private static Expr forward(CallRenderer out, Call call) {
    if (out.modifiers().ignoreNulls()
        && out.target().calls().ignoreNulls() == CallRules.IgnoreNulls.INSIDE_BUT_LEAD_LAG) {
      return nearestValue(out, call);
    }
    boolean widens = out.source().has(CallFeature.LAG_WIDENS);
    boolean differs = hasWiderDefault(call) && widens != out.target().has(CallFeature.LAG_WIDENS);
    if (differs && !widens && call.arg(0).type().isUnknown()) {
      throw out.needsType(call.arg(0));
    }
    if (call.args().size() < 3
        || (out.target().has(CallFeature.LAG_DEFAULT) && !(differs && widens))) {
      return out.spell(call);
    }
    Expr counted =
        out.modifiers().ignoreNulls()
            ? Exprs.when(Exprs.isNotNull(call.arg(0)), Exprs.integer(1), null)
            : Exprs.integer(1);
    Expr pastEdge = Exprs.isNull(out.spell((Builtin) call.function(), counted, call.arg(1)));
    return Exprs.when(pastEdge, call.arg(2), out.spell(call.withArgs(call.args().subList(0, 2))));
  }

  /** The nearest value that is not NULL is the last of those before the row, or the first after. */
  private static Expr nearestValue(CallRenderer out, Call call) {
    Window over = out.modifiers().over();
    if (over == null
        || call.args().size() > 2
        || (call.args().size() == 2 && !Long.valueOf(1).equals(Constants.integer(call.arg(1))))) {
      throw out.refuse("it has IGNORE NULLS only for the nearest value, with no default");
    }
    boolean before = call.is(WindowFunction.LAG);
    Window.Side side = before ? Window.Side.PRECEDING : Window.Side.FOLLOWING;
    Window.Bound near = new Window.Bound(side, Exprs.integer(1));
    Window.Bound far = new Window.Bound(side, null);
    Window.Frame frame =
        new Window.Frame(Window.Unit.ROWS, before ? far : near, before ? near : far);
    return out.with(out.modifiers().withOver(new Window(over.partitionBy(), over.orderBy(), frame)))
        .spell(before ? WindowFunction.LAST_VALUE : WindowFunction.FIRST_VALUE, call.arg(0));
  }
}
