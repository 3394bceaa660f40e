package dev.tenon.compiler.calcite;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import dev.tenon.Tenon;
import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.Table;
import dev.tenon.compiler.plan.Query;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.engine.Cursor;
import dev.tenon.engine.Engine;
import dev.tenon.engine.Engines;
import dev.tenon.engine.Rows;
import dev.tenon.runtime.calcite.MemoryTable;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.plan.hep.HepProgramBuilder;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rel.rules.PruneEmptyRules;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql2rel.RelDecorrelator;
import org.apache.calcite.sql2rel.RelFieldTrimmer;
import org.apache.calcite.tools.Frameworks;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelRunner;
import org.jspecify.annotations.Nullable;

/** An engine that does with each query's Calcite plan what a program that uses Calcite would. */
public final class CalciteCaller implements Engine {
  /** Reads it back after Calcite's core rules, and runs that SQL on DuckDB. */
  public static final String AFTER_RULES = "calcite after rules";

  /** Builds it with Calcite's default types, and runs it under Calcite's standard program. */
  public static final String STANDARD = "calcite with its defaults";

  /** Each list is applied until none of its rules fires. */
  private static final List<List<RelOptRule>> STAGES =
      List.of(
          List.of(
              CoreRules.FILTER_INTO_JOIN,
              CoreRules.JOIN_CONDITION_PUSH,
              CoreRules.FILTER_MERGE,
              CoreRules.FILTER_PROJECT_TRANSPOSE,
              CoreRules.FILTER_AGGREGATE_TRANSPOSE,
              CoreRules.FILTER_SET_OP_TRANSPOSE),
          List.of(
              CoreRules.FILTER_REDUCE_EXPRESSIONS,
              CoreRules.PROJECT_REDUCE_EXPRESSIONS,
              CoreRules.JOIN_REDUCE_EXPRESSIONS,
              PruneEmptyRules.FILTER_INSTANCE,
              PruneEmptyRules.PROJECT_INSTANCE,
              PruneEmptyRules.JOIN_LEFT_INSTANCE,
              PruneEmptyRules.JOIN_RIGHT_INSTANCE),
          List.of(CoreRules.JOIN_PUSH_TRANSITIVE_PREDICATES),
          List.of(CoreRules.JOIN_PUSH_EXPRESSIONS),
          List.of(
              CoreRules.AGGREGATE_REDUCE_FUNCTIONS,
              CoreRules.AGGREGATE_EXPAND_DISTINCT_AGGREGATES,
              CoreRules.AGGREGATE_PROJECT_MERGE,
              CoreRules.AGGREGATE_REMOVE,
              CoreRules.PROJECT_TO_SEMI_JOIN,
              CoreRules.UNION_MERGE,
              CoreRules.UNION_TO_DISTINCT,
              CoreRules.INTERSECT_TO_DISTINCT),
          List.of(
              CoreRules.PROJECT_MERGE, CoreRules.PROJECT_REMOVE, CoreRules.SORT_PROJECT_TRANSPOSE),
          List.of(CoreRules.PROJECT_TO_LOGICAL_PROJECT_AND_WINDOW),
          List.of(CoreRules.JOIN_TO_MULTI_JOIN),
          List.of(CoreRules.FILTER_TO_CALC, CoreRules.PROJECT_TO_CALC, CoreRules.CALC_MERGE));

  private final Engine duckDb = Engines.open("duckdb");
  private final Map<Name, Rows> tables = new HashMap<>();
  private final boolean readsBack;

  private CalciteCaller(boolean readsBack) {
    this.readsBack = readsBack;
  }

  /** One of the two above, or Tenon's own engine for "calcite". */
  public static Engine named(String name) {
    return name.equals("calcite")
        ? Engines.open(name)
        : new CalciteCaller(name.equals(AFTER_RULES));
  }

  @Override
  public Dialect dialect() {
    return CalciteDialect.MODEL;
  }

  static RelNode optimised(RelNode logical, RelBuilder builder) {
    RelNode rel =
        apply(
            logical,
            List.of(
                List.of(
                    CoreRules.FILTER_SUB_QUERY_TO_CORRELATE,
                    CoreRules.PROJECT_SUB_QUERY_TO_CORRELATE,
                    CoreRules.JOIN_SUB_QUERY_TO_CORRELATE)));
    rel =
        apply(
            Correlations.obstacle(logical) != null
                ? rel
                : new RelFieldTrimmer(null, builder)
                    .trim(RelDecorrelator.decorrelateQuery(rel, builder)),
            STAGES);
    return rel;
  }

  private static RelNode apply(RelNode rel, List<List<RelOptRule>> stages) {
    HepProgramBuilder program = HepProgram.builder();
    stages.forEach(program::addRuleCollection);
    HepPlanner planner = new HepPlanner(program.build());
    planner.setRoot(rel);
    return planner.findBestExp();
  }

  @Override
  public Cursor open(String sql) {
    CalciteSchema schema = CalciteSchema.createRootSchema(false, false);
    Catalog.Builder catalog = Catalog.builder();
    tables.forEach(
        (name, rows) -> {
          schema.add(
              name.text(),
              readsBack
                  ? described(rows)
                  : new MemoryTable(rows.columns(), rows.rows().iterator()));
          catalog.table(new Table(List.of(name), Columns.of(rows.columns())));
        });
    Query query = CalciteDialect.read(sql, catalog.build());
    if (!readsBack) {
      return run(query, schema);
    }
    RelBuilder builder = CalcitePlans.builderOver(schema);
    RelNode rel = optimised(CalcitePlans.toRel(query, builder), builder);

    // Calcite numbers a name that repeats, and its rules keep a plan's fields but not their names.
    return new Held(
        query.columns().known(),
        duckDb.query(Tenon.create().plan(rel).sql(duckDb.dialect())).rows().iterator());
  }

  @Override
  public void createTemporaryTable(
      Name name, Columns columns, Iterator<List<@Nullable Object>> rows) {
    Rows all = new Rows(columns.known(), Lists.newArrayList(rows));
    duckDb.createTemporaryTable(name, columns, all.rows().iterator());
    tables.put(name, all);
  }

  private static AbstractTable described(Rows rows) {
    return new AbstractTable() {
      @Override
      public RelDataType getRowType(RelDataTypeFactory factory) {
        return RelTypes.OWN.row(
            rows.columns().stream()
                .map(
                    column ->
                        RelTypes.OWN.toRel(column.form() == null ? column.type() : SqlType.VARCHAR))
                .toList(),
            rows.names());
      }
    };
  }

  private static Cursor run(Query query, CalciteSchema tables) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    try (Connection connection = DriverManager.getConnection("jdbc:calcite:timeZone=UTC")) {
      SchemaPlus schema = connection.unwrap(CalciteConnection.class).getRootSchema();
      tables
          .getTableNames()
          .forEach(name -> schema.add(name, tables.getTable(name, true).getTable()));
      RelNode rel =
          CalcitePlans.toRel(
              query,
              RelBuilder.create(Frameworks.newConfigBuilder().defaultSchema(schema).build()));
      ResultSet result = connection.unwrap(RelRunner.class).prepareStatement(rel).executeQuery();
      while (result.next()) {
        List<@Nullable Object> row = new ArrayList<>();
        for (RelDataType type : RelOptUtil.getFieldTypeList(rel.getRowType())) {
          Object value = result.getObject(row.size() + 1);
          row.add(
              value != null && SqlTypeUtil.isDatetime(type)
                  ? InternalValues.toJava(result.getLong(row.size() + 1), type)
                  : InternalValues.toJava(value, type));
        }
        rows.add(row);
      }
    } catch (TenonException refusal) {
      throw refusal;
    } catch (SQLException | RuntimeException | AssertionError e) {
      throw new TenonException(ErrorCode.ENGINE_FAILED, Throwables.getRootCause(e).toString(), e);
    }

    return new Held(query.columns().known(), rows.iterator());
  }

  private record Held(List<Column> columns, Iterator<List<@Nullable Object>> rows)
      implements Cursor {
    @Override
    public boolean hasNext() {
      return rows.hasNext();
    }

    @Override
    public List<@Nullable Object> next() {
      return rows.next();
    }

    @Override
    public void close() {}
  }

  @Override
  public void dropTable(List<Name> path) {
    duckDb.dropTable(path);
    tables.remove(path.get(0));
  }

  @Override
  public void execute(String statement) {
    duckDb.execute(statement);
  }

  @Override
  public void createTable(List<Name> path, String query) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void createTemporaryTable(Name name, String query) {
    throw new UnsupportedOperationException();
  }

  @Override
  public @Nullable Columns describe(List<Name> path) {
    return duckDb.describe(path);
  }

  @Override
  public <T> T inSnapshot(Supplier<T> work) {
    return work.get();
  }

  @Override
  public void cancel() {
    duckDb.cancel();
  }

  @Override
  public void close() {
    duckDb.close();
  }
}
