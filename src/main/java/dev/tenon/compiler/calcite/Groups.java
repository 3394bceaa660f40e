package dev.tenon.compiler.calcite;

import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Builds a select's Aggregate. It is walked over the clauses that follow GROUP BY, and notes which
 * field of the Aggregate holds each key, aggregate call and column that it meets.
 */
final class Groups extends Rewriter {
  /** An aggregate call, whose operands are fields of the projection below. */
  private record Fold(
      Expr.Call call, List<Integer> args, int filter, List<RelFieldCollation> order) {
    List<Object> identity() {
      Expr.Modifiers modifiers = call.modifiers();
      return List.of(
          call.function(), args, filter, order, modifiers.distinct(), modifiers.ignoreNulls());
    }
  }

  private final Conversion conversion;
  private final RelScope scope;
  private final Layout layout;
  private final ExprToRex exprs;
  private final Select.Grouping grouping;
  private final Map<RexNode, Integer> inputs = new LinkedHashMap<>();
  private final List<Integer> keyFields = new ArrayList<>();
  private final int keyCount;
  private final List<Fold> folds = new ArrayList<>();
  private final Map<List<Object>, Integer> foldPlaces = new HashMap<>();
  private final IdentityHashMap<Expr, Integer> fields = new IdentityHashMap<>();
  private int subqueryDepth;

  Groups(QueryToRel queries, RelScope scope, Layout layout, Select.Grouping grouping) {
    this.conversion = queries.conversion();
    this.scope = scope;
    this.layout = layout;
    this.exprs = new ExprToRex(queries, scope);
    this.grouping = grouping;
    for (Expr key : grouping.keys()) {
      Expr target = key instanceof Expr.OutputRef ref ? ref.expr() : key;
      int field = input(exprs.rex(target));
      keyFields.add(field);
      if (!(target instanceof Expr.Literal) || grouping.sets() != null) {
        fields.put(target, field);
      }
    }
    this.keyCount = inputs.size();
  }

  IdentityHashMap<Expr, Integer> fields() {
    return fields;
  }

  private int input(RexNode value) {
    return inputs.computeIfAbsent(value, key -> inputs.size());
  }

  @Override
  public Query query(Query query) {
    subqueryDepth++;
    Query same = super.query(query);
    subqueryDepth--;
    return same;
  }

  @Override
  public Expr expr(Expr expr) {
    if (fields.containsKey(expr) || expr instanceof Expr.Literal) {
      return expr;
    }
    if (subqueryDepth == 0 && expr instanceof Expr.Call call && call.isAggregate()) {
      fields.put(expr, fold(call));
      return expr;
    }
    boolean column = isOwnColumn(expr);
    if (column || (subqueryDepth == 0 && keyCount > 0 && !Walks.any(expr, Groups::isNoKey))) {
      int field = inputs.getOrDefault(exprs.rex(expr), keyCount);
      if (field < keyCount) {
        fields.put(expr, field);
        return expr;
      }
    }
    if (column) {
      // Engines accept a column that the keys determine, and any of its values will do.
      fields.put(expr, fold(AggregateFunction.ANY_VALUE.call(expr)));
      return expr;
    }
    return super.expr(expr);
  }

  private boolean isOwnColumn(Expr expr) {
    if (expr instanceof Expr.LooseColumn loose) {
      return !loose.owners().isEmpty() && layout.part(loose.owners().get(0)) != null;
    }
    return expr instanceof Expr.ColumnRef ref && layout.part(ref.range()) != null;
  }

  private static boolean isNoKey(Expr expr) {
    return expr instanceof Expr.Subquery
        || (expr instanceof Expr.Call call && call.function().kind() != Function.Kind.SCALAR);
  }

  private int fold(Expr.Call call) {
    Expr.Modifiers modifiers = call.modifiers();
    List<Integer> args =
        new CallToRex(conversion)
            .operands(call, exprs.all(call.args())).stream().map(this::input).toList();
    int filter = -1;
    if (modifiers.filter() != null) {
      filter =
          input(
              conversion
                  .rex()
                  .makeCall(SqlStdOperatorTable.IS_TRUE, exprs.condition(modifiers.filter())));
    }
    Map<Integer, RelFieldCollation> order = new LinkedHashMap<>();
    for (SortKey key : modifiers.orderBy()) {
      int field = input(conversion.keys().order(exprs.rex(key.expr())));
      order.putIfAbsent(field, SelectToRel.collation(field, key));
    }
    Fold fold = new Fold(call, args, filter, List.copyOf(order.values()));
    int place = foldPlaces.computeIfAbsent(fold.identity(), key -> folds.size());
    if (place == folds.size()) {
      folds.add(fold);
    }
    return keyCount + place;
  }

  RelNode aggregate(RelNode input) {
    List<RexNode> values = new ArrayList<>(inputs.keySet());
    List<String> names = new ArrayList<>();
    for (RexNode value : values) {
      names.add(
          value instanceof RexInputRef ref
              ? input.getRowType().getFieldNames().get(ref.getIndex())
              : "$f" + names.size());
    }
    values.subList(0, keyCount).replaceAll(conversion.keys()::canonical);
    RelNode below =
        values.isEmpty() ? input : conversion.project(input, values, names, scope.variables());
    ImmutableBitSet keys = ImmutableBitSet.range(keyCount);
    Set<ImmutableBitSet> sets = new TreeSet<>(ImmutableBitSet.ORDERING);
    if (grouping.sets() == null) {
      sets.add(keys);
    } else {
      for (List<Integer> set : grouping.sets()) {
        if (!sets.add(ImmutableBitSet.of(set.stream().map(keyFields::get).toList()))) {
          conversion.cannotExpress("a grouping set that is listed twice", Span.NONE);
        }
      }
    }
    boolean mayBeEmpty = sets.contains(ImmutableBitSet.of());
    List<AggregateCall> calls = folds.stream().map(fold -> call(fold, below, mayBeEmpty)).toList();
    return LogicalAggregate.create(below, List.of(), keys, List.copyOf(sets), calls);
  }

  private AggregateCall call(Fold fold, RelNode below, boolean mayBeEmpty) {
    Expr.Call call = fold.call();

    return AggregateCall.create(
        new CallToRex(conversion).folding(call, fold.args().size()),
        call.modifiers().distinct(),
        false,
        call.modifiers().ignoreNulls(),
        List.of(),
        fold.args(),
        fold.filter(),
        null,
        RelCollations.of(fold.order()),
        mayBeEmpty,
        below,
        null,
        null);
  }
}
