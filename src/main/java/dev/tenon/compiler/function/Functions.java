package dev.tenon.compiler.function;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.plan.Comparisons;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Modifiers;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Function.Kind;
import dev.tenon.compiler.plan.Function.TextUse;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Settles what a call means. */
public final class Functions {
  /** Starts the name of a form that only its own dialect has; the rest says what it is. */
  static final String HOME_ONLY = "home only: ";

  /** Each operand that joins a chain copies it, so a longer one is nested. */
  private static final int LONGEST_CHAIN = 64;

  private Functions() {}

  /**
   * A call of the catalog's function of that name, such as {@code count}, {@code row_number} or,
   * with a unit, {@code date_add.month}.
   */
  public static Expr.Call call(String name, Expr... args) {
    Signature signature =
        Signature.of(name.equals("count") && args.length == 0 ? "count_rows" : name);
    if (!signature.takes(args.length)) {
      throw new IllegalArgumentException(name + " does not take " + args.length + " arguments");
    }
    boolean stable = !signature.traits().contains("volatile");
    return new Expr.Call(
        new Function(name, signature.kind(), true, stable, signature.textUse()),
        List.of(args),
        Modifiers.NONE,
        resultOf(name, signature, List.of(args)),
        args.length == 0 ? Span.NONE : args[0].at());
  }

  /**
   * What a call written in the source dialect means. An unknown name gives a call that is not
   * {@code known}.
   *
   * @param name as written, in any case. Special syntax has these names: the operators {@code + - *
   *     / % || div -> ->>} and the like by their symbol; {@code like} and {@code ilike} (value,
   *     pattern[, escape]); {@code rlike}; {@code extract} (unit, value); {@code substring}; {@code
   *     position} (needle, text); {@code trim}, {@code ltrim} and {@code rtrim} (text[,
   *     characters]); {@code interval} (amount[, unit]); {@code []} (value, index); {@code .}
   *     (value, field as text); {@code :} (value, path as text); {@code array}; and {@code
   *     current_date} and its kin with no arguments. A unit is a text literal.
   */
  public static Expr read(
      DialectModel source, String name, List<Expr> args, Modifiers modifiers, Span at) {
    String lower = name.toLowerCase(Locale.ROOT);
    Expr special = args.isEmpty() ? null : readSpecial(source, lower, args, at);
    if (special != null) {
      return special;
    }
    if (lower.equals("ignore_case") || lower.equals("ignore_blanks")) {
      if (args.size() != 1) {
        throw new TenonException(ErrorCode.INVALID_QUERY, lower + " takes one argument", at);
      }
      return typed(source, lower, null, args, Modifiers.NONE, at);
    }
    CallPattern.Match match = Readings.of(source).match(lower, args);
    if (match == null || !accepts(Signature.of(match.function()), modifiers)) {
      return unknown(source, name, args, modifiers, at);
    }
    if (Written.isTrimWithComma(lower, args)
        && Phrasebook.of(source).is(Habit.TRIM_ARGUMENTS, "characters-first")) {
      match =
          new CallPattern.Match(match.function(), List.of(args.get(1), args.get(0)), List.of(1, 0));
    }
    String function = match.function();
    boolean takesInterval = Signature.unit(function) != null;
    Template written =
        Written.call(name.toUpperCase(Locale.ROOT), args, match.holes(), takesInterval, at);
    if (lower.equals("||") && isShortChain(args.get(0))) {
      List<Expr> chain = new ArrayList<>(((Expr.Call) args.get(0)).args());
      chain.addAll(args.subList(1, args.size()));
      return read(source, name, chain, modifiers, at);
    }
    if (lower.equals("array")) {
      written = Written.array(args.size(), at);
    }
    if (function.equals("substring") || function.equals("substring_from")) {
      function = Substrings.staysInText(match.args()) ? function : function + "_any";
    }
    List<Expr> values =
        Signature.of(function).choosesAnArgument() ? Comparisons.alike(match.args()) : match.args();
    return typed(source, function, written, values, modifiers, at);
  }

  /** Whether it is {@code a || b}, which takes one more operand with no brackets. */
  private static boolean isShortChain(Expr expr) {
    return expr instanceof Expr.Call call
        && call.function().name().equals("concat")
        && call.function().written() != null
        && !call.function().written().isTerm()
        && call.args().size() < LONGEST_CHAIN;
  }

  private static @Nullable Expr readSpecial(
      DialectModel source, String name, List<Expr> args, Span at) {
    return switch (name) {
      case "+" -> Operators.read(source, Operator.PLUS, args, at);
      case "-" -> Operators.read(source, Operator.MINUS, args, at);
      case "*" -> Operators.read(source, Operator.TIMES, args, at);
      case "interval" -> args.size() > 2 ? null : Intervals.read(source, args, at);
      case "coalesce" -> {
        List<Expr> values = Comparisons.alike(args);
        SqlType type = Exprs.coalesce(values.toArray(Expr[]::new)).type();
        yield args.size() == 1
            ? args.get(0)
            : new Expr.Operation(Operator.COALESCE, values, type, at);
      }
      default -> Nested.read(source, name, args, at);
    };
  }

  /** A scalar with an aggregate's clauses is some other function of that name. */
  private static boolean accepts(Signature signature, Modifiers modifiers) {
    return signature.kind() != Kind.SCALAR || modifiers.equals(Modifiers.NONE);
  }

  private static SqlType resultOf(String name, Signature signature, List<Expr> args) {
    SqlType type = signature.resultOf(args);
    Unit unit = Signature.unit(name);
    boolean addsTime = unit != null && unit.isWithinDay() && signature.arity() == 2;
    if (unit != null && type.isText()) {
      return SqlType.UNKNOWN;
    }
    if (type.isUnknown() && name.startsWith("timestamp_")) {
      return SqlType.TIMESTAMP;
    }
    return addsTime && type.equals(SqlType.DATE) ? SqlType.TIMESTAMP : type;
  }

  /** A call of a catalog function, with the type that the catalog gives it. */
  static Expr typed(
      DialectModel source,
      String name,
      @Nullable Template written,
      List<Expr> args,
      Modifiers modifiers,
      Span at) {
    Signature signature = Signature.of(name);
    SqlType type =
        ResultTypes.of(Phrasebook.of(source), signature, args, resultOf(name, signature, args));
    var function =
        new Function(
            name.equals("count_rows") ? "count" : name,
            signature.kind(),
            true,
            signature.isStable(modifiers),
            signature.textUse(),
            source,
            written);
    return new Expr.Call(function, args, modifiers, type, at);
  }

  static Expr known(
      DialectModel source, String name, Template written, List<Expr> args, SqlType type, Span at) {
    var function = new Function(name, Kind.SCALAR, true, true, TextUse.NONE, source, written);
    return new Expr.Call(function, args, Modifiers.NONE, type, at);
  }

  /** A form that is not a call by name, and that no other dialect can be given. */
  static Expr homeOnly(
      DialectModel source, String what, Template written, List<Expr> args, SqlType type, Span at) {
    var function =
        new Function(HOME_ONLY + what, Kind.SCALAR, false, true, TextUse.NONE, source, written);
    return new Expr.Call(function, args, Modifiers.NONE, type, at);
  }

  static Expr unknown(
      DialectModel source, String name, List<Expr> args, Modifiers modifiers, Span at) {
    String lower = name.toLowerCase(Locale.ROOT);
    List<Expr> values = new ArrayList<>(args.size());
    List<Integer> holes = new ArrayList<>(args.size());
    for (Expr arg : args) {
      boolean isPart = holes.isEmpty() && lower.equals("extract") && isPart(arg);
      boolean isWord = isPart || Written.isBareWord(arg);
      holes.add(isWord ? -1 : values.size());
      if (!isWord) {
        values.add(arg);
      }
    }
    Template written =
        lower.equals("array")
            ? Written.array(args.size(), at)
            : Written.call(name, args, holes, false, at);
    boolean ordered = !modifiers.orderBy().isEmpty();
    boolean picks = Signature.isListed("picks", lower);
    boolean folds =
        modifiers.distinct()
            || modifiers.filter() != null
            || ordered
            || Boolean.TRUE.equals(isAggregate(source, lower));
    ordered |= modifiers.over() != null && !modifiers.over().orderBy().isEmpty();
    boolean stable = !Signature.isListed("volatile", lower) && (ordered || !picks);
    Kind kind = folds ? Kind.AGGREGATE : modifiers.over() == null ? Kind.SCALAR : Kind.WINDOW;
    String shown = Written.isOperator(name, args, at) ? HOME_ONLY + "the operator " + name : name;
    var function = new Function(shown, kind, false, stable, TextUse.NONE, source, written);
    return new Expr.Call(function, values, modifiers, SqlType.UNKNOWN, at);
  }

  private static boolean isPart(Expr arg) {
    String word = Constants.text(arg);
    return word != null && Written.isWords(word);
  }

  /** Whether a bare word at that place among the arguments is a unit of time, not a column. */
  public static boolean takesUnit(DialectModel source, String name, int place, String word) {
    return takesUnit(source, name, place, word, -1);
  }

  /**
   * As the other {@code takesUnit}, for a call with {@code arity} arguments. That tells {@code
   * DATEDIFF(day, a, b)} from {@code DATEDIFF(day, a)}, in which day is a column.
   */
  public static boolean takesUnit(
      DialectModel source, String name, int place, String word, int arity) {
    boolean asWord = false;
    boolean asValue = false;
    for (CallPattern pattern : Readings.of(source).named(name.toLowerCase(Locale.ROOT))) {
      if (arity < 0 ? place < pattern.parts().size() : pattern.takes(arity)) {
        asWord |= pattern.hasWordAt(place);
        asValue |= !pattern.hasWordAt(place) && !pattern.hasUnit();
      }
    }
    return asWord && (!asValue || (word.length() > 2 && Unit.of(word) != null));
  }

  /** What a cast to the type, as the source dialect spells it, means. */
  public static Expr readCast(DialectModel source, Expr arg, String type, boolean orNull, Span at) {
    Phrasebook book = Phrasebook.of(source);
    boolean truncates = book.is(Habit.NUMBER_TO_INTEGER, "truncates");
    SqlType meant = book.readType(type);
    // Without decimals, a cast to one rounds nothing and leaves an integer an integer.
    if (meant.kind() == SqlType.Kind.DECIMAL && book.is(Habit.DECIMALS, "floats")) {
      meant = SqlType.other(meant.toString());
    }
    return new Expr.Cast(
        Nested.beforeCast(source, arg), meant, orNull, truncates, type, at, source);
  }

  /**
   * Text whose trailing blanks the source ignores at that place, though it writes nothing for it.
   */
  public static Expr withoutTrailingBlanks(DialectModel source, Expr text) {
    Template asItIs =
        new Template(
            List.of("", ""),
            List.of(0),
            text instanceof Expr.ColumnRef || text instanceof Expr.Literal);
    return known(
        source, "rtrim_chars", asItIs, List.of(text, Exprs.text(" ")), SqlType.VARCHAR, text.at());
  }

  /**
   * The boolean that 'true' or 'false' stands for; null if it is none, or the source has digits.
   */
  public static @Nullable Expr truthIn(DialectModel source, Expr constant) {
    String word = Objects.toString(Constants.text(constant), "").toLowerCase(Locale.ROOT);
    return (word.equals("true") || word.equals("false"))
            && !Phrasebook.of(source).is(Habit.TRUE_AS_TEXT, "digit")
        ? new Expr.Literal(word, SqlType.BOOLEAN, constant.at())
        : null;
  }

  /** Whether the dialect reads that name as an aggregate; null if it does not know the name. */
  public static @Nullable Boolean isAggregate(DialectModel source, String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    Boolean known = null;
    for (CallPattern pattern : Readings.of(source).named(lower)) {
      if (!pattern.function().isEmpty()) {
        if (Signature.of(pattern.function()).kind() == Kind.AGGREGATE) {
          return true;
        }
        known = false;
      }
    }
    if (Signature.isListed("aggregates", lower) || Signature.isListed("picks", lower)) {
      return true;
    }
    return List.of("coalesce", "ignore_case", "ignore_blanks").contains(lower)
        ? Boolean.FALSE
        : known;
  }
}
