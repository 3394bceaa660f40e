package dev.tenon.compiler.syntax;

import static dev.tenon.compiler.syntax.SqlGrammarConstants.*;

import dev.tenon.compiler.dialect.SyntaxFeature;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The grammar's choices that one token does not settle. */
abstract class Lookahead extends TokenCursor {
  /** Left over from an unfinished clause, these would pass for an alias. */
  private static final Set<String> NOT_BARE_ALIASES =
      Set.of(
          "LEFT", "RIGHT", "FULL", "INNER", "OUTER", "CROSS", "NATURAL", "GROUP", "ORDER", "LIMIT");

  private static final Set<String> TYPES_OF_CONSTANTS =
      Set.of(
          ("DATE TIME TIMESTAMP TIMESTAMPTZ TIMESTAMP_NTZ TIMESTAMP_LTZ DATETIME TIMETZ JSON JSONB"
                  + " NUMERIC BIGNUMERIC DECIMAL UUID TEXT VARCHAR CHAR INT INTEGER BIGINT SMALLINT"
                  + " TINYINT REAL DOUBLE BOOLEAN BOOL BYTEA BLOB BINARY GEOMETRY")
              .split(" ", -1));

  abstract boolean reads(SyntaxFeature feature);

  /** Whether a query starts here. A macro does if it is all that its brackets hold. */
  final boolean atQuery() {
    return switch (kind(1)) {
      case SELECT, WITH, VALUES, FROM -> true;
      case JINJA -> kind(2) == RPAREN || kind(2) == UNION || kind(2) == SELECT;
      default -> false;
    };
  }

  final boolean atWith() {
    return kind(1) == WITH || (kind(1) == JINJA && macroPrecedesQuery());
  }

  final boolean atMoreCtes() {
    boolean afterMacro = last().kind == JINJA && atName(1) && kind(2) == AS;
    return kind(1) == COMMA || afterMacro || (kind(1) == JINJA && macroPrecedesQuery());
  }

  /** Whether more CTEs or a select follow the macro here, which else is the query itself. */
  private boolean macroPrecedesQuery() {
    return switch (kind(2)) {
      case COMMA, SELECT, WITH, JINJA, WORD, QUOTED -> true;
      default -> false;
    };
  }

  final boolean atClause() {
    return switch (kind(1)) {
      case WHERE, GROUP, HAVING, QUALIFY, WINDOW, JINJA -> true;
      default -> false;
    };
  }

  final boolean atRestOfQuery() {
    return switch (kind(1)) {
      case UNION, INTERSECT, EXCEPT, MINUS, ORDER, LIMIT, OFFSET, FETCH -> true;
      default -> false;
    };
  }

  /** Whether a list cannot go on with that token. */
  final boolean endsList(int ahead) {
    return switch (kind(ahead)) {
      case FROM, RPAREN, EOF, SEMICOLON, WHERE, HAVING, ORDER, GROUP, UNION, LIMIT -> true;
      default -> false;
    };
  }

  /** DuckDB's {@code name: value}. */
  final boolean atPrefixAlias() {
    return reads(SyntaxFeature.PREFIX_ALIASES) && atName(1) && kind(2) == COLON;
  }

  /** SQL Server's {@code name = value}. */
  final boolean atEqualsAlias() {
    return reads(SyntaxFeature.EQUALS_ALIASES) && atItemAlias() && atOperator(2, "=");
  }

  /** TOP before a number is a token of its own. */
  final boolean atTop() {
    return kind(1) == TOP
        || (at("TOP")
            && (kind(2) == LPAREN || kind(2) == NUMBER)
            && reads(SyntaxFeature.EQUALS_ALIASES));
  }

  final boolean atHierarchy() {
    return kind(1) == LAST_CLAUSE && atAny("START", "CONNECT") && reads(SyntaxFeature.CONNECT_BY);
  }

  final boolean atConvert(List<Word> path) {
    return kind(1) == LPAREN
        && reads(SyntaxFeature.CONVERT_TO_TYPE)
        && path.size() == 1
        && (at(0, "CONVERT") || at(0, "TRY_CONVERT"));
  }

  final boolean atKeep() {
    return at("KEEP") && kind(2) == LPAREN && at(3, "DENSE_RANK");
  }

  final boolean atItemAlias() {
    return kind(1) == WORD || kind(1) == QUOTED || kind(1) == STRING;
  }

  final boolean atTableAlias() {
    return switch (kind(1)) {
      case AS, QUOTED -> true;
      case WORD -> next().keyword == 0 || !NOT_BARE_ALIASES.contains(upper(next()));
      default -> false;
    };
  }

  /** {@code NEAREST 3 BY DISTANCE}, after the right side of a join. */
  final boolean atNearest() {
    int ahead = at("APPROX") || at("EXACT") ? 2 : 1;
    return at(ahead, "NEAREST") && at(ahead + (kind(ahead + 1) == NUMBER ? 2 : 1), "BY");
  }

  final boolean atGroupingSets() {
    return ((at("ROLLUP") || at("CUBE")) && kind(2) == LPAREN) || (at("GROUPING") && at(2, "SETS"));
  }

  final boolean atJoin() {
    return switch (kind(1)) {
      case COMMA, JOIN, JOIN_WORD, ON, MATCH_CONDITION, LATERAL, TABLE_CLAUSE -> true;
      case USING -> !at(2, "SAMPLE");
      // Any other macro here may add a join.
      case JINJA -> !next().image.contains("group_by(");
      default -> atNearest();
    };
  }

  final boolean atNameWithJinja() {
    int ahead = 1;
    while ((kind(ahead) == WORD || kind(ahead) == QUOTED) && kind(ahead + 1) == DOT && ahead < 7) {
      ahead += 2;
    }
    return kind(ahead) == JINJA || kind(1) == JINJA_STRING;
  }

  final boolean atSuffix() {
    int kind = kind(1);
    return kind == CAST_TO
        || kind == DOT
        || kind == LBRACKET
        || (kind == COLON && reads(SyntaxFeature.COLON_PATHS));
  }

  final boolean atConstantIndex() {
    return kind(1) == LBRACKET
        && (kind(2) == STRING || kind(2) == NUMBER || kind(2) == STAR)
        && kind(3) == RBRACKET;
  }

  final boolean atQuantifier(int ahead) {
    return (kind(ahead) == ALL || at(ahead, "ANY") || at(ahead, "SOME"))
        && kind(ahead + 1) == LPAREN;
  }

  /** Whether the name just read is an operator, so that the one after it is no alias. */
  final boolean atOperandOf(List<Word> path) {
    return path.size() == 1
        && atName(1)
        && ((path.get(0).is("BINARY") && reads(SyntaxFeature.CHARSET_OPERATORS))
            || (path.get(0).is("PRIOR") && reads(SyntaxFeature.CONNECT_BY))
            || (path.get(0).is("APPROXIMATE") && kind(2) == LPAREN)
            || path.get(0).is("CONNECT_BY_ROOT"));
  }

  /** Whether the name just read is the type of a constant, an array or a record. */
  final boolean atTypedValue(List<Word> path) {
    if (path.size() > 1 || path.get(0).quoted()) {
      return false;
    }
    Word name = path.get(0);
    return switch (kind(1)) {
      case STRING, JINJA_STRING ->
          TYPES_OF_CONSTANTS.contains(name.text().toUpperCase(Locale.ROOT))
              || (name.text().startsWith("_") && reads(SyntaxFeature.CHARSET_OPERATORS));
      case LBRACKET -> name.is("ARRAY");
      case LBRACE -> name.is("MAP");
      case OPERATOR -> atOperator(1, "<") && (name.is("ARRAY") || name.is("STRUCT"));
      case WITH, WORD ->
          (name.is("TIMESTAMP") || name.is("TIME")) && at(2, "TIME") && at(3, "ZONE");
      default -> false;
    };
  }

  /** The {@code (+)} of an outer join in the old style. */
  final boolean atOuterMark() {
    return atOperator(2, "+") && kind(3) == RPAREN;
  }

  final boolean atCallClause() {
    return switch (kind(1)) {
      case NULL_RULE, ORDER, LIMIT, USING -> true;
      default -> at("SEPARATOR");
    };
  }

  final boolean atCallOption() {
    return switch (kind(1)) {
      case ON, HAVING, COLON, NULL, WITH -> true;
      case WORD ->
          atAny(
              "VALUE", "RETURNING", "PLACING", "ABSENT", "DEFAULT", "PASSING", "COLUMNS", "FORMAT");
      default -> false;
    };
  }

  final boolean atFrame() {
    return at("ROWS") || at("RANGE") || at("GROUPS");
  }

  /** Takes the parameters and the arrow of a lambda, if one starts here. */
  final @Nullable List<Word> takeLambdaParameters() {
    if (!reads(SyntaxFeature.LAMBDAS)) {
      return null;
    }
    boolean keyword = at("LAMBDA") && atName(2);
    boolean bracketed = kind(1) == LPAREN;
    Token first = keyword || bracketed ? getToken(2) : next();
    Token lastName = first;
    while ((keyword || bracketed) && isName(lastName) && after(lastName).kind == COMMA) {
      lastName = after(after(lastName));
    }
    Token arrow = after(lastName);
    arrow = bracketed && arrow.kind == RPAREN ? after(arrow) : arrow;
    if (!isName(lastName) || !(keyword ? arrow.kind == COLON : isLambdaArrow(arrow))) {
      return null;
    }
    List<Word> parameters = new ArrayList<>();
    while (last().start < arrow.start) {
      Token token = getNextToken();
      if (token.start >= first.start && isName(token)) {
        parameters.add(word(token));
      }
    }
    return parameters;
  }

  private boolean isLambdaArrow(Token arrow) {
    if (arrow.kind != OPERATOR || !arrow.image.equals("->")) {
      return false;
    }
    int key = after(arrow).kind;
    return !reads(SyntaxFeature.JSON_ARROWS) || (key != STRING && key != NUMBER);
  }

  private static boolean isName(Token token) {
    return token.kind == WORD || token.kind == QUOTED;
  }

  /** The token after one that is ahead. */
  abstract Token after(Token token);
}
