package dev.tenon.doctor;

import static dev.tenon.compiler.ports.Counting.countRows;
import static dev.tenon.compiler.ports.Counting.derived;
import static dev.tenon.compiler.ports.Counting.item;
import static dev.tenon.compiler.ports.Counting.max;
import static dev.tenon.compiler.ports.Counting.totals;

import dev.tenon.JoinPlan;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.CompiledJoin;
import dev.tenon.compiler.lookup.Pairing;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.ports.JoinSite;
import dev.tenon.compiler.ports.KeyCounts;
import dev.tenon.compiler.ports.Partners;
import dev.tenon.compiler.ports.SplitCondition;
import dev.tenon.compiler.ports.Summary;
import dev.tenon.diagnostic.Span;
import dev.tenon.engine.Engine;
import dev.tenon.runtime.run.StoredPairs;
import dev.tenon.spec.JoinType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/** The size of a join's result, found without building it. */
public final class ResultSize {
  private ResultSize() {}

  /**
   * The result's row count, if it is over the limit. Past 2^53 it is rounded. A join with no
   * equality has to try its pairs, so it is counted only as far as {@code limit + 1}, which then
   * means "at least". A result that is grouped, distinct or limited is never reported.
   */
  public static Optional<BigInteger> above(JoinPlan plan, Engine engine, long limit) {
    Pairing pairing = CompiledJoin.of(plan).pairing();
    return StoredPairs.with(
        plan,
        engine,
        paired ->
            above(new Questions(paired, engine), pairing != null && pairing.takesOne(), limit));
  }

  private static Optional<BigInteger> above(Questions questions, boolean takesOne, long limit) {
    JoinSite site = questions.site();
    List<Join> steps = Partners.steps(site.from());
    if (limit == Long.MAX_VALUE
        || !Summary.givesEachRow(site.select())
        || steps.stream().noneMatch(ResultSize::mayMultiply)
        || steps.stream().anyMatch(step -> step.kind() == JoinType.OTHER)
        || (takesOne && site.from().sources().stream().mapToLong(questions::rowsOf).sum() <= limit)
        || mostRows(questions, site.from(), false) <= limit
        || mostRows(questions, site.from(), true) <= limit) {
      return Optional.empty();
    }
    Select count =
        steps.stream().anyMatch(ResultSize::triesPairs)
            ? countUpTo(site.select(), limit + 1)
            : Summary.resultRows(site, SqlType.DOUBLE);
    return Optional.of(whole(questions.number(count)))
        .filter(rows -> rows.compareTo(BigInteger.valueOf(limit)) > 0);
  }

  /** The result's row count. Past 2^53 it is rounded. */
  public static BigInteger of(JoinPlan plan, Engine engine) {
    return StoredPairs.with(
        plan,
        engine,
        paired -> {
          Questions questions = new Questions(paired, engine);
          return whole(questions.number(Summary.resultRows(questions.site(), SqlType.DOUBLE)));
        });
  }

  static BigInteger whole(Number count) {
    return new BigDecimal(count.toString()).toBigInteger();
  }

  private static boolean mayMultiply(Join join) {
    return !join.kind().isFilter() && !join.kind().isAsof() && !join.form().byPosition();
  }

  private static boolean triesPairs(Join join) {
    return mayMultiply(join)
        && join.on() != null
        && Exprs.conjuncts(join.on()).stream().noneMatch(term -> Repair.isKeyEquality(term, join));
  }

  /**
   * A bound on the result's size.
   *
   * @param byKeys whether to look at the keys of each step's smaller side, and not only at sizes
   */
  private static double mostRows(Questions questions, From from, boolean byKeys) {
    if (!(from instanceof Join join)) {
      return questions.rowsOf(from);
    }
    if (KeyCounts.isLateral(join.right())) {
      return Double.POSITIVE_INFINITY;
    }
    double left = mostRows(questions, join.left(), byKeys);
    if (join.kind().isFilter() || join.kind().isAsof()) {
      return left;
    }
    double right = mostRows(questions, join.right(), byKeys);
    if (!mayMultiply(join)) {
      return left + right;
    }
    From smaller = left < right ? join.left() : join.right();
    double partners = byKeys ? commonestKey(questions, join, smaller) : Math.min(left, right);
    return Math.max(left, right) * partners + left + right;
  }

  /** How many rows of the side share the values that the join's equalities compare. */
  private static long commonestKey(Questions questions, Join join, From side) {
    List<Expr> equalities =
        Exprs.conjuncts(join.on()).stream()
            .filter(term -> Repair.isKeyEquality(term, join))
            .toList();
    KeyCounts counts =
        KeyCounts.of("counts", side, SplitCondition.keys(join.withOn(Exprs.and(equalities)), side));
    return questions.number(totals(counts.source(), item(max(counts.rows()), "n"))).longValue();
  }

  private static Select countUpTo(Select select, long most) {
    Select some =
        select
            .withItems(List.of(item(Exprs.integer(1), "one")))
            .withOrderBy(List.of())
            .withLimit(new Select.Limit(most, 0, Span.NONE));
    return totals(derived("some_rows", some), item(countRows(), "n"));
  }
}
