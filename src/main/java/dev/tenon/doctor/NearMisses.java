package dev.tenon.doctor;

import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.ports.Counting;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.doctor.Breakdown.Group;
import dev.tenon.doctor.Finding.Kind;
import dev.tenon.doctor.Repair.Overlook;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Finds the rows of one side that would have a partner if keys were compared more loosely. */
final class NearMisses {
  private static final int BLANKS = 1;
  private static final int CASE = 2;
  private static final int ZEROS = 4;
  private static final int BLANKS_AND_CASE = 8;

  private final Questions questions;
  private final int step;
  private final SideCounts side;
  private final Expr condition;
  private final Expr anySpelling;
  private final RejectCauses rejects;
  private final List<Finding> findings = new ArrayList<>();

  private NearMisses(Questions questions, int step, SideCounts side) {
    this.questions = questions;
    this.step = step;
    this.side = side;
    this.condition = Objects.requireNonNull(side.join().on());
    this.anySpelling = Repair.overlooking(side.join(), EnumSet.allOf(Overlook.class));
    this.rejects = new RejectCauses(questions, side, condition);
  }

  static List<Finding> of(Questions questions, int step, SideCounts side) {
    NearMisses misses = new NearMisses(questions, step, side);
    misses.findSpellings();
    for (Runnable search : List.<Runnable>of(misses::findCasts, misses::findLookAlikes)) {
      try {
        search.run();
      } catch (TenonException e) {
        // An engine that lacks the cast or the function could not run the fix either.
        if (e.code() != ErrorCode.UNSUPPORTED) {
          throw e;
        }
      }
    }
    return misses.findings;
  }

  private void findSpellings() {
    if (anySpelling.equals(condition)) {
      return;
    }
    Expr blanks = overlooking(Overlook.BLANKS);
    Expr letterCase = overlooking(Overlook.CASE);
    Expr zeros = overlooking(Overlook.LEADING_ZEROS);
    Expr blanksAndCase = overlooking(Overlook.BLANKS, Overlook.CASE);
    Breakdown misses =
        rejects.nearMisses(anySpelling, List.of(blanks, letterCase, zeros, blanksAndCase));
    add(
        Kind.BLANKS,
        misses.where(bits -> (bits & BLANKS) != 0),
        "after trimming blanks",
        "Ignore blanks on the match row",
        blanks);
    add(
        Kind.CASE,
        misses.where(bits -> (bits & CASE) != 0),
        "if case were ignored",
        "Ignore case on the match row",
        letterCase);
    add(
        Kind.LEADING_ZEROS,
        misses.where(bits -> (bits & ZEROS) != 0),
        "after dropping leading zeros",
        "Drop leading zeros on both sides",
        zeros);
    add(
        Kind.SEVERAL,
        misses.of(BLANKS_AND_CASE),
        "only if both blanks and case were ignored",
        "Ignore blanks and case on the match row",
        blanksAndCase);
    add(
        Kind.SEVERAL,
        misses.of(0),
        "only if leading zeros were dropped and blanks or case ignored",
        "Ignore blanks and case, and drop leading zeros",
        anySpelling);
  }

  private void findCasts() {
    Expr oneType = Repair.castingToOneType(side.join());
    if (!oneType.equals(condition)) {
      Group gained = rejects.nearMisses(oneType, List.of()).all();
      add(Kind.CAST, gained, "after a cast", "Cast the keys to one type", oneType);
    }
    Expr asNumbers = Repair.castingTexts(side.join());
    if (!asNumbers.equals(condition)) {
      Breakdown misses = rejects.nearMisses(asNumbers, List.of(anySpelling));
      // A cast also drops blanks and zeros. Where it does no more, the plainer finding is enough.
      if (misses.of(0).rows() > 0) {
        add(
            Kind.CAST,
            misses.all(),
            "after a cast to a number",
            "Compare the keys that are numbers as numbers",
            asNumbers);
      }
    }
  }

  private void findLookAlikes() {
    Expr byLooks = Repair.byLooks(side.join());
    if (!byLooks.equals(condition)) {
      add(
          Kind.LOOK_ALIKES,
          rejects.nearMisses(byLooks, List.of()).all(),
          "a key that looks the same, and differs in how an accent is encoded or in a character of no width",
          "Compose accents and drop characters of no width on both sides",
          byLooks);
    }
  }

  /** The fix, with the old condition beside it if some pair that matches now would be lost. */
  private Expr losingNothing(Expr fixed) {
    Expr lost = Exprs.and(List.of(condition, Counting.compare(Exprs.flag(fixed), Operator.EQ, 0)));
    return questions.rowsOf(Join.of(JoinType.SEMI, side.side(), side.otherSide(), lost)) == 0
        ? fixed
        : Exprs.or(List.of(condition, fixed));
  }

  private Expr overlooking(Overlook... differences) {
    return Repair.overlooking(side.join(), Set.of(differences));
  }

  private void add(Kind kind, Group gained, String when, String fix, Expr fixed) {
    if (gained.rows() > 0) {
      String message =
          "%s of %s with no partner would match %s"
              .formatted(Words.count(gained.rows(), "row"), side.label(), when);
      findings.add(
          new Finding(
              kind,
              step,
              side.input(),
              gained.rows(),
              message,
              List.copyOf(gained.examples()),
              fix,
              questions.text(losingNothing(fixed))));
    }
  }
}
