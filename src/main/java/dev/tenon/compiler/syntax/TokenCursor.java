package dev.tenon.compiler.syntax;

import static dev.tenon.compiler.syntax.SqlGrammarConstants.*;

import dev.tenon.diagnostic.Span;
import java.util.Locale;

/** A place in a stream of tokens, and the ways to look at and pass over those ahead. */
abstract class TokenCursor {
  /** The token that many places ahead; the last one taken is at 0. */
  public abstract Token getToken(int ahead);

  public abstract Token getNextToken();

  abstract Excerpt excerpt();

  Token last() {
    return getToken(0);
  }

  Token next() {
    return getToken(1);
  }

  final int kind(int ahead) {
    return (ahead == 1 ? next() : getToken(ahead)).kind;
  }

  final boolean at(String word) {
    return at(1, word);
  }

  final boolean at(int ahead, String word) {
    return Keywords.isWord(ahead == 1 ? next() : getToken(ahead), word);
  }

  final boolean atAny(String... words) {
    for (String word : words) {
      if (at(word)) {
        return true;
      }
    }
    return false;
  }

  final boolean atName(int ahead) {
    int kind = kind(ahead);
    return kind == WORD || kind == QUOTED || kind == JINJA;
  }

  final boolean atOperator(int ahead, String symbol) {
    return kind(ahead) == OPERATOR && getToken(ahead).image.equals(symbol);
  }

  final boolean take(String word) {
    boolean found = at(word);
    if (found) {
      getNextToken();
    }
    return found;
  }

  final boolean take(int kind) {
    boolean found = kind(1) == kind;
    if (found) {
      getNextToken();
    }
    return found;
  }

  final void expect(String word) throws ParseException {
    if (!take(word)) {
      throw new ParseException("expected " + word, next());
    }
  }

  /** From an earlier place to the end of the last token taken. */
  final Span from(int start) {
    return excerpt().span(start, Math.max(start, last().end));
  }

  final Span span(Token token) {
    return excerpt().span(token.start, token.end);
  }

  final int offsetOf(Span span) {
    return span.start() - excerpt().whole().start();
  }

  final Word word(Token token) {
    if (token.kind == JINJA) {
      boolean quoted = "\"`[".indexOf(token.image.charAt(0)) >= 0;
      return new Word(
          quoted ? token.image.substring(1, token.image.length() - 1) : token.image,
          quoted,
          true,
          span(token));
    }
    return new Word(token.image, token.kind != WORD, span(token));
  }

  static String upper(Token token) {
    return token.image.toUpperCase(Locale.ROOT);
  }

  static boolean closes(int kind) {
    return kind == RPAREN || kind == RBRACKET || kind == RBRACE;
  }

  /** Passes over the tokens inside that many brackets, up to the first that is outside them. */
  final void skipInside(int depth) {
    while (next().depth >= depth && kind(1) != EOF && kind(1) != SEMICOLON) {
      getNextToken();
    }
  }

  /** Passes over all up to the bracket that closes the one around the next token. */
  final void skipToClosing() {
    if (!closes(kind(1))) {
      skipInside(next().depth);
    }
  }

  /** Passes over an opening bracket, what it holds, and its closing one. */
  final void skipBrackets() throws ParseException {
    skipInside(getNextToken().depth + 1);
    if (!closes(kind(1))) {
      throw new ParseException("expected )", next());
    }
    getNextToken();
  }
}
