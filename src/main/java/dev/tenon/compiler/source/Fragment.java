package dev.tenon.compiler.source;

import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.Span;

/**
 * Text that stands inside a larger source, such as a condition in a spec.
 *
 * @param at where it stands, with any quotes around it; {@link Span#NONE} if a program made it
 */
public record Fragment(String text, Span at) {
  /** The text as a source of its own, under the name of the one that it stands in. */
  public SourceText alone() {
    return new SourceText(at.source().name(), text);
  }

  /** The whole of a source. */
  public static Fragment of(SourceText source) {
    return new Fragment(source.text(), source.span(0, source.text().length()));
  }

  /**
   * The span of exactly this text. Where escapes or folding make the source differ from it, that is
   * a span of the text alone, named after the place where it stands.
   */
  public Span exactSpan() {
    if (at.isKnown() && at.text().equals(text)) {
      return at;
    }
    int offset = at.isKnown() ? at.text().indexOf(text) : -1;
    if (offset >= 0) {
      return at.source().span(at.start() + offset, at.start() + offset + text.length());
    }
    return new SourceText(at.isKnown() ? at.source().name() : "<sql>", text, at.field())
        .span(0, text.length());
  }
}
