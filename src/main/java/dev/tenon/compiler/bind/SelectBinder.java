package dev.tenon.compiler.bind;

import dev.tenon.catalog.Columns;
import dev.tenon.compiler.dialect.QueryFeature;
import dev.tenon.compiler.function.read.CallResolver;
import dev.tenon.compiler.function.read.SourceCall;
import dev.tenon.compiler.plan.Comparisons;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.plan.Window;
import dev.tenon.compiler.syntax.FromSyntax;
import dev.tenon.compiler.syntax.Notation;
import dev.tenon.compiler.syntax.QuerySyntax;
import dev.tenon.compiler.syntax.SelectSyntax;
import dev.tenon.compiler.syntax.SortSyntax;
import dev.tenon.compiler.syntax.Term;
import dev.tenon.compiler.syntax.Unread;
import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds one select, clause by clause. */
final class SelectBinder {
  private final Binding binding;
  private final Scope scope;
  private final TermBinder terms;
  private @Nullable Hierarchy hierarchy;

  SelectBinder(Binding binding, OuterScope surroundings) {
    this.binding = binding;
    this.scope = new Scope(surroundings);
    this.terms = new TermBinder(binding, scope);
  }

  Query bind(SelectSyntax select, List<SortSyntax> orderBy, QuerySyntax.@Nullable Limit limit) {
    scope.lenient = select.gaps().any() || binding.lenient;
    try {
      Select bound = clauses(select, orderBy, limit);
      Query resolved = new SelectForms(binding, scope).resolve(bound, hierarchy, limit);
      return select.gaps().any()
          ? withGaps(resolved instanceof Select plain ? plain : bound, select.gaps())
          : resolved;
    } catch (TenonException e) {
      boolean macroMayHoldFrom =
          select.from() == null
              && select.items().stream().anyMatch(item -> item.term() instanceof Term.Kept);
      boolean forgiven =
          scope.lenient || macroMayHoldFrom || (binding.keepsFaultyCtes && binding.ctes > 0);
      if (!forgiven || e.code() == ErrorCode.LIMIT_EXCEEDED) {
        throw e;
      }
      Diagnostic fault = e.diagnostics().get(0);
      Verbatim text =
          binding.keep("SQL that Tenon cannot read (" + fault.message() + ")", fault.at());
      if (scope.lenient) {
        return text;
      }
      // A second, lenient reading still finds its joins.
      binding.lenient = true;
      Query reading = new SelectBinder(binding, scope.surroundings).bind(select, orderBy, limit);
      binding.lenient = false;
      return reading instanceof Select read && read.from() != null
          ? read.withFrom(unread(read.from(), text))
          : reading;
    }
  }

  /** Sorts and limits the rows of a query that is not a single select. */
  Query around(From.Source rows, QuerySyntax.Ordered ordered) {
    scope.add(new FromItem(rows.range()));
    List<SelectItem> items = List.of(SelectItem.Star.of(null));
    List<SortKey> order =
        new KeyBinder(binding, scope, terms, items, rows)
            .orderBy(SetOrder.byPosition(ordered, rows.range().columns()));
    Select sorted =
        new Select(
            false,
            items,
            rows,
            null,
            null,
            null,
            null,
            order,
            limit(ordered.limit()),
            ordered.at());
    return new SelectForms(binding, scope).resolve(sorted, null, ordered.limit());
  }

  private Select clauses(
      SelectSyntax select, List<SortSyntax> orderBy, QuerySyntax.@Nullable Limit limit) {
    FromSyntax.Hierarchy walk =
        select.from() instanceof FromSyntax.Hierarchy written ? written : null;
    From from = from(walk == null ? select.from() : walk.rows());
    scope.isHierarchy = walk != null;
    scope.windows = select.windows();
    scope.enter(Clause.ITEM);
    List<SelectItem> items = new ArrayList<>(select.items().size());
    KeyBinder keys = new KeyBinder(binding, scope, terms, items, from);
    ItemBinder itemBinder = new ItemBinder(binding, scope, terms, from);
    boolean groupsAll = select.groupBy() != null && select.groupBy().elements().isEmpty();
    for (int i = 0; i < select.items().size(); i++) {
      int folding = scope.aggregates + scope.windowCalls;
      int unknown = scope.unknownCalls;
      int place = items.size();
      itemBinder.add(select.items().get(i), items);
      if (groupsAll && scope.aggregates + scope.windowCalls == folding) {
        keys.noteUngrouped(items.subList(place, items.size()), scope.unknownCalls != unknown);
      }
    }
    Expr where = condition(select.where(), Clause.WHERE);
    if (where instanceof Verbatim text && from != null && hasCrossJoin(from)) {
      from = unread(from, binding.keep(text.why(), text.at()));
    }
    if (walk != null) {
      Expr start = condition(walk.start(), Clause.FROM);
      Expr connect = terms.condition(walk.connect());
      List<SortKey> siblings =
          keys.orderBy(walk.siblings()).stream()
              .map(key -> key.withExpr(KeyBinder.value(key.expr())))
              .toList();
      hierarchy = new Hierarchy(start, connect, siblings, walk.at());
    }
    Select.Grouping grouping = select.groupBy() == null ? null : keys.groupBy(select.groupBy());
    Expr having = condition(select.having(), Clause.HAVING);
    Expr qualify = condition(select.qualify(), Clause.QUALIFY);
    List<SortKey> order = keys.orderBy(orderBy);
    if (grouping == null && scope.aggregates > 0) {
      grouping = Select.Grouping.ALL_ROWS;
    } else if (grouping == null && having != null) {
      // Engines disagree on whether this is one group or a second WHERE.
      binding.keep("HAVING in a select that does not aggregate", having.at());
    }
    if (!select.distinctOn().isEmpty()) {
      qualify = firstOfEach(select.distinctOn(), keys, order, qualify);
      // With no QUALIFY of its own, the source could not be given this select without its columns.
      if (!binding.isSpec
          && !binding.dialect.has(QueryFeature.QUALIFY)
          && Select.of(items, from).columns().isOpen()) {
        binding.keep(
            "DISTINCT ON over columns that no schema lists", select.distinctOn().get(0).at());
      }
    }
    Select bound =
        new Select(
            select.distinct(),
            items,
            from,
            where,
            grouping,
            having,
            qualify,
            order,
            limit(limit),
            select.at());
    if (items.isEmpty()
        || (scope.emptyStar != null && bound.columns().equals(Columns.of(List.of())))) {
      throw Binding.invalid(
          "this select is left with no column; keep at least one",
          scope.emptyStar == null ? select.at() : scope.emptyStar);
    }
    return bound;
  }

  private @Nullable From from(@Nullable FromSyntax written) {
    if (written == null || isDual(written)) {
      return null;
    }
    From from = new FromBinder(binding, scope, terms).bind(written);
    return scope.unreadJoin == null ? from : unread(from, scope.unreadJoin);
  }

  private boolean isDual(FromSyntax from) {
    return from instanceof FromSyntax.Table table
        && table.alias() == null
        && table.path().size() == 1
        && table.path().get(0).is("dual")
        && binding.dialect.queries().dual().equalsIgnoreCase("dual");
  }

  private @Nullable Expr condition(@Nullable Term term, Clause clause) {
    scope.enter(clause);
    return term == null ? null : terms.condition(term);
  }

  /** Few engines take a limit in brackets. */
  private @Nullable Expr later(@Nullable Term value) {
    return value instanceof Term.Macro macro
        ? Verbatim.macro(macro.sql(), Verbatim.Role.TERM, macro.at())
        : value == null ? null : terms.bind(value);
  }

  private Select.@Nullable Limit limit(QuerySyntax.@Nullable Limit limit) {
    if (limit != null && (limit.laterCount() != null || limit.laterOffset() != null)) {
      return new Select.Limit(
          limit.count(),
          limit.offset(),
          later(limit.laterCount()),
          later(limit.laterOffset()),
          limit.at());
    }
    return limit == null || (limit.count() == null && limit.offset() == 0)
        ? null
        : new Select.Limit(limit.count(), limit.offset(), limit.at());
  }

  /** DISTINCT ON keeps the row of each key that comes first in the select's order. */
  private Expr firstOfEach(
      List<Term> on, KeyBinder keys, List<SortKey> order, @Nullable Expr qualify) {
    List<Expr> partition = new ArrayList<>(on.size());
    for (Term key : on) {
      partition.add(KeyBinder.value(keys.sortKey(key)));
    }
    List<SortKey> within =
        order.stream().map(key -> key.withExpr(KeyBinder.value(key.expr()))).toList();
    boolean nests =
        Stream.concat(partition.stream(), within.stream().map(SortKey::expr))
            .anyMatch(key -> Walks.any(key, SelectBinder::isWindowOrText));
    if (qualify != null || nests) {
      return binding.keep("DISTINCT ON over a window function", on.get(0).at());
    }
    Expr.Modifiers over = Expr.Modifiers.NONE.withOver(new Window(partition, within, null));
    Expr number =
        CallResolver.read(
            binding.dialect,
            new SourceCall("row_number", Notation.CALL, List.of(), over, on.get(0).at()));
    return Comparisons.compare(Operator.EQ, number, Exprs.integer(1), on.get(0).at());
  }

  private static boolean isWindowOrText(Expr expr) {
    return expr instanceof Verbatim
        || (expr instanceof Expr.Call call && call.modifiers().over() != null);
  }

  /** Marks each part that text which was not read may change, so that nothing is built on it. */
  private static Select withGaps(Select select, SelectSyntax.Gaps gaps) {
    Select marked = select;
    Unread inItems = gaps.items();
    if (inItems != null) {
      List<SelectItem> items = new ArrayList<>(select.items());
      items.add(new SelectItem.Item(Binding.partial(inItems), null));
      marked = marked.withItems(items);
    }
    From from = select.from();
    Unread inFrom = gaps.from();
    if (inFrom == null && gaps.rest() != null && from != null && hasCrossJoin(from)) {
      inFrom = gaps.rest();
    }
    if (inFrom != null && from != null) {
      marked = marked.withFrom(unread(from, Binding.partial(inFrom)));
    }
    return gaps.rest() == null ? marked : marked.filtered(Binding.partial(gaps.rest()));
  }

  /** The condition of such a join stands in WHERE, so text there is part of the join. */
  private static boolean hasCrossJoin(From from) {
    return from.hasJoin(join -> join.kind() == JoinType.CROSS);
  }

  static From unread(From from, Verbatim text) {
    if (from instanceof Join join) {
      return join.withSides(unread(join.left(), text), unread(join.right(), text));
    }
    From.Source source = (From.Source) from;
    if (source.relation() instanceof Relation.Derived derived) {
      Query query = new Verbatim(text.text(), text.why(), text.at(), derived.query(), true);
      return new From.Source(
          source.range(), new Relation.Derived(query, derived.lateral(), derived.columnNames()));
    }
    boolean lateral = source.isDependent();
    return new From.Source(
        source.range(), lateral ? new Relation.Derived(text, true, List.of()) : text);
  }
}
