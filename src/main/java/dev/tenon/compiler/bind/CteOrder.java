package dev.tenon.compiler.bind;

import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Query.Cte;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Walks;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Orders the CTEs of a WITH so that each follows those that it reads. */
final class CteOrder {
  private final List<Cte> ctes;
  private final Map<String, Integer> places = new HashMap<>();
  private final Set<Integer> started = new HashSet<>();
  private final Set<Integer> order = new LinkedHashSet<>();

  private CteOrder(List<Cte> ctes) {
    this.ctes = ctes;
    for (int place = 0; place < ctes.size(); place++) {
      places.putIfAbsent(ctes.get(place).name().key(), place);
    }
  }

  /** Their places, in that order; null if some read one another. */
  static @Nullable List<Integer> of(List<Cte> ctes) {
    CteOrder sorter = new CteOrder(ctes);
    return IntStream.range(0, ctes.size()).allMatch(sorter::add) ? List.copyOf(sorter.order) : null;
  }

  private boolean add(int place) {
    if (!started.add(place)) {
      return order.contains(place);
    }
    for (From.Source source : Walks.sources(ctes.get(place).query())) {
      // A name that was not yet a CTE's has been bound as a table's.
      Integer later =
          source.relation() instanceof Relation.TableRef table && table.path().size() == 1
              ? places.get(table.path().get(0).key())
              : source.relation() instanceof Relation.CteRef cte
                  ? places.get(cte.name().key())
                  : null;
      boolean isOwn =
          later != null && source.relation() instanceof Relation.CteRef && later > place;
      if (later != null && later != place && !isOwn && !add(later)) {
        return false;
      }
    }
    order.add(place);
    return true;
  }
}
