package dev.tenon.compiler.syntax;

import static dev.tenon.compiler.syntax.SqlGrammarConstants.AS;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.COMMA;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.NATIVE;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.OPERATOR;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.SEMICOLON;

import dev.tenon.compiler.dialect.SyntaxFeature;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The statements that SQL Server lets stand before a query, and the variables that they set. */
final class Batch {
  /** Settings that do not change a query's rows, or that are set so by default. */
  private static final Pattern HARMLESS =
      Pattern.compile(
          "(?i)(?:NOCOUNT|XACT_ABORT|STATISTICS (?:IO|TIME)) O(?:N|FF)|TRANSACTION ISOLATION LEVEL"
              + " (?:READ \\w+|REPEATABLE READ|SNAPSHOT|SERIALIZABLE)|DATEFIRST 7|(?:ANSI_NULLS"
              + "|ANSI_PADDING|ANSI_WARNINGS|ARITHABORT|QUOTED_IDENTIFIER|CONCAT_NULL_YIELDS_NULL) ON");

  private static final int LONGEST_SETTING = 5;

  private final ParserBase parser;
  private final Map<String, Term.Variable> variables = new HashMap<>();

  Batch(ParserBase parser) {
    this.parser = parser;
  }

  /** The query, after any statements before it. */
  QuerySyntax query(SqlGrammar grammar) throws ParseException {
    int start = parser.next().start;
    while (parser.reads(SyntaxFeature.BATCHES)) {
      if (parser.take("DECLARE")) {
        do {
          declare(grammar);
        } while (parser.take(COMMA));
      } else if (parser.take("SET")) {
        set(grammar);
      } else if (parser.take("USE")) {
        grammar.name();
      } else if (!parser.take(SEMICOLON)) {
        break;
      }
    }
    QuerySyntax query = grammar.query();
    return variables.isEmpty() ? query : new QuerySyntax.Script(query, parser.from(start));
  }

  /** The variable's value at this place; null if none of that name has been declared. */
  @Nullable Term variable(Token name) {
    Term.Variable found = variables.isEmpty() ? null : variables.get(key(name));
    return found == null ? null : new Term.Variable(found.value(), found.type(), parser.span(name));
  }

  private String key(Token name) {
    return parser.span(name).text().toLowerCase(Locale.ROOT);
  }

  private void declare(SqlGrammar grammar) throws ParseException {
    if (!parser.take(NATIVE)) {
      throw new ParseException("expected a variable", parser.next());
    }
    Token name = parser.last();
    parser.take(AS);
    if (parser.atAny("TABLE", "CURSOR")) {
      throw new ParseException(
          "only a variable that holds one value is read; write its rows as a CTE", parser.next());
    }
    String type = parser.types.read();
    Term value = new Term.Constant(Term.ConstantKind.NULL, "", parser.span(name));
    if (parser.atOperator(1, "=") && parser.take(OPERATOR)) {
      value = grammar.expression();
    }
    variables.put(key(name), new Term.Variable(value, type, parser.span(name)));
  }

  private void set(SqlGrammar grammar) throws ParseException {
    Token name = parser.next();
    if (name.kind != NATIVE) {
      for (int words = 0; words < LONGEST_SETTING; words++) {
        parser.getNextToken();
        if (HARMLESS
            .matcher(StringUtils.normalizeSpace(parser.from(name.start).text()))
            .matches()) {
          return;
        }
      }
      throw new ParseException(
          "this setting may change the rows, and only the defaults are read; remove it", name);
    }
    Term.Variable declared = variables.get(key(name));
    if (declared == null || !parser.atOperator(2, "=")) {
      throw new ParseException(
          "this sets no variable; DECLARE it first, and write SET @name = value", name);
    }
    parser.getNextToken();
    parser.getNextToken();
    variables.put(
        key(name), new Term.Variable(grammar.expression(), declared.type(), declared.at()));
  }
}
