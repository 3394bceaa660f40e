package dev.tenon.compiler.function.text;

import static dev.tenon.compiler.function.text.TextFunction.CONCAT;
import static dev.tenon.compiler.function.text.TextFunction.CONCAT_SKIPPING_NULLS;
import static dev.tenon.compiler.function.text.TextFunction.CONCAT_WS_STRICT;
import static dev.tenon.compiler.function.text.TextFunction.LENGTH;
import static dev.tenon.compiler.function.text.TextFunction.SUBSTRING_FROM;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.TextFeature;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Rewriter;
import java.util.ArrayList;
import java.util.List;

/** Joining text, where engines differ on what a NULL part does. */
final class Concatenation {
  private Concatenation() {}

  /** NULL if any part is. */
  static Expr of(CallRenderer out, List<Expr> texts) {
    if (texts.size() == 1) {
      return texts.get(0);
    }
    boolean allText = texts.stream().allMatch(text -> text.type().isText());
    if (allText ? out.has(CONCAT, texts.get(0)) : out.has(CONCAT)) {
      return out.spell(CONCAT, texts);
    }
    if (out.has(CONCAT_SKIPPING_NULLS, texts.get(0))) {
      return unlessNull(texts, out.spell(CONCAT_SKIPPING_NULLS, texts));
    }
    return out.spell(
        CONCAT,
        Rewriter.map(texts, text -> text.type().isText() ? text : out.cast(text, SqlType.VARCHAR)));
  }

  static Expr unlessNull(List<Expr> args, Expr result) {
    List<Expr> missing =
        args.stream().filter(arg -> !Constants.isValue(arg)).map(Exprs::isNull).toList();
    return missing.isEmpty() ? result : Exprs.when(Exprs.not(Exprs.or(missing)), result, null);
  }

  static Expr skippingNulls(CallRenderer out, Call call) {
    if (out.has(call) && call.args().size() > 1) {
      return out.spell(call);
    }
    List<Expr> filled = new ArrayList<>();
    for (Expr text : call.args()) {
      // COALESCE needs one type, so a value of unknown type is made text first.
      Expr typed = text.type().isUnknown() ? out.cast(text, SqlType.VARCHAR) : text;
      filled.add(Constants.isValue(text) ? text : Exprs.coalesce(typed, Exprs.text("")));
    }
    return of(out, filled);
  }

  static Expr withSeparator(CallRenderer out, Call call) {
    Expr separator = call.arg(0);
    boolean strict = call.is(CONCAT_WS_STRICT);
    if (!strict && out.target().has(TextFeature.EMPTY_IS_NULL)) {
      throw out.refuse("it cannot tell empty text from NULL");
    }
    List<Expr> parts = new ArrayList<>();
    for (Expr text : call.args().subList(1, call.args().size())) {
      if (strict) {
        parts.addAll(parts.isEmpty() ? List.of(text) : List.of(separator, text));
      } else {
        parts.add(Exprs.coalesce(of(out, List.of(separator, text)), Exprs.text("")));
      }
    }
    Expr joined = of(out, parts);
    return strict
        ? unlessNull(parts.size() == 1 ? List.of(separator) : List.of(), joined)
        : out.call(SUBSTRING_FROM, joined, Constants.plus(out.call(LENGTH, separator), 1));
  }
}
