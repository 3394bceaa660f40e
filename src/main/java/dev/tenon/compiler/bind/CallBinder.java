package dev.tenon.compiler.bind;

import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.nested.Nested;
import dev.tenon.compiler.function.nested.NestedFunction;
import dev.tenon.compiler.function.read.CallResolver;
import dev.tenon.compiler.function.read.SourceCall;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Modifiers;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.plan.Window;
import dev.tenon.compiler.syntax.CallClauses;
import dev.tenon.compiler.syntax.Notation;
import dev.tenon.compiler.syntax.SortSyntax;
import dev.tenon.compiler.syntax.Term;
import dev.tenon.compiler.syntax.WindowSyntax;
import dev.tenon.compiler.syntax.Word;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.Suggestions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds calls, with their aggregate clauses and windows. */
final class CallBinder {
  /** Words that a function which Tenon does not know may take in place of a value. */
  private static final Set<String> BARE_WORDS =
      Set.of(
          ("year quarter month week day hour minute second millisecond microsecond nanosecond"
                  + " years months weeks days hours minutes seconds milliseconds isoweek isoyear"
                  + " dayofweek dayofyear dayofmonth dow doy epoch epoch_second epoch_millisecond"
                  + " nfc nfd nfkc nfkd")
              .split(" ", -1));

  /** What makes a record of its arguments; braces have no name. */
  private static final Set<String> RECORDS = Set.of("struct", "struct_pack", "");

  private final Binding binding;
  private final Scope scope;
  private final TermBinder terms;

  CallBinder(Binding binding, Scope scope, TermBinder terms) {
    this.binding = binding;
    this.scope = scope;
    this.terms = terms;
  }

  Expr bind(Term.Call call) {
    String name = call.name();
    List<Term> written = call.args();
    if (written.size() == 2 && name.equalsIgnoreCase("convert")) {
      return bind(new Term.Native("CONVERT", written.subList(0, 1), true, call.at()));
    }
    Term.Labelled plain = name.equalsIgnoreCase("struct") ? Term.Labelled.of(call) : null;
    if (plain != null && fieldsOf(plain) != null) {
      return bind(
          new Term.Native("a record", written, true, name, null, plain.labels(), call.at()));
    }
    CallClauses clauses = call.clauses();
    Function.Kind kind = CallResolver.kindOf(binding.dialect, name);
    boolean mayFold =
        clauses.over() == null
            && (kind == Function.Kind.AGGREGATE || !clauses.equals(CallClauses.NONE));
    scope.openAggregates += mayFold ? 1 : 0;
    scope.openWindows += clauses.over() == null ? 0 : 1;
    List<Expr> args = new ArrayList<>(written.size());
    for (int i = 0; i < written.size(); i++) {
      Term arg = written.get(i);
      if (arg instanceof Term.Call week
          && week.name().equalsIgnoreCase("week")
          && takesUnit(call, i, "week")) {
        args.add(Forms.unread("a week with a first day", arg.at()));
      } else {
        Word unit = unit(call, i, kind != null);
        args.add(
            unit == null
                ? terms.bind(arg)
                : new Expr.Identifier(Name.plain(unit.text()), unit.at()));
      }
    }
    Modifiers modifiers =
        clauses.equals(CallClauses.NONE) ? Modifiers.NONE : modifiers(clauses, call.at());
    scope.openAggregates -= mayFold ? 1 : 0;
    scope.openWindows -= clauses.over() == null ? 0 : 1;
    Expr expr =
        CallResolver.read(
            binding.dialect, new SourceCall(name, Notation.CALL, args, modifiers, call.at()));
    if (mayFold && (isAggregate(expr) || foldsOwnRows(expr))) {
      noteAggregate(name, call.at());
    } else if (expr instanceof Expr.Call bound
        && bound.function().kind() == Function.Kind.WINDOW
        && clauses.over() == null
        && !scope.lenient) {
      throw Binding.invalid(name + " needs a window; add OVER (ORDER BY ...)", call.at());
    }
    scope.unknownCalls += kind == null && clauses.over() == null && !mayFold ? 1 : 0;
    return expr;
  }

  /**
   * A subquery's aggregates do not count, as in SQLite's scalar {@code max(a, (SELECT sum(b)
   * ...))}.
   */
  private static boolean foldsOwnRows(Expr expr) {
    List<Expr> aggregates = Walks.find(expr, CallBinder::isAggregate);
    Walks.find(expr, Expr.Subquery.class::isInstance)
        .forEach(inner -> aggregates.removeAll(Walks.find(inner, CallBinder::isAggregate)));
    return !aggregates.isEmpty();
  }

  private static boolean isAggregate(Expr expr) {
    return expr instanceof Expr.Call call && call.isAggregate();
  }

  /** The argument, if it is a word such as DAY and not a column. */
  private @Nullable Word unit(Term.Call call, int place, boolean knownFunction) {
    if (!(call.args().get(place) instanceof Term.Path path)
        || path.parts().size() > 1
        || call.args().size() < 2) {
      return null;
    }
    Word word = path.parts().get(0);
    if (word.quoted()) {
      return null;
    }
    boolean isUnit =
        takesUnit(call, place, word.text())
            || (!knownFunction
                && BARE_WORDS.contains(word.text().toLowerCase(Locale.ROOT))
                && !terms.columns.isKnown(Name.plain(word.text()), word.at()));
    return isUnit ? word : null;
  }

  private boolean takesUnit(Term.Call call, int place, String word) {
    return CallResolver.takesUnit(binding.dialect, call.name(), place, word, call.args().size());
  }

  Expr bind(Term.Native form) {
    boolean folds =
        !form.aggregate().isEmpty()
            && CallResolver.kindOf(binding.dialect, form.aggregate()) == Function.Kind.AGGREGATE;
    scope.openAggregates += folds ? 1 : 0;
    List<Expr> args = terms.bind(form.holes());
    scope.openAggregates -= folds ? 1 : 0;
    if (folds) {
      noteAggregate(form.aggregate(), form.at());
    }
    Window over = form.over() == null ? null : window(form.over(), form.at());
    Term.Labelled labelled = Term.Labelled.of(form);
    List<Name> fields = labelled == null ? null : fieldsOf(labelled);
    if (fields == null) {
      return Forms.of(form, args, over, SqlType.UNKNOWN);
    }
    Expr.Native.Meaning record =
        values ->
            ((Expr.Call) Nested.record(fields, values, form.at()))
                .withFunction(NestedFunction.RECORD_VALUE);
    return Forms.of(form, args, null, record.of(args).type()).meaning(record);
  }

  /** The fields of the record that the call makes; null if it makes none, or one has no name. */
  private @Nullable List<Name> fieldsOf(Term.Labelled call) {
    if (!RECORDS.contains(call.name().toLowerCase(Locale.ROOT)) || call.args().isEmpty()) {
      return null;
    }
    List<Name> fields = new ArrayList<>();
    for (String label : call.labels()) {
      Term arg = call.args().get(fields.size());
      if (!label.isEmpty()) {
        fields.add(binding.name(new Word(label, true, arg.at())));
      } else if (arg instanceof Term.Path path) {
        fields.add(binding.name(path.parts().get(path.parts().size() - 1)));
      } else {
        return null;
      }
    }
    return fields;
  }

  /** In a subquery's condition, an aggregate may be one of the select around it. */
  private void noteAggregate(String name, Span at) {
    Scope owner = scope;
    while (owner != null && !owner.clause.takesAggregates()) {
      owner = owner.surroundings.outer();
    }
    if (owner != null) {
      owner.aggregates++;
    } else if (!scope.lenient) {
      throw Binding.invalid(
          "%s is an aggregate, which %s cannot hold; work it out in a subquery%s"
              .formatted(name, scope.clause, scope.clause == Clause.WHERE ? ", or use HAVING" : ""),
          at);
    }
  }

  private Modifiers modifiers(CallClauses clauses, Span at) {
    return new Modifiers(
        clauses.distinct(),
        clauses.filter() == null ? null : terms.condition(clauses.filter()),
        sortKeys(clauses.orderBy()),
        clauses.withinGroup(),
        clauses.ignoreNulls(),
        clauses.over() == null ? null : window(clauses.over(), at));
  }

  private List<SortKey> sortKeys(List<SortSyntax> keys) {
    List<SortKey> bound = new ArrayList<>(keys.size());
    for (SortSyntax key : keys) {
      bound.add(sortKey(binding, key, terms.bind(key.key())));
    }
    return bound;
  }

  static SortKey sortKey(Binding binding, SortSyntax key, Expr expr) {
    Boolean stated = key.nullsFirst();
    boolean nullsFirst =
        stated != null ? stated : binding.dialect.values().nullOrder().isFirst(key.descending());
    return new SortKey(expr, key.descending(), nullsFirst);
  }

  private Window window(WindowSyntax written, Span call) {
    if (!scope.clause.takesWindows() && !scope.lenient) {
      throw Binding.invalid(
          scope.clause + " cannot hold a window function; work it out in a subquery", call);
    }
    scope.windowCalls++;
    List<Term> partitionBy = written.partitionBy();
    List<SortSyntax> orderBy = written.orderBy();
    WindowSyntax.Frame frame = written.frame();
    Word base = written.base();
    for (int steps = 0; base != null; steps++) {
      WindowSyntax named = steps < scope.windows.size() ? named(base) : null;
      if (named == null) {
        if (scope.lenient) {
          break;
        }
        List<String> names = scope.windows.stream().map(window -> window.name().text()).toList();
        String fix =
            steps < names.size()
                ? Suggestions.forName(base.text(), names)
                : "; define it once in a WINDOW clause";
        throw Binding.invalid("no window " + base.text() + fix, base.at());
      }
      binding.repeat(named.at().length(), call);
      partitionBy = partitionBy.isEmpty() ? named.partitionBy() : partitionBy;
      orderBy = orderBy.isEmpty() ? named.orderBy() : orderBy;
      frame = frame == null ? named.frame() : frame;
      base = named.base();
    }
    // Hiding the names stops a window whose own keys call it.
    List<WindowSyntax.Named> windows = scope.windows;
    scope.windows = List.of();
    Window window =
        new Window(terms.bind(partitionBy), sortKeys(orderBy), frame == null ? null : frame(frame));
    scope.windows = windows;
    return window;
  }

  private @Nullable WindowSyntax named(Word name) {
    for (WindowSyntax.Named window : scope.windows) {
      if (window.name().text().equalsIgnoreCase(name.text())) {
        return window.window();
      }
    }
    return null;
  }

  private Window.Frame frame(WindowSyntax.Frame frame) {
    return new Window.Frame(frame.unit(), bound(frame.start()), bound(frame.end()));
  }

  private Window.Bound bound(WindowSyntax.Bound bound) {
    Expr offset = bound.offset() == null ? null : terms.bind(bound.offset());
    return new Window.Bound(bound.side(), offset);
  }
}
