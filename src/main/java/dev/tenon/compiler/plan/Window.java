package dev.tenon.compiler.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An OVER clause. */
public record Window(List<Expr> partitionBy, List<SortKey> orderBy, @Nullable Frame frame) {
  /** What a frame counts. */
  public enum Unit {
    ROWS,
    RANGE,
    GROUPS
  }

  /** Where a frame's bound lies. */
  public enum Side {
    PRECEDING,
    CURRENT_ROW,
    FOLLOWING
  }

  /** One end of a frame; with no offset, PRECEDING and FOLLOWING are unbounded. */
  public record Bound(Side side, @Nullable Expr offset) {}

  /** The rows around the current one that a call reads. */
  public record Frame(Unit unit, Bound start, Bound end) {}
}
