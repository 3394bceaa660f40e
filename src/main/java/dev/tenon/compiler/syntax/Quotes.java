package dev.tenon.compiler.syntax;

import static dev.tenon.compiler.syntax.SqlGrammarConstants.BYTES;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.NATIVE;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.QUOTED;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.STRING;

import dev.tenon.compiler.dialect.SyntaxFeature;
import java.util.Locale;

/** Reads strings and quoted names. Each method that reads one sets the token's kind and end. */
final class Quotes {
  /** What a backslash does. */
  private enum Backslash {
    NOTHING,
    /** It stays, but keeps the next character from closing the string. */
    SHIELDS,
    /** It starts one of the dialect's escapes. */
    ESCAPES,
    /** It starts an escape of an {@code E'...'} string. */
    EXTENDED
  }

  private final Excerpt excerpt;
  private final String text;
  private final Lexicon lexicon;

  Quotes(Excerpt excerpt, String text, Lexicon lexicon) {
    this.excerpt = excerpt;
    this.text = text;
    this.lexicon = lexicon;
  }

  /** Reads what the character at the token's start opens; false if it opens nothing. */
  boolean quoted(Token token, char c) {
    if (opensString(c)) {
      string(token, token.start, usual());
    } else if (c == '"' || (c == '`' && lexicon.has(SyntaxFeature.BACKTICK_NAMES))) {
      name(token, c);
    } else if (c == '['
        && lexicon.has(SyntaxFeature.BRACKET_NAMES)
        && !startsSubscript(token.start)) {
      name(token, ']');
    } else {
      return c == '$' && lexicon.has(SyntaxFeature.DOLLAR_STRINGS) && dollarString(token);
    }
    return true;
  }

  private boolean startsSubscript(int at) {
    int end = at + 1;
    while (end < text.length() && Character.isDigit(text.charAt(end))) {
      end++;
    }
    return text.startsWith("]", end)
        && at > 0
        && (Lexer.isNamePart(text.charAt(at - 1)) || ")]>".indexOf(text.charAt(at - 1)) >= 0);
  }

  private boolean opensString(char c) {
    return c == '\'' || (c == '"' && lexicon.has(SyntaxFeature.DOUBLE_QUOTED_STRINGS));
  }

  private Backslash usual() {
    return lexicon.has(SyntaxFeature.BACKSLASH_ESCAPES) ? Backslash.ESCAPES : Backslash.NOTHING;
  }

  /** Reads a string whose prefix, such as N or X, ends at {@code open}; false if it is none. */
  boolean prefixedString(Token token, int open) {
    if (open - token.start > 2) {
      return false;
    }
    String prefix = text.substring(token.start, open).toUpperCase(Locale.ROOT);
    if (prefix.equals("U") && text.startsWith("&'", open)) {
      string(token, open + 1, Backslash.NOTHING);
      token.kind = NATIVE;
      return true;
    }
    if (!opensString(text.charAt(open))) {
      return false;
    }
    if (prefix.equals("E") && lexicon.has(SyntaxFeature.ESCAPE_STRINGS)) {
      string(token, open, Backslash.EXTENDED);
    } else if (prefix.equals("R") && lexicon.has(SyntaxFeature.RAW_STRINGS)) {
      boolean shields = lexicon.has(SyntaxFeature.STRICT_ESCAPES);
      string(token, open, shields ? Backslash.SHIELDS : Backslash.NOTHING);
    } else if (prefix.matches("N?Q") && lexicon.has(SyntaxFeature.DELIMITED_STRINGS)) {
      delimitedString(token, open);
    } else if (prefix.equals("N")) {
      string(token, open, usual());
    } else if (prefix.equals("X")) {
      string(token, open, Backslash.NOTHING);
      token.kind = isHex(token.image) ? BYTES : NATIVE;
    } else if (prefix.equals("B") || prefix.equals("RB") || prefix.equals("BR")) {
      string(token, open, usual());
      token.kind = NATIVE;
    } else {
      return false;
    }
    return true;
  }

  private void delimitedString(Token token, int open) {
    char first = open + 1 < text.length() ? text.charAt(open + 1) : ' ';
    int pair = "[({<".indexOf(first);
    String end = (pair < 0 ? first : "])}>".charAt(pair)) + "'";
    int close = text.indexOf(end, open + 2);
    if (close < 0) {
      throw excerpt.error("this string is not closed; end it with " + end, token.start, open + 1);
    }
    token.kind = STRING;
    token.image = text.substring(open + 2, close);
    token.end = close + end.length();
  }

  private static boolean isHex(String digits) {
    return digits.length() % 2 == 0
        && digits.chars().allMatch(c -> c < 128 && Character.digit(c, 16) >= 0);
  }

  private void name(Token token, char close) {
    token.kind = QUOTED;
    Backslash backslash =
        lexicon.has(SyntaxFeature.BACKSLASH_IN_NAMES) ? Backslash.ESCAPES : Backslash.NOTHING;
    read(token, token.start, close, 1, backslash);
    token.kind = QUOTED;
    if (token.image.isEmpty()
        && close == '"'
        && lexicon.has(SyntaxFeature.UNKNOWN_NAMES_ARE_STRINGS)) {
      token.kind = STRING;
    } else if (token.image.isEmpty()) {
      throw excerpt.error(
          "this name is empty; write the name between the quotes", token.start, token.end);
    }
  }

  private void string(Token token, int open, Backslash backslash) {
    char quote = text.charAt(open);
    boolean triple = lexicon.has(SyntaxFeature.TRIPLE_QUOTED_STRINGS) && isRun(open, quote, 3);
    token.kind = STRING;
    read(token, open, quote, triple ? 3 : 1, backslash);
  }

  private boolean isRun(int from, char quote, int count) {
    for (int i = from; i < from + count; i++) {
      if (i >= text.length() || text.charAt(i) != quote) {
        return false;
      }
    }
    return true;
  }

  private void read(Token token, int open, char close, int quotes, Backslash backslash) {
    StringBuilder value = null;
    int from = open + quotes;
    for (int at = from; at < text.length(); ) {
      char c = text.charAt(at);
      if (c == close && isRun(at, close, quotes) && (quotes > 1 || !isRun(at, close, 2))) {
        token.image =
            value == null ? text.substring(from, at) : value.append(text, from, at).toString();
        token.end = at + quotes;
        return;
      }
      boolean escape = c == '\\' && backslash != Backslash.NOTHING && at + 1 < text.length();
      if (escape && backslash == Backslash.SHIELDS) {
        at += 2;
      } else if (escape || (c == close && quotes == 1)) {
        value = (value == null ? new StringBuilder() : value).append(text, from, at);
        if (!escape) {
          value.append(close);
        }
        at = escape ? unescape(token, at + 1, backslash == Backslash.EXTENDED, value) : at + 2;
        from = at;
      } else {
        at++;
      }
    }
    String what = token.kind == QUOTED ? "name" : "string";
    throw excerpt.error("this " + what + " is not closed; end it with " + close, open, open + 1);
  }

  /** Appends what the escape whose letter is at {@code at} stands for, and gives its end. */
  private int unescape(Token token, int at, boolean extended, StringBuilder value) {
    char c = text.charAt(at);
    boolean numbered = extended || lexicon.has(SyntaxFeature.NUMBERED_ESCAPES);
    boolean unicode = extended || lexicon.has(SyntaxFeature.UNICODE_ESCAPES);
    boolean wildcards = lexicon.has(SyntaxFeature.WILDCARD_ESCAPES);
    int end = -1;
    if (unicode && (c == 'u' || c == 'U')) {
      end = code(at + 1, c == 'u' ? 4 : 8, false, 16, value);
    } else if (numbered && c == 'x') {
      end = code(at + 1, 2, extended, 16, value);
    } else if (c >= '0' && c <= '7' && (numbered || (unicode && c <= '1'))) {
      end = code(at, 3, extended, 8, value);
    }
    if (end >= 0) {
      // In an extended string these are bytes, which only the server's encoding makes text of.
      if (extended && c != 'u' && c != 'U' && value.charAt(value.length() - 1) > 127) {
        token.kind = NATIVE;
      }
      return end;
    }
    int known = "ntrb0".indexOf(c);
    if (known >= 0) {
      value.append("\n\t\r\b\0".charAt(known));
    } else if (numbered && c == 'f') {
      value.append('\f');
    } else if (wildcards && c == 'Z') {
      value.append('\u001A');
    } else {
      if (wildcards && (c == '%' || c == '_')) {
        value.append('\\');
      } else if (lexicon.has(SyntaxFeature.STRICT_ESCAPES) && "\\?'\"`".indexOf(c) < 0) {
        token.kind = NATIVE;
      }
      value.append(c);
    }
    return at + 1;
  }

  /** Appends the character with that many digits and gives their end, or -1 if there is none. */
  private int code(int from, int digits, boolean orFewer, int radix, StringBuilder value) {
    long code = 0;
    int at = from;
    for (; at < from + digits && at < text.length() && text.charAt(at) < 128; at++) {
      int digit = Character.digit(text.charAt(at), radix);
      if (digit < 0) {
        break;
      }
      code = code * radix + digit;
    }
    if (at == from || (at < from + digits && !orFewer) || code > Character.MAX_CODE_POINT) {
      return -1;
    }
    value.appendCodePoint((int) code);
    return at;
  }

  private boolean dollarString(Token token) {
    int at = token.start + 1;
    while (at < text.length() && text.charAt(at) != '$' && Lexer.isNamePart(text.charAt(at))) {
      at++;
    }
    if (!text.startsWith("$", at) || Character.isDigit(text.charAt(token.start + 1))) {
      return false;
    }
    String tag = text.substring(token.start, at + 1);
    int close = text.indexOf(tag, at + 1);
    if (close < 0) {
      throw excerpt.error("this string is not closed; end it with " + tag, token.start, at + 1);
    }
    token.kind = STRING;
    token.image = text.substring(at + 1, close);
    token.end = close + tag.length();
    return true;
  }
}
