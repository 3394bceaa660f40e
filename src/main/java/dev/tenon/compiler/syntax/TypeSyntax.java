package dev.tenon.compiler.syntax;

import static dev.tenon.compiler.syntax.SqlGrammarConstants.*;

import dev.tenon.compiler.dialect.SyntaxFeature;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds where a type or an interval ends. What a type's words mean is settled later. */
final class TypeSyntax {
  /** The types that a letter after a number stands for, where the dialect has those. */
  static final Map<String, String> NUMBER_SUFFIXES =
      Map.of("L", "BIGINT", "S", "SMALLINT", "Y", "TINYINT", "D", "DOUBLE", "F", "FLOAT");

  private static final Set<String> UNITS =
      Set.of(
          ("YEAR QUARTER MONTH WEEK DAY HOUR MINUTE SECOND MILLISECOND MICROSECOND NANOSECOND DECADE"
                  + " CENTURY YEAR_MONTH DAY_HOUR DAY_MINUTE DAY_SECOND HOUR_MINUTE HOUR_SECOND"
                  + " MINUTE_SECOND SECOND_MICROSECOND")
              .split(" ", -1));

  private final ParserBase parser;

  TypeSyntax(ParserBase parser) {
    this.parser = parser;
  }

  /** Takes a type and gives its text. */
  String read() throws ParseException {
    int start = parser.next().start;
    do {
      if (!parser.atName(1) && parser.kind(1) != INTERVAL) {
        throw new ParseException("expected a type", parser.next());
      }
      if (parser.getNextToken().kind == JINJA) {
        parser.gap(ParserBase.MACRO, start);
      }
    } while (parser.take(DOT));
    boolean takesFields = parser.at(0, "ARRAY") || parser.at(0, "STRUCT") || parser.at(0, "MAP");
    takeSecondWord();
    if (parser.kind(1) == LPAREN) {
      skipArguments();
    } else if (takesFields && parser.atOperator(1, "<")) {
      skipAngleBrackets();
    }
    takeZone();
    while (parser.kind(1) == LBRACKET && (parser.kind(2) == RBRACKET || isSizedArray())) {
      parser.skipBrackets();
    }
    return parser.from(start).text();
  }

  /** In {@code x::variant[0]} the brackets index the value. */
  private boolean isSizedArray() {
    return parser.kind(2) == NUMBER
        && parser.kind(3) == RBRACKET
        && !parser.reads(SyntaxFeature.COLON_PATHS);
  }

  /** Takes the rest of a type whose first word, at {@code start}, has been taken. */
  String readAfter(int start) throws ParseException {
    if (parser.atOperator(1, "<")) {
      skipAngleBrackets();
    }
    takeZone();
    return parser.from(start).text();
  }

  private void takeSecondWord() {
    if (parser.at(0, "SIGNED") || parser.at(0, "UNSIGNED")) {
      if (parser.atAny("INT", "INTEGER")) {
        parser.getNextToken();
      }
    } else if (parser.at(0, "INTERVAL")) {
      takeUnits();
    } else if ((parser.at(0, "DOUBLE") && parser.at("PRECISION")) || parser.at("VARYING")) {
      parser.getNextToken();
    }
  }

  private void takeZone() throws ParseException {
    if ((parser.at("WITH") || parser.at("WITHOUT"))
        && (parser.at(2, "TIME") || parser.at(2, "LOCAL"))) {
      parser.getNextToken();
      parser.take("LOCAL");
      parser.expect("TIME");
      parser.expect("ZONE");
    }
  }

  private void skipArguments() throws ParseException {
    int depth = parser.getNextToken().depth;
    while (parser.next().depth > depth) {
      takeInsideType();
    }
    parser.getNextToken();
  }

  private void skipAngleBrackets() throws ParseException {
    int open = 0;
    do {
      Token token = takeInsideType();
      if (token.kind == OPERATOR) {
        open +=
            token.image.equals("<")
                ? 1
                : token.image.equals(">") ? -1 : token.image.equals(">>") ? -2 : 0;
      }
    } while (open > 0);
  }

  private Token takeInsideType() throws ParseException {
    int kind = parser.kind(1);
    if (kind == EOF || kind == SEMICOLON || kind == SELECT || kind == FROM) {
      throw new ParseException("expected the end of the type", parser.next());
    }
    Token token = parser.getNextToken();
    if (kind == JINJA || kind == JINJA_STRING) {
      parser.gap(ParserBase.MACRO, token.start);
    }
    return token;
  }

  private boolean atUnit(int ahead) {
    if (parser.kind(ahead) != WORD) {
      return false;
    }
    String word = TokenCursor.upper(parser.getToken(ahead));
    return UNITS.contains(word.endsWith("S") ? word.substring(0, word.length() - 1) : word);
  }

  /** Takes {@code DAY} or {@code DAY TO SECOND}, and says whether there were two units. */
  private boolean takeUnits() {
    if (atUnit(1)) {
      parser.getNextToken();
    }
    return parser.at("TO") && atUnit(2) && parser.take("TO") && parser.take(WORD);
  }

  /** Takes the unit, if any, after an interval's amount. */
  Term interval(Term amount, boolean bracketed, int start) throws ParseException {
    if (parser.kind(1) == JINJA) {
      parser.gap(ParserBase.MACRO, parser.getNextToken().start);
    }
    if (amount instanceof Term.Kept kept) {
      takeUnits();
      return new Term.Kept(kept.cause(), parser.from(start));
    }
    Term filled =
        parser.macros.interval(amount, atUnit(1) ? parser.next().image : "", parser.from(start));
    if (filled != null && !parser.at(2, "TO")) {
      takeUnits();
      return filled;
    }
    if (!atUnit(1)) {
      return new Term.Interval(amount, bracketed, "", parser.from(start));
    }
    String unit = parser.getNextToken().image;
    // A precision, as in DAY (3), bounds the digits and does not change the value.
    if (parser.kind(1) == LPAREN && parser.kind(2) == NUMBER && parser.kind(3) == RPAREN) {
      parser.skipBrackets();
    }
    boolean several = parser.at("TO") && takeUnits();
    while ((parser.kind(1) == NUMBER || parser.kind(1) == STRING) && atUnit(2)) {
      parser.getNextToken();
      parser.getNextToken();
      several = true;
    }
    return several
        ? new Term.Native("an interval of several units", List.of(), false, parser.from(start))
        : new Term.Interval(amount, bracketed, unit, parser.from(start));
  }
}
