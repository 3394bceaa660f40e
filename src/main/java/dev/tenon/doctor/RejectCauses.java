package dev.tenon.doctor;

import static dev.tenon.compiler.ports.Counting.anyNull;
import static dev.tenon.compiler.ports.Counting.arithmetic;
import static dev.tenon.compiler.ports.Counting.compare;

import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.function.aggregate.WindowFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.ports.Counting;
import dev.tenon.compiler.ports.KeyCounts;
import dev.tenon.compiler.ports.SplitCondition;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows of one side that have no partner under a condition, to be tried under looser ones. */
final class RejectCauses {
  private final Questions questions;
  private final SideCounts of;
  private final KeyCounts rejects;
  private final @Nullable KeyCounts otherCounts;

  RejectCauses(Questions questions, SideCounts of, Expr condition) {
    this.questions = questions;
    this.of = of;
    this.rejects =
        Objects.equals(of.partnered(), of.join().on())
            ? KeyCounts.of(
                "rejects",
                Join.of(JoinType.ANTI, of.side(), of.otherSide(), condition),
                columnsOf(of.side()))
            : unpairedAndUnmatched(condition);
    // A side that is itself a join may have far more rows than keys.
    this.otherCounts =
        of.otherSide() instanceof Join
            ? KeyCounts.of("others", of.otherSide(), columnsOf(of.otherSide()))
            : null;
  }

  /** The keys that a lookup leaves without a partner, and that fail the condition of one pass. */
  private KeyCounts unpairedAndUnmatched(Expr condition) {
    KeyCounts unpaired = KeyCounts.of("unpaired", of.rejects(), columnsOf(of.side()));
    Expr on = SplitCondition.replaceColumns(condition, List.of(of.side()), unpaired::key);
    Select unmatched =
        Select.of(
            List.of(SelectItem.Star.of(unpaired.source().range())),
            Join.of(JoinType.ANTI, unpaired.source(), of.otherSide(), on));
    return new KeyCounts(Counting.derived("rejects", unmatched), unpaired.keys());
  }

  /** Those with no NULL key that have a partner under the other condition. */
  Breakdown.Group matching(Expr looser) {
    List<Expr> key = shownColumns(of.side());
    List<Expr> keys = SplitCondition.keys(of.join(), of.side()).stream().map(this::read).toList();
    Select select =
        Select.of(List.of(), join(JoinType.SEMI, looser)).withWhere(Exprs.not(anyNull(keys)));
    Expr zero = Exprs.integer(0);
    return new Breakdown(
            questions, new Breakdown.Keys(select, key, List.of(), rejects.rows(), zero, zero))
        .all();
  }

  /**
   * Those that have a partner under the loosest condition, in classes. Bit n of a class's number
   * says whether they also have one under the nth of the stricter conditions.
   */
  Breakdown nearMisses(Expr loosest, List<Expr> stricter) {
    List<Expr> key = shownColumns(of.side());
    List<Expr> nearly = shownColumns(of.otherSide());
    List<Expr> oneReject = rejects.keyColumns();
    List<SortKey> nearestFirst = new ArrayList<>();
    Expr bits = Exprs.integer(0);
    for (int bit = 0; bit < stricter.size(); bit++) {
      Expr holds = Exprs.when(read(stricter.get(bit)), Exprs.integer(1L << bit), Exprs.integer(0));
      nearestFirst.add(new SortKey(holds, true, false));
      bits =
          arithmetic(
              Operator.PLUS,
              bits,
              Breakdown.over(AggregateFunction.MAX.call(holds), oneReject, List.of()));
    }
    nearly.forEach(value -> nearestFirst.add(SortKey.of(value)));
    Expr rank = Breakdown.over(WindowFunction.ROW_NUMBER.call(), oneReject, nearestFirst);
    Select select =
        Select.of(List.of(), join(JoinType.INNER, loosest))
            .withQualify(compare(rank, Operator.EQ, 1));
    return new Breakdown(
        questions, new Breakdown.Keys(select, key, nearly, rejects.rows(), Exprs.integer(0), bits));
  }

  private Join join(JoinType kind, Expr condition) {
    From other = otherCounts == null ? of.otherSide() : otherCounts.source();
    return Join.of(kind, rejects.source(), other, read(condition));
  }

  /** An expression over the join's sides, as one over what stands in for them here. */
  private Expr read(Expr expr) {
    return SplitCondition.replaceColumns(
        expr,
        List.of(of.side(), of.otherSide()),
        column ->
            Walks.reads(column, of.side())
                ? rejects.key(column)
                : otherCounts == null ? column : otherCounts.key(column));
  }

  private List<Expr> columnsOf(From side) {
    return SplitCondition.columns(Objects.requireNonNull(of.join().on())).stream()
        .filter(column -> Walks.reads(column, side))
        .toList();
  }

  /** The keys as they are in the data, before any function folds them. */
  private List<Expr> shownColumns(From side) {
    return SplitCondition.keys(of.join(), side).stream()
        .map(Repair::unfolded)
        .map(this::read)
        .toList();
  }
}
