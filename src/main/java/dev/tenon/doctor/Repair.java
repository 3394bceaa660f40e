package dev.tenon.doctor;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.ports.SplitCondition;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Looser forms of a join's condition. Each changes only the equalities between the two sides. */
final class Repair {
  /** Wide enough for any key that a spreadsheet has turned into a number. */
  private static final SqlType NUMBER = SqlType.of(SqlType.Kind.DECIMAL, 38, 9);

  /**
   * The soft hyphen, the zero-width space and joiners, the direction marks and the byte-order mark.
   */
  private static final List<Integer> NO_WIDTH =
      List.of(0xAD, 0x200B, 0x200C, 0x200D, 0x200E, 0x200F, 0x2060, 0xFEFF);

  /** The differences between two texts that can be overlooked, in the order in which they apply. */
  enum Overlook {
    BLANKS,
    CASE,
    LEADING_ZEROS
  }

  private Repair() {}

  static Expr overlooking(Join join, Set<Overlook> differences) {
    return changeEqualities(
        join,
        term -> {
          boolean hasText = term.args().stream().anyMatch(arg -> arg.type().isText());
          boolean fits =
              term.args().stream().allMatch(arg -> arg.type().isText() || isExactNumber(arg));
          return hasText && fits
              ? term.withArgs(term.args().stream().map(arg -> folded(arg, differences)).toList())
              : term;
        });
  }

  private static boolean isExactNumber(Expr value) {
    return value.type().isNumber() && !value.type().isFloat();
  }

  private static Expr folded(Expr key, Set<Overlook> differences) {
    Expr value = unfolded(key);
    Expr text = value.type().isText() ? value : Expr.Cast.of(value, SqlType.VARCHAR);
    if (differences.contains(Overlook.BLANKS) || isFoldedBy(key, TextFunction.IGNORE_BLANKS)) {
      text = TextFunction.IGNORE_BLANKS.call(text);
    }
    if (differences.contains(Overlook.CASE) || isFoldedBy(key, TextFunction.IGNORE_CASE)) {
      text = TextFunction.IGNORE_CASE.call(text);
    }
    return differences.contains(Overlook.LEADING_ZEROS)
        ? TextFunction.LTRIM_CHARS.call(text, Exprs.text("0"))
        : text;
  }

  /**
   * Texts are equal if they look the same: accents are composed, and what has no width is dropped.
   */
  static Expr byLooks(Join join) {
    return changeEqualities(
        join,
        term ->
            term.args().stream().allMatch(arg -> arg.type().isText())
                ? term.withArgs(term.args().stream().map(Repair::visible).toList())
                : term);
  }

  private static Expr visible(Expr key) {
    if (key instanceof Expr.Call call && isFold(call)) {
      return call.withArgs(List.of(visible(call.arg(0))));
    }
    Expr text = key;
    for (int unseen : NO_WIDTH) {
      text =
          TextFunction.REPLACE.call(
              text, TextFunction.CHR.call(Exprs.integer(unseen)), Exprs.text(""));
    }
    return TextFunction.COMPOSE_ACCENTS.call(text);
  }

  /** The key without a match row's {@code ignore}. */
  static Expr unfolded(Expr key) {
    return key instanceof Expr.Call call && isFold(call) ? unfolded(call.args().get(0)) : key;
  }

  private static boolean isFoldedBy(Expr key, TextFunction fold) {
    return key instanceof Expr.Call call
        && isFold(call)
        && (call.is(fold) || isFoldedBy(call.args().get(0), fold));
  }

  private static boolean isFold(Expr.Call call) {
    return call.is(TextFunction.IGNORE_CASE) || call.is(TextFunction.IGNORE_BLANKS);
  }

  /** Text is read as the other side's type, and a timestamp beside a date as a date. */
  static Expr castingToOneType(Join join) {
    return changeEqualities(
        join,
        term -> {
          SqlType left = term.arg(0).type();
          SqlType right = term.arg(1).type();
          return term.withArgs(List.of(cast(term.arg(0), right), cast(term.arg(1), left)));
        });
  }

  private static Expr cast(Expr value, SqlType other) {
    if (value.type().isText() && (other.isNumber() || other.isTemporal())) {
      return tryCast(value, other.isFloat() ? SqlType.DOUBLE : other.isNumber() ? NUMBER : other);
    }
    boolean hasTime = value.type().kind() == SqlType.Kind.TIMESTAMP;
    return hasTime && other.kind() == SqlType.Kind.DATE ? Expr.Cast.of(value, other) : value;
  }

  /** Two texts are equal if they are the same number, or are the same text and no number. */
  static Expr castingTexts(Join join) {
    return changeEqualities(
        join,
        term ->
            term.args().stream().allMatch(arg -> arg.type().isText())
                ? term.withArgs(term.args().stream().map(Repair::numberOrText).toList())
                : term);
  }

  private static Expr numberOrText(Expr text) {
    return Exprs.coalesce(Expr.Cast.of(tryCast(text, NUMBER), SqlType.VARCHAR), text);
  }

  private static Expr tryCast(Expr value, SqlType type) {
    return new Expr.Cast(value, type, true, false, "", value.at());
  }

  static Expr matchingNulls(Join join) {
    return changeEqualities(
        join,
        term -> new Expr.Operation(Operator.NULL_SAFE_EQ, term.args(), term.type(), term.at()));
  }

  /** Whether the term is an equality between a value of each side. */
  static boolean isKeyEquality(Expr term, Join join) {
    List<From> sides = List.of(join.left(), join.right());
    return term instanceof Expr.Operation equality
        && equality.op().isEquality()
        && equality.args().stream().allMatch(arg -> SplitCondition.readsOne(arg, sides))
        && !SplitCondition.readsOne(term, sides);
  }

  private static Expr changeEqualities(Join join, UnaryOperator<Expr.Operation> change) {
    return changeEqualities(Objects.requireNonNull(join.on()), join, change);
  }

  private static Expr changeEqualities(
      Expr condition, Join join, UnaryOperator<Expr.Operation> change) {
    if (Exprs.is(condition, Operator.AND) || Exprs.is(condition, Operator.OR)) {
      Expr.Operation terms = (Expr.Operation) condition;
      return terms.withArgs(
          Rewriter.map(terms.args(), term -> changeEqualities(term, join, change)));
    }
    return isKeyEquality(condition, join) ? change.apply((Expr.Operation) condition) : condition;
  }
}
