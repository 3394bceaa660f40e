package dev.tenon.compiler.lookup;

import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.Span;
import dev.tenon.spec.JoinType;
import java.util.List;
import java.util.Objects;

/**
 * The condition that two rows are in a list of pairs. It keeps a lookup a join of its two inputs,
 * so that rejects and reports are worked out as for any other. {@link #flattened} then makes it
 * joins on equal keys:
 *
 * <pre>
 * a LEFT JOIN b ON EXISTS (SELECT 1 FROM pairs p WHERE a.n = p.left_row AND b.n = p.right_row)
 *
 * a LEFT JOIN pairs p ON a.n = p.left_row LEFT JOIN b ON b.n = p.right_row
 * </pre>
 *
 * <p>That holds since no pair is listed twice, and each names rows that exist.
 */
public final class Paired extends Rewriter {
  private Paired() {}

  static Expr condition(From.Source pairs, Expr leftRow, Expr rightRow) {
    Expr listed =
        Terms.and(
            Exprs.predicate(Operator.SAME_NOT_NULL, leftRow, pairs.range().ref(0)),
            Exprs.predicate(Operator.SAME_NOT_NULL, rightRow, pairs.range().ref(1)));
    return Expr.Subquery.exists(
        Select.of(List.of(Terms.item(Exprs.integer(1), "one")), pairs).withWhere(listed));
  }

  /** The two row numbers that such a condition looks for. */
  static List<Expr> rowNumbers(Expr condition) {
    Select list = (Select) ((Expr.Subquery) condition).query();
    return Exprs.conjuncts(list.where()).stream()
        .map(term -> ((Expr.Operation) term).arg(0))
        .toList();
  }

  /** A value that is the same in all the pairs of the first input's row. */
  static Expr ofLeftRow(Expr condition, Expr value) {
    Select list = (Select) ((Expr.Subquery) condition).query();
    Select one =
        list.withItems(List.of(Terms.item(AggregateFunction.MIN.call(value), "found")))
            .withWhere(Exprs.conjuncts(list.where()).get(0))
            .withGrouping(Select.Grouping.ALL_ROWS);
    return new Expr.Subquery(Expr.SubqueryKind.SCALAR, null, one, value.type(), Span.NONE);
  }

  /** Whether the join is on such a condition. No SQL that a user writes has its operator. */
  public static boolean is(From from) {
    return from instanceof Join join
        && join.on() instanceof Expr.Subquery test
        && test.query() instanceof Select list
        && Exprs.conjuncts(list.where()).stream()
                .filter(term -> Exprs.is(term, Operator.SAME_NOT_NULL))
                .count()
            == 2;
  }

  public static Query flattened(Query query) {
    return new Paired().query(query);
  }

  @Override
  protected From join(Join written) {
    Join join = (Join) super.join(written);
    if (!is(join)
        || !(join.on() instanceof Expr.Subquery test && test.query() instanceof Select list)) {
      return join;
    }
    From pairs = Objects.requireNonNull(list.from());
    List<Expr> terms = Exprs.conjuncts(list.where());
    int near = Walks.reads(terms.get(0), join.left()) ? 0 : 1;
    JoinType kind = join.kind();
    if (kind.isFilter()) {
      return Join.of(kind, join.left(), pairs, terms.get(near));
    }
    Join half =
        Join.of(
            kind.keepsLeft() ? JoinType.LEFT : JoinType.INNER, join.left(), pairs, terms.get(near));
    return Join.of(kind, half, join.right(), terms.get(1 - near));
  }
}
