package dev.tenon.compiler.plan;

import dev.tenon.compiler.plan.Expr.ColumnRef;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the references to some ranges. A select inside that has one of them in its own FROM
 * clause reads its own copy, so references there are left alone.
 */
public final class ColumnMapper extends Rewriter {
  private final Change change;
  private final Consumer<Expr> unplaced;
  private Set<Range> ranges;
  private int depth;

  /** What a reference becomes. */
  public interface Change {
    Expr apply(ColumnRef ref);
  }

  /**
   * Makes a mapper.
   *
   * @param purpose what has to know every reference, as the subject of an error's sentence; null to
   *     pass over names that cannot be placed and text that is not read
   */
  public ColumnMapper(Collection<Range> ranges, @Nullable String purpose, Change change) {
    this(
        ranges,
        change,
        expr -> {
          if (purpose != null) {
            throw PlanErrors.unplaced(expr, purpose);
          }
        });
  }

  private ColumnMapper(Collection<Range> ranges, Change change, Consumer<Expr> unplaced) {
    this.ranges = new HashSet<>(ranges);
    this.change = change;
    this.unplaced = unplaced;
  }

  /** Whether the select has no unplaced name or unread text that may read those ranges. */
  public static boolean findsEveryReference(Select select, Collection<Range> ranges) {
    List<Expr> unplaced = new ArrayList<>();
    new ColumnMapper(ranges, ref -> ref, unplaced::add).clauses(select);
    return unplaced.isEmpty();
  }

  @Override
  protected Query select(Select select) {
    Set<Range> outer = ranges;
    if (select.from() != null) {
      ranges = new HashSet<>(outer);
      select.from().sources().forEach(source -> ranges.remove(source.range()));
    }
    depth++;
    Query mapped = ranges.isEmpty() ? select : super.select(select);
    depth--;
    ranges = outer;
    return mapped;
  }

  @Override
  public Expr expr(Expr expr) {
    if (expr instanceof ColumnRef ref) {
      return ranges.contains(ref.range()) ? change.apply(ref) : ref;
    }
    boolean mayRead =
        expr instanceof Expr.LooseColumn loose
            ? loose.owners().stream().anyMatch(ranges::contains)
            : expr instanceof Verbatim && depth == 0;
    if (mayRead) {
      unplaced.accept(expr);
      return expr;
    }
    return super.expr(expr);
  }
}
