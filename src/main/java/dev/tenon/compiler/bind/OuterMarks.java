package dev.tenon.compiler.bind;

import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.PlanErrors;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.Span;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Makes outer joins of the WHERE terms that have {@code (+)}.
 *
 * <pre>
 * FROM a, b WHERE a.k = b.k(+) AND b.n(+) &gt; 5 AND a.x = 1
 * FROM a LEFT JOIN b ON a.k = b.k AND b.n &gt; 5 WHERE a.x = 1
 * </pre>
 */
final class OuterMarks {
  private static final Rewriter UNMARKED = Pseudocolumn.OUTER_MARK.replacedBy(mark -> mark.arg(0));

  private final From from;
  private final List<Expr> where = new ArrayList<>();
  private final Map<Range, OptionalSide> optional = new LinkedHashMap<>();

  /** An input with marks: the terms that have them, and the other inputs that those read. */
  private record OptionalSide(List<Expr> on, Set<Range> partners, Span at) {}

  private OuterMarks(From from) {
    this.from = from;
  }

  static Select asJoins(Select select) {
    From from = select.from();
    if (from == null || from.hasJoin(join -> join.kind() != JoinType.CROSS)) {
      throw Binding.invalid(
          "(+) goes only with tables that commas separate; write every join with JOIN",
          select.at());
    }
    OuterMarks marks = new OuterMarks(from);
    Exprs.conjuncts(select.where()).forEach(marks::sort);
    marks.dropInnerJoins();
    From joined = marks.joined();
    List<SelectItem> items = new ArrayList<>();
    boolean reordered = !joined.visibleRanges().equals(from.visibleRanges());
    for (SelectItem item : select.items()) {
      if (reordered && item instanceof SelectItem.Star star && star.range() == null) {
        from.visibleRanges().forEach(range -> items.add(SelectItem.Star.of(range)));
      } else {
        items.add(item);
      }
    }
    return select
        .withItems(items)
        .withFrom(joined)
        .withWhere(marks.where.isEmpty() ? null : Exprs.and(marks.where));
  }

  private void sort(Expr term) {
    List<Expr> marks = Walks.find(term, Pseudocolumn.OUTER_MARK::is);
    if (marks.isEmpty()) {
      where.add(term);
      return;
    }
    Set<Range> marked = new HashSet<>();
    marks.forEach(mark -> marked.addAll(ranges(mark)));
    if (marked.size() != 1) {
      throw Binding.invalid(
          "a condition may have (+) on the columns of one table of its select; remove the others, or write FULL JOIN",
          term.at());
    }
    OptionalSide side =
        optional.computeIfAbsent(
            marked.iterator().next(),
            unused -> new OptionalSide(new ArrayList<>(), new HashSet<>(), marks.get(0).at()));
    side.on.add(UNMARKED.expr(term));
    side.partners.addAll(ranges(term));
    side.partners.removeAll(marked);
  }

  /** The inputs of this select that the expression reads. */
  private Set<Range> ranges(Expr expr) {
    Set<Range> ranges = new HashSet<>();
    Walks.visiting(
            inner -> {
              if (inner instanceof Expr.LooseColumn || inner instanceof Verbatim) {
                throw PlanErrors.unplaced(inner, "(+)");
              }
              if (inner instanceof Expr.ColumnRef ref && from.has(ref.range())) {
                ranges.add(ref.range());
              }
            })
        .expr(expr);
    return ranges;
  }

  /** Marks do nothing where they tie no other input, or where a comparison of the pair has none. */
  private void dropInnerJoins() {
    List<Expr> unmarked = List.copyOf(where);
    optional
        .entrySet()
        .removeIf(
            entry -> {
              OptionalSide side = entry.getValue();
              boolean isInner =
                  side.partners.isEmpty()
                      || unmarked.stream()
                          .anyMatch(term -> ties(term, entry.getKey(), side.partners));
              if (isInner) {
                where.addAll(0, side.on);
              }
              return isInner;
            });
  }

  private static boolean ties(Expr term, Range range, Set<Range> partners) {
    return term instanceof Expr.Operation test
        && test.op().isComparison()
        && !test.op().isNullSafe()
        && test.arg(0) instanceof Expr.ColumnRef one
        && test.arg(1) instanceof Expr.ColumnRef other
        && ((one.range().equals(range) && partners.contains(other.range()))
            || (other.range().equals(range) && partners.contains(one.range())));
  }

  /** The inputs in the order written, except that each waits for its partners. */
  private From joined() {
    List<Source> waiting = new ArrayList<>(from.sources());
    Set<Range> placed = new HashSet<>();
    From whole = null;
    OptionalSide first = optional.get(waiting.get(0).range());
    if (first != null
        && first.partners.equals(Set.of(waiting.get(1).range()))
        && !optional.containsKey(waiting.get(1).range())) {
      whole =
          new Join(
              JoinType.RIGHT,
              waiting.remove(0),
              waiting.remove(0),
              Exprs.and(first.on),
              Join.Form.PLAIN,
              first.at);
      placed.addAll(whole.visibleRanges());
    }
    while (!waiting.isEmpty()) {
      Source next =
          waiting.stream()
              .filter(
                  source ->
                      !optional.containsKey(source.range())
                          || placed.containsAll(optional.get(source.range()).partners))
              .findFirst()
              .orElseThrow(
                  () ->
                      Binding.invalid(
                          "these tables are outer-joined to each other; remove a (+), or write FULL JOIN",
                          waiting.get(0).range().at()));
      waiting.removeIf(source -> source.range().equals(next.range()));
      placed.add(next.range());
      OptionalSide side = optional.get(next.range());
      whole =
          whole == null
              ? next
              : side == null
                  ? new Join(JoinType.CROSS, whole, next, null, Join.Form.PLAIN, next.range().at())
                  : new Join(
                      JoinType.LEFT, whole, next, Exprs.and(side.on), Join.Form.PLAIN, side.at);
    }
    return Objects.requireNonNull(whole);
  }
}
