package dev.tenon.compiler.jinja;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;

/** The little that Tenon has to know of the expressions inside Jinja's tags. */
final class JinjaCode {
  static final String STRING = "'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"";

  /** A string, a name with any dots in it, or any other one sign. */
  private static final Pattern TOKEN =
      Pattern.compile("(?s)" + STRING + "|\\.?[A-Za-z_]\\w*+(?:\\.\\w++)*+|[=!<>]=|\\S");

  private static final Pattern TAG = Pattern.compile("(?s)\\{[{%](?:" + STRING + "|[^'\"])*?[%}]}");

  private JinjaCode() {}

  static List<MatchResult> tokens(String code) {
    return TOKEN.matcher(code).results().toList();
  }

  /** The token at that place; empty past either end. */
  static String at(List<MatchResult> tokens, int place) {
    return place < 0 || place >= tokens.size() ? "" : tokens.get(place).group();
  }

  static boolean isString(String token) {
    return token.length() > 1 && (token.charAt(0) == '\'' || token.charAt(0) == '"');
  }

  static boolean isName(String token) {
    return !token.isEmpty() && (Character.isLetter(token.charAt(0)) || token.charAt(0) == '_');
  }

  static String unquoted(String string) {
    return StringEscapeUtils.unescapeJava(
        string.substring(1, string.length() - 1).replaceAll("(\\\\[\\\\'\"nrt])|(\\\\)", "$1$2$2"));
  }

  static String quoted(String text) {
    String quote = text.contains("'") ? "\"" : "'";
    return quote + text.replace("\\", "\\\\").replace(quote, "\\" + quote) + quote;
  }

  /** The variables that the code names. */
  static Set<String> variables(String code) {
    Set<String> names = new HashSet<>();
    replaceVariables(
        code,
        name -> {
          names.add(name);
          return name;
        });
    return names;
  }

  static String renamed(String code, Map<String, String> names) {
    return names.isEmpty() ? code : replaceVariables(code, name -> names.getOrDefault(name, name));
  }

  /** As {@link #renamed}, for tags with other text between them. */
  static String renamedInTags(String text, Map<String, String> names) {
    return names.isEmpty()
        ? text
        : TAG.matcher(text)
            .replaceAll(tag -> Matcher.quoteReplacement(renamed(tag.group(), names)));
  }

  /** A filter's name, an attribute and the name of an argument are no variables. */
  private static String replaceVariables(String code, UnaryOperator<String> change) {
    List<MatchResult> tokens = tokens(code);
    StringBuilder changed = new StringBuilder();
    int copied = 0;
    int depth = 0;
    for (int i = 0; i < tokens.size(); i++) {
      String token = at(tokens, i);
      depth += token.equals("(") ? 1 : token.equals(")") ? -1 : 0;
      if (isName(token)
          && !at(tokens, i - 1).equals("|")
          && !(depth > 0 && at(tokens, i + 1).equals("="))) {
        String root = StringUtils.substringBefore(token, '.');
        changed.append(code, copied, tokens.get(i).start()).append(change.apply(root));
        copied = tokens.get(i).start() + root.length();
      }
    }
    return changed.append(code, copied, code.length()).toString();
  }

  /** The parts between the places where that word stands outside all brackets. */
  static List<String> split(String code, String word) {
    List<String> parts = new ArrayList<>();
    int from = 0;
    int depth = 0;
    for (MatchResult token : tokens(code)) {
      String text = token.group();
      depth += "([{".contains(text) ? 1 : ")]}".contains(text) ? -1 : 0;
      if (depth == 0 && text.equals(word)) {
        parts.add(code.substring(from, token.start()).strip());
        from = token.end();
      }
    }
    parts.add(code.substring(from).strip());
    return parts;
  }
}
