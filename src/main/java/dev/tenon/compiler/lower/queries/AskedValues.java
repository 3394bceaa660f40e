package dev.tenon.compiler.lower.queries;

import dev.tenon.catalog.Column;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.function.aggregate.WindowFunction;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.ColumnMapper;
import dev.tenon.compiler.plan.Exposure;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.FreshNames;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Query.SetOperation;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Sameness;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.plan.Window;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The distinct values that a lateral subquery reads from outside, and that subquery's rows for all
 * of them at once. Each select joins the values, keeps them apart in its groups, windows and limit,
 * and gives them as its last columns.
 */
final class AskedValues {
  private final TargetContext target;
  private final String purpose;
  private final Span at;
  private final Source asked;
  private final List<ColumnRef> outside = new ArrayList<>();
  private final List<Expr> keys = new ArrayList<>();
  private final ColumnMapper toKeys;

  /** {@code answering} is the subquery's range, whose columns the values must not clash with. */
  AskedValues(From askers, List<ColumnRef> read, Range answering, TargetContext target) {
    this.target = target;
    this.purpose = target.purpose("LATERAL");
    this.at = answering.at();
    FreshNames names = new FreshNames();
    answering.columns().known().forEach(column -> names.reserve(column.name()));
    Map<Expr, Integer> places = new HashMap<>();
    List<SelectItem> items = new ArrayList<>();
    for (ColumnRef ref : read) {
      if (places.putIfAbsent(Sameness.key(ref), items.size()) == null) {
        outside.add(ref);
        items.add(new Item(ref, names.take("outer_" + ref.column().name().text())));
      }
    }
    asked = Source.derived(target.freshName("asked"), Select.of(items, askers).withDistinct(true));
    asked.range().columns().known().forEach(column -> keys.add(asked.range().ref(column)));
    toKeys =
        new ColumnMapper(
            askers.visibleRanges(),
            purpose,
            ref -> keys.get(Objects.requireNonNull(places.get(Sameness.key(ref)))));
  }

  /** The terms that join an outer row to its own answers. */
  List<Expr> matches(Range answers) {
    List<Expr> terms = new ArrayList<>();
    for (Column key : asked.range().columns().known()) {
      terms.add(Exprs.predicate(Operator.SAME_VALUE, outside.get(terms.size()), answers.ref(key)));
    }
    return terms;
  }

  Query answers(Query lateral) {
    Walks.visiting(
            expr -> {
              if (expr instanceof Call call
                  && call.function().volatility() == Function.Volatility.VOLATILE) {
                throw refuse("a random value");
              }
            })
        .query(lateral);
    return keyed(toKeys.query(lateral));
  }

  private TenonException refuse(String what) {
    return target.lacks("LATERAL, and this one has " + what, "move the correlation into ON", at);
  }

  private boolean readsKeys(Query query) {
    return Walks.outerColumns(query).stream().anyMatch(ref -> asked.has(ref.range()));
  }

  private Query keyed(Query query) {
    if (query instanceof Query.With with) {
      Query.With rest = CteInlining.apply(with, List.of(), target);
      return rest.ctes().isEmpty()
          ? keyed(rest.body())
          : new Query.With(rest.ctes(), rest.recursive(), keyed(rest.body()));
    }
    if (query instanceof SetOperation set) {
      return new SetOperation(
          set.kind(), set.all(), Rewriter.map(set.operands(), this::keyed), set.at());
    }
    return query instanceof Query.Values values
        ? keyed(ValuesToUnion.asUnion(values))
        : keyed((Select) query);
  }

  private Select keyed(Select written) {
    Select select = StarsToColumns.byRange(written, purpose);
    Select.Limit limit = select.limit();
    if (limit != null && (select.distinct() || select.qualify() != null || sortsByWindow(select))) {
      return keyed(Layers.split(select, null, target, purpose));
    }
    select = LateralToJoin.withLateralsMarked(select.withFrom(withKeys(select.from())), target);
    Select.Grouping grouping = select.grouping();
    if (grouping != null && grouping.sets() != null) {
      throw refuse("grouping sets");
    }
    if (grouping != null) {
      select =
          grouping.keys().isEmpty()
              ? withRowForNoRows(select)
              : select.withGrouping(Select.Grouping.by(andKeys(grouping.keys())));
    }
    select = ownCalls(select, this::partitioned);
    List<SelectItem> items = new ArrayList<>(select.items());
    keys.forEach(key -> items.add(new Item(key, null)));
    return select
        .withItems(items)
        .withQualify(limit == null ? select.qualify() : within(limit, select.orderBy()))
        .withOrderBy(List.of())
        .withLimit(null);
  }

  private static boolean sortsByWindow(Select select) {
    return select.orderBy().stream()
        .anyMatch(
            key ->
                Walks.any(
                    key.expr(),
                    each -> each instanceof Call call && call.modifiers().over() != null));
  }

  private List<Expr> andKeys(List<Expr> others) {
    return Stream.concat(others.stream(), keys.stream()).toList();
  }

  /** Joins the values just before the first thing that reads them. */
  private From withKeys(@Nullable From from) {
    if (from == null) {
      return asked;
    }
    if (!readsKeys(Select.of(List.of(), from))) {
      return Join.of(JoinType.CROSS, from, asked, null);
    }
    if (!(from instanceof Join join)) {
      return Join.of(JoinType.CROSS, asked, from, null);
    }
    if (join.kind() == JoinType.FULL || join.hasUnplacedKeys()) {
      throw refuse("a join that reads the outer row");
    }
    return join.kind() == JoinType.RIGHT
        ? Join.of(JoinType.LEFT, withKeys(join.right()), join.left(), join.on())
        : join.withSides(withKeys(join.left()), join.right());
  }

  /** With no GROUP BY, an aggregate has a row even for a value that finds none. */
  private Select withRowForNoRows(Select select) {
    Exposure totals = new Exposure(target.freshName("totals"), "the subquery");
    List<Expr> on = new ArrayList<>();
    keys.forEach(key -> on.add(Exprs.predicate(Operator.SAME_VALUE, key, totals.expose(key, ""))));
    Select outer =
        ownCalls(
            select.withFrom(null).withWhere(null).withGrouping(null),
            call -> call.isAggregate() ? orOfNoRows(call, totals.expose(call, "total")) : call);
    Select groups =
        totals
            .select(Objects.requireNonNull(select.from()))
            .withWhere(select.where())
            .withGrouping(Select.Grouping.by(keys));
    return outer
        .withFrom(Join.of(JoinType.LEFT, asked, totals.source(groups), Exprs.and(on)))
        .withWhere(outer.having())
        .withHaving(null);
  }

  private Expr orOfNoRows(Call aggregate, Expr total) {
    if (!aggregate.isKnown() || aggregate.is(AggregateFunction.ARRAY_AGG_SKIPPING_NULLS)) {
      throw refuse(aggregate.function().id());
    }
    if (aggregate.is(AggregateFunction.STRING_AGG_OR_EMPTY)) {
      return Exprs.coalesce(total, Exprs.text(""));
    }
    boolean counts =
        aggregate.is(AggregateFunction.COUNT)
            || aggregate.is(AggregateFunction.COUNT_ROWS)
            || aggregate.is(AggregateFunction.COUNT_IF);
    return counts ? Exprs.coalesce(total, Exprs.integer(0)) : total;
  }

  private Expr partitioned(Call call) {
    Window over = call.modifiers().over();
    return over == null
        ? call
        : call.withModifiers(
            call.modifiers()
                .withOver(new Window(andKeys(over.partitionBy()), over.orderBy(), over.frame())));
  }

  private interface CallChange {
    Expr apply(Call call);
  }

  /** Changes the select's calls, but not those of its subqueries. */
  private static Select ownCalls(Select select, CallChange change) {
    return new Rewriter() {
      @Override
      public Query query(Query inner) {
        return inner;
      }

      @Override
      public Expr expr(Expr written) {
        Expr expr = super.expr(written);
        return expr instanceof Call call ? change.apply(call) : expr;
      }
    }.clauses(select);
  }

  private Expr within(Select.Limit limit, List<SortKey> order) {
    List<SortKey> values =
        Rewriter.map(
            order,
            key -> key.expr() instanceof Expr.OutputRef ref ? key.withExpr(ref.expr()) : key);
    Expr number =
        WindowFunction.ROW_NUMBER
            .call()
            .withModifiers(Expr.Modifiers.NONE.withOver(new Window(keys, values, null)));
    Long count = limit.count();
    if (count == null) {
      return Exprs.predicate(Operator.GT, number, Exprs.integer(limit.offset()));
    }
    Expr last = Exprs.integer(limit.offset() + count);
    return limit.offset() == 0
        ? Exprs.predicate(Operator.LE, number, last)
        : Exprs.predicate(Operator.BETWEEN, number, Exprs.integer(limit.offset() + 1), last);
  }
}
