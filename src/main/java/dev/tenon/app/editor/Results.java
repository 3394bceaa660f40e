package dev.tenon.app.editor;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.catalog.Column;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.doctor.Diagnosis;
import dev.tenon.doctor.Doctor;
import dev.tenon.doctor.KeySuggestions;
import dev.tenon.doctor.ResultSize;
import dev.tenon.engine.Cursor;
import dev.tenon.engine.Engine;
import dev.tenon.engine.ValueText;
import dev.tenon.spec.Advanced;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.JoinType;
import dev.tenon.spec.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The answers that take a query. */
final class Results {
  private static final int PREVIEW_ROWS = 100;
  private static final int LONGEST_CELL = 1000;

  private final Workspace workspace;
  private final Engine engine;

  /**
   * Rows by input and by port.
   *
   * @param problems a broken {@code expect}
   */
  record Counts(Map<String, Long> inputs, Map<String, Number> ports, List<Problem> problems) {}

  /** The first rows of a port, as text. */
  record Preview(List<Heading> columns, List<List<@Nullable String>> rows, boolean more) {}

  record Heading(String name, String type, boolean isNumber) {}

  Results(Workspace workspace) {
    this.workspace = workspace;
    this.engine = workspace.engine();
  }

  Counts counts(JoinSpec spec) {
    JoinPlan plan = workspace.plan(spec);
    Map<String, Long> inputs = new LinkedHashMap<>();
    for (String alias : spec.aliases()) {
      inputs.put(alias, count(workspace.plan(Workspace.onlyInput(spec, inputs.size())), Port.OUT));
    }
    Map<String, Number> ports = new LinkedHashMap<>();
    for (Outline.PortOutline port : Outline.ports(spec)) {
      ports.put(
          port.name(),
          port.input() == null ? ResultSize.of(plan, engine) : count(plan, Port.of(port.name())));
    }
    long broken = spec.expect().isEmpty() ? 0 : count(plan, Port.VIOLATIONS);
    String message =
        "the data breaks this spec's expect, so a run would stop; the violations port has the keys";
    return new Counts(
        inputs,
        ports,
        broken == 0
            ? List.of()
            : Problem.all(new TenonException(ErrorCode.EXPECTATION_FAILED, message)));
  }

  private long count(JoinPlan plan, Port port) {
    return engine.count(plan.sql(engine.dialect(), port));
  }

  Preview preview(JoinPlan plan, Port port) {
    List<Column> planned = plan.columns(port).known();
    try (Cursor cursor = engine.open(plan.sql(engine.dialect(), port))) {
      // The engine holds a file's columns as text; the plan knows what that text stands for.
      List<Column> columns = planned.size() == cursor.columns().size() ? planned : cursor.columns();
      List<List<@Nullable String>> rows = new ArrayList<>();
      while (rows.size() < PREVIEW_ROWS && cursor.hasNext()) {
        rows.add(cursor.next().stream().<@Nullable String>map(Results::cell).toList());
      }
      return new Preview(columns.stream().map(Results::heading).toList(), rows, cursor.hasNext());
    }
  }

  private static Heading heading(Column column) {
    return new Heading(
        column.name().text(), ColumnChoice.typeName(column.type()), column.type().isNumber());
  }

  private static @Nullable String cell(@Nullable Object value) {
    return StringUtils.abbreviate(ValueText.of(value), LONGEST_CELL);
  }

  List<KeySuggestions.Pair> keys(JoinSpec spec) {
    List<Step> steps =
        spec.aliases().stream().skip(1).map(alias -> Step.of(alias, JoinType.CROSS)).toList();
    return KeySuggestions.of(
        workspace.plan(spec.toBuilder().advanced(Advanced.of().withJoins(steps)).build()), engine);
  }

  Diagnosis diagnosis(JoinSpec spec) {
    return Doctor.examine(workspace.plan(spec), engine);
  }
}
