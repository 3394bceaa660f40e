package dev.tenon.run;

import dev.tenon.JoinPlan;
import dev.tenon.Tenon;
import dev.tenon.engine.Engine;
import dev.tenon.engine.EngineOptions;
import dev.tenon.engine.Engines;
import dev.tenon.files.OutputFormat;
import dev.tenon.runtime.duckdb.DuckDbEngine;
import dev.tenon.runtime.run.FileStore;
import dev.tenon.runtime.run.Planning;
import dev.tenon.runtime.run.Run;
import dev.tenon.runtime.run.StoredPairs;
import dev.tenon.spec.JoinSpec;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Plans and runs joins on one engine. A data file is read once, and again only if it has changed.
 * One thread uses a session at a time; any thread may call {@link #cancel} and {@link #progress}.
 *
 * <p>The methods that take a {@code planner} serve SQL text too, as in {@code session.run(tenon,
 * each -> each.parse(sql, dialect), options)}. The planner is given a copy of the compiler that
 * knows the files and the engine's tables, and may be called more than once.
 */
public final class Session implements AutoCloseable {
  private final Engine engine;
  private final boolean ownsEngine;
  private final FileStore store;
  private final SessionOptions options;
  private List<String> notes = List.of();

  private Session(Engine engine, boolean ownsEngine, SessionOptions options) {
    this.engine = engine;
    this.ownsEngine = ownsEngine;
    this.options = options;
    this.store = new FileStore(engine, options);
  }

  /** A session on a new embedded DuckDB. */
  public static Session open() {
    return open(SessionOptions.DEFAULT);
  }

  /** A session on a new embedded DuckDB. */
  public static Session open(SessionOptions options) {
    return new Session(DuckDbEngine.open(options.duckDb()), true, options);
  }

  /** A session on the engine that {@link Engines#open} gives for a name or a URL. */
  public static Session open(String engine, EngineOptions reach, SessionOptions options) {
    return new Session(Engines.open(engine, reach.withDuckDb(options.duckDb())), true, options);
  }

  /** A session on an engine that the caller closes. */
  public static Session on(Engine engine, SessionOptions options) {
    return new Session(engine, false, options);
  }

  public Engine engine() {
    return engine;
  }

  /** The spec's plan over its loaded files, whose SQL runs on {@link #engine}. */
  public JoinPlan plan(JoinSpec spec) {
    return plan(Tenon.create(), tenon -> tenon.plan(spec));
  }

  /** The planner's plan over its loaded files, whose SQL runs on {@link #engine}. */
  public JoinPlan plan(Tenon compiler, Function<Tenon, JoinPlan> planner) {
    Planning planning = planning(compiler);
    JoinPlan plan = planning.withAllTypes(planner);
    notes = planning.notes();
    return plan;
  }

  /** As {@link #plan}, but a table that the engine lacks is left to the spec and the catalog. */
  public JoinPlan planOverFiles(Tenon compiler, Function<Tenon, JoinPlan> planner) {
    Planning planning = planning(compiler).allowingMissingTables();
    JoinPlan plan = planning.withAllTypes(planner);
    notes = planning.notes();
    return plan;
  }

  /**
   * Does work that asks the engine about the planner's join, whose SQL runs until the work ends.
   */
  public <T> T withLoaded(
      Tenon compiler, Function<Tenon, JoinPlan> planner, Function<LoadedJoin, T> work) {
    Planning planning = planning(compiler);
    JoinPlan plan = planning.withAllTypes(planner);
    notes = planning.notes();
    return StoredPairs.with(
        plan,
        engine,
        paired -> work.apply(new LoadedJoin(paired, port -> planning.orderedSql(paired, port))));
  }

  /** What was skipped, renamed or found odd in the files of the last plan or run. */
  public List<String> notes() {
    return notes;
  }

  public RunResult run(JoinSpec spec, RunOptions run) {
    return run(Tenon.create(), tenon -> tenon.plan(spec), run);
  }

  /**
   * Runs the ports on one snapshot, and writes all of them or none.
   *
   * @throws BrokenExpectation if the data breaks the {@code expect} of the spec or of one it reads
   */
  public RunResult run(Tenon compiler, Function<Tenon, JoinPlan> planner, RunOptions run) {
    Planning planning = planning(compiler);
    boolean outputHasTypes = run.writesFiles() && run.format() != OutputFormat.CSV;
    JoinPlan plan =
        outputHasTypes ? planning.withAllTypes(planner) : planning.withNeededTypes(planner);
    return run(planning, plan, planner, run);
  }

  private RunResult run(
      Planning planning, JoinPlan plan, Function<Tenon, JoinPlan> planner, RunOptions run) {
    notes = planning.notes();
    Function<JoinPlan, Supplier<RunResult>> work =
        paired -> {
          JoinPlan typed = planning.withTypesOfChanges(paired, planner);
          if (typed != null) {
            return () -> run(planning, typed, planner, run);
          }
          RunResult result =
              new Run(engine, store, planning, paired, run, this::step).perform(plan);
          return () -> result;
        };
    Supplier<RunResult> outcome =
        engine instanceof DuckDbEngine duckDb && run.ports().isEmpty() && planning.readsOnlyFiles()
            ? StoredPairs.sharing(plan, duckDb, work)
            : StoredPairs.with(plan, engine, work);
    return outcome.get();
  }

  private Planning planning(Tenon compiler) {
    store.resume();
    return new Planning(engine, store, options.withSteps(this::step), compiler);
  }

  private void step(String step) {
    options.steps().accept(step);
    store.checkNotCancelled();
  }

  /** How much of the current step is done, from 0 to 1; negative if that is not known. */
  public double progress() {
    return store.progress();
  }

  /** Stops the plan or run that is under way, if any. */
  public void cancel() {
    store.cancel();
    engine.cancel();
  }

  @Override
  public void close() {
    try (store) {
      if (ownsEngine) {
        engine.close();
      }
    }
  }
}
