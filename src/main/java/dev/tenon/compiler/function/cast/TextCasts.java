package dev.tenon.compiler.function.cast;

import static dev.tenon.compiler.function.cast.CastFunction.CAST;
import static dev.tenon.compiler.function.text.TextFunction.RTRIM_CHARS;
import static dev.tenon.compiler.function.text.TextFunction.SUBSTRING;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.TextRules;
import dev.tenon.compiler.dialect.ValueFeature;
import dev.tenon.compiler.dialect.ValueRules;
import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.DialectFunctions;
import dev.tenon.compiler.function.ResultTypes;
import dev.tenon.compiler.function.conditional.Choices;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import java.util.ArrayList;
import java.util.List;

/** Conversions to text, which must give the source's characters. */
public final class TextCasts {

  private TextCasts() {}

  static Expr convert(CallRenderer out, Expr arg, SqlType type) {
    SqlType from = arg.type();
    boolean printable = from.isNumber() ? !from.isFloat() : from.kind().compareTo(Kind.DATE) <= 0;
    if ((!printable || from.kind() == Kind.BINARY) && from.kind() != Kind.UUID) {
      throw out.refuse("engines write a value of type " + from.kind() + " as different text");
    }
    Expr text;
    if (from.equals(SqlType.BOOLEAN)) {
      text =
          switch (out.source().casts().trueAsText()) {
            case DIGIT -> Choices.either(arg, Exprs.text("1"), Exprs.text("0"));
            case UPPER -> Choices.either(arg, Exprs.text("TRUE"), Exprs.text("FALSE"));
            case LOWER -> Choices.either(arg, Exprs.text("true"), Exprs.text("false"));
          };
    } else {
      text = printed(out, inOneScale(out, arg));
    }
    DialectModel source = out.writtenIn();
    if (type.precision() < 0
        || source == null
        || DialectFunctions.of(source).type("varchar(n)") == null) {
      return text;
    }
    if (!(from.isText() && from.precision() >= 0 && from.precision() <= type.precision())) {
      text = out.call(SUBSTRING, text, Exprs.integer(1), Exprs.integer(type.precision()));
    }
    boolean pads =
        type.kind() == Kind.CHAR && source.text().besideChar() != TextRules.BesideChar.NONE;
    return pads ? out.call(RTRIM_CHARS, text, Exprs.text(" ")) : text;
  }

  /**
   * Looks at a cast to text or a function of text before its arguments are spelt. A quotient or a
   * rounded value of unknown type may be an integer, a decimal or a float, and each prints its way.
   */
  public static void checkPrinted(DialectModel target, Expr text) {
    List<Expr> args = List.of();
    if (text instanceof Expr.Cast cast) {
      args = List.of(cast.arg());
    } else if (text instanceof Expr.Call call && call.isKnown()) {
      args = call.args();
    }
    for (Expr arg : args) {
      if (arg instanceof Expr.Call call
          && call.type().isUnknown()
          && call.isKnown()
          && Builtin.definitionOf(call).choosesDigits()) {
        throw new CallRenderer(target, text).needsType(call.args().get(0));
      }
    }
  }

  /** The value's text. Some engines drop the zeros at the end of a decimal, and have no entry. */
  private static Expr printed(CallRenderer out, Expr arg) {
    SqlType from = arg.type();
    if (from.kind() == Kind.DECIMAL && from.scale() == 0) {
      return Casts.plain(out, out.retyped(arg, SqlType.BIGINT), SqlType.VARCHAR);
    }
    DialectModel source = out.writtenIn();
    if (source != null && DialectFunctions.of(source).spelling(CAST, Kind.VARCHAR, from) == null) {
      throw out.refuse("the source drops the zeros at the end of a decimal");
    }
    return Casts.plain(out, arg, SqlType.VARCHAR);
  }

  /**
   * A calculated decimal, with the source's digits after its point. {@code COALESCE(price, 0)}
   * prints as 0.00 on some engines and as 0 on others, and each gives a quotient its own length.
   */
  private static Expr inOneScale(CallRenderer out, Expr arg) {
    SqlType type = arg.type();
    if (type.kind() != Kind.DECIMAL || type.precision() >= 0 || arg instanceof Expr.Literal) {
      return arg;
    }
    boolean varies = out.source().has(ValueFeature.MIXED_SCALES) && mixesScales(arg);
    if (type.scale() < 0 || varies) {
      throw out.refuse(
          "engines write this number with different digits; cast it to a DECIMAL(p, s) first");
    }
    boolean inFloats =
        type.scale() == 0 && out.target().values().decimals() == ValueRules.Decimals.FLOATS;
    return Casts.plain(
        out, arg, inFloats ? SqlType.BIGINT : SqlType.of(Kind.DECIMAL, 38, type.scale()));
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
