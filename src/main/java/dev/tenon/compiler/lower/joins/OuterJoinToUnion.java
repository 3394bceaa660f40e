package dev.tenon.compiler.lower.joins;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.JoinRules;
import dev.tenon.compiler.dialect.JoinRules.OuterJoin;
import dev.tenon.compiler.lower.Enclosure;
import dev.tenon.compiler.lower.SelectRewrite;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.lower.Trees;
import dev.tenon.compiler.lower.queries.StarsToColumns;
import dev.tenon.compiler.lower.values.NullSafeKeys;
import dev.tenon.compiler.plan.ColumnMapper;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Literal;
import dev.tenon.compiler.plan.Expr.LooseColumn;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Expr.Subquery;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.JoinTerms;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Query.SetOperation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SelectItem.Star;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes an outer join that the engine lacks, or would refuse, as its matched rows and its
 * unmatched ones. The union is UNION ALL: a plain UNION of a left and a right join would drop
 * duplicate rows.
 *
 * <pre>{@code
 *    SELECT x, y FROM a FULL JOIN b ON c
 * => SELECT x, y FROM a LEFT JOIN b ON c UNION ALL SELECT NULL, y FROM b ANTI JOIN a ON c
 * }</pre>
 */
public final class OuterJoinToUnion implements SelectRewrite {
  static boolean isNeeded(Join join, TargetContext target) {
    JoinType kind = join.kind();
    if (kind != JoinType.FULL && kind != JoinType.LEFT && kind != JoinType.RIGHT) {
      return false;
    }
    JoinRules rules = target.dialect().joins();
    OuterJoin takes = kind == JoinType.FULL ? rules.full() : rules.leftAndRight();
    if (takes == OuterJoin.NATIVE || takes == OuterJoin.UNION) {
      return takes == OuterJoin.UNION;
    }
    if (join.on() == null
        || target.isAsWritten()
        || (join.right() instanceof Source right && right.isDependent())) {
      return false;
    }
    if (takes == OuterJoin.PREFERS_KEY) {
      return !accepts(OuterJoin.NEEDS_KEY, JoinTerms.of(join), target) && target.canRewriteFreely();
    }
    return !accepts(takes, JoinTerms.of(join), target);
  }

  /** Whether an outer join of that sort takes the condition. */
  static boolean accepts(OuterJoin takes, JoinTerms terms, TargetContext target) {
    int keys = NullSafeKeys.countHashable(terms, target);
    return switch (takes) {
      case NATIVE, PREFERS_KEY -> true;
      case NEEDS_KEY -> keys > 0;
      case ONLY_KEYS ->
          terms.onlyKeys()
              && keys == terms.keys().size()
              && terms.leftOnly().isEmpty()
              && terms.rightOnly().isEmpty();
      case UNION -> false;
    };
  }

  @Override
  public @Nullable Query apply(Select select, TargetContext target, CteScope scope) {
    Join join = Trees.first(select.from(), each -> isNeeded(each, target));
    if (join == null) {
      return null;
    }
    String purpose = target.purpose(join.kind() + " JOIN");
    target.requireStable(join, scope, purpose);
    if (Trees.isRoot(select, join) && givesJoinedRows(select)) {
      return union(StarsToColumns.byRange(select, purpose).items(), join, target, purpose);
    }
    Enclosure enclosure = Enclosure.of(select, join, target, purpose);
    return enclosure.flatAround(union(enclosure.items(), join, target, purpose));
  }

  private static boolean givesJoinedRows(Select select) {
    return select.isBare() && select.items().stream().allMatch(OuterJoinToUnion::isColumn);
  }

  private static boolean isColumn(SelectItem item) {
    return item instanceof Item single
        ? Exprs.passedColumn(single.expr()) != null || single.expr() instanceof LooseColumn
        : ((Star) item).replace().isEmpty();
  }

  private static Query union(
      List<SelectItem> items, Join join, TargetContext target, String purpose) {
    Join left = join.withKind(JoinType.LEFT);
    boolean leftJoinServes = join.kind() == JoinType.FULL && !isNeeded(left, target);
    List<Query> branches = new ArrayList<>();
    branches.add(Select.of(items, leftJoinServes ? left : join.withKind(JoinType.INNER)));
    if (join.kind().keepsLeft() && !leftJoinServes) {
      branches.add(unmatched(items, join, target, purpose));
    }
    if (join.kind().keepsRight()) {
      branches.add(unmatched(items, join.withSides(join.right(), join.left()), target, purpose));
    }
    return SetOperation.unionAll(branches);
  }

  /** The left rows that have no partner, with NULL for the right side's columns. */
  private static Select unmatched(
      List<SelectItem> items, Join join, TargetContext target, String purpose) {
    From absent = join.right();
    Select rows = Select.of(items, join.withKind(JoinType.ANTI));
    if (needsTableToPad(items, absent)
        && target.dialect().joins().filterWithoutKeys() == JoinRules.FilterShape.EXISTS) {
      Select partners =
          Select.of(List.of(new Item(Exprs.integer(1), null)), absent).withWhere(join.on());
      return Select.of(items, Join.of(JoinType.LEFT, join.left(), absent, Exprs.FALSE))
          .withWhere(Exprs.not(Subquery.exists(partners)));
    }
    List<SelectItem> padded = new ArrayList<>();
    var nulls = new ColumnMapper(Trees.ranges(absent), purpose, ref -> Exprs.nullOf(SqlType.NULL));
    for (SelectItem item : StarsToColumns.expanding(rows, absent, purpose).items()) {
      padded.add(
          item instanceof Item single
              ? new Item(withoutNulls(nulls.expr(single.expr())), null)
              : item);
    }
    return rows.withItems(padded);
  }

  /**
   * Columns that are not known cannot be listed as NULLs, but a join that never matches pads them.
   */
  private static boolean needsTableToPad(List<SelectItem> items, From absent) {
    return items.stream()
        .anyMatch(
            item ->
                item instanceof Star star
                    ? star.range() != null
                        && absent.has(star.range())
                        && star.range().columns().isOpen()
                    : ((Item) item).expr() instanceof LooseColumn);
  }

  private static Expr withoutNulls(Expr expr) {
    if (!(expr instanceof Operation merged)) {
      return expr;
    }
    List<Expr> keys = merged.args().stream().filter(key -> !(key instanceof Literal)).toList();
    return keys.size() > 1 ? merged.withArgs(keys) : keys.isEmpty() ? merged.arg(0) : keys.get(0);
  }
}
