package dev.tenon.app.editor;

import static dev.tenon.app.editor.Request.required;

import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.doctor.Doctor;
import dev.tenon.doctor.KeySuggestions;
import dev.tenon.doctor.Rejection;
import dev.tenon.run.Session;
import dev.tenon.spec.Advanced;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.JoinType;
import dev.tenon.spec.Step;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The questions that the page asks. Each carries the whole spec, so the server keeps no draft. */
final class Api implements AutoCloseable {
  private final SpecFile file;
  private final EditorSettings settings;
  private final Downloads downloads;
  private final Session session;
  private final EngineQueue queue;
  private final PortViews views;

  Api(SpecFile file, EditorSettings settings, Downloads downloads) {
    this.file = file;
    this.settings = settings;
    this.downloads = downloads;
    this.session = file.confinement().openSession(List.of());
    this.queue = new EngineQueue(session::cancel);
    this.views = new PortViews(session.engine());
  }

  Object answer(String question, Request request) throws IOException {
    return switch (question) {
      case "open" -> file.state(request.file());
      case "menus" -> Menus.of(settings);
      case "sheets" -> file.sheets(request.file(), required(request.path(), "path"));
      case "leave" ->
          queue.first(
              () -> {
                views.forget(request.page());
                return Map.of();
              });
      default -> aboutTheSpec(question, read(request), request);
    };
  }

  private Object aboutTheSpec(String question, JoinSpec spec, Request request) throws IOException {
    Tenon compiler = compiler(request);
    Planner planner = new Planner(session, file.confinement(), compiler);
    String counts = request.page() + " counts";
    String tab = request.page() + " tab";
    return switch (question) {
      case "save" ->
          file.save(spec, request.file(), required(request.path(), "path"), request.revision());
      case "download" -> downloads.ofPort(compiler, request.portOf(spec));
      case "download-all" -> downloads.ofWorkbook(compiler, spec);
      case "counts" ->
          queue.query(
              counts,
              () ->
                  planner.withRows(
                      spec, loaded -> Counts.of(spec, loaded.plan(), session.engine())));
      case "keys" -> queue.query(request.page() + " keys", () -> keys(spec, planner));
      case "doctor" ->
          queue.queryBefore(
              counts, tab, () -> Doctor.examine(planner.plan(spec), session.engine()));
      case "rows" ->
          queue.queryBefore(
              counts, tab, () -> views.of(spec, request, planner).page(request.row()));
      case "row" ->
          queue.queryBefore(
              counts, tab + " row", () -> views.of(spec, request, planner).wholeRow(request.row()));
      case "why" -> queue.queryBefore(counts, tab + " why", () -> why(spec, request, planner));
      default -> queue.first(() -> aboutTheForm(question, spec, request, planner));
    };
  }

  private static Object aboutTheForm(
      String question, JoinSpec spec, Request request, Planner planner) {
    Rewrites rewrites = new Rewrites(planner);
    return switch (question) {
      case "outline" -> Outline.of(spec, planner);
      case "sql" -> {
        Dialect dialect = Dialect.of(required(request.dialect(), "dialect"));
        Port port = Port.of(required(request.port(), "port"));
        yield Map.of("sql", planner.planForWarehouse(spec).sql(dialect, port));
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
              Optional.ofNullable(request.looser())
                  .flatMap(row -> rewrites.loosen(spec, row))
                  .orElseGet(
                      () ->
                          rewrites.useCondition(
                              spec,
                              required(request.step(), "step"),
                              required(request.condition(), "condition"))));
      default -> throw new TenonException(ErrorCode.INVALID_ARGUMENT, "no question " + question);
    };
  }

  private List<KeySuggestions.Pair> keys(JoinSpec spec, Planner planner) {
    List<Step> steps =
        spec.aliases().stream().skip(1).map(alias -> Step.of(alias, JoinType.CROSS)).toList();
    JoinSpec everyPair =
        spec.toBuilder().compare(null).advanced(Advanced.of().withJoins(steps)).build();
    return KeySuggestions.of(planner.plan(everyPair), session.engine());
  }

  private Rejection why(JoinSpec spec, Request request, Planner planner) {
    String alias =
        Outline.ports(spec).stream()
            .filter(port -> port.name().equals(request.port()))
            .flatMap(port -> Stream.ofNullable(port.input()))
            .findFirst()
            .orElseThrow(
                () -> new TenonException(ErrorCode.UNKNOWN_PORT, "this port holds no rejects"));
    List<@Nullable Object> row = views.of(spec, request, planner).values(request.row());
    return Rejection.of(planner.plan(spec), session.engine(), alias, row);
  }

  private Tenon compiler(Request request) {
    Tenon compiler =
        settings
            .compiler()
            .withKeptFunctions(
                Objects.requireNonNullElse(request.keptFunctions(), settings.keptFunctions()));
    compiler = request.nativeText() ? compiler.withNativeTargetText(true) : compiler;
    return request.assumeTypes() ? compiler.withAssumedTypes(true) : compiler;
  }

  /**
   * The spec with no places in the request's text, so that errors are placed in each field's own.
   */
  private JoinSpec read(Request request) {
    SourceText text = new SourceText("<form>", required(request.spec(), "spec").toString());
    return JoinSpec.parse(text, file.anchor(request.file())).withoutPlaces();
  }

  @Override
  public void close() {
    queue.first(
        () -> {
          session.close();
          return this;
        });
  }
}
