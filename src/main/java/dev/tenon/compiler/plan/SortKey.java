package dev.tenon.compiler.plan;

/** One key of an ORDER BY, with the place of NULLs settled. */
public record SortKey(Expr expr, boolean descending, boolean nullsFirst) {
  /** Ascending, with NULLs last. */
  public static SortKey of(Expr expr) {
    return new SortKey(expr, false, false);
  }

  public SortKey withExpr(Expr other) {
    return new SortKey(other, descending, nullsFirst);
  }
}
