package dev.tenon.doctor;

import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Join;
import dev.tenon.doctor.Breakdown.Group;
import dev.tenon.doctor.Diagnosis.MatchRow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Charges each row with no partner to the term of the condition at which it loses its last one.
 *
 * @param worst a finding, if the term that rejects most is not the first
 */
record MatchTerms(List<MatchRow> terms, Optional<Finding> worst) {
  static final MatchTerms NONE = new MatchTerms(List.of(), Optional.empty());

  /** Each term costs a query. */
  private static final int MOST_TERMS = 16;

  static MatchTerms of(Questions questions, int step, SideCounts side) {
    Join join = side.join();
    List<Expr> terms = new ArrayList<>(Exprs.conjuncts(join.on()));
    if (terms.size() < 2 || terms.size() > MOST_TERMS || side.unmatched().rows() == 0) {
      return NONE;
    }
    // With an equality in every prefix, none of the queries has to try all pairs.
    terms.sort(Comparator.comparing(term -> !Repair.isKeyEquality(term, join)));

    List<Group> lost = new ArrayList<>();
    for (int last = 1; last < terms.size(); last++) {
      RejectCauses rejects =
          new RejectCauses(questions, side, Exprs.and(terms.subList(0, last + 1)));
      lost.add(rejects.matching(Exprs.and(terms.subList(0, last))));
    }
    long lostAtFirst = side.unmatched().rows() - lost.stream().mapToLong(Group::rows).sum();
    lost.add(0, new Group(0, lostAtFirst, 0, 0, List.of()));

    List<MatchRow> counted = new ArrayList<>();
    int worst = 0;
    for (int place = 0; place < terms.size(); place++) {
      counted.add(
          new MatchRow(questions.text(terms.get(place)), side.label(), lost.get(place).rows()));
      worst = lost.get(place).rows() > lost.get(worst).rows() ? place : worst;
    }
    if (worst == 0) {
      return new MatchTerms(counted, Optional.empty());
    }
    Group rows = lost.get(worst);
    String message =
        "%s rejects the most: %s a partner on %s and none once it is added"
            .formatted(
                counted.get(worst).condition(),
                Words.rowsOf(side.label(), rows.rows(), "has", "have"),
                questions.text(Exprs.and(terms.subList(0, worst))));
    terms.remove(worst);
    Finding finding =
        new Finding(
            Finding.Kind.MATCH_ROW,
            step,
            side.input(),
            rows.rows(),
            message,
            rows.examples(),
            "Correct the data, or remove that match row if it is not meant",
            questions.text(Exprs.and(terms)));
    return new MatchTerms(counted, Optional.of(finding));
  }
}
