package dev.tenon.compiler.lower.joins;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.function.aggregate.WindowFunction;
import dev.tenon.compiler.lower.Enclosure;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.FreshNames;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.JoinTerms;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Query.SetOperation;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.plan.Window;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes an as-of join for an engine that has none. The right rows, and the times that the left
 * side asks about, are sorted into one timeline. Each asked time takes the values of the right row
 * before it, and the left side is joined to that by equalities.
 *
 * <p>A join on the span from each right row to the next would be shorter, but it tests every pair
 * of rows that share a key.
 *
 * <pre>{@code
 *    a ASOF JOIN b ON a.t >= b.t
 * => a JOIN (each t of a, with the row of b that a window over both finds before it) b ON a.t = b.asof_time
 * }</pre>
 */
final class AsofByWindows {
  private static final Window.Frame SO_FAR =
      new Window.Frame(
          Window.Unit.ROWS,
          new Window.Bound(Window.Side.PRECEDING, null),
          new Window.Bound(Window.Side.CURRENT_ROW, null));

  private final Join join;
  private final Source right;
  private final Range range;
  private final JoinTerms terms;
  private final Operation nearest;
  private final List<Item> values = new ArrayList<>();

  /** The keys and then the time, each with the column of the timeline that holds both its sides. */
  private final List<Meeting> meetings = new ArrayList<>();

  private final ColumnRef asked;
  private final ColumnRef partner;

  private record Meeting(Operation term, ColumnRef column) {}

  AsofByWindows(Join join, Source right, JoinTerms terms) {
    this.join = join;
    this.right = right;
    this.range = right.range();
    this.terms = terms;
    this.nearest = terms.inequalities().get(0);
    Enclosure.wholeRow(range).forEach(item -> values.add((Item) item));
    FreshNames names = new FreshNames();
    values.forEach(item -> names.reserve(item.column().name()));
    terms.keys().forEach(key -> meetings.add(meeting(key, names.take("asof_key"))));
    meetings.add(meeting(nearest, names.take("asof_time")));
    asked = range.ref(new Column(names.take("is_left"), SqlType.INTEGER));
    partner = range.ref(new Column(names.take("partner"), SqlType.BIGINT));
  }

  private Meeting meeting(Operation term, Name name) {
    SqlType own = term.arg(1).type();
    SqlType common = own.commonWith(term.arg(0).type());
    return new Meeting(term, range.ref(new Column(name, common.isUnknown() ? own : common)));
  }

  /**
   * The part of the left side that is read a second time. One input keeps a chain from doubling.
   */
  From askers() {
    Expr wanted = Exprs.and(meetings.stream().<Expr>map(Meeting::term).toList());
    List<Source> read =
        join.left().sources().stream().filter(source -> Walks.reads(wanted, source)).toList();
    // Where an outer join pads that input, its time must be NULL, which asks for nothing.
    boolean alone =
        read.size() == 1
            && !read.get(0).isDependent()
            && !JoinTerms.notNull(nearest).stream().allMatch(ref -> right.has(ref.range()))
            && !Walks.any(wanted, Expr.LooseColumn.class::isInstance);
    return alone ? read.get(0) : join.left();
  }

  /**
   * The plain join that stands for the as-of join.
   *
   * @param tieBreakers of right rows that tie, the first by these wins
   */
  Join join(List<Expr> tieBreakers) {
    List<Expr> on = new ArrayList<>();
    for (Meeting each : meetings) {
      Operator op = each.term().op().isEquality() ? each.term().op() : Operator.EQ;
      on.add(
          new Operation(
              op, List.of(each.term().arg(0), each.column()), SqlType.BOOLEAN, each.term().at()));
    }
    on.addAll(terms.leftOnly());
    Select answers =
        Select.of(rows(values), over(filled(numbered(timeline(), tieBreakers))))
            .withWhere(Exprs.predicate(Operator.EQ, asked, Exprs.integer(1)));
    JoinType kind = join.kind() == JoinType.ASOF ? JoinType.INNER : JoinType.LEFT;
    return new Join(kind, join.left(), over(answers), Exprs.and(on), Join.Form.PLAIN, join.at());
  }

  private Query timeline() {
    List<SelectItem> ofRight = new ArrayList<>(values);
    List<SelectItem> ofLeft = new ArrayList<>();
    values.forEach(unused -> ofLeft.add(new Item(Exprs.nullOf(SqlType.NULL), null)));
    for (Meeting each : meetings) {
      ofRight.add(new Item(each.term().arg(1), each.column().column().name()));
      ofLeft.add(new Item(each.term().arg(0), null));
    }
    ofRight.add(new Item(Exprs.integer(0), asked.column().name()));
    ofLeft.add(new Item(Exprs.integer(1), null));
    List<Expr> asking = meetings.stream().map(each -> each.term().arg(0)).distinct().toList();
    return SetOperation.unionAll(
        List.of(
            AsofJoins.usable(ofRight, right, terms),
            Select.of(ofLeft, askers()).withGrouping(Select.Grouping.by(asking))));
  }

  /** Gives each row the count of right rows up to it, which names the last of them. */
  private Select numbered(Query timeline, List<Expr> tieBreakers) {
    Operator op = nearest.op();
    Expr time = meetings.get(meetings.size() - 1).column();
    List<SortKey> order = new ArrayList<>();
    order.add(new SortKey(time, op == Operator.LT || op == Operator.LE, false));
    order.add(new SortKey(asked, op == Operator.LT || op == Operator.GT, false));
    // The winner of a tie is sorted last.
    tieBreakers.forEach(value -> order.add(new SortKey(value, true, true)));
    Expr isRight = Exprs.when(Exprs.predicate(Operator.EQ, asked, Exprs.integer(0)), asked, null);
    Expr count =
        AsofJoins.over(AggregateFunction.COUNT.call(isRight), new Window(keys(), order, SO_FAR));
    List<SelectItem> items = rows(values);
    items.add(new Item(asked, null));
    items.add(new Item(count, partner.column().name()));
    return Select.of(items, over(timeline));
  }

  /** Copies each right row's values to the asked times after it. */
  private Select filled(Select numbered) {
    List<Expr> group = new ArrayList<>(keys());
    group.add(partner);
    Window window = new Window(group, List.of(SortKey.of(asked)), SO_FAR);
    List<Item> copies = new ArrayList<>();
    for (Item value : values) {
      Expr copy = AsofJoins.over(WindowFunction.FIRST_VALUE.call(value.expr()), window);
      copies.add(new Item(copy, value.column().name()));
    }
    List<SelectItem> items = rows(copies);
    items.add(new Item(asked, null));
    return Select.of(items, over(numbered))
        .withWhere(Exprs.predicate(Operator.GT, partner, Exprs.integer(0)));
  }

  private List<Expr> keys() {
    return meetings.stream().limit(terms.keys().size()).<Expr>map(Meeting::column).toList();
  }

  private List<SelectItem> rows(List<Item> ofRight) {
    List<SelectItem> items = new ArrayList<>(ofRight);
    meetings.forEach(each -> items.add(new Item(each.column(), null)));
    return items;
  }

  private Source over(Query query) {
    return new Source(range, new Relation.Derived(query));
  }
}
