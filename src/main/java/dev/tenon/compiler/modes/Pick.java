package dev.tenon.compiler.modes;

import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.specbind.KeyPath;
import org.jspecify.annotations.Nullable;

/**
 * An output that Simple mode can show: a column or a path, perhaps converted.
 *
 * @param merged whether it is the one column that a full join's USING makes of this key and its
 *     partner
 */
record Pick(KeyPath.Found found, Expr.@Nullable Cast cast, boolean merged) {
  /** The pick, or null if the output is a calculation. */
  static @Nullable Pick of(Expr output) {
    Expr.Cast cast = output instanceof Expr.Cast conversion ? conversion : null;
    Expr value = cast == null ? output : cast.arg();
    boolean merged = Exprs.is(value, Operator.MERGED_KEY);
    KeyPath.Found found = KeyPath.in(merged ? ((Expr.Operation) value).arg(0) : value);
    return found == null ? null : new Pick(found, cast, merged);
  }

  /** Whether it has no cast, or one that an output's {@code type} can stand for. */
  boolean convertsAsSpecs() {
    return cast == null || CastTypes.of(cast) != null;
  }

  @Nullable Range range() {
    return found.column() instanceof Expr.ColumnRef ref ? ref.range() : null;
  }

  boolean isPlain() {
    return cast == null && !merged && found.parts().isEmpty();
  }
}
