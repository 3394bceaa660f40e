package dev.tenon.app.editor;

import dev.tenon.Port;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.spec.JoinSpec;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The questions that the page asks. Each carries the whole spec, so the server keeps no draft. */
final class Api implements AutoCloseable {
  private final SpecFile file;
  private final Workspace workspace;
  private final EngineQueue queue;
  private final Rewrites rewrites;
  private final Results results;

  Api(SpecFile file) {
    this.file = file;
    this.workspace = new Workspace(file.confinement());
    this.queue = new EngineQueue(workspace.engine()::cancel);
    this.rewrites = new Rewrites(workspace);
    this.results = new Results(workspace);
  }

  Object answer(String question, Request request) throws IOException {
    if (question.equals("open")) {
      return file.state();
    }
    if (question.equals("leave")) {
      return queue.first(Map::of);
    }
    JoinSpec spec = read(request);
    String page = request.page() + " ";
    return switch (question) {
      case "save" -> file.save(spec, required(request.path(), "path"), request.revision());
      case "counts" -> queue.query(page + "counts", () -> results.counts(spec));
      case "keys" -> queue.query(page + "keys", () -> results.keys(spec));
      case "doctor" -> queue.query(page + "tab", () -> results.diagnosis(spec));
      case "rows" -> queue.queryBefore(page + "counts", page + "tab", () -> rows(spec, request));
      default -> queue.first(() -> aboutTheSpec(question, spec, request));
    };
  }

  private Results.Preview rows(JoinSpec spec, Request request) {
    Integer input = request.input();
    return input == null
        ? results.preview(workspace.plan(spec), Port.of(required(request.port(), "port")))
        : results.preview(workspace.plan(Workspace.onlyInput(spec, input)), Port.OUT);
  }

  private Object aboutTheSpec(String question, JoinSpec spec, Request request) {
    return switch (question) {
      case "outline" -> Outline.of(spec, workspace);
      case "sql" -> {
        Dialect dialect = Dialect.of(required(request.dialect(), "dialect"));
        Port port = Port.of(required(request.port(), "port"));
        yield Map.of("sql", workspace.planForWarehouse(spec).sql(dialect, port));
      }
      case "to-simple" -> rewrites.toSimple(spec);
      case "to-advanced" -> new Rewrites.Changed(rewrites.toAdvanced(spec));
      case "reset" -> new Rewrites.Changed(rewrites.reset(spec).spec());
      case "add-input" ->
          new Rewrites.Changed(rewrites.addInput(spec, required(request.path(), "path")));
      case "remove-input" ->
          new Rewrites.Changed(rewrites.removeInput(spec, required(request.input(), "input")));
      case "use-condition" ->
          new Rewrites.Changed(
              rewrites.useCondition(
                  spec,
                  required(request.step(), "step"),
                  required(request.condition(), "condition")));
      default -> throw new TenonException(ErrorCode.INVALID_ARGUMENT, "no question " + question);
    };
  }

  /**
   * The spec with no places in the request's text, so that errors are placed in each field's own.
   */
  private JoinSpec read(Request request) {
    SourceText text = new SourceText("<form>", required(request.spec(), "spec").toString());
    JoinSpec spec = JoinSpec.parse(text, file.anchor());
    JoinSpec.Builder unplaced =
        JoinSpec.builder().name(spec.name()).description(spec.description()).file(spec.file());
    unplaced.inputs(spec.inputs()).like(spec.like()).naming(spec.naming()).expect(spec.expect());
    Optional.ofNullable(spec.simple()).ifPresent(unplaced::simple);
    Optional.ofNullable(spec.advanced()).ifPresent(unplaced::advanced);
    return unplaced.build();
  }

  static <T> T required(@Nullable T part, String name) {
    if (part == null) {
      throw new TenonException(ErrorCode.INVALID_ARGUMENT, "the request has no " + name);
    }
    return part;
  }

  @Override
  public void close() {
    queue.first(
        () -> {
          workspace.close();
          return this;
        });
  }
}
