package dev.tenon.compiler.modes;

import dev.tenon.roundtrip.Analysis;
import dev.tenon.roundtrip.Reset;
import dev.tenon.roundtrip.Verdict;
import dev.tenon.spec.Advanced;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.Lookup;
import dev.tenon.spec.Match;
import dev.tenon.spec.Simple;
import dev.tenon.spec.Step;
import dev.tenon.spec.Take;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A lookup is spelt the same in both modes. So a spec is converted without its match rows, {@code
 * take}, {@code once} and {@code passes}, and these are then put back.
 */
public final class LookupModes {
  private LookupModes() {}

  /** The spec's joins as steps, whatever its mode. */
  private static List<Step> steps(@Nullable JoinSpec spec) {
    Simple simple = spec == null ? null : spec.simple();
    Advanced advanced = spec == null ? null : spec.advanced();
    return simple != null
        ? List.of(Step.of("", simple.type()).matching(simple.match()).withLookup(simple.lookup()))
        : advanced != null ? advanced.joins() : List.of();
  }

  /** The spec's only join, if it has what SQL has no words for. */
  private static @Nullable Step lookup(@Nullable JoinSpec spec) {
    List<Step> steps = steps(spec);
    return steps.size() == 1
            && (!steps.get(0).lookup().isNone()
                || steps.get(0).match().stream().anyMatch(Match::hasDistance))
        ? steps.get(0)
        : null;
  }

  /** The spec less its lookup; null if it has none. */
  public static @Nullable JoinSpec without(JoinSpec spec) {
    return lookup(spec) == null ? null : with(spec, List.of(), Lookup.NONE);
  }

  /** The converted spec, with the lookup of the original. */
  public static JoinSpec restored(@Nullable JoinSpec original, JoinSpec converted) {
    Step step = lookup(original);
    if (step == null) {
      return converted;
    }
    return with(
        converted,
        step.match().isEmpty() ? steps(converted).get(0).match() : step.match(),
        step.lookup());
  }

  private static JoinSpec with(JoinSpec spec, List<Match> rows, Lookup lookup) {
    Simple simple = spec.simple();
    if (simple != null) {
      return spec.toBuilder().simple(simple.withMatch(rows).withLookup(lookup)).build();
    }
    Step old = steps(spec).get(0);
    Step step =
        new Step(
            old.input(), old.type(), old.condition(), old.using(), rows, old.byPosition(), lookup);
    return spec.toBuilder()
        .advanced(Objects.requireNonNull(spec.advanced()).withJoins(List.of(step)))
        .build();
  }

  public static Analysis analysis(@Nullable JoinSpec spec, Analysis plain) {
    boolean past = lookup(spec) != null || (spec != null && spec.compare() != null);
    return past && plain.verdict() == Verdict.SIMPLE
        ? new Analysis(Verdict.RECOGNIZED, List.of(), List.of())
        : plain;
  }

  public static Reset reset(@Nullable JoinSpec spec, Reset plain) {
    Step step = lookup(spec);
    if (step == null) {
      return plain;
    }
    List<String> removed = new ArrayList<>(plain.removed());
    step.match()
        .forEach(
            row ->
                removed.add(
                    "the match row " + row.left() + " " + row.op().symbol() + " " + row.right()));
    step.lookup().passes().forEach(pass -> removed.add(("the pass " + pass.name()).strip()));
    if (step.lookup().once() || step.lookup().take() != Take.ALL) {
      removed.add(step.lookup().once() ? "once" : "take");
    }
    return new Reset(plain.spec(), List.copyOf(removed));
  }
}
