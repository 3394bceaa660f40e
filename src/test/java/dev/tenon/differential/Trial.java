package dev.tenon.differential;

import dev.tenon.JoinPlan;
import dev.tenon.SourceTextRule;
import dev.tenon.Tenon;
import dev.tenon.catalog.Catalog;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.engine.Engine;
import dev.tenon.engine.TestEngines;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Runs generated queries on their source engine, and their translations on every engine. */
final class Trial implements AutoCloseable {
  /** What became of one query on one target. */
  enum Outcome {
    RIGHT,
    REFUSED,
    ENGINE_ERROR,
    WRONG_ROWS
  }

  private record Fault(String query, String report) {}

  private static final int QUERIES_PER_SAMPLE = 100;
  private static final Tenon TYPED =
      Tenon.create(RandomTables.CATALOG).withSourceText(SourceTextRule.EXACT);

  /** Two sessions on each engine: a source's text compares exactly, and a target's as is usual. */
  private final Map<String, Engine> sources = new LinkedHashMap<>();

  private final Map<String, Engine> targets = new LinkedHashMap<>();

  private final Map<Outcome, Integer> counts = new EnumMap<>(Outcome.class);
  private final Map<String, Integer> refusals = new TreeMap<>();
  private final List<Fault> faults = new ArrayList<>();
  private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
  private int queries;
  private int untyped;
  private int untypedRefusals;
  private int rejectedBySource;

  Trial(List<String> engines) {
    for (String engine : engines) {
      targets.put(engine, TestEngines.open(engine));
      if (!engine.equals("trino")) {
        sources.put(engine, TestEngines.open(engine));
      }
    }
  }

  /** Runs that many queries, not counting those that their own engine rejects. */
  void run(long seed, int count) {
    for (int sample = 0; queries < count; sample++) {
      Random random = new Random(new Random(seed).nextLong() + sample);
      RandomTables tables = new RandomTables(random);
      targets.values().forEach(tables::load);
      int each = Math.min(QUERIES_PER_SAMPLE, (count - queries - 1) / sources.size() + 1);
      sources
          .keySet()
          .forEach(
              dialect -> {
                tables.loadExact(sources.get(dialect));
                RandomQueries generator =
                    new RandomQueries(new Grammar(dialect), new Random(random.nextLong()));
                for (int i = 0; i < each; i++) {
                  String query = generator.next();
                  run(
                      query,
                      dialect,
                      tables,
                      i % 5 != 4
                          || query.contains(Grammar.MIXES_TYPES)
                          || query.contains("RECURSIVE"));
                }
              });
    }
  }

  /** An engine's own fault can end its session, which would fail every later query too. */
  private static void revive(Map<String, Engine> engines, String name, Consumer<Engine> load) {
    try {
      engines.get(name).query("SELECT 1");
    } catch (TenonException dead) {
      Engine fresh = TestEngines.open(name);
      engines.put(name, fresh).close();
      load.accept(fresh);
    }
  }

  private void run(String query, String from, RandomTables tables, boolean typed) {
    Engine source = sources.get(from);
    List<String> expected;
    try {
      expected = rows(source, query);
    } catch (TenonException e) {
      if (++rejectedBySource > 100 + queries) {
        throw e;
      }
      revive(sources, from, tables::loadExact);
      return;
    }
    queries++;
    untyped += typed ? 0 : 1;
    JoinPlan plan = null;
    for (String to : targets.keySet()) {
      String sql;
      try {
        plan =
            plan != null
                ? plan
                : (typed ? TYPED : TYPED.withCatalog(Catalog.empty()))
                    .parse(query, source.dialect());
        sql = plan.sql(targets.get(to).dialect());
      } catch (TenonException e) {
        counts.merge(Outcome.REFUSED, 1, Integer::sum);
        if (typed) {
          refusals.merge(
              e.diagnostics().get(0).message().replaceAll("[;\\n].*|\\bq\\d+\\.\\w+", ""),
              1,
              Integer::sum);
        } else {
          untypedRefusals++;
        }
        continue;
      } catch (RuntimeException e) {
        throw new AssertionError(from + " to " + to + ": " + query, e);
      }
      Outcome outcome;
      String got;
      try {
        List<String> rows = rows(to.equals(from) ? source : targets.get(to), sql);
        outcome = rows.equals(expected) ? Outcome.RIGHT : Outcome.WRONG_ROWS;
        got = rows.toString();
      } catch (TenonException e) {
        outcome = Outcome.ENGINE_ERROR;
        got = e.diagnostics().get(0).message();
        revive(sources, from, tables::loadExact);
        revive(targets, to, tables::load);
      }
      counts.merge(outcome, 1, Integer::sum);
      if (outcome != Outcome.RIGHT) {
        faults.add(
            new Fault(
                query,
                "%s from %s to %s%s\n  text %s\n  sql  %s\n  want %s\n  got  %s\n  on   %s"
                    .formatted(
                        outcome,
                        from,
                        to,
                        typed ? "" : " with no schema",
                        query,
                        sql.replaceAll("\\s*\n\\s*", " "),
                        expected,
                        got.replace('\n', ' '),
                        tables)));
      }
    }
  }

  /** A query that takes too long is cancelled, and so counts as an error. */
  private List<String> rows(Engine engine, String sql) {
    Future<?> alarm =
        clock.schedule(
            () -> {
              System.err.println("cancelling on " + engine.dialect() + ": " + sql);
              engine.cancel();
            },
            10,
            TimeUnit.SECONDS);
    try {
      return RowText.of(engine.query(sql));
    } finally {
      alarm.cancel(false);
    }
  }

  int count(Outcome outcome) {
    return counts.getOrDefault(outcome, 0);
  }

  /** A report of each wrong result and engine error, those of the shortest queries first. */
  List<String> faults() {
    return faults.stream()
        .sorted(Comparator.comparingInt(fault -> fault.query().length()))
        .map(Fault::report)
        .toList();
  }

  /** The counts, and the causes of the refusals that had a schema. */
  String summary() {
    StringBuilder text =
        new StringBuilder(
            "%d queries (%d with no schema; %d more that their own engine rejects) on %s: %s; %d of the refusals had no schema"
                .formatted(
                    queries, untyped, rejectedBySource, targets.keySet(), counts, untypedRefusals));
    refusals.entrySet().stream()
        .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
        .limit(30)
        .forEach(cause -> text.append("\n%6d %s".formatted(cause.getValue(), cause.getKey())));
    return text.toString();
  }

  @Override
  public void close() {
    clock.shutdownNow();
    sources.values().forEach(Engine::close);
    targets.values().forEach(Engine::close);
  }
}
