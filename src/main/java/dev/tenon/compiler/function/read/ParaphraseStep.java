package dev.tenon.compiler.function.read;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.function.conditional.ConditionalFunction;
import dev.tenon.compiler.function.number.NumberFunction;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.function.time.TimeFunction;
import dev.tenon.compiler.plan.Comparisons;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Parameter;
import dev.tenon.compiler.plan.Paraphrase;
import dev.tenon.compiler.plan.PlanErrors;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.EnumUtils;
import org.jspecify.annotations.Nullable;

/**
 * The functions that only a paraphrase calls, since their form depends on their arguments' types.
 */
enum ParaphraseStep {
  /** The first value as the source casts it to the type of the second. */
  CAST_LIKE(2),
  /** The first value as text, a number or a date, whichever the second is. */
  CONVERT_LIKE(2),
  /** The values joined as text, where NULL is empty text and empty text is NULL. */
  JOIN_OR_NULL(2),
  /** A value, then pairs of a match and a result, then perhaps a default. NULL matches NULL. */
  FIRST_MATCH(3),
  /** Where a text holds another for the nth time, from a start that counts back if negative. */
  NTH_PLACE(4),
  /** A number's text with no zero at either end, as {@code .5} for 0.50. */
  SHORTEST_TEXT(1),
  /** A number's text in a format such as {@code 9,990.00}. */
  NUMBER_TEXT(2),
  /** A moment, an interval of one unit, and 1 to add that or -1 to take it away. */
  MOVED(3),
  /** A constant in which a backslash and four hexadecimal digits are a character. */
  UNESCAPED(1),
  /** A moment's text in a format such as {@code DD-MON-YYYY}, and 1 if FM holds past one field. */
  MOMENT_TEXT(3),
  /** The moment that a constant spells in such a format. */
  CONSTANT_MOMENT(2),
  /** A number, cut toward zero to so many digits after its point. */
  CUT(2),
  /** A sum over a count, cut to the sum's scale or to the third value if that is more. */
  CUT_AVERAGE(3),
  /** A quotient, cut to a scale that grows with the divisor's digits, from the third value up. */
  CUT_QUOTIENT(3),
  /** As {@link #CUT_QUOTIENT}, but only the divisor's digits before its point count. */
  CUT_QUOTIENT_BY_WHOLE_DIGITS(3);

  /** A quotient with so many digits after its point is a long one, whose last are the engine's. */
  private static final int LONG_FRACTION = 12;

  private static final int WIDE_SCALE = 18;
  private static final Pattern ESCAPE = Pattern.compile("\\\\(?:\\\\|(\\p{XDigit}{4}))");
  private final int arity;

  ParaphraseStep(int arity) {
    this.arity = arity;
  }

  static @Nullable ParaphraseStep named(String name) {
    return EnumUtils.getEnumIgnoreCase(ParaphraseStep.class, name);
  }

  Expr apply(DialectModel source, List<Expr> args, Span at) {
    if (args.size() < arity) {
      throw refuse("it has too few arguments", at);
    }
    Expr first = args.get(0);
    return switch (this) {
      case CAST_LIKE -> castLike(source, first, args.get(1), at);
      case CONVERT_LIKE -> Conversions.meantLike(source, first, args.get(1).type());
      case JOIN_OR_NULL -> joined(source, args, at);
      case FIRST_MATCH -> firstMatch(source, args, at);
      case NTH_PLACE ->
          Occurrences.place(
              Conversions.meant(source, first, Parameter.TEXT),
              Conversions.meant(source, args.get(1), Parameter.TEXT),
              Conversions.meant(source, args.get(2), Parameter.INTEGER),
              args.get(3),
              at);
      case SHORTEST_TEXT -> shortestText(first, at);
      case NUMBER_TEXT -> NumberFormats.text(first, args.get(1), at);
      case MOVED ->
          moved(first, Paraphrase.expanding(null).expr(args.get(1)), whole(args.get(2)) < 0, at);
      case UNESCAPED -> unescaped(Constants.text(first), at);
      case MOMENT_TEXT -> DateModels.text(first, args.get(1), whole(args.get(2)) == 1, at);
      case CONSTANT_MOMENT -> DateModels.constant(first, args.get(1), at);
      case CUT -> cut(Conversions.meant(source, first, Parameter.NUMBER), args.get(1));
      case CUT_AVERAGE -> {
        int scale = first.type().scale();
        yield quotient(
            first, args.get(1), scale < 0 ? LONG_FRACTION : Math.max(scale, whole(args.get(2))));
      }
      case CUT_QUOTIENT, CUT_QUOTIENT_BY_WHOLE_DIGITS -> {
        Digits dividend = Digits.of(first);
        Digits divisor = Digits.of(args.get(1));
        int scale =
            dividend == null || divisor == null
                ? LONG_FRACTION
                : dividend.scaleOfQuotient(divisor, whole(args.get(2)), this == CUT_QUOTIENT);
        yield quotient(first, args.get(1), scale);
      }
    };
  }

  static TenonException refuse(String why, Span at) {
    return new TenonException(
        ErrorCode.UNSUPPORTED, "cannot translate " + at.excerpt("this call") + ": " + why, at);
  }

  private static int whole(Expr constant) {
    return Objects.requireNonNullElse(Constants.integer(constant), 0L).intValue();
  }

  static Expr number(BigDecimal value) {
    if (value.scale() <= 0 && value.precision() - value.scale() <= 18) {
      return Exprs.integer(value.longValueExact());
    }
    int scale = Math.max(0, value.scale());
    String digits = value.toPlainString();
    return new Expr.Literal(
        digits, SqlType.of(Kind.DECIMAL, digits.replaceAll("\\D", "").length(), scale), Span.NONE);
  }

  /** A CASE of conditions and results in turn. An odd one at the end is its ELSE. */
  static Expr choice(List<Expr> parts, Span at) {
    List<Expr.When> branches = new ArrayList<>();
    Expr otherwise = parts.size() % 2 == 1 ? parts.get(parts.size() - 1) : null;
    SqlType type = otherwise == null ? SqlType.NULL : otherwise.type();
    for (int i = 0; i + 1 < parts.size(); i += 2) {
      branches.add(new Expr.When(parts.get(i), parts.get(i + 1)));
      type = type.commonWith(parts.get(i + 1).type());
    }
    return new Expr.Case(branches, otherwise, type, at);
  }

  private static Expr moved(Expr moment, Expr interval, boolean back, Span at) {
    if (!(interval instanceof Call length && length.is(TimeFunction.INTERVAL))
        || moment.type().kind() == Kind.INTERVAL) {
      throw refuse("an interval is translated where it is of one unit, and is added to a date", at);
    }
    Expr start =
        moment.type().kind() == Kind.DATE || moment.type().isUnknown()
            ? Expr.Cast.of(moment, SqlType.TIMESTAMP)
            : moment;
    Builtin function = back ? TimeFunction.TIMESTAMP_SUBTRACT : TimeFunction.TIMESTAMP_ADD;
    return ParaphraseBody.call(
        function, length.unit(), List.of(start, length.arg(0)), Expr.Modifiers.NONE, at);
  }

  private static Expr unescaped(@Nullable String text, Span at) {
    if (text == null) {
      throw refuse("its text has to be a constant", at);
    }
    return Exprs.text(
        ESCAPE
            .matcher(text)
            .replaceAll(
                code ->
                    Matcher.quoteReplacement(
                        code.group(1) == null
                            ? "\\"
                            : Character.toString(Integer.parseInt(code.group(1), 16)))));
  }

  private static Expr castLike(DialectModel source, Expr value, Expr model, Span at) {
    SqlType type = model.type();
    String text = Constants.text(value);
    if (type.isUnknown()
        && (text != null
            ? text.length() > 1
            : value.type().isNumber() && !value.type().isInteger())) {
      throw PlanErrors.needsType(model, "translating " + at.excerpt("this call"), "");
    }
    return type.isUnknown() || type.kind() == Kind.NULL || value.type().isUnknown()
        ? value
        : Conversions.assigned(source, value, type);
  }

  private static Expr joined(DialectModel source, List<Expr> values, Span at) {
    List<Expr> parts = new ArrayList<>();
    for (Expr value : values) {
      Expr text = Conversions.meant(source, value, Parameter.TEXT);
      if (text instanceof Call call
          && call.is(ConditionalFunction.NULLIF)
          && "".equals(Constants.text(call.arg(1)))) {
        text = call.arg(0);
      }
      if (text instanceof Call call && call.is(TextFunction.CONCAT_SKIPPING_NULLS)) {
        parts.addAll(call.args());
      } else if (text.type().kind() != Kind.NULL) {
        parts.add(text);
      }
    }
    if (parts.isEmpty()) {
      return Exprs.nullOf(SqlType.VARCHAR);
    }
    Expr whole =
        ParaphraseBody.call(
            TextFunction.CONCAT_SKIPPING_NULLS, null, parts, Expr.Modifiers.NONE, at);
    return parts.stream().anyMatch(Constants::isValue)
        ? whole
        : ConditionalFunction.NULLIF.call(whole, Exprs.text(""));
  }

  /** The matches take the type of the first of them, and so do the results. */
  private static Expr firstMatch(DialectModel source, List<Expr> args, Span at) {
    ParaphraseBody.checkRepeats(args.subList(0, 1), (args.size() - 1) / 2, at);
    Expr value =
        Conversions.meantLike(
            source,
            args.get(0),
            args.get(0).type().isText() ? args.get(1).type() : SqlType.UNKNOWN);
    List<Expr> parts = new ArrayList<>();
    SqlType result = args.get(2).type();
    for (int i = 1; i < args.size(); i++) {
      Expr arg = args.get(i);
      if (i % 2 == 0 || i == args.size() - 1) {
        parts.add(Conversions.meantLike(source, arg, result));
      } else if (arg.type().kind() == Kind.NULL) {
        parts.add(Exprs.isNull(value));
      } else {
        Operator op = Constants.isValue(arg) ? Operator.EQ : Operator.NULL_SAFE_EQ;
        parts.add(
            Comparisons.compare(op, value, Conversions.meantLike(source, arg, value.type()), at));
      }
    }
    return choice(parts, at);
  }

  private static Expr shortestText(Expr value, Span at) {
    int scale = value.type().scale();
    if (scale < 0
        && Exprs.passedColumn(value) == null
        && Walks.any(
            value,
            node ->
                node instanceof Call call
                    && call.type().kind() == Kind.DECIMAL
                    && (call.is(NumberFunction.DIVIDE) || call.is(AggregateFunction.AVG)))) {
      throw refuse("engines write a quotient with different digits; ROUND it first", at);
    }
    ParaphraseBody.checkRepeats(List.of(value), scale == 0 ? 1 : 2, at);
    SqlType exact = SqlType.of(Kind.DECIMAL, Digits.MOST, scale < 0 ? WIDE_SCALE : scale);
    Expr digits =
        Expr.Cast.of(
            scale >= 0 && value.type().precision() >= 0 ? value : Expr.Cast.of(value, exact),
            SqlType.VARCHAR);
    if (scale == 0) {
      return digits;
    }
    Expr trimmed =
        TextFunction.RTRIM_CHARS.call(
            TextFunction.TRIM_CHARS.call(digits, Exprs.text("0")), Exprs.text("."));
    return Exprs.when(
        Exprs.predicate(Operator.EQ, value, Exprs.integer(0)),
        Exprs.text("0"),
        TextFunction.REPLACE.call(trimmed, Exprs.text("-0."), Exprs.text("-.")));
  }

  private static Expr cut(Expr value, Expr digits) {
    Long places = Constants.integer(digits);
    SqlType type = value.type();
    if (places == null || Math.abs(places) > WIDE_SCALE) {
      Expr unit = NumberFunction.POWER.call(Exprs.integer(10), digits);
      return NumberFunction.DIVIDE.call(
          NumberFunction.TRUNC.call(Constants.operation(Operator.TIMES, value, unit)), unit);
    }
    int scale = places.intValue();
    int own = type.isInteger() ? 0 : type.scale();
    if (own >= 0 && own <= scale) {
      return value;
    }
    Expr whole = NumberFunction.TRUNC.call(shifted(value, scale));
    if (scale <= 0) {
      return shifted(whole, -scale);
    }
    return type.kind() == Kind.DECIMAL
        ? Expr.Cast.of(shifted(whole, -scale), SqlType.of(Kind.DECIMAL, Digits.MOST, scale))
        : NumberFunction.DIVIDE.call(whole, number(BigDecimal.TEN.pow(scale)));
  }

  private static Expr shifted(Expr value, int places) {
    return places == 0
        ? value
        : Constants.operation(Operator.TIMES, value, number(BigDecimal.ONE.movePointRight(places)));
  }

  /** Both sides are made whole first, so that an engine that divides in floats cuts rightly too. */
  private static Expr quotient(Expr dividend, Expr divisor, int scale) {
    if (scale >= LONG_FRACTION) {
      return NumberFunction.DIVIDE.call(dividend, divisor);
    }
    int fraction = Math.max(0, divisor.type().scale());
    Expr wide =
        Expr.Cast.of(
            dividend, SqlType.of(Kind.DECIMAL, Digits.MOST, Math.max(0, dividend.type().scale())));
    Expr whole =
        NumberFunction.TRUNC.call(
            NumberFunction.DIVIDE.call(
                shifted(wide, scale + fraction), shifted(divisor, fraction)));
    return Expr.Cast.of(shifted(whole, -scale), SqlType.of(Kind.DECIMAL, Digits.MOST, scale));
  }
}
