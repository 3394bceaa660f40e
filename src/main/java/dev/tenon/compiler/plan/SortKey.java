package dev.tenon.compiler.plan;

/**
 * One key of an ORDER BY, with the place of NULLs settled.
 *
 * @param breaksTies whether Tenon added it, and needs only some order that is the same each time
 */
public record SortKey(Expr expr, boolean descending, boolean nullsFirst, boolean breaksTies) {
  public SortKey(Expr expr, boolean descending, boolean nullsFirst) {
    this(expr, descending, nullsFirst, false);
  }

  /** A key that breaks ties: ascending, with NULLs last. */
  public static SortKey of(Expr expr) {
    return new SortKey(expr, false, false, true);
  }

  public SortKey withExpr(Expr other) {
    return new SortKey(other, descending, nullsFirst, breaksTies);
  }

  public SortKey reversed() {
    return new SortKey(expr, !descending, !nullsFirst, breaksTies);
  }
}
