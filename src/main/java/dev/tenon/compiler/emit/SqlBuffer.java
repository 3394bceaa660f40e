package dev.tenon.compiler.emit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.NameFeature;
import dev.tenon.compiler.dialect.SyntaxFeature;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.source.Comment;
import dev.tenon.compiler.source.LineOrigins;
import dev.tenon.compiler.syntax.JinjaTag;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Limits;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * SQL text in the making: its lines, and the quoting that keeps names and strings from being SQL.
 */
final class SqlBuffer {
  private static final int LONGEST = 2 * Limits.TEXT;
  private static final Pattern UNICODE_WORD = Pattern.compile("[\\p{L}_][\\p{L}0-9_]*");

  private final StringBuilder text = new StringBuilder(1024);
  private final DialectModel dialect;
  private final int longestName;
  private final boolean isTemplate;
  final ParameterWriter parameters;
  private int[] lineStarts = new int[32];
  private int line;
  private final BitSet kept = new BitSet(0);
  private @Nullable LineOrigins origins;
  private int depth;
  private @Nullable Name lastAlias;
  private String lastQualifier = "";

  SqlBuffer(DialectModel dialect) {
    this(dialect, false, true);
  }

  /**
   * Makes a buffer for a template, if {@code isTemplate}, in which the braces of a string are
   * escaped.
   */
  SqlBuffer(DialectModel dialect, boolean isTemplate, boolean keepsBareParameters) {
    this.isTemplate = isTemplate;
    this.parameters = new ParameterWriter(dialect, keepsBareParameters);
    this.dialect = dialect;
    this.longestName = dialect.naming().maxLength();
  }

  boolean isTemplate() {
    return isTemplate;
  }

  DialectModel dialect() {
    return dialect;
  }

  SqlBuffer append(String sql) {
    if (!sql.isEmpty()) {
      text.append(sql);
    }
    return this;
  }

  SqlBuffer append(char sql) {
    text.append(sql);
    return this;
  }

  /** Starts to note where each line comes from. */
  void traceLines() {
    origins = new LineOrigins();
  }

  SqlBuffer starts(Span part) {
    if (origins != null) {
      origins.starts(part, line);
    }
    return this;
  }

  SqlBuffer ends(Span part) {
    if (origins != null) {
      origins.ends(part, line);
    }
    return this;
  }

  int lineOf(Comment comment) {
    return Objects.requireNonNull(origins).lineOf(comment, line);
  }

  /** Appends a query or a statement that is not read, whose line then keeps the user's layout. */
  SqlBuffer asWritten(Verbatim source) {
    kept.set(line);
    return starts(source.at()).append(source.text());
  }

  boolean isAsWritten(int place) {
    return kept.get(place);
  }

  boolean hasLongLine() {
    for (int i = 0; i <= line; i++) {
      if (lineEnd(i) - lineStarts[i] > LineWrapper.WIDTH) {
        return true;
      }
    }
    return false;
  }

  /**
   * The lines that {@link #newLine} made. A string or kept text in one may have line breaks too.
   */
  List<String> lines() {
    return IntStream.rangeClosed(0, line)
        .mapToObj(i -> text.substring(lineStarts[i], lineEnd(i)))
        .toList();
  }

  private int lineEnd(int place) {
    return place == line ? text.length() : lineStarts[place + 1] - 1;
  }

  SqlBuffer newLine() {
    text.append('\n');
    if (++line == lineStarts.length) {
      lineStarts = Arrays.copyOf(lineStarts, 2 * line);
    }
    lineStarts[line] = text.length();
    for (int i = 0; i < depth; i++) {
      text.append(' ').append(' ');
    }
    return this;
  }

  SqlBuffer indent() {
    depth++;
    return this;
  }

  SqlBuffer outdent() {
    depth--;
    return this;
  }

  SqlBuffer names(List<Name> names, String separator, Span at) {
    for (int i = 0; i < names.size(); i++) {
      append(i == 0 ? "" : separator).name(names.get(i), at);
    }
    return this;
  }

  /** Refuses to go on once forms that repeat an operand have multiplied the text past all use. */
  void requireRoom(Span at) {
    if (text.length() > LONGEST) {
      throw new TenonException(
          ErrorCode.LIMIT_EXCEEDED,
          "the SQL for " + dialect + " would be over 32 MB; compute the inner parts in a subquery",
          at);
    }
  }

  SqlBuffer name(Name name, Span at) {
    String word = name.text();
    if (name.isTemplate()) {
      String quotes = dialect.naming().quotes();
      return name.exact()
          ? append(quotes.charAt(0)).append(word).append(quotes.charAt(1))
          : append(word);
    }
    if (longestName > 0 && word.length() * 3 > longestName) {
      requireShort(word, at);
    }
    if (name.exact() || !isWord(name)) {
      return quoted(word, at);
    }
    return dialect.isReserved(name.key())
        ? quoted(dialect.naming().fold().apply(word), at)
        : append(word);
  }

  /** An alias and a dot. A run of columns mostly shares one, which is then checked once. */
  @SuppressWarnings("ReferenceEquality")
  SqlBuffer qualifier(Name alias, Span at) {
    if (alias != lastAlias) {
      int start = text.length();
      name(alias, at).append('.');
      lastAlias = alias;
      lastQualifier = text.substring(start);
      return this;
    }
    return append(lastQualifier);
  }

  /** The name that a select gives to a column. */
  SqlBuffer columnName(Name name, Span at) {
    if (!name.isAsciiWord()
        && !name.isTemplate()
        && StringUtils.containsAny(name.text(), dialect.naming().forbiddenInColumns())) {
      throw hasBadCharacter(name.text(), at);
    }
    return name(name, at);
  }

  private TenonException hasBadCharacter(String name, Span at) {
    return new TenonException(
        ErrorCode.UNSUPPORTED,
        "the name %s has a character that %s does not take; rename it".formatted(name, dialect),
        at);
  }

  private boolean isWord(Name name) {
    String word = name.text();
    if (word.isEmpty() || (word.charAt(0) == '_' && !dialect.has(NameFeature.LEADING_UNDERSCORE))) {
      return false;
    }
    return name.isAsciiWord()
        || (dialect.has(NameFeature.UNICODE) && UNICODE_WORD.matcher(word).matches());
  }

  private void requireShort(String word, Span at) {
    boolean inBytes = dialect.has(NameFeature.LIMIT_IN_BYTES);
    if ((inBytes ? word.getBytes(UTF_8).length : word.length()) > longestName) {
      throw new TenonException(
          ErrorCode.LIMIT_EXCEEDED,
          "the name %s is longer than the %d %s that %s takes; give it a shorter one"
              .formatted(word, longestName, inBytes ? "bytes" : "characters", dialect),
          at);
    }
  }

  private SqlBuffer quoted(String word, Span at) {
    String quotes = dialect.naming().quotes();
    String forbidden = dialect.naming().forbidden();
    boolean backslash = dialect.has(SyntaxFeature.BACKSLASH_IN_NAMES);
    char close = quotes.charAt(1);
    text.append(quotes.charAt(0));
    for (int i = 0; i < word.length(); i++) {
      char c = word.charAt(i);
      if (c == 0 || forbidden.indexOf(c) >= 0 || startsVariable(word, i)) {
        throw hasBadCharacter(word, at);
      }
      if (backslash) {
        escape(c, close);
      } else {
        text.append(c == close ? String.valueOf(close) : "").append(c);
      }
    }
    return append(close);
  }

  SqlBuffer string(String value, Span at) {
    return string(List.of(value), List.of(), at);
  }

  /** A string with one of Jinja's tags between each two of the texts. */
  SqlBuffer string(List<String> texts, List<String> tags, Span at) {
    text.append(dialect.syntax().literalPrefix()).append('\'');
    for (int i = 0; i < texts.size(); i++) {
      characters(texts.get(i), at);
      append(i < tags.size() ? tags.get(i) : "'");
    }
    return this;
  }

  private void characters(String value, Span at) {
    int start = text.length();
    boolean backslash = dialect.has(SyntaxFeature.BACKSLASH_ESCAPES);
    boolean doubles = dialect.has(SyntaxFeature.DOUBLED_QUOTES) || !backslash;
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      if (c == 0) {
        throw new TenonException(
            ErrorCode.UNSUPPORTED,
            "engines cut or refuse text with a NUL character; remove it",
            at);
      }
      if (c == '\'' && doubles) {
        text.append("''");
      } else if (startsVariable(value, i)) {
        text.append("\\u0024");
      } else if (backslash) {
        escape(c, '\'');
      } else {
        text.append(c);
      }
    }
    if (isTemplate) {
      text.replace(start, text.length(), JinjaTag.escaped(text.substring(start)));
    }
  }

  private boolean startsVariable(String value, int at) {
    return value.startsWith("${", at) && dialect.has(SyntaxFeature.SUBSTITUTES_VARIABLES);
  }

  private void escape(char c, char quote) {
    switch (c) {
      case '\n' -> text.append("\\n");
      case '\r' -> text.append("\\r");
      case '\\' -> text.append("\\\\");
      default -> text.append(c == quote ? "\\" : "").append(c);
    }
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
