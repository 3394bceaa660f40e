package dev.tenon.verify;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.CompiledJoin;
import dev.tenon.compiler.emit.Sql;
import dev.tenon.compiler.lookup.PairTables;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.engine.Engine;
import dev.tenon.engine.Rows;
import dev.tenon.runtime.run.StoredPairs;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * A sample on an engine. Each table is loaded when it is first read, into a temporary table with a
 * random name, and the SQL is written for that name. So no user's table is read or hidden.
 */
final class Stage implements AutoCloseable {
  private static final int FEWEST_ROWS_TO_INDEX = 200;

  private final Target target;
  private final Engine engine;
  private final Sample sample;
  private final IdentityHashMap<Rows, Name> loaded = new IdentityHashMap<>();
  private final Set<List<Name>> indexed = new HashSet<>();

  Stage(Target target, Sample sample) {
    this.target = target;
    this.engine = target.engine();
    this.sample = sample;
  }

  Target target() {
    return target;
  }

  /** Loads the join's tables. The error is UNSUPPORTED if the engine cannot hold a value. */
  void load(JoinPlan join) {
    onScratchTables(CompiledJoin.of(join).portPlan(Port.OUT));
  }

  Rows rows(JoinPlan join, Port port) {
    if (!CompiledJoin.of(join).needsStoredPairs()) {
      return engine.query(sql(join, port));
    }
    try (StoredPairs stored = new StoredPairs(engine, plan -> sql(join, plan))) {
      return engine.query(sql(stored.store(join), port));
    }
  }

  String sql(JoinPlan join, Port port) {
    return sql(join, CompiledJoin.of(join).portPlan(port));
  }

  private String sql(JoinPlan join, Plan plan) {
    return Sql.write(onScratchTables(plan), target.dialect(), CompiledJoin.of(join).options());
  }

  private Plan onScratchTables(Plan plan) {
    Plan moved =
        plan.withQuery(
            new Rewriter() {
              @Override
              protected From source(From.Source source) {
                return Sample.pathOf(source.relation()) == null || PairTables.isStored(source)
                    ? super.source(source)
                    : new From.Source(
                        source.range(),
                        new Relation.TableRef(List.of(table(sample.rowsOf(source.relation())))));
              }
            }.query(plan.query()));
    Walks.visiting(this::indexKeys).query(plan.query());
    return moved;
  }

  static Name scratchName() {
    return Name.plain("tenon_" + UUID.randomUUID().toString().substring(0, 8));
  }

  private Name table(Rows rows) {
    Name name = loaded.get(rows);
    if (name == null) {
      name = scratchName();
      try {
        engine.createTemporaryTable(name, Columns.of(rows.columns()), rows.rows().iterator());
      } catch (RuntimeException e) {
        engine.dropTable(List.of(name));
        throw e;
      }
      loaded.put(rows, name);
    }
    return name;
  }

  /** A key may be read through a subquery, so it is found by its name. */
  private void indexKeys(Expr expr) {
    if (!(expr instanceof Expr.Operation test) || !test.op().isEquality()) {
      return;
    }
    for (Expr part : Walks.find(expr, Expr.ColumnRef.class::isInstance)) {
      Name column = ((Expr.ColumnRef) part).column().name();
      loaded.forEach(
          (rows, table) -> {
            if (rows.rows().size() >= FEWEST_ROWS_TO_INDEX && indexed.add(List.of(table, column))) {
              engine.index(table, column);
            }
          });
    }
  }

  @Override
  public void close() {
    loaded.values().forEach(name -> engine.dropTable(List.of(name)));
    loaded.clear();
  }
}
