package dev.tenon.compiler.function.number;

import static dev.tenon.compiler.function.number.NumberFunction.UNTYPED_MINUS;
import static dev.tenon.compiler.function.number.NumberFunction.UNTYPED_PLUS;
import static dev.tenon.compiler.function.time.TimeFunction.DATE_ADD;
import static dev.tenon.compiler.function.time.TimeFunction.DATE_DIFF;
import static dev.tenon.compiler.function.time.TimeFunction.HOLDS_DATE;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.CallFeature;
import dev.tenon.compiler.dialect.CallRules;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.plan.DatePart;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Origin;
import dev.tenon.compiler.plan.Parameter;
import dev.tenon.diagnostic.Remedy.Setting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Guards {@code +} and {@code -} of values with no type, where the target would give another value
 * in silence if they were dates.
 */
public final class UntypedSums {
  private final Set<Expr> usedAsNumbers = Collections.newSetFromMap(new IdentityHashMap<>(1));

  private final DialectModel source;
  private final boolean shiftsDiffer;
  private final boolean differencesDiffer;

  private UntypedSums(DialectModel source, DialectModel target) {
    this.source = source;
    CallRules.DatePlusNumber wanted = source.calls().datePlusNumber();
    CallRules.DatePlusNumber given = target.calls().datePlusNumber();
    shiftsDiffer =
        (wanted == CallRules.DatePlusNumber.DIGITS) != (given == CallRules.DatePlusNumber.DIGITS);
    differencesDiffer =
        source.has(CallFeature.DATE_DIFFERENCE_IN_DAYS)
            != target.has(CallFeature.DATE_DIFFERENCE_IN_DAYS);
  }

  /** Null where the two dialects add and subtract dates alike. */
  public static @Nullable UntypedSums between(DialectModel source, DialectModel target) {
    UntypedSums sums = new UntypedSums(source, target);
    return sums.shiftsDiffer || sums.differencesDiffer ? sums : null;
  }

  /** Looks at a node before its children, and turns a sum that may be of dates into a call. */
  public Expr prepare(Expr expr) {
    List<Expr> args =
        expr instanceof Operation operation
            ? operation.args()
            : expr instanceof Expr.Call call ? call.args() : List.of();
    if (!(expr instanceof Operation operation) || !isSum(operation)) {
      if (!hasSum(args)) {
        return expr;
      }
      boolean compared = expr instanceof Operation other && other.op().comparesValues();
      if (takesNumbers(expr)
          || (compared
              && args.stream().anyMatch(arg -> isNumber(arg) && !arg.type().isTemporal()))) {
        usedAsNumbers.addAll(args);
      }
      return expr;
    }
    boolean adds = operation.op() == Operator.PLUS;
    Expr left = args.get(0);
    Expr right = args.get(1);
    // One date less another is a number too, so only the other sums are settled by their use.
    boolean settled = usedAsNumbers.contains(expr) && (adds || isNumber(right));
    boolean ofDates =
        (!isNumber(left) && mayBeWhole(right)) || (adds && !isNumber(right) && mayBeWhole(left));
    boolean differs = shiftsDiffer || (differencesDiffer && !adds && right.type().isUnknown());
    if (settled || !ofDates || !differs) {
      usedAsNumbers.addAll(args);
      return expr;
    }
    Origin origin = new Origin(source, Template.parse("{0} " + operation.op().symbol() + " {1}"));
    return new Call(
        adds ? UNTYPED_PLUS : UNTYPED_MINUS,
        null,
        args,
        Expr.Modifiers.NONE,
        SqlType.UNKNOWN,
        origin,
        expr.at());
  }

  /** Tells dates from numbers in each row, where the engine can. */
  static Expr rowByRow(CallRenderer out, Call call) {
    boolean adds = call.is(UNTYPED_PLUS);
    List<Expr> args = call.args();
    Expr left = call.arg(0);
    Expr right = call.arg(1);
    // The test repeats each operand, so that nested sums would grow too fast to be read.
    if (!out.has(HOLDS_DATE) || args.stream().anyMatch(Expr.Case.class::isInstance)) {
      throw out.needsType(left.type().isUnknown() && !(left instanceof Expr.Case) ? left : right)
          .fixedBy(Setting.ASSUME_TYPES.any());
    }
    List<Expr.When> forDates = new ArrayList<>();
    if (right.type().isUnknown()) {
      Expr value =
          out.spell((adds ? DATE_ADD : DATE_DIFF).call(DatePart.DAY, List.of(right, left)));
      forDates.add(new Expr.When(out.spell(HOLDS_DATE, right), value));
    }
    if (left.type().isUnknown()) {
      Expr days = adds ? right : Constants.negate(right);
      forDates.add(
          new Expr.When(
              out.spell(HOLDS_DATE, left),
              out.spell(DATE_ADD.call(DatePart.DAY, List.of(left, days)))));
    }
    if (forDates.isEmpty()) {
      throw out.refuse("engines calculate with text differently; write a CAST");
    }
    Expr forNumbers = Constants.operation(adds ? Operator.PLUS : Operator.MINUS, left, right);
    return new Expr.Case(forDates, forNumbers, SqlType.UNKNOWN, out.at());
  }

  private static boolean isSum(Operation operation) {
    return operation.op() == Operator.PLUS || operation.op() == Operator.MINUS;
  }

  private static boolean hasSum(List<Expr> args) {
    for (int i = 0; i < args.size(); i++) {
      if (args.get(i) instanceof Operation operation && isSum(operation)) {
        return true;
      }
    }
    return false;
  }

  private static boolean mayBeWhole(Expr expr) {
    return expr.type().isInteger() || expr.type().isUnknown();
  }

  private static boolean isNumber(Expr expr) {
    if (!expr.type().isUnknown() || takesNumbers(expr)) {
      return !expr.type().isText();
    }
    if (expr instanceof Operation sum && isSum(sum)) {
      return isNumber(sum.arg(0)) && (sum.op() == Operator.MINUS || isNumber(sum.arg(1)));
    }
    return expr instanceof Operation choice
        && choice.op() == Operator.COALESCE
        && choice.args().stream().anyMatch(arg -> arg.type().isNumber());
  }

  private static boolean takesNumbers(Expr expr) {
    if (expr instanceof Operation operation) {
      return operation.op() == Operator.TIMES || operation.op() == Operator.NEGATE;
    }
    return expr instanceof Call call && call.function().parameter(0) == Parameter.NUMBER;
  }
}
