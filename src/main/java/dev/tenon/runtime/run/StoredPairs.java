package dev.tenon.runtime.run;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.CompiledJoin;
import dev.tenon.compiler.emit.Sql;
import dev.tenon.compiler.lookup.PairTables;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.dialect.Dialect;
import dev.tenon.engine.Cursor;
import dev.tenon.engine.Engine;
import dev.tenon.runtime.duckdb.DuckDbEngine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Works out the pairs of a plan's lookups once, into temporary tables that all its ports read. */
public final class StoredPairs implements AutoCloseable {
  /** Past this many, the pairs of a plain join cost more to keep than to find again. */
  private static final long MOST_SHARED = 10_000_000;

  private final Engine engine;
  private final Function<Plan, String> writer;
  private final List<Name> tables = new ArrayList<>();

  /** {@code writer} gives the engine's SQL for a plan. */
  public StoredPairs(Engine engine, Function<Plan, String> writer) {
    this.engine = engine;
    this.writer = writer;
  }

  /** Does the work with a plan that reads the stored pairs, in the snapshot that they came from. */
  public static <T> T with(JoinPlan plan, Engine engine, Function<JoinPlan, T> work) {
    if (!CompiledJoin.of(plan).listsPairs()) {
      return work.apply(plan);
    }
    try (StoredPairs pairs =
        new StoredPairs(
            engine, query -> Sql.write(query, engine.dialect(), CompiledJoin.of(plan).options()))) {
      return engine.inSnapshot(() -> work.apply(pairs.store(plan)));
    }
  }

  /** As {@link #with}, and also stores the pairs of a plain join of files that has no equality. */
  public static <T> T sharing(JoinPlan plan, DuckDbEngine engine, Function<JoinPlan, T> work) {
    CompiledJoin listed = CompiledJoin.of(plan).withListedPairs();
    if (listed == null) {
      return with(plan, engine, work);
    }
    String sql = Sql.write(listed.nextPairs().plan(), engine.dialect(), listed.options());
    Name table = newTableName();
    engine.createTemporaryTable(table, "FROM (%s\n) LIMIT %d".formatted(sql, MOST_SHARED));
    try {
      boolean whole = engine.count("FROM " + DuckDbEngine.name(table)) < MOST_SHARED;
      return work.apply(whole ? listed.withNextPairsIn(table) : plan);
    } finally {
      engine.dropTable(List.of(table));
    }
  }

  private static Name newTableName() {
    return Name.plain("tenon_pairs_" + UUID.randomUUID().toString().substring(0, 8));
  }

  /** The SQL of each list of pairs and then of the port, or the refusal that a run would give. */
  public static List<String> statements(JoinPlan plan, Dialect dialect, Port port) {
    List<String> statements = new ArrayList<>();
    CompiledJoin rest = CompiledJoin.of(plan);
    for (; rest.listsPairs(); rest = rest.withNextPairsIn(Name.plain("tenon_pairs"))) {
      statements.add(Sql.write(rest.nextPairs().plan(), dialect, rest.options()));
    }
    statements.add(rest.sql(dialect, port));
    return statements;
  }

  /** Stores the plan's pairs, and gives a plan that reads them. */
  public JoinPlan store(JoinPlan plan) {
    CompiledJoin stored = CompiledJoin.of(plan);
    boolean readsOnlyFiles =
        Walks.sources(stored.portPlan(Port.OUT).query()).stream()
            .allMatch(
                source ->
                    !(source.relation() instanceof Relation.TableRef)
                        || !source.range().hidden().isEmpty());
    while (stored.listsPairs()) {
      PairTables.Listing next = stored.nextPairs();
      String sql = writer.apply(next.plan());
      Name table = newTableName();
      if (next.whileFree()) {
        engine.createTemporaryTable(table, next.plan().query().columns(), takeWhileFree(sql));
      } else {
        engine.createTemporaryTable(table, sql);
      }
      tables.add(table);
      if (readsOnlyFiles) {
        // Making an index may end the snapshot, which the copies of files do not need.
        next.plan()
            .query()
            .columns()
            .known()
            .subList(0, 2)
            .forEach(row -> engine.index(table, row.name()));
      }
      stored = stored.withNextPairsIn(table);
    }
    return stored;
  }

  /** Goes through the candidates in order, and keeps each whose rows are both still free. */
  private Iterator<List<@Nullable Object>> takeWhileFree(String candidates) {
    BitSet leftUsed = new BitSet();
    BitSet rightUsed = new BitSet();
    LongStream.Builder taken = LongStream.builder();
    long passNumber = 0;
    try (Cursor pairs = engine.open(candidates)) {
      while (pairs.hasNext()) {
        List<@Nullable Object> pair = pairs.next();
        int left = number(pair.get(0));
        int right = number(pair.get(1));
        if (!leftUsed.get(left) && !rightUsed.get(right)) {
          leftUsed.set(left);
          rightUsed.set(right);
          taken.add((long) left << Integer.SIZE | right);
          passNumber = number(pair.get(2));
        }
      }
    }
    long pass = passNumber;
    return taken
        .build()
        .mapToObj(
            pair -> Arrays.<@Nullable Object>asList(pair >> Integer.SIZE, (long) (int) pair, pass))
        .iterator();
  }

  private static int number(@Nullable Object value) {
    return Math.toIntExact(((Number) Objects.requireNonNull(value)).longValue());
  }

  @Override
  public void close() {
    tables.forEach(table -> engine.dropTable(List.of(table)));
  }
}
