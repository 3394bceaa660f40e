package dev.tenon.compiler.calcite;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.prepare.RelOptTableImpl;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** What one conversion to Calcite shares: its cluster, and the nodes that it makes there. */
final class Conversion {
  /** What the nodes are for. */
  enum Purpose {
    /** A person reads them. A CTE is scanned by name, and nothing is refused. */
    TEXT,
    /** A program reads them. What Calcite does not know is there by name, and cannot run. */
    DESCRIPTION,
    /** Calcite runs them, to the rows that the query means. Anything else is refused. */
    RUN
  }

  /** A CTE that the text shows apart from the queries that read it. */
  record Shown(String name, RelNode rel) {}

  private final Purpose purpose;
  private final RelOptCluster cluster;
  private final @Nullable SchemaTables tables;
  private final RelTraitSet traits;
  private final RelTypes types;
  private final List<Shown> shown = new ArrayList<>();
  private final IdentityHashMap<RelNode, String> aliases = new IdentityHashMap<>();
  private final IdentityHashMap<RelNode, String> notes = new IdentityHashMap<>();

  /** With no {@code tables}, a scan has a name and a row type, and no rows. */
  Conversion(Purpose purpose, RelOptCluster cluster, @Nullable SchemaTables tables) {
    this.purpose = purpose;
    this.cluster = cluster;
    this.tables = tables;
    this.traits = cluster.traitSetOf(Convention.NONE);
    this.types = new RelTypes(cluster.getTypeFactory());
  }

  RexBuilder rex() {
    return cluster.getRexBuilder();
  }

  RelTypes types() {
    return types;
  }

  RexLiterals literals() {
    return new RexLiterals(this);
  }

  CastToRex casts() {
    return new CastToRex(this);
  }

  ComparisonKeys keys() {
    return new ComparisonKeys(this);
  }

  @Nullable SchemaTables tables() {
    return tables;
  }

  /**
   * Whether Tenon itself reads the rows, so that a column may have any form that keeps its digits.
   */
  boolean isEngine() {
    return tables != null && cluster.getTypeFactory().equals(Setup.TYPES);
  }

  boolean runs() {
    return purpose == Purpose.RUN;
  }

  /** Refuses, in a plan that is to run, what would fail or give a wrong value there. */
  void cannotRun(String what) {
    if (runs()) {
      throw CalciteErrors.cannotRun(what);
    }
  }

  /** A stand-in for what is not a function, such as a column that no schema places. */
  RexNode opaque(String name, RelDataType type, List<RexNode> args) {
    cannotRun("SQL that Tenon keeps as text, or whose columns it does not know");
    return Opaque.call(name, type, args);
  }

  RelOptCluster cluster() {
    return cluster;
  }

  RelTraitSet traits() {
    return traits;
  }

  boolean isForText() {
    return purpose == Purpose.TEXT;
  }

  /** Refuses what Calcite has no form for, unless the plan is only to be read. */
  void cannotExpress(String what, Span at) {
    if (!isForText()) {
      throw CalciteErrors.cannotWrite(what, at);
    }
  }

  void show(String name, RelNode rel) {
    shown.add(new Shown(name, rel));
  }

  List<Shown> shown() {
    return shown;
  }

  void alias(RelNode rel, String alias) {
    aliases.put(rel, alias);
  }

  @Nullable String aliasOf(RelNode rel) {
    return aliases.get(rel);
  }

  void note(RelNode rel, String note) {
    notes.put(rel, note);
  }

  @Nullable String noteOn(RelNode rel) {
    return notes.get(rel);
  }

  // The nodes' create methods ask for metadata, which Calcite compiles at run time and which
  // walks the whole input. The constructors do neither.

  RelOptTable table(List<String> path, RelDataType rowType) {
    return RelOptTableImpl.create(
        null,
        rowType,
        ImmutableList.copyOf(path),
        new AbstractTable() {
          @Override
          public RelDataType getRowType(RelDataTypeFactory factory) {
            return factory.copyType(rowType);
          }
        },
        type -> null);
  }

  RelNode scan(RelOptTable table) {
    return new LogicalTableScan(cluster, traits, List.of(), table);
  }

  RelNode values(RelDataType rowType, ImmutableList<ImmutableList<RexLiteral>> rows) {
    return new LogicalValues(cluster, traits, rowType, rows);
  }

  /** What a select with no FROM reads. */
  RelNode oneRow() {
    RexLiteral zero = (RexLiteral) literals().integer(0);
    return values(
        types.row(List.of(zero.getType()), List.of("ZERO")),
        ImmutableList.of(ImmutableList.of(zero)));
  }

  RelNode project(
      RelNode input, List<? extends RexNode> exprs, List<String> names, Set<CorrelationId> read) {
    RelDataType rowType = types.row(RexUtil.types(exprs), names);
    // Calcite's rules take a projection with no variable for the owner of all that its subqueries
    // read.
    boolean needsOwn =
        runs()
            && read.isEmpty()
            && exprs.stream().anyMatch(expr -> RexUtil.SubQueryFinder.find(expr) != null);
    return new LogicalProject(
        cluster,
        traits,
        List.of(),
        input,
        exprs,
        rowType,
        needsOwn ? Set.of(cluster.createCorrel()) : read);
  }

  /** The input's first fields, one for each name. */
  RelNode firstFields(RelNode input, List<String> names) {
    List<RexInputRef> fields =
        IntStream.range(0, names.size()).mapToObj(i -> rex().makeInputRef(input, i)).toList();
    return project(input, fields, names, Set.of());
  }

  RelNode filter(RelNode input, RexNode condition, Set<CorrelationId> read) {
    // A Filter refuses a bare cast from ANY or BOOLEAN, which it takes for a change of nullability.
    RexNode test =
        condition.isA(SqlKind.CAST)
            ? rex().makeCall(SqlStdOperatorTable.IS_TRUE, condition)
            : condition;
    return new LogicalFilter(cluster, traits, input, test, ImmutableSet.copyOf(read));
  }
}
