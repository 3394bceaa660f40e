package dev.tenon.compiler.source;

import dev.tenon.diagnostic.Span;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Which part of the source each line of output came from, so that comments can follow it. */
public final class LineOrigins {
  private final NavigableMap<Integer, Integer> starts = new TreeMap<>();
  private final NavigableMap<Integer, Integer> edges = new TreeMap<>();

  /** Notes that the part's SQL starts on that line. */
  public void starts(Span part, int line) {
    if (part.isKnown()) {
      starts.putIfAbsent(part.start(), line);
      edges.putIfAbsent(part.start(), line);
    }
  }

  /** Notes that the part's SQL ends on that line. */
  public void ends(Span part, int line) {
    if (part.isKnown()) {
      edges.putIfAbsent(part.end(), line);
    }
  }

  /** The line of the part that the comment stands by. */
  public int lineOf(Comment comment, int last) {
    int place = comment.at().start();
    var nearest =
        switch (comment.side()) {
          case ABOVE -> starts.ceilingEntry(place);
          case ON -> starts.floorEntry(place);
          case BESIDE, BELOW -> edges.floorEntry(place);
        };
    return nearest == null ? (comment.side() == Comment.Side.ABOVE ? last : 0) : nearest.getValue();
  }
}
