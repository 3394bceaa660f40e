package dev.tenon.diagnostic;

import java.util.Comparator;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A stretch of source text. Lines and columns count from 1 and are worked out only on demand. */
public record Span(SourceText source, int start, int end) {
  /** The place of something that no user wrote. Its line and column are 0. */
  public static final Span NONE = new SourceText("", "").span(0, 0);

  /** The order in which problems are listed. */
  public static final Comparator<Span> IN_TEXT_ORDER = Comparator.comparingInt(Span::start);

  private static final int LONGEST_EXCERPT = 60;

  /** Whether this is a place in some text. */
  public boolean isKnown() {
    return !source.name().isEmpty() || !source.text().isEmpty();
  }

  /** The field of a spec in which this stands, such as {@code simple.match[1].left}, or null. */
  public @Nullable String field() {
    return source.field();
  }

  /** The same place, as part of that field of a spec. */
  public Span inField(@Nullable String field) {
    return new SourceText(source.name(), source.text(), field).span(start, end);
  }

  /** From the start of this span to the end of a later one in the same text. */
  public Span to(Span last) {
    return last.end <= end || !source.equals(last.source) ? this : source.span(start, last.end);
  }

  /** This span if it is a place in some text or a field, else the other. */
  public Span or(Span other) {
    return isKnown() || field() != null ? this : other;
  }

  public int length() {
    return end - start;
  }

  /** The text, for a message to quote; the fallback if it is missing, long or on several lines. */
  public String excerpt(String fallback) {
    return length() == 0 || length() > LONGEST_EXCERPT || text().contains("\n") ? fallback : text();
  }

  /** The text with its line breaks as blanks, for a message to quote. */
  public String oneLine() {
    String text = text();
    return text.indexOf('\n') < 0 ? text : StringUtils.normalizeSpace(text);
  }

  public String text() {
    return source.text().substring(start, end);
  }

  public int line() {
    if (!isKnown()) {
      return 0;
    }
    String text = source.text();
    int line = 1;
    for (int i = 0; i < start; i++) {
      char c = text.charAt(i);
      if (c == '\n' || (c == '\r' && !text.startsWith("\n", i + 1))) {
        line++;
      }
    }
    return line;
  }

  public int column() {
    return isKnown() ? source.text().codePointCount(lineStart(), start) + 1 : 0;
  }

  int lineStart() {
    String text = source.text();
    return Math.max(text.lastIndexOf('\n', start - 1), text.lastIndexOf('\r', start - 1)) + 1;
  }

  int lineEnd() {
    String text = source.text();
    int at = start;
    while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
      at++;
    }
    return at;
  }
}
