package dev.tenon.compiler.plan;

import org.jspecify.annotations.Nullable;

/** The comparisons that stay in their own dialect's words, as an {@link Expr.Spelled}. */
public enum KeptComparison {
  EQUAL_ROWS("a comparison of row values"),
  ORDERED_ROWS("an ordering of row values"),
  EQUAL_MEMBERS("ANY or ALL"),
  ORDERED_MEMBERS("an ordering with ANY or ALL");

  private final String what;

  KeptComparison(String what) {
    this.what = what;
  }

  public static @Nullable KeptComparison of(Expr.Spelled form) {
    for (KeptComparison kind : values()) {
      if (kind.what.equals(form.homeOnly())) {
        return kind;
      }
    }
    return null;
  }

  /** Its {@link Expr.Spelled#homeOnly}. */
  public String what() {
    return what;
  }

  public boolean orders() {
    return this == ORDERED_ROWS || this == ORDERED_MEMBERS;
  }

  public boolean hasRows() {
    return this == EQUAL_ROWS || this == ORDERED_ROWS;
  }
}
