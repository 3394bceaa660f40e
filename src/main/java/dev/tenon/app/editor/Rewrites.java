package dev.tenon.app.editor;

import com.fasterxml.jackson.annotation.JsonRawValue;
import dev.tenon.JoinPlan;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.doctor.ConditionFix;
import dev.tenon.doctor.Finding;
import dev.tenon.roundtrip.Action;
import dev.tenon.roundtrip.Analysis;
import dev.tenon.roundtrip.Reset;
import dev.tenon.spec.Advanced;
import dev.tenon.spec.Input;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.JoinType;
import dev.tenon.spec.Match;
import dev.tenon.spec.Simple;
import dev.tenon.spec.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The edits that need to understand the join. Each works on an unfinished spec too. */
final class Rewrites {
  private final Planner planner;

  /** The spec after an edit. */
  record Changed(@JsonRawValue String spec) {
    Changed(JoinSpec spec) {
      this(spec.toJson());
    }
  }

  /**
   * Why Simple mode cannot show a join.
   *
   * @param hasErrors whether the reasons are its errors, without which it might fit
   * @param removed what a reset would lose
   */
  record TooComplex(
      boolean hasErrors, List<Why> reasons, List<String> actions, List<String> removed) {}

  /** One reason, and the text that it is about. */
  record Why(String message, String text) {}

  Rewrites(Planner planner) {
    this.planner = planner;
  }

  private Optional<JoinPlan> plan(JoinSpec spec) {
    try {
      return Optional.of(planner.planForForm(spec));
    } catch (TenonException unfinished) {
      return Optional.empty();
    }
  }

  /** The Simple spec as {@link Changed}, or else {@link TooComplex}. */
  Object toSimple(JoinSpec spec) {
    if (isBlank(spec)) {
      JoinType type =
          Objects.requireNonNull(
              Objects.requireNonNull(spec.advanced()).joins().get(0).knownType());
      return new Changed(spec.toBuilder().simple(Simple.EMPTY.withType(type)).build());
    }
    List<Problem> errors = Outline.of(spec, planner).problems();
    List<Why> reasons = errors.stream().map(error -> new Why(error.message(), "")).toList();
    if (errors.isEmpty()) {
      JoinPlan plan = planner.planForForm(spec);
      Analysis analysis = plan.analyze();
      if (analysis.verdict().fitsSimple()) {
        return new Changed(plan.toSimple());
      }
      reasons =
          analysis.reasons().stream().map(reason -> why(reason.message(), reason.at())).toList();
    }
    boolean canReset = spec.inputs().size() == 2;
    return new TooComplex(
        !errors.isEmpty(),
        reasons,
        canReset
            ? List.of(Action.SWITCH_TO_ADVANCED.id(), Action.RESET.id())
            : List.of(Action.SWITCH_TO_ADVANCED.id()),
        canReset ? reset(spec).removed() : List.of());
  }

  private static Why why(String message, Span at) {
    return new Why(message, Problem.isInSql(at) ? at.text() : "");
  }

  /** Whether an Advanced spec has nothing yet but a type that Simple mode has too. */
  private static boolean isBlank(JoinSpec spec) {
    Advanced advanced = spec.advanced();
    if (advanced == null || spec.inputs().size() != 2 || advanced.joins().size() != 1) {
      return false;
    }
    Step step = advanced.joins().get(0);
    JoinType type = step.knownType();
    return type != null
        && type.fitsSimple()
        && advanced.equals(
            Advanced.of(Step.of(step.input(), step.type())).withDialect(advanced.dialect()));
  }

  JoinSpec toAdvanced(JoinSpec spec) {
    if (spec.advanced() != null) {
      return spec;
    }
    Simple simple = spec.simple();
    if (simple == null || spec.inputs().size() != 2) {
      List<Step> steps =
          spec.aliases().stream().skip(1).map(alias -> Step.of(alias, JoinType.INNER)).toList();
      return spec.toBuilder().advanced(Advanced.of().withJoins(steps)).build();
    }
    return plan(spec).map(JoinPlan::toAdvanced).orElseGet(() -> unfinishedToAdvanced(spec, simple));
  }

  /** Advanced mode can hold match rows and output entries as they are, so nothing typed is lost. */
  private static JoinSpec unfinishedToAdvanced(JoinSpec spec, Simple simple) {
    String left = spec.aliases().get(0) + ".";
    List<Match> rows =
        simple.match().stream()
            .filter(row -> !row.left().isEmpty() || !row.right().isEmpty())
            .map(
                row ->
                    new Match(
                        row.left().isEmpty() ? "" : left + row.left(),
                        row.op(),
                        row.right(),
                        row.ignore(),
                        row.within(),
                        row.similar()))
            .toList();
    Step step =
        new Step(
            spec.aliases().get(1),
            simple.type().words(),
            null,
            List.of(),
            rows,
            simple.byPosition(),
            simple.lookup());
    return spec.toBuilder().advanced(Advanced.of(step).withExpressions(simple.output())).build();
  }

  Reset reset(JoinSpec spec) {
    if (spec.inputs().size() != 2) {
      throw new TenonException(
          ErrorCode.NOT_SIMPLE, "only a join of two inputs can be reset; remove the others first");
    }
    return plan(spec)
        .map(JoinPlan::reset)
        .orElseGet(
            () ->
                new Reset(
                    spec.toBuilder().simple(Simple.EMPTY).build(),
                    List.of("every condition, filter and expression")));
  }

  /** A second input of one makes a Simple spec; a third moves the join to Advanced mode. */
  JoinSpec addInput(JoinSpec spec, String file) {
    JoinSpec base = spec.inputs().size() < 2 && spec.advanced() == null ? spec : toAdvanced(spec);
    JoinSpec more = base.toBuilder().input(Input.file(file)).build();
    String alias = more.aliases().get(base.inputs().size());
    Advanced advanced = base.advanced();
    if (advanced == null) {
      return more.inputs().size() == 2 && more.simple() == null
          ? more.toBuilder().simple(Simple.EMPTY).build()
          : more;
    }
    for (int number = base.inputs().size();
        base.aliases().stream().anyMatch(alias::equalsIgnoreCase);
        number++) {
      alias = "in" + number;
      more = base.toBuilder().input(Input.file(file).as(alias)).build();
    }
    List<Step> steps = new ArrayList<>(advanced.joins());
    steps.add(Step.of(alias, JoinType.INNER));
    return more.toBuilder().advanced(advanced.withJoins(steps)).build();
  }

  /** The later inputs keep their aliases, which conditions use. */
  JoinSpec removeInput(JoinSpec spec, int place) {
    Advanced advanced = spec.advanced();
    List<String> aliases = spec.aliases();
    if (advanced == null || place < 1 || place >= aliases.size()) {
      throw new TenonException(
          ErrorCode.INVALID_ARGUMENT, "only a later input of an Advanced join can be removed");
    }
    List<Input> inputs = new ArrayList<>(spec.inputs().subList(0, place));
    for (int later = place + 1; later < aliases.size(); later++) {
      inputs.add(spec.inputs().get(later).as(aliases.get(later)));
    }
    List<Step> steps =
        advanced.joins().stream()
            .filter(step -> !step.input().equalsIgnoreCase(aliases.get(place)))
            .toList();
    return spec.toBuilder().inputs(inputs).advanced(advanced.withJoins(steps)).build();
  }

  /** The join in Simple mode with a looser match row; none if Simple mode cannot show it. */
  Optional<JoinSpec> loosen(JoinSpec spec, Finding.LooserRow looser) {
    JoinPlan plan = planner.plan(spec);
    if (!plan.analyze().verdict().fitsSimple()) {
      return Optional.empty();
    }
    JoinSpec simplified = plan.toSimple();
    Simple simple = Objects.requireNonNull(simplified.simple());
    List<Match> rows = simple.match().stream().map(looser::appliedTo).toList();
    return rows.equals(simple.match())
        ? Optional.empty()
        : Optional.of(simplified.toBuilder().simple(simple.withMatch(rows)).build());
  }

  /** Gives a step the doctor's condition, and stays in Simple mode if that can show it. */
  JoinSpec useCondition(JoinSpec spec, int number, String condition) {
    JoinSpec fixed = ConditionFix.apply(planner.plan(spec), number, condition);
    Simple simple = spec.simple();
    if (simple == null) {
      return fixed;
    }
    return plan(fixed)
        .filter(plan -> plan.analyze().verdict().fitsSimple())
        .map(plan -> Objects.requireNonNull(plan.toSimple().simple()).match())
        .map(rows -> spec.toBuilder().simple(simple.withMatch(rows)).build())
        .orElse(fixed);
  }
}
