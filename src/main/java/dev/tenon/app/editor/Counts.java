package dev.tenon.app.editor;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.doctor.RowFlow;
import dev.tenon.engine.Engine;
import dev.tenon.spec.JoinSpec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The numbers in the picture.
 *
 * @param ports the rows of each port
 * @param problems a broken {@code expect}
 */
record Counts(RowFlow flow, Map<String, Number> ports, List<Problem> problems) {
  static Counts of(JoinSpec spec, JoinPlan plan, Engine engine) {
    RowFlow flow = RowFlow.of(plan, engine);
    Map<String, Number> ports = new LinkedHashMap<>();
    flow.inputs()
        .forEach(input -> ports.put(plan.rejectsOf(input.alias()).name(), input.rejected()));
    ports.put(Outline.result(spec).name(), flow.result());
    if (spec.compare() != null) {
      ports.put(Port.CHANGES.name(), engine.count(plan.sql(engine.dialect(), Port.CHANGES)));
    }
    long broken =
        spec.expect().isEmpty() ? 0 : engine.count(plan.sql(engine.dialect(), Port.VIOLATIONS));
    ports.put(Port.VIOLATIONS.name(), broken);
    Diagnostic problem =
        new Diagnostic(
            ErrorCode.EXPECTATION_FAILED,
            "the data breaks what is expected of it, so a run or a download would stop; the violations port has the keys",
            Span.NONE,
            "expect");
    return new Counts(flow, ports, broken == 0 ? List.of() : List.of(Problem.of(problem)));
  }
}
