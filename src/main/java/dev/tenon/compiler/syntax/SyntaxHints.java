package dev.tenon.compiler.syntax;

import static dev.tenon.compiler.syntax.SqlGrammarConstants.*;

import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.diagnostic.Suggestions;
import java.util.List;

/** The likely fix for a token that the grammar did not expect. */
final class SyntaxHints {
  private static final List<String> CLAUSES =
      List.of(
          "SELECT", "FROM", "WHERE", "JOIN", "GROUP", "ORDER", "HAVING", "UNION", "USING", "WITH");

  private SyntaxHints() {}

  /** The end of a message, from its semicolon; empty if nothing is likely. */
  static String forToken(Token found, String shown, Token before, DialectModel dialect) {
    if (found.kind == OTHER && shown.equals("`")) {
      return "; " + dialect + " quotes names with \", so check the source dialect";
    }
    if (found.kind == OTHER && shown.charAt(0) > 127) {
      return "; write straight quotes, ' or \"";
    }
    if (found.kind == RPAREN && found.depth < 0) {
      return "; no bracket is open here, so remove it";
    }
    if (found.kind == INTO
        || List.of("INSERT", "UPDATE", "DELETE", "MERGE", "CREATE", "DROP", "ALTER")
            .contains(TokenCursor.upper(found))) {
      return "; Tenon reads only queries, so keep just the SELECT";
    }
    if (before.kind == COMMA && found.kind != COMMA && found.kind != WORD) {
      return "; remove the comma before it";
    }
    for (Token word : List.of(before, found)) {
      String near = Suggestions.forName(word.image, CLAUSES);
      if (word.kind == WORD && word.image.length() > 3 && near.endsWith("?") && word.keyword == 0) {
        return near.replace("?", " for " + word.image + "?");
      }
    }
    if (found.kind == WORD && found.keyword == JOIN_WORD) {
      return "; write JOIN after it";
    }
    return found.kind == EOF ? "; finish it" : "; check for a missing comma, operator or bracket";
  }
}
