package dev.tenon.compiler.function.cast;

import static dev.tenon.compiler.function.cast.CastFunction.CAST;
import static dev.tenon.compiler.function.cast.CastFunction.IS_INTEGER_TEXT;
import static dev.tenon.compiler.function.cast.CastFunction.IS_NUMBER_TEXT;
import static dev.tenon.compiler.function.cast.CastFunction.ROUND_FOR_CAST;
import static dev.tenon.compiler.function.cast.CastFunction.TRY_CAST;
import static dev.tenon.compiler.function.number.NumberFunction.FLOOR;
import static dev.tenon.compiler.function.number.NumberFunction.ROUND_EVEN;
import static dev.tenon.compiler.function.number.NumberFunction.TRUNC;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.CastFeature;
import dev.tenon.compiler.dialect.CastRules;
import dev.tenon.compiler.dialect.CastRules.ToInteger;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.dialect.ValueRules;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.DialectFunctions;
import dev.tenon.compiler.function.Repeats;
import dev.tenon.compiler.function.Spelling;
import dev.tenon.compiler.function.conditional.Choices;
import dev.tenon.compiler.function.number.NumberFunction;
import dev.tenon.compiler.function.number.Rounding;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.diagnostic.Span;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Conversions, with the source's rules for fractions, long text and values that do not fit. */
public final class Casts {
  private static final SqlType WIDE_DECIMAL = SqlType.of(Kind.DECIMAL, 38, 18);

  private Casts() {}

  public static Expr spell(CallRenderer out, Expr.Cast cast) {
    DialectModel source = cast.source();
    if (source != null && source.isSameEngine(out.target()) && !cast.written().isEmpty()) {
      Spelling form = out.functions().spelling(TRY_CAST, null);
      String call = !cast.orNull() ? "CAST" : form == null ? "TRY_CAST" : nameOf(form);
      return written(out, call + "(", cast.arg(), cast.written(), cast.type());
    }
    Expr arg = cast.arg();
    Expr spelled = cast.orNull() ? orNull(out, arg, cast.type()) : convert(out, arg, cast.type());
    Repeats.check(out, spelled, List.of(arg));
    return spelled;
  }

  private static String nameOf(Spelling form) {
    return form.text().substring(0, Math.max(0, form.text().indexOf('(')));
  }

  static Expr written(CallRenderer out, String opening, Expr arg, String typeName, SqlType type) {
    return out.fill(
        Template.around(List.of(opening, " AS " + typeName + ")"), true), type, List.of(arg));
  }

  public static Expr convert(CallRenderer out, Expr arg, SqlType type) {
    SqlType from = arg.type();
    if (from.kind() == Kind.NULL) {
      return plain(out, arg, type);
    }
    if (type.isText()) {
      return TextCasts.convert(out, arg, type);
    }
    if (type.isNumber() && from.equals(SqlType.BOOLEAN)) {
      return plain(out, Choices.digit(arg), type);
    }
    if (type.isInteger()) {
      return toInteger(out, arg, type);
    }
    if (type.kind() == Kind.DECIMAL) {
      return toDecimal(out, arg, type);
    }
    if (type.equals(SqlType.BOOLEAN) && from.isNumber()) {
      return Exprs.predicate(Operator.NE, arg, Exprs.integer(0));
    }
    if (type.equals(SqlType.BOOLEAN)
        && from.isUnknown()
        && out.functions().spelling(CAST, Kind.BOOLEAN) == null) {
      throw out.needsType(arg);
    }
    if (type.isTemporal()) {
      return MomentCasts.convert(out, arg, type);
    }
    if (type.kind() == Kind.JSON
        && from.kind() != Kind.JSON
        && !(from.isText() && parsesJson(out.source()))) {
      throw from.isUnknown()
          ? out.needsType(arg)
          : out.refuse("only the parsing of text is translated");
    }
    if (type.isFloat() && Literals.isSpecialFloat(arg)) {
      return Literals.specialFloat(out, arg, type);
    }
    if (type.isFloat() && from.isTemporal()) {
      throw out.refuse("engines give a date different numbers");
    }
    return from.equals(type) && type.equals(SqlType.BOOLEAN) ? arg : plain(out, arg, type);
  }

  /** Whether the dialect's cast parses text. One that makes a JSON string has an entry instead. */
  private static boolean parsesJson(DialectModel dialect) {
    return DialectFunctions.of(dialect).entries(CAST).stream()
        .noneMatch(entry -> entry.variant() == Kind.JSON && entry.typeClass().equals("text"));
  }

  /** The target's own cast, whatever its rules. */
  public static Expr plain(CallRenderer out, Expr arg, SqlType type) {
    return spelled(out, CAST, arg, type);
  }

  private static Expr spelled(CallRenderer out, CastFunction how, Expr arg, SqlType type) {
    Spelling form = out.functions().spelling(how, type.kind(), arg.type());
    if (form == null) {
      throw out.missing(how, List.of(arg));
    }
    if (form.text().contains(Spelling.TYPE)) {
      String typeName = typeName(out, type);
      if (typeName == null) {
        throw out.refuse("it has no type like " + type);
      }
      form = form.with(Spelling.TYPE, typeName);
    }
    Template template =
        form.with(
                Spelling.SCALE,
                Integer.toString(type.precision() < 0 ? WIDE_DECIMAL.scale() : type.scale()))
            .template(1);
    return out.fill(template, type, List.of(arg));
  }

  /** The target's name for the type; null if it has none. */
  public static @Nullable String typeName(CallRenderer out, SqlType type) {
    int precision = type.precision();
    String key =
        switch (type.kind()) {
          case DECIMAL -> precision < 0 ? "decimal" : "decimal(p,s)";
          case CHAR -> "varchar";
          case TIMESTAMP -> precision < 0 || precision >= 6 ? "timestamp" : "timestamp(p)";
          default -> DialectFunctions.word(type.kind());
        };
    String name = out.functions().type(key);
    return name == null
        ? null
        : name.replace("{0}", Integer.toString(precision))
            .replace("{1}", Integer.toString(Math.max(0, type.scale())));
  }

  private static Expr toInteger(CallRenderer out, Expr arg, SqlType type) {
    if (arg.type().isTemporal()) {
      throw out.refuse("engines give a date different numbers");
    }
    return cutsAnyType(out, arg) ? cut(out, arg, type) : plain(out, whole(out, arg), type);
  }

  /**
   * Whether the source drops a fraction that the target would round, from a value of unknown type.
   */
  public static boolean cutsAnyType(CallRenderer out, Expr arg) {
    return arg.type().isUnknown()
        && out.node() instanceof Expr.Cast cast
        && !cast.orNull()
        && cast.type().isInteger()
        && cast.truncates()
        && (out.source().casts().textToInteger() == ToInteger.TRUNCATES
            || out.source().casts().textToInteger() == ToInteger.FAILS)
        && out.target().casts().numberToInteger() != ToInteger.TRUNCATES
        && out.target().casts().numberToInteger() != ToInteger.FAILS;
  }

  /**
   * A float takes numbers and text alike, and holds every integer of 15 digits. Longer ones go
   * direct.
   */
  private static Expr cut(CallRenderer out, Expr arg, SqlType type) {
    Expr number = plain(out, arg, SqlType.DOUBLE);
    Expr cut = plain(out, out.call(TRUNC, number), type);
    if (type.kind() != Kind.BIGINT) {
      return cut;
    }
    Expr isShort =
        Exprs.predicate(
            Operator.LT,
            out.call(NumberFunction.ABS, number),
            Exprs.integer(1_000_000_000_000_000L));
    return Exprs.when(isShort, cut, plain(out, arg, type));
  }

  /** The value, made whole by the source's rule if the target's cast has another. */
  private static Expr whole(CallRenderer out, Expr arg) {
    SqlType from = arg.type();
    if (from.isInteger() || (from.kind() == Kind.DECIMAL && from.scale() == 0)) {
      return arg;
    }
    CastRules source = out.source().casts();
    CastRules target = out.target().casts();
    boolean isText = from.isText();
    ToInteger wanted = isText ? source.textToInteger() : source.numberToInteger();
    if (!isText && out.node() instanceof Expr.Cast cast && cast.truncates()) {
      wanted = ToInteger.TRUNCATES;
    }
    ToInteger given = isText ? target.textToInteger() : target.numberToInteger();
    if (from.kind() == Kind.DECIMAL) {
      wanted = wanted.forDecimals();
      given = from.precision() < 0 ? given : given.forDecimals();
    }
    boolean textDiffers =
        from.isUnknown()
            && source.textToInteger() != target.textToInteger()
            && source.textToInteger() != ToInteger.FAILS
            && target.textToInteger() != ToInteger.FAILS;
    if ((wanted == given && !textDiffers) || wanted == ToInteger.FAILS) {
      return arg;
    }
    if (wanted == ToInteger.ROUNDS) {
      return out.spell(ROUND_FOR_CAST, arg);
    }
    if (from.isUnknown()) {
      throw out.needsType(arg);
    }
    Expr number = isText ? plain(out, arg, WIDE_DECIMAL) : arg;
    if (wanted == ToInteger.ROUNDS_FLOATS_UP) {
      Expr half = new Expr.Literal("0.5", SqlType.DECIMAL, Span.NONE);
      return out.call(FLOOR, Constants.operation(Operator.PLUS, number, half));
    }
    return out.call(wanted == ToInteger.TRUNCATES ? TRUNC : ROUND_EVEN, number);
  }

  private static Expr toDecimal(CallRenderer out, Expr arg, SqlType type) {
    SqlType from = arg.type();
    if (from.isTemporal()) {
      throw out.refuse("engines give a date different numbers");
    }
    if (type.precision() < 0 && from.kind() == Kind.DECIMAL) {
      return arg;
    }
    int most = out.target().values().maxDigits();
    if (most > 0 && type.precision() > most) {
      throw out.refuse("its decimals hold at most " + most + " digits");
    }
    boolean inFloats = out.target().values().decimals() == ValueRules.Decimals.FLOATS;
    if (inFloats
        && from.isText()
        && (type.precision() < 0 || type.precision() > Literals.FLOAT_DIGITS)
        && type.scale() != 0) {
      throw out.refuse("it would keep only " + Literals.FLOAT_DIGITS + " digits");
    }
    if (type.precision() < 0) {
      return from.isInteger()
          ? plain(out, arg, SqlType.of(Kind.DECIMAL, 38, 0))
          : plain(out, arg, inFloats ? SqlType.DOUBLE : type);
    }
    Expr rounded = Rounding.inFloats(out, arg, type.scale());
    return plain(out, rounded == null ? arg : rounded, type);
  }

  /** A conversion that gives NULL for a value that does not fit. */
  private static Expr orNull(CallRenderer out, Expr arg, SqlType type) {
    SqlType from = arg.type();
    boolean cannotFail =
        type.isText()
            || from.kind() == Kind.NULL
            || (from.isTemporal() && type.isTemporal())
            || (from.isNumber() && type.kind() == Kind.DOUBLE)
            || (from.isInteger() && type.isInteger() && from.kind().compareTo(type.kind()) <= 0);
    if (cannotFail) {
      return convert(out, arg, type);
    }
    if (type.isTemporal() && SecondFractions.isCoarse(type)) {
      return convert(out, orNull(out, arg, SqlType.of(type.kind())), type);
    }
    if (from.isText()
        && out.source().has(CastFeature.STRICT_TEXT)
        && !out.target().has(CastFeature.STRICT_TEXT)) {
      if (type.equals(SqlType.BOOLEAN)) {
        Expr word = out.spell(TextFunction.LOWER, arg);
        return new Expr.Case(
            Stream.of(Exprs.TRUE, Exprs.FALSE)
                .map(
                    truth ->
                        new Expr.When(
                            Exprs.predicate(
                                Operator.EQ, word, Exprs.text(String.valueOf(truth.value()))),
                            truth))
                .toList(),
            null,
            type,
            out.at());
      }
      if (type.equals(SqlType.DATE)) {
        Expr dateAlone =
            Exprs.when(
                Exprs.predicate(
                    Operator.LE,
                    out.call(TextFunction.LENGTH, arg),
                    Exprs.integer("2024-01-31".length())),
                arg,
                null);
        return spelled(out, TRY_CAST, dateAlone, type);
      }
    }
    boolean isNative = out.functions().spelling(TRY_CAST, type.kind(), from) != null;
    CastRules source = out.source().casts();
    CastRules target = out.target().casts();
    boolean sameRules =
        !type.isInteger()
            || ((from.isText() || source.numberToInteger() == target.numberToInteger())
                && (from.isNumber() || source.textToInteger() == target.textToInteger()));
    String name = typeName(out, type);
    boolean sameRange =
        (type.precision() < 0 && !type.isInteger())
            || !type.isNumber()
            || (name != null && out.functions().readType(name).equals(type));
    if (isNative && sameRules && sameRange) {
      return spelled(out, TRY_CAST, arg, type);
    }
    if (!type.isNumber()) {
      throw out.refuse(
          "it has no cast to " + type.kind() + " that gives NULL in place of an error");
    }
    if (from.isUnknown()) {
      throw out.needsType(arg);
    }
    Expr converted = convert(out, arg, type);
    if (!type.isFloat() && (type.isInteger() || type.precision() >= 0)) {
      converted = Exprs.when(fits(out, arg, type), converted, null);
    }
    if (!from.isText()) {
      return converted;
    }
    boolean wholeOnly = type.isInteger() && source.textToInteger() == ToInteger.FAILS;
    return Exprs.when(
        out.spell(wholeOnly ? IS_INTEGER_TEXT : IS_NUMBER_TEXT, arg), converted, null);
  }

  /** Whether the number, once rounded, is within the type's range. */
  private static Expr fits(CallRenderer out, Expr arg, SqlType type) {
    BigDecimal limit =
        switch (type.kind()) {
          case TINYINT -> BigDecimal.valueOf(128);
          case SMALLINT -> BigDecimal.valueOf(32_768);
          case INTEGER -> BigDecimal.valueOf(1L << 31);
          case BIGINT -> BigDecimal.valueOf(Long.MIN_VALUE).negate();
          default -> BigDecimal.TEN.pow(type.precision() - type.scale());
        };
    BigDecimal half = BigDecimal.valueOf(5, Math.max(0, type.scale()) + 1);
    Expr number = arg.type().isText() ? plain(out, arg, SqlType.DOUBLE) : arg;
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
