package dev.tenon.compiler.bind;

import dev.tenon.catalog.Column;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.aggregate.WindowFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.RowLayer;
import dev.tenon.compiler.plan.Sameness;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.plan.Window;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * ROWNUM numbers the rows that pass WHERE, before they are grouped or sorted. A bound on it is a
 * limit, and over a sorted subquery it follows that order.
 *
 * <pre>
 * SELECT COUNT(*) FROM t WHERE ROWNUM &lt;= 2
 * SELECT COUNT(*) FROM (SELECT * FROM t LIMIT 2) t
 * </pre>
 */
final class RowNumbers {
  private static final String PURPOSE = "ROWNUM";

  private final Binding binding;
  private Select select;
  private long most = Long.MAX_VALUE;
  private final List<SortKey> order = new ArrayList<>();

  private RowNumbers(Select select, Binding binding) {
    this.select = select;
    this.binding = binding;
  }

  static Select resolve(Select select, Binding binding) {
    return new RowNumbers(select, binding).resolve();
  }

  private Select resolve() {
    List<Expr> filters = new ArrayList<>();
    for (Expr term : Exprs.conjuncts(select.where())) {
      if (Pseudocolumn.ROWNUM.isIn(term)) {
        most = Math.min(most, rowsPassing(term));
      } else {
        filters.add(term);
      }
    }
    select = select.withWhere(filters.isEmpty() ? null : Exprs.and(filters));
    Select.Limit limit = most == Long.MAX_VALUE ? null : new Select.Limit(most, 0, select.at());
    boolean[] uses = {false, false};
    Walks.visiting(
            expr -> {
              uses[0] |= Pseudocolumn.ROWNUM.is(expr);
              uses[1] |= expr instanceof Call call && call.modifiers().over() != null;
            })
        .query(select.withFrom(null).withWhere(null));
    boolean isRead = uses[0];
    if (!isRead && limit == null) {
      return select;
    }
    if (select.from() instanceof Source source
        && source.relation() instanceof Relation.Derived derived
        && derived.query() instanceof Select sorted
        && !sorted.orderBy().isEmpty()) {
      if (!isRead && select.where() == null && sorted.limit() == null) {
        return select.withFrom(reading(source, sorted.withLimit(limit)));
      }
      followOrder(source, sorted);
    }
    Expr number = WindowFunction.ROW_NUMBER.call().over(new Window(List.of(), order, null));
    Rewriter numbered = Pseudocolumn.ROWNUM.replacedBy(unused -> number);
    // Sorted by its keys, a row that ties could be kept in place of one with a lower number.
    List<SortKey> kept =
        isRead && (limit != null || !order.isEmpty()) ? List.of(SortKey.of(number)) : order;
    UnaryOperator<Select> finish =
        rows -> numbered.clauses(rows).withOrderBy(kept).withLimit(limit);
    if (!uses[1] && select.withWhere(null).isBare()) {
      return finish.apply(select);
    }
    if (!isRead && select.from() instanceof Source source) {
      Select rows = Select.of(List.of(SelectItem.Star.of(null)), source).withWhere(select.where());
      return select.withWhere(null).withFrom(reading(source, finish.apply(rows)));
    }
    return RowLayer.below(
        select, binding.madeUpAlias("numbered"), Pseudocolumn.ROWNUM::is, finish, PURPOSE);
  }

  private static Source reading(Source source, Select rows) {
    return new Source(source.range(), new Relation.Derived(rows));
  }

  /** A row that fails leaves its number to the next, so no row passes after the first failure. */
  private static long rowsPassing(Expr term) {
    if (term instanceof Expr.Operation test) {
      if (test.op() == Operator.BETWEEN && Pseudocolumn.ROWNUM.is(test.arg(0))) {
        return Math.min(
            rowsPassing(Operator.GE, test.arg(1), term),
            rowsPassing(Operator.LE, test.arg(2), term));
      }
      if (test.op().isComparison() && Pseudocolumn.ROWNUM.is(test.arg(0))) {
        return rowsPassing(test.op(), test.arg(1), term);
      }
      if (test.op().isComparison() && Pseudocolumn.ROWNUM.is(test.arg(1))) {
        return rowsPassing(test.op().mirrored(), test.arg(0), term);
      }
    }
    throw notConstant(term);
  }

  private static long rowsPassing(Operator op, Expr value, Expr term) {
    Long bound = constant(value);
    if (bound == null) {
      throw notConstant(term);
    }
    return Math.max(
        0,
        switch (op) {
          case LE -> bound;
          case LT -> bound - 1;
          case NE -> bound < 1 ? Long.MAX_VALUE : bound - 1;
          case GE -> bound <= 1 ? Long.MAX_VALUE : 0;
          case GT -> bound < 1 ? Long.MAX_VALUE : 0;
          default -> bound == 1 ? 1 : 0;
        });
  }

  /** A whole number, or a sum or product of small ones, as paging code writes its bounds. */
  private static @Nullable Long constant(Expr value) {
    if (value instanceof Expr.Operation sum && sum.args().size() == 2) {
      Long one = constant(sum.arg(0));
      Long other = constant(sum.arg(1));
      if (one == null
          || other == null
          || Math.max(Math.abs(one), Math.abs(other)) > Integer.MAX_VALUE) {
        return null;
      }
      return switch (sum.op()) {
        case PLUS -> one + other;
        case MINUS -> one - other;
        case TIMES -> one * other;
        default -> null;
      };
    }
    return Constants.integer(value);
  }

  private static TenonException notConstant(Expr term) {
    return SelectForms.unsupported(
        "ROWNUM in WHERE is translated where it is compared with a whole number", term.at());
  }

  /** Repeats the subquery's order outside it. A key that is not among its outputs becomes one. */
  private void followOrder(Source source, Select sorted) {
    Range range = source.range();
    List<SelectItem> items = new ArrayList<>(sorted.items());
    for (SortKey key : sorted.orderBy()) {
      Expr value = KeyBinder.value(key.expr());
      Column column = output(sorted, value);
      if (column == null) {
        select = select.withItems(List.copyOf(Stars.expand(select, PURPOSE)));
        Item helper = new Item(value, binding.madeUpAlias("sort_key"));
        items.add(helper);
        column = helper.column();
      }
      order.add(key.withExpr(range.ref(column)));
    }
    Select rows = sorted.withItems(items);
    select =
        select.withFrom(reading(source, rows.limit() == null ? rows.withOrderBy(List.of()) : rows));
  }

  private static @Nullable Column output(Select select, Expr value) {
    for (SelectItem entry : select.items()) {
      if (entry instanceof Item item && Sameness.key(item.expr()).equals(Sameness.key(value))) {
        return item.column();
      }
      if (entry instanceof SelectItem.Star star
          && value instanceof Expr.ColumnRef ref
          && Stars.ranges(star, select.from()).contains(ref.range())) {
        return ref.column();
      }
    }
    return null;
  }
}
