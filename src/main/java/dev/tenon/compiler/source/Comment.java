package dev.tenon.compiler.source;

import dev.tenon.diagnostic.Span;

/**
 * A comment of a SQL text, in a form that every dialect reads as one.
 *
 * @param text with its markers
 */
public record Comment(String text, Side side, Span at) {
  /** Where it stands to the SQL that it is about. */
  public enum Side {
    ABOVE,
    /** Above the line that holds the part at its own place. */
    ON,
    BESIDE,
    /** After the last line of a query. */
    BELOW
  }

  /** A comment that runs to the end of its line. */
  public static Comment line(String words, Side side, Span at) {
    String text = words.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}&&[^\\t\\n]]", " ").stripTrailing();
    // After a backslash, Spark takes the next line for more of the comment.
    return new Comment(
        (text.startsWith(" ") ? "--" : "-- ") + text + (text.endsWith("\\") ? " --" : ""),
        side,
        at);
  }

  /**
   * A comment with an end. Engines differ on one inside another, and some run one that starts with
   * !.
   */
  public static Comment block(String words, Side side, Span at) {
    String text = words.replace("\r\n", "\n").replace("/*", "/ *").replace("*/", "* /");
    String before = text.matches("(?s)[\\s*].*") ? "" : " ";
    return new Comment(
        "/*" + before + text + (text.matches("(?s).*[\\s*]") ? "" : " ") + "*/", side, at);
  }

  /** Whether it would swallow what follows it on its line. */
  public boolean endsLine() {
    return text.startsWith("--");
  }

  /** This comment in a form that more SQL can follow. */
  public Comment closed() {
    return endsLine() ? block(text.substring(2), side, at) : this;
  }
}
