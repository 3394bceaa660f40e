package dev.tenon.compiler.lookup;

import dev.tenon.compiler.plan.Expr;
import java.util.function.UnaryOperator;

/** A match row whose two values need only be close. */
public interface Closeness {
  /** The value of the first input, as it is measured. */
  Expr left();

  Expr right();

  /** Whether the values are close enough. */
  Expr condition();

  /** What {@code nearest} and {@code once} sort pairs by. It is 0 only for equal values. */
  Expr distance();

  /** The same row, over other values. */
  Closeness reading(UnaryOperator<Expr> change);

  /** Its key and value in a spec, as in {@code within: 0.05}. */
  String setting();
}
