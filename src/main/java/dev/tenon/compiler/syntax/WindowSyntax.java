package dev.tenon.compiler.syntax;

import dev.tenon.diagnostic.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A window.
 *
 * @param base the named window that it extends
 */
public record WindowSyntax(
    @Nullable Word base,
    List<Term> partitionBy,
    List<SortSyntax> orderBy,
    @Nullable Frame frame,
    Span at) {

  /** One end of a frame. Its side is PRECEDING, CURRENT_ROW or FOLLOWING. */
  public record Bound(String side, @Nullable Term offset) {}

  /** A frame. Its unit is ROWS, RANGE or GROUPS. */
  public record Frame(String unit, Bound start, Bound end) {}

  /** An entry of a WINDOW clause. */
  public record Named(Word name, WindowSyntax window) {}
}
