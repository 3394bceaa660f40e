package dev.tenon.compiler.files;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Cast;
import dev.tenon.compiler.plan.Expr.Literal;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** Comparisons in which an operand is a cell of a data file. */
final class StoredTextComparisons {
  private StoredTextComparisons() {}

  /** A comparison, a BETWEEN or an IN list. */
  static Expr of(Operator op, List<StoredTextCell> operands, Span at) {
    StoredTextCell first = operands.get(0);
    if (op == Operator.BETWEEN) {
      return Exprs.and(
          List.of(
              compare(Operator.GE, first, operands.get(1), at),
              compare(Operator.LE, first, operands.get(2), at)));
    }
    if (op != Operator.IN) {
      return compare(op, first, operands.get(1), at);
    }
    List<List<Expr>> pairs =
        operands.stream().skip(1).map(each -> equatable(first, each, at)).toList();
    List<Expr> list = new ArrayList<>(List.of(pairs.get(0).get(0)));
    pairs.forEach(pair -> list.add(pair.get(1)));
    return pairs.stream().allMatch(pair -> pair.get(0).equals(list.get(0)))
        ? test(Operator.IN, list, at)
        : Exprs.or(pairs.stream().map(pair -> test(Operator.EQ, pair, at)).toList());
  }

  private static Expr compare(Operator op, StoredTextCell a, StoredTextCell b, Span at) {
    if (op.isSameness()) {
      return test(op, List.of(a.text(), b.text()), at);
    }
    if (op.isOrdering()) {
      return test(op, sortable(a, b, at), at);
    }
    Expr compared = test(op, equatable(a, b, at), at);
    boolean readsSomeAsNull =
        (a.type().isText() && (b.type().isTemporal() || b.type().isFloat()))
            || (b.type().isText() && (a.type().isTemporal() || a.type().isFloat()));
    if (op != Operator.NULL_SAFE_EQ || !readsSomeAsNull) {
      return compared;
    }
    // A cell that is no date is not an empty cell either.
    Expr empty = Exprs.flag(Exprs.isNull(a.text()));
    Expr bothOrNeither = test(Operator.EQ, List.of(empty, Exprs.flag(Exprs.isNull(b.text()))), at);
    return Exprs.and(List.of(compared, bothOrNeither));
  }

  private static Expr test(Operator op, List<Expr> args, Span at) {
    return new Operation(op, args, SqlType.BOOLEAN, at);
  }

  /** Two expressions that are equal exactly where the operands are. */
  static List<Expr> equatable(StoredTextCell a, StoredTextCell b, Span at) {
    if (isOpen(a) || isOpen(b) || (!a.isStored() && !b.isStored())) {
      return besideAnything(a, b);
    }
    if (a.type().isText() != b.type().isText()) {
      return a.type().isText() ? swapped(besideText(b, a)) : besideText(a, b);
    }
    if (a.type().isNumber() && b.type().isNumber()) {
      boolean asText = (a.isStored() && b.isStored()) || !a.isReadable() || !b.isReadable();
      return asText && a.hasShortestForm() && b.hasShortestForm()
          ? List.of(shortest(a), shortest(b))
          : sortable(a, b, at);
    }
    boolean valued = isValued(a) && isValued(b);
    return a.isStored() && b.isStored() && !valued
        ? List.of(a.text(), b.text())
        : sortable(a, b, at);
  }

  private static boolean isValued(StoredTextCell cell) {
    return cell.type().isNumber() || cell.type().isTemporal() || cell.type().kind() == Kind.STRUCT;
  }

  /** Whether the operand's type says nothing, as that of an empty column does. */
  private static boolean isOpen(StoredTextCell cell) {
    return cell.type().isUnknown() || cell.type().kind() == Kind.NULL;
  }

  private static List<Expr> besideAnything(StoredTextCell a, StoredTextCell b) {
    return a.isStored() && b.isStored()
        ? List.of(a.text(), b.text())
        : List.of(likeOther(a, b), likeOther(b, a));
  }

  /** An empty column takes the other side's type, and still reads its own side of the join. */
  private static Expr likeOther(StoredTextCell cell, StoredTextCell other) {
    if (!cell.isStored() || cell.type().kind() != Kind.NULL) {
      return cell.value();
    }
    return isOpen(other) || other.type().isText()
        ? cell.text()
        : Cast.of(cell.text(), other.type());
  }

  private static List<Expr> besideText(StoredTextCell typed, StoredTextCell mixed) {
    if (typed.type().isNumber() && typed.hasShortestForm()) {
      return List.of(shortest(typed), shortest(mixed));
    }
    if (typed.type().isNumber()) {
      return typed.type().isFloat()
          ? List.of(typed.value(), plainNumberOrNull(mixed))
          : besideText(StoredTextCell.computed(typed.value(), typed.written()), mixed);
    }
    if (typed.type().isTemporal() && mixed.text() instanceof Literal) {
      return List.of(typed.value(), mixed.text());
    }
    if (typed.type().isTemporal() && mixed.form().dates() != null) {
      return moments(typed, mixed);
    }
    return List.of(StoredTextCell.toText(typed.text()), mixed.text());
  }

  private static Expr shortest(StoredTextCell cell) {
    if (cell.text() instanceof Literal literal && literal.value() != null) {
      String value = literal.value();
      boolean number = cell.type().isNumber() || value.matches("-?(0|[1-9]\\d*)(\\.\\d+)?");
      return Exprs.text(
          number ? new BigDecimal(value).stripTrailingZeros().toPlainString() : value);
    }
    return cell.shortestNumber();
  }

  private static Expr plainNumberOrNull(StoredTextCell mixed) {
    Expr digits = mixed.shortestNumber();
    Expr unsigned = TextFunction.LTRIM_CHARS.call(digits, Exprs.text("-"));
    Expr others = TextFunction.RTRIM_CHARS.call(unsigned, Exprs.text("0123456789."));
    Expr noLeadingZero =
        Exprs.or(
            List.of(
                Exprs.not(StoredTextCell.like(unsigned, "0_%")),
                StoredTextCell.like(unsigned, "0.%")));
    Expr plain = Exprs.and(List.of(StoredTextCell.is(others, ""), noLeadingZero));
    Expr value = new Cast(digits, SqlType.DOUBLE, true, false, "", digits.at(), null);
    return Exprs.when(plain, value, null);
  }

  /** The operands' values, or a refusal where their order is not defined. */
  private static List<Expr> sortable(StoredTextCell a, StoredTextCell b, Span at) {
    if (isOpen(a) || isOpen(b)) {
      return List.of(likeOther(a, b), likeOther(b, a));
    }
    if (a.type().isTemporal() && b.type().isTemporal()) {
      return moments(a, b);
    }
    refuseMismatch(a, b, at);
    refuseMismatch(b, a, at);
    return List.of(numberBeside(a, b), numberBeside(b, a));
  }

  private static Expr numberBeside(StoredTextCell cell, StoredTextCell other) {
    if (!cell.isStored() || !cell.type().isNumber() || !other.type().isFloat()) {
      return cell.value();
    }
    cell.requireCertain();
    if (cell.form().misfit() != null) {
      throw cell.refusal(
          ErrorCode.TYPE_MISMATCH,
          "%s, which has more digits than %s, a float, can hold; write CAST(%s AS DOUBLE)"
              .formatted(cell.form().misfit(), other.name(), cell.name()));
    }
    return cell.numberAs(SqlType.DOUBLE);
  }

  private static void refuseMismatch(StoredTextCell one, StoredTextCell other, Span at) {
    SqlType type = other.type();
    boolean quotedDate = one.text() instanceof Literal && type.isTemporal();
    if (one.type().isText() && (type.isNumber() || type.isTemporal()) && !quotedDate) {
      one.requireCertain();
      String misfit = one.form().misfit();
      String cast = type.isNumber() ? "DECIMAL(38,9)" : type.kind().name();
      throw new TenonException(
          ErrorCode.TYPE_MISMATCH,
          "%s, so it cannot be ordered against the %s of %s; %swrite TRY_CAST(%s AS %s)"
              .formatted(
                  misfit == null ? one.name() + " is text" : misfit,
                  type.isNumber() ? "numbers" : "dates",
                  other.name(),
                  misfit == null ? "" : "correct that cell, or ",
                  one.name(),
                  cast),
          at);
    }
    if (one.type().isNumber() && type.isTemporal()) {
      throw new TenonException(
          ErrorCode.TYPE_MISMATCH,
          "%s holds numbers and %s holds dates; give the first a date_format, such as yyyyMMdd"
              .formatted(one.name(), other.name()),
          at);
    }
  }

  private static List<Expr> moments(StoredTextCell a, StoredTextCell b) {
    a.requireCertain();
    b.requireCertain();
    List<Expr> values = List.of(a.moment(), b.moment());
    boolean firstZoned = values.get(0).type().kind() == Kind.TIMESTAMPTZ;
    if (firstZoned != (values.get(1).type().kind() == Kind.TIMESTAMPTZ)) {
      StoredTextCell unzoned = firstZoned ? b : a;
      throw unzoned.refusal(
          ErrorCode.TYPE_MISMATCH,
          "%s has times with an offset and %s has none; if those are UTC, write CAST(%s AS TIMESTAMPTZ)"
              .formatted((firstZoned ? a : b).name(), unzoned.name(), unzoned.name()));
    }
    return values;
  }

  private static List<Expr> swapped(List<Expr> pair) {
    return List.of(pair.get(1), pair.get(0));
  }
}
