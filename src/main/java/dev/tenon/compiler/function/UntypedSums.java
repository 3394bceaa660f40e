package dev.tenon.compiler.function;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Operator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Guards {@code +} and {@code -} of values with no type, on a target that would take a date for the
 * number that its digits spell, and so give a wrong value in silence.
 */
final class UntypedSums {
  private final Set<Expr> usedAsNumbers = Collections.newSetFromMap(new IdentityHashMap<>());

  /** Looks at a node before its children, and turns a sum that may be of dates into a call. */
  Expr prepare(Expr expr) {
    List<Expr> args =
        expr instanceof Operation operation
            ? operation.args()
            : expr instanceof Expr.Call call ? call.args() : List.of();
    if (!(expr instanceof Operation operation) || !isSum(operation)) {
      boolean compared = expr instanceof Operation other && other.op().comparesValues();
      if (takesNumbers(expr) || (compared && args.stream().anyMatch(UntypedSums::isNumber))) {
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
    if (settled || !ofDates) {
      usedAsNumbers.addAll(args);
      return expr;
    }
    var function =
        new Function(
            adds ? "untyped_plus" : "untyped_minus",
            Function.Kind.SCALAR,
            true,
            true,
            Function.TextUse.NONE,
            null,
            null);
    return new Expr.Call(function, args, Expr.Modifiers.NONE, SqlType.UNKNOWN, expr.at());
  }

  static @Nullable Expr rule(Site site, String name, List<Expr> args) {
    boolean adds = name.equals("untyped_plus");
    if (!adds && !name.equals("untyped_minus")) {
      return null;
    }
    Expr left = args.get(0);
    Expr right = args.get(1);
    // The test repeats each operand, so that nested sums would grow too fast to be read.
    if (!site.has("holds_date", args) || args.stream().anyMatch(Expr.Case.class::isInstance)) {
      throw site.needsType(left.type().isUnknown() && !(left instanceof Expr.Case) ? left : right);
    }
    List<Expr.When> forDates = new ArrayList<>();
    if (right.type().isUnknown()) {
      Expr value =
          adds ? site.entry("date_add.day", right, left) : site.entry("date_diff.day", right, left);
      forDates.add(new Expr.When(site.entry("holds_date", right), value));
    }
    if (left.type().isUnknown()) {
      Expr days = adds ? right : Constants.negate(right);
      forDates.add(
          new Expr.When(site.entry("holds_date", left), site.entry("date_add.day", left, days)));
    }
    Expr forNumbers = Constants.operation(adds ? Operator.PLUS : Operator.MINUS, left, right);
    return new Expr.Case(forDates, forNumbers, SqlType.UNKNOWN, site.at());
  }

  private static boolean isSum(Operation operation) {
    return operation.op() == Operator.PLUS || operation.op() == Operator.MINUS;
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
    Signature signature =
        expr instanceof Expr.Call call && call.function().known()
            ? Signature.find(call.function().name())
            : null;
    return signature != null && signature.takesNumbers();
  }
}
