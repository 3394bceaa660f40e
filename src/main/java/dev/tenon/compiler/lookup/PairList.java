package dev.tenon.compiler.lookup;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.plan.ColumnMapper;
import dev.tenon.compiler.plan.Exposure;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.FreshNames;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.JoinTerms;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.spec.JoinType;
import dev.tenon.spec.Take;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Builds the list of a lookup's pairs, rule by rule: {@code left_row, right_row, pass_no}. */
final class PairList {
  static final Columns COLUMNS =
      Columns.of(
          List.of(
              Column.of("left_row", SqlType.BIGINT),
              Column.of("right_row", SqlType.BIGINT),
              Column.of("pass_no", SqlType.INTEGER)));

  private final Side left;
  private final Side right;
  private final Ctes ctes;
  private final FreshNames aliases = new FreshNames();
  private final List<Name> found = new ArrayList<>();

  PairList(Side left, Side right, Ctes ctes) {
    this.left = left;
    this.right = right;
    this.ctes = ctes;
    aliases.reserve(left.range().alias());
    aliases.reserve(right.range().alias());
  }

  /** Adds the pairs that the rule finds among the rows that are still free. */
  void add(Rule rule, int number) {
    // Equal values are taken first in any case, and ranking spares listing all their pairs.
    if (rule.once()
        && !rule.distances().isEmpty()
        && Ranking.fits(rule.atNoDistance(), left, right)) {
      add(rule.atNoDistance(), number);
    }
    Select pairs = pairs(rule, free(left, 0), rule.once() ? free(right, 1) : right);
    List<SelectItem> items = new ArrayList<>(pairs.items());
    items.add(Terms.item(Exprs.integer(number), "pass_no"));
    found.add(ctes.definePairs("pairs_" + (found.size() + 1), pairs.withItems(items)));
  }

  /** Ends the list, and gives a source of it. */
  From.Source finish() {
    Name all = found.size() == 1 ? found.get(0) : ctes.define("all_pairs", soFar());
    return reference(aliases.take("pairs"), all);
  }

  private static From.Source reference(Name alias, Name cte) {
    return new From.Source(new Range(alias, COLUMNS), new Relation.CteRef(cte));
  }

  private Query soFar() {
    return Query.SetOperation.unionAll(
        found.stream()
            .map(cte -> reference(cte, cte))
            .<Query>map(pairs -> Select.of(Extended.wholeRow(pairs.range()), pairs))
            .toList());
  }

  private Side free(Side side, int column) {
    if (found.isEmpty()) {
      return side;
    }
    From.Source used = From.Source.derived(aliases.take("used"), soFar());
    Join unused =
        Join.of(
            JoinType.ANTI, side.source(), used, Terms.equal(side.row(), used.range().ref(column)));
    return side.reading(new Relation.Derived(Select.of(Extended.wholeRow(side.range()), unused)));
  }

  private Select pairs(Rule rule, Side first, Side second) {
    if (Ranking.fits(rule, first, second)) {
      Ranking ranks = Ranking.of(rule, first, second);
      return select(
          ranks.left().read(first.row()),
          ranks.right().read(second.row()),
          Join.of(JoinType.INNER, ranks.left().source(), ranks.right().source(), ranks.on()));
    }
    JoinTerms terms =
        JoinTerms.of(Join.of(JoinType.INNER, first.source(), second.source(), rule.condition()));
    if (rule.take() != Take.ALL && isAsof(rule, terms)) {
      return asof(rule, terms, first, second);
    }
    if (terms.keys().isEmpty() && Bands.usable(rule).isEmpty()) {
      for (Closeness measure : rule.measures()) {
        if (measure instanceof Similar similar) {
          return picked(
              rule,
              bySimilarTexts(rule, similar, first, second),
              first.row(),
              second.row(),
              rule.distances());
        }
      }
    }
    Bands bands = Bands.of(rule, first, second, aliases);
    UnaryOperator<Expr> read = expr -> bands.left().read(bands.right().read(expr));
    From candidates =
        Join.of(JoinType.INNER, bands.left().source(), bands.right().source(), bands.on());
    return picked(
        rule,
        candidates,
        read.apply(first.row()),
        read.apply(second.row()),
        rule.distances().stream().map(read).toList());
  }

  private From bySimilarTexts(Rule rule, Similar similar, Side first, Side second) {
    From.Source texts =
        From.Source.derived(
            aliases.take("alike"), SimilarTexts.of(similar, first.source(), second.source(), ctes));
    List<Expr> rest = new ArrayList<>(List.of(Terms.equal(texts.range().ref(1), similar.right())));
    rest.addAll(rule.without(similar));
    Join half =
        Join.of(
            JoinType.INNER,
            first.source(),
            texts,
            Terms.equal(similar.left(), texts.range().ref(0)));
    return Join.of(JoinType.INNER, half, second.source(), Exprs.and(rest));
  }

  private static Select picked(
      Rule rule, From candidates, Expr leftRow, Expr rightRow, List<Expr> distances) {
    Select all = select(leftRow, rightRow, candidates);
    List<SortKey> nearestFirst = new ArrayList<>(distances.stream().map(SortKey::of).toList());
    if (rule.once()) {
      nearestFirst.add(SortKey.of(leftRow));
      nearestFirst.add(SortKey.of(rightRow));
      return all.withQualify(PairTables.whileBothAreFree(leftRow, rightRow, nearestFirst));
    }
    nearestFirst.add(SortKey.of(rightRow));
    return switch (rule.take()) {
      case ALL -> all;
      case NEAREST ->
          all.withQualify(
              Terms.equal(Terms.rowNumber(List.of(leftRow), nearestFirst), Exprs.integer(1)));
      case FIRST, LAST ->
          select(leftRow, extreme(rule, rightRow), candidates)
              .withGrouping(Select.Grouping.by(List.of(leftRow)));
    };
  }

  /** Whether the condition is equal keys and one bound on a number or a date. */
  private static boolean isAsof(Rule rule, JoinTerms terms) {
    return rule.measures().isEmpty()
        && terms.inequalities().size() == 1
        && terms.keys().size() + 1 == rule.exact().size()
        && terms.keys().stream()
            .allMatch(key -> key.op() == Operator.EQ && Ranking.groupsAsItCompares(key))
        && terms.inequalities().get(0).op().isOrdering()
        && terms.inequalities().get(0).args().stream()
            .allMatch(
                arg -> !arg.type().isFloat() && (arg.type().isNumber() || arg.type().isTemporal()));
  }

  /**
   * The latest price before a day, without listing every earlier price. Each right row learns the
   * best row of its key up to its own day, and an as-of join then finds the day.
   */
  private Select asof(Rule rule, JoinTerms terms, Side first, Side second) {
    Expr.Operation bound = terms.inequalities().get(0);
    boolean upwards = bound.op() == Operator.GT || bound.op() == Operator.GE;
    Expr best =
        Terms.over(
            extreme(rule, second.row()),
            terms.keys().stream().map(key -> key.arg(1)).toList(),
            List.of(new SortKey(bound.arg(1), !upwards, false)));
    // An as-of join breaks ties on every column, so it gets only those that the condition reads.
    Exposure days = new Exposure(second.range().alias(), second.range().table());
    new ColumnMapper(List.of(second.range()), null, ref -> days.expose(ref, ""))
        .expr(rule.condition());
    days.expose(best, "best_row");
    From.Source running = From.Source.derived(second.range().alias(), days.select(second.source()));
    Expr on =
        new ColumnMapper(
                List.of(second.range()),
                null,
                ref -> running.range().ref(days.expose(ref, "").column()))
            .expr(rule.condition());
    return select(
        first.row(),
        running.range().ref(days.items().size() - 1),
        Join.of(JoinType.ASOF, first.source(), running, on));
  }

  private static Expr.Call extreme(Rule rule, Expr row) {
    return (rule.take() == Take.LAST ? AggregateFunction.MAX : AggregateFunction.MIN).call(row);
  }

  private static Select select(Expr leftRow, Expr rightRow, From from) {
    return Select.of(
        List.of(Terms.item(leftRow, "left_row"), Terms.item(rightRow, "right_row")), from);
  }
}
