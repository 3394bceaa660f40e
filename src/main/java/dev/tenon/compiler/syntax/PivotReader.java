package dev.tenon.compiler.syntax;

import static dev.tenon.compiler.syntax.SqlGrammarConstants.AS;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.COMMA;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.IN;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.JINJA;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.LPAREN;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.QUOTED;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.RPAREN;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.STRING;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.WORD;

import dev.tenon.compiler.syntax.SelectSyntax.Item;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the brackets after PIVOT or UNPIVOT, in the form with one column and a fixed list. */
final class PivotReader {
  private final ParserBase parser;

  PivotReader(ParserBase parser) {
    this.parser = parser;
  }

  /** The clause whose word was just taken; null, and a gap, if it has some other form. */
  FromSyntax.@Nullable Pivot read(FromSyntax input) throws ParseException {
    Token word = parser.last();
    boolean unpivots = Keywords.isWord(word, "UNPIVOT");
    boolean keepsNulls = parser.take("INCLUDE");
    if (keepsNulls || parser.take("EXCLUDE")) {
      parser.getNextToken();
    }
    int depth = parser.getNextToken().depth + 1;
    List<Item> values = items();
    Word name = parser.take("FOR") && isPlainName() ? parser.word(parser.getNextToken()) : null;
    boolean listed = name != null && parser.take(IN) && parser.take(LPAREN);
    List<Item> choices = listed && !parser.atQuery() && !parser.at("ANY") ? items() : List.of();
    if (name != null
        && !values.isEmpty()
        && !choices.isEmpty()
        && parser.take(RPAREN)
        && parser.take(RPAREN)) {
      return new FromSyntax.Pivot(
          input, unpivots, keepsNulls, values, name, choices, null, parser.from(word.start));
    }
    parser.skipInside(depth);
    if (!parser.take(RPAREN)) {
      throw new ParseException("expected )", parser.next());
    }
    parser.gap("this form of " + TokenCursor.upper(word), word.start);
    return null;
  }

  private boolean isPlainName() {
    return parser.kind(1) == WORD || parser.kind(1) == QUOTED;
  }

  /** Expressions, each perhaps with an alias; none if a macro or a closing bracket comes first. */
  private List<Item> items() throws ParseException {
    List<Item> items = new ArrayList<>();
    do {
      if (parser.kind(1) == JINJA || parser.kind(1) == RPAREN) {
        return List.of();
      }
      Term term = ((SqlGrammar) parser).expression();
      boolean aliased = parser.take(AS) || isPlainName() || parser.kind(1) == STRING;
      if (aliased && !isPlainName() && parser.kind(1) != STRING) {
        return List.of();
      }
      items.add(new Item(term, aliased ? parser.word(parser.getNextToken()) : null));
    } while (parser.take(COMMA));
    return items;
  }
}
