package dev.tenon.compiler.function.cast;

import static dev.tenon.compiler.function.cast.CastFunction.LITERAL;
import static dev.tenon.compiler.function.cast.CastFunction.SHORT_DECIMAL;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.dialect.ValueFeature;
import dev.tenon.compiler.dialect.ValueRules;
import dev.tenon.compiler.dialect.Workaround;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.Spelling;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Dates, times, bytes, long numbers and NULLs of a type. */
public final class Literals {
  /** A double gives back any decimal of so many digits. */
  public static final int FLOAT_DIGITS = 15;

  private static final int SHORT_SCALE = 9;

  private static final Pattern SPECIAL_FLOAT = Pattern.compile("(?i) *(nan|[+-]?inf(inity)?) *");

  private Literals() {}

  /** Whether every dialect writes it as it is. */
  public static boolean isPlain(Expr.Literal literal) {
    Kind kind = literal.type().kind();
    return literal.value() == null
        ? kind == Kind.NULL || kind == Kind.UNKNOWN
        : kind.compareTo(Kind.VARCHAR) <= 0 && kind != Kind.DECIMAL;
  }

  public static Expr spell(CallRenderer out, Expr.Literal literal, boolean home) {
    SqlType type = literal.type();
    String value = literal.value();
    if (value == null) {
      Expr bare = new Expr.Literal(null, SqlType.NULL, literal.at());
      String name = out.target().has(ValueFeature.TYPED_NULLS) ? Casts.typeName(out, type) : null;
      return name == null ? bare : Casts.written(out, "CAST(", bare, name, type);
    }
    // The source's own keyword may name a type that the plan does not tell apart.
    Template written = literal.written();
    if (home && written != null) {
      return out.fill(written, type, List.of(Exprs.text(value)));
    }
    if (type.kind() == Kind.DECIMAL) {
      return home ? literal : decimal(out, literal, value);
    }
    // Where a time is text, 10:00:00.50 would not equal 10:00:00.5.
    boolean endsInFraction = type.kind() != Kind.TIMESTAMPTZ && value.contains(".");
    String shortest =
        endsInFraction ? StringUtils.stripEnd(StringUtils.stripEnd(value, "0"), ".") : value;
    return typed(out, Exprs.text(shortest), type);
  }

  /** An operand of a comparison, without a type that the other side's column may not have. */
  public static Expr compared(DialectModel target, Expr operand, Expr.Operation comparison) {
    return target.has(Workaround.UNTYPED_TIMESTAMP_CONSTANTS)
            && operand instanceof Expr.Literal constant
            && constant.value() != null
            && comparison.args().stream().allMatch(arg -> arg.type().kind() == Kind.TIMESTAMP)
            && !comparison.args().stream().allMatch(Expr.Literal.class::isInstance)
        ? Expr.Spelled.of(Template.UNCHANGED, operand.type(), Exprs.text(constant.value()))
        : operand;
  }

  static boolean isSpecialFloat(Expr text) {
    return SPECIAL_FLOAT.matcher(Objects.toString(Constants.text(text), "")).matches();
  }

  /** Infinity or NaN, which some engines spell in one way only and some would read as 0. */
  static Expr specialFloat(CallRenderer out, Expr text, SqlType type) {
    String word = Objects.requireNonNull(Constants.text(text)).strip();
    boolean isNan = word.equalsIgnoreCase("nan");
    if (!isNan && out.has(CastFunction.INFINITY)) {
      Expr infinity = out.spell(CastFunction.INFINITY);
      return word.startsWith("-") ? Constants.negate(infinity) : infinity;
    }
    if (out.target().values().isNan() == null) {
      throw out.refuse("it has no such number");
    }
    return Casts.plain(
        out, Exprs.text(isNan ? "NaN" : word.startsWith("-") ? "-Infinity" : "Infinity"), type);
  }

  /** The constant of that type whose text is given. */
  static Expr typed(CallRenderer out, Expr text, SqlType type) {
    Spelling form = out.functions().spelling(LITERAL, type.kind());
    if (form == null) {
      throw out.refuse("a constant of type " + type.kind(), "it has no such type");
    }
    Template template = form.template(1);
    return out.fill(template.asTerm(), type, List.of(text));
  }

  /** A decimal, with its type stated where the target would read the digits as a float. */
  private static Expr decimal(CallRenderer out, Expr.Literal literal, String value) {
    BigDecimal number = Constants.number(literal);
    if (number == null) {
      return literal;
    }
    int whole = number.precision() - number.scale();
    boolean isLong = Math.max(whole, number.stripTrailingZeros().precision()) > FLOAT_DIGITS;
    if (isLong && out.target().values().decimals() == ValueRules.Decimals.FLOATS) {
      throw out.refuse(value, "it would keep only " + FLOAT_DIGITS + " digits");
    }
    boolean isShort = !isLong && number.scale() <= SHORT_SCALE;
    Spelling form =
        isShort
            ? out.functions().spelling(SHORT_DECIMAL, null)
            : out.functions().spelling(LITERAL, Kind.DECIMAL);
    if (form == null) {
      return literal;
    }
    Template template = form.with(Spelling.SCALE, Integer.toString(number.scale())).template(1);
    return out.fill(template.asTerm(), literal.type(), List.of(Exprs.text(number.toPlainString())));
  }
}
