package dev.tenon.compiler.plan;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.plan.Expr.Literal;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Builds comparisons, and refuses those whose operand types engines would match differently. */
public final class Comparisons {
  /** A month or a day of one digit. */
  private static final Pattern SHORT_PART = Pattern.compile("-(\\d)(?![\\d:])");

  private Comparisons() {}

  public static Expr compare(Operator op, Expr left, Expr right, Span at) {
    Expr first = adapt(left, right.type());
    Expr second = adapt(right, first.type());
    check(first, second, at);
    checkTimeOfDay(op, first, right, second, at);
    checkTimeOfDay(op.mirrored(), second, left, first, at);
    return new Expr.Operation(op, List.of(first, second), SqlType.BOOLEAN, at);
  }

  /** A BETWEEN or an IN list, whose first argument is compared with each of the others. */
  public static Expr compareEach(Operator op, List<Expr> args, Span at) {
    Expr value = adapt(args.get(0), args.get(1).type());
    List<Expr> adapted = new ArrayList<>(args.size());
    adapted.add(value);
    for (Expr arg : args.subList(1, args.size())) {
      Expr other = adapt(arg, value.type());
      check(value, other, at);
      boolean upperBound = op == Operator.BETWEEN && adapted.size() == 2;
      checkTimeOfDay(upperBound ? Operator.LE : Operator.EQ, value, arg, other, at);
      adapted.add(other);
    }
    return new Expr.Operation(op, adapted, SqlType.BOOLEAN, at);
  }

  /** Values of which one is chosen, as in COALESCE, with text beside a date read as a date. */
  public static List<Expr> alike(List<Expr> values) {
    for (Expr value : values) {
      if (value.type().isTemporal()) {
        return Rewriter.map(values, each -> adapt(each, value.type()));
      }
    }
    return values;
  }

  /** Beside a DATE, some engines drop the time of day from text in quotes and others keep it. */
  private static void checkTimeOfDay(Operator op, Expr value, Expr written, Expr read, Span at) {
    if (value.type().kind() == Kind.DATE
        && written.type().isText()
        && read instanceof Literal moment
        && moment.type().kind() == Kind.TIMESTAMP
        && op != Operator.LE
        && op != Operator.GT
        && !String.valueOf(moment.value()).endsWith(" 00:00:00")) {
      throw mismatch(written, value, SqlType.TIMESTAMP, at);
    }
  }

  /** A constant beside a date, a time or a boolean is a value of that type. */
  private static Expr adapt(Expr expr, SqlType other) {
    if (!(expr instanceof Literal literal) || literal.value() == null) {
      return expr;
    }
    if (other.kind() == Kind.BOOLEAN && literal.type().isInteger()) {
      boolean isDigit = literal.value().equals("0") || literal.value().equals("1");
      String truth = Boolean.toString(literal.value().equals("1"));
      return isDigit ? new Literal(truth, SqlType.BOOLEAN, literal.at()) : expr;
    }
    if (!other.isTemporal() || !literal.type().isText()) {
      return expr;
    }
    String iso = SHORT_PART.matcher(literal.value().strip()).replaceAll("-0$1").replace(' ', 'T');
    try {
      if (other.kind() == Kind.TIME) {
        return typed(LocalTime.parse(iso), iso, Kind.TIME, literal);
      }
      if (!iso.contains("T")) {
        return typed(LocalDate.parse(iso), iso, Kind.DATE, literal);
      }
      return other.kind() == Kind.TIMESTAMPTZ
          ? typed(OffsetDateTime.parse(iso), iso, Kind.TIMESTAMPTZ, literal)
          : typed(LocalDateTime.parse(iso), iso, Kind.TIMESTAMP, literal);
    } catch (DateTimeParseException e) {
      // Engines read any other spelling in their own ways.
      return expr;
    }
  }

  private static Expr typed(Object parsed, String iso, Kind kind, Literal literal) {
    boolean hasSeconds = parsed instanceof LocalDate || iso.matches(".*\\d\\d:\\d\\d:\\d\\d.*");
    String value = hasSeconds ? iso : iso.replaceFirst("\\d\\d:\\d\\d", "$0:00");
    return new Literal(
        value.replace('T', ' ').replace("Z", "+00:00"),
        SqlType.of(kind),
        Template.UNCHANGED,
        literal.at());
  }

  /** Refuses two values that cannot be compared in the same way everywhere. */
  public static void check(Expr left, Expr right, Span at) {
    // A file's columns have their own rules, which lowering applies.
    if (left.type().kind() == right.type().kind() || isFromFile(left) || isFromFile(right)) {
      return;
    }
    checkOneWay(left, right, at);
    checkOneWay(right, left, at);
  }

  private static void checkOneWay(Expr one, Expr other, Span at) {
    SqlType a = one.type();
    SqlType b = other.type();
    if (b.kind() == Kind.BOOLEAN && (a.isNumber() || a.isText())) {
      throw mismatch(one, other, b, at);
    }
    if (a.isText() && (b.isNumber() || b.isTemporal())) {
      throw mismatch(one, other, SqlType.of(b.kind(), b.precision(), b.scale()), at);
    }
    if (a.kind() == Kind.BIGINT && b.isFloat() && !isExactAsFloat(one)) {
      throw mismatch(one, other, SqlType.DOUBLE, at);
    }
    if (b.kind() == Kind.TIMESTAMPTZ && (a.kind() == Kind.TIMESTAMP || a.kind() == Kind.DATE)) {
      throw mismatch(one, other, SqlType.of(Kind.TIMESTAMPTZ), at);
    }
    if (a.isNumber() && b.isTemporal()) {
      throw mismatch(one, other, b, at);
    }
  }

  private static boolean isExactAsFloat(Expr integer) {
    return integer instanceof Literal literal
        && (literal.value() == null || literal.value().length() < 16);
  }

  private static boolean isFromFile(Expr expr) {
    Column column = Exprs.passedColumn(expr);
    return column != null && column.form() != null;
  }

  private static TenonException mismatch(Expr toCast, Expr other, SqlType as, Span at) {
    return new TenonException(
        ErrorCode.TYPE_MISMATCH,
        "%s is %s and %s is %s, which engines compare differently; write CAST(%s AS %s)"
            .formatted(
                describe(toCast),
                toCast.type(),
                describe(other),
                other.type(),
                describe(toCast),
                as),
        at);
  }

  /** The expression as a message shows it. */
  public static String describe(Expr expr) {
    if (expr instanceof Expr.ColumnRef ref) {
      return ref.range().alias() + "." + ref.column().name();
    }
    if (expr instanceof Expr.LooseColumn loose) {
      return loose.name().text();
    }
    boolean isPath = expr instanceof Expr.Call call && call.function().isPath();
    return expr.at().excerpt(isPath ? describePath((Expr.Call) expr) : "the value");
  }

  private static String describePath(Expr.Call path) {
    StringBuilder text = new StringBuilder(describe(path.arg(0)));
    for (Expr step : path.args().subList(1, path.args().size())) {
      String name = PathStep.of((Literal) step).text();
      text.append(step.type().isText() ? "." + name : "[" + name + "]");
    }
    return text.toString();
  }
}
