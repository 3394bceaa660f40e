package dev.tenon.compiler.syntax;

import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.source.Comment;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;

/**
 * A token or a comment as it is written, for work on the layout of SQL.
 *
 * @param gap what stands before it: white space, and any Jinja statement
 */
public record Lexeme(String gap, String text, boolean isComment) {
  public static boolean isKeyword(String word) {
    return Keywords.spelledBy(word) != 0;
  }

  /**
   * Cuts any stretch of SQL. In what is known to be a template, a tag counts wherever it stands.
   */
  public static List<Lexeme> cut(String sql, DialectModel dialect, boolean isTemplate) {
    Excerpt excerpt = Excerpt.whole(sql);
    Lexicon lexicon = Lexicon.of(dialect);
    Lexer lexer =
        new Lexer(
            excerpt, isTemplate ? Jinja.of(excerpt) : Jinja.in(excerpt, lexicon, false), lexicon);
    List<Lexeme> all = new ArrayList<>();
    int at = 0;
    int seen = 0;
    while (true) {
      Token token = lexer.getNextToken();
      List<Comment> comments = lexer.comments.found;
      for (; seen < comments.size() && comments.get(seen).at().start() < token.start; seen++) {
        Span comment = comments.get(seen).at();
        all.add(new Lexeme(sql.substring(at, comment.start()), comment.text(), true));
        at = comment.end();
      }
      if (token.kind == SqlGrammarConstants.EOF) {
        return all;
      }
      all.add(
          new Lexeme(sql.substring(at, token.start), sql.substring(token.start, token.end), false));
      at = token.end;
    }
  }

  public boolean is(String symbol) {
    return text.equals(symbol);
  }
}
