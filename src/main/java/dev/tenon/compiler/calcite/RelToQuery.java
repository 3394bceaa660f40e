package dev.tenon.compiler.calcite;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Limits;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.RepeatUnion;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Uncollect;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.schema.TransientTable;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;

/** Reads Calcite nodes into queries that are as flat as their meaning allows. */
final class RelToQuery {
  /** A field of more parts than this is computed in a subquery, and not copied to each use. */
  private static final int MOST_COPIED_PARTS = 40;

  private final Aliases aliases = new Aliases();
  private final RexToExpr exprs;
  private final RelToJoin joins;
  private int nesting;

  RelToQuery(RexBuilder rexBuilder) {
    this.exprs = new RexToExpr(this, rexBuilder);
    this.joins = new RelToJoin(this, exprs);
  }

  Query query(RelNode rel) {
    return block(rel, everyField(rel)).query(Aliases.own(rel.getRowType()));
  }

  static ImmutableBitSet everyField(RelNode rel) {
    return ImmutableBitSet.range(rel.getRowType().getFieldCount());
  }

  /** The node as a block, of whose fields only those that are {@code used} will be read. */
  Block block(RelNode node, ImmutableBitSet used) {
    if (++nesting > Limits.NESTING) {
      throw new TenonException(
          ErrorCode.LIMIT_EXCEEDED,
          "the Calcite plan is more than " + Limits.NESTING + " nodes deep; split it into several");
    }
    Block block = read(node.stripped(), used);
    nesting--;
    return block;
  }

  private Block read(RelNode rel, ImmutableBitSet used) {
    RelNode basic = BasicNodes.of(rel);
    if (basic != null) {
      return block(basic, used);
    }
    if (rel instanceof TableScan scan) {
      return scan(scan);
    }
    if (rel instanceof org.apache.calcite.rel.core.Join || rel instanceof Correlate) {
      return joins.chain((BiRel) rel, used);
    }
    if (rel instanceof Project project) {
      return project(project, used);
    }
    if (rel instanceof Filter filter) {
      return filter(filter, used);
    }
    if (rel instanceof RepeatUnion union) {
      return recursive(union);
    }
    if (rel instanceof Aggregate aggregate) {
      return aggregate(aggregate);
    }
    if (rel instanceof Sort sort) {
      return sort(sort, used);
    }
    if (rel instanceof SetOp set) {
      return setOperation(set);
    }
    if (rel instanceof Values values) {
      return values(values);
    }
    if (rel instanceof Uncollect uncollect) {
      return unnest(uncollect);
    }
    throw CalciteErrors.cannotRead("a " + rel.getRelTypeName());
  }

  private Block scan(TableScan scan) {
    RelOptTable table = scan.getTable();
    // Some scans hold a filter or a projection that a rule pushed into them.
    boolean plain =
        scan instanceof LogicalTableScan
            || scan instanceof org.apache.calcite.adapter.enumerable.EnumerableTableScan
            || scan instanceof org.apache.calcite.adapter.jdbc.JdbcTableScan;
    if (!plain) {
      throw CalciteErrors.cannotRead("a " + scan.getRelTypeName());
    }
    List<Name> path = table.getQualifiedName().stream().map(Name::plain).toList();
    Name alias = aliases.fresh(path.get(path.size() - 1).text());
    Relation relation =
        table.unwrap(TransientTable.class) == null
            ? new Relation.TableRef(path)
            : new Relation.CteRef(path.get(0));
    return source(alias, relation, typesOf(scan), Aliases.own(scan.getRowType()));
  }

  /** A block that reads all of one FROM item. */
  private static Block source(
      Name alias, Relation relation, List<SqlType> types, List<Name> names) {
    List<Column> all = new ArrayList<>();
    types.forEach(type -> all.add(new Column(names.get(all.size()), type)));
    List<Column> listed =
        all.stream().filter(column -> !Block.isRest(column.name().text())).toList();
    if (all.size() > listed.size() + 1) {
      throw CalciteErrors.cannotRead("a subquery of several tables that have no schema");
    }
    Range range = new Range(alias, new Columns(listed, listed.size() < all.size()));
    return new Block(new From.Source(range, relation), all.stream().<Expr>map(range::ref).toList());
  }

  private static List<SqlType> typesOf(RelNode rel) {
    return rel.getRowType().getFieldList().stream()
        .map(field -> RelTypes.fromRel(field.getType()))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  /** A new block that reads this one, which holds the rows of {@code rel}, as a subquery. */
  Block wrap(Block block, RelNode rel, boolean lateral) {
    if (block.select.limit() == null) {
      block.select = block.select.withOrderBy(List.of());
    }
    List<Name> names = Aliases.unique(rel.getRowType());
    Name alias =
        block.select.from() instanceof From.Source only ? only.range().alias() : aliases.fresh("t");
    // A comparison key or a carried value may have another type than the value that it is read back
    // as.
    List<SqlType> types = typesOf(rel);
    for (int i = 0; i < types.size(); i++) {
      SqlType read = block.fields.get(i).type();
      types.set(
          i,
          !types.get(i).isSortable()
                  || types.get(i).isUnknown()
                  || read.isFloat()
                  || read.isTemporal()
                  || read.kind() == SqlType.Kind.UUID
              ? read
              : types.get(i));
    }
    return source(
        alias, new Relation.Derived(block.query(names), lateral, List.of()), types, names);
  }

  private Block whole(Query query, RelNode rel, List<Name> names) {
    Block block = source(aliases.fresh("t"), new Relation.Derived(query), typesOf(rel), names);
    block.whole = query;
    return block;
  }

  /** Whether writing the block's fields into these expressions keeps their meaning and size. */
  static boolean canInline(Block block, ImmutableBitSet read) {
    for (int field : read) {
      if (Block.isColumn(block.fields.get(field))) {
        continue;
      }
      List<Expr> parts = Walks.find(block.fields.get(field), part -> true);
      if (parts.size() > MOST_COPIED_PARTS || parts.stream().anyMatch(RelToQuery::isComputedOnce)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isComputedOnce(Expr expr) {
    return expr instanceof Expr.Subquery || (expr instanceof Expr.Call call && !call.isStable());
  }

  /** The input's fields that the expressions read; a subquery may read any. */
  static ImmutableBitSet fieldsRead(List<RexNode> exprs, int width) {
    return hasSubquery(exprs)
        ? ImmutableBitSet.range(width)
        : RelOptUtil.InputFinder.bits(exprs, null);
  }

  private static boolean hasSubquery(List<RexNode> exprs) {
    return exprs.stream().anyMatch(expr -> RexUtil.SubQueryFinder.find(expr) != null);
  }

  private Block project(Project project, ImmutableBitSet used) {
    RelNode input = project.getInput();
    List<RexNode> projects = project.getProjects();
    List<RexNode> needed = used.asList().stream().map(projects::get).toList();
    int width = input.getRowType().getFieldCount();
    Block block = block(input, fieldsRead(needed, width));
    List<RexNode> computed =
        projects.stream().filter(rex -> !(rex instanceof RexInputRef)).toList();
    List<Integer> picked =
        projects.stream().map(rex -> rex instanceof RexInputRef ref ? ref.getIndex() : -1).toList();
    boolean reorders = picked.stream().sorted().toList().equals(everyField(input).asList());
    boolean repeats = !Util.isDistinct(projects);
    boolean grouped = block.select.grouping() != null;
    if ((block.select.distinct() && !reorders)
        || (RexOver.containsOver(projects, null) && !block.isUngrouped())
        || (grouped && (hasSubquery(projects) || fieldsRead(projects, width).isEmpty()))
        || !canInline(block, fieldsRead(repeats ? projects : computed, width))) {
      block = wrap(block, input, false);
    }
    block.fields = exprs.within(project, block.fields, () -> exprs.all(projects));
    if (!RexUtil.isIdentity(projects, input.getRowType())) {
      block.whole = null;
    }
    return block;
  }

  private Block filter(Filter filter, ImmutableBitSet used) {
    RelNode input = filter.getInput();
    List<RexNode> condition = List.of(filter.getCondition());
    ImmutableBitSet read = fieldsRead(condition, input.getRowType().getFieldCount());
    Block block = block(input, used.union(read));
    if (block.select.distinct()
        || block.select.limit() != null
        || block.hasWindow()
        || (block.select.grouping() != null && hasSubquery(condition))
        || !canInline(block, read)) {
      block = wrap(block, input, false);
    }
    Expr test = exprs.within(filter, block.fields, () -> exprs.condition(filter.getCondition()));
    if (block.select.grouping() == null) {
      block.select = block.select.filtered(test);
    } else {
      List<Expr> terms = Exprs.conjuncts(block.select.having());
      terms.add(test);
      block.select = block.select.withHaving(Exprs.and(terms));
    }
    block.whole = null;
    return block;
  }

  private Block aggregate(Aggregate aggregate) {
    RelNode input = aggregate.getInput();
    Block block = block(input, everyField(input));
    List<Integer> keys = aggregate.getGroupSet().asList();
    List<AggregateCall> calls = aggregate.getAggCallList();
    if (keys.isEmpty()
        && calls.size() == 1
        && calls.get(0).getAggregation().getKind() == SqlKind.SINGLE_VALUE) {
      return scalarSubquery(block, input, calls.get(0).getArgList().get(0));
    }
    boolean simple = Aggregate.isSimple(aggregate);
    boolean distinct = simple && !keys.isEmpty() && aggregate.getAggCallList().isEmpty();
    List<Expr> below = block.fields;
    // Engines read a constant key as a position, and grouping sets need keys that differ.
    boolean plainKeys =
        distinct
            || (simple
                ? keys.stream().allMatch(key -> Walks.any(below.get(key), Block::isColumn))
                : keys.stream().map(below::get).filter(Block::isColumn).distinct().count()
                    == keys.size());
    if (!block.isUngrouped() || !plainKeys || !canInline(block, everyField(input))) {
      block = wrap(block, input, false);
    }
    List<Expr> fields = block.fields;
    List<Expr> keyExprs = keys.stream().map(fields::get).toList();
    List<Expr> outputs = new ArrayList<>(keyExprs);
    for (AggregateCall call : aggregate.getAggCallList()) {
      outputs.add(exprs.aggregate(call, fields));
    }
    if (outputs.isEmpty()) {
      return new Block(null, List.of());
    }
    List<List<Integer>> sets =
        simple
            ? null
            : aggregate.getGroupSets().stream()
                .map(set -> set.asList().stream().map(keys::indexOf).toList())
                .toList();
    block.select = block.select.withOrderBy(List.of());
    block.select =
        distinct
            ? block.select.withDistinct(true)
            : block.select.withGrouping(new Select.Grouping(keyExprs, sets));
    block.fields = outputs;
    block.whole = null;
    return block;
  }

  /** Undoes what Calcite's rules make of a scalar subquery. */
  private Block scalarSubquery(Block rows, RelNode rel, int field) {
    Block block = rows.fields.size() > 1 && !rows.isUngrouped() ? wrap(rows, rel, false) : rows;
    Expr value = block.fields.get(field);
    block.fields = List.of(value);
    Query query = block.query(List.of(Aliases.unique(rel.getRowType()).get(field)));
    return new Block(
        null,
        List.of(new Expr.Subquery(Expr.SubqueryKind.SCALAR, null, query, value.type(), Span.NONE)));
  }

  private Block sort(Sort sort, ImmutableBitSet used) {
    ImmutableBitSet keys = ImmutableBitSet.of(sort.getCollation().getKeys());
    Block block = block(sort.getInput(), used.union(keys));
    if (block.select.limit() != null || !canInline(block, keys)) {
      block = wrap(block, sort.getInput(), false);
    }
    if (!keys.isEmpty()) {
      block.select =
          block.select.withOrderBy(RexToExpr.sortKeys(sort.getCollation(), block.fields));
    }
    if (sort.fetch != null || sort.offset != null) {
      Long count = sort.fetch == null ? null : rowCount(sort.fetch);
      long offset = sort.offset == null ? 0 : rowCount(sort.offset);
      block.select = block.select.withLimit(new Select.Limit(count, offset, Span.NONE));
    }
    block.whole = null;
    return block;
  }

  private static long rowCount(RexNode count) {
    if (!(count instanceof RexLiteral)) {
      throw CalciteErrors.cannotRead("the row limit " + count);
    }
    return RexLiteral.longValue(count);
  }

  private Block setOperation(SetOp set) {
    List<Name> names = Aliases.unique(set.getRowType());
    List<Query> operands = new ArrayList<>();
    for (RelNode input : set.getInputs()) {
      Block block = block(input, everyField(input));
      if (block.select.limit() == null) {
        block.select = block.select.withOrderBy(List.of());
      }
      operands.add(block.query(names));
    }
    Query.SetKind kind = Query.SetKind.valueOf(set.kind.name());
    if (operands.size() == 1) {
      Block only = whole(operands.get(0), set, names);
      only.select = only.select.withDistinct(!set.all);
      only.whole = null;
      return only;
    }
    return whole(new Query.SetOperation(kind, set.all, operands, Span.NONE), set, names);
  }

  private Block recursive(RepeatUnion union) {
    RelOptTable table = union.getTransientTable();
    if (table == null || union.iterationLimit >= 0) {
      throw CalciteErrors.cannotRead("a RepeatUnion that has no table, or a limit");
    }
    Name name = Name.plain(table.getQualifiedName().get(0));
    List<Name> names = Aliases.own(table.getRowType());
    List<Query> halves =
        union.getInputs().stream().map(half -> block(half, everyField(half)).query(names)).toList();
    Query.Cte cte =
        new Query.Cte(
            name, new Query.SetOperation(Query.SetKind.UNION, union.all, halves, Span.NONE));
    Query all =
        source(aliases.fresh(name.text()), new Relation.CteRef(name), typesOf(union), names)
            .query(names);
    return whole(new Query.With(List.of(cte), true, all), union, names);
  }

  private Block values(Values values) {
    List<List<Expr>> rows = values.getTuples().stream().map(exprs::all).toList();
    if (rows.size() == 1) {
      return new Block(null, rows.get(0));
    }
    List<Name> names = Aliases.unique(values.getRowType());
    List<Column> columns =
        values.getRowType().getFieldList().stream()
            .map(
                field -> new Column(names.get(field.getIndex()), RelTypes.fromRel(field.getType())))
            .toList();
    return whole(new Query.Values(rows, Columns.of(columns), Span.NONE), values, names);
  }

  private Block unnest(Uncollect uncollect) {
    Block input = block(uncollect.getInput(), everyField(uncollect.getInput()));
    List<Name> names = Aliases.unique(uncollect.getRowType());
    RelDataType array = uncollect.getInput().getRowType().getFieldList().get(0).getType();
    RelDataType element = array.getComponentType();
    RelDataType first = uncollect.getRowType().getFieldList().get(0).getType();
    if (input.fields.size() != 1
        || !input.select.equals(Select.of(List.of(), null))
        || names.size() != (uncollect.withOrdinality ? 2 : 1)
        || (element != null && element.isStruct() && !first.isStruct())) {
      throw CalciteErrors.cannotRead("an Uncollect of anything but the elements of one array");
    }
    Relation relation =
        new Relation.Unnest(input.fields.get(0), uncollect.withOrdinality ? names.get(1) : null);
    return source(aliases.fresh("items"), relation, typesOf(uncollect), names);
  }
}
