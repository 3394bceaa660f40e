package dev.tenon.compiler.function.text;

import static dev.tenon.compiler.function.text.TextFunction.MD5;
import static dev.tenon.compiler.function.text.TextFunction.REPLACE;
import static dev.tenon.compiler.function.text.TextFunction.SHA1;
import static dev.tenon.compiler.function.text.TextFunction.SHA256;
import static dev.tenon.compiler.function.text.TextFunction.TRANSLATE;
import static dev.tenon.compiler.function.text.TextFunction.UNHEX;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import java.util.Arrays;

/** Characters by their numbers, and bytes as hexadecimal digits. */
final class Encodings {
  private Encodings() {}

  static Expr character(CallRenderer out, Call call) {
    Long code = Constants.integer(call.arg(0));
    if (code == null || code < 1 || code > Character.MAX_CODE_POINT) {
      throw out.refuse("the code point has to be a constant above 0");
    }
    return out.has(call) ? out.spell(call) : Exprs.text(Character.toString(code.intValue()));
  }

  /** The digits of a digest's bytes are that digest. */
  static Expr ofDigest(CallRenderer out, Call hex) {
    return hex.arg(0) instanceof Call bytes
            && bytes.is(UNHEX)
            && bytes.arg(0) instanceof Call digest
            && (digest.is(MD5) || digest.is(SHA1) || digest.is(SHA256))
        ? digest
        : hex;
  }

  static Expr hex(CallRenderer out, Call call) {
    SqlType type = call.arg(0).type();
    if (type.kind() != SqlType.Kind.BINARY) {
      throw type.isUnknown()
          ? out.needsType(call.arg(0))
          : out.refuse("it is translated for bytes, not " + type.kind());
    }
    return out.spell(call);
  }

  /** A character with no partner is removed, which not every engine's own function does. */
  static Expr translated(CallRenderer out, Call call) {
    String from = Constants.text(call.arg(1));
    String to = Constants.text(call.arg(2));
    int[] olds = from == null ? new int[0] : from.codePoints().toArray();
    if (to == null || olds.length == 0 || Arrays.stream(olds).distinct().count() < olds.length) {
      throw out.refuse(
          "both lists of characters have to be constants, with none twice in the first");
    }
    int[] news = to.codePoints().limit(olds.length).toArray();
    Expr text = call.arg(0);
    for (int i = news.length; i < olds.length; i++) {
      text = out.call(REPLACE, text, Exprs.text(Character.toString(olds[i])), Exprs.text(""));
    }
    return news.length == 0
        ? text
        : out.spell(
            TRANSLATE,
            text,
            Exprs.text(new String(olds, 0, news.length)),
            Exprs.text(new String(news, 0, news.length)));
  }
}
