package dev.tenon.doctor;

import dev.tenon.JoinPlan;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.lookup.Pairing;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.ports.Partners;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.engine.Engine;
import dev.tenon.runtime.run.StoredPairs;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Why one row is on a reject port.
 *
 * @param findings the changes to the condition that would give this row a partner
 */
public record Rejection(String reason, List<Finding> findings) {
  private static final Name ONE_ROW = Name.plain("tenon_rejected_row");

  /**
   * Follows the row through the join, to the step that loses it.
   *
   * @param row as the engine gave it on that input's reject port; it is put in a temporary table
   */
  public static Rejection of(
      JoinPlan plan, Engine engine, String alias, List<@Nullable Object> row) {
    return StoredPairs.with(
        plan, engine, paired -> of(new Questions(paired, engine), engine, alias, row));
  }

  private static Rejection of(
      Questions questions, Engine engine, String alias, List<@Nullable Object> row) {
    From from = questions.site().from();
    if (from.hasJoin(join -> join.form().byPosition())) {
      return because("The join is by position, so only the row's number decides its fate");
    }
    Range input =
        from.sources().stream()
            .map(Source::range)
            .filter(range -> range.alias().matches(Name.of(alias)))
            .findFirst()
            .orElseThrow(() -> new TenonException(ErrorCode.UNKNOWN_INPUT, "no input " + alias));
    engine.createTemporaryTable(ONE_ROW, input.columns(), List.of(row).iterator());
    return follow(questions, new Source(input, new Relation.TableRef(List.of(ONE_ROW))));
  }

  private static Rejection follow(Questions questions, Source row) {
    List<Join> steps = Partners.steps(questions.site().from());
    Pairing pairing = questions.pairing();
    From side = row;
    for (int number = 1; number <= steps.size(); number++) {
      Join step = steps.get(number - 1);
      if (!step.has(row.range())) {
        continue;
      }
      boolean isLeft = step.left().has(row.range());
      boolean isKept = isLeft ? step.kind().keepsLeft() : step.kind().keepsRight();
      Join pairs =
          Join.of(
              JoinType.INNER,
              isLeft ? side : step.left(),
              isLeft ? step.right() : side,
              pairing != null
                  ? pairing.anyPass()
                  : Objects.requireNonNullElse(step.on(), Exprs.TRUE));
      SideCounts counts = SideCounts.of(questions, pairs, side);
      boolean needsNoPartner = isLeft && step.kind() == JoinType.ANTI;
      if (needsNoPartner && counts.withoutPartner() == 0) {
        return because(
            "It has a partner in %s, and an anti join keeps only the rows that have none"
                .formatted(counts.otherLabel()));
      }
      if (!needsNoPartner && !isKept && counts.matched().rows() == 0) {
        return unmatched(questions, number, counts);
      }
      if (step.kind().isFilter() && !isLeft) {
        break;
      }
      JoinType keeping = isLeft ? JoinType.LEFT : JoinType.RIGHT;
      side =
          isKept ? pairs.withKind(keeping) : needsNoPartner ? pairs.withKind(JoinType.ANTI) : pairs;
    }
    return because("It meets the condition, but other rows were chosen before it");
  }

  private static Rejection unmatched(Questions questions, int step, SideCounts side) {
    List<Example> examples = side.unmatched().plus(side.nullKeys()).examples();
    String key =
        examples.isEmpty() || examples.get(0).key().isEmpty()
            ? ""
            : " for the key " + Example.quoted(examples.get(0).key());
    String reason = "%s has no partner%s".formatted(side.otherLabel(), key);
    Pairing pairing = questions.pairing();
    if (pairing != null && (side.unmatched().rows() > 0 || pairing.named())) {
      return new Rejection(reason, LookupMisses.of(questions, pairing, side));
    }
    if (side.unmatched().rows() == 0) {
      return because(reason + ", since NULL matches nothing");
    }
    List<Finding> findings = new ArrayList<>(NearMisses.of(questions, step, side));
    findings.addAll(
        CloseMisses.suggestions(questions, step, side, Exprs.conjuncts(side.join().on())));
    MatchTerms.of(questions, step, side).worst().ifPresent(findings::add);
    return new Rejection(reason, List.copyOf(findings));
  }

  private static Rejection because(String reason) {
    return new Rejection(reason, List.of());
  }
}
