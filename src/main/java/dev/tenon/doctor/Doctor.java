package dev.tenon.doctor;

import dev.tenon.JoinPlan;
import dev.tenon.compiler.CompiledJoin;
import dev.tenon.compiler.lookup.Pairing;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.ports.JoinSite;
import dev.tenon.compiler.ports.KeyCounts;
import dev.tenon.compiler.ports.Partners;
import dev.tenon.doctor.Breakdown.Group;
import dev.tenon.doctor.Finding.Kind;
import dev.tenon.engine.Engine;
import dev.tenon.spec.Expect.Relationship;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Says why a join's rows were rejected or multiplied. Only counts and examples leave the engine.
 */
public final class Doctor {
  private final Questions questions;
  private final @Nullable Relationship expected;
  private final List<Diagnosis.Step> steps = new ArrayList<>();
  private final List<Finding> findings = new ArrayList<>();

  private Doctor(JoinPlan plan, Engine engine) {
    JoinSpec spec = plan.spec();
    this.questions = new Questions(plan, engine);
    this.expected = spec == null ? null : spec.expect().relationship();
  }

  /**
   * Examines each step of the join on an engine that holds its inputs. It writes nothing there but
   * a lookup's pairs, in temporary tables.
   */
  public static Diagnosis examine(JoinPlan plan, Engine engine) {
    JoinSite site = CompiledJoin.of(plan).portSite();
    if (site.from() instanceof Join) {
      // This refuses a join whose rows could differ from one question to the next.
      site.rejects(site.from().sources().get(0).range());
    }
    return Questions.ask(
        plan,
        engine,
        paired -> {
          Doctor doctor = new Doctor(paired, engine);
          Partners.steps(site.from()).forEach(doctor::examine);
          return new Diagnosis(List.copyOf(doctor.steps), List.copyOf(doctor.findings));
        });
  }

  private void examine(Join join) {
    int number = steps.size() + 1;
    SideCounts left = SideCounts.of(questions, join, join.left());
    SideCounts right =
        KeyCounts.isLateral(join.right())
            ? SideCounts.lateral(join, left.matched().pairs())
            : SideCounts.of(questions, join, join.right());
    Expr on = join.on();
    MatchTerms matchRows = MatchTerms.NONE;
    Pairing pairing = questions.pairing();
    if (pairing != null) {
      findDuplicates(number, left, right);
      findings.addAll(LookupMisses.of(questions, pairing, left));
    } else if (on != null && SideCounts.comparesKeys(join) && !join.form().byPosition()) {
      findDuplicates(number, left, right);
      findNullKeys(number, left);
      findNullKeys(number, right);
      findNearMisses(number, List.of(left, right));
      findings.addAll(SuspectKeys.of(questions, number, left, right));
      findings.addAll(CloseMisses.suggestions(questions, number, left, Exprs.conjuncts(on)));
      boolean leftLosesRows = left.unmatched().rows() > 0;
      matchRows = MatchTerms.of(questions, number, leftLosesRows ? left : right);
      // It is usual for a lookup to have rows that nothing asks for.
      matchRows.worst().filter(finding -> leftLosesRows).ifPresent(findings::add);
    }
    steps.add(
        new Diagnosis.Step(
            number,
            join.kind().name().toLowerCase(Locale.ROOT).replace('_', ' '),
            join.form().byPosition()
                ? "position"
                : pairing != null
                    ? LookupMisses.text(questions, pairing)
                    : on == null ? "" : questions.text(on),
            relationship(left, right),
            rowsAfter(join.kind(), left, right),
            left.facts(questions),
            right.facts(questions),
            matchRows.terms()));
  }

  private static String relationship(SideCounts left, SideCounts right) {
    if (left.matched().rows() == 0) {
      return "none";
    }
    return (multiplies(right) ? "many" : "one") + "-to-" + (multiplies(left) ? "many" : "one");
  }

  private static boolean multiplies(SideCounts side) {
    return side.multiplying().rows() > 0;
  }

  private static long rowsAfter(JoinType kind, SideCounts left, SideCounts right) {
    if (kind.isFilter()) {
      return kind == JoinType.SEMI ? left.matched().rows() : left.withoutPartner();
    }
    return left.matched().pairs()
        + (kind.keepsLeft() ? left.withoutPartner() : 0)
        + (kind.keepsRight() ? right.withoutPartner() : 0);
  }

  /**
   * Repeated keys are a fault where {@code expect} forbids them. With no such word they are one in
   * a many-to-many join on equal keys, on the side that has fewer of them.
   */
  private void findDuplicates(int step, SideCounts left, SideCounts right) {
    if (expected != null) {
      if (expected == Relationship.ONE_TO_ONE || expected == Relationship.MANY_TO_ONE) {
        addDuplicates(step, left);
      }
      if (expected == Relationship.ONE_TO_ONE || expected == Relationship.ONE_TO_MANY) {
        addDuplicates(step, right);
      }
      return;
    }
    Join join = left.join();
    Pairing pairing = questions.pairing();
    boolean onEqualKeys =
        Exprs.conjuncts(pairing == null ? join.on() : pairing.everyPass()).stream()
            .anyMatch(term -> Repair.isKeyEquality(term, join));
    if (onEqualKeys && !join.kind().isFilter() && multiplies(left) && multiplies(right)) {
      addDuplicates(step, left.multiplying().keys() <= right.multiplying().keys() ? left : right);
    }
  }

  private void addDuplicates(int step, SideCounts side) {
    Group keys = side.multiplying();
    if (keys.rows() > 0) {
      String message =
          "%s repeats %s, so %s %s"
              .formatted(
                  side.otherLabel(),
                  Words.count(keys.keys(), "key"),
                  Words.rowsOf(side.label(), keys.rows(), "makes", "make"),
                  Words.count(keys.pairs(), "pair"));
      String fix =
          "Keep one row of %s for each key, or add a match row that tells them apart"
                  .formatted(side.otherLabel())
              + (questions.site().from().sources().size() > 2
                  ? ""
                  : side.side() == side.join().left()
                      ? "; or add take: first for one partner a row, or once: true to use each row once"
                      : "; or add once: true to use each row once");
      findings.add(
          new Finding(
              Kind.DUPLICATE_KEYS,
              step,
              side.input(),
              keys.rows(),
              message,
              List.copyOf(keys.examples()),
              fix,
              null));
    }
  }

  private void findNearMisses(int step, List<SideCounts> sides) {
    Map<String, Finding> byFix = new LinkedHashMap<>();
    for (SideCounts side : sides) {
      if (side.withoutPartner() > 0) {
        NearMisses.of(questions, step, side)
            .forEach(
                finding ->
                    byFix.merge(
                        finding.fix(),
                        finding,
                        (first, mirror) -> first.with(mirror, side.label())));
      }
    }
    findings.addAll(byFix.values());
  }

  private void findNullKeys(int step, SideCounts side) {
    Group keys = side.nullKeys();
    if (keys.rows() > 0) {
      Expr on = Objects.requireNonNull(side.join().on());
      Expr nullSafe = Repair.matchingNulls(side.join());
      long rescued =
          nullSafe.equals(on)
              ? 0
              : new RejectCauses(questions, side, on).nearMisses(nullSafe, List.of()).all().rows();
      String fix =
          "Fill in the keys, or let NULL match NULL, which gives %s a partner"
              .formatted(Words.count(rescued, "row"));
      findings.add(
          new Finding(
              Kind.NULL_KEYS,
              step,
              side.input(),
              keys.rows(),
              Words.rowsOf(side.label(), keys.rows(), "has", "have") + " a NULL key and no partner",
              List.copyOf(keys.examples()),
              rescued > 0 ? fix : "Fill in the keys",
              rescued > 0 ? questions.text(nullSafe) : null));
    }
  }
}
