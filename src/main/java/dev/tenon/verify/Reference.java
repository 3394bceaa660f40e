package dev.tenon.verify;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.CompiledJoin;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.engine.Rows;
import dev.tenon.runtime.reference.Evaluator;
import dev.tenon.runtime.reference.NoAnswer;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Says what a port's rows should be. The first choice is the user's own SQL on its own engine, then
 * the evaluator, and last an engine that runs Tenon's SQL.
 */
final class Reference implements AutoCloseable {
  /**
   * The right rows, or why there are none.
   *
   * @param engine the engine that gave them by running Tenon's SQL, if one did
   * @param why whose rows they are, or else why no one answer is right
   */
  record Answer(@Nullable Rows rows, @Nullable Target engine, String why) {}

  /** The address of an embedded engine, so one that is always there. */
  private static final String FALLBACK_ENGINE = "duckdb";

  private final List<Target> targets;
  private final SourceEngine sources;
  private @Nullable Target ownDuckDb;

  Reference(List<Target> targets) {
    this.targets = targets;
    this.sources = new SourceEngine(targets);
  }

  /** The evaluator's answer alone; it throws {@link NoAnswer} if it has none. */
  static Rows evaluate(JoinPlan join, Port port, Sample sample) {
    if (port.isResult()) {
      Plan plan = CompiledJoin.of(join).portPlan(Port.OUT);
      return new Rows(plan.query().columns().known(), Evaluator.result(plan, sample::rowsOf));
    }
    String alias =
        port.alias() == null ? join.aliases().get(port.equals(Port.OUT0) ? 0 : 1) : port.alias();
    Plan site = CompiledJoin.of(join).portSite().plan(CompiledJoin.of(join).portSite().written());
    return Evaluator.rejects(site, Name.plain(alias), sample::rowsOf);
  }

  Answer answer(JoinPlan join, Port port, Sample sample) {
    Answer planned = fromPlan(join, port, sample);
    Target source = port.isResult() && planned.rows() != null ? sources.of(join, sample) : null;
    if (source == null) {
      return planned;
    }
    try {
      return new Answer(
          typed(sources.rows(source, join, sample), join.columns(port)),
          null,
          source.name() + ", running the query as it is written");
    } catch (TenonException e) {
      if (e.code() == ErrorCode.CANCELLED) {
        throw e;
      }
      String cause = e.diagnostics().get(0).message().lines().findFirst().orElse("");
      return new Answer(
          planned.rows(),
          planned.engine(),
          "%s, as the query could not be run as it is written (%s)"
              .formatted(planned.why(), cause));
    }
  }

  private static Rows typed(Rows rows, Columns planned) {
    return planned.isOpen() || planned.known().size() != rows.columns().size()
        ? rows
        : new Rows(planned.known(), rows.rows());
  }

  /** The rows that the bound plan stands for. */
  Answer fromPlan(JoinPlan join, Port port, Sample sample) {
    Plan plan = CompiledJoin.of(join).portPlan(port);
    StringBuilder unstable = new StringBuilder();
    Walks.visiting(
            expr -> {
              if (expr instanceof Expr.Call call
                  && call.isKnown()
                  && !call.isStable()
                  && unstable.isEmpty()) {
                unstable.append(call.function().id()).append(" differs from run to run");
              }
            })
        .query(plan.query());
    if (!unstable.isEmpty()) {
      return new Answer(null, null, unstable.toString());
    }
    try {
      Rows rows = evaluate(join, port.isReport() ? Port.OUT : port, sample);
      return port.isReport()
          ? fromEngine(join, port, sample, "the port " + port)
          : new Answer(rows, null, Verification.Check.EVALUATOR);
    } catch (NoAnswer none) {
      return none.isBeyondEvaluator()
          ? fromEngine(join, port, sample, none.phrase())
          : new Answer(null, null, none.phrase());
    }
  }

  private Answer fromEngine(JoinPlan join, Port port, Sample sample, String why) {
    Target engine = engineFor(CompiledJoin.of(join).portPlan(Port.OUT));
    try (Stage stage = new Stage(engine, sample)) {
      return new Answer(
          typed(stage.rows(join, port), join.columns(port)),
          engine,
          "%s, since the evaluator does not know %s".formatted(engine.name(), why));
    } catch (TenonException e) {
      if (e.code() == ErrorCode.CANCELLED) {
        throw e;
      }
      return new Answer(null, engine, e.diagnostics().get(0).message());
    }
  }

  /** The engine of the dialect that the join was written in, and failing that DuckDB. */
  private Target engineFor(Plan plan) {
    Target duckDb = null;
    for (Target target : targets) {
      if (target.dialect() == target.engine().dialect()) {
        if (plan.isHome(DialectModel.of(target.dialect()))) {
          return target;
        }
        duckDb = target.name().equalsIgnoreCase(FALLBACK_ENGINE) ? target : duckDb;
      }
    }
    if (duckDb == null && ownDuckDb == null) {
      ownDuckDb = Target.open(FALLBACK_ENGINE);
    }
    return Objects.requireNonNullElse(duckDb, ownDuckDb);
  }

  @Override
  public void close() {
    sources.close();
    if (ownDuckDb != null) {
      ownDuckDb.close();
    }
  }
}
