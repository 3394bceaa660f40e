package dev.tenon.compiler.syntax;

import dev.tenon.compiler.plan.Window;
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

  /** One end of a frame. */
  public record Bound(Window.Side side, @Nullable Term offset) {}

  public record Frame(Window.Unit unit, Bound start, Bound end) {}

  /** An entry of a WINDOW clause. */
  public record Named(Word name, WindowSyntax window) {}
}
