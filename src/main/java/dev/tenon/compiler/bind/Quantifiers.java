package dev.tenon.compiler.bind;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.JoinFeature;
import dev.tenon.compiler.dialect.ValueFeature;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.function.nested.NestedFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Subquery;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.Stability;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The meaning, in plain SQL, of a comparison with ANY or ALL of a query's rows or an array. */
final class Quantifiers {
  private static final Map<Operator, Operator> OPPOSITES =
      Map.of(
          Operator.EQ,
          Operator.NE,
          Operator.NE,
          Operator.EQ,
          Operator.LT,
          Operator.GE,
          Operator.GE,
          Operator.LT,
          Operator.GT,
          Operator.LE,
          Operator.LE,
          Operator.GT);

  private final Binding binding;
  private final PredicateBinder predicates;
  private final Operator op;
  private final boolean all;
  private final Name alias;
  private final Span at;

  /**
   * A query's rows, which more can be asked of.
   *
   * @param rows a select with nothing after its WHERE
   */
  private record Members(Select rows, List<Expr> values) {
    Expr exists(Expr test) {
      return Subquery.exists(
          rows.withItems(List.of(new Item(Exprs.integer(1), null))).filtered(test));
    }

    Expr fold(Expr aggregate) {
      Select one =
          rows.withItems(List.of(new Item(aggregate, null))).withGrouping(Select.Grouping.ALL_ROWS);
      return new Subquery(Expr.SubqueryKind.SCALAR, null, one, aggregate.type(), rows.at());
    }
  }

  private Quantifiers(
      Binding binding, PredicateBinder predicates, Operator op, boolean all, Span at) {
    this.binding = binding;
    this.predicates = predicates;
    // It holds for all if its opposite holds for none.
    this.op = all ? Objects.requireNonNull(OPPOSITES.get(op)) : op;
    this.all = all;
    this.alias = binding.madeUpAlias("members");
    this.at = at;
  }

  /** The form, with its meaning if it has one. Its arguments are the value and the members. */
  static Expr explained(
      Binding binding, PredicateBinder predicates, Expr.Native form, boolean all, boolean ofRows) {
    Operator op = form.compares() == Operator.IN ? Operator.EQ : form.compares();
    Expr left = form.text().args().get(0);
    Expr right = form.text().args().get(1);
    if (op == null || !OPPOSITES.containsKey(op) || Walks.any(left, TermBinder::isVolatile)) {
      return form;
    }
    boolean fits;
    if (right instanceof Subquery subquery) {
      Columns columns = subquery.query().columns();
      fits =
          !columns.isOpen()
              && columns.known().size() == (ofRows ? fields(left).size() : 1)
              && Stability.holds(subquery.query())
              && (!ofRows || canMoveIntoSubquery(binding, left));
    } else {
      fits =
          !ofRows && (isList(right) || (op == (all ? Operator.NE : Operator.EQ) && isArray(right)));
    }
    if (!fits) {
      return form;
    }
    Quantifiers rule = new Quantifiers(binding, predicates, op, all, form.at());
    return form.meaning(args -> rule.of(args.get(0), args.get(1), ofRows));
  }

  static List<Expr> fields(Expr row) {
    return ((Expr.Native) row).text().args();
  }

  private static boolean canMoveIntoSubquery(Binding binding, Expr row) {
    return !binding.reads(ValueFeature.ROW_NULLS_MATCH)
        && !Walks.any(
            row,
            expr ->
                expr instanceof Expr.LooseColumn
                    || (expr instanceof Expr.Call call
                        && call.function().kind() != Function.Kind.SCALAR));
  }

  private static boolean isList(Expr array) {
    return array instanceof Expr.Call call && call.is(NestedFunction.ARRAY);
  }

  private static boolean isArray(Expr value) {
    return value.type().isUnknown() || value.type().kind() == SqlType.Kind.ARRAY;
  }

  private Expr of(Expr left, Expr right, boolean ofRows) {
    Expr any;
    if (right instanceof Subquery subquery) {
      Members members = members(subquery.query(), left);
      any = ofRows ? anyRow(fields(left), members) : anyValue(left, members);
    } else if (isList(right)) {
      any = Exprs.or(Rewriter.map(((Expr.Call) right).args(), each -> compare(op, left, each)));
    } else {
      any = inArray(left, right);
    }
    return all ? Exprs.not(any) : any;
  }

  private Expr compare(Operator how, Expr left, Expr right) {
    return predicates.compare(how, left, right, at);
  }

  private Expr inArray(Expr value, Expr array) {
    Column element =
        new Column(
            binding.reads(JoinFeature.VALUE_TABLES) ? alias : Name.plain("element"),
            array.type().element());
    Range range = new Range(alias, Columns.of(List.of(element)));
    Select elements =
        Select.of(
            List.of(new Item(range.ref(0), null)),
            new Source(range, new Relation.Unnest(array, null)));
    Expr in = new Subquery(Expr.SubqueryKind.IN, value, elements, SqlType.BOOLEAN, at);
    // Where an array is a table, NULL is one with no rows.
    return binding.reads(JoinFeature.VALUE_TABLES)
        ? in
        : Exprs.when(Exprs.isNotNull(array), in, null);
  }

  private Expr anyRow(List<Expr> fields, Members members) {
    Expr test = predicates.compareRows(op, fields, members.values(), at);
    return Exprs.threeWay(members.exists(test), members.exists(Exprs.isNull(test)));
  }

  /** The value stays outside the subqueries, since it may be an aggregate. */
  private Expr anyValue(Expr value, Members members) {
    Expr member = members.values().get(0);
    List<Expr> tests = new ArrayList<>();
    if (op != Operator.LT && op != Operator.LE) {
      tests.add(compare(op, value, members.fold(AggregateFunction.MIN.call(member))));
    }
    if (op != Operator.GT && op != Operator.GE) {
      tests.add(compare(op, value, members.fold(AggregateFunction.MAX.call(member))));
    }

    Expr unknown =
        Exprs.or(
            List.of(
                members.exists(Exprs.isNull(member)),
                Exprs.and(List.of(Exprs.isNull(value), members.exists(Exprs.isNotNull(member))))));
    return Exprs.threeWay(Exprs.or(tests), unknown);
  }

  /** Not every engine lets a subquery in FROM read the query around it, so a plain one is kept. */
  private Members members(Query query, Expr beside) {
    if (query instanceof Select select
        && select.from() != null
        && select.withWhere(null).withDistinct(false).isBare()
        && !Walks.wouldHide(select, beside)) {
      List<Expr> values = Stars.expand(select, "ANY or ALL").stream().map(Item::expr).toList();
      if (values.stream().allMatch(value -> isOwnValue(value, select.from()))) {
        return new Members(select.withDistinct(false), values);
      }
    }
    Source source = Outputs.of(binding, query, List.of()).source(alias, false, at);
    List<Expr> values =
        source.range().columns().known().stream().<Expr>map(source.range()::ref).toList();
    return new Members(Select.of(List.of(), source), values);
  }

  private static boolean isOwnValue(Expr value, From from) {
    return Walks.reads(value, from)
        && !Walks.any(
            value,
            expr ->
                expr instanceof Subquery
                    || (expr instanceof Expr.Call call && call.modifiers().over() != null));
  }
}
