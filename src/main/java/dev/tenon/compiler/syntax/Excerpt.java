package dev.tenon.compiler.syntax;

import dev.tenon.compiler.source.Fragment;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Limits;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;

/** The text being read, and where its characters stand in their file. */
record Excerpt(String text, Span whole) {
  static Excerpt of(Fragment fragment) {
    if (fragment.text().length() > Limits.TEXT) {
      Span at = fragment.at();
      throw new TenonException(
          ErrorCode.LIMIT_EXCEEDED,
          "this SQL is longer than " + (Limits.TEXT >> 20) + " MB; split it into several queries",
          at.source().span(at.start(), at.start()));
    }
    return new Excerpt(fragment.text(), fragment.exactSpan());
  }

  /** Text that Tenon wrote, and that no limit on sources applies to. */
  static Excerpt whole(String text) {
    return new Excerpt(text, new SourceText("<sql>", text).span(0, text.length()));
  }

  Span span(int start, int end) {
    return new Span(whole.source(), whole.start() + start, whole.start() + end);
  }

  /**
   * The start of the comment that a place stands in, if any. From {@code blank} on are no tokens.
   */
  int commentStart(int blank, int place) {
    String before = text.substring(blank, place);
    int block = before.lastIndexOf("/*");
    if (block > before.lastIndexOf("*/")) {
      return blank + block;
    }
    int line = before.indexOf("--", before.lastIndexOf('\n') + 1);
    return line < 0 ? place : blank + line;
  }

  /** The end of that comment, with its line break. Up to {@code token} are no tokens either. */
  int commentEnd(int blank, int place, int token) {
    String after = text.substring(place, token);
    if (text.startsWith("--", commentStart(blank, place)) && commentStart(blank, place) < place) {
      return place + after.indexOf('\n') + 1;
    }
    int close = after.indexOf("*/");
    int open = after.indexOf("/*");
    return close < 0 || (open >= 0 && open < close) ? place : place + close + 2;
  }

  TenonException error(String message, int start, int end) {
    return new TenonException(ErrorCode.SYNTAX, message, span(start, end));
  }

  TenonException tooDeep(int start, int end) {
    return new TenonException(
        ErrorCode.LIMIT_EXCEEDED,
        "this is nested more than " + Limits.NESTING + " levels deep; move a part into a CTE",
        span(start, end));
  }
}
