package dev.tenon.compiler.function.aggregate;

import static dev.tenon.compiler.function.aggregate.AggregateFunction.ARRAY_AGG;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.BOOL_AND;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.BOOL_OR;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.COUNT;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.MAX;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.MIN;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.STRING_AGG;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.STRING_AGG_OR_EMPTY;
import static dev.tenon.compiler.function.nested.NestedFunction.EMPTY_ARRAY;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.CallFeature;
import dev.tenon.compiler.dialect.Workaround;
import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.ResultType;
import dev.tenon.compiler.function.conditional.Choices;
import dev.tenon.compiler.function.number.Arithmetic;
import dev.tenon.compiler.function.number.Rounding;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.plan.DatePart;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Window;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Aggregates and window functions that need more than a spelling. */
final class Aggregates {
  private Aggregates() {}

  static SqlType sumType(List<Expr> args, @Nullable DatePart unit) {
    SqlType type = args.get(0).type();
    return type.isInteger()
        ? SqlType.BIGINT
        : ResultType.number(args).withFraction(type, type, Math::max);
  }

  static Expr sum(CallRenderer out, Call call) {
    return Rounding.withoutFloatError(out, ofNumbers(out, call));
  }

  static Expr ofNumbers(CallRenderer out, Call call) {
    return out.spell((Builtin) call.function(), Arithmetic.asNumber(call.arg(0)));
  }

  static Expr extreme(CallRenderer out, Call call) {
    return call.arg(0).type().equals(SqlType.BOOLEAN)
        ? out.call(call.is(MAX) ? BOOL_OR : BOOL_AND, call.args())
        : out.spell(call);
  }

  static Expr ofTruths(CallRenderer out, Call call) {
    Expr digit = out.call(call.is(BOOL_OR) ? MAX : MIN, Choices.digit(call.arg(0)));
    return Exprs.predicate(Operator.EQ, digit, Exprs.integer(1));
  }

  static Expr anyValue(CallRenderer out, Call call) {
    if (!out.modifiers().orderBy().isEmpty() || out.modifiers().over() != null) {
      throw out.refuse("only the source promises the first value in that order");
    }
    return out.has(call) ? out.spell(call) : out.call(MIN, call.args());
  }

  /** A target's own function may skip empty text, or give empty text for no values. */
  static Expr joined(CallRenderer out, Call call) {
    if (out.has(call)) {
      return out.target().has(Workaround.LISTS_SKIP_EMPTY_TEXT)
          ? withEmptyValues(out, call)
          : out.spell(call);
    }
    Expr any = Exprs.predicate(Operator.GT, out.spell(COUNT, call.arg(0)), Exprs.integer(0));
    return Exprs.when(any, out.spell(STRING_AGG_OR_EMPTY, call.args()), null);
  }

  static Expr joinedOrEmpty(CallRenderer out, Call call) {
    return Exprs.coalesce(out.call(STRING_AGG, call.args()), Exprs.text(""));
  }

  /** Each value follows a separator, and so is not empty. The first separator is then cut off. */
  private static Expr withEmptyValues(CallRenderer out, Call call) {
    String separator = Constants.text(call.arg(1));
    if (separator == null) {
      throw out.refuse("the separator has to be a constant");
    }
    if (separator.isEmpty()) {
      Expr any = Exprs.predicate(Operator.GT, out.spell(COUNT, call.arg(0)), Exprs.integer(0));
      return Exprs.when(any, Exprs.coalesce(out.spell(call), call.arg(1)), null);
    }
    Expr list =
        out.spell(
            STRING_AGG, out.call(TextFunction.CONCAT, call.arg(1), call.arg(0)), Exprs.text(""));
    return out.call(
        TextFunction.SUBSTRING_FROM,
        list,
        Exprs.integer(separator.codePointCount(0, separator.length()) + 1));
  }

  /** The values that are not NULL. Most targets' own function keeps NULLs. */
  static Expr collected(CallRenderer out, Call call) {
    Expr.Modifiers given = out.modifiers();
    if (!given.orderBy().isEmpty() && !out.target().has(CallFeature.ORDERED_ARRAYS)) {
      throw out.refuse("it cannot collect an array in a given order");
    }
    if (out.has(call)) {
      return out.spell(call);
    }
    boolean filters = Clauses.takesFilter(out);
    if (!filters && !out.target().calls().ignoreNulls().isInside()) {
      throw out.refuse("it cannot leave the NULLs out");
    }
    List<Expr> conditions = new ArrayList<>(Exprs.conjuncts(given.filter()));
    conditions.add(Exprs.isNotNull(call.arg(0)));
    var skipping =
        new Expr.Modifiers(
            given.distinct(),
            filters ? Exprs.and(conditions) : null,
            given.orderBy(),
            false,
            !filters,
            given.over());
    return Exprs.coalesce(out.with(skipping).spell(ARRAY_AGG, call.args()), out.spell(EMPTY_ARRAY));
  }

  /** States the source's default frame for FIRST_VALUE and its kin, if the target has another. */
  static Expr inFrame(CallRenderer out, Call call) {
    Window over = out.modifiers().over();
    boolean whole = out.source().has(CallFeature.WHOLE_FRAME);
    if (over == null
        || over.frame() != null
        || over.orderBy().isEmpty()
        || whole == out.target().has(CallFeature.WHOLE_FRAME)) {
      return out.spell(call);
    }
    var frame =
        new Window.Frame(
            whole ? Window.Unit.ROWS : Window.Unit.RANGE,
            new Window.Bound(Window.Side.PRECEDING, null),
            new Window.Bound(whole ? Window.Side.FOLLOWING : Window.Side.CURRENT_ROW, null));
    return out.with(out.modifiers().withOver(new Window(over.partitionBy(), over.orderBy(), frame)))
        .spell(call);
  }
}
