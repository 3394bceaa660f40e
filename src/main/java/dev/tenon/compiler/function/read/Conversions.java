package dev.tenon.compiler.function.read;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.CastFeature;
import dev.tenon.compiler.dialect.CastRules;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.DialectFunctions;
import dev.tenon.compiler.function.ResultTypes;
import dev.tenon.compiler.function.number.NumberFunction;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.Modifiers;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Origin;
import dev.tenon.compiler.plan.Parameter;
import dev.tenon.compiler.plan.Paraphrase;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.diagnostic.Span;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The conversions that a dialect makes in a way of its own, whether or not they are asked for. The
 * public methods give a {@link Paraphrase}, so that the source's engine sees what was written.
 */
public final class Conversions {
  private static final Template UNWRITTEN = Template.UNCHANGED.asTerm();
  private static final int WHOLE_SECONDS = "2024-01-31 10:00:00".length();
  private static final Pattern NUMBER = Pattern.compile(" *-?\\d{1,18}(\\.\\d+)? *");

  /** A conversion of its one argument; {@code style} is the third argument of a CONVERT. */
  private record Conversion(SqlType type, @Nullable Long style, boolean orNull)
      implements Paraphrase {
    @Override
    public String id() {
      return "cast";
    }

    @Override
    public Kind kind() {
      return Kind.SCALAR;
    }

    @Override
    public Volatility volatility() {
      return Volatility.STABLE;
    }

    @Override
    public Expr meaning(Call call) {
      DialectModel source = Objects.requireNonNull(call.origin()).dialect();
      return style == null
          ? cast(source, call.arg(0), type, call.at())
          : styled(source, call.arg(0), this, call.at());
    }
  }

  private Conversions() {}

  /** A cast for which the dialect has a paraphrase; null for any other. */
  static @Nullable Expr written(DialectModel source, Expr arg, SqlType type, String name, Span at) {
    if (constant(source, arg, type) == null && paraphrase(source, arg, type) == null) {
      return null;
    }
    Template written = Template.around(List.of("CAST(", " AS " + name + ")"), true);
    return call(source, new Conversion(type, null, false), arg, written, at);
  }

  /** {@code CONVERT(type, value, style)}. */
  public static Expr inStyle(
      DialectModel source, Expr arg, String name, long style, boolean orNull, Span at) {
    String opening = (orNull ? "TRY_CONVERT(" : "CONVERT(") + name + ", ";
    Template written = Template.around(List.of(opening, ", " + style + ")"), true);
    return call(
        source,
        new Conversion(DialectFunctions.of(source).readType(name), style, orNull),
        arg,
        written,
        at);
  }

  /** The value as the source passes it to a function. */
  public static Expr passed(DialectModel source, Expr arg, Parameter parameter) {
    return unasked(source, arg, wanted(source, arg, parameter));
  }

  /** The value as the source compares it with another: text gives way, and a number to a date. */
  public static Expr compared(DialectModel source, Expr value, Expr other) {
    SqlType type = value.type();
    boolean yields = type.isText() || (type.isNumber() && other.type().isTemporal());
    return yields ? unasked(source, value, wantedLike(source, value, other.type())) : value;
  }

  /** The values of which one is chosen, each as it is compared with the first that is not text. */
  public static List<Expr> alike(DialectModel source, List<Expr> values) {
    for (Expr model : values) {
      if (model.type().isNumber() || model.type().isTemporal()) {
        return Rewriter.map(values, value -> compared(source, value, model));
      }
    }
    return values;
  }

  private static Expr unasked(DialectModel source, Expr value, @Nullable SqlType type) {
    return type == null
        ? value
        : call(source, new Conversion(type, null, false), value, UNWRITTEN, value.at());
  }

  private static Expr call(
      DialectModel source, Conversion conversion, Expr arg, Template written, Span at) {
    Call call =
        Paraphrases.call(conversion, List.of(arg), Modifiers.NONE, new Origin(source, written), at);
    return call.type().isUnknown() ? call.withType(conversion.type) : call;
  }

  /** As {@link #passed}, inside a meaning. */
  static Expr meant(DialectModel source, Expr arg, Parameter parameter) {
    SqlType type = wanted(source, arg, parameter);
    return type == null ? arg : cast(source, arg, type, arg.at());
  }

  /** The value as text, a number or a date, whichever that type is. */
  static Expr meantLike(DialectModel source, Expr value, SqlType model) {
    SqlType type = wantedLike(source, value, model);
    return type == null ? value : cast(source, value, type, value.at());
  }

  /** Whether a cast to that type would leave the value as it is. */
  public static boolean fits(Expr value, SqlType type) {
    SqlType own = value.type();
    String text = Constants.text(value);
    int length = text != null ? text.length() : own.precision();
    return type.isText()
        ? own.isText() && (type.precision() < 0 || (length >= 0 && length <= type.precision()))
        : type.isInteger() ? own.isInteger() : own.equals(type);
  }

  /** The value as a column of that type would hold it. */
  static Expr assigned(DialectModel source, Expr value, SqlType type) {
    boolean lacksDigits = type.kind() == SqlType.Kind.DECIMAL && type.precision() < 0;
    if (fits(value, type) || (type.isNumber() && value.type().isInteger())) {
      return value;
    }
    return cast(
        source,
        value,
        lacksDigits && type.scale() >= 0
            ? SqlType.of(type.kind(), Digits.MOST, type.scale())
            : type,
        value.at());
  }

  private static @Nullable SqlType wanted(DialectModel source, Expr arg, Parameter parameter) {
    if (parameter == Parameter.MOMENT) {
      return wantedLike(source, arg, SqlType.TIMESTAMP);
    }
    SqlType type = arg.type();
    if (!source.has(CastFeature.IMPLICIT)) {
      return parameter.isText()
              && type.isTemporal()
              && paraphrase(source, arg, SqlType.VARCHAR) != null
          ? SqlType.VARCHAR
          : null;
    }
    boolean isCount = parameter == Parameter.INTEGER || parameter == Parameter.POSITION;
    if (isCount && (type.isText() || (type.isNumber() && !type.isInteger()))) {
      return ResultTypes.WHOLE;
    }
    return parameter.isText()
        ? wantedLike(source, arg, SqlType.VARCHAR)
        : parameter.isNumber() && type.isText() ? SqlType.DECIMAL : null;
  }

  private static @Nullable SqlType wantedLike(DialectModel source, Expr value, SqlType model) {
    SqlType own = value.type();
    if (own.isText() && model.isTemporal() && constant(source, value, model) != null) {
      return model.kind() == SqlType.Kind.DATE && source.has(CastFeature.TEXT_TAKES_DATE_TYPE)
          ? model
          : SqlType.TIMESTAMP;
    }
    Column column = Exprs.passedColumn(value);
    // A file's columns have their own rules, which lowering applies.
    if (!source.has(CastFeature.IMPLICIT) || (column != null && column.form() != null)) {
      return null;
    }
    if (model.isText()) {
      return own.isNumber() || own.isTemporal() ? SqlType.VARCHAR : null;
    }
    if (own.isText() && model.isNumber()) {
      boolean keepsType =
          model.isFloat() || source.casts().textToInteger() == CastRules.ToInteger.FAILS;
      return keepsType ? model.isInteger() ? SqlType.BIGINT : model : SqlType.DECIMAL;
    }
    boolean converts =
        own.isText()
            ? model.isTemporal()
                || (model.equals(SqlType.BOOLEAN) && constant(source, value, model) != null)
            : own.isNumber()
                && model.isTemporal()
                && paraphrase(source, value, SqlType.TIMESTAMP) != null;
    return converts ? own.isNumber() ? SqlType.TIMESTAMP : model : null;
  }

  /** What the source's cast means. To {@link ResultTypes#WHOLE} it is a count, cut toward zero. */
  private static Expr cast(DialectModel source, Expr value, SqlType type, Span at) {
    if (type.equals(ResultTypes.WHOLE)) {
      Expr number = meant(source, value, Parameter.NUMBER);
      BigDecimal constant = Constants.number(number);
      return constant != null
          ? ParaphraseStep.number(constant.setScale(0, RoundingMode.DOWN))
          : Expr.Cast.of(
              number.type().scale() == 0 ? number : NumberFunction.TRUNC.call(number),
              SqlType.INTEGER);
    }
    Expr constant = constant(source, value, type);
    if (constant != null) {
      return constant;
    }
    Paraphrases.Match match = paraphrase(source, value, type);
    if (match == null) {
      return plain(source, value, type, false, at);
    }
    List<Expr> holes =
        List.of(
            value, Exprs.integer(type.precision() < 0 ? Digits.MOST : Math.max(0, type.scale())));
    match.pattern().requireTypes(holes, at);
    return sized(
        source, match.pattern().body().fill(source, holes, null, Modifiers.NONE, at), type, at);
  }

  private static Expr sized(DialectModel source, Expr value, SqlType type, Span at) {
    boolean isDone =
        (type.isTemporal() && value.type().isTemporal())
            || (type.precision() < 0 && value.type().kind() == type.kind());
    return isDone ? value : plain(source, value, type, false, at);
  }

  private static Expr plain(
      DialectModel source, Expr value, SqlType type, boolean orNull, Span at) {
    boolean truncates = source.casts().numberToInteger() == CastRules.ToInteger.TRUNCATES;
    return new Expr.Cast(value, type, orNull, truncates, "", at, source);
  }

  private static Expr styled(DialectModel source, Expr value, Conversion how, Span at) {
    SqlType from = value.type();
    SqlType type = how.type;
    // A style says only how text is written or read.
    if (from.isText() == type.isText() && !from.isUnknown()) {
      return how.orNull ? plain(source, value, type, true, at) : cast(source, value, type, at);
    }
    Expr style = Exprs.integer(Objects.requireNonNull(how.style));
    Paraphrases.Match match =
        Paraphrases.of(source).match("convert", List.of(word(type), value, style));
    if (match == null
        && type.isText()
        && type.precision() >= 0
        && type.precision() <= WHOLE_SECONDS) {
      match =
          Paraphrases.of(source)
              .match(
                  "convert", List.of(new Expr.Identifier(Name.plain("short"), at), value, style));
    }
    if (match == null || (how.orNull && !type.isText())) {
      throw ParaphraseStep.refuse("Tenon does not know this style for these types", at);
    }
    match.pattern().requireTypes(List.of(value), at);
    Expr converted = match.pattern().body().fill(source, List.of(value), null, Modifiers.NONE, at);
    return type.isText() && type.precision() >= 0
        ? TextFunction.SUBSTRING.call(converted, Exprs.integer(1), Exprs.integer(type.precision()))
        : converted.type().kind() == type.kind() ? converted : Expr.Cast.of(converted, type);
  }

  private static Paraphrases.@Nullable Match paraphrase(
      DialectModel source, Expr value, SqlType type) {
    Paraphrases paraphrases = Paraphrases.of(source);
    return paraphrases.lists("cast") ? paraphrases.match("cast", List.of(value, word(type))) : null;
  }

  /** The class of value by which a key names a cast's type. */
  private static Expr word(SqlType type) {
    String word =
        type.isText()
            ? "text"
            : type.isInteger()
                ? "integer"
                : type.isFloat() ? "float" : DialectFunctions.word(type.kind());
    return new Expr.Identifier(Name.plain(word), Span.NONE);
  }

  /** The constant that text in quotes is as that type, where the dialect says; else null. */
  private static @Nullable Expr constant(DialectModel source, Expr value, SqlType type) {
    String text = Constants.text(value);
    if (text == null || source.casts().dateTexts().isEmpty()) {
      return null;
    }
    if (type.kind() == SqlType.Kind.DATE || type.equals(SqlType.TIMESTAMP)) {
      return DateTexts.of(source).read(text, type, value.at());
    }
    if (!source.has(CastFeature.IMPLICIT)) {
      return null;
    }
    if (type.equals(SqlType.BOOLEAN) && text.matches("(?i)true|false|0|1")) {
      return text.matches("(?i)true|1") ? Exprs.TRUE : Exprs.FALSE;
    }
    boolean isExact = type.equals(SqlType.DECIMAL) || (type.isInteger() && !text.contains("."));
    return isExact && NUMBER.matcher(text).matches()
        ? ParaphraseStep.number(new BigDecimal(text.strip()))
        : null;
  }
}
