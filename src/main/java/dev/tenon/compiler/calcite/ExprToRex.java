package dev.tenon.compiler.calcite;

import com.google.common.collect.ImmutableList;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.ResultType;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.plan.Window;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.rex.RexWindowBounds;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Turns expressions into Calcite's, as they were typed: nothing is simplified. */
final class ExprToRex {

  private final QueryToRel queries;
  private final RelScope scope;
  private final Conversion conversion;
  private final RexBuilder rex;
  private final RelTypes types;
  private final CallToRex calls;

  ExprToRex(QueryToRel queries, RelScope scope) {
    this.queries = queries;
    this.scope = scope;
    this.conversion = queries.conversion();
    this.rex = conversion.rex();
    this.types = conversion.types();
    this.calls = new CallToRex(conversion);
  }

  List<RexNode> all(List<Expr> exprs) {
    List<RexNode> all = new ArrayList<>(exprs.size());
    for (Expr expr : exprs) {
      all.add(rex(expr));
    }
    return all;
  }

  /** Calcite takes only a BOOLEAN as a condition, and a column with no schema is an ANY. */
  RexNode condition(Expr expr) {
    RexNode value = rex(expr);
    return SqlTypeUtil.isBoolean(value.getType())
        ? value
        : rex.makeAbstractCast(types.toRel(SqlType.BOOLEAN), value, false);
  }

  RexNode rex(Expr expr) {
    RexNode computed = scope.computed(expr);
    if (computed != null) {
      return expr instanceof Expr.Call call && call.isAggregate()
          ? calls.result(call, computed)
          : computed;
    }
    if (expr instanceof Expr.ColumnRef ref) {
      return scope.column(List.of(ref.range()), ref.column());
    }
    if (expr instanceof Expr.LooseColumn loose) {
      return scope.column(loose.owners(), new Column(loose.name(), SqlType.UNKNOWN));
    }
    if (expr instanceof Expr.OutputRef ref) {
      return rex(ref.expr());
    }
    if (expr instanceof Expr.Literal literal) {
      return conversion.literals().toRex(literal);
    }
    if (expr instanceof Expr.Operation operation) {
      return operation(operation);
    }
    if (expr instanceof Expr.Case choice) {
      return choice(choice);
    }
    if (expr instanceof Expr.Cast cast) {
      return conversion.casts().cast(cast, rex(cast.arg()));
    }
    if (expr instanceof Expr.Call call) {
      Window over = call.modifiers().over();
      return over == null ? calls.scalar(call, all(call.args())) : window(call, over);
    }
    if (expr instanceof Expr.Subquery subquery) {
      return subquery(subquery);
    }
    if (expr instanceof Expr.Identifier word) {
      return conversion.literals().text(word.name().text());
    }
    if (expr instanceof Expr.Native form) {
      return spelled(form.text());
    }
    return expr instanceof Expr.Spelled spelled
        ? spelled(spelled)
        : conversion.opaque(
            "VERBATIM", types.any(), List.of(conversion.literals().text(((Verbatim) expr).text())));
  }

  private RexNode operation(Expr.Operation operation) {
    Operator op = operation.op();
    if (op == Operator.AND || op == Operator.OR || op == Operator.NOT) {
      List<RexNode> terms = new ArrayList<>();
      for (Expr arg : operation.args()) {
        terms.add(condition(arg));
      }
      return op == Operator.NOT
          ? rex.makeCall(SqlStdOperatorTable.NOT, terms)
          : connect(SharedOperators.toCalcite(op), terms);
    }
    List<RexNode> args = all(operation.args());
    return switch (op) {
      // Calcite's plans have neither BETWEEN nor an IN list.
      case BETWEEN ->
          rex.makeCall(
              SqlStdOperatorTable.AND,
              compare(Operator.GE, operation, args, 1),
              compare(Operator.LE, operation, args, 2));
      case IN ->
          connect(
              SqlStdOperatorTable.OR,
              IntStream.range(1, args.size())
                  .mapToObj(place -> compare(Operator.EQ, operation, args, place))
                  .toList());
      case COALESCE, MERGED_KEY -> {
        List<RexNode> values = conversion.casts().alike(args, operation.type());
        yield values.size() == 1
            ? values.get(0)
            : rex.makeCall(
                types.nullable(types.common(RexUtil.types(values))),
                SqlStdOperatorTable.COALESCE,
                values);
      }
      case PLUS, MINUS, TIMES, NEGATE -> arithmetic(operation, args);
      case IS_NULL, IS_NOT_NULL -> rex.makeCall(SharedOperators.toCalcite(op), args);
      default -> compare(op, operation, args, 1);
    };
  }

  /** Compares the first argument with the one at that place. */
  private RexNode compare(Operator op, Expr.Operation operation, List<RexNode> args, int place) {
    List<RexNode> sides = List.of(args.get(0), args.get(place));
    return rex.makeCall(
        SharedOperators.toCalcite(op),
        conversion
            .keys()
            .compared(op, sides, operation.arg(0).type(), operation.arg(place).type()));
  }

  private RexNode arithmetic(Expr.Operation operation, List<RexNode> written) {
    SqlType type = ResultType.common(operation.args());
    // Calcite's plain operators let an integer wrap around.
    boolean checked = conversion.runs() && type.isInteger();
    List<RexNode> args =
        conversion.casts().alike(written, checked ? type.commonWith(SqlType.INTEGER) : type);
    SqlOperator operator =
        checked
            ? SharedOperators.checked(operation.op())
            : SharedOperators.toCalcite(operation.op());
    if (args.stream().allMatch(arg -> SqlTypeUtil.isNumeric(arg.getType()))) {
      return rex.makeCall(operator, args);
    }
    conversion.cannotRun(operation.op().symbol() + " of " + type);
    return rex.makeCall(types.toRel(operation.type()), operator, args);
  }

  /** Calcite wants no AND directly under an AND, and no OR under an OR. */
  private RexNode connect(SqlOperator op, List<RexNode> terms) {
    List<RexNode> flat = ImmutableList.copyOf(RexUtil.flatten(terms, op));
    return flat.size() == 1 ? flat.get(0) : rex.makeCall(op, flat);
  }

  private RexNode choice(Expr.Case choice) {
    List<RexNode> tests = new ArrayList<>();
    List<RexNode> results = new ArrayList<>();
    for (Expr.When branch : choice.branches()) {
      tests.add(condition(branch.condition()));
      results.add(rex(branch.result()));
    }
    results.add(
        choice.otherwise() == null
            ? rex.makeNullLiteral(types.toRel(SqlType.NULL))
            : rex(choice.otherwise()));
    results = conversion.casts().alike(results, choice.type());
    RelDataType type = types.common(RexUtil.types(results));
    List<RexNode> args = new ArrayList<>();
    for (int i = 0; i < results.size(); i++) {
      if (i < tests.size()) {
        args.add(tests.get(i));
      }
      RexNode result = results.get(i);
      args.add(RexUtil.isNullLiteral(result, false) ? rex.makeNullLiteral(type) : result);
    }
    return rex.makeCall(type, SqlStdOperatorTable.CASE, args);
  }

  private RexNode subquery(Expr.Subquery subquery) {
    RelNode rel = queries.query(subquery.query(), scope).rel();
    if (subquery.kind() == Expr.SubqueryKind.EXISTS) {
      return RexSubQuery.exists(rel);
    }
    if (rel.getRowType().getFieldCount() > 1) {
      // A star with no schema, or a row that is compared as a whole.
      List<RexNode> fields = List.copyOf(rex.identityProjects(rel.getRowType()));
      List<RexNode> row = List.of(conversion.opaque("COLUMNS", types.any(), fields));
      rel = conversion.project(rel, row, List.of(Built.REST), Set.of());
    }
    Expr operand = subquery.operand();
    if (operand == null) {
      return RexSubQuery.scalar(rel);
    }
    List<Column> columns = subquery.query().columns().known();
    RexNode member = rex.makeInputRef(rel, 0);
    List<RexNode> sides =
        conversion
            .keys()
            .compared(
                Operator.EQ,
                List.of(rex(operand), member),
                operand.type(),
                columns.isEmpty() ? SqlType.UNKNOWN : columns.get(0).type());
    if (!sides.get(1).equals(member)) {
      rel = conversion.project(rel, sides.subList(1, 2), List.of("member"), Set.of());
    }
    return RexSubQuery.in(rel, ImmutableList.of(sides.get(0)));
  }

  private RexNode spelled(Expr.Spelled spelled) {
    StringBuilder text = new StringBuilder();
    List<Integer> holes = spelled.template().holes();
    for (int i = 0; i <= holes.size(); i++) {
      text.append(spelled.template().texts().get(i));
      text.append(i < holes.size() ? "{" + holes.get(i) + "}" : "");
    }
    List<RexNode> args = all(spelled.args());
    args.add(0, conversion.literals().text(text.toString()));
    RelDataType type = types.toRel(spelled.type());
    if (spelled.over() == null) {
      return conversion.opaque("VERBATIM", type, args);
    }
    conversion.cannotRun("SQL that Tenon keeps as text");
    Expr.Call verbatim =
        Function.Unknown.call("VERBATIM", Function.Kind.WINDOW, spelled.type(), List.of());
    return over(Opaque.folding(verbatim), args, Expr.Modifiers.NONE, spelled.over(), spelled.at());
  }

  private RexNode window(Expr.Call call, Window window) {
    List<RexNode> args = new ArrayList<>(calls.operands(call, all(call.args())));
    SqlAggFunction function = calls.folding(call, args.size());
    Expr.Modifiers modifiers = call.modifiers();
    if (!modifiers.orderBy().isEmpty()) {
      conversion.cannotExpress("an ordered aggregate over a window", call.at());
    }
    if (modifiers.filter() != null) {
      if (function instanceof Opaque.Folding) {
        conversion.cannotExpress("FILTER on this window function", call.at());
      }
      // Calcite's windows have no FILTER, but its aggregates skip NULLs.
      RexNode value = args.isEmpty() ? conversion.literals().integer(1) : args.remove(0);
      RelDataType type = types.nullable(value.getType());
      List<RexNode> kept = List.of(condition(modifiers.filter()), value, rex.makeNullLiteral(type));
      args.add(0, rex.makeCall(type, SqlStdOperatorTable.CASE, kept));
    }
    return calls.result(call, over(function, args, modifiers, window, call.at()));
  }

  private RexNode over(
      SqlAggFunction function,
      List<RexNode> args,
      Expr.Modifiers modifiers,
      Window window,
      Span at) {
    Window.Frame frame = window.frame();
    boolean measures =
        frame != null
            && frame.unit() == Window.Unit.RANGE
            && (frame.start().offset() != null || frame.end().offset() != null);
    if (measures) {
      conversion.cannotRun("a RANGE frame with an offset");
    }
    ImmutableList.Builder<RexFieldCollation> order = ImmutableList.builder();
    for (SortKey key : window.orderBy()) {
      SqlKind nulls = key.nullsFirst() ? SqlKind.NULLS_FIRST : SqlKind.NULLS_LAST;
      order.add(
          new RexFieldCollation(
              conversion.keys().order(rex(key.expr())),
              key.descending() ? Set.of(SqlKind.DESCENDING, nulls) : Set.of(nulls)));
    }
    if (frame != null && frame.unit() == Window.Unit.GROUPS) {
      conversion.cannotExpress("a GROUPS frame", at);
    }
    boolean numbersRows = function.getKind() == SqlKind.ROW_NUMBER;
    RexWindowBound defaultEnd =
        window.orderBy().isEmpty() && !numbersRows
            ? RexWindowBounds.UNBOUNDED_FOLLOWING
            : RexWindowBounds.CURRENT_ROW;
    return rex.makeOver(
        function.inferReturnType(
            new Aggregate.AggCallBinding(
                rex.getTypeFactory(), function, List.of(), RexUtil.types(args), true, false)),
        function,
        args,
        all(window.partitionBy()).stream().map(conversion.keys()::canonical).toList(),
        order.build(),
        frame == null ? RexWindowBounds.UNBOUNDED_PRECEDING : bound(frame.start()),
        frame == null ? defaultEnd : bound(frame.end()),
        frame == null ? numbersRows : frame.unit() == Window.Unit.ROWS,
        true,
        false,
        modifiers.distinct(),
        modifiers.ignoreNulls());
  }

  private RexWindowBound bound(Window.Bound bound) {
    Expr offset = bound.offset();
    return switch (bound.side()) {
      case CURRENT_ROW -> RexWindowBounds.CURRENT_ROW;
      case PRECEDING ->
          offset == null
              ? RexWindowBounds.UNBOUNDED_PRECEDING
              : RexWindowBounds.preceding(rex(offset));
      case FOLLOWING ->
          offset == null
              ? RexWindowBounds.UNBOUNDED_FOLLOWING
              : RexWindowBounds.following(rex(offset));
    };
  }
}
