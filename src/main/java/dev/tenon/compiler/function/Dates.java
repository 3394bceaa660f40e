package dev.tenon.compiler.function;

import static dev.tenon.compiler.function.Constants.operation;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Spelling;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Date arithmetic. Adding to a DATE or truncating one gives a DATE in some dialects ({@code
 * date_add}, {@code date_trunc}) and a TIMESTAMP in others ({@code timestamp_add}, {@code
 * timestamp_trunc}). A dialect needs an entry for only one of each pair.
 */
final class Dates {
  private static final Set<String> PAIRED =
      Set.of(
          "date_add",
          "date_subtract",
          "date_trunc",
          "timestamp_add",
          "timestamp_subtract",
          "timestamp_trunc");

  private Dates() {}

  static @Nullable Expr rule(Site site, String name, List<Expr> args) {
    if (name.equals("date_minus")) {
      throw site.needsType(args.get(args.get(0).type().isUnknown() ? 0 : 1));
    }
    Unit unit = Signature.unit(name);
    if (unit == null) {
      return null;
    }
    String family = Signature.family(name);
    return switch (family) {
      case "date_subtract", "timestamp_subtract" ->
          site.call(name.replace("subtract", "add"), args.get(0), Constants.negate(args.get(1)));
      case "date_add", "timestamp_add" ->
          add(site, family, unit, List.of(args.get(0), amount(site, args.get(1))));
      case "date_trunc", "timestamp_trunc" ->
          keepingType(site, family, unit, List.of(moment(site, args.get(0))));
      case "date_diff" ->
          boundaries(site, unit, moment(site, args.get(0)), moment(site, args.get(1)));
      case "time_elapsed" ->
          elapsed(site, unit, moment(site, args.get(0)), moment(site, args.get(1)));
      case "add_to_date", "subtract_from_date" ->
          site.call(
              (family.startsWith("add") ? "date_add." : "date_subtract.") + unit.word(),
              site.cast(args.get(0), SqlType.DATE),
              args.get(1));
      case "extract_exact" -> {
        if (unit == Unit.SECOND) {
          throw site.refuse("the source's seconds have a fraction");
        }
        yield site.call("extract." + unit.word(), args);
      }
      case "extract" -> {
        Expr value = moment(site, args.get(0));
        yield site.entry(name, unit.isWithinDay() ? asTimestamp(site, value) : value);
      }
      case "interval" -> {
        Long amount = Constants.integer(args.get(0));
        Expr interval = amount == null || amount < 0 ? null : interval(site, unit, amount);
        if (interval == null) {
          throw site.refuse("an interval is translated where it is added to a date or a timestamp");
        }
        yield interval;
      }
      default -> null;
    };
  }

  /**
   * A value that is only compared or taken apart, so that a DATE and its midnight serve equally. It
   * then needs no type, since either function of a pair will do.
   */
  static Expr loosened(DialectModel target, Expr expr) {
    if (!(expr instanceof Expr.Call call) || !isPaired(call)) {
      return expr;
    }
    Function function = call.function();
    String family = Signature.family(function.name());
    Unit unit = Objects.requireNonNull(Signature.unit(function.name()));
    List<Expr> args = new ArrayList<>(call.args());
    args.set(0, loosened(target, args.get(0)));
    if (!args.get(0).type().isUnknown() && !call.type().isUnknown()) {
      return call.withArgs(args);
    }
    String entry = either(new Site(target, call), family.replace("subtract", "add"), unit, args);
    // Where dates are text, only a spelling that keeps a date a date compares rightly.
    boolean inText = target.template(Spelling.DATE_AS_TIMESTAMP) != null;
    if (inText && entry.startsWith("timestamp")) {
      return expr;
    }
    String name =
        entry.substring(0, entry.indexOf('_')) + function.name().substring(family.indexOf('_'));
    var renamed =
        new Function(
            name,
            function.kind(),
            true,
            true,
            function.textUse(),
            function.source(),
            function.written());
    return new Expr.Call(
        renamed, args, call.modifiers(), inText ? SqlType.UNKNOWN : SqlType.TIMESTAMP, call.at());
  }

  static boolean isPaired(Expr.Call call) {
    return call.function().known() && PAIRED.contains(Signature.family(call.function().name()));
  }

  /** Text that stands where a date is wanted is one, as every source reads it. */
  static Expr moment(Site site, Expr value) {
    if (value.type().isNumber() || value.type().kind() == Kind.INTERVAL) {
      throw site.refuse("it is translated for dates and timestamps, not " + value.type().kind());
    }
    if (value.type().kind() == Kind.TIMESTAMPTZ) {
      throw site.refuse("the result depends on a time zone; cast the value to TIMESTAMP first");
    }
    if (!value.type().isText()) {
      return value;
    }
    String constant = Constants.text(value);
    boolean isDate = constant != null && constant.length() == "2024-01-31".length();
    return site.cast(value, isDate ? SqlType.DATE : SqlType.TIMESTAMP);
  }

  private static Expr asTimestamp(Site site, Expr value) {
    return value.type().kind() == Kind.DATE ? site.cast(value, SqlType.TIMESTAMP) : value;
  }

  private static Expr amount(Site site, Expr value) {
    return value.type().isInteger() ? value : Arithmetic.count(site, value);
  }

  private static Expr add(Site site, String family, Unit unit, List<Expr> args) {
    Expr amount = args.get(1);
    if (amount.type().kind() == Kind.INTERVAL
        || amount.type().isFloat()
        || amount.type().isText()) {
      throw site.refuse("the amount has to be a whole number");
    }
    if (unit == Unit.QUARTER || unit == Unit.WEEK) {
      boolean months = unit == Unit.QUARTER;
      Expr more = Constants.times(amount, months ? 3 : 7);
      return add(site, family, months ? Unit.MONTH : Unit.DAY, List.of(args.get(0), more));
    }
    // An hour later is the same instant in every zone.
    boolean instant = unit.isWithinDay() && args.get(0).type().kind() == Kind.TIMESTAMPTZ;
    Expr value = instant ? args.get(0) : moment(site, args.get(0));
    if (unit.isWithinDay()) {
      List<Expr> timed = List.of(asTimestamp(site, value), amount);
      return entry(site, either(site, family, unit, timed), unit, timed);
    }
    return keepingType(site, family, unit, List.of(value, amount));
  }

  /** The name of the target's entry: the function's own, or else the other of its pair. */
  private static String either(Site site, String family, Unit unit, List<Expr> args) {
    String own = family + "." + unit.word();
    String other =
        own.startsWith("date")
            ? own.replace("date_", "timestamp_")
            : own.replace("timestamp_", "date_");
    return site.has(own, args) || !site.has(other, args) ? own : other;
  }

  private static Expr keepingType(Site site, String family, Unit unit, List<Expr> args) {
    String name = either(site, family, unit, args);
    Expr value = args.get(0);
    if (value.type().kind() == Kind.DATE && unit.isWithinDay()) {
      return family.startsWith("date") ? value : asTimestamp(site, value);
    }
    if (Signature.family(name).equals(family)) {
      return entry(site, name, unit, args);
    }
    if (value.type().isUnknown()) {
      throw site.needsType(value);
    }
    Expr result = entry(site, name, unit, args);
    if (value.type().kind() != Kind.DATE) {
      return result;
    }
    return site.cast(result, family.startsWith("date") ? SqlType.DATE : SqlType.TIMESTAMP);
  }

  /** The target's entry, or for a constant amount the plainer {@code value - INTERVAL 3 DAY}. */
  private static Expr entry(Site site, String name, Unit unit, List<Expr> args) {
    Expr.Spelled general = (Expr.Spelled) site.entry(name, args);
    Long amount = args.size() == 2 ? Constants.integer(args.get(1)) : null;
    boolean addsInterval = isSumWithInterval(String.join("", general.template().texts()));
    Expr interval = amount == null || !addsInterval ? null : interval(site, unit, Math.abs(amount));
    if (amount == null || interval == null) {
      return general;
    }
    Template sum = Template.around(List.of("", amount < 0 ? " - " : " + ", ""), false);
    return site.spelled(sum, general.type(), List.of(args.get(0), interval));
  }

  private static boolean isSumWithInterval(String spelling) {
    return spelling.startsWith(" + ") && spelling.contains("INTERVAL");
  }

  /** The target's constant for so many units; null if it has none. */
  private static @Nullable Expr interval(Site site, Unit unit, long amount) {
    if (unit == Unit.QUARTER || unit == Unit.WEEK) {
      return unit == Unit.WEEK
          ? interval(site, Unit.DAY, 7 * amount)
          : interval(site, Unit.MONTH, 3 * amount);
    }
    Form form = site.book().form("interval." + unit.word(), "");
    if (form == null) {
      return null;
    }
    Template template = form.with(unit).with(Form.AMOUNT, Long.toString(amount)).template(1);
    return site.spelled(
        Form.asTerm(template), SqlType.of(Kind.INTERVAL), List.of(Exprs.integer(amount)));
  }

  /** How many starts of the unit lie after one moment, up to the other. */
  private static Expr boundaries(Site site, Unit unit, Expr from, Expr to) {
    String name = "date_diff." + unit.word();
    if (site.has(name, List.of(from, to))) {
      return site.entry(name, from, to);
    }
    return switch (unit) {
      case YEAR -> difference(site, Unit.YEAR, from, to);
      case QUARTER, MONTH ->
          operation(
              Operator.PLUS,
              Constants.times(difference(site, Unit.YEAR, from, to), unit == Unit.MONTH ? 12 : 4),
              difference(site, unit, from, to));
      case HOUR, MINUTE, SECOND -> {
        List<Expr> cut = new ArrayList<>();
        for (Expr end : List.of(from, to)) {
          Expr timestamp = site.cast(end, SqlType.TIMESTAMP);
          cut.add(keepingType(site, "timestamp_trunc", unit, List.of(timestamp)));
        }
        yield elapsed(site, unit, cut.get(0), cut.get(1));
      }
      default -> throw site.missing(name, List.of(from, to));
    };
  }

  private static Expr difference(Site site, Unit unit, Expr from, Expr to) {
    String part = "extract." + unit.word();
    return operation(Operator.MINUS, site.entry(part, to), site.entry(part, from));
  }

  /** How many whole units pass from one moment to the other. */
  private static Expr elapsed(Site site, Unit unit, Expr from, Expr to) {
    if (unit.compareTo(Unit.WEEK) < 0) {
      throw site.refuse("engines count whole months differently at the end of a month");
    }
    boolean dates = from.type().kind() == Kind.DATE && to.type().kind() == Kind.DATE;
    if (unit == Unit.DAY && dates) {
      return boundaries(site, unit, from, to);
    }
    List<Expr> ends = List.of(site.cast(from, SqlType.TIMESTAMP), site.cast(to, SqlType.TIMESTAMP));
    if (site.has("time_elapsed." + unit.word(), ends)) {
      return site.entry("time_elapsed." + unit.word(), ends);
    }
    long seconds =
        switch (unit) {
          case WEEK -> 604_800;
          case DAY -> 86_400;
          case HOUR -> 3_600;
          default -> 60;
        };
    return site.call("int_divide", site.entry("time_elapsed.second", ends), Exprs.integer(seconds));
  }
}
