package dev.tenon.compiler.lower.values;

import dev.tenon.compiler.dialect.CallRules.JsonContainer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.DialectFunctions;
import dev.tenon.compiler.function.nested.NestedFunction;
import dev.tenon.compiler.lower.PlanTrait;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.TenonException;

/**
 * Makes a JSON path that is read as text give what its source gives for an object or an array:
 * NULL, or that JSON with no blanks.
 *
 * <pre>{@code
 *    JSON_VALUE(doc, '$.a')
 * => CASE WHEN JSON_TYPE(doc, '$.a') NOT IN ('OBJECT', 'ARRAY') THEN doc ->> '$.a' END
 * }</pre>
 */
public final class JsonContainers extends Rewriter {
  private final TargetContext target;
  private final JsonContainer wanted;

  private JsonContainers(TargetContext target) {
    this.target = target;
    this.wanted = target.source().calls().jsonContainer();
  }

  public static Query apply(Query query, TargetContext target) {
    if (!target.sees(PlanTrait.JSON_TEXT) || target.isHome() || target.options().assumesTypes()) {
      return query;
    }
    JsonContainers pass = new JsonContainers(target);
    boolean agree =
        pass.wanted != JsonContainer.OWN_LAYOUT
            && pass.wanted == target.dialect().calls().jsonContainer();
    return agree ? query : pass.query(query);
  }

  @Override
  public Expr expr(Expr expr) {
    if (expr instanceof Expr.Cast cast && !cast.type().isText() && readsText(cast.arg())) {
      // No object or array is a number, a date or a truth value.
      return cast.withArg(super.expr(cast.arg()));
    }
    if (expr instanceof Expr.Operation test && ignoresLayout(test)) {
      return test.withArgs(map(test.args(), arg -> readsText(arg) ? super.expr(arg) : expr(arg)));
    }
    return readsText(expr) ? exact((Call) super.expr(expr)) : super.expr(expr);
  }

  /** A spec's own paths are taken to end at scalars. */
  private static boolean readsText(Expr expr) {
    return expr instanceof Call call && call.is(NestedFunction.JSON_TEXT) && call.origin() != null;
  }

  /** Whether the test has one answer for every text of an object or an array. */
  private boolean ignoresLayout(Expr.Operation test) {
    if (wanted == JsonContainer.NULL
        || target.dialect().calls().jsonContainer() == JsonContainer.NULL) {
      return false;
    }
    return switch (test.op()) {
      case IS_NULL, IS_NOT_NULL -> true;
      case EQ, NE, IN -> test.args().stream().filter(arg -> !isScalarText(arg)).count() == 1;
      default -> false;
    };
  }

  private static boolean isScalarText(Expr value) {
    String text = Constants.text(value);
    return text != null && !text.startsWith("{") && !text.startsWith("[");
  }

  private Expr exact(Call call) {
    NestedFunction function =
        wanted == JsonContainer.NULL
            ? NestedFunction.JSON_TEXT_OR_NULL
            : NestedFunction.JSON_TEXT_COMPACT;
    if (wanted != JsonContainer.OWN_LAYOUT
        && DialectFunctions.of(target.dialect()).spelling(function, null, call.arg(0).type())
            != null) {
      return call.withFunction(function);
    }
    String message =
        "cannot translate this JSON path to %s: where it ends at an object or an array, %s gives other text; cast the value to a number or a date, or vouch that it ends at scalars";
    return target
        .refusals()
        .kept(
            call,
            new TenonException(
                    ErrorCode.UNSUPPORTED,
                    message.formatted(target.dialect(), target.source()),
                    call.at())
                .fixedBy(Setting.ASSUME_TYPES.any()));
  }
}
