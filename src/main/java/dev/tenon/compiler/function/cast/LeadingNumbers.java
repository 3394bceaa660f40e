package dev.tenon.compiler.function.cast;

import static dev.tenon.compiler.function.text.TextFunction.REGEXP_FIRST_GROUP;
import static dev.tenon.compiler.function.text.TextFunction.REGEXP_SUBSTR;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.CastFeature;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.nested.NestedFunction;
import dev.tenon.compiler.function.time.TimeFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.diagnostic.Span;
import java.util.List;
import java.util.Objects;

/**
 * Casts of text in a source that reads the number at its start, and 0 where there is none.
 *
 * <pre>{@code
 *    CAST(size AS INTEGER)
 * => CAST(CASE WHEN size IS NOT NULL
 *           THEN COALESCE(REGEXP_SUBSTR(size, '^\s*[+-]?[0-9]+'), '0') END AS BIGINT)
 * }</pre>
 */
public final class LeadingNumbers {
  private static final String INTEGER = "^\\s*[+-]?[0-9]+";
  private static final String NUMBER = "^\\s*[+-]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][+-]?[0-9]+)?";

  private LeadingNumbers() {}

  /** A target with no regular expressions keeps its own cast, which fails on such text. */
  public static Expr prepare(DialectModel target, Expr.Cast cast) {
    DialectModel source = cast.source();
    if (source == null
        || !source.has(CastFeature.LEADING_NUMBER)
        || target.has(CastFeature.LEADING_NUMBER)
        || !cast.type().isNumber()
        || !isFreeText(cast.arg())) {
      return cast;
    }
    if (isPartOfDate(cast.arg())) {
      return CastFunction.NUMBER_OF_DIGITS.call(cast.arg()).withType(cast.type());
    }
    CallRenderer out = new CallRenderer(target, cast);
    return out.has(REGEXP_SUBSTR) || out.has(REGEXP_FIRST_GROUP)
        ? CastFunction.LEADING_NUMBER.call(cast.arg()).withType(cast.type())
        : cast;
  }

  /** A constant is checked as it stands, and a JSON value may be no text to its source. */
  private static boolean isFreeText(Expr value) {
    return value.type().isText()
        && Constants.text(value) == null
        && !(value instanceof Call call && call.is(NestedFunction.JSON_TEXT));
  }

  private static boolean isPartOfDate(Expr value) {
    return value instanceof Call call
        && call.is(TimeFunction.FORMAT_MOMENT)
        && Objects.toString(Constants.text(call.arg(1)), "").matches("(%[YmdHMSj]){1,3}");
  }

  static Expr search(CallRenderer out, Call call) {
    Expr text = call.arg(0);
    String pattern = out.node().type().isInteger() ? INTEGER : NUMBER;
    Expr found =
        out.has(REGEXP_SUBSTR)
            ? out.spell(REGEXP_SUBSTR, text, Exprs.text(pattern))
            : out.spell(REGEXP_FIRST_GROUP, text, Exprs.text(pattern.replace("(", "(?:")));
    Expr orZero =
        new Expr.Operation(
            Operator.COALESCE, List.of(found, Exprs.text("0")), SqlType.VARCHAR, Span.NONE);
    return ofDigits(out, Exprs.when(Exprs.predicate(Operator.IS_NOT_NULL, text), orZero, null));
  }

  /** Text that is wholly a number of the call's type, so that no fraction has to be cut off. */
  static Expr ofDigits(CallRenderer out, Expr text) {
    SqlType type = out.node().type();
    return type.isInteger() ? Casts.plain(out, text, type) : out.cast(text, type);
  }
}
