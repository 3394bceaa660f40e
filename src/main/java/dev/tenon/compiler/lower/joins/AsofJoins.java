package dev.tenon.compiler.lower.joins;

import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.JoinRules;
import dev.tenon.compiler.function.aggregate.WindowFunction;
import dev.tenon.compiler.lower.Enclosure;
import dev.tenon.compiler.lower.SelectRewrite;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.lower.Trees;
import dev.tenon.compiler.lower.queries.StarsToColumns;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.LooseColumn;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.FreshNames;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.JoinTerms;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.PlanErrors;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Sameness;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SelectItem.Star;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.plan.Window;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Makes an as-of join pick the same row everywhere. Of right rows that tie, the first wins by their
 * remaining columns, ascending with NULLs last. Where the engine has no as-of join, {@link
 * AsofByWindows} writes one.
 *
 * <pre>{@code
 *    a ASOF JOIN b ON a.t >= b.t
 * => a ASOF JOIN (FROM b QUALIFY ROW_NUMBER() OVER (PARTITION BY t ORDER BY x) = 1) b ON a.t >= b.t
 * }</pre>
 */
public final class AsofJoins implements SelectRewrite {
  /** Marks a join whose ties are already broken. */
  private static final Join.Form SETTLED = Join.Form.of(Join.Role.ASOF_WITHOUT_TIES);

  private final boolean tiesOnly;

  private AsofJoins(boolean tiesOnly) {
    this.tiesOnly = tiesOnly;
  }

  public static AsofJoins forTarget() {
    return new AsofJoins(false);
  }

  /** Breaks ties, and leaves an as-of join whether or not the engine has one. */
  public static AsofJoins breakingTies() {
    return new AsofJoins(true);
  }

  @Override
  public @Nullable Query apply(Select select, TargetContext target, CteScope scope) {
    Join join = Trees.first(select.from(), each -> each.kind().isAsof() && isPending(each, target));
    if (join == null) {
      return null;
    }
    String purpose = target.purpose("an as-of join");
    if (!(join.right() instanceof Source right)) {
      throw target.lacks("as-of join to a bracketed join", "make that a subquery", join.at());
    }
    JoinTerms terms = JoinTerms.of(join);
    if (terms.inequalities().size() != 1
        || !terms.others().isEmpty()
        || !terms.inequalities().get(0).op().isOrdering()) {
      for (Expr loose : Walks.find(Exprs.and(terms.others()), LooseColumn.class::isInstance)) {
        throw PlanErrors.unplaced(loose, purpose);
      }
      throw new TenonException(
          ErrorCode.INVALID_QUERY,
          "an as-of join needs exactly one of <, <=, > and >= between its sides, and otherwise only equalities",
          join.at());
    }
    if (tiesOnly || isNative(join, terms, target)) {
      Source settled =
          new Source(right.range(), new Relation.Derived(winners(right, terms, purpose)));
      return Trees.replace(select, join, join.withSides(join.left(), settled).withForm(SETTLED));
    }
    if (right.isDependent()) {
      throw target.lacks(
          "as-of join to a lateral input", "move the correlation into ON", join.at());
    }
    List<Expr> tieBreakers = tieBreakers(right.range(), terms, purpose);
    if (!Enclosure.isPossible(select, join)) {
      AsofOfAskedTimes asked = new AsofOfAskedTimes(join, right, terms);
      target.requireStable(asked.askers(), scope, purpose);
      return Trees.replace(
          StarsToColumns.expanding(select, right, purpose),
          join,
          asked.plainJoin(target.freshName("asked")));
    }
    Enclosure enclosure = Enclosure.of(select, join, target, purpose);
    return enclosure.flatAround(
        new AsofByWindows(join, right, terms, target)
            .rows(
                enclosure.items().stream().map(Item.class::cast).toList(),
                join.form().equals(SETTLED) ? List.of() : tieBreakers));
  }

  /** The type of a column that holds both sides of a comparison. */
  static SqlType commonType(Expr left, Expr right) {
    SqlType common = right.type().commonWith(left.type());
    return common.isUnknown() ? right.type() : common;
  }

  private boolean isPending(Join join, TargetContext target) {
    if (join.form().equals(SETTLED)) {
      return !tiesOnly && !isNative(join, JoinTerms.of(join), target);
    }
    // Without the columns ties cannot be broken, which only the home dialect's own SQL may accept.
    return !(target.isAsWritten()
        && target.dialect().joins().asof() != JoinRules.AsofJoin.WINDOWS
        && (join.on() == null
            || join.right().visibleRanges().stream().anyMatch(range -> range.columns().isOpen())));
  }

  private static boolean isNative(Join join, JoinTerms terms, TargetContext target) {
    boolean plain =
        terms.leftOnly().isEmpty()
            && terms.rightOnly().isEmpty()
            && terms.keys().stream().allMatch(key -> key.op() == Operator.EQ);
    return switch (target.dialect().joins().asof()) {
      case WINDOWS -> false;
      case NATIVE -> plain;
      case MATCH_CONDITION -> plain && join.kind() == JoinType.ASOF_LEFT;
    };
  }

  /** One right row for each key and time. */
  private static Select winners(Source right, JoinTerms terms, String purpose) {
    Range range = right.range();
    Expr time = terms.inequalities().get(0).arg(1);
    List<Expr> tie = new ArrayList<>(rightKeys(terms));
    tie.add(time);
    List<SortKey> order = tieBreakers(range, terms, purpose).stream().map(SortKey::of).toList();
    Window window = new Window(tie, order.isEmpty() ? List.of(SortKey.of(time)) : order, null);
    Item rank =
        new Item(over(WindowFunction.ROW_NUMBER.call(), window), helperName(range, "tie_rank"));
    List<SelectItem> ranked = Enclosure.wholeRow(range);
    ranked.add(rank);
    Query ranking = usable(ranked, right, terms);
    return Select.of(Enclosure.wholeRow(range), new Source(range, new Relation.Derived(ranking)))
        .withWhere(Exprs.predicate(Operator.EQ, range.ref(rank.column()), Exprs.integer(1)));
  }

  /** The right rows that can be a partner at all. */
  static Select usable(List<SelectItem> items, Source right, JoinTerms terms) {
    List<Expr> tests = new ArrayList<>(terms.rightOnly());
    tests.add(Exprs.predicate(Operator.IS_NOT_NULL, terms.inequalities().get(0).arg(1)));
    return Select.of(items, right).withWhere(Exprs.and(tests));
  }

  /** The right input's columns besides its keys and its time. */
  private static List<Expr> tieBreakers(Range range, JoinTerms terms, String purpose) {
    Set<Expr> tied =
        rightKeys(terms).stream().map(Sameness::key).collect(Collectors.toCollection(HashSet::new));
    tied.add(Sameness.key(terms.inequalities().get(0).arg(1)));
    return Stars.expand(Star.of(range), null, purpose).stream()
        .map(Item::expr)
        .filter(value -> !tied.contains(Sameness.key(value)) && value.type().isSortable())
        .toList();
  }

  private static List<Expr> rightKeys(JoinTerms terms) {
    return terms.keys().stream().map(key -> key.arg(1)).toList();
  }

  static Expr over(Call call, Window window) {
    return call.withModifiers(call.modifiers().withOver(window));
  }

  private static Name helperName(Range range, String stem) {
    FreshNames names = new FreshNames();
    range.columns().known().forEach(column -> names.reserve(column.name()));
    return names.take(stem);
  }
}
