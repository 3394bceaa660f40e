package dev.tenon.compiler.specbind;

import dev.tenon.compiler.lookup.Ctes;
import dev.tenon.compiler.lookup.Pairing;
import dev.tenon.compiler.lookup.Rule;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.specbind.Problems.Blocks;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.spec.Lookup;
import dev.tenon.spec.Match;
import dev.tenon.spec.Pass;
import dev.tenon.spec.Place;
import dev.tenon.spec.Step;
import dev.tenon.spec.Take;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds the join of a two-input spec that picks among its matching pairs. */
final class LookupBinder {
  private final Step step;
  private final Place place;
  private final Problems problems;

  LookupBinder(Step step, Place place, Problems problems) {
    this.step = step;
    this.place = place;
    this.problems = problems;
  }

  static boolean isLookup(Step step) {
    return !step.lookup().isNone() || step.match().stream().anyMatch(Match::hasDistance);
  }

  private static List<Pass> passes(Step step) {
    Lookup lookup = step.lookup();
    return lookup.passes().isEmpty()
        ? List.of(new Pass("", step.match(), lookup.take(), lookup.once()))
        : lookup.passes();
  }

  /** Whether that input's order decides which pairs are kept. */
  static boolean needsOrder(Step step, boolean first) {
    return passes(step).stream()
        .anyMatch(pass -> pass.once() || (!first && pass.take() != Take.ALL));
  }

  /**
   * Pairs the inputs.
   *
   * @param condition the step's SQL condition, if it has one
   */
  Pairing bind(BoundInput left, BoundInput right, @Nullable Expr condition, Ctes ctes) {
    boolean named = !step.lookup().passes().isEmpty();
    if (named && (step.lookup().once() || step.lookup().take() != Take.ALL)) {
      String key = step.lookup().once() ? "once" : "take";
      problems.add(
          place.at(key).invalid("with passes, " + key + " belongs to each pass; move it there"));
    }
    List<Rule> rules = new ArrayList<>();
    for (Pass pass : passes(step)) {
      Place at = named ? place.at("passes").at(rules.size()) : place;
      String name = pass.name().isEmpty() ? "pass " + (rules.size() + 1) : pass.name();
      if (rules.stream().anyMatch(rule -> rule.name().equalsIgnoreCase(name))) {
        problems.add(
            at.at("name")
                .error(ErrorCode.DUPLICATE_NAME, "two passes are called " + name + "; rename one"));
      }
      check(pass, named, at);
      Rule rows =
          MatchRows.rule(
              pass.match(),
              InputScope.of(left.range()),
              InputScope.of(right.range()),
              at.at("match"),
              problems);
      rules.add(
          new Rule(
              name,
              condition == null ? rows.exact() : Exprs.conjuncts(condition),
              rows.measures(),
              pass.take(),
              pass.once()));
    }
    Pairing pairing =
        !problems.blocking(Blocks.EVERYTHING, Blocks.PORTS).isEmpty()
                || (!named && Pairing.isPlain(rules.get(0), left.side(), right.side()))
                || !hasColumns(rules, named, left, right)
            ? null
            : problems.attempt(
                place, Blocks.SQL, () -> Pairing.of(rules, named, left.side(), right.side(), ctes));
    return pairing != null ? pairing : Pairing.plain(rules, named, left.side(), right.side());
  }

  private void check(Pass pass, boolean named, Place at) {
    if (named && pass.match().isEmpty()) {
      problems.add(
          at.at("match")
              .invalid("this pass has no match rows; add one, as in {left: id, right: id}"),
          Blocks.PORTS);
    }
    if (pass.once() && pass.take() != Take.ALL) {
      problems.add(
          at.at("take")
              .invalid(
                  "once stands without take, since it takes the nearest pairs first and then the earliest; remove one"));
    } else if (pass.take() == Take.NEAREST && pass.match().stream().noneMatch(Match::hasDistance)) {
      problems.add(
          at.at("take")
              .invalid(
                  "nearest needs a distance; put within or similar on a match row, or take the first or the last"));
    }
  }

  /** Rows are told apart by all of their columns, so those must be known. */
  private boolean hasColumns(List<Rule> rules, boolean named, BoundInput left, BoundInput right) {
    boolean leftIsFine =
        !left.range().columns().isOpen()
            || !Pairing.numbersLeft(rules, named, left.side(), right.side());
    Range open =
        !leftIsFine ? left.range() : right.range().columns().isOpen() ? right.range() : null;
    if (open != null && !step.lookup().isNone() && problems.blocking(Blocks.SQL).isEmpty()) {
      problems.add(
          place.locate(Stars.needsColumns(open, "telling rows apart in a lookup", place.span())),
          Blocks.SQL);
    }
    return open == null;
  }
}
