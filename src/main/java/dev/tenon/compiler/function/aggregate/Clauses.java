package dev.tenon.compiler.function.aggregate;

import static dev.tenon.compiler.function.aggregate.AggregateFunction.COUNT;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.COUNT_ROWS;

import dev.tenon.compiler.dialect.CallRules;
import dev.tenon.compiler.dialect.QueryFeature;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.dialect.TemplateBuilder;
import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Definition;
import dev.tenon.compiler.function.Spelling;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.Modifiers;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Origin;
import dev.tenon.compiler.plan.SortKey;
import java.util.ArrayList;
import java.util.List;

/** Writes DISTINCT, ORDER BY, FILTER, IGNORE NULLS and OVER around a spelt call. */
public final class Clauses {
  private final CallRenderer out;
  private final List<Expr> args;
  private final TemplateBuilder sql = new TemplateBuilder();

  private Clauses(CallRenderer out, List<Expr> args) {
    this.out = out;
    this.args = new ArrayList<>(args);
  }

  /** The call in its source's own words. */
  public static Expr asWritten(CallRenderer out, Call call, Origin origin) {
    List<Expr> args = new ArrayList<>(call.args());
    origin.names().forEach((place, name) -> args.set(place, new Expr.Identifier(name, call.at())));
    var spelled =
        new Expr.Spelled(origin.written(), args, null, call.function(), call.type(), call.at());
    Modifiers modifiers = call.modifiers();
    return modifiers.equals(Modifiers.NONE)
        ? spelled
        : new Clauses(out, args).write(spelled, modifiers, modifiers.withinGroup(), true);
  }

  static boolean takesFilter(CallRenderer out) {
    return switch (out.target().calls().filter()) {
      case NATIVE -> true;
      case NOT_IN_WINDOWS -> out.modifiers().over() == null;
      case CASE -> false;
    };
  }

  /**
   * Where the target has no FILTER, {@code SUM(x) FILTER (WHERE c)} is {@code SUM(CASE WHEN c THEN
   * x END)}.
   */
  public static Call withoutFilter(CallRenderer out, Call call) {
    if (call.modifiers().withinGroup() && call.function().kind() == Function.Kind.WINDOW) {
      throw out.refuse("a rank WITHIN GROUP has no translation");
    }
    Expr filter = call.modifiers().filter();
    if (filter == null || takesFilter(out)) {
      return call;
    }
    if (Builtin.definitionOf(call).nulls() == Definition.Nulls.COUNTED) {
      throw out.refuse("it has no FILTER, and this function does not skip NULLs");
    }
    if (call.is(COUNT_ROWS)) {
      return COUNT.call(Exprs.when(filter, Exprs.integer(1), null));
    }
    List<Expr> args = new ArrayList<>(call.args());
    args.set(0, Exprs.when(filter, args.get(0), null));
    return call.withArgs(args);
  }

  /** Adds the call's clauses to an aggregate's or a window function's spelling. */
  public static Expr.Spelled add(CallRenderer out, Expr.Spelled spelled, Builtin function) {
    Modifiers modifiers = out.modifiers();
    if (modifiers.equals(Modifiers.NONE) && !placesOrder(spelled.template())) {
      return spelled;
    }
    boolean skipsNulls =
        modifiers.ignoreNulls() && function.definition().nulls() == Definition.Nulls.COUNTED;
    if (skipsNulls && out.target().calls().ignoreNulls() == CallRules.IgnoreNulls.NONE) {
      throw out.refuse("it has no IGNORE NULLS here");
    }
    List<SortKey> order =
        function.volatility() == Function.Volatility.ORDER_DEPENDENT
            ? modifiers.orderBy()
            : List.of();
    var kept =
        new Modifiers(
            modifiers.distinct(), modifiers.filter(), order, false, skipsNulls, modifiers.over());
    return new Clauses(out, spelled.args()).write(spelled, kept, false, takesFilter(out));
  }

  private Expr.Spelled write(
      Expr.Spelled call, Modifiers modifiers, boolean withinGroup, boolean filters) {
    Template template = call.template();
    int last = template.holes().size();
    for (int i = 0; i <= last; i++) {
      String text = template.texts().get(i);
      if (i == 0 && modifiers.distinct()) {
        int open = text.indexOf('(') + 1;
        text = text.substring(0, open) + "DISTINCT " + text.substring(open);
      }
      int order = text.indexOf(Spelling.ORDER);
      if (order >= 0) {
        placeOrder(
            text.substring(0, order), text.substring(order + Spelling.ORDER.length()), modifiers);
      } else if (i == last && text.endsWith(")") && !placesOrder(template)) {
        close(text, modifiers, withinGroup);
      } else {
        sql.text(text);
      }
      if (i < last) {
        sql.hole(template.holes().get(i));
      }
    }
    if (modifiers.filter() != null && filters) {
      sql.text(" FILTER (WHERE ").hole(add(modifiers.filter())).text(")");
    }
    if (modifiers.ignoreNulls() && !out.target().calls().ignoreNulls().isInside()) {
      sql.text(" IGNORE NULLS");
    }
    return new Expr.Spelled(
        sql.build(true), args, modifiers.over(), call.function(), call.type(), call.at());
  }

  private static boolean placesOrder(Template template) {
    for (String text : template.texts()) {
      if (text.contains(Spelling.ORDER)) {
        return true;
      }
    }
    return false;
  }

  /** Fills {@code {order}}, which is inside the call or is the whole of a WITHIN GROUP. */
  private void placeOrder(String before, String after, Modifiers modifiers) {
    boolean isWhole = before.endsWith("(");
    List<SortKey> keys = modifiers.orderBy();
    if (isWhole && keys.isEmpty()) {
      // WITHIN GROUP may not be left out, and any order will do.
      keys =
          List.of(
              new SortKey(args.get(0), false, out.target().values().nullOrder().isFirst(false)));
    }
    sql.text(before);
    orderBy(isWhole ? "" : " ", keys);
    sql.text(after);
  }

  private void close(String text, Modifiers modifiers, boolean withinGroup) {
    sql.text(text.substring(0, text.length() - 1));
    if (modifiers.ignoreNulls() && out.target().calls().ignoreNulls().isInside()) {
      sql.text(" IGNORE NULLS");
    }
    orderBy(withinGroup ? ") WITHIN GROUP (" : " ", modifiers.orderBy());
    sql.text(")");
  }

  private void orderBy(String before, List<SortKey> keys) {
    String separator = before + "ORDER BY ";
    for (SortKey key : keys) {
      sql.text(separator);
      separator = ", ";
      boolean usual =
          out.target().values().nullOrder().isFirst(key.descending()) == key.nullsFirst();
      boolean hasWords = out.target().has(QueryFeature.NULLS_FIRST_LAST);
      if (!usual && !hasWords) {
        sql.hole(add(Exprs.flag(Exprs.isNull(key.expr()))))
            .text(key.nullsFirst() ? " DESC, " : ", ");
      }
      sql.hole(add(key.expr())).text(key.descending() ? " DESC" : "");
      if (!usual && hasWords) {
        sql.text(key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST");
      }
    }
  }

  private int add(Expr arg) {
    args.add(arg);
    return args.size() - 1;
  }
}
