package dev.tenon.compiler.function;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.plan.Comparisons;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Division, remainders and rounding, whose spelling depends on types and constants. */
final class Arithmetic {
  private static final String OR_NULL = "_or_null";

  private Arithmetic() {}

  static @Nullable Expr rule(Site site, String name, List<Expr> args) {
    return switch (name) {
      case "divide_or_null",
          "divide_by_type_or_null",
          "int_divide_or_null",
          "mod_or_null",
          "mod_integers_or_null" ->
          orNull(site, name, args);
      case "sqrt_or_null", "ln_or_null", "log10_or_null" ->
          site.has(name, args) ? null : withinDomain(site, name, args.get(0));
      case "divide_or_zero" ->
          Exprs.when(
              Exprs.and(
                  List.of(isZero(args.get(1)), Exprs.predicate(Operator.IS_NOT_NULL, args.get(0)))),
              Exprs.integer(0),
              site.call("divide_or_null", args));
      case "divide_by_type" -> divideByType(site, args);
      case "int_divide" ->
          Signature.number(args, false).equals(SqlType.BIGINT) && site.has("int_divide_sums", args)
              ? site.entry("int_divide_sums", args)
              : null;
      case "divide_ieee" -> isNotZero(args.get(1)) ? site.call("divide_floats", args) : null;
      case "mod_integers" -> {
        if (!integers(site, args)) {
          throw site.refuse("the source drops the fraction; cast both sides to integers");
        }
        yield site.call("mod", args);
      }
      case "round_floats_to_even", "round_floats_to_even_to" -> roundByType(site, name, args);
      case "round", "floor", "ceil", "trunc" -> args.get(0).type().isInteger() ? args.get(0) : null;
      case "round_to_or_whole" -> {
        Long digits = Constants.integer(args.get(1));
        Expr places =
            digits == null
                ? site.call("greatest", args.get(1), Exprs.integer(0))
                : Exprs.integer(Math.max(0, digits));
        yield site.call("round_to", args.get(0), places);
      }
      case "round_to" -> {
        Long digits = Constants.integer(args.get(1));
        if (digits == null || digits < 0) {
          yield site.entry(site.has("round_to_any", args) ? "round_to_any" : name, args);
        }
        yield args.get(0).type().isInteger()
            ? args.get(0)
            : roundInFloats(site, args.get(0), digits);
      }
      default -> null;
    };
  }

  private static Expr isZero(Expr value) {
    return Exprs.predicate(Operator.EQ, value, Exprs.integer(0));
  }

  private static boolean isNotZero(Expr divisor) {
    BigDecimal value = Constants.number(divisor);
    return value != null && value.signum() != 0;
  }

  private static Expr orNull(Site site, String name, List<Expr> args) {
    if (site.has(name, args)) {
      return site.entry(name, args);
    }
    Expr divisor = args.get(1);
    return site.call(
        name.substring(0, name.length() - OR_NULL.length()),
        args.get(0),
        isNotZero(divisor) ? divisor : site.call("nullif", divisor, Exprs.integer(0)));
  }

  private static Expr withinDomain(Site site, String name, Expr value) {
    Operator test = name.startsWith("sqrt") ? Operator.GE : Operator.GT;
    return site.call(
        name.substring(0, name.length() - OR_NULL.length()),
        Exprs.when(Exprs.predicate(test, value, Exprs.integer(0)), value, null));
  }

  private static Expr divideByType(Site site, List<Expr> args) {
    boolean known = args.stream().noneMatch(arg -> arg.type().isUnknown());
    if (!known && site.has("divide_by_type", args)) {
      return site.entry("divide_by_type", args);
    }
    if (integers(site, args)) {
      return site.call("int_divide", args);
    }
    Expr quotient = site.call("divide", args);
    if (!site.sourceHabit(Habit.DECIMALS).equals("floats")) {
      return quotient;
    }
    List<Expr> terms = args.stream().flatMap(Arithmetic::terms).toList();
    if (terms.stream().anyMatch(Arithmetic::isNeverInteger)) {
      return quotient;
    }
    if (!terms.stream().allMatch(Arithmetic::isIntegerIfWhole)) {
      throw site.refuse(
          "the source drops the fraction if each value read is whole; multiply one side by 1.0");
    }
    List<Expr> whole =
        terms.stream()
            .filter(arg -> !arg.type().isInteger())
            .<Expr>map(arg -> Exprs.predicate(Operator.EQ, arg, site.call("floor", arg)))
            .toList();
    return Exprs.when(Exprs.and(whole), site.call("int_divide", args), quotient);
  }

  /**
   * Looks at the operands of a division before they are spelt. {@code SUM(x) / 2} needs the type of
   * x if only one of the two dialects would keep that sum an integer.
   */
  static void checkResults(Site site, List<Expr> operands) {
    DialectModel source = site.source();
    List<Expr> terms = operands.stream().flatMap(Arithmetic::terms).toList();
    if (source == null
        || terms.stream().anyMatch(term -> term.type().isNumber() && !term.type().isInteger())) {
      return;
    }
    for (Expr term : terms) {
      if (term instanceof Expr.Call call
          && call.function().known()
          && call.type().isUnknown()
          && ResultTypes.keepsIntegers(Phrasebook.of(source), call)
              != ResultTypes.keepsIntegers(site.book(), call)) {
        throw site.needsType(call.args().get(0));
      }
    }
  }

  /** The values that a sum or a product is made of. */
  private static Stream<Expr> terms(Expr value) {
    boolean combines =
        Exprs.is(value, Operator.PLUS)
            || Exprs.is(value, Operator.MINUS)
            || Exprs.is(value, Operator.TIMES);
    return combines
        ? ((Expr.Operation) value).args().stream().flatMap(Arithmetic::terms)
        : Stream.of(value);
  }

  private static boolean isNeverInteger(Expr arg) {
    SqlType type = arg.type();
    return !type.isInteger()
        && (type.kind() != SqlType.Kind.DECIMAL || Constants.number(arg) != null);
  }

  /** An engine with no decimals keeps a DECIMAL column's 5.00 as the integer 5. */
  private static boolean isIntegerIfWhole(Expr arg) {
    if (Exprs.is(arg, Operator.COALESCE) || Exprs.is(arg, Operator.NEGATE)) {
      return ((Expr.Operation) arg).args().stream().allMatch(Arithmetic::isIntegerIfWhole);
    }
    return arg.type().isInteger() || (!isNeverInteger(arg) && Exprs.passedColumn(arg) != null);
  }

  /** Whether all are integers. One that is not decides it; else an unknown type is an error. */
  private static boolean integers(Site site, List<Expr> args) {
    Expr unknown = null;
    for (Expr arg : args) {
      if (arg.type().isUnknown()) {
        unknown = unknown == null ? arg : unknown;
      } else if (!arg.type().isInteger() && arg.type().kind() != SqlType.Kind.NULL) {
        return false;
      }
    }
    if (unknown != null) {
      throw site.needsType(unknown);
    }
    return true;
  }

  private static @Nullable Expr roundByType(Site site, String name, List<Expr> args) {
    SqlType type = args.get(0).type();
    boolean whole = args.size() == 1;
    if (!type.isUnknown() && !type.isFloat()) {
      return site.call(whole ? "round" : "round_to", args);
    }
    if (site.has(name, args)) {
      return null;
    }
    if (type.isUnknown()) {
      throw site.needsType(args.get(0));
    }
    if (whole) {
      return site.call("round_even", args);
    }
    Expr scale = site.call("power", Exprs.integer(10), args.get(1));
    Expr scaled = Constants.operation(Operator.TIMES, args.get(0), scale);
    return site.call("divide_floats", site.call("round_even", scaled), scale);
  }

  /**
   * Rounds a decimal on a target that keeps it as a float, where 1.005 is just under its half. Null
   * if the target's own rounding will do.
   */
  static @Nullable Expr roundInFloats(Site site, Expr value, long digits) {
    int scale = scaleInFloats(site, value.type());
    if (digits <= 0 || scale <= digits) {
      return null;
    }
    Expr unit = Exprs.integer(BigDecimal.TEN.pow((int) digits).longValueExact());
    Expr shifted = Constants.operation(Operator.TIMES, value, unit);
    Expr exact = site.entry("round_to", shifted, Exprs.integer(scale - digits));
    return site.entry("divide", site.entry("round", exact), unit);
  }

  /** A sum or product of decimals, without the error that a target with only floats gives it. */
  static Expr rounded(Site site, Expr value) {
    int scale = scaleInFloats(site, value.type());
    if (scale <= 0) {
      return value;
    }
    Expr.Spelled call = (Expr.Spelled) site.entry("round_to", value, Exprs.integer(scale));
    return site.spelled(call.template(), value.type(), call.args());
  }

  /** The scale of a decimal that the target keeps in a float wide enough for it; else 0. */
  private static int scaleInFloats(Site site, SqlType type) {
    boolean fits = type.kind() == SqlType.Kind.DECIMAL && type.scale() <= Literals.FLOAT_DIGITS;
    return fits && site.book().is(Habit.DECIMALS, "floats") ? type.scale() : 0;
  }

  static Expr spell(Site site, Expr.Operation operation) {
    Operator op = operation.op();
    if (op != Operator.PLUS
        && op != Operator.MINUS
        && op != Operator.TIMES
        && op != Operator.NEGATE) {
      return operation;
    }
    refuseText(site, operation.args());
    List<Expr> numbers =
        Rewriter.map(
            operation.args(),
            arg -> arg.type().kind() == SqlType.Kind.BOOLEAN ? Choices.digit(arg) : arg);
    Expr.Operation ofNumbers = operation.withArgs(numbers);
    boolean mayRound = op != Operator.NEGATE && operation.type().kind() == SqlType.Kind.DECIMAL;
    return mayRound ? fold(site, ofNumbers) : ofNumbers;
  }

  /** Engines read a column of text as different kinds of number, or not at all. */
  static void refuseText(Site site, List<Expr> operands) {
    for (Expr operand : operands) {
      if (operand.type().isText() && !(operand instanceof Expr.Literal)) {
        throw new TenonException(
            ErrorCode.UNSUPPORTED,
            "%s is text, and engines calculate with text differently; write a CAST to the kind of number that it holds"
                .formatted(Comparisons.describe(operand)),
            operand.at().isKnown() ? operand.at() : site.at());
      }
    }
  }

  /** A count as an integer. Some engines would round its fraction, and some cut it. */
  static Expr count(Site site, Expr value) {
    SqlType type = value.type();
    boolean tooWide = type.equals(SqlType.BIGINT) && site.book().is(Habit.COUNTS, "no-bigint");
    if (!type.isNumber() || (type.isInteger() && (!tooWide || Constants.integer(value) != null))) {
      return value;
    }
    if (!tooWide && type.scale() != 0) {
      throw site.refuse("a count in it may have a fraction; cast that to an integer");
    }
    return Casts.plain(site, "cast", value, SqlType.INTEGER);
  }

  /** Works out {@code 0.06 + 0.01} for a target that would do it in floats and miss 0.07. */
  private static Expr fold(Site site, Expr.Operation operation) {
    Operator op = operation.op();
    BigDecimal left = Constants.number(operation.arg(0));
    BigDecimal right = left == null ? null : Constants.number(operation.arg(1));
    if (left == null || right == null || site.book().is(Habit.DECIMALS, "exact")) {
      return rounded(site, operation);
    }
    BigDecimal value =
        op == Operator.TIMES
            ? left.multiply(right)
            : left.add(op == Operator.PLUS ? right : right.negate());
    var digits = new Expr.Literal(value.abs().toPlainString(), SqlType.DECIMAL, operation.at());
    Expr spelled = Literals.spell(site, digits, false);
    return value.signum() < 0 ? Constants.operation(Operator.NEGATE, spelled) : spelled;
  }
}
