package dev.tenon.doctor;

import static dev.tenon.compiler.ports.Counting.anyNull;
import static dev.tenon.compiler.ports.Counting.compare;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.lookup.Rule;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.ports.KeyCounts;
import dev.tenon.compiler.ports.Partners;
import dev.tenon.diagnostic.Span;
import dev.tenon.doctor.Breakdown.Group;
import dev.tenon.spec.JoinType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one side of a join, by how many partners they have.
 *
 * @param nullKeys the keys with no partner that have a NULL
 * @param unmatched the other keys with no partner
 * @param multiplying the keys with several partners
 * @param partnered what gives a row a partner: the join's condition, unless that is one pass of a
 *     lookup
 */
record SideCounts(
    Join join,
    From side,
    long rows,
    Group nullKeys,
    Group unmatched,
    Group multiplying,
    Group matched,
    @Nullable Expr partnered) {
  private static final int NULL_KEY = 0;
  private static final int NO_PARTNER = 1;
  private static final int SEVERAL_PARTNERS = 2;

  static SideCounts of(Questions questions, Join join, From side) {
    Partners partners =
        questions.pairing() != null
            ? Partners.ofLookup(join, side, questions.keys(join, side), true)
            : comparesKeys(join) ? Partners.all(join, side) : Partners.matched(join, side);
    Expr count = partners.partners();
    Expr classOf =
        new Expr.Case(
            List.of(
                new Expr.When(compare(count, Operator.EQ, 1), Exprs.integer(Breakdown.NO_EXAMPLES)),
                new Expr.When(compare(count, Operator.GT, 1), Exprs.integer(SEVERAL_PARTNERS)),
                new Expr.When(anyNull(partners.keyColumns()), Exprs.integer(NULL_KEY))),
            Exprs.integer(NO_PARTNER),
            SqlType.INTEGER,
            Span.NONE);
    Breakdown keys =
        new Breakdown(
            questions,
            new Breakdown.Keys(
                Select.of(List.of(), partners.source()),
                partners.keyColumns(),
                List.of(),
                partners.rows(),
                count,
                classOf));
    return new SideCounts(
        join,
        side,
        comparesKeys(join) ? keys.all().rows() : questions.rowsOf(side),
        keys.of(NULL_KEY),
        keys.of(NO_PARTNER),
        keys.of(SEVERAL_PARTNERS),
        keys.of(SEVERAL_PARTNERS).plus(keys.of(Breakdown.NO_EXAMPLES)),
        join.on());
  }

  /** This side of a lookup, as one of its passes matches it. */
  SideCounts under(Rule pass) {
    return new SideCounts(
        join.withOn(pass.condition()),
        side,
        rows,
        nullKeys,
        unmatched,
        multiplying,
        matched,
        partnered);
  }

  /** Its rows with no partner. */
  Join rejects() {
    return Join.of(JoinType.ANTI, side, otherSide(), partnered);
  }

  /** The right side of an UNNEST or LATERAL join, each of whose rows belongs to one left row. */
  static SideCounts lateral(Join join, long rows) {
    Group matched = new Group(rows, rows, rows, Math.min(rows, 1), List.of());
    return new SideCounts(
        join, join.right(), rows, Group.EMPTY, Group.EMPTY, Group.EMPTY, matched, join.on());
  }

  /** Whether the condition alone says which rows are partners. */
  static boolean comparesKeys(Join join) {
    return !join.kind().isAsof() && !KeyCounts.isLateral(join.right());
  }

  From otherSide() {
    return side == join.left() ? join.right() : join.left();
  }

  String input() {
    return Partners.name(join, side);
  }

  /** What the rows of a side are called: an input's alias, or in0 + in1 for joined rows. */
  static String label(From side) {
    return String.join(" + ", side.visibleRanges().stream().map(Range::toString).toList());
  }

  String label() {
    return label(side);
  }

  String otherLabel() {
    return label(otherSide());
  }

  long withoutPartner() {
    return rows - matched.rows();
  }

  Diagnosis.Side facts(Questions questions) {
    List<String> keys =
        join.form().byPosition()
            ? List.of("position")
            : questions.keys(join, side).stream().map(questions::text).toList();
    return new Diagnosis.Side(
        input(),
        label(),
        keys,
        rows,
        withoutPartner(),
        nullKeys.rows(),
        matched.mostPartners(),
        multiplying.keys(),
        multiplying.rows(),
        keys.isEmpty() ? List.of() : List.copyOf(multiplying.examples()),
        keys.isEmpty() ? List.of() : List.copyOf(unmatched.examples()));
  }
}
