package dev.tenon.compiler.lookup;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.plan.Query;

/** Where a lookup puts the queries that it reads more than once. */
public interface Ctes {
  /** Adds a CTE, and gives its name. */
  Name define(String stem, Query query);

  /** As {@link #define}, for pairs of row numbers, which a run works out once for all ports. */
  Name definePairs(String stem, Query query);
}
