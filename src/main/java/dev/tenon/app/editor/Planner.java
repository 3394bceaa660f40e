package dev.tenon.app.editor;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.Table;
import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.engine.Engine;
import dev.tenon.run.LoadedJoin;
import dev.tenon.run.Session;
import dev.tenon.spec.Advanced;
import dev.tenon.spec.Input;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.Resolver;
import dev.tenon.spec.Source;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Plans specs over the user's files, which stay loaded in the session. For one thread at a time.
 */
record Planner(Session session, Confinement confinement, Tenon compiler) {
  Engine engine() {
    return session.engine();
  }

  /** The plan that runs on the engine. */
  JoinPlan plan(JoinSpec spec) {
    return planOverFiles(spec).orElseThrow(Planner::readsTable);
  }

  /** Does work that reads the join's rows. */
  <T> T withRows(JoinSpec spec, Function<LoadedJoin, T> work) {
    try {
      return session.withLoaded(compiler, tenon -> checked(tenon, spec), work);
    } catch (TenonException e) {
      throw lacksTable(e) ? readsTable() : e;
    }
  }

  private static boolean lacksTable(TenonException failure) {
    return failure.diagnostics().stream().anyMatch(each -> each.code() == ErrorCode.UNKNOWN_TABLE);
  }

  private static TenonException readsTable() {
    return new TenonException(
        ErrorCode.UNKNOWN_TABLE,
        "the editor has the rows of files only, and this join reads a table; its SQL is on the SQL tab");
  }

  /** The plan that runs on the engine; none if the spec reads a table. */
  Optional<JoinPlan> planOverFiles(JoinSpec spec) {
    try {
      return Optional.of(session.plan(compiler, tenon -> checked(tenon, spec)));
    } catch (TenonException e) {
      if (lacksTable(e)) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /** A plan to ask about and not to run, so it may read tables. A refusal lists every problem. */
  JoinPlan planForForm(JoinSpec spec) {
    return planOverFiles(spec).orElseGet(() -> planForWarehouse(spec));
  }

  /** The plan for a warehouse, where each file is a table with the columns found in it. */
  JoinPlan planForWarehouse(JoinSpec spec) {
    return checked(compiler.withResolver(new FilesAsTables(this)), spec);
  }

  private JoinPlan checked(Tenon tenon, JoinSpec spec) {
    confinement.checkReads(spec);
    List<Diagnostic> problems = tenon.check(spec);
    if (!problems.isEmpty()) {
      throw new TenonException(problems);
    }
    return tenon.plan(spec);
  }

  /** The spec whose result is one input of another. */
  static JoinSpec onlyInput(JoinSpec spec, int place) {
    if (place < 0 || place >= spec.inputs().size()) {
      throw new TenonException(ErrorCode.UNKNOWN_INPUT, "the spec has no input " + place);
    }
    return alone(spec.inputs().get(place), spec);
  }

  private static JoinSpec alone(Input input, JoinSpec holder) {
    Advanced advanced = holder.advanced();
    if (advanced != null
        && input.source() instanceof Source.Query query
        && query.dialect() == null) {
      return alone(input.withSource(new Source.Query(query.sql(), advanced.dialect())), holder);
    }
    return JoinSpec.builder().input(input).file(holder.file()).build();
  }

  private record FilesAsTables(Planner planner) implements Resolver {
    @Override
    public JoinSpec spec(String path, JoinSpec holder) {
      return Resolver.SPEC_FILES.spec(path, holder);
    }

    @Override
    public @Nullable Description describe(Input input, JoinSpec holder, boolean numbered) {
      if (!(input.source() instanceof Source.File file)) {
        return null;
      }
      List<Column> columns =
          planner
              .plan(alone(input.withSelect(List.of()), holder))
              .columns(Port.OUT)
              .known()
              .stream()
              .map(column -> new Column(column.name(), column.type()))
              .toList();
      return new Description(
          new Table(List.of(Name.plain(holder.tableOf(file))), Columns.of(columns)));
    }
  }
}
