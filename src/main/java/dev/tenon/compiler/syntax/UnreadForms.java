package dev.tenon.compiler.syntax;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Valid SQL that the grammar leaves out. Where a parse fails at one of these, the query is kept as
 * text, so that its own dialect still gets it and no other calls it a syntax error.
 */
final class UnreadForms {
  /** How far from the failure a form may start or end. */
  private static final int REACH = 400;

  private static final List<Form> FORMS =
      List.of(
          new Form("pipe syntax", "\\b(FROM|SELECT)\\b[^;']*?\\|>"),
          new Form("a star with a pattern", "\\*\\s+(NOT\\s+)?(I?LIKE|GLOB|SIMILAR)\\b"),
          new Form("a star in braces", "\\{\\s*\\*"),
          new Form(
              "FROM FIRST or FROM LAST",
              "\\)\\s*FROM\\s+(FIRST|LAST)\\s+(IGNORE|RESPECT|OVER)[\\s(]*\\S+(\\s+\\S)?"),
          new Form("a staged file", "\\.\\$\\d|\\bFROM\\s+@"),
          new Form("a model or a table as an argument", "[(,]\\s*(MODEL|TABLE)\\s+\\S"),
          new Form(
              "an outer set operation",
              "\\b(FULL|LEFT|INNER)(\\s+OUTER)?\\s+(UNION|INTERSECT|EXCEPT)\\b"),
          new Form("a PIVOT or UNPIVOT statement", "\\b(UN)?PIVOT\\s+\\S+\\s+(ON|USING)\\b"),
          new Form("JOIN BY", "\\bJOIN\\s+BY\\s*\\(\\s*TYPE\\s+\\w+"),
          new Form("a limit in percent", "\\bLIMIT\\s+[\\d.]+\\s*%\\s*"),
          new Form("ROWS FROM", "\\bROWS\\s+FROM\\s*\\("),
          new Form("a list of column definitions", "\\)\\s+AS\\s*\\w*\\s*\\(\\s*\\w+\\s+\\w+"),
          new Form(
              "this operator",
              "\\bOVERLAPS\\s*\\(|\\bOPERATOR\\s*\\(|\\bMEMBER\\s+OF\\b|\\bSOUNDS\\s+LIKE\\b"),
          new Form("a sort by an operator", "\\bUSING\\s*[<>]"),
          new Form("TABLE as a query", "^\\s*TABLE\\s+\\S"),
          new Form("GROUP BY DISTINCT", "\\bGROUP\\s+BY\\s+DISTINCT\\b"),
          new Form("TRANSFORM with a script", "\\bTRANSFORM\\s*\\([^()]*\\)\\s*USING\\b"));

  private record Form(String name, Pattern words) {
    Form(String name, String words) {
      this(name, Pattern.compile(words, Pattern.CASE_INSENSITIVE));
    }
  }

  private UnreadForms() {}

  /** The name of the form in which the token stands; null if it is in none. */
  static @Nullable String around(Token failed, String text) {
    int from = Math.max(0, Math.min(failed.start, text.length()) - REACH);
    int to = Math.min(text.length(), failed.start + REACH);
    for (Form form : FORMS) {
      Matcher found = form.words.matcher(text).region(from, to).useAnchoringBounds(false);
      while (found.find() && found.start() <= failed.start) {
        if (failed.start < found.end()
            || (failed.kind == SqlGrammarConstants.EOF && found.end() == text.length())) {
          return form.name;
        }
      }
    }
    return null;
  }
}
