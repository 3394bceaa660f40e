package dev.tenon.compiler.lower.joins;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.lower.Enclosure;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.FreshNames;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.JoinTerms;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Gives an as-of join a left side whose columns are known, which {@link AsofByWindows} needs: the
 * keys and times that the real left side asks about. The real one is joined to the answers.
 *
 * <pre>{@code
 *    SELECT a.*, b.y FROM a ASOF JOIN b ON a.t >= b.t
 * => SELECT a.*, b.y FROM a JOIN (
 *      FROM (SELECT t AS asof_time FROM a GROUP BY t) ASOF JOIN b ON asof_time >= b.t
 *    ) b ON a.t = b.asof_time
 * }</pre>
 */
record AsofOfAskedTimes(Join join, Source right, JoinTerms terms) {
  private List<Operation> meetings() {
    return Stream.concat(terms.keys().stream(), terms.inequalities().stream()).toList();
  }

  /**
   * The part of the left side that is read a second time. One input keeps a chain from doubling.
   */
  From askers() {
    Expr wanted = Exprs.and(List.<Expr>copyOf(meetings()));
    List<Source> read =
        join.left().sources().stream().filter(source -> Walks.reads(wanted, source)).toList();
    // Where an outer join pads that input, its time must be NULL, which asks for nothing.
    boolean alone =
        read.size() == 1
            && !read.get(0).isDependent()
            && !JoinTerms.notNull(terms.inequalities().get(0)).stream()
                .allMatch(ref -> right.has(ref.range()))
            && !Walks.any(wanted, Expr.LooseColumn.class::isInstance);
    return alone ? read.get(0) : join.left();
  }

  /** The plain join that stands for the as-of join. */
  Join plainJoin(Name alias) {
    List<SelectItem> answers = Enclosure.wholeRow(right.range());
    FreshNames names = new FreshNames();
    answers.forEach(item -> names.reserve(((Item) item).column().name()));
    List<Operation> meetings = meetings();
    List<Column> columns = new ArrayList<>();
    for (Operation term : meetings) {
      Name name = names.take(term.op().isEquality() ? "asked_key" : "asked_time");
      columns.add(new Column(name, AsofJoins.commonType(term.arg(0), term.arg(1))));
    }
    Range asked = new Range(alias, Columns.of(columns));
    List<SelectItem> questions = new ArrayList<>();
    List<Expr> inner = new ArrayList<>(terms.rightOnly());
    List<Expr> outer = new ArrayList<>();
    for (int i = 0; i < meetings.size(); i++) {
      Operation term = meetings.get(i);
      questions.add(new Item(term.arg(0), columns.get(i).name()));
      answers.add(new Item(asked.ref(i), null));
      inner.add(term.withArgs(List.of(asked.ref(i), term.arg(1))));
      Operator same = term.op().isEquality() ? term.op() : Operator.EQ;
      outer.add(Exprs.predicate(same, term.arg(0), right.range().ref(columns.get(i))));
    }
    outer.addAll(terms.leftOnly());
    List<Expr> asking = meetings.stream().map(term -> term.arg(0)).distinct().toList();
    Query distinct = Select.of(questions, askers()).withGrouping(Select.Grouping.by(asking));
    Join asof =
        join.withKind(JoinType.ASOF)
            .withSides(new Source(asked, new Relation.Derived(distinct)), right)
            .withOn(Exprs.and(inner));
    Source answered = new Source(right.range(), new Relation.Derived(Select.of(answers, asof)));
    JoinType kind = join.kind() == JoinType.ASOF ? JoinType.INNER : JoinType.LEFT;
    return new Join(kind, join.left(), answered, Exprs.and(outer), Join.Form.PLAIN, join.at());
  }
}
