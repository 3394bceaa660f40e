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
import dev.tenon.engine.DuckDbOptions;
import dev.tenon.engine.Engine;
import dev.tenon.run.Session;
import dev.tenon.run.SessionOptions;
import dev.tenon.spec.Advanced;
import dev.tenon.spec.Input;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.Resolver;
import dev.tenon.spec.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Plans specs over the user's files, which stay loaded in a confined DuckDB. For one thread at a
 * time.
 */
final class Workspace implements AutoCloseable {
  private final Confinement confinement;
  private final Session session;

  Workspace(Confinement confinement) {
    this.confinement = confinement;
    DuckDbOptions confined = DuckDbOptions.DEFAULT.withConfinement(confinement.foldersAndFiles());
    this.session =
        Session.open(
            SessionOptions.DEFAULT.withDuckDb(confined).withFileGuard(confinement::checkFile));
  }

  Engine engine() {
    return session.engine();
  }

  /** The plan that runs on the engine. */
  JoinPlan plan(JoinSpec spec) {
    try {
      return planOnEngine(spec);
    } catch (TenonException e) {
      if (needsTable(e)) {
        throw new TenonException(
            ErrorCode.UNKNOWN_TABLE,
            "the editor has the rows of files only; to run a join of tables, use tenon run --engine",
            e);
      }
      throw e;
    }
  }

  /** A plan to ask about and not to run, so it may read tables. A refusal lists every problem. */
  JoinPlan planForForm(JoinSpec spec) {
    try {
      return planOnEngine(spec);
    } catch (TenonException e) {
      if (needsTable(e)) {
        return planForWarehouse(spec);
      }
      throw e;
    }
  }

  /**
   * The plan for a warehouse, where each file is a table with its stem's name and its own columns.
   */
  JoinPlan planForWarehouse(JoinSpec spec) {
    return checked(Tenon.create().withResolver(new FilesAsTables()), spec);
  }

  /** What was skipped or found odd in the files of the last plan. */
  List<String> notes() {
    return session.notes();
  }

  private JoinPlan planOnEngine(JoinSpec spec) {
    return session.plan(Tenon.create(), tenon -> checked(tenon, spec));
  }

  private JoinPlan checked(Tenon tenon, JoinSpec spec) {
    confinement.checkReads(spec);
    List<Diagnostic> problems = tenon.check(spec);
    if (!problems.isEmpty()) {
      throw new TenonException(problems);
    }
    return tenon.plan(spec);
  }

  private static boolean needsTable(TenonException failure) {
    return failure.diagnostics().stream()
        .anyMatch(problem -> problem.code() == ErrorCode.UNKNOWN_TABLE);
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

  private final class FilesAsTables implements Resolver {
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
          plan(alone(input.withSelect(List.of()), holder)).columns(Port.OUT).known().stream()
              .map(column -> new Column(column.name(), column.type()))
              .toList();
      return new Description(new Table(List.of(Name.plain(file.tableName())), Columns.of(columns)));
    }
  }

  @Override
  public void close() {
    session.close();
  }
}
