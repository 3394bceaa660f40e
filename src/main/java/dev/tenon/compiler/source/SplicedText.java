package dev.tenon.compiler.source;

import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.Span;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** A text put together from pieces of a source, whose places can be traced back to it. */
public final class SplicedText {
  private record Piece(int start, int end, boolean copied) {}

  private final SourceText source;
  private final StringBuilder text = new StringBuilder();
  private final NavigableMap<Integer, Piece> pieces = new TreeMap<>();

  public SplicedText(SourceText source) {
    this.source = source;
  }

  /** Adds text that stands at that offset of the source. */
  public void copy(String piece, int start) {
    pieces.put(text.length(), new Piece(start, start + piece.length(), true));
    text.append(piece);
  }

  /** Adds text that takes the place of that stretch of the source. */
  public void replace(String piece, int start, int end) {
    pieces.put(text.length(), new Piece(start, end, false));
    text.append(piece);
  }

  public int length() {
    return text.length();
  }

  public SourceText text() {
    return new SourceText(source.name(), text.toString());
  }

  /** The problem at its place in the source. */
  public Diagnostic traced(Diagnostic problem) {
    Span at = problem.at();
    if (!at.isKnown() || pieces.isEmpty()) {
      return problem;
    }
    int start = offset(at.start(), false);
    Span place =
        source.span(start, at.length() == 0 ? start : Math.max(start, offset(at.end() - 1, true)));
    return new Diagnostic(
        problem.code(), problem.message(), place, problem.field(), problem.remedies());
  }

  private int offset(int place, boolean after) {
    var entry = Objects.requireNonNull(pieces.floorEntry(place));
    Piece piece = entry.getValue();
    int found =
        piece.copied()
            ? piece.start() + place - entry.getKey() + (after ? 1 : 0)
            : after ? piece.end() : piece.start();
    return Math.min(found, source.text().length());
  }
}
