package dev.tenon.compiler.bind;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.JoinRules.PivotStyle;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Expr.Modifiers;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Paraphrase;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Sameness;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SelectItem.Star;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.syntax.FromSyntax;
import dev.tenon.compiler.syntax.SelectSyntax;
import dev.tenon.compiler.syntax.Term;
import dev.tenon.compiler.syntax.Word;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Binds PIVOT and UNPIVOT as the selects that they stand for.
 *
 * <pre>
 * sales PIVOT (SUM(net) FOR region IN ('north', 'south'))
 * SELECT day, SUM(net) FILTER (WHERE region = 'north') AS north, ... FROM sales GROUP BY day
 *
 * days UNPIVOT (net FOR region IN (north, south))
 * SELECT day, region, CASE place WHEN 1 THEN north WHEN 2 THEN south END AS net
 * FROM days CROSS JOIN (VALUES (1, 'north'), (2, 'south')) AS names (place, region) WHERE ...
 * </pre>
 */
final class PivotBinder {
  private final Binding binding;
  private final FromSyntax.Pivot pivot;
  private final PivotStyle style;
  private final Scope scope;
  private final TermBinder terms;
  private final From from;

  /** The input's columns that the clause has not named. */
  private final List<Item> others;

  PivotBinder(Binding binding, OuterScope surroundings, FromSyntax.Pivot pivot) {
    this.binding = binding;
    this.pivot = pivot;
    this.style = binding.dialect.joins().pivot();
    this.scope = new Scope(surroundings);
    this.terms = new TermBinder(binding, scope);
    this.from = new FromBinder(binding, scope, terms).bind(pivot.input());
    this.others = JoinedColumns.of(from, binding.dialect);
    scope.enter(Clause.ITEM);
  }

  /** The select; or, where only the source can be given the clause, text that is kept. */
  Query bind(boolean standsFirst) {
    String word = pivot.unpivots() ? "UNPIVOT" : "PIVOT";
    Range open = Stars.firstOpen(Star.of(null), from);
    if (open != null) {
      return binding.keep(word + " without the columns of " + open.table(), pivot.at());
    }
    // After a join, dialects differ on whether it takes one input or all.
    Select select =
        style == PivotStyle.NONE || !standsFirst
            ? null
            : pivot.unpivots() ? unpivoted() : pivoted();
    return select == null ? binding.keep("this form of " + word, pivot.at()) : select;
  }

  private Expr used(Term term) {
    Expr expr = terms.bind(term);
    for (Expr ref : Walks.find(expr, ColumnRef.class::isInstance)) {
      others.removeIf(item -> Sameness.key(item.expr()).equals(Sameness.key(ref)));
    }
    return expr;
  }

  private @Nullable Select pivoted() {
    Expr column = used(new Term.Path(List.of(pivot.name()), pivot.name().at()));
    List<Call> aggregates = new ArrayList<>();
    for (SelectSyntax.Item value : pivot.values()) {
      if (!(used(value.term()) instanceof Call call
              && (call.isKnown() || call.function() instanceof Paraphrase)
              && call.isAggregate())
          || call.modifiers().filter() != null
          || (value.alias() == null && pivot.values().size() > 1)) {
        return null;
      }
      aggregates.add(call);
    }
    List<SelectItem> items = new ArrayList<>(others);
    for (SelectSyntax.Item choice : pivot.choices()) {
      Term term = choice.term();
      if (style == PivotStyle.BRACKETED
          && term instanceof Term.Path path
          && path.parts().size() == 1) {
        term = new Term.Constant(Term.ConstantKind.STRING, path.parts().get(0).text(), term.at());
      }
      if (!(term instanceof Term.Constant constant)
          || (constant.kind() != Term.ConstantKind.STRING && !constant.value().matches("\\d+"))) {
        return null;
      }
      Expr test = terms.predicates.compare(Operator.EQ, column, terms.bind(term), term.at());
      for (int i = 0; i < aggregates.size(); i++) {
        items.add(
            new Item(
                cell(aggregates.get(i), test),
                name(constant, choice.alias(), pivot.values().get(i).alias())));
      }
    }
    return Select.of(items, from)
        .withGrouping(Select.Grouping.by(others.stream().map(Item::expr).toList()));
  }

  /** The call has no origin, since even its own dialect may lack FILTER. */
  private Expr cell(Call aggregate, Expr test) {
    if (!aggregate.isKnown()) {
      return SelectForms.onlyWhere(aggregate, test);
    }
    Modifiers given = aggregate.modifiers();
    Modifiers only =
        new Modifiers(given.distinct(), test, given.orderBy(), false, given.ignoreNulls(), null);
    Expr cell =
        new Call(
            aggregate.function(),
            null,
            aggregate.args(),
            only,
            aggregate.type(),
            null,
            aggregate.at());
    boolean counts =
        aggregate.is(AggregateFunction.COUNT)
            || aggregate.is(AggregateFunction.COUNT_ROWS)
            || aggregate.is(AggregateFunction.COUNT_IF);
    if (style != PivotStyle.SPARSE || !counts) {
      return cell;
    }
    Expr rows = AggregateFunction.COUNT_IF.call(test);
    return Exprs.when(Exprs.predicate(Operator.GT, rows, Exprs.integer(0)), cell, null);
  }

  private Name name(Term.Constant value, @Nullable Word alias, @Nullable Word ofAggregate) {
    boolean isText = value.kind() == Term.ConstantKind.STRING;
    String text = value.value();
    if (style == PivotStyle.QUOTED && isText) {
      text = "'" + text + "'";
    }
    Name own = binding.name(alias == null ? new Word(text, true, value.at()) : alias);
    if (ofAggregate == null || (style == PivotStyle.SPARSE && pivot.values().size() == 1)) {
      return style == PivotStyle.AGGREGATE_FIRST && !isText && alias == null
          ? Name.plain("_" + text)
          : own;
    }
    Name other = binding.name(ofAggregate);
    String joined =
        style == PivotStyle.AGGREGATE_FIRST
            ? stored(other) + "_" + stored(own)
            : stored(own) + "_" + stored(other);
    return binding.name(new Word(joined, true, value.at()));
  }

  /** The name as the source's engine holds it. */
  private String stored(Name name) {
    return name.exact() ? name.text() : binding.dialect.naming().fold().apply(name.text());
  }

  private @Nullable Select unpivoted() {
    if (pivot.values().size() > 1
        || !(pivot.values().get(0).term() instanceof Term.Path valueName)
        || valueName.parts().size() > 1) {
      return null;
    }
    Column place = Column.of("place", SqlType.INTEGER);
    Column label = Column.of("label", SqlType.VARCHAR);
    Columns columns = Columns.of(List.of(place, label));
    Range names = new Range(binding.madeUpAlias("unpivoted"), columns);
    List<List<Expr>> rows = new ArrayList<>();
    List<Expr.When> branches = new ArrayList<>();
    SqlType type = SqlType.NULL;
    for (SelectSyntax.Item choice : pivot.choices()) {
      if (!(choice.term() instanceof Term.Path path && used(path) instanceof ColumnRef ref)) {
        return null;
      }
      String text =
          stored(
              binding.name(
                  choice.alias() == null
                      ? path.parts().get(path.parts().size() - 1)
                      : choice.alias()));
      type = type.commonWith(ref.type());
      // Where a name is written in another case than the table's, engines differ on which they
      // give.
      if (type.isUnknown()
          || (choice.alias() == null && !text.equals(stored(ref.column().name())))) {
        return null;
      }
      Expr number = Exprs.integer(rows.size() + 1L);
      rows.add(
          List.of(
              number,
              Exprs.text(
                  choice.alias() != null && choice.alias().quoted()
                      ? choice.alias().text()
                      : text)));
      branches.add(new Expr.When(Exprs.predicate(Operator.EQ, names.ref(place), number), ref));
    }
    Expr value = new Expr.Case(branches, null, type, pivot.at());
    List<SelectItem> items = new ArrayList<>(others);
    items.add(new Item(names.ref(label), binding.name(pivot.name())));
    boolean valueFirst = style == PivotStyle.AGGREGATE_FIRST || style == PivotStyle.BRACKETED;
    items.add(
        items.size() - (valueFirst ? 1 : 0),
        new Item(value, binding.name(valueName.parts().get(0))));
    Source listed =
        new Source(names, new Relation.Derived(new Query.Values(rows, columns, pivot.at())));
    return Select.of(items, Join.of(JoinType.CROSS, from, listed, null))
        .withWhere(pivot.keepsNulls() ? null : Exprs.isNotNull(value));
  }
}
