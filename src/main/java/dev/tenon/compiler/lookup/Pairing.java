package dev.tenon.compiler.lookup;

import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Sameness;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.Span;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A lookup as a plain join. Each source has just the rows of its input, with hidden columns that
 * tell which pairs are kept.
 *
 * @param on holds for the pairs that are kept
 * @param passes what the spec asks for, over these sources; one if it has no passes
 * @param named whether the spec has passes
 * @param pairs the list of pairs that {@code on} reads, if it reads one
 */
public record Pairing(
    From.Source left,
    From.Source right,
    Expr on,
    List<Rule> passes,
    boolean named,
    From.@Nullable Source pairs) {

  /** Whether the rules need a number for each row of the first input. */
  public static boolean numbersLeft(List<Rule> rules, boolean named, Side left, Side right) {
    return named || rules.get(0).once() || !Ranking.fits(rules.get(0), left, right);
  }

  /** Whether the rule is as quick as a plain join, which keeps every pair that its keys find. */
  public static boolean isPlain(Rule rule, Side left, Side right) {
    return !rule.takesOne() && !Ranking.keys(rule, left, right).isEmpty();
  }

  /** Pairs the rows. With {@code named}, the rules are a spec's passes. */
  public static Pairing of(List<Rule> rules, boolean named, Side left, Side right, Ctes ctes) {
    // A run lists the pairs of two files once, and so spares each port a sort of whole rows.
    if (!named
        && Ranking.fits(rules.get(0), left, right)
        && !(isStored(left.source()) && isStored(right.source()))) {
      Ranking ranks = Ranking.of(rules.get(0), left, right);
      return over(ranks.left(), ranks.right(), ranks.on(), rules, false, null);
    }
    Side first = shared(left, ctes);
    Side second = shared(right, ctes);
    PairList list = new PairList(first, second, ctes);
    for (int i = 0; i < rules.size(); i++) {
      list.add(rules.get(i), i + 1);
    }
    From.Source pairs = list.finish();
    return over(
        Extended.of(first.source()),
        Extended.of(second.source()),
        Paired.condition(pairs, first.row(), second.row()),
        rules,
        named,
        pairs);
  }

  /** Every matching pair, by the rules' conditions alone. */
  public static Pairing plain(List<Rule> rules, boolean named, Side left, Side right) {
    Extended first = left.withoutNumbers();
    Extended second = right.withoutNumbers();
    return over(
        first,
        second,
        first.read(second.read(Exprs.or(rules.stream().map(Rule::condition).toList()))),
        rules,
        named,
        null);
  }

  private static Pairing over(
      Extended left,
      Extended right,
      Expr on,
      List<Rule> rules,
      boolean named,
      From.@Nullable Source pairs) {
    List<Rule> passes =
        rules.stream().map(rule -> rule.reading(expr -> left.read(right.read(expr)))).toList();
    return new Pairing(left.source(), right.source(), on, passes, named, pairs);
  }

  /** Whether the input is a table that holds its row numbers, as a file is in a run. */
  static boolean isStored(From.Source numbered) {
    return numbered.relation() instanceof Relation.TableRef && !numbered.range().hidden().isEmpty();
  }

  /** A subquery is written once, however often the pairs read it. */
  private static Side shared(Side side, Ctes ctes) {
    return side.reading(
        side.source().relation() instanceof Relation.Derived derived
            ? new Relation.CteRef(ctes.define(side.range().alias() + "_rows", derived.query()))
            : side.source().relation());
  }

  /** The columns of that side that the match rows name. */
  public List<Expr> keys(From side) {
    return Walks.find(
            anyPass(), part -> part instanceof Expr.ColumnRef ref && side.has(ref.range()))
        .stream()
        .map(Expr.ColumnRef.class::cast)
        .<Expr>map(ref -> ref.range().ref(ref.column()))
        .distinct()
        .toList();
  }

  /** Whether two rows match in some pass, be that pair kept or not. */
  public Expr anyPass() {
    return Exprs.or(passes.stream().map(Rule::condition).toList());
  }

  /** The terms that hold for every pair, whichever pass found it. */
  public Expr everyPass() {
    List<Expr> common = new ArrayList<>(Exprs.conjuncts(passes.get(0).condition()));
    for (Rule pass : passes) {
      List<Expr> own = Exprs.conjuncts(pass.condition()).stream().map(Sameness::key).toList();
      common.removeIf(term -> !own.contains(Sameness.key(term)));
    }
    return Exprs.and(common);
  }

  /** Whether no row of the first input has two partners. */
  public boolean takesOne() {
    return passes.stream().allMatch(Rule::takesOne);
  }

  /** One row with the column n: how many rows of one input are in a pair of that pass, from 1. */
  public Select matchedIn(int pass, boolean first) {
    if (pairs == null) {
      return Select.of(List.of(Terms.item(Exprs.integer(0), "n")), null);
    }
    From.Source list = pairs;
    Select rows =
        Select.of(List.of(Terms.item(list.range().ref(first ? 0 : 1), "row_num")), list)
            .withWhere(Terms.equal(list.range().ref(2), Exprs.integer(pass)))
            .withDistinct(true);
    return Select.of(
            List.of(Terms.item(AggregateFunction.COUNT_ROWS.call(), "n")),
            From.Source.derived(Name.plain("paired_rows"), rows))
        .withGrouping(Select.Grouping.ALL_ROWS);
  }

  /**
   * The name of the pass that found a row of a join of that kind, once it is {@link
   * Paired#flattened}.
   */
  public Expr matchedBy(JoinType kind) {
    if (pairs == null || kind == JoinType.ANTI) {
      return Exprs.nullOf(SqlType.VARCHAR);
    }
    Expr passNumber = pairs.range().ref(2);
    List<Expr.When> names = new ArrayList<>();
    for (Rule pass : passes) {
      names.add(
          new Expr.When(
              Terms.equal(passNumber, Exprs.integer(names.size() + 1L)), Exprs.text(pass.name())));
    }
    Expr name = new Expr.Case(names, null, SqlType.VARCHAR, Span.NONE);
    return kind == JoinType.SEMI ? Paired.ofLeftRow(on, name) : name;
  }
}
