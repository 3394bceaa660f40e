package dev.tenon.compiler.function.read;

import static dev.tenon.compiler.function.time.TimeFunction.DATE_ADD;
import static dev.tenon.compiler.function.time.TimeFunction.DATE_DIFF;
import static dev.tenon.compiler.function.time.TimeFunction.DATE_MINUS;
import static dev.tenon.compiler.function.time.TimeFunction.DATE_SUBTRACT;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.CallFeature;
import dev.tenon.compiler.dialect.CallRules;
import dev.tenon.compiler.dialect.CastRules;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.dialect.TemplateBuilder;
import dev.tenon.compiler.dialect.ValueFeature;
import dev.tenon.compiler.function.ResultType;
import dev.tenon.compiler.function.time.TimeFunction;
import dev.tenon.compiler.plan.DatePart;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.Modifiers;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Origin;
import dev.tenon.compiler.syntax.Notation;
import dev.tenon.diagnostic.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads {@code + - *}, which mean one thing for numbers and another for dates. */
public final class Operators {
  private Operators() {}

  public static Expr read(DialectModel source, Operator op, List<Expr> args, Span at) {
    if (args.size() == 1 && op == Operator.PLUS) {
      return args.get(0);
    }
    Expr paraphrase =
        args.size() == 1
            ? null
            : Paraphrases.of(source).read(new SourceCall(op.symbol(), Notation.INFIX, args, at));
    if (paraphrase != null) {
      return paraphrase;
    }
    // Where a boolean is no number, its negative is its opposite or an error.
    if (args.size() == 1
        && args.get(0).type().equals(SqlType.BOOLEAN)
        && source.casts().trueAsText() != CastRules.TrueAsText.DIGIT) {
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
              ? ResultType.number(args)
                  .withFraction(first, last, op == Operator.TIMES ? Integer::sum : Math::max)
              : first;
      boolean widens =
          type.isInteger() && args.size() == 2 && source.has(ValueFeature.WIDE_INTEGERS);
      type = widens ? SqlType.BIGINT : type;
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
        ? new Call(
            DATE_MINUS,
            null,
            args,
            Modifiers.NONE,
            SqlType.UNKNOWN,
            new Origin(source, infix(op)),
            at)
        : Expr.Native.of(what, infix(op), args, SqlType.UNKNOWN, at);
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
    DatePart unit = Intervals.unitOf(amount);
    if (unit != null && !isInterval(moment) && moment.type().kind() != Kind.TIME) {
      CallPattern.Match match = CallPatterns.of(source).match(op.symbol(), List.of(moment, amount));
      if (match == null) {
        return null;
      }
      Template interval = Intervals.written(amount);
      TemplateBuilder written =
          swapped
              ? new TemplateBuilder().template(interval, 1).text(symbol).hole(0)
              : new TemplateBuilder().hole(0).text(symbol).template(interval, 1);
      return match.call(new Origin(source, written.build(false)), Modifiers.NONE, at);
    }

    if (op == Operator.MINUS
        && left.type().kind() == right.type().kind()
        && (left.type().kind() == Kind.TIMESTAMP || left.type().kind() == Kind.TIMESTAMPTZ)
        && source.has(CallFeature.DATE_DIFFERENCE_IN_DAYS)) {
      return new Call(
          TimeFunction.TIMESTAMP_MINUS,
          null,
          List.of(left, right),
          Modifiers.NONE,
          SqlType.of(Kind.INTERVAL),
          new Origin(source, infix(op)),
          at);
    }
    if (!isDate(moment)) {
      return null;
    }
    Template written =
        new TemplateBuilder().hole(swapped ? 1 : 0).text(symbol).hole(swapped ? 0 : 1).build(false);
    boolean isNumber =
        amount.type().isInteger() || (op == Operator.PLUS && amount.type().isUnknown());
    if (isNumber && source.calls().datePlusNumber() == CallRules.DatePlusNumber.DAYS) {
      return new Call(
          op == Operator.PLUS ? DATE_ADD : DATE_SUBTRACT,
          DatePart.DAY,
          List.of(moment, amount),
          Modifiers.NONE,
          SqlType.DATE,
          new Origin(source, written),
          at);
    }
    if (op == Operator.MINUS && isDate(amount) && source.has(CallFeature.DATE_DIFFERENCE_IN_DAYS)) {
      Template reversed = new TemplateBuilder().hole(1).text(symbol).hole(0).build(false);
      return new Call(
          DATE_DIFF,
          DatePart.DAY,
          List.of(amount, moment),
          Modifiers.NONE,
          SqlType.INTEGER,
          new Origin(source, reversed),
          at);
    }
    return null;
  }

  private static boolean isDate(Expr expr) {
    return expr.type().kind() == Kind.DATE;
  }
}
