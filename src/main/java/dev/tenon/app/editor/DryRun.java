package dev.tenon.app.editor;

import dev.tenon.JoinPlan;
import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.Suggestions;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.doctor.UnknownFunctions;
import dev.tenon.engine.Engine;
import dev.tenon.spec.Advanced;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.JoinType;
import dev.tenon.spec.Step;
import java.util.ArrayList;
import java.util.List;

/** Finds why a valid spec would not run in the editor, without reading any rows. */
final class DryRun {
  private DryRun() {}

  static List<Diagnostic> problems(JoinSpec spec, JoinPlan plan, Engine engine) {
    List<Diagnostic> problems = unknownJoinTypes(spec);
    if (!problems.isEmpty()) {
      return problems;
    }
    try {
      engine.query("FROM (\n" + plan.sql(engine.dialect()) + "\n) LIMIT 0");
      return List.of();
    } catch (TenonException e) {
      if (e.code() == ErrorCode.UNSUPPORTED) {
        return List
            .of(); // A run can do more than one query can. If it fails too, the counts say so.
      }
      List<Diagnostic> misspelt = misspeltFunctions(plan, engine);
      return misspelt.isEmpty() ? e.diagnostics() : misspelt;
    }
  }

  /** A warehouse may have such a type, but nobody can say which rows it rejects. */
  private static List<Diagnostic> unknownJoinTypes(JoinSpec spec) {
    Advanced advanced = spec.advanced();
    List<Step> steps = advanced == null ? List.of() : advanced.joins();
    List<String> known = JoinType.portable().stream().map(JoinType::words).toList();
    List<Diagnostic> problems = new ArrayList<>();
    for (int place = 0; place < steps.size(); place++) {
      String type = steps.get(place).type();
      if (steps.get(place).knownType() == null) {
        problems.add(
            new Diagnostic(
                ErrorCode.UNSUPPORTED,
                "the editor cannot run the join type " + type + Suggestions.forName(type, known),
                Span.NONE,
                "advanced.joins[" + place + "].type"));
      }
    }
    return problems;
  }

  /** The calls that neither Tenon nor the engine knows. */
  private static List<Diagnostic> misspeltFunctions(JoinPlan plan, Engine engine) {
    String catalog = "SELECT DISTINCT function_name FROM duckdb_functions() ORDER BY 1";
    List<String> known =
        engine.query(catalog).rows().stream().map(row -> String.valueOf(row.get(0))).toList();
    List<Diagnostic> problems = new ArrayList<>();
    UnknownFunctions.in(plan)
        .forEach(
            (name, at) -> {
              if (known.stream().noneMatch(name::equalsIgnoreCase)) {
                String fix =
                    Suggestions.nearest(name, known)
                        .map(near -> "; did you mean " + near + "?")
                        .orElse("");
                problems.add(
                    new Diagnostic(
                        ErrorCode.UNKNOWN_FUNCTION,
                        "the editor has no function " + name + fix,
                        at));
              }
            });
    return problems;
  }
}
