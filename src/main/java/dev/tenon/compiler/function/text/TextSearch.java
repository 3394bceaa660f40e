package dev.tenon.compiler.function.text;

import static dev.tenon.compiler.function.text.TextFunction.LENGTH;
import static dev.tenon.compiler.function.text.TextFunction.STARTS_WITH;
import static dev.tenon.compiler.function.text.TextFunction.STRPOS;
import static dev.tenon.compiler.function.text.TextFunction.SUBSTRING;

import dev.tenon.compiler.dialect.CallFeature;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Finding text in text. */
final class TextSearch {
  private TextSearch() {}

  static Expr replace(CallRenderer out, Call call) {
    Expr replaced = withNullReplacement(out, call);
    boolean inserts = out.source().has(CallFeature.EMPTY_SEARCH_INSERTS);
    if (StringUtils.isNotEmpty(Constants.text(call.arg(1)))
        || inserts == out.target().has(CallFeature.EMPTY_SEARCH_INSERTS)) {
      return replaced;
    }
    if (inserts) {
      throw out.refuse("the source finds empty text everywhere; search for a constant");
    }
    Expr isEmpty = Exprs.predicate(Operator.EQ, call.arg(1), Exprs.text(""));
    return Exprs.when(
        isEmpty, Concatenation.unlessNull(List.of(call.arg(2)), call.arg(0)), replaced);
  }

  /** Engines differ on whether replacing empty text by NULL gives NULL. */
  private static Expr withNullReplacement(CallRenderer out, Call call) {
    Expr replaced = out.spell(call);
    boolean keepsText = out.source().has(CallFeature.EMPTY_SEARCH_IGNORES_NULL);
    if (keepsText == out.target().has(CallFeature.EMPTY_SEARCH_IGNORES_NULL)
        || Constants.isValue(call.arg(2))
        || StringUtils.isNotEmpty(Constants.text(call.arg(1)))) {
      return replaced;
    }
    return keepsText
        ? Exprs.when(
            Exprs.predicate(Operator.EQ, out.call(LENGTH, call.arg(1)), Exprs.integer(0)),
            call.arg(0),
            replaced)
        : Concatenation.unlessNull(List.of(call.arg(2)), replaced);
  }

  static Expr contains(CallRenderer out, Call call) {
    return Exprs.predicate(Operator.GT, out.call(STRPOS, call.args()), Exprs.integer(0));
  }

  static Expr atEdge(CallRenderer out, Call call) {
    Expr length = out.call(LENGTH, call.arg(1));
    Expr edge =
        call.is(STARTS_WITH)
            ? out.call(SUBSTRING, call.arg(0), Exprs.integer(1), length)
            : Substrings.right(out, call.arg(0), length);
    return Exprs.predicate(Operator.EQ, edge, call.arg(1));
  }
}
