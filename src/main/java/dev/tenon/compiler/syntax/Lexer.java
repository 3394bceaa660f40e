package dev.tenon.compiler.syntax;

import static dev.tenon.compiler.syntax.SqlGrammarConstants.*;

import dev.tenon.compiler.dialect.SyntaxFeature;
import dev.tenon.diagnostic.Limits;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Cuts SQL into tokens. It is written by hand because what a quote, a backslash or a hash means
 * differs between dialects.
 */
final class Lexer implements TokenManager {
  static final int ASCII = 128;

  /** Longer operators stand before their prefixes. */
  private static final String[][] OPERATORS =
      byFirstCharacter("<=> <= <> << < >= >> > == => = != ! || | && & ->> -> - + / % ^ ~");

  private static final String[][] SYMBOL_OPERATORS =
      byFirstCharacter("<-> <@ @> @@ #>> #> #- # ?| ?& !~~* !~~ !~* !~ ~~* ~~ ~* // ** ^@");

  /** Numbers with letters in them, which are no names even where a digit may start one. */
  private static final Pattern CONSTANT =
      Pattern.compile("(?i)0x\\p{XDigit}++|0b[01]++|\\d++(?:[LSYDF]|BD)|.*\\..*");

  private static final Pattern TERMINATOR = Pattern.compile("(?i)GO[ \\t]*+(?:\\R|\\z)|/\\s*+\\z");
  private static final Pattern LOOSE_COMPARISON =
      Pattern.compile("[<>!^][ \\t]*+=|<[ \\t]*+>|![<>]");
  private static final Map<String, String> USUAL_COMPARISONS =
      Map.of("!<", ">=", "!>", "<=", "^=", "<>");

  private final Excerpt excerpt;
  private final Lexicon lexicon;
  private final Quotes quotes;

  /** The text with its Jinja masked, if it has any. */
  private final String text;

  private final char[] chars;
  private final boolean[] nameParts;
  private final @Nullable Jinja jinja;
  final CommentReader comments;
  private int at;
  private int depth;
  private Token previous = new Token();
  private Token scanned = previous;
  private @Nullable Token waiting;

  Lexer(Excerpt excerpt, @Nullable Jinja jinja, Lexicon lexicon) {
    this.excerpt = excerpt;
    this.lexicon = lexicon;
    this.jinja = jinja;
    this.comments = new CommentReader(excerpt);
    this.text = jinja == null ? excerpt.text() : jinja.masked();
    this.chars = text.toCharArray();
    this.nameParts = lexicon.nameParts;
    this.quotes = new Quotes(excerpt, text, lexicon);
  }

  @Override
  public Token getNextToken() {
    Token token = waiting == null ? scan() : waiting;
    waiting = null;
    if (token.keyword != 0) {
      waiting = scan();
      token.kind =
          Keywords.kindOf(
              token, previous, waiting, lexicon.has(SyntaxFeature.INTERVAL_OF_EXPRESSION));
    }
    previous = token;
    return token;
  }

  private Token scan() {
    int before = at;
    skipBlanks();
    comments.between(before, at);
    Token token = new Token();
    token.start = at;
    token.depth = depth;
    if (at < chars.length) {
      char c = chars[at];
      if (endsScript(c)) {
        take(token, SEMICOLON, c == '/' ? 1 : 2);
      } else if (isDigit(c)) {
        number(token);
      } else if (c != '$' && continuesName(c)) {
        word(token);
      } else {
        symbol(token, c);
      }
    }
    token.end = at;
    if (jinja != null
        && !text.regionMatches(token.start, excerpt.text(), token.start, at - token.start)) {
      token.kind = token.kind == STRING || token.kind == NATIVE ? JINJA_STRING : JINJA;
      token.keyword = 0;
      token.image = excerpt.text().substring(token.start, at);
    }
    scanned = token;
    return token;
  }

  /** GO on a line of its own, or a slash on the last line, as the vendors' clients take them. */
  private boolean endsScript(char c) {
    boolean isGo = (c | 32) == 'g' && lexicon.has(SyntaxFeature.BATCHES);
    return (isGo || c == '/')
        && (at == 0 || text.charAt(at - 1) == '\n')
        && TERMINATOR.matcher(text).region(at, text.length()).lookingAt();
  }

  private boolean continuesName(char c) {
    return c < ASCII ? nameParts[c] : isNameStart(c);
  }

  private char peek(int offset) {
    return at + offset < chars.length ? chars[at + offset] : 0;
  }

  private void skipBlanks() {
    while (at < chars.length) {
      char c = chars[at];
      int start = at;
      if (jinja != null && excerpt.text().charAt(at) == '{' && jinja.commentAt(at) > 0) {
        at = jinja.commentAt(at);
        comments.add(start, at);
      } else if (c == ' ' || c == '\n' || isBlank(c)) {
        at++;
      } else if (lexicon.has(SyntaxFeature.HINTS) && Hints.end(text, at, scanned) > at) {
        at = Hints.end(text, at, scanned);
      } else if (startsLineComment(c)) {
        while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
          at++;
        }
        comments.add(start, at);
      } else if (c == '/' && peek(1) == '*') {
        skipBlockComment();
        comments.add(start, at);
      } else {
        return;
      }
    }
  }

  private static boolean isBlank(char c) {
    return c < ASCII
        ? c <= ' ' && Character.isWhitespace(c)
        : c == '\uFEFF' || c == '\u200B' || Character.isSpaceChar(c);
  }

  private boolean startsLineComment(char c) {
    return switch (c) {
      case '-' ->
          peek(1) == '-' && (peek(2) <= ' ' || !lexicon.has(SyntaxFeature.CONDITIONAL_COMMENTS));
      case '#' -> lexicon.has(SyntaxFeature.HASH_COMMENTS);
      case '/' -> peek(1) == '/' && lexicon.has(SyntaxFeature.SLASH_COMMENTS);
      default -> false;
    };
  }

  private void skipBlockComment() {
    int start = at;
    if (lexicon.has(SyntaxFeature.CONDITIONAL_COMMENTS)
        && (peek(2) == '!' || (peek(2) == 'M' && peek(3) == '!'))) {
      throw excerpt.error(
          "the server runs what is in this comment; write it as plain SQL", start, start + 3);
    }
    at += 2;
    for (int open = 1; open > 0; ) {
      if (at >= text.length()) {
        throw excerpt.error("this comment is not closed; end it with */", start, start + 2);
      }
      if (text.charAt(at) == '*' && peek(1) == '/') {
        open--;
        at++;
      } else if (text.charAt(at) == '/'
          && peek(1) == '*'
          && lexicon.has(SyntaxFeature.NESTED_COMMENTS)) {
        open++;
        at++;
      }
      at++;
    }
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isNameStart(char c) {
    return c < ASCII
        ? ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_'
        : !isBlank(c) && !isQuote(c);
  }

  /** Word processors put these in place of SQL's quotes. */
  private static boolean isQuote(char c) {
    return c >= '\u2018' && c <= '\u201F';
  }

  static boolean isNamePart(char c) {
    return isNameStart(c) || isDigit(c) || c == '$';
  }

  private void skipNameParts() {
    int end = at;
    while (end < chars.length && continuesName(chars[end])) {
      end++;
    }
    at = end;
  }

  private void word(Token token) {
    skipNameParts();
    char next = peek(0);
    if ((next == '\'' || next == '"' || next == '&') && quotes.prefixedString(token, at)) {
      at = token.end;
      return;
    }

    token.kind = WORD;
    token.image = text.substring(token.start, at);
    boolean isKey = scanned.kind == COLON && scanned.end == token.start;
    if (!isKey || !lexicon.has(SyntaxFeature.COLON_PATHS)) {
      token.keyword = Keywords.spelledBy(token.image);
    }
  }

  private void number(Token token) {
    skipDigits();
    boolean isField = scanned.kind == DOT;
    if (peek(0) == '.' && !isField) {
      at++;
      skipDigits();
    }
    int sign = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
    if ((peek(0) | 32) == 'e' && isDigit(peek(1 + sign))) {
      at += 1 + sign;
      skipDigits();
    }
    int digitsEnd = at;
    skipNameParts();
    token.image = text.substring(token.start, at);
    boolean isName =
        isField
            || (lexicon.has(SyntaxFeature.DIGITS_START_NAMES)
                && at != digitsEnd
                && !CONSTANT.matcher(token.image).matches());
    token.kind = at == digitsEnd ? NUMBER : isName ? WORD : NATIVE;
  }

  private void skipDigits() {
    while (isDigit(peek(0))
        || (peek(0) == '_' && isDigit(peek(1)) && lexicon.has(SyntaxFeature.DIGIT_SEPARATORS))) {
      at++;
    }
  }

  private void symbol(Token token, char c) {
    switch (c) {
      case '(' -> open(token, LPAREN);
      case ')' -> close(token, RPAREN);
      case '{' -> open(token, LBRACE);
      case '}' -> close(token, RBRACE);
      case ']' -> close(token, RBRACKET);
      case ',' -> take(token, COMMA, 1);
      case ';' -> take(token, SEMICOLON, 1);
      case '.' -> dot(token);
      case ':' -> take(token, peek(1) == ':' ? CAST_TO : peek(1) == '=' ? NAMES : COLON, colon());
      default -> {
        if (quotes.quoted(token, c)) {
          at = token.end;
        } else if (c == '[') {
          open(token, LBRACKET);
        } else {
          operator(token, c);
        }
      }
    }
  }

  private int colon() {
    return peek(1) == ':' || peek(1) == '=' ? 2 : 1;
  }

  private void dot(Token token) {
    boolean qualifies = scanned.end == at && Keywords.endsOperand(scanned.kind);
    if (isDigit(peek(1)) && !qualifies) {
      number(token);
    } else {
      take(token, DOT, 1);
    }
  }

  private void open(Token token, int kind) {
    if (++depth > Limits.NESTING) {
      throw excerpt.tooDeep(at, at + 1);
    }
    take(token, kind, 1);
  }

  private void close(Token token, int kind) {
    token.depth = --depth;
    take(token, kind, 1);
  }

  private void take(Token token, int kind, int length) {
    token.kind = kind;
    at += length;
  }

  private void operator(Token token, char c) {
    Matcher loose =
        lexicon.has(SyntaxFeature.LOOSE_COMPARISONS)
            ? LOOSE_COMPARISON.matcher(text).region(at, text.length())
            : null;
    if (loose != null && loose.lookingAt()) {
      String symbol = StringUtils.deleteWhitespace(loose.group());
      token.image = USUAL_COMPARISONS.getOrDefault(symbol, symbol);
      take(token, OPERATOR, loose.group().length());
      return;
    }
    String found = lexicon.has(SyntaxFeature.SYMBOL_OPERATORS) ? match(SYMBOL_OPERATORS, c) : null;
    found = found == null ? match(OPERATORS, c) : found;
    if (found != null) {
      token.image = found;
      take(token, found.equals("=>") ? NAMES : OPERATOR, found.length());
    } else if (c == '*') {
      token.image = "*";
      take(token, STAR, 1);
    } else if (c == '?' && Keywords.endsOperand(scanned.kind) && scanned.keyword == 0) {
      token.image = "?";
      take(token, OPERATOR, 1);
    } else if (c == '?' || c == '@' || c == '$') {
      parameter(token, c);
    } else {
      take(token, OTHER, Character.charCount(text.codePointAt(at)));
    }
  }

  private static String[][] byFirstCharacter(String operators) {
    String[][] table = new String[ASCII][0];
    for (String operator : operators.split(" ", -1)) {
      table[operator.charAt(0)] = ArrayUtils.add(table[operator.charAt(0)], operator);
    }
    return table;
  }

  private @Nullable String match(String[][] operators, char first) {
    for (String operator : operators[first < ASCII ? first : 0]) {
      if (text.startsWith(operator, at)) {
        return operator;
      }
    }
    return null;
  }

  private void parameter(Token token, char c) {
    take(token, NATIVE, c == '@' && peek(1) == '@' ? 2 : 1);
    boolean braced = c == '$' && peek(0) == '{';
    at += braced ? 1 : 0;
    int nameStart = at;
    skipNameParts();
    if ((at == nameStart && c != '?') || (braced && peek(0) != '}')) {
      token.kind = OTHER;
    } else if (braced) {
      at++;
    }
  }
}
