package dev.tenon.compiler.calcite;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SelectItem.Star;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Verbatim;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Turns one select into nodes, a clause at a time, in the order in which SQL applies them. */
final class SelectToRel {
  private final QueryToRel queries;
  private final Conversion conversion;
  private final Select select;
  private final @Nullable RelScope outer;
  private RelNode rel;
  private Layout layout;
  private IdentityHashMap<Expr, Integer> computed = new IdentityHashMap<>(0);

  SelectToRel(QueryToRel queries, Select select, @Nullable RelScope outer) {
    this.queries = queries;
    this.conversion = queries.conversion();
    this.select = select;
    this.outer = outer;
    FromToRel.Joined from =
        select.from() == null
            ? new FromToRel.Joined(conversion.oneRow(), new Layout())
            : new FromToRel(queries).from(select.from(), outer);
    this.rel = from.rel();
    this.layout = from.layout();
  }

  Built build() {
    List<Item> items = items();
    filter(select.where());
    if (select.grouping() != null) {
      group(select.grouping(), items);
    }
    filter(select.having());

    List<String> names = items.stream().map(item -> item.column().name().text()).toList();
    RelScope scope = scope();
    ExprToRex exprs = new ExprToRex(queries, scope);
    List<RexNode> fields = new ArrayList<>(exprs.all(items.stream().map(Item::expr).toList()));
    List<RelFieldCollation> order = order(items, fields, exprs);
    List<String> withKeys = new ArrayList<>(names);
    while (withKeys.size() < fields.size()) {
      withKeys.add("sort_key");
    }
    if (select.distinct()) {
      fields.replaceAll(conversion.keys()::canonical);
    }
    project(fields, withKeys, exprs, scope);
    if (select.distinct()) {
      if (withKeys.size() > names.size()) {
        conversion.cannotExpress("DISTINCT with a sort key that is not selected", select.at());
      }
      rel =
          LogicalAggregate.create(
              rel, List.of(), ImmutableBitSet.range(withKeys.size()), null, List.of());
    }
    sort(onKeys(order));
    return new Built(
        rel.getRowType().getFieldCount() > names.size() ? conversion.firstFields(rel, names) : rel,
        names);
  }

  private RelScope scope() {
    return new RelScope(conversion, outer, rel.getRowType().getFieldList(), layout, computed);
  }

  /** The select list, with each star replaced by its ranges' fields. */
  private List<Item> items() {
    List<Item> items = new ArrayList<>();
    for (SelectItem item : select.items()) {
      if (item instanceof Star star) {
        Stars.ranges(star, select.from()).forEach(range -> expand(star, range, items));
      } else if (item instanceof Item single) {
        boolean manyColumns = single.name() == null && single.expr() instanceof Verbatim;
        items.add(manyColumns ? new Item(single.expr(), Name.plain(Built.REST)) : single);
      }
    }
    return items;
  }

  private void expand(Star star, Range range, List<Item> items) {
    Layout.Part part = layout.part(range);
    Columns columns = part == null ? range.columns() : part.columns();
    Set<Column> omitted = Collections.newSetFromMap(new IdentityHashMap<>());
    Stream.concat(star.except().stream(), range.hidden().stream())
        .map(columns::find)
        .filter(Objects::nonNull)
        .forEach(omitted::add);
    for (Column column : columns.known()) {
      if (omitted.contains(column)) {
        continue;
      }
      Item field = new Item(range.ref(column), null);
      if (column.name().text().equals(Built.REST)) {
        field = rest(star, columns, field.expr());
      }
      items.add(
          star.replace().stream()
              .filter(item -> item.name() != null && item.name().matches(column.name()))
              .findFirst()
              .orElse(field));
    }
  }

  /** The unlisted columns, less or with those that the star names and no field holds. */
  private static Item rest(Star star, Columns listed, Expr field) {
    Expr rest = field;
    for (Name name : star.except()) {
      if (listed.find(name) == null) {
        rest = changed("COLUMNS_EXCEPT", rest, Exprs.text(name.text()));
      }
    }
    for (Item item : star.replace()) {
      if (item.name() != null && listed.find(item.name()) == null) {
        rest = changed("COLUMNS_REPLACE", rest, Exprs.text(item.name().text()), item.expr());
      }
    }
    return new Item(rest, Name.plain(Built.REST));
  }

  private static Expr changed(String how, Expr... args) {
    return Function.Unknown.call(how, Function.Kind.SCALAR, SqlType.UNKNOWN, List.of(args));
  }

  private void filter(@Nullable Expr condition) {
    if (condition != null) {
      RelScope scope = scope();
      RexNode test = new ExprToRex(queries, scope).condition(condition);
      rel = conversion.filter(rel, test, scope.variables());
    }
  }

  private void group(Select.Grouping grouping, List<Item> items) {
    Groups groups = new Groups(queries, scope(), layout, grouping);
    items.forEach(item -> groups.expr(item.expr()));
    select.orderBy().forEach(key -> groups.expr(key.expr()));
    Stream.of(select.having(), select.qualify()).filter(Objects::nonNull).forEach(groups::expr);
    rel = groups.aggregate(rel);
    computed = groups.fields();
    layout = new Layout();
  }

  /** The sort keys as fields; those that are not selected are added to {@code fields}. */
  @SuppressWarnings("ReferenceEquality") // Equal subqueries do not give equal Calcite nodes.
  private List<RelFieldCollation> order(List<Item> items, List<RexNode> fields, ExprToRex exprs) {
    Map<Integer, RelFieldCollation> order = new LinkedHashMap<>();
    for (SortKey key : select.orderBy()) {
      Expr target = key.expr() instanceof Expr.OutputRef ref ? ref.expr() : key.expr();
      int field =
          IntStream.range(0, items.size())
              .filter(i -> items.get(i).expr() == target)
              .findFirst()
              .orElse(-1);
      if (field < 0) {
        RexNode value = exprs.rex(target);
        if (!fields.contains(value)) {
          fields.add(value);
        }
        field = fields.indexOf(value);
      }
      order.putIfAbsent(field, collation(field, key));
    }
    return List.copyOf(order.values());
  }

  static RelFieldCollation collation(int field, SortKey key) {
    return new RelFieldCollation(
        field,
        key.descending()
            ? RelFieldCollation.Direction.DESCENDING
            : RelFieldCollation.Direction.ASCENDING,
        key.nullsFirst()
            ? RelFieldCollation.NullDirection.FIRST
            : RelFieldCollation.NullDirection.LAST);
  }

  /** Only a Project may hold a window, so QUALIFY is one more field, and a filter on it. */
  private void project(List<RexNode> fields, List<String> names, ExprToRex exprs, RelScope scope) {
    if (select.qualify() == null) {
      rel = conversion.project(rel, fields, names, scope.variables());
      return;
    }
    List<RexNode> withTest = new ArrayList<>(fields);
    withTest.add(exprs.condition(select.qualify()));
    List<String> withTestName = new ArrayList<>(names);
    withTestName.add("qualifies");
    rel = conversion.project(rel, withTest, withTestName, scope.variables());
    rel = conversion.filter(rel, conversion.rex().makeInputRef(rel, fields.size()), Set.of());
    rel = conversion.firstFields(rel, names);
  }

  /** The same order on fields that Calcite sorts rightly, which are added where they are needed. */
  private List<RelFieldCollation> onKeys(List<RelFieldCollation> order) {
    List<RexNode> fields = new ArrayList<>(conversion.rex().identityProjects(rel.getRowType()));
    List<String> names = new ArrayList<>(rel.getRowType().getFieldNames());
    List<RelFieldCollation> keyed = new ArrayList<>();
    for (RelFieldCollation each : order) {
      RexNode key = conversion.keys().order(fields.get(each.getFieldIndex()));
      if (!fields.contains(key)) {
        fields.add(key);
        names.add("sort_key");
      }
      keyed.add(each.withFieldIndex(fields.indexOf(key)));
    }
    if (fields.size() > rel.getRowType().getFieldCount()) {
      rel = conversion.project(rel, fields, names, Set.of());
    }
    return keyed;
  }

  private void sort(List<RelFieldCollation> order) {
    Select.Limit limit = select.limit();
    RexNode offset =
        limit == null || limit.offset() == 0 ? null : conversion.literals().integer(limit.offset());
    RexNode count =
        limit == null || limit.count() == null
            ? null
            : conversion.literals().integer(limit.count());
    if (!order.isEmpty() || offset != null || count != null) {
      rel = LogicalSort.create(rel, RelCollations.of(order), offset, count);
    }
  }
}
