package dev.tenon.compiler.lower.joins;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.Workaround;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.lower.Enclosure;
import dev.tenon.compiler.lower.PlanTrait;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.FreshNames;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.JoinTerms;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Query.SetOperation;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.Window;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A semi or anti join to an as-of join's rows as one window over both sides, for an engine that
 * would work those rows out again for each left row.
 *
 * <pre>{@code
 *    a ANTI JOIN (...) b ON a.k = b.k
 * => SELECT x FROM (
 *      SELECT x, is_right, MAX(is_right) OVER (PARTITION BY match_key) AS found FROM (
 *        SELECT x, k AS match_key, 0 AS is_right FROM a
 *        UNION ALL SELECT NULL, k, 1 FROM (...) b WHERE k IS NOT NULL))
 *    WHERE is_right = 0 AND found = 0
 * }</pre>
 */
final class FilterByWindow {
  private FilterByWindow() {}

  static boolean serves(Join join, JoinTerms terms, TargetContext target) {
    return target.has(Workaround.REPEATS_SUBQUERIES)
        && !target.sees(PlanTrait.RECURSION)
        && join.left() instanceof Source left
        && !left.range().columns().isOpen()
        && join.right() instanceof Source right
        && isAsofOfTwo(right)
        && terms.onlyKeys()
        && terms.leftOnly().isEmpty()
        && terms.keys().stream().allMatch(FilterByWindow::hasOneType);
  }

  /** H2's planning multiplies with each level of nesting, so the three more must be worth it. */
  private static boolean isAsofOfTwo(Source source) {
    return source.relation() instanceof Relation.Derived derived
        && derived.query() instanceof Select rows
        && rows.from() instanceof Join join
        && join.kind().isAsof()
        && join.left() instanceof Source;
  }

  private static boolean hasOneType(Operation key) {
    SqlType type = key.arg(0).type();
    return !type.isUnknown() && type.isSortable() && type.kind() == key.arg(1).type().kind();
  }

  /** The left input, with only the rows that the join keeps. */
  static Source kept(Join join, JoinTerms terms) {
    Range range = ((Source) join.left()).range();
    FreshNames names = new FreshNames();
    range.columns().known().forEach(column -> names.reserve(column.name()));
    List<SelectItem> ofLeft = Enclosure.wholeRow(range);
    List<SelectItem> ofRight =
        new ArrayList<>(
            Collections.nCopies(ofLeft.size(), new Item(Exprs.nullOf(SqlType.NULL), null)));
    List<Expr> keys = new ArrayList<>();
    List<Expr> usable = new ArrayList<>(terms.rightOnly());
    for (Operation key : terms.keys()) {
      Item shared = new Item(key.arg(0), names.take("match_key"));
      ofLeft.add(shared);
      ofRight.add(new Item(key.arg(1), null));
      keys.add(range.ref(shared.column()));
      // A window puts NULL keys together, but under = they match nothing.
      if (!key.op().isNullSafe()) {
        usable.add(Exprs.isNotNull(key.arg(1)));
      }
    }
    Item side = new Item(Exprs.integer(0), names.take("is_right"));
    ofLeft.add(side);
    ofRight.add(new Item(Exprs.integer(1), null));
    Query both =
        SetOperation.unionAll(
            List.of(
                Select.of(ofLeft, join.left()),
                Select.of(ofRight, join.right())
                    .withWhere(usable.isEmpty() ? null : Exprs.and(usable))));

    Expr isRight = range.ref(side.column());
    Item found =
        new Item(
            AggregateFunction.MAX.call(isRight).over(new Window(keys, List.of(), null)),
            names.take("found"));
    List<SelectItem> marked = Enclosure.wholeRow(range);
    marked.addAll(List.of(new Item(isRight, null), found));
    Expr isKept =
        Exprs.and(
            List.of(
                Exprs.predicate(Operator.EQ, isRight, Exprs.integer(0)),
                Exprs.predicate(
                    Operator.EQ,
                    range.ref(found.column()),
                    Exprs.integer(join.kind() == JoinType.SEMI ? 1 : 0))));
    Select all = Select.of(marked, over(range, both));
    return over(range, Select.of(Enclosure.wholeRow(range), over(range, all)).withWhere(isKept));
  }

  private static Source over(Range range, Query rows) {
    return new Source(range, new Relation.Derived(rows));
  }
}
