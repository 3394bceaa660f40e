package dev.tenon.compiler.lower.queries;

import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.dialect.QueryFeature;
import dev.tenon.compiler.function.aggregate.WindowFunction;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.lower.Trees;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.FreshNames;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Query.SetKind;
import dev.tenon.compiler.plan.Query.SetOperation;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SelectItem.Star;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.plan.Window;
import dev.tenon.diagnostic.Span;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the set operations that the target lacks, or in which it would fold 'a' and 'A', as a
 * UNION ALL and a count of each row on each side.
 *
 * <pre>{@code
 *    a EXCEPT ALL b
 * => (a, with its copies of each row numbered) ANTI JOIN (b, numbered so) on every column
 * }</pre>
 */
public final class SetOperations {
  private SetOperations() {}

  /** The replacement, or null if the operation is right as it is. */
  public static @Nullable Query apply(SetOperation set, TargetContext target) {
    boolean unionAll = set.kind() == SetKind.UNION && set.all();
    if (unionAll || target.isAsWritten()) {
      return null;
    }
    Columns columns = set.columns();
    boolean foldsText =
        target.changesTextEquality()
            && (columns.isOpen()
                || columns.known().stream()
                    .anyMatch(c -> c.type().isText() || c.type().isUnknown()));
    if (!foldsText && (!set.all() || target.has(QueryFeature.EXCEPT_ALL))) {
      return null;
    }
    return bySelects(set, target);
  }

  /** The same rows by DISTINCT and joins. */
  public static Query bySelects(SetOperation set, TargetContext target) {
    List<Query> operands = set.operands();
    if (set.kind() == SetKind.UNION) {
      Source all = subquery(SetOperation.unionAll(operands), target);
      return Select.of(List.of(Star.of(all.range())), all).withDistinct(true);
    }
    Query left =
        operands.size() == 2
            ? operands.get(0)
            : new SetOperation(
                set.kind(), set.all(), operands.subList(0, operands.size() - 1), set.at());
    String purpose = target.purpose(set.kind() + (set.all() ? " ALL" : ""));
    Source first = numbered(left, set.all(), target, purpose);
    Source second = numbered(operands.get(operands.size() - 1), set.all(), target, purpose);
    List<Expr> same = new ArrayList<>();
    List<SelectItem> items = new ArrayList<>();
    int width = first.range().columns().known().size();
    for (int i = 0; i < width; i++) {
      same.add(Exprs.predicate(Operator.NULL_SAFE_EQ, first.range().ref(i), second.range().ref(i)));
      if (!set.all() || i < width - 1) {
        items.add(new Item(first.range().ref(i), null));
      }
    }
    JoinType kind = set.kind() == SetKind.INTERSECT ? JoinType.SEMI : JoinType.ANTI;
    return Select.of(items, Join.of(kind, first, second, Exprs.and(same))).withDistinct(!set.all());
  }

  /** The operand as a subquery; under ALL, copies of a row are numbered so that each pairs once. */
  private static Source numbered(Query operand, boolean all, TargetContext target, String purpose) {
    Source rows = subquery(operand, target);
    List<Item> columns = Stars.expand(Star.of(rows.range()), null, purpose);
    if (!all) {
      return rows;
    }
    List<Expr> values = columns.stream().map(Item::expr).toList();
    Call number = WindowFunction.ROW_NUMBER.call();
    Window copies = new Window(values, List.of(SortKey.of(values.get(0))), null);
    List<SelectItem> items = new ArrayList<>(columns);
    items.add(
        new Item(
            number.withModifiers(number.modifiers().withOver(copies)),
            target.freshName("copy_number")));
    return subquery(Select.of(items, rows), target);
  }

  static Source subquery(Query operand, TargetContext target) {
    Query named = withUniqueNames(operand, target);
    List<Source> inside = Walks.sources(operand);
    String table = inside.isEmpty() ? "the query" : Trees.table(inside.get(0));
    Range range = new Range(target.freshName("q"), named.columns(), table, List.of(), Span.NONE);
    return new Source(range, new Relation.Derived(named));
  }

  private static Query withUniqueNames(Query query, TargetContext target) {
    if (query instanceof SetOperation set) {
      List<Query> operands = new ArrayList<>(set.operands());
      operands.set(0, withUniqueNames(operands.get(0), target));
      return new SetOperation(set.kind(), set.all(), operands, set.at());
    }
    if (query instanceof Query.With with) {
      return new Query.With(with.ctes(), with.recursive(), withUniqueNames(with.body(), target));
    }
    if (!(query instanceof Select select)) {
      return query;
    }
    FreshNames names = new FreshNames();
    List<SelectItem> items = new ArrayList<>();
    for (Item item : Stars.expand(select, target.purpose("this set operation"))) {
      Name own = item.outputName();
      items.add(new Item(item.expr(), own == null ? names.take("expr") : names.take(own)));
    }
    return select.withItems(items);
  }
}
