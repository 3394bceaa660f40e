package dev.tenon.compiler.files;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.catalog.TextForm;
import dev.tenon.catalog.TextForm.Trait;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Cast;
import dev.tenon.compiler.plan.Expr.Literal;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * Comparisons in which an operand is a cell of a data file. Equality goes by plain spellings, so it
 * is exact for any number of digits, and one odd cell changes no other's fate. Order goes by
 * values.
 */
final class CellComparisons {
  private static final int MICROSECOND_DIGITS = 6;

  private CellComparisons() {}

  /** A comparison, a BETWEEN or an IN list. */
  static Expr of(Operator op, List<FileCell> operands, Span at) {
    FileCell first = operands.get(0);
    if (op == Operator.BETWEEN) {
      return Exprs.and(
          List.of(
              compare(Operator.GE, first, operands.get(1), at),
              compare(Operator.LE, first, operands.get(2), at)));
    }
    if (op != Operator.IN) {
      return compare(op, first, operands.get(1), at);
    }
    List<List<Expr>> pairs = operands.stream().skip(1).map(each -> equatable(first, each)).toList();
    List<Expr> list = new ArrayList<>(List.of(pairs.get(0).get(0)));
    pairs.forEach(pair -> list.add(pair.get(1)));
    return pairs.stream().allMatch(pair -> pair.get(0).equals(list.get(0)))
        ? test(Operator.IN, list, at)
        : Exprs.or(pairs.stream().map(pair -> test(Operator.EQ, pair, at)).toList());
  }

  private static Expr compare(Operator op, FileCell a, FileCell b, Span at) {
    if (op.isSameness()) {
      return test(op, List.of(a.written(), b.written()), at);
    }
    List<Expr> sides =
        op.isOrdering() ? both(a, b, CellComparisons::orderedBeside) : equatable(a, b);
    List<Expr> terms = new ArrayList<>(List.of(test(op, sides, at)));
    for (int side = 0; op == Operator.NULL_SAFE_EQ && side < 2; side++) {
      FileCell cell = side == 0 ? a : b;
      // A cell that can match nothing is not an empty cell either.
      if (cell.has(Trait.ROUNDED_IDS)
          || (cell.type().isText() && !sides.get(side).type().isText())) {
        terms.add(Exprs.or(List.of(Exprs.isNotNull(sides.get(side)), Exprs.isNull(cell.plain()))));
      }
    }
    return Exprs.and(terms);
  }

  private static Expr test(Operator op, List<Expr> args, Span at) {
    return new Operation(op, args, SqlType.BOOLEAN, at);
  }

  /** Two expressions that are equal exactly where the operands are. */
  static List<Expr> equatable(FileCell a, FileCell b) {
    return both(
        a,
        b,
        (cell, other) -> {
          Expr key = keyBeside(cell, other);
          return cell.has(Trait.ROUNDED_IDS)
              ? Exprs.when(Exprs.not(FileCell.like(cell.plain(), "%0_+0")), key, null)
              : key;
        });
  }

  /** Each operand in the form in which it meets the other. */
  private static List<Expr> both(
      FileCell first, FileCell second, BiFunction<FileCell, FileCell, Expr> form) {
    FileCell a = second.holds().isTemporal() ? first.asMoment() : first;
    FileCell b = first.holds().isTemporal() ? second.asMoment() : second;
    if (isOpen(a) || isOpen(b)) {
      return List.of(besideOpen(a, b), besideOpen(b, a));
    }
    refuseClash(a, b);
    refuseClash(b, a);
    return List.of(form.apply(a, b), form.apply(b, a));
  }

  /** Whether the operand's type says nothing, as that of an empty column does. */
  private static boolean isOpen(FileCell cell) {
    return cell.type().isUnknown() || cell.type().kind() == Kind.NULL;
  }

  /** An empty column takes the other side's type, and still reads its own side of the join. */
  private static Expr besideOpen(FileCell cell, FileCell other) {
    if (!cell.isStored() || (!other.isStored() && cell.type().kind() != Kind.NULL)) {
      return cell.value();
    }
    return other.isStored() || isOpen(other) || other.type().isText()
        ? cell.text()
        : Cast.of(cell.text(), other.type());
  }

  private static Expr keyBeside(FileCell first, FileCell second) {
    FileCell cell = byValueIfUneven(first);
    FileCell other = byValueIfUneven(second);
    if (cell.isStored() == other.isStored()) {
      if (!cell.isStored()
          || (cell.type().kind() == Kind.STRUCT && other.type().kind() == Kind.STRUCT)) {
        return cell.value();
      }
      if (!other.type().isText() && cell.type().isText()) {
        cell.certain();
      }
      boolean asText =
          cell.holds().isText()
              || other.holds().isText()
              || (cell.has(Trait.QUOTED) && other.has(Trait.QUOTED) && !cell.holds().isTemporal());
      return asText ? cell.text() : cell.certain();
    }
    FileCell stored = cell.isStored() ? cell : other;
    FileCell given = cell.isStored() ? other : cell;
    SqlType type = given.type();
    if (!type.isText()
        && !stored.type().isText()
        && (!type.isNumber()
            || type.isFloat()
            || TextForm.merged(stored.column(), given.column()).type().precision()
                <= FileCell.MOST_DIGITS)) {
      return orderedBeside(cell, other);
    }
    boolean asNumbers =
        type.isText()
            ? stored.type().isNumber() && (!stored.has(Trait.DRESSED) || given.isNumberInQuotes())
            : type.isNumber() && !type.isFloat();
    if (asNumbers) {
      return cell.isStored() ? cell.certain() : cell.plainNumber();
    }
    if (type.isFloat()
        ? stored.holds().isNumber()
        : type.isTemporal() && stored.holds().isTemporal()) {
      return cell.isStored() ? cell.onlyValues() : cell.value();
    }
    return FileCell.toText(cell.text());
  }

  private static FileCell byValueIfUneven(FileCell cell) {
    return cell.has(Trait.UNEVEN) && !cell.type().isText()
        ? FileCell.computed(cell.value(), cell.source())
        : cell;
  }

  private static Expr orderedBeside(FileCell cell, FileCell other) {
    SqlType type = other.type();
    if (cell.has(Trait.ONE_WIDTH) && (type.isNumber() || other.has(Trait.ONE_WIDTH))) {
      return Cast.of(cell.plain(), SqlType.BIGINT);
    }
    boolean nanoseconds = Math.max(cell.type().precision(), type.precision()) > MICROSECOND_DIGITS;
    if (nanoseconds
        && Stream.of(cell, other)
            .allMatch(
                each -> each.isStored() && each.type().isTemporal() && !each.has(Trait.UNEVEN))) {
      // Few engines hold such times, and ISO 8601 has the same order as text.
      return cell.certain();
    }
    Expr value = cell.ordered();
    if (cell.type().isText()
        && (type.isNumber() || (type.isTemporal() && !(value instanceof Literal)))) {
      cell.certain();
      throw cell.refusal(
          ErrorCode.TYPE_MISMATCH,
          "%s is text, so it cannot be ordered against the %s of %s; write TRY_CAST(%1$s AS %s)"
              .formatted(
                  cell.name(),
                  type.isNumber() ? "numbers" : "dates",
                  other.name(),
                  type.isNumber() ? "DECIMAL(38,9)" : type.kind()));
    }
    if (cell.type().isNumber() && type.isFloat() && cell.form().misfit() != null) {
      throw cell.refusal(
          ErrorCode.TYPE_MISMATCH,
          "%s, which has more digits than %s, a float, can hold; write CAST(%s AS DOUBLE)"
              .formatted(cell.form().misfit(), other.name(), cell.name()));
    }
    return cell.isStored() && cell.type().isNumber() && type.isFloat()
        ? Cast.of(cell.plain(), SqlType.DOUBLE)
        : value;
  }

  /** Refuses values that look comparable and are not. */
  private static void refuseClash(FileCell one, FileCell other) {
    if (one.has(Trait.MOSTLY_TEXT) || other.has(Trait.MOSTLY_TEXT)) {
      return;
    }
    String currency = one.form().currency();
    String theirs = other.form().currency();
    if (currency != null && theirs != null && !currency.equals(theirs)) {
      throw one.refusal(
          ErrorCode.TYPE_MISMATCH,
          "%s has amounts in %s and %s in %s; convert one, or cast one to a number to compare their digits"
              .formatted(one.name(), currency, other.name(), theirs));
    }
    if (one.holds().isNumber() && other.holds().isTemporal()) {
      throw one.refusal(
              ErrorCode.TYPE_MISMATCH,
              "%s holds numbers and %s holds dates; give the first a date_format: excel for a spreadsheet's serial numbers, or one such as yyyyMMdd"
                  .formatted(one.name(), other.name()))
          .fixedBy(Setting.FILE_OPTION.to("date_format"));
    }
    if (one.holds().isTemporal()
        && one.holds().kind() != Kind.TIMESTAMPTZ
        && other.holds().kind() == Kind.TIMESTAMPTZ) {
      throw one.refusal(
          ErrorCode.TYPE_MISMATCH,
          "%s has times with an offset and %s has none; if those are UTC, write CAST(%2$s AS TIMESTAMPTZ)"
              .formatted(other.name(), one.name()));
    }
  }
}
