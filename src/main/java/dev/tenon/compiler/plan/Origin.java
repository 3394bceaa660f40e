package dev.tenon.compiler.plan;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Template;
import java.util.Map;

/**
 * How the source wrote a call, so that it can go back to its own engine unchanged.
 *
 * @param written the call, with its arguments in the holes
 * @param names the arguments, by place, that are text in the plan but were written as names
 */
public record Origin(DialectModel dialect, Template written, Map<Integer, Name> names) {
  public Origin(DialectModel dialect, Template written) {
    this(dialect, written, Map.of());
  }
}
