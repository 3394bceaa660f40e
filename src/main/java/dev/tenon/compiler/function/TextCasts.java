package dev.tenon.compiler.function;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.Choice;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Conversions to text, which must give the source's characters. */
final class TextCasts {
  private static final Pattern ROUNDS_OR_DIVIDES =
      Pattern.compile("round|floor|ceil|trunc|avg|divide");

  private TextCasts() {}

  static Expr convert(Site site, Expr arg, SqlType type) {
    SqlType from = arg.type();
    boolean printable = from.isNumber() ? !from.isFloat() : from.kind().compareTo(Kind.DATE) <= 0;
    if ((!printable || from.kind() == Kind.BINARY) && from.kind() != Kind.UUID) {
      throw site.refuse("engines write a value of type " + from.kind() + " as different text");
    }
    Expr text;
    if (from.equals(SqlType.BOOLEAN)) {
      List<Expr> words =
          switch (site.sourceHabit(Habit.TRUE_AS_TEXT)) {
            case "digit" -> Written.texts("1", "0");
            case "upper" -> Written.texts("TRUE", "FALSE");
            default -> Written.texts("true", "false");
          };
      text = Choices.either(arg, words.get(0), words.get(1));
    } else {
      text = printed(site, inOneScale(site, arg));
    }
    DialectModel source = site.source();
    if (type.precision() < 0
        || source == null
        || Phrasebook.of(source).type("varchar(n)") == null) {
      return text;
    }
    if (!(from.isText() && from.precision() >= 0 && from.precision() <= type.precision())) {
      text = site.call("substring", text, Exprs.integer(1), Exprs.integer(type.precision()));
    }
    boolean pads =
        type.kind() == Kind.CHAR && source.choice(Choice.BESIDE_CHAR) != Choice.BesideChar.NONE;
    return pads ? site.call("rtrim_chars", text, Exprs.text(" ")) : text;
  }

  /**
   * Looks at a cast to text or a function of text before its arguments are spelt. A quotient or a
   * rounded value of unknown type may be an integer, a decimal or a float, and each prints its way.
   */
  static void checkPrinted(DialectModel target, Expr text) {
    List<Expr> args = List.of();
    if (text instanceof Expr.Cast cast) {
      args = List.of(cast.arg());
    } else if (text instanceof Expr.Call call && call.function().known()) {
      args = call.args();
    }
    for (Expr arg : args) {
      if (arg instanceof Expr.Call call
          && call.type().isUnknown()
          && call.function().known()
          && ROUNDS_OR_DIVIDES.matcher(call.function().name()).lookingAt()) {
        throw new Site(target, text).needsType(call.args().get(0));
      }
    }
  }

  /** The value's text. Some engines drop the zeros at the end of a decimal, and have no entry. */
  private static Expr printed(Site site, Expr arg) {
    SqlType from = arg.type();
    if (from.kind() == Kind.DECIMAL && from.scale() == 0) {
      return Casts.plain(site, "cast", site.retyped(arg, SqlType.BIGINT), SqlType.VARCHAR);
    }
    DialectModel source = site.source();
    if (source != null
        && Phrasebook.of(source).form("cast.varchar", Phrasebook.classOf(from)) == null) {
      throw site.refuse("the source drops the zeros at the end of a decimal");
    }
    return Casts.plain(site, "cast", arg, SqlType.VARCHAR);
  }

  /**
   * A calculated decimal, with the source's digits after its point. {@code COALESCE(price, 0)}
   * prints as 0.00 on some engines and as 0 on others, and each gives a quotient its own length.
   */
  private static Expr inOneScale(Site site, Expr arg) {
    SqlType type = arg.type();
    if (type.kind() != Kind.DECIMAL || type.precision() >= 0 || arg instanceof Expr.Literal) {
      return arg;
    }
    boolean varies = site.sourceHabit(Habit.MIXED_SCALES).equals("kept") && mixesScales(arg);
    if (type.scale() < 0 || varies) {
      throw site.refuse(
          "engines write this number with different digits; cast it to a DECIMAL(p, s) first");
    }
    boolean inFloats = type.scale() == 0 && site.book().is(Habit.DECIMALS, "floats");
    return Casts.plain(
        site, "cast", arg, inFloats ? SqlType.BIGINT : SqlType.of(Kind.DECIMAL, 38, type.scale()));
  }

  private static boolean mixesScales(Expr value) {
    List<Expr> parts = new ArrayList<>();
    boolean chooses = true;
    if (value instanceof Expr.Case choice) {
      choice.branches().forEach(branch -> parts.add(branch.result()));
      if (choice.otherwise() != null) {
        parts.add(choice.otherwise());
      }
    } else if (value instanceof Expr.Operation operation) {
      parts.addAll(operation.args());
      chooses = operation.op() == Operator.COALESCE || operation.op() == Operator.MERGED_KEY;
    }
    return (chooses && ResultTypes.haveSeveralScales(parts))
        || parts.stream().anyMatch(TextCasts::mixesScales);
  }
}
