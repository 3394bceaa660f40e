package dev.tenon.compiler.lower.values;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.dialect.ValueFeature;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Expr.Spelled;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.PlanErrors;
import dev.tenon.compiler.plan.Rewriter;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Values of unknown type whose meaning the source takes from that type, and the target would not.
 */
final class UntypedOperands {
  private static final Pattern DAY_OR_MOMENT =
      Pattern.compile("\\d{4}-\\d\\d?-\\d\\d?(?<time>[ T].*)?");
  private static final Pattern STORED_MOMENT =
      Pattern.compile(".{10} (?!00:00:00$)\\d\\d:\\d\\d:\\d\\d(\\.\\d*[1-9])?");

  private UntypedOperands() {}

  /** A condition that may be a number, where the source takes any but 0 for true. */
  static Expr condition(Expr value, TargetContext target) {
    Template truth = target.dialect().values().truth();
    if (truth == null
        || target.isHome()
        || target.plan().text() == Plan.TextRule.EXACT
        || !target.source().has(ValueFeature.NUMBERS_AS_CONDITIONS)) {
      return value;
    }
    if (value instanceof Operation test
        && (test.op().isConnective()
            || (test.op() == Operator.COALESCE && test.type().equals(SqlType.BOOLEAN)))) {
      List<Expr> args = Rewriter.map(test.args(), arg -> condition(arg, target));
      return args.equals(test.args()) ? value : test.withArgs(args);
    }
    return value.type().isUnknown() ? Spelled.of(truth, SqlType.BOOLEAN, value) : value;
  }

  /**
   * Refuses {@code ts = '2024-01-07'} where dates are text: it is a midnight if ts is a timestamp.
   */
  static void checkQuoted(Operation test, TargetContext target) {
    if (target.dialect().values().dateAsTimestamp() == null || target.isHome()) {
      return;
    }
    for (int place = 0; place < test.args().size(); place++) {
      String text = Constants.text(test.arg(place));
      Expr other = test.arg(place == 0 ? 1 : 0);
      Operator op =
          test.op() == Operator.BETWEEN
              ? (place == 1 ? Operator.GE : Operator.LE)
              : place == 0 ? test.op().mirrored() : test.op();
      if (text != null && other.type().isUnknown() && dependsOnType(text, op)) {
        throw PlanErrors.needsType(other, target.purpose("a comparison with '" + text + "'"), "");
      }
    }
  }

  private static boolean dependsOnType(String text, Operator op) {
    Matcher moment = DAY_OR_MOMENT.matcher(text);
    if (!moment.matches()) {
      return false;
    }
    return moment.group("time") == null
        ? text.length() < 10 || (op != Operator.GE && op != Operator.LT)
        : !STORED_MOMENT.matcher(text).matches();
  }
}
