package dev.tenon.compiler.lookup;

import dev.tenon.compiler.plan.Expr;

/** A match row whose two values need only be close. */
public interface Closeness {
  /** The value of the first input, as it is measured. */
  Expr left();

  Expr right();

  /** Whether the values are close enough. */
  Expr condition();

  /** What {@code nearest} and {@code once} sort pairs by. It is 0 only for equal values. */
  Expr distance();
}
