package dev.tenon.compiler.modes;

import dev.tenon.catalog.Columns;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.ports.JoinSite;
import dev.tenon.compiler.specbind.BoundSpec;
import dev.tenon.roundtrip.Analysis;
import dev.tenon.roundtrip.Reset;
import dev.tenon.spec.Input;
import dev.tenon.spec.JoinSpec;
import java.util.function.Function;

/** One join as Simple and Advanced mode see it. */
public sealed interface Modes permits SpecModes, QueryModes {
  /** The modes of a spec; {@code binder} binds another spec over the same catalog. */
  static Modes ofSpec(BoundSpec bound, Plan plan, Function<JoinSpec, BoundSpec> binder) {
    return new SpecModes(bound, plan, binder);
  }

  /** The modes of a join in a query; if it is {@code alone}, the query around it plays no part. */
  static Modes ofQuery(JoinSite site, Plan plan, boolean alone) {
    return new QueryModes(site, plan, alone);
  }

  /** A whole query as a spec's input. */
  static Input queryInput(Plan plan) {
    Input input = QueryInputs.of(plan.query(), plan);
    return QueryInputs.withColumns(input, plan.query().columns());
  }

  /** The input with that schema, as far as a spec can write it. */
  static Input withColumns(Input input, Columns columns) {
    return QueryInputs.withColumns(input, columns);
  }

  Analysis analyze();

  JoinSpec toSimple();

  JoinSpec toAdvanced();

  Reset reset();
}
