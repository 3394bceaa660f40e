package dev.tenon.compiler.lookup;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.catalog.TextForm;
import dev.tenon.compiler.function.cast.CastFunction;
import dev.tenon.compiler.function.time.TimeFunction;
import dev.tenon.compiler.plan.Comparisons;
import dev.tenon.compiler.plan.DatePart;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.PlanErrors;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.Tolerance;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Two numbers or two dates that may be a stated amount apart. */
public record Within(Expr left, Expr right, Tolerance tolerance) implements Closeness {
  private static final SqlType FLOAT_AS_DECIMAL = SqlType.of(Kind.DECIMAL, 30, 14);

  /** Refuses values that the tolerance does not fit. */
  public static Within of(Expr first, Expr second, Tolerance tolerance) {
    Expr left = tolerance.unit().isTime() ? asMoment(first) : first;
    Expr right = tolerance.unit().isTime() ? asMoment(second) : second;
    checkCurrencies(left, right);
    check(left, tolerance);
    check(right, tolerance);
    Comparisons.check(left, right, left.at());
    if (left.type().isTemporal() && right.type().isTemporal() && isZoned(left) != isZoned(right)) {
      throw new TenonException(
          ErrorCode.TYPE_MISMATCH,
          "only one of %s and %s has times with an offset; give the other the type TIMESTAMPTZ with select"
              .formatted(Comparisons.describe(left), Comparisons.describe(right)),
          left.at());
    }
    return new Within(exact(left, right), exact(right, left), tolerance);
  }

  private static @Nullable TextForm form(Expr value) {
    Column column = Exprs.passedColumn(value);
    return column == null ? null : column.form();
  }

  /** A spreadsheet's serial numbers as the dates that they stand for. */
  private static Expr asMoment(Expr value) {
    TextForm form = form(value);
    if (form == null
        || !form.traits().contains(TextForm.Trait.SERIAL_DATES)
        || !value.type().isNumber()) {
      return value;
    }
    return Expr.Cast.of(value, value.type().isInteger() ? SqlType.DATE : SqlType.TIMESTAMP);
  }

  private static void checkCurrencies(Expr left, Expr right) {
    List<String> signs =
        Stream.of(left, right)
            .map(Within::form)
            .filter(Objects::nonNull)
            .map(TextForm::currency)
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    if (signs.size() > 1) {
      throw new TenonException(
          ErrorCode.TYPE_MISMATCH,
          "%s has amounts in %s and %s in %s; convert one, or give one a type with select to compare their digits"
              .formatted(
                  Comparisons.describe(left),
                  signs.get(0),
                  Comparisons.describe(right),
                  signs.get(1)),
          left.at());
    }
  }

  private static boolean isZoned(Expr value) {
    return value.type().kind() == Kind.TIMESTAMPTZ;
  }

  private static void check(Expr value, Tolerance tolerance) {
    SqlType type = value.type();
    TextForm form = form(value);
    boolean ofTime = tolerance.unit().isTime();
    if (type.isUnknown() && ofTime && form == null) {
      throw PlanErrors.needsType(value, "a tolerance of " + tolerance, "");
    }
    boolean isDate = type.isTemporal() && type.kind() != Kind.TIME;
    if (type.isUnknown() || type.kind() == Kind.NULL || (ofTime ? isDate : type.isNumber())) {
      return;
    }
    String name = Comparisons.describe(value);
    String problem;
    if (isDate) {
      problem =
          "%s holds dates, so its tolerance needs a unit; write %s days, or hours, minutes or seconds"
              .formatted(name, tolerance.amount());
    } else if (type.isNumber()) {
      problem =
          "%s holds numbers, and %s is a length of time; write %s"
              .formatted(name, tolerance, tolerance.amount());
    } else if (form != null && form.misfit() != null) {
      problem =
          "within needs numbers or dates, and %s, so %s is text; correct that cell"
              .formatted(form.misfit(), name);
    } else {
      problem =
          "within needs numbers or dates, and %s is %s"
              .formatted(name, type.isText() ? "text; for text use similar" : type);
    }
    throw new TenonException(ErrorCode.TYPE_MISMATCH, problem, value.at());
  }

  /** A float is taken as the decimal that it prints as, so that 1.1 is 0.1 away from 1. */
  private static Expr exact(Expr value, Expr other) {
    if (value.type().kind() == Kind.DATE && other.type().kind() == Kind.TIMESTAMP) {
      return Expr.Cast.of(value, SqlType.TIMESTAMP);
    }
    if (value.type().isFloat()) {
      Expr finite =
          Terms.atMost(Terms.abs(value), new Expr.Literal("1E+308", SqlType.DOUBLE, Span.NONE));
      return Exprs.when(
          finite, Expr.Cast.of(CastFunction.PRINTED.call(value), FLOAT_AS_DECIMAL), null);
    }
    boolean mayOverflow = value.type().isInteger() && value.type().kind() != Kind.BIGINT;
    return mayOverflow ? Expr.Cast.of(value, SqlType.BIGINT) : value;
  }

  @Override
  public Expr condition() {
    if (isEquality()) {
      return Exprs.predicate(Operator.EQ, left, right);
    }
    Expr most = Terms.number(bound());
    return Exprs.predicate(
        Operator.LE, distance(), isRelative() ? Terms.times(Terms.abs(left), most) : most);
  }

  @Override
  public Expr distance() {
    return isEquality() ? Exprs.integer(0) : Terms.abs(difference(left, right));
  }

  @Override
  public Closeness reading(UnaryOperator<Expr> change) {
    return new Within(change.apply(left), change.apply(right), tolerance);
  }

  @Override
  public String setting() {
    return "within: " + tolerance;
  }

  /** Whether distances are whole days. Those of timestamps are microseconds. */
  boolean countsDays() {
    return tolerance.unit().isTime() && left.type().kind() != Kind.TIMESTAMP && !isZoned(left);
  }

  /** A column with no values has no type to calculate with, and matches nothing either way. */
  boolean isEquality() {
    return bound().signum() == 0
        || left.type().kind() == Kind.NULL
        || right.type().kind() == Kind.NULL;
  }

  boolean isRelative() {
    return tolerance.unit() == Tolerance.Unit.PERCENT;
  }

  /** The tolerance in the unit of {@link #distance}, or as a share of the left value. */
  BigDecimal bound() {
    BigDecimal amount = tolerance.amount();
    if (!tolerance.unit().isTime()) {
      return isRelative() ? amount.movePointLeft(2) : amount;
    }
    long seconds = ChronoUnit.valueOf(tolerance.unit().name()).getDuration().toSeconds();
    BigDecimal step = countsDays() ? BigDecimal.valueOf(86_400) : new BigDecimal("0.000001");
    return amount.multiply(BigDecimal.valueOf(seconds)).divide(step, 0, RoundingMode.DOWN);
  }

  /** One of the two values as a number in the unit of {@link #distance}. */
  Expr position(Expr value) {
    if (!tolerance.unit().isTime()) {
      return value;
    }
    String time = countsDays() ? "" : isZoned(left) ? " 00:00:00+00:00" : " 00:00:00";
    return difference(
        value,
        new Expr.Literal(
            "1970-01-01" + time,
            countsDays() ? SqlType.DATE : SqlType.of(left.type().kind()),
            Span.NONE));
  }

  private Expr difference(Expr value, Expr from) {
    if (!tolerance.unit().isTime()) {
      return Terms.minus(value, from);
    }
    return countsDays()
        ? TimeFunction.DATE_DIFF.call(DatePart.DAY, List.of(from, value))
        : TimeFunction.MICROSECONDS_BETWEEN.call(from, value);
  }
}
