package dev.tenon.compiler.lower;

import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Select;
import org.jspecify.annotations.Nullable;

/** One rewrite of a select into something that the target has. */
public interface SelectRewrite {
  /** The select's replacement, to which every rewrite is applied again; null if there is none. */
  @Nullable Query apply(Select select, TargetContext target, CteScope scope);
}
