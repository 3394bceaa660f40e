package dev.tenon.compiler.function;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.Bound;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Section;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.diagnostic.Span;
import java.math.BigDecimal;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Conversions, with the source's rules for fractions, long text and values that do not fit. */
final class Casts {
  private static final SqlType WIDE_DECIMAL = SqlType.of(Kind.DECIMAL, 38, 18);

  private Casts() {}

  static Expr spell(Site site, Expr.Cast cast) {
    if (site.isHome() && !cast.written().isEmpty()) {
      Form form = site.book().form("try_cast", "");
      String call = !cast.orNull() ? "CAST" : form == null ? "TRY_CAST" : nameOf(form);
      return written(site, call + "(", cast.arg(), cast.written(), cast.type());
    }
    Expr arg = cast.arg();
    Expr spelled = cast.orNull() ? orNull(site, arg, cast.type()) : convert(site, arg, cast.type());
    Repeats.check(site, spelled, List.of(arg));
    return spelled;
  }

  private static String nameOf(Form form) {
    return form.text().substring(0, Math.max(0, form.text().indexOf('(')));
  }

  /** The functions that are casts by another name. */
  static @Nullable Expr rule(Site site, String name, List<Expr> args) {
    return switch (name) {
      case "to_date" -> convert(site, args.get(0), SqlType.DATE);
      case "to_timestamp" -> convert(site, args.get(0), SqlType.TIMESTAMP);
      case "to_text" -> convert(site, args.get(0), SqlType.VARCHAR);
      default -> null;
    };
  }

  static Expr written(Site site, String opening, Expr arg, String typeName, SqlType type) {
    return site.spelled(
        Template.around(List.of(opening, " AS " + typeName + ")"), true), type, List.of(arg));
  }

  static Expr convert(Site site, Expr arg, SqlType type) {
    SqlType from = arg.type();
    if (from.kind() == Kind.NULL) {
      return plain(site, "cast", arg, type);
    }
    if (type.isText()) {
      return TextCasts.convert(site, arg, type);
    }
    if (type.isNumber() && from.equals(SqlType.BOOLEAN)) {
      return plain(site, "cast", Choices.digit(arg), type);
    }
    if (type.isInteger()) {
      return toInteger(site, arg, type);
    }
    if (type.kind() == Kind.DECIMAL) {
      return toDecimal(site, arg, type);
    }
    if (type.equals(SqlType.BOOLEAN) && from.isNumber()) {
      return Exprs.predicate(Operator.NE, arg, Exprs.integer(0));
    }
    if (type.equals(SqlType.BOOLEAN)
        && from.isUnknown()
        && !site.has("cast.boolean", List.of(arg))) {
      throw site.needsType(arg);
    }
    if (type.isTemporal()) {
      return MomentCasts.convert(site, arg, type);
    }
    if (type.kind() == Kind.JSON
        && from.kind() != Kind.JSON
        && !(from.isText() && parsesJson(site.source()))) {
      throw from.isUnknown()
          ? site.needsType(arg)
          : site.refuse("only the parsing of text is translated");
    }
    if (type.isFloat() && from.isTemporal()) {
      throw site.refuse("engines give a date different numbers");
    }
    return from.equals(type) && type.equals(SqlType.BOOLEAN) ? arg : plain(site, "cast", arg, type);
  }

  /** Whether the dialect's cast parses text. One that makes a JSON string has an entry instead. */
  private static boolean parsesJson(@Nullable DialectModel dialect) {
    return dialect == null || !dialect.entries(Section.FUNCTIONS).containsKey("cast.json of text");
  }

  /** The target's own cast, whatever its rules. */
  static Expr plain(Site site, String how, Expr arg, SqlType type) {
    String name = how + "." + Phrasebook.word(type.kind());
    Form form = site.book().form(name, Phrasebook.classOf(arg.type()));
    if (form == null) {
      throw site.missing(name, List.of(arg));
    }
    if (form.text().contains("{type}")) {
      String typeName = typeName(site, type);
      if (typeName == null) {
        throw site.refuse("it has no type like " + type);
      }
      form = form.with("{type}", typeName);
    }
    Template template =
        form.with(
                "{scale}",
                Integer.toString(type.precision() < 0 ? WIDE_DECIMAL.scale() : type.scale()))
            .template(1);
    return site.spelled(template, type, List.of(arg));
  }

  /** The target's name for the type; null if it has none. */
  static @Nullable String typeName(Site site, SqlType type) {
    int precision = type.precision();
    String key =
        switch (type.kind()) {
          case DECIMAL -> precision < 0 ? "decimal" : "decimal(p,s)";
          case CHAR -> "varchar";
          case TIMESTAMP -> precision < 0 || precision >= 6 ? "timestamp" : "timestamp(p)";
          default -> Phrasebook.word(type.kind());
        };
    String name = site.book().type(key);
    return name == null
        ? null
        : name.replace("{0}", Integer.toString(precision))
            .replace("{1}", Integer.toString(Math.max(0, type.scale())));
  }

  private static Expr toInteger(Site site, Expr arg, SqlType type) {
    if (arg.type().isTemporal()) {
      throw site.refuse("engines give a date different numbers");
    }
    return plain(site, "cast", whole(site, arg), type);
  }

  /** The value, made whole by the source's rule if the target's cast has another. */
  private static Expr whole(Site site, Expr arg) {
    SqlType from = arg.type();
    if (from.isInteger() || (from.kind() == Kind.DECIMAL && from.scale() == 0)) {
      return arg;
    }
    boolean isText = from.isText();
    Habit habit = isText ? Habit.TEXT_TO_INTEGER : Habit.NUMBER_TO_INTEGER;
    String wanted = site.sourceHabit(habit);
    if (!isText && site.origin() instanceof Expr.Cast cast && cast.truncates()) {
      wanted = "truncates";
    }
    String given = site.book().habit(habit);
    if (from.kind() == Kind.DECIMAL) {
      wanted = StringUtils.substringBefore(wanted, "-floats");
      given = from.precision() < 0 ? given : StringUtils.substringBefore(given, "-floats");
    }
    boolean textDiffers =
        from.isUnknown()
            && !site.agreesOn(Habit.TEXT_TO_INTEGER)
            && !site.book().is(Habit.TEXT_TO_INTEGER, "fails")
            && !site.sourceHabit(Habit.TEXT_TO_INTEGER).equals("fails");
    if ((wanted.equals(given) && !textDiffers) || wanted.equals("fails")) {
      return arg;
    }
    if (wanted.equals("rounds")) {
      return site.entry("round_for_cast", arg);
    }
    if (from.isUnknown()) {
      throw site.needsType(arg);
    }
    Expr number = isText ? plain(site, "cast", arg, WIDE_DECIMAL) : arg;
    if (wanted.equals("rounds-floats-up")) {
      Expr half = new Expr.Literal("0.5", SqlType.DECIMAL, Span.NONE);
      return site.call("floor", Constants.operation(Operator.PLUS, number, half));
    }
    return site.call(wanted.equals("truncates") ? "trunc" : "round_even", number);
  }

  private static Expr toDecimal(Site site, Expr arg, SqlType type) {
    SqlType from = arg.type();
    if (from.isTemporal()) {
      throw site.refuse("engines give a date different numbers");
    }
    if (type.precision() < 0 && from.kind() == Kind.DECIMAL) {
      return arg;
    }
    int most = site.target().bound(Bound.DECIMAL_DIGITS);
    if (most > 0 && type.precision() > most) {
      throw site.refuse("its decimals hold at most " + most + " digits");
    }
    boolean inFloats = site.book().is(Habit.DECIMALS, "floats");
    if (inFloats
        && from.isText()
        && (type.precision() < 0 || type.precision() > Literals.FLOAT_DIGITS)
        && type.scale() != 0) {
      throw site.refuse("it would keep only " + Literals.FLOAT_DIGITS + " digits");
    }
    if (type.precision() < 0) {
      return from.isInteger()
          ? plain(site, "cast", arg, SqlType.of(Kind.DECIMAL, 38, 0))
          : plain(site, "cast", arg, inFloats ? SqlType.DOUBLE : type);
    }
    Expr rounded = Arithmetic.roundInFloats(site, arg, type.scale());
    return plain(site, "cast", rounded == null ? arg : rounded, type);
  }

  /** A conversion that gives NULL for a value that does not fit. */
  private static Expr orNull(Site site, Expr arg, SqlType type) {
    SqlType from = arg.type();
    boolean cannotFail =
        type.isText()
            || from.kind() == Kind.NULL
            || (from.isTemporal() && type.isTemporal())
            || (from.isNumber() && type.kind() == Kind.DOUBLE)
            || (from.isInteger() && type.isInteger() && from.kind().compareTo(type.kind()) <= 0);
    if (cannotFail) {
      return convert(site, arg, type);
    }
    if (type.isTemporal() && SecondFractions.isCoarse(type)) {
      return convert(site, orNull(site, arg, SqlType.of(type.kind())), type);
    }
    boolean isNative = site.has("try_cast." + Phrasebook.word(type.kind()), List.of(arg));
    boolean sameRules =
        !type.isInteger()
            || ((from.isText() || site.agreesOn(Habit.NUMBER_TO_INTEGER))
                && (from.isNumber() || site.agreesOn(Habit.TEXT_TO_INTEGER)));
    String name = typeName(site, type);
    boolean sameRange =
        (type.precision() < 0 && !type.isInteger())
            || !type.isNumber()
            || (name != null && site.book().readType(name).equals(type));
    if (isNative && sameRules && sameRange) {
      return plain(site, "try_cast", arg, type);
    }
    if (!type.isNumber()) {
      throw site.refuse(
          "it has no cast to " + type.kind() + " that gives NULL in place of an error");
    }
    if (from.isUnknown()) {
      throw site.needsType(arg);
    }
    Expr converted = convert(site, arg, type);
    if (!type.isFloat() && (type.isInteger() || type.precision() >= 0)) {
      converted = Exprs.when(fits(site, arg, type), converted, null);
    }
    if (!from.isText()) {
      return converted;
    }
    boolean wholeOnly = type.isInteger() && site.sourceHabit(Habit.TEXT_TO_INTEGER).equals("fails");
    return Exprs.when(
        site.entry(wholeOnly ? "is_integer_text" : "is_number_text", arg), converted, null);
  }

  /** Whether the number, once rounded, is within the type's range. */
  private static Expr fits(Site site, Expr arg, SqlType type) {
    BigDecimal limit =
        switch (type.kind()) {
          case TINYINT -> BigDecimal.valueOf(128);
          case SMALLINT -> BigDecimal.valueOf(32_768);
          case INTEGER -> BigDecimal.valueOf(1L << 31);
          case BIGINT -> BigDecimal.valueOf(Long.MIN_VALUE).negate();
          default -> BigDecimal.TEN.pow(type.precision() - type.scale());
        };
    BigDecimal half = BigDecimal.valueOf(5, Math.max(0, type.scale()) + 1);
    Expr number = arg.type().isText() ? plain(site, "cast", arg, SqlType.DOUBLE) : arg;
    Expr high = bound(limit.subtract(half));
    Expr low =
        Constants.operation(
            Operator.NEGATE, bound(type.isInteger() ? limit.add(half) : limit.subtract(half)));
    return Exprs.and(
        List.of(
            Exprs.predicate(Operator.GT, number, low), Exprs.predicate(Operator.LT, number, high)));
  }

  private static Expr bound(BigDecimal value) {
    return new Expr.Literal(value.toPlainString(), SqlType.DECIMAL, Span.NONE);
  }
}
