package dev.tenon.compiler.function.time;

import static dev.tenon.compiler.function.time.TimeFunction.ADD_TO_DATE;
import static dev.tenon.compiler.function.time.TimeFunction.DATE_ADD;
import static dev.tenon.compiler.function.time.TimeFunction.DATE_SUBTRACT;
import static dev.tenon.compiler.function.time.TimeFunction.DATE_TRUNC;
import static dev.tenon.compiler.function.time.TimeFunction.EXTRACT;
import static dev.tenon.compiler.function.time.TimeFunction.INTERVAL;
import static dev.tenon.compiler.function.time.TimeFunction.TIMESTAMP_ADD;
import static dev.tenon.compiler.function.time.TimeFunction.TIMESTAMP_SUBTRACT;
import static dev.tenon.compiler.function.time.TimeFunction.TIMESTAMP_TRUNC;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.Spelling;
import dev.tenon.compiler.function.number.Arithmetic;
import dev.tenon.compiler.plan.DatePart;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Rewriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Date arithmetic. Adding to a DATE or truncating one gives a DATE in some dialects ({@code
 * date_add}, {@code date_trunc}) and a TIMESTAMP in others ({@code timestamp_add}, {@code
 * timestamp_trunc}). A dialect needs a spelling for only one of each pair.
 */
public final class Dates {
  private Dates() {}

  /** The other function of its pair; null if it has none. */
  private static @Nullable TimeFunction twin(Function function) {
    if (!(function instanceof TimeFunction time)) {
      return null;
    }
    return switch (time) {
      case DATE_ADD -> TIMESTAMP_ADD;
      case TIMESTAMP_ADD -> DATE_ADD;
      case DATE_SUBTRACT -> TIMESTAMP_SUBTRACT;
      case TIMESTAMP_SUBTRACT -> DATE_SUBTRACT;
      case DATE_TRUNC -> TIMESTAMP_TRUNC;
      case TIMESTAMP_TRUNC -> DATE_TRUNC;
      default -> null;
    };
  }

  private static boolean keepsDates(Call call) {
    return call.is(DATE_ADD) || call.is(DATE_SUBTRACT) || call.is(DATE_TRUNC);
  }

  static DatePart unitOf(Call call) {
    return Objects.requireNonNull(call.unit());
  }

  static SqlType keptType(List<Expr> args, @Nullable DatePart unit) {
    SqlType type = args.get(0).type();
    boolean addsTime = unit != null && unit.isWithinDay() && args.size() == 2;
    return type.isText()
        ? SqlType.UNKNOWN
        : addsTime && type.equals(SqlType.DATE) ? SqlType.TIMESTAMP : type;
  }

  static SqlType timestampType(List<Expr> args, @Nullable DatePart unit) {
    SqlType type = args.get(0).type();
    return type.isTemporal() && !type.equals(SqlType.DATE) ? type : SqlType.TIMESTAMP;
  }

  /**
   * A value that is only compared or taken apart, so that a DATE and its midnight serve equally. It
   * then needs no type, since either function of a pair will do.
   */
  public static Expr loosened(DialectModel target, Expr expr) {
    TimeFunction twin = expr instanceof Call call ? twin(call.function()) : null;
    if (twin == null) {
      return expr;
    }
    List<Expr> args = new ArrayList<>(((Call) expr).args());
    args.set(0, loosened(target, args.get(0)));
    Call call = ((Call) expr).withArgs(args);
    if (!args.get(0).type().isUnknown() && !call.type().isUnknown()) {
      return call;
    }
    boolean keepsDates =
        keepsDates(available(new CallRenderer(target, call), call.withFunction(adding(call))));
    // Where dates are text, only a spelling that keeps a date a date compares rightly.
    boolean inText = target.values().dateAsTimestamp() != null;
    if (inText && !keepsDates) {
      return expr;
    }
    return (keepsDates == keepsDates(call) ? call : call.withFunction(twin))
        .withType(inText ? SqlType.UNKNOWN : SqlType.TIMESTAMP);
  }

  public static Expr loosenedArguments(CallRenderer out, Call call) {
    return call.withArgs(Rewriter.map(call.args(), arg -> loosened(out.target(), arg)));
  }

  /** Text that stands where a date is wanted is one, as every source reads it. */
  static Expr moment(CallRenderer out, Expr value) {
    if (value.type().isNumber() || value.type().kind() == Kind.INTERVAL) {
      throw out.refuse("it is translated for dates and timestamps, not " + value.type().kind());
    }
    if (value.type().kind() == Kind.TIMESTAMPTZ) {
      throw out.refuse("the result depends on a time zone; cast the value to TIMESTAMP first");
    }
    if (!value.type().isText()) {
      return value;
    }
    String constant = Constants.text(value);
    boolean isDate = constant != null && constant.length() == "2024-01-31".length();
    return out.cast(value, isDate ? SqlType.DATE : SqlType.TIMESTAMP);
  }

  private static Expr asTimestamp(CallRenderer out, Expr value) {
    return value.type().kind() == Kind.DATE ? out.cast(value, SqlType.TIMESTAMP) : value;
  }

  static Expr extract(CallRenderer out, Call call) {
    Expr value = moment(out, call.arg(0));
    return out.spell(
        call.withArgs(List.of(unitOf(call).isWithinDay() ? asTimestamp(out, value) : value)));
  }

  static Expr extractExact(CallRenderer out, Call call) {
    if (call.unit() == DatePart.SECOND) {
      throw out.refuse("the source's seconds have a fraction");
    }
    return out.call(call.withFunction(EXTRACT));
  }

  /** The function by which a dialect spells this one: it has none that subtracts. */
  private static Function adding(Call call) {
    return call.is(DATE_SUBTRACT)
        ? DATE_ADD
        : call.is(TIMESTAMP_SUBTRACT) ? TIMESTAMP_ADD : call.function();
  }

  static Expr subtract(CallRenderer out, Call call) {
    return out.call(
        call.withFunction(adding(call))
            .withArgs(List.of(call.arg(0), Constants.negate(call.arg(1)))));
  }

  static Expr onDatePart(CallRenderer out, Call call) {
    TimeFunction shift = call.is(ADD_TO_DATE) ? DATE_ADD : DATE_SUBTRACT;
    return out.call(
        shift.call(call.unit(), List.of(out.cast(call.arg(0), SqlType.DATE), call.arg(1))));
  }

  static Expr add(CallRenderer out, Call call) {
    Expr amount = call.arg(1).type().isInteger() ? call.arg(1) : Arithmetic.count(out, call.arg(1));
    if (amount.type().kind() == Kind.INTERVAL
        || amount.type().isFloat()
        || amount.type().isText()) {
      throw out.refuse("the amount has to be a whole number");
    }
    DatePart unit = unitOf(call);
    Builtin function = (Builtin) call.function();
    if (unit == DatePart.QUARTER || unit == DatePart.WEEK) {
      boolean months = unit == DatePart.QUARTER;
      Expr more = Constants.times(amount, months ? 3 : 7);
      return add(
          out, function.call(months ? DatePart.MONTH : DatePart.DAY, List.of(call.arg(0), more)));
    }
    // An hour later is the same instant in every zone.
    boolean instant = unit.isWithinDay() && call.arg(0).type().kind() == Kind.TIMESTAMPTZ;
    Expr value = instant ? call.arg(0) : moment(out, call.arg(0));
    return unit.isWithinDay()
        ? spell(out, available(out, function.call(unit, List.of(asTimestamp(out, value), amount))))
        : keepingType(out, function.call(unit, List.of(value, amount)));
  }

  static Expr truncate(CallRenderer out, Call call) {
    return keepingType(
        out, ((Builtin) call.function()).call(call.unit(), List.of(moment(out, call.arg(0)))));
  }

  /** The call, or that of the other function of its pair if the target has only that. */
  private static Call available(CallRenderer out, Call call) {
    Call other = Objects.requireNonNull(twin(call.function())).call(call.unit(), call.args());
    return out.has(call) || !out.has(other) ? call : other;
  }

  private static Expr keepingType(CallRenderer out, Call call) {
    Expr value = call.arg(0);
    boolean isDate = value.type().kind() == Kind.DATE;
    if (isDate && unitOf(call).isWithinDay()) {
      return keepsDates(call) ? value : asTimestamp(out, value);
    }
    Call given = available(out, call);
    if (given.is(call.function())) {
      return spell(out, call);
    }
    if (value.type().isUnknown()) {
      throw out.needsType(value);
    }
    Expr result = spell(out, given);
    return isDate ? out.cast(result, keepsDates(call) ? SqlType.DATE : SqlType.TIMESTAMP) : result;
  }

  /** The target's spelling, or for a constant amount the plainer {@code value - INTERVAL 3 DAY}. */
  private static Expr spell(CallRenderer out, Call call) {
    Expr.Spelled general = out.spell(call);
    Long amount = call.args().size() == 2 ? Constants.integer(call.arg(1)) : null;
    String words = String.join("", general.template().texts());
    if (amount == null || !words.startsWith(" + ") || !words.contains("INTERVAL")) {
      return general;
    }
    Expr interval = constant(out, unitOf(call), Math.abs(amount));
    Template sum = Template.around(List.of("", amount < 0 ? " - " : " + ", ""), false);
    return interval == null
        ? general
        : out.fill(sum, general.type(), List.of(call.arg(0), interval));
  }

  static Expr interval(CallRenderer out, Call call) {
    Long amount = Constants.integer(call.arg(0));
    Expr interval = amount == null || amount < 0 ? null : constant(out, unitOf(call), amount);
    if (interval == null) {
      throw out.refuse("an interval is translated where it is added to a date or a timestamp");
    }
    return interval;
  }

  /** The target's constant for so many units; null if it has none. */
  private static @Nullable Expr constant(CallRenderer out, DatePart unit, long amount) {
    if (unit == DatePart.QUARTER || unit == DatePart.WEEK) {
      return unit == DatePart.WEEK
          ? constant(out, DatePart.DAY, 7 * amount)
          : constant(out, DatePart.MONTH, 3 * amount);
    }
    Spelling form = out.functions().spelling(INTERVAL, unit);
    if (form == null) {
      return null;
    }
    Template template = form.with(unit).with(Spelling.AMOUNT, Long.toString(amount)).template(1);
    return out.fill(template.asTerm(), SqlType.of(Kind.INTERVAL), List.of(Exprs.integer(amount)));
  }
}
