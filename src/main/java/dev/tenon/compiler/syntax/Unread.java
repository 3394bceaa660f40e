package dev.tenon.compiler.syntax;

import dev.tenon.diagnostic.Span;

/**
 * Why some text is kept as it is.
 *
 * @param why a phrase, such as "a Jinja macro"
 */
public record Unread(String why, Span at) {
  /** The text itself. */
  public String text() {
    return at.text();
  }
}
