package dev.tenon.compiler.function;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.plan.Expr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The kind of number that a call gives in one dialect. It decides whether a later division drops
 * its fraction, and which digits a cast to text writes.
 */
final class ResultTypes {
  /** A number with no fraction that still does not divide as an integer. */
  private static final SqlType WHOLE = SqlType.of(Kind.DECIMAL, -1, 0);

  private ResultTypes() {}

  /**
   * The type of the call's result.
   *
   * @param usual the type that the catalog gives it
   */
  static SqlType of(Phrasebook book, Signature signature, List<Expr> args, SqlType usual) {
    if (!usual.isNumber()) {
      return usual;
    }
    SqlType own = book.resultType(signature.name(), args);
    if (own != null && !(own.kind() == Kind.DECIMAL && usual.kind() == Kind.DECIMAL)) {
      return own.kind() == Kind.DECIMAL && own.scale() == 0 ? WHOLE : own;
    }
    if (usual.kind() != Kind.DECIMAL || book.is(Habit.DECIMALS, "floats")) {
      return usual;
    }
    return switch (signature.name()) {
      case "floor", "ceil", "trunc" -> WHOLE;
      case "round", "round_floats_to_even" -> rounded(book, args.get(0).type(), 0L);
      case "round_to", "round_to_or_whole", "round_floats_to_even_to" ->
          rounded(book, args.get(0).type(), Constants.integer(args.get(1)));
      default ->
          signature.mergesArguments()
                  && book.is(Habit.MIXED_SCALES, "kept")
                  && haveSeveralScales(args)
              ? SqlType.DECIMAL
              : usual;
    };
  }

  /** Whether the call gives an integer if its arguments of unknown type are integers. */
  static boolean keepsIntegers(Phrasebook book, Expr.Call call) {
    Signature signature = Signature.find(call.function().name());
    if (signature == null) {
      return false;
    }
    Expr integer = new Expr.Literal("1", SqlType.BIGINT, call.at());
    List<Expr> args =
        call.args().stream().map(arg -> arg.type().isUnknown() ? integer : arg).toList();
    return of(book, signature, args, signature.resultOf(args)).isInteger();
  }

  private static SqlType rounded(Phrasebook book, SqlType value, @Nullable Long digits) {
    if (digits == null || digits < 0 || digits > Literals.FLOAT_DIGITS) {
      return SqlType.DECIMAL;
    }
    int scale =
        switch (book.habit(Habit.ROUND_SCALE)) {
          case "given" -> digits.intValue();
          case "unchanged" -> digits == 0 ? -1 : value.scale();
          default -> Math.min(digits.intValue(), value.scale());
        };
    return SqlType.of(Kind.DECIMAL, -1, scale);
  }

  static boolean haveSeveralScales(List<Expr> values) {
    return values.stream()
            .map(Expr::type)
            .filter(SqlType::isNumber)
            .map(type -> type.isInteger() ? 0 : type.scale())
            .distinct()
            .count()
        > 1;
  }
}
