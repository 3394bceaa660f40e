package dev.tenon.compiler.syntax;

import dev.tenon.diagnostic.Span;

/** A name as it was written, less its quotes and escapes. */
public record Word(String text, boolean quoted, boolean hasJinja, Span at) {
  public Word(String text, boolean quoted, Span at) {
    this(text, quoted, false, at);
  }

  public boolean isInDoubleQuotes() {
    return quoted && at.text().startsWith("\"");
  }

  /** Whether this is that word, in any case and without quotes. */
  public boolean is(String word) {
    return !quoted && text.equalsIgnoreCase(word);
  }
}
