package dev.tenon.compiler.function;

import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/**
 * {@code upper} and {@code lower}, with the source's results for ß, İ and a final Σ. Each of these
 * is first replaced by letters on which all engines agree.
 */
final class LetterCase {
  /** A code point that Unicode keeps out of text, and that has no case. */
  private static final String STAND_IN = "\uFDD0";

  private LetterCase() {}

  static Expr upper(Site site, Expr text) {
    String wanted = site.sourceHabit(Habit.LETTER_CASE);
    if (site.agreesOn(Habit.LETTER_CASE) || isSafe(site, text)) {
      return site.entry("upper", text);
    }
    String sharpS = wanted.equals("full") ? "ss" : wanted.equals("simple") ? STAND_IN : "ẞ";
    Expr upper = site.entry("upper", replace(site, text, "ß", sharpS));
    return sharpS.equals(STAND_IN) ? replace(site, upper, STAND_IN, "ß") : upper;
  }

  static Expr lower(Site site, Expr text) {
    String wanted = site.sourceHabit(Habit.LETTER_CASE);
    String given = site.book().habit(Habit.LETTER_CASE);
    if (wanted.equals(given)
        || (wanted.startsWith("simple") && given.startsWith("simple"))
        || isSafe(site, text)) {
      return site.entry("lower", text);
    }
    if (!wanted.equals("full")) {
      return site.entry("lower", replace(site, replace(site, text, "İ", "i"), "Σ", "σ"));
    }
    Expr dotted = replace(site, text, "İ", "i\u0307");
    boolean findsSigma = site.has("final_sigma", List.of(text));
    return site.entry("lower", findsSigma ? site.entry("final_sigma", dotted) : dotted);
  }

  /** {@code ignore_case}, for a target that has no entry for it. */
  static Expr folded(Site site, Expr text) {
    return replace(site, site.entry("lower", text), "ς", "σ");
  }

  /** Whether the source has no one result to keep, or the text holds none of those letters. */
  private static boolean isSafe(Site site, Expr text) {
    return site.sourceHabit(Habit.LETTER_CASE).equals("varies")
        || StringUtils.isAsciiPrintable(Constants.text(text));
  }

  private static Expr replace(Site site, Expr text, String letter, String replacement) {
    return site.entry("replace", text, Exprs.text(letter), Exprs.text(replacement));
  }
}
