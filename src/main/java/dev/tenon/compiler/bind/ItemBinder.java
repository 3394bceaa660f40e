package dev.tenon.compiler.bind;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.dialect.NameFeature;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.syntax.SelectSyntax;
import dev.tenon.compiler.syntax.Term;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds the entries of a select list. */
final class ItemBinder {
  /** Functions that, in a select list, give any number of columns. */
  private static final Set<String> SPREADING =
      Set.of(
          "explode",
          "explode_outer",
          "posexplode",
          "posexplode_outer",
          "inline",
          "inline_outer",
          "stack",
          "json_tuple",
          "unnest",
          "columns");

  private final Binding binding;
  private final Scope scope;
  private final TermBinder terms;
  private final @Nullable From from;

  ItemBinder(Binding binding, Scope scope, TermBinder terms, @Nullable From from) {
    this.binding = binding;
    this.scope = scope;
    this.terms = terms;
    this.from = from;
  }

  void add(SelectSyntax.Item item, List<SelectItem> items) {
    Term term = item.term();
    if (term instanceof Term.Star star) {
      if (item.alias() != null) {
        throw Binding.invalid(
            "a star has no alias; remove it, or name a column", item.alias().at());
      }
      new StarBinder(binding, scope, terms, from, star).addTo(items);
      return;
    }
    if (item.alias() == null && term instanceof Term.Call call && spreads(call.name())) {
      String why = call.name() + " with no alias, which names its own columns";
      items.add(new Item(new Verbatim(term.text(), why, term.at()), null));
      return;
    }
    Name alias = item.alias() == null ? null : binding.name(item.alias());
    int aggregatesBefore = scope.aggregates;
    long repeatedBefore = binding.repeated;
    scope.aliases.define(alias);
    Expr expr = terms.bind(term);
    long length = term.at().length() + binding.repeated - repeatedBefore;
    scope.aliases.defined(expr, scope.aggregates != aggregatesBefore, length);
    items.add(new Item(expr, alias != null ? alias : impliedName(term, expr)));
  }

  private static boolean spreads(String function) {
    return SPREADING.contains(function.toLowerCase(Locale.ROOT));
  }

  /** The name that the source gives an item with no alias, where the plan would lose it. */
  private @Nullable Name impliedName(Term term, Expr expr) {
    if (term instanceof Term.Path path) {
      Name name = binding.name(path.parts().get(path.parts().size() - 1));
      Name own = expr instanceof Expr.ColumnRef ref ? ref.column().name() : null;
      own = expr instanceof Expr.LooseColumn loose ? loose.name() : own;
      if (Exprs.is(expr, Operator.MERGED_KEY) && Exprs.passedColumn(expr) != null) {
        Name key = Objects.requireNonNull(Exprs.passedColumn(expr)).name();
        return key.matches(name) ? key : name;
      }
      boolean callsFunction = expr instanceof Expr.Call call && call.args().isEmpty();
      return (own != null && own.matches(name))
              || callsFunction
              || (expr instanceof Expr.Native form && form.text().args().isEmpty())
          ? null
          : name;
    }
    if (term instanceof Term.Field field) {
      return Name.plain(field.name().text());
    }
    return binding.reads(NameFeature.DERIVED_NAMES) && !binding.isSpec ? derivedName(term) : null;
  }

  private @Nullable Name derivedName(Term term) {
    if (term instanceof Term.Cast cast) {
      return cast.arg() instanceof Term.Path path
          ? binding.name(path.parts().get(path.parts().size() - 1))
          : derivedName(cast.arg());
    }
    if (term instanceof Term.Call call) {
      String name = call.name().substring(call.name().lastIndexOf('.') + 1);
      return Name.plain(name.toLowerCase(Locale.ROOT));
    }
    return null;
  }
}
