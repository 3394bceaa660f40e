package dev.tenon.compiler.function.read;

import static dev.tenon.compiler.function.aggregate.AggregateFunction.COUNT_ROWS;
import static dev.tenon.compiler.function.text.TextFunction.CONCAT;
import static dev.tenon.compiler.function.text.TextFunction.RTRIM_CHARS;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.CallFeature;
import dev.tenon.compiler.dialect.CastFeature;
import dev.tenon.compiler.dialect.CastRules;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.dialect.ValueRules;
import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.DialectFunctions;
import dev.tenon.compiler.function.FunctionRegistry;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.plan.DatePart;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.Modifiers;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Function.Kind;
import dev.tenon.compiler.plan.Function.Volatility;
import dev.tenon.compiler.plan.Origin;
import dev.tenon.compiler.syntax.Notation;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the function of the registry that a call in the source dialect means. */
public final class CallResolver {
  /** Each operand that joins a chain copies it, so a longer one is nested. */
  private static final int LONGEST_CHAIN = 64;

  private static final Set<String> TRIMS = Set.of("trim", "ltrim", "rtrim");
  private static final Template COUNT_STAR = Template.parse("COUNT(*)");

  private CallResolver() {}

  /** What the call means. An unknown name gives a call that is not {@link Call#isKnown known}. */
  public static Expr read(DialectModel source, SourceCall call) {
    String name = call.key();
    List<Expr> args = call.args();
    Builtin own = FunctionRegistry.own(name);
    if (own != null) {
      if (!own.definition().takes(args.size())) {
        throw new TenonException(
            ErrorCode.INVALID_QUERY,
            name + (own.definition().arity() == 1 ? " takes one argument" : " takes two arguments"),
            call.at());
      }
      return own.call(null, args).placedAt(call.at());
    }
    Expr paraphrase = Paraphrases.of(source).read(call);
    return paraphrase != null ? paraphrase : spelled(source, call);
  }

  /** The call as the dialect's spellings and synonyms read it. */
  static Expr spelled(DialectModel source, SourceCall call) {
    String name = call.key();
    List<Expr> args = call.args();
    CallPattern.Match match = CallPatterns.of(source).match(name, args);
    // A scalar with an aggregate's clauses is some other function of that name.
    if (match == null
        || (match.function().kind() == Kind.SCALAR && !call.modifiers().equals(Modifiers.NONE))) {
      return unknown(source, call);
    }
    if (args.size() == 2
        && call.notation() == Notation.CALL
        && source.has(CallFeature.TRIM_CHARACTERS_FIRST)
        && TRIMS.contains(name)) {
      match =
          new CallPattern.Match(
              match.function(), null, List.of(args.get(1), args.get(0)), List.of(1, 0));
    }
    if (call.notation() == Notation.INFIX
        && match.function() == CONCAT
        && isShortChain(args.get(0))) {
      List<Expr> chain = new ArrayList<>(((Call) args.get(0)).args());
      chain.addAll(args.subList(1, args.size()));
      return read(source, new SourceCall(name, Notation.INFIX, chain, call.at()));
    }
    Template written =
        match.function() == COUNT_ROWS
            ? COUNT_STAR
            : call.written(name.toUpperCase(Locale.ROOT), match.holes(), match.unit() != null);
    return match.call(new Origin(source, written), call.modifiers(), call.at());
  }

  /** Whether the dialect has a function of that name in FROM that Tenon knows. */
  public static boolean isTable(DialectModel source, String name) {
    return !CallPatterns.of(source).tablesNamed(name).isEmpty();
  }

  /** What a call in FROM means; null if Tenon does not know this form of it. */
  public static @Nullable Call readTable(
      DialectModel source, String name, List<Expr> args, Span at) {
    for (CallPattern pattern : CallPatterns.of(source).tablesNamed(name)) {
      CallPattern.Match match = pattern.fits(args) ? pattern.match(args) : null;
      if (match != null) {
        return (Call)
            match.call(new Origin(source, Template.call(name, args.size())), Modifiers.NONE, at);
      }
    }
    return null;
  }

  /** Whether it is {@code a || b}, which takes one more operand with no brackets. */
  private static boolean isShortChain(Expr expr) {
    return expr instanceof Call call
        && call.is(CONCAT)
        && call.origin() != null
        && !call.origin().written().isTerm()
        && call.args().size() < LONGEST_CHAIN;
  }

  static Expr unknown(DialectModel source, SourceCall call) {
    List<Expr> values = new ArrayList<>();
    List<Integer> holes = new ArrayList<>();
    for (Expr arg : call.args()) {
      holes.add(arg instanceof Expr.Identifier ? SourceCall.IN_TEXT : values.size());
      if (!(arg instanceof Expr.Identifier)) {
        values.add(arg);
      }
    }
    Template written = call.written(call.name(), holes, false);
    if (call.notation() == Notation.INFIX) {
      return Expr.Native.of(
          "the operator " + call.name(), written, values, SqlType.UNKNOWN, call.at());
    }
    Modifiers modifiers = call.modifiers();
    String name = call.key();
    boolean folds =
        modifiers.distinct()
            || modifiers.filter() != null
            || !modifiers.orderBy().isEmpty()
            || kindOf(source, name) == Kind.AGGREGATE;
    Kind kind = folds ? Kind.AGGREGATE : modifiers.over() == null ? Kind.SCALAR : Kind.WINDOW;
    Volatility volatility =
        source.calls().otherVolatile().contains(name)
            ? Volatility.VOLATILE
            : source.calls().otherOrderedAggregates().contains(name)
                ? Volatility.ORDER_DEPENDENT
                : Volatility.STABLE;
    return new Call(
        new Function.Unknown(call.name(), kind, volatility),
        null,
        values,
        modifiers,
        SqlType.UNKNOWN,
        new Origin(source, written),
        call.at());
  }

  /**
   * Whether a bare word at that place is a unit of time, not a column. The arity tells {@code
   * DATEDIFF(day, a, b)} from {@code DATEDIFF(day, a)}, in which day is a column.
   */
  public static boolean takesUnit(
      DialectModel source, String name, int place, String word, int arity) {
    boolean asWord = false;
    boolean asValue = false;
    for (ParaphrasePattern pattern : Paraphrases.of(source).named(name.toLowerCase(Locale.ROOT))) {
      asWord |= pattern.hasWordAt(place, arity);
    }
    for (CallPattern pattern : CallPatterns.of(source).named(name.toLowerCase(Locale.ROOT))) {
      if (pattern.takes(arity)) {
        asWord |= pattern.hasWordAt(place);
        asValue |= !pattern.hasWordAt(place) && !pattern.hasUnit();
      }
    }
    return asWord && (!asValue || (word.length() > 2 && DatePart.of(word) != null));
  }

  /** What a cast to the type, as the source dialect spells it, means. */
  public static Expr readCast(DialectModel source, Expr arg, String type, boolean orNull, Span at) {
    boolean truncates = source.casts().numberToInteger() == CastRules.ToInteger.TRUNCATES;
    SqlType meant = DialectFunctions.of(source).readType(type);
    // Without decimals, a cast to one rounds nothing and leaves an integer an integer.
    if (meant.kind() == SqlType.Kind.DECIMAL
        && source.values().decimals() == ValueRules.Decimals.FLOATS) {
      meant = SqlType.other(meant.toString());
    }
    Expr own = orNull ? null : Conversions.written(source, arg, meant, type, at);
    return own != null
        ? own
        : new Expr.Cast(
            meant.isSortable() ? Subscripts.beforeCast(source, arg) : arg,
            meant,
            orNull,
            truncates,
            type,
            at,
            source);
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
    return new Call(
        RTRIM_CHARS,
        null,
        List.of(text, Exprs.text(" ")),
        Modifiers.NONE,
        SqlType.VARCHAR,
        new Origin(source, asItIs),
        text.at());
  }

  /** A CHAR with its padding, which the source keeps at that place. */
  static Expr withPadding(DialectModel source, Expr text) {
    SqlType type = text.type();
    if (type.kind() != SqlType.Kind.CHAR || type.precision() < 0) {
      return text;
    }
    return new Call(
        TextFunction.RPAD,
        null,
        List.of(text, Exprs.integer(type.precision()), Exprs.text(" ")),
        Modifiers.NONE,
        SqlType.VARCHAR,
        new Origin(source, Template.UNCHANGED),
        text.at());
  }

  /**
   * The boolean that 'true' or 'false' stands for; null if it is none, or the source has digits.
   */
  public static @Nullable Expr truthIn(DialectModel source, Expr constant) {
    String word = Objects.toString(Constants.text(constant), "").toLowerCase(Locale.ROOT);
    if (source.has(CastFeature.SHORT_BOOLEANS)) {
      word =
          switch (word) {
            case "t", "y", "yes", "1" -> "true";
            case "f", "n", "no", "0" -> "false";
            default -> word;
          };
    }
    return (word.equals("true") || word.equals("false"))
            && source.casts().trueAsText() != CastRules.TrueAsText.DIGIT
        ? new Expr.Literal(word, SqlType.BOOLEAN, constant.at())
        : null;
  }

  /**
   * The kind of function that the dialect means by that name; null if it does not know the name.
   */
  public static @Nullable Kind kindOf(DialectModel source, String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    if (source.calls().otherAggregates().contains(lower)
        || source.calls().otherOrderedAggregates().contains(lower)) {
      return Kind.AGGREGATE;
    }
    Kind kind = FunctionRegistry.own(lower) == null ? null : Kind.SCALAR;
    for (ParaphrasePattern pattern : Paraphrases.of(source).named(lower)) {
      kind = kind == Kind.AGGREGATE || pattern.body().isEmpty() ? kind : pattern.body().kind();
    }
    for (CallPattern pattern : CallPatterns.of(source).named(lower)) {
      if (pattern.meaning() != null && kind != Kind.AGGREGATE) {
        kind = pattern.meaning().function().kind();
      }
    }
    return kind;
  }
}
