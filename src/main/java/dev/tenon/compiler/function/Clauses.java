package dev.tenon.compiler.function;

import dev.tenon.compiler.dialect.Choice;
import dev.tenon.compiler.dialect.Flag;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Modifiers;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Window;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes DISTINCT, ORDER BY, FILTER, IGNORE NULLS and OVER around a spelt call. */
final class Clauses {
  private final Site site;
  private final List<Expr> args;
  private final Written out = new Written();

  private Clauses(Site site, List<Expr> args) {
    this.site = site;
    this.args = new ArrayList<>(args);
  }

  static Expr asWritten(Site site, Expr.Call call, Template written) {
    String name = call.function().name();
    boolean isPath =
        name.equals(Nested.PATH)
            || name.equals(Nested.JSON_PATH)
            || name.equals(Functions.HOME_ONLY + Nested.OTHER_FIELD);
    List<Expr> args = isPath ? Paths.forHome(written, call.args()) : call.args();
    Expr.Spelled spelled = site.spelled(written, call.type(), args);
    Modifiers modifiers = call.modifiers();
    return modifiers.equals(Modifiers.NONE)
        ? spelled
        : new Clauses(site, call.args()).write(spelled, modifiers, modifiers.withinGroup(), true);
  }

  /** Spells a call. Where the target has no FILTER, the rows that fail it give a NULL argument. */
  static Expr translate(Site site, Expr.Call call, String name) {
    if (call.modifiers().withinGroup() && Signature.of(name).kind() == Function.Kind.WINDOW) {
      throw site.refuse("a rank WITHIN GROUP has no translation");
    }
    Expr filter = call.modifiers().filter();
    if (filter == null || site.takesFilter()) {
      return site.call(name, call.args());
    }
    if (Signature.of(name).traits().contains("keeps-nulls")) {
      throw site.refuse("it has no FILTER, and this function does not skip NULLs");
    }
    if (call.args().isEmpty()) {
      return site.call("count", Exprs.when(filter, Exprs.integer(1), null));
    }
    List<Expr> args = new ArrayList<>(call.args());
    args.set(0, Exprs.when(filter, args.get(0), null));
    return site.call(name, args);
  }

  /** Adds the clauses to an aggregate's or a window function's entry. */
  static Expr add(Site site, Expr.Spelled spelled, Modifiers modifiers, String name) {
    Template template = spelled.template();
    if (modifiers.equals(Modifiers.NONE) && !placesOrder(template)) {
      return spelled;
    }
    List<String> traits = Signature.of(name).traits();
    boolean skipsNulls = modifiers.ignoreNulls() && traits.contains("keeps-nulls");
    String habit = site.book().habit(Habit.IGNORE_NULLS);
    boolean shifts = name.equals("lead") || name.equals("lag");
    if (skipsNulls && (habit.equals("none") || (shifts && habit.endsWith("but-lead-lag")))) {
      throw site.refuse("it has no IGNORE NULLS here");
    }
    var kept =
        new Modifiers(
            modifiers.distinct(),
            modifiers.filter(),
            traits.contains("by-order") ? modifiers.orderBy() : List.of(),
            false,
            skipsNulls,
            name.endsWith("_value") ? framed(site, modifiers.over()) : modifiers.over());
    return new Clauses(site, spelled.args()).write(spelled, kept, false, site.takesFilter());
  }

  /** States the source's default frame for FIRST_VALUE and its kin, if the target has another. */
  private static @Nullable Window framed(Site site, @Nullable Window over) {
    if (over == null
        || over.frame() != null
        || over.orderBy().isEmpty()
        || site.agreesOn(Habit.WHOLE_FRAME)) {
      return over;
    }
    boolean whole = site.book().is(Habit.WHOLE_FRAME, "none");
    var frame =
        new Window.Frame(
            whole ? Window.Unit.ROWS : Window.Unit.RANGE,
            new Window.Bound(Window.Side.PRECEDING, null),
            new Window.Bound(whole ? Window.Side.FOLLOWING : Window.Side.CURRENT_ROW, null));
    return new Window(over.partitionBy(), over.orderBy(), frame);
  }

  private Expr write(Expr.Spelled call, Modifiers modifiers, boolean withinGroup, boolean filters) {
    Template template = call.template();
    int last = template.holes().size();
    for (int i = 0; i <= last; i++) {
      String text = template.texts().get(i);
      if (i == 0 && modifiers.distinct()) {
        int open = text.indexOf('(') + 1;
        text = text.substring(0, open) + "DISTINCT " + text.substring(open);
      }
      int order = text.indexOf(Form.ORDER);
      if (order >= 0) {
        placeOrder(
            text.substring(0, order), text.substring(order + Form.ORDER.length()), modifiers);
      } else if (i == last && text.endsWith(")") && !placesOrder(template)) {
        close(text, modifiers, withinGroup);
      } else {
        out.text(text);
      }
      if (i < last) {
        out.hole(template.holes().get(i));
      }
    }
    if (modifiers.filter() != null && filters) {
      out.text(" FILTER (WHERE ").hole(add(modifiers.filter())).text(")");
    }
    if (modifiers.ignoreNulls() && !site.book().habit(Habit.IGNORE_NULLS).startsWith("inside")) {
      out.text(" IGNORE NULLS");
    }
    return new Expr.Spelled(out.build(true), args, modifiers.over(), "", call.type(), call.at());
  }

  private static boolean placesOrder(Template template) {
    for (String text : template.texts()) {
      if (text.contains(Form.ORDER)) {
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
              new SortKey(
                  args.get(0), false, site.target().choice(Choice.NULL_ORDER).isFirst(false)));
    }
    out.text(before);
    orderBy(isWhole ? "" : " ", keys);
    out.text(after);
  }

  private void close(String text, Modifiers modifiers, boolean withinGroup) {
    out.text(text.substring(0, text.length() - 1));
    if (modifiers.ignoreNulls() && site.book().habit(Habit.IGNORE_NULLS).startsWith("inside")) {
      out.text(" IGNORE NULLS");
    }
    orderBy(withinGroup ? ") WITHIN GROUP (" : " ", modifiers.orderBy());
    out.text(")");
  }

  private void orderBy(String before, List<SortKey> keys) {
    String separator = before + "ORDER BY ";
    for (SortKey key : keys) {
      out.text(separator);
      separator = ", ";
      boolean usual =
          site.target().choice(Choice.NULL_ORDER).isFirst(key.descending()) == key.nullsFirst();
      boolean hasWords = site.target().has(Flag.NULLS_FIRST_LAST);
      if (!usual && !hasWords) {
        out.hole(add(Exprs.flag(Exprs.isNull(key.expr()))))
            .text(key.nullsFirst() ? " DESC, " : ", ");
      }
      out.hole(add(key.expr())).text(key.descending() ? " DESC" : "");
      if (!usual && hasWords) {
        out.text(key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST");
      }
    }
  }

  private int add(Expr arg) {
    args.add(arg);
    return args.size() - 1;
  }
}
