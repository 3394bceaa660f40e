package dev.tenon.compiler.function;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.Flag;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Dates, times, bytes, long numbers and NULLs of a type. */
final class Literals {
  /** A double gives back any decimal of so many digits. */
  static final int FLOAT_DIGITS = 15;

  private static final int SHORT_SCALE = 9;

  private Literals() {}

  /** Whether every dialect writes it as it is. */
  static boolean isPlain(Expr.Literal literal) {
    Kind kind = literal.type().kind();
    return literal.value() == null
        ? kind == Kind.NULL || kind == Kind.UNKNOWN
        : kind.compareTo(Kind.VARCHAR) <= 0 && kind != Kind.DECIMAL;
  }

  static Expr spell(Site site, Expr.Literal literal, boolean home) {
    SqlType type = literal.type();
    String value = literal.value();
    if (value == null) {
      Expr bare = new Expr.Literal(null, SqlType.NULL, literal.at());
      String name = site.target().has(Flag.TYPED_NULLS) ? Casts.typeName(site, type) : null;
      return name == null ? bare : Casts.written(site, "CAST(", bare, name, type);
    }
    // The source's own keyword may name a type that the plan does not tell apart.
    String keyword = home && type.kind() != Kind.BINARY ? keywordOf(literal) : null;
    if (keyword != null) {
      return site.spelled(
          Template.around(List.of(keyword, ""), true), type, List.of(Exprs.text(value)));
    }
    if (type.kind() == Kind.DECIMAL) {
      return home ? literal : decimal(site, literal, value);
    }
    // Where a time is text, 10:00:00.50 would not equal 10:00:00.5.
    boolean endsInFraction = type.kind() != Kind.TIMESTAMPTZ && value.contains(".");
    String shortest =
        endsInFraction ? StringUtils.stripEnd(StringUtils.stripEnd(value, "0"), ".") : value;
    return typed(site, Exprs.text(shortest), type);
  }

  /** The words before the constant's quote; null if the source did not write it in quotes. */
  private static @Nullable String keywordOf(Expr.Literal literal) {
    String text = literal.at().text();
    int quote = StringUtils.indexOfAny(text, "'\"");
    if (quote <= 0) {
      return quote == 0 && literal.type().isTemporal() ? "" : null;
    }
    String words = text.substring(0, quote).strip();
    return Written.isWords(words) ? words.toUpperCase(Locale.ROOT) + " " : null;
  }

  /** The constant of that type whose text is given. */
  static Expr typed(Site site, Expr text, SqlType type) {
    Form form = site.book().form("literal." + Phrasebook.word(type.kind()), "");
    if (form == null) {
      throw site.refuse("a constant of type " + type.kind(), "it has no such type");
    }
    Template template = form.template(1);
    return site.spelled(Form.asTerm(template), type, List.of(text));
  }

  /** A decimal, with its type stated where the target would read the digits as a float. */
  private static Expr decimal(Site site, Expr.Literal literal, String value) {
    BigDecimal number = Constants.number(literal);
    if (number == null) {
      return literal;
    }
    int whole = number.precision() - number.scale();
    boolean isLong = Math.max(whole, number.stripTrailingZeros().precision()) > FLOAT_DIGITS;
    if (isLong && site.book().is(Habit.DECIMALS, "floats")) {
      throw site.refuse(value, "it would keep only " + FLOAT_DIGITS + " digits");
    }
    boolean isShort = !isLong && number.scale() <= SHORT_SCALE;
    Form form = site.book().form(isShort ? "short_decimal" : "literal.decimal", "");
    if (form == null) {
      return literal;
    }
    Template template = form.with("{scale}", Integer.toString(number.scale())).template(1);
    return site.spelled(
        Form.asTerm(template), literal.type(), List.of(Exprs.text(number.toPlainString())));
  }
}
