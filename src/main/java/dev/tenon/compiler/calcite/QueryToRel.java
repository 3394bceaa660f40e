package dev.tenon.compiler.calcite;

import com.google.common.collect.ImmutableList;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.plan.Walks;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.prepare.RelOptTableImpl;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Spool;
import org.apache.calcite.rel.logical.LogicalIntersect;
import org.apache.calcite.rel.logical.LogicalMinus;
import org.apache.calcite.rel.logical.LogicalRepeatUnion;
import org.apache.calcite.rel.logical.LogicalTableSpool;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.schema.impl.ListTransientTable;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Turns queries into Calcite nodes: CTEs, set operations and rows here, and selects apart. */
final class QueryToRel {
  private final Conversion conversion;
  private final Map<String, Supplier<Built>> ctes = new HashMap<>();
  private final Map<Range, Map<String, Name>> unlisted = new HashMap<>();
  private final Aliases recursions = new Aliases();
  private boolean collected;

  QueryToRel(Conversion conversion) {
    this.conversion = conversion;
  }

  Conversion conversion() {
    return conversion;
  }

  /** The columns that the plan reads from a range and that no schema lists. */
  Collection<Name> unlistedColumns(Range range) {
    return unlisted.getOrDefault(range, Map.of()).values();
  }

  /** The nearest CTE of that name. */
  @Nullable Built cte(Name name) {
    Supplier<Built> cte = ctes.get(name.key());
    return cte == null ? null : cte.get();
  }

  Built query(Query query, @Nullable RelScope outer) {
    if (!collected) {
      collected = true;
      Walks.visiting(this::collect).query(query);
    }
    if (query instanceof Select select) {
      return new SelectToRel(this, select, outer).build();
    }
    if (query instanceof Query.With with) {
      return with(with, outer);
    }
    if (query instanceof Query.SetOperation set) {
      return setOperation(set, outer);
    }
    if (query instanceof Query.Values values) {
      return values(values, outer);
    }
    return scan(List.of(((Verbatim) query).text()), List.of(), true);
  }

  private void collect(Expr expr) {
    if (expr instanceof Expr.ColumnRef ref) {
      collect(ref.range(), ref.column().name());
    } else if (expr instanceof Expr.LooseColumn loose && loose.owners().size() == 1) {
      collect(loose.owners().get(0), loose.name());
    }
  }

  private void collect(Range range, Name name) {
    if (range.columns().find(name) == null) {
      unlisted.computeIfAbsent(range, key -> new LinkedHashMap<>()).putIfAbsent(name.key(), name);
    }
  }

  Built scan(List<String> path, List<Column> columns, boolean open) {
    List<String> names = new ArrayList<>();
    List<RelDataType> types = new ArrayList<>();
    for (Column column : columns) {
      names.add(column.name().text());
      types.add(conversion.types().toRel(column.type()));
    }
    if (open) {
      conversion.cannotRun("a query whose columns are not all known");
      names.add(Built.REST);
      types.add(conversion.types().any());
    }
    return new Built(
        conversion.scan(conversion.table(path, conversion.types().row(types, names))), names);
  }

  private Built with(Query.With with, @Nullable RelScope outer) {
    Map<String, Supplier<Built>> around = new HashMap<>(ctes);
    for (Query.Cte cte : with.ctes()) {
      boolean recursive = with.recursive() && readsItself(cte);
      if (conversion.runs() && with.recursive()) {
        // A recursion's table holds its state, so no two readers can share one.
        Map<String, Supplier<Built>> before = new HashMap<>(ctes);
        ctes.put(
            cte.name().key(),
            () ->
                under(before, () -> recursive ? recursive(cte, outer) : query(cte.query(), outer))
                    .renamed(cte.columnNames()));
        continue;
      }
      Built built = (recursive ? recursive(cte, outer) : query(cte.query(), outer));
      Built named = built.renamed(cte.columnNames());
      if (conversion.isForText()) {
        conversion.show(cte.name().text(), named.rel());
        RelOptTable table = conversion.table(List.of(cte.name().text()), rowType(named));
        ctes.put(cte.name().key(), () -> new Built(conversion.scan(table), named.names()));
      } else {
        ctes.put(cte.name().key(), () -> named);
      }
    }
    Built body = query(with.body(), outer);
    ctes.clear();
    ctes.putAll(around);
    return body;
  }

  private Built under(Map<String, Supplier<Built>> visible, Supplier<Built> build) {
    Map<String, Supplier<Built>> current = new HashMap<>(ctes);
    ctes.clear();
    ctes.putAll(visible);
    Built built = build.get();
    ctes.clear();
    ctes.putAll(current);
    return built;
  }

  private RelDataType rowType(Built built) {
    return conversion
        .types()
        .row(RelOptUtil.getFieldTypeList(built.rel().getRowType()), built.names());
  }

  private static boolean readsItself(Query.Cte cte) {
    return reads(cte.query(), cte.name());
  }

  private static boolean reads(Query query, Name cte) {
    return Walks.sources(query).stream()
        .anyMatch(
            source -> source.relation() instanceof Relation.CteRef ref && ref.name().matches(cte));
  }

  /** As RelBuilder.repeatUnion has it: both halves write the table that the second reads. */
  private Built recursive(Query.Cte cte, @Nullable RelScope outer) {
    if (!(cte.query() instanceof Query.SetOperation union)
        || union.kind() != Query.SetKind.UNION
        || reads(allButLast(union), cte.name())) {
      conversion.cannotExpress("a recursive CTE whose last UNION is not its only step", cte.at());
      ctes.remove(cte.name().key());
      return query(cte.query(), outer);
    }
    Built seed = query(allButLast(union), outer).renamed(cte.columnNames());
    String name = recursions.fresh(cte.name().text()).text();
    RelDataType rowType =
        conversion
            .types()
            .row(
                RelOptUtil.getFieldTypeList(seed.rel().getRowType()).stream()
                    .map(conversion.types()::nullable)
                    .toList(),
                seed.names());
    RelOptTable table =
        RelOptTableImpl.create(
            null, rowType, new ListTransientTable(name, rowType), ImmutableList.of(name));
    ctes.put(cte.name().key(), () -> new Built(conversion.scan(table), seed.names()));
    Built step = query(union.operands().get(union.operands().size() - 1), outer);
    List<Built> halves = aligned(List.of(seed, step), union.columns(), !union.all());
    if (!SqlTypeUtil.equalAsStructSansNullability(
        conversion.rex().getTypeFactory(), halves.get(0).rel().getRowType(), rowType, null)) {
      conversion.cannotRun("a recursive CTE whose step gives other types than its start");
    }
    RelNode repeat =
        LogicalRepeatUnion.create(
            spool(halves.get(0), table), spool(halves.get(1), table), union.all(), table);
    return new Built(repeat, halves.get(0).names());
  }

  private static Query allButLast(Query.SetOperation set) {
    List<Query> first = set.operands().subList(0, set.operands().size() - 1);
    return first.size() == 1
        ? first.get(0)
        : new Query.SetOperation(set.kind(), set.all(), first, set.at());
  }

  private RelNode spool(Built half, RelOptTable table) {
    return new LogicalTableSpool(
        conversion.cluster(),
        conversion.traits(),
        half.rel(),
        Spool.Type.LAZY,
        Spool.Type.LAZY,
        table);
  }

  private Built setOperation(Query.SetOperation set, @Nullable RelScope outer) {
    List<Built> operands = new ArrayList<>();
    for (Query operand : set.operands()) {
      operands.add(query(operand, outer));
    }
    return combine(set.kind(), set.all(), operands, set.columns());
  }

  private Built combine(Query.SetKind kind, boolean all, List<Built> operands, Columns columns) {
    List<Built> aligned = aligned(operands, columns, !all || kind != Query.SetKind.UNION);
    List<RelNode> inputs = aligned.stream().map(Built::rel).toList();
    RelNode rel =
        switch (kind) {
          case UNION -> LogicalUnion.create(inputs, all);
          case INTERSECT -> LogicalIntersect.create(inputs, all);
          case EXCEPT -> LogicalMinus.create(inputs, all);
        };
    return new Built(rel, aligned.get(0).names());
  }

  /** Gives the operands one width, and in each place types that have one in common. */
  private List<Built> aligned(List<Built> operands, Columns columns, boolean compared) {
    Built first = operands.get(0);
    boolean alike = operands.stream().allMatch(operand -> operand.names().equals(first.names()));
    List<String> names = first.isOpen() && !alike ? List.of(Built.REST) : first.names();
    List<List<RexNode>> rows = new ArrayList<>();
    for (Built operand : operands) {
      List<RexNode> fields =
          new ArrayList<>(conversion.rex().identityProjects(operand.rel().getRowType()));
      boolean fits =
          alike || (!first.isOpen() && !operand.isOpen() && fields.size() == names.size());
      rows.add(fits ? fields : byPlace(fields, names));
    }
    for (int i = 0; i < names.size(); i++) {
      int place = i;
      if (conversion.runs()) {
        List<RexNode> column =
            conversion
                .casts()
                .alike(
                    rows.stream().map(row -> row.get(place)).toList(),
                    columns.known().get(i).type());
        column = compared ? conversion.keys().canonical(column) : column;
        for (int row = 0; row < rows.size(); row++) {
          rows.get(row).set(i, column.get(row));
        }
      }
      List<RelDataType> types = rows.stream().map(row -> row.get(place).getType()).toList();
      if (types.stream().noneMatch(RelTypes::isAny)
          && RelTypes.isAny(conversion.types().common(types))) {
        conversion.cannotRun("a set operation on " + types);
        rows.forEach(
            row ->
                row.set(
                    place,
                    conversion
                        .rex()
                        .makeAbstractCast(conversion.types().any(), row.get(place), false)));
      }
    }
    List<Built> aligned = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      RelNode rel = operands.get(i).rel();
      boolean unchanged = RexUtil.isIdentity(rows.get(i), rel.getRowType());
      aligned.add(
          new Built(
              unchanged ? rel : conversion.project(rel, rows.get(i), names, Set.of()), names));
    }
    return aligned;
  }

  /** The columns of a row whose width is not known, as opaque calls over all of its fields. */
  private List<RexNode> byPlace(List<RexNode> fields, List<String> names) {
    List<RexNode> columns = new ArrayList<>();
    if (names.contains(Built.REST)) {
      columns.add(
          fields.size() == 1
              ? fields.get(0)
              : conversion.opaque("COLUMNS", conversion.types().any(), fields));
      return columns;
    }
    for (int i = 1; i <= names.size(); i++) {
      List<RexNode> args = new ArrayList<>(fields);
      args.add(0, conversion.literals().integer(i));
      columns.add(conversion.opaque("COLUMN_AT", conversion.types().any(), args));
    }
    return columns;
  }

  private Built values(Query.Values values, @Nullable RelScope outer) {
    List<String> names = values.columns().names();
    RelNode one = conversion.oneRow();
    ExprToRex exprs =
        new ExprToRex(
            this, new RelScope(conversion, outer, one.getRowType().getFieldList(), new Layout()));
    List<List<RexNode>> rows = values.rows().stream().map(exprs::all).toList();
    boolean constant = rows.stream().flatMap(List::stream).allMatch(RexLiteral.class::isInstance);
    List<RelDataType> types = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      int place = i;
      RelDataType declared = conversion.types().toRel(values.columns().known().get(i).type());
      List<RelDataType> cells =
          rows.stream().map(row -> row.get(place).getType()).distinct().toList();
      boolean holdsCells =
          cells.stream().allMatch(cell -> SqlTypeUtil.canAssignFrom(declared, cell));
      types.add(
          holdsCells ? declared : conversion.types().nullable(conversion.types().common(cells)));
    }
    if (constant) {
      ImmutableList.Builder<ImmutableList<RexLiteral>> tuples = ImmutableList.builder();
      for (List<RexNode> row : rows) {
        tuples.add(
            row.stream().map(RexLiteral.class::cast).collect(ImmutableList.toImmutableList()));
      }
      return new Built(
          conversion.values(conversion.types().row(types, names), tuples.build()), names);
    }
    List<Built> selects =
        rows.stream()
            .map(row -> new Built(conversion.project(one, row, names, Set.of()), names))
            .toList();
    return selects.size() == 1
        ? selects.get(0)
        : combine(Query.SetKind.UNION, true, selects, values.columns());
  }
}
