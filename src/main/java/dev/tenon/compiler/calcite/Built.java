package dev.tenon.compiler.calcite;

import dev.tenon.catalog.Name;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/**
 * A query as Calcite nodes.
 *
 * @param names the output names as written, which unlike Calcite's may repeat
 */
record Built(RelNode rel, List<String> names) {
  /** Calcite's name for a field that stands for all the columns that no schema lists. */
  static final String REST = "**";

  boolean isOpen() {
    return names.contains(REST);
  }

  /** With the first columns renamed, as by {@code AS t (a, b)}. */
  Built renamed(List<Name> first) {
    if (first.isEmpty() || isOpen()) {
      return this;
    }
    List<String> all = new ArrayList<>(names);
    for (int i = 0; i < Math.min(first.size(), all.size()); i++) {
      all.set(i, first.get(i).text());
    }
    return new Built(rel, all);
  }
}
