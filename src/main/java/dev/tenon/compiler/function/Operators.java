package dev.tenon.compiler.function;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.diagnostic.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads {@code + - *}, which mean one thing for numbers and another for dates. */
final class Operators {
  private Operators() {}

  static Expr read(DialectModel source, Operator op, List<Expr> args, Span at) {
    if (args.size() == 1 && op == Operator.PLUS) {
      return args.get(0);
    }
    // Where a boolean is no number, its negative is its opposite or an error.
    if (args.size() == 1
        && args.get(0).type().equals(SqlType.BOOLEAN)
        && !Phrasebook.of(source).is(Habit.TRUE_AS_TEXT, "digit")) {
      return Exprs.not(args.get(0));
    }
    boolean plain = true;
    for (Expr arg : args) {
      plain &= !arg.type().isTemporal() && arg.type().kind() != Kind.INTERVAL;
    }
    if (plain || args.size() == 1) {
      SqlType first = args.get(0).type();
      SqlType last = args.get(args.size() - 1).type();
      SqlType type =
          plain
              ? Signature.number(args, false)
                  .withFraction(first, last, op == Operator.TIMES ? Integer::sum : Math::max)
              : first;
      return new Expr.Operation(args.size() == 1 ? Operator.NEGATE : op, args, type, at);
    }
    Expr left = args.get(0);
    Expr right = args.get(1);
    Expr meant =
        op == Operator.TIMES
            ? Intervals.product(source, left, right, at)
            : withDates(source, op, left, right, at);
    if (meant != null) {
      return meant;
    }
    String what = "%s %s %s".formatted(kindOf(left), op.symbol(), kindOf(right));
    boolean needsType = left.type().isUnknown() || right.type().isUnknown();
    return needsType && op == Operator.MINUS && !isInterval(left) && !isInterval(right)
        ? Functions.known(source, "date_minus", infix(op), args, SqlType.UNKNOWN, at)
        : Functions.homeOnly(source, what, infix(op), args, SqlType.UNKNOWN, at);
  }

  private static boolean isInterval(Expr expr) {
    return expr.type().kind() == Kind.INTERVAL;
  }

  private static String kindOf(Expr expr) {
    return expr.type().isUnknown() ? "a value" : expr.type().kind().name();
  }

  private static Template infix(Operator op) {
    return Template.around(List.of("", " " + op.symbol() + " ", ""), false);
  }

  private static @Nullable Expr withDates(
      DialectModel source, Operator op, Expr left, Expr right, Span at) {
    boolean swapped =
        op == Operator.PLUS && (isInterval(left) || (right.type().isTemporal() && !isDate(left)));
    Expr moment = swapped ? right : left;
    Expr amount = swapped ? left : right;
    String symbol = " " + op.symbol() + " ";
    Unit unit = Intervals.unitOf(amount);
    if (unit != null && !isInterval(moment) && moment.type().kind() != Kind.TIME) {
      CallPattern.Match match = Readings.of(source).match(op.symbol(), List.of(moment, amount));
      if (match == null) {
        return null;
      }
      Template interval = Intervals.written(amount);
      Written written =
          swapped
              ? new Written().template(interval, 1).text(symbol).hole(0)
              : new Written().hole(0).text(symbol).template(interval, 1);
      return Functions.typed(
          source, match.function(), written.build(false), match.args(), Expr.Modifiers.NONE, at);
    }
    Phrasebook book = Phrasebook.of(source);
    if (!isDate(moment)) {
      return null;
    }
    Template written =
        new Written().hole(swapped ? 1 : 0).text(symbol).hole(swapped ? 0 : 1).build(false);
    boolean isNumber =
        amount.type().isInteger() || (op == Operator.PLUS && amount.type().isUnknown());
    if (isNumber && book.is(Habit.DATE_PLUS_NUMBER, "days")) {
      String name = op == Operator.PLUS ? "date_add.day" : "date_subtract.day";
      return Functions.known(source, name, written, List.of(moment, amount), SqlType.DATE, at);
    }
    if (op == Operator.MINUS && isDate(amount) && book.is(Habit.DATE_MINUS_DATE, "days")) {
      Template reversed = new Written().hole(1).text(symbol).hole(0).build(false);
      return Functions.known(
          source, "date_diff.day", reversed, List.of(amount, moment), SqlType.INTEGER, at);
    }
    return null;
  }

  private static boolean isDate(Expr expr) {
    return expr.type().kind() == Kind.DATE;
  }
}
