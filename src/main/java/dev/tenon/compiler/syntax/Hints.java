package dev.tenon.compiler.syntax;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** SQL Server's hints, which choose plans and locks and leave the rows as they are. */
final class Hints {
  private static final String TABLE_HINT =
      "(?:NOLOCK|READ(?:UN)?COMMITTED(?:LOCK)?|REPEATABLEREAD|SERIALIZABLE|SNAPSHOT|NOWAIT|NOEXPAND"
          + "|(?:HOLD|ROW|PAG|UPD|X)LOCK|TABLOCKX?|FORCES(?:EEK|CAN)"
          + "|INDEX\\s*+=?\\s*+(?:\\([^()]*+\\)|\\w++|\\[[^]]*+]))";
  private static final Pattern OF_TABLE_OR_QUERY =
      Pattern.compile(
          "(?i)WITH\\s*+\\((?:[\\s,]*+"
              + TABLE_HINT
              + "){1,20}+\\s*+\\)"
              + "|\\(\\s*+NOLOCK\\s*+\\)"
              + "|OPTION\\s*+\\((?:[^()]++|\\([^()]*+\\)){1,100}+\\)");
  private static final Pattern OF_JOIN =
      Pattern.compile("(?i)(?:HASH|LOOP|MERGE|REMOTE)(?=\\s++JOIN\\b)");

  private Hints() {}

  /** The end of the hint that starts there, or that same place if none does. */
  static int end(String text, int at, Token before) {
    if ("WwOo(HhLlMmRr".indexOf(text.charAt(at)) < 0 || !Keywords.endsOperand(before.kind)) {
      return at;
    }
    Pattern hint = before.keyword == SqlGrammarConstants.JOIN_WORD ? OF_JOIN : OF_TABLE_OR_QUERY;
    Matcher found = hint.matcher(text).region(at, text.length());
    return found.lookingAt() ? found.end() : at;
  }
}
