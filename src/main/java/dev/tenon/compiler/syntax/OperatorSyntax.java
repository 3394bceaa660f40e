package dev.tenon.compiler.syntax;

import dev.tenon.compiler.dialect.SyntaxFeature;
import dev.tenon.compiler.dialect.SyntaxRules;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.syntax.Term.ConstantKind;
import dev.tenon.compiler.syntax.Term.Test;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.EnumUtils;
import org.jspecify.annotations.Nullable;

/** How tightly each operator binds in the source dialect, and the term that it makes. */
final class OperatorSyntax {
  static final int OR = 1;
  static final int XOR = 2;
  static final int AND = 3;
  static final int NOT = 4;
  private static final int IS = 5;
  private static final int EQUALS = 6;
  private static final int LESS = 7;
  private static final int IN = 8;

  /** Any operator with no level of its own. The ranked bit operators take the next three. */
  static final int SYMBOL = 9;

  private static final int PLUS = 13;
  private static final int TIMES = 14;
  private static final int FIRST = 15;
  private static final int COLLATE = 16;
  static final int PREFIX = 17;

  /** A longer operand is not written once for each pattern, so that nesting cannot multiply it. */
  private static final int LONGEST_REPEATED = 200;

  private final ParserBase parser;

  OperatorSyntax(ParserBase parser) {
    this.parser = parser;
  }

  /** The level of the operator that the token starts, or 0. */
  int level(Token token) {
    return switch (token.kind) {
      case SqlGrammarConstants.OR -> OR;
      case SqlGrammarConstants.AND -> AND;
      case SqlGrammarConstants.OPERATOR ->
          level(token.keyword == 0 ? token.image : TokenCursor.upper(token));
      case SqlGrammarConstants.STAR -> TIMES;
      case SqlGrammarConstants.IS, SqlGrammarConstants.NULL_TEST ->
          pick(SyntaxFeature.RANKED_PREDICATES, IS, EQUALS);
      case SqlGrammarConstants.IN,
          SqlGrammarConstants.BETWEEN,
          SqlGrammarConstants.MATCH_WORD,
          SqlGrammarConstants.INFIX_NOT ->
          pick(SyntaxFeature.RANKED_PREDICATES, IN, EQUALS);
      case SqlGrammarConstants.COLLATE, SqlGrammarConstants.AT -> COLLATE;
      default -> 0;
    };
  }

  private int level(String symbol) {
    return switch (symbol) {
      case "=", "==", "<>", "!=", "<=>" -> EQUALS;
      case "<", "<=", ">", ">=" -> pick(SyntaxFeature.IS_COMPARES_VALUES, LESS, EQUALS);
      case "+", "-" -> PLUS;
      case "/", "%", "//", "DIV", "MOD" -> TIMES;
      case "XOR" -> XOR;
      case "||" -> pipes();
      case "&&" -> pipesAreOr() ? AND : SYMBOL;
      case "^", "**" ->
          pick(
              SyntaxFeature.CARET_BINDS_FIRST,
              FIRST,
              pick(SyntaxFeature.RANKED_BIT_OPERATORS, SYMBOL + 1, SYMBOL));
      case "&" -> pick(SyntaxFeature.RANKED_BIT_OPERATORS, SYMBOL + 2, SYMBOL);
      case "<<", ">>" -> pick(SyntaxFeature.RANKED_BIT_OPERATORS, SYMBOL + 3, SYMBOL);
      case "->", "->>" -> pick(SyntaxFeature.SYMBOL_OPERATORS, SYMBOL, FIRST);
      case "!" -> 0;
      default -> SYMBOL;
    };
  }

  private int pipes() {
    return switch (parser.dialect.syntax().pipes()) {
      case CONCAT -> SYMBOL;
      case CONCAT_AS_PLUS -> PLUS;
      case CONCAT_AS_TIMES -> TIMES;
      case CONCAT_FIRST -> FIRST;
      case OR -> OR;
    };
  }

  private boolean pipesAreOr() {
    return parser.dialect.syntax().pipes() == SyntaxRules.Pipes.OR;
  }

  private int pick(SyntaxFeature feature, int ifSo, int otherwise) {
    return parser.reads(feature) ? ifSo : otherwise;
  }

  private static @Nullable Test comparison(String symbol) {
    return switch (symbol) {
      case "=", "==" -> Test.EQ;
      case "<>", "!=" -> Test.NE;
      case "<" -> Test.LT;
      case "<=" -> Test.LE;
      case ">" -> Test.GT;
      case ">=" -> Test.GE;
      case "<=>" -> Test.NOT_DISTINCT;
      default -> null;
    };
  }

  Term prefix(Token operator, Term operand) throws ParseException {
    Span at = parser.from(operator.start);
    return switch (operator.image) {
      // As a whole key of ORDER BY, +x is an expression, where x may be an alias or a position.
      case "+" -> new Term.Arithmetic(Operator.PLUS, List.of(operand), at);
      case "-" ->
          operand instanceof Term.Constant number
                  && number.kind() == ConstantKind.NUMBER
                  && !number.value().startsWith("-")
              ? new Term.Constant(ConstantKind.NUMBER, "-" + number.value(), at)
              : new Term.Arithmetic(Operator.MINUS, List.of(operand), at);
      case "~" -> new Term.Native("the operator ~", List.of(operand), false, at);
      case "#" -> new Term.Native("a column by its position", List.of(), true, at);
      case "!" ->
          pipesAreOr()
              ? parser.test(Test.NOT, operator.start, operand)
              : looseNot(operator, operand);
      default -> throw new ParseException("expected an expression", operator);
    };
  }

  /** Elsewhere ! binds as NOT does, which is the same unless a tighter operator follows. */
  private Term looseNot(Token operator, Term operand) {
    if (level(parser.next()) > NOT) {
      parser.gap("the operator !", operator.start);
    }
    return parser.test(Test.NOT, operator.start, operand);
  }

  Term infix(Token operator, Term left, Term right, int start) {
    Test test = comparison(operator.image);
    List<Term> args = List.of(left, right);
    Span at = parser.from(start);
    if (test != null) {
      return new Term.Predicate(test, args, at);
    }
    String name = operator.image.toLowerCase(Locale.ROOT);
    return switch (name) {
      case "+" -> new Term.Arithmetic(Operator.PLUS, args, at);
      case "-" -> new Term.Arithmetic(Operator.MINUS, args, at);
      case "*" -> new Term.Arithmetic(Operator.TIMES, args, at);
      case "mod" -> new Term.Operation("%", Notation.INFIX, args, at);
      case "xor" -> new Term.Native("XOR", args, false, at);
      case "~~" -> new Term.Operation("like", Notation.INFIX, args, at);
      case "~~*" -> new Term.Operation("ilike", Notation.INFIX, args, at);
      case "!~~" ->
          parser.test(Test.NOT, start, new Term.Operation("like", Notation.INFIX, args, at));
      case "!~~*" ->
          parser.test(Test.NOT, start, new Term.Operation("ilike", Notation.INFIX, args, at));
      default -> new Term.Operation(name, Notation.INFIX, args, at);
    };
  }

  Term quantified(Token operator, boolean all, Term left, Term right, int start) {
    Test test = comparison(operator.image);
    return test == null
        ? new Term.Native("ANY or ALL", List.of(left, right), false, parser.from(start))
        : new Term.Quantified(test, all, left, right, parser.from(start));
  }

  /** IN before a bracket. */
  Term in(Term left, Term list, int start) {
    if (list instanceof Term.Subquery) {
      return new Term.Quantified(Test.EQ, false, left, list, parser.from(start));
    }
    List<Term> args = new ArrayList<>();
    args.add(left);
    // In (a, b) IN ((1, 2)) the list has one row, whose own brackets end before the list's.
    if (list instanceof Term.Row row && row.at().end() == parser.from(start).end()) {
      args.addAll(row.fields());
    } else {
      args.add(list);
    }
    return new Term.Predicate(Test.IN, args, parser.from(start));
  }

  /** IN before an array, such as {@code IN UNNEST(x)}, with any NOT. */
  Term inValue(Term left, Term right, boolean not, int start) throws ParseException {
    if (right instanceof Term.Constant) {
      throw new ParseException("IN needs a list; put it in brackets", parser.last());
    }
    if (right instanceof Term.Call call
        && call.name().equalsIgnoreCase("unnest")
        && call.args().size() == 1) {
      return new Term.Quantified(
          not ? Test.NE : Test.EQ, not, left, call.args().get(0), parser.from(start));
    }
    parser.gap("IN without brackets", start);
    return left;
  }

  /**
   * {@code LIKE ANY} or {@code LIKE ALL} with its patterns, as a test for each if they are
   * constants.
   */
  Term matchEach(
      Token word,
      boolean all,
      boolean not,
      Term left,
      Term list,
      @Nullable Term escape,
      int start) {
    List<Term> patterns =
        list instanceof Term.Row row
            ? row.fields()
            : list instanceof Term.Operation array && array.notation().isArray()
                ? array.args()
                : List.of(list);
    if (patterns.isEmpty()
        || left.at().length() > LONGEST_REPEATED
        || !patterns.stream()
            .allMatch(
                each ->
                    each instanceof Term.Constant constant
                        && constant.kind() == ConstantKind.STRING)) {
      return match(word, true, left, list, escape, start);
    }
    List<Term> tests = new ArrayList<>();
    for (Term pattern : patterns) {
      Term test = match(word, false, left, pattern, escape, start);
      if (test instanceof Term.Native) {
        return match(word, true, left, list, escape, start);
      }
      tests.add(not ? parser.test(Test.NOT, start, test) : test);
    }
    return tests.size() == 1
        ? tests.get(0)
        : new Term.Predicate(all ? Test.AND : Test.OR, tests, parser.from(start));
  }

  /** LIKE or one of its kin. A native one includes any NOT. */
  Term match(
      Token word, boolean isNative, Term left, Term pattern, @Nullable Term escape, int start) {
    String name = word.image.toLowerCase(Locale.ROOT);
    List<Term> args = new ArrayList<>(List.of(left));
    args.addAll(isNative && pattern instanceof Term.Row row ? row.fields() : List.of(pattern));
    if (escape != null) {
      args.add(escape);
    }
    if (isNative || name.equals("glob") || name.equals("similar")) {
      return new Term.Native(
          "this form of " + TokenCursor.upper(word), args, false, parser.from(start));
    }
    return new Term.Operation(
        name.equals("regexp") ? "rlike" : name, Notation.INFIX, args, parser.from(start));
  }

  Term field(Term record, Word field, int start) {
    return new Term.Field(record, field, parser.from(start));
  }

  Term index(List<Term> holes, boolean slice, int start) throws ParseException {
    if (slice) {
      return new Term.Native("a slice", holes, true, parser.from(start));
    }
    if (holes.size() != 2) {
      throw new ParseException(
          "an index is one expression; check for a missing operator", parser.last());
    }
    Term.Subscript word =
        holes.get(1) instanceof Term.Call call && call.args().size() == 1
            ? EnumUtils.getEnumIgnoreCase(Term.Subscript.class, call.name(), Term.Subscript.PLAIN)
            : Term.Subscript.PLAIN;
    Term index =
        word == Term.Subscript.PLAIN ? holes.get(1) : ((Term.Call) holes.get(1)).args().get(0);
    return new Term.Index(holes.get(0), word, index, parser.from(start));
  }

  Term jsonPath(Term value, Span path, int start) {
    return new Term.JsonPath(value, path.text(), parser.from(start));
  }

  /** A value after the name of its type. */
  Term typed(String type, Term value, int start) {
    if (value instanceof Term.Supplied) {
      return new Term.Cast(value, type, false, parser.from(start));
    }
    Span at = parser.from(start);
    if (value instanceof Term.Constant
        && !type.startsWith("_")
        && !type.equalsIgnoreCase("binary")) {
      return new Term.Typed(type, value, at);
    }
    if (value instanceof Term.Operation && type.equalsIgnoreCase("array")) {
      return value;
    }
    List<Term> holes = List.of();
    if (value instanceof Term.Kept kept) {
      return new Term.Kept(kept.cause(), at);
    } else if (value instanceof Term.Operation list) {
      holes = list.args();
    } else if (value instanceof Term.Call call) {
      holes = call.args();
    } else if (value instanceof Term.Native inner) {
      holes = inner.holes();
    }
    return new Term.Native("a value of type " + type, holes, true, at);
  }
}
