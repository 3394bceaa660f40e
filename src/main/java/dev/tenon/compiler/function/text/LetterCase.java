package dev.tenon.compiler.function.text;

import static dev.tenon.compiler.function.text.TextFunction.FINAL_SIGMA;
import static dev.tenon.compiler.function.text.TextFunction.LOWER;
import static dev.tenon.compiler.function.text.TextFunction.LOWER_ASCII;
import static dev.tenon.compiler.function.text.TextFunction.REPLACE;
import static dev.tenon.compiler.function.text.TextFunction.TRANSLATE;
import static dev.tenon.compiler.function.text.TextFunction.UPPER;

import dev.tenon.compiler.dialect.CallRules.CaseMapping;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/**
 * UPPER and LOWER, with the source's results for ß, İ and a final Σ. Each of these is first
 * replaced by letters on which all engines agree.
 */
final class LetterCase {
  /** A code point that Unicode keeps out of text, and that has no case. */
  private static final String STAND_IN = "\uFDD0";

  private static final String ALPHABET = "abcdefghijklmnopqrstuvwxyz";

  private LetterCase() {}

  static Expr upper(CallRenderer out, Call call) {
    CaseMapping wanted = out.source().calls().letterCase();
    if (wanted == out.target().calls().letterCase() || isSafe(wanted, call.arg(0))) {
      return out.spell(call);
    }
    String sharpS =
        wanted == CaseMapping.FULL ? "ss" : wanted == CaseMapping.SIMPLE ? STAND_IN : "ẞ";
    Expr upper = out.spell(UPPER, replace(out, call.arg(0), "ß", sharpS));
    return wanted == CaseMapping.SIMPLE ? replace(out, upper, STAND_IN, "ß") : upper;
  }

  static Expr lower(CallRenderer out, Call call) {
    Expr text = call.arg(0);
    CaseMapping wanted = out.source().calls().letterCase();
    CaseMapping given = out.target().calls().letterCase();
    if (wanted == given || (isSimple(wanted) && isSimple(given)) || isSafe(wanted, text)) {
      return out.spell(call);
    }
    if (wanted != CaseMapping.FULL) {
      return out.spell(LOWER, replace(out, replace(out, text, "İ", "i"), "Σ", "σ"));
    }
    Expr dotted = replace(out, text, "İ", "i\u0307");
    return out.spell(LOWER, out.has(FINAL_SIGMA, text) ? out.spell(FINAL_SIGMA, dotted) : dotted);
  }

  static Expr ascii(CallRenderer out, Call call) {
    Expr small = Exprs.text(ALPHABET);
    Expr capital = Exprs.text(ALPHABET.toUpperCase(Locale.ROOT));
    return call.is(LOWER_ASCII)
        ? out.spell(TRANSLATE, call.arg(0), capital, small)
        : out.spell(TRANSLATE, call.arg(0), small, capital);
  }

  static Expr folded(CallRenderer out, Call call) {
    return replace(out, out.spell(LOWER, call.arg(0)), "ς", "σ");
  }

  private static boolean isSimple(CaseMapping mapping) {
    return mapping == CaseMapping.SIMPLE || mapping == CaseMapping.SIMPLE_AND_CAPITAL_SHARP_S;
  }

  /** Whether the source has no one result to keep, or the text holds none of those letters. */
  private static boolean isSafe(CaseMapping wanted, Expr text) {
    return wanted == CaseMapping.VARIES || StringUtils.isAsciiPrintable(Constants.text(text));
  }

  private static Expr replace(CallRenderer out, Expr text, String letter, String replacement) {
    return out.spell(REPLACE, text, Exprs.text(letter), Exprs.text(replacement));
  }
}
