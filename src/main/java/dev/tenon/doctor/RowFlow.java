package dev.tenon.doctor;

import static dev.tenon.compiler.ports.Counting.compare;
import static dev.tenon.compiler.ports.Counting.item;
import static dev.tenon.compiler.ports.Counting.sum;
import static dev.tenon.compiler.ports.Counting.totals;

import dev.tenon.JoinPlan;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.ports.Counting;
import dev.tenon.compiler.ports.JoinSite;
import dev.tenon.compiler.ports.KeyCounts;
import dev.tenon.compiler.ports.Partners;
import dev.tenon.compiler.ports.SplitCondition;
import dev.tenon.compiler.ports.Summary;
import dev.tenon.engine.Engine;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where the rows of a join go. They are counted by key, so a join that multiplies rows is not
 * built.
 *
 * @param sides the left and the right side of each step, in order
 * @param filtered the joined rows that WHERE takes out
 * @param result the result's rows; past 2^53 this and {@code filtered} are rounded
 */
public record RowFlow(
    List<InputRows> inputs, List<SideRows> sides, BigInteger filtered, BigInteger result) {

  /** The rows of one input, and how many of them are on its reject port. */
  public record InputRows(String alias, long rows, long rejected) {}

  /**
   * One side of a step.
   *
   * @param label an input's alias, or {@code in0 + in1} for the rows that earlier steps leave
   * @param unmatched its rows that an outer join keeps with no partner
   * @param multiplied its rows that have several partners, and so are repeated
   */
  public record SideRows(String label, long unmatched, long multiplied) {}

  /** Counts on an engine that holds the join's inputs. */
  public static RowFlow of(JoinPlan plan, Engine engine) {
    return Questions.ask(
        plan,
        engine,
        paired -> count(new Questions(paired, engine), ResultSize.of(paired, engine)));
  }

  private static RowFlow count(Questions questions, BigInteger result) {
    JoinSite site = questions.site();
    List<InputRows> inputs = new ArrayList<>();
    for (Source input : site.from().sources()) {
      if (!input.isDependent()) {
        String alias = input.range().toString();
        inputs.add(new InputRows(alias, questions.rowsOf(input), rejected(questions, input)));
      }
    }
    List<SideRows> sides = new ArrayList<>();
    for (Join step : Partners.steps(site.from())) {
      sides.add(side(questions, step, step.left(), step.kind().keepsLeft()));
      if (!KeyCounts.isLateral(step.right())) {
        sides.add(side(questions, step, step.right(), step.kind().keepsRight()));
      }
    }
    Expr where = site.select().where();
    BigInteger filtered =
        where == null
            ? BigInteger.ZERO
            : joined(questions, null).subtract(joined(questions, where));
    return new RowFlow(List.copyOf(inputs), List.copyOf(sides), filtered, result);
  }

  private static BigInteger joined(Questions questions, @Nullable Expr filter) {
    return ResultSize.whole(
        questions.number(KeyCounts.total(questions.site().from(), filter, SqlType.DOUBLE)));
  }

  private static SideRows side(Questions questions, Join step, From side, boolean isKept) {
    Partners keys = Partners.matched(step, side);
    Expr several = compare(keys.partners(), Operator.GT, 1);
    Expr repeated = Exprs.when(several, keys.rows(), Exprs.integer(0));
    List<@Nullable Object> counts =
        questions
            .rows(totals(keys.source(), item(sum(keys.rows()), "n"), item(sum(repeated), "many")))
            .get(0);
    return new SideRows(
        SideCounts.label(side),
        isKept ? questions.rowsOf(side) - Questions.count(counts.get(0)) : 0,
        step.kind().isFilter() ? 0 : Questions.count(counts.get(1)));
  }

  private static long rejected(Questions questions, Source input) {
    Select rejects = questions.site().rejects(input.range());
    if (rejects.from() instanceof Join lookup && lookup.kind().isFilter()) {
      rejects = rejects.withFrom(amongKeys(lookup));
    }
    return questions.number(Counting.count(rejects)).longValue();
  }

  /** Looks for partners among the keys of the other inputs' join, and not among its rows. */
  private static Join amongKeys(Join lookup) {
    Expr on = Objects.requireNonNull(lookup.on());
    if (lookup.right() instanceof Join others) {
      List<Expr> read =
          SplitCondition.columns(on).stream().filter(each -> Walks.reads(each, others)).toList();
      KeyCounts keys = KeyCounts.of("others", others, read);
      return lookup
          .withSides(lookup.left(), keys.source())
          .withOn(SplitCondition.replaceColumns(on, List.of(others), keys::key));
    }
    if (lookup.right() instanceof Source kept
        && kept.relation() instanceof Relation.Derived derived
        && derived.query() instanceof Select select
        && select.from() instanceof Join others
        && select.where() == null
        && Summary.givesEachRow(select)
        && select.items().stream()
            .allMatch(each -> each instanceof Item one && one.expr() instanceof Expr.ColumnRef)) {
      List<Item> items = Stars.expand(select, "Counting rejects");
      KeyCounts keys = KeyCounts.of("others", others, items.stream().map(Item::expr).toList());
      List<SelectItem> named = new ArrayList<>();
      items.forEach(each -> named.add(new Item(keys.key(each.expr()), each.outputName())));
      Relation rows = new Relation.Derived(Select.of(named, keys.source()));
      return lookup.withSides(lookup.left(), new Source(kept.range(), rows));
    }
    return lookup;
  }
}
