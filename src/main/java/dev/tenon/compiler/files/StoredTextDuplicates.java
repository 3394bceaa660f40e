package dev.tenon.compiler.files;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Query.SetKind;
import dev.tenon.compiler.plan.Query.SetOperation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SelectItem.Star;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * DISTINCT and the set operations would tell 1.0 from 1.00 in stored text. This turns them into
 * groups and joins, which compare by value. Each method gives null where nothing needs to change.
 */
final class StoredTextDuplicates {
  private StoredTextDuplicates() {}

  static @Nullable Select distinct(Select select) {
    if (!select.distinct()
        || select.grouping() != null
        || select.qualify() != null
        || !hasSynonyms(select)) {
      return null;
    }
    List<Item> items = Stars.expand(select, "DISTINCT");
    List<Expr> keys =
        items.stream().map(Item::expr).filter(key -> !(key instanceof Expr.Literal)).toList();
    return keys.stream().anyMatch(key -> Walks.any(key, StoredTextDuplicates::isWindowed))
        ? null
        : select
            .withDistinct(false)
            .withItems(List.copyOf(items))
            .withGrouping(Select.Grouping.by(keys));
  }

  static @Nullable Query set(SetOperation set, TargetContext target) {
    if (set.all() || !hasSynonyms(set)) {
      return null;
    }
    boolean union = set.kind() == SetKind.UNION;
    Source first =
        Source.derived(
            target.freshName("part"),
            named(union ? SetOperation.unionAll(set.operands()) : set.operands().get(0)));
    Select rows = Select.of(List.of(Star.of(first.range())), first).withDistinct(true);
    JoinType kind = set.kind() == SetKind.INTERSECT ? JoinType.SEMI : JoinType.ANTI;
    From from = first;
    for (int i = 1; !union && i < set.operands().size(); i++) {
      Source other = Source.derived(target.freshName("part"), named(set.operands().get(i)));
      List<Expr> same = new ArrayList<>();
      for (int place = 0; place < set.columns().known().size(); place++) {
        same.add(
            Exprs.predicate(
                Operator.NULL_SAFE_EQ, first.range().ref(place), other.range().ref(place)));
      }
      from = Join.of(kind, from, other, Exprs.and(same));
    }
    Select result = rows.withFrom(from);
    // What reads the result expects text wherever any operand has it.
    return union ? result : StoredText.alignedTo(set.columns().known(), result, target);
  }

  /** The query with a name for each column, so that it can be read as a subquery. */
  static Query named(Query query) {
    if (query instanceof SetOperation set) {
      List<Query> operands = set.operands().stream().map(StoredTextDuplicates::named).toList();
      return new SetOperation(set.kind(), set.all(), operands, set.at());
    }
    if (query instanceof Query.With with) {
      return new Query.With(with.ctes(), with.recursive(), named(with.body()));
    }
    if (!(query instanceof Select select)) {
      return query;
    }
    List<SelectItem> items = new ArrayList<>();
    for (SelectItem item : select.items()) {
      Name name = Name.plain("column" + (items.size() + 1));
      items.add(
          item instanceof Item one && one.outputName() == null ? new Item(one.expr(), name) : item);
    }
    return select.withItems(items);
  }

  private static boolean hasSynonyms(Query query) {
    List<Column> columns = query.columns().known();
    return !query.columns().isOpen()
        && columns.stream().map(column -> column.name().key()).distinct().count() == columns.size()
        && columns.stream()
            .anyMatch(column -> column.form() != null && StoredTextCell.hasSynonyms(column));
  }

  private static boolean isWindowed(Expr expr) {
    return expr instanceof Expr.Call call && call.modifiers().over() != null;
  }
}
