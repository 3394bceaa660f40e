package dev.tenon.compiler.plan;

import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Expr.LooseColumn;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes each comma or cross join an inner join on the WHERE terms that read both its sides. */
public final class CrossJoins {
  private final Map<Range, Integer> places = new HashMap<>();

  /** The join between each source and the next. */
  private final List<Seam> seams = new ArrayList<>();

  private final IdentityHashMap<Join, List<Expr>> conditions = new IdentityHashMap<>();

  private record Seam(Join join, int depth, boolean padded) {}

  private CrossJoins() {}

  /**
   * Moves the terms that pass the test.
   *
   * @param keepRows whether to leave a term where a later outer join would pad the rows it drops
   */
  public static Select withConditions(Select select, Predicate<Expr> movable, boolean keepRows) {
    From from = select.from();
    if (select.where() == null || from == null || !from.hasJoin(j -> j.kind() == JoinType.CROSS)) {
      return select;
    }
    CrossJoins joins = new CrossJoins();
    joins.survey(from, 0, false);
    List<Expr> staying = new ArrayList<>();
    for (Expr term : Exprs.conjuncts(select.where())) {
      Seam seam = movable.test(term) ? joins.lowestJoin(term) : null;
      boolean moves =
          seam != null && seam.join().kind() == JoinType.CROSS && !(keepRows && seam.padded());
      if (seam != null && moves) {
        joins.conditions.computeIfAbsent(seam.join(), unused -> new ArrayList<>()).add(term);
      }
      if (seam == null || !moves || seam.padded()) {
        staying.add(term);
      }
    }
    return joins.conditions.isEmpty()
        ? select
        : select
            .withFrom(joins.rebuild(from))
            .withWhere(staying.isEmpty() ? null : Exprs.and(staying));
  }

  private void survey(From from, int depth, boolean padded) {
    if (from instanceof Join join) {
      survey(join.left(), depth + 1, padded || !join.kind().passesLeftFilter());
      seams.add(new Seam(join, depth, padded));
      survey(join.right(), depth + 1, padded || !join.kind().passesRightFilter());
    } else {
      places.put(((From.Source) from).range(), places.size());
    }
  }

  /** The join at which all the term's columns are first in reach; null if one source has them. */
  private @Nullable Seam lowestJoin(Expr term) {
    List<Expr> columns = Walks.find(term, e -> e instanceof ColumnRef || e instanceof LooseColumn);
    if (columns.size() < 2) {
      return null;
    }
    int first = Integer.MAX_VALUE;
    int last = -1;
    for (Expr column : columns) {
      for (Range range :
          column instanceof ColumnRef ref
              ? List.of(ref.range())
              : ((LooseColumn) column).owners()) {
        Integer place = places.get(range);
        first = place == null ? first : Math.min(first, place);
        last = place == null ? last : Math.max(last, place);
      }
    }
    Seam top = null;
    for (int i = first; i < last; i++) {
      top = top == null || seams.get(i).depth() < top.depth() ? seams.get(i) : top;
    }
    return top;
  }

  private From rebuild(From from) {
    if (!(from instanceof Join join)) {
      return from;
    }
    Join rebuilt = join.withSides(rebuild(join.left()), rebuild(join.right()));
    List<Expr> terms = conditions.get(join);
    return terms == null ? rebuilt : rebuilt.withKind(JoinType.INNER).withOn(Exprs.and(terms));
  }
}
