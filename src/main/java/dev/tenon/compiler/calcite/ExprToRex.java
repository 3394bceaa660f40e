package dev.tenon.compiler.calcite;

import com.google.common.collect.ImmutableList;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.SqlType;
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
  private static final RexBuilder REX = Setup.REX;

  private final QueryToRel queries;
  private final RelScope scope;

  ExprToRex(QueryToRel queries, RelScope scope) {
    this.queries = queries;
    this.scope = scope;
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
        : REX.makeAbstractCast(RelTypes.BOOLEAN, value, false);
  }

  RexNode rex(Expr expr) {
    RexNode computed = scope.computed(expr);
    if (computed != null) {
      return computed;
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
      return RexLiterals.toRex(literal);
    }
    if (expr instanceof Expr.Operation operation) {
      return operation(operation);
    }
    if (expr instanceof Expr.Case choice) {
      return choice(choice);
    }
    if (expr instanceof Expr.Cast cast) {
      return cast(cast);
    }
    if (expr instanceof Expr.Call call) {
      Window over = call.modifiers().over();
      return over == null ? CallToRex.scalar(call, all(call.args())) : window(call, over);
    }
    if (expr instanceof Expr.Subquery subquery) {
      return subquery(subquery);
    }
    if (expr instanceof Expr.Identifier word) {
      return RexLiterals.text(word.name().text());
    }
    if (expr instanceof Expr.Native form) {
      return spelled(form.text());
    }
    return expr instanceof Expr.Spelled spelled
        ? spelled(spelled)
        : Opaque.call(
            "VERBATIM", RelTypes.ANY, List.of(RexLiterals.text(((Verbatim) expr).text())));
  }

  private RexNode operation(Expr.Operation operation) {
    Operator op = operation.op();
    if (op == Operator.AND || op == Operator.OR || op == Operator.NOT) {
      List<RexNode> terms = new ArrayList<>();
      for (Expr arg : operation.args()) {
        terms.add(condition(arg));
      }
      return op == Operator.NOT
          ? REX.makeCall(SqlStdOperatorTable.NOT, terms)
          : connect(SharedOperators.toCalcite(op), terms);
    }
    List<RexNode> args = all(operation.args());
    RexNode first = args.get(0);
    return switch (op) {
      // Calcite's plans have neither BETWEEN nor an IN list.
      case BETWEEN ->
          REX.makeCall(
              SqlStdOperatorTable.AND,
              REX.makeCall(SqlStdOperatorTable.GREATER_THAN_OR_EQUAL, first, args.get(1)),
              REX.makeCall(SqlStdOperatorTable.LESS_THAN_OR_EQUAL, first, args.get(2)));
      case IN ->
          connect(
              SqlStdOperatorTable.OR,
              args.stream()
                  .skip(1)
                  .map(value -> REX.makeCall(SqlStdOperatorTable.EQUALS, first, value))
                  .toList());
      case COALESCE, MERGED_KEY ->
          args.size() == 1
              ? first
              : REX.makeCall(
                  RelTypes.nullable(RelTypes.common(RexUtil.types(args))),
                  SqlStdOperatorTable.COALESCE,
                  args);
      case PLUS, MINUS, TIMES, NEGATE ->
          args.stream().allMatch(arg -> SqlTypeUtil.isNumeric(arg.getType()))
              ? REX.makeCall(SharedOperators.toCalcite(op), args)
              : REX.makeCall(RelTypes.toRel(operation.type()), SharedOperators.toCalcite(op), args);
      default -> REX.makeCall(SharedOperators.toCalcite(op), args);
    };
  }

  /** Calcite wants no AND directly under an AND, and no OR under an OR. */
  private static RexNode connect(SqlOperator op, List<RexNode> terms) {
    List<RexNode> flat = ImmutableList.copyOf(RexUtil.flatten(terms, op));
    return flat.size() == 1 ? flat.get(0) : REX.makeCall(op, flat);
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
            ? REX.makeNullLiteral(RelTypes.toRel(SqlType.NULL))
            : rex(choice.otherwise()));
    RelDataType type = RelTypes.common(RexUtil.types(results));
    List<RexNode> args = new ArrayList<>();
    for (int i = 0; i < results.size(); i++) {
      if (i < tests.size()) {
        args.add(tests.get(i));
      }
      RexNode result = results.get(i);
      args.add(RexUtil.isNullLiteral(result, false) ? REX.makeNullLiteral(type) : result);
    }
    return REX.makeCall(type, SqlStdOperatorTable.CASE, args);
  }

  private RexNode cast(Expr.Cast cast) {
    RexNode value = rex(cast.arg());
    RelDataType type = RelTypes.toRel(cast.type());
    if (RelTypes.isAny(type)) {
      String written = cast.written().isEmpty() ? cast.type().toString() : cast.written();
      return Opaque.call(
          cast.orNull() ? "TRY_CAST_TO" : "CAST_TO",
          type,
          List.of(value, RexLiterals.text(written)));
    }
    // Calcite's cast cuts a fraction off.
    SqlType from = cast.arg().type();
    boolean hasFraction = from.isNumber() && !from.isInteger();
    int scale = cast.type().isInteger() ? 0 : type.getScale();
    boolean cuts =
        SqlTypeUtil.isExactNumeric(type) && (from.isFloat() || value.getType().getScale() > scale);
    if (hasFraction && cuts && !cast.truncates()) {
      value = REX.makeCall(SqlStdOperatorTable.ROUND, value, RexLiterals.integer(scale));
    }
    boolean nullable = cast.orNull() || value.getType().isNullable();
    return REX.makeAbstractCast(
        Setup.TYPES.enforceTypeWithNullability(type, nullable), value, cast.orNull());
  }

  private RexNode subquery(Expr.Subquery subquery) {
    RelNode rel = queries.query(subquery.query(), scope).rel();
    if (subquery.kind() == Expr.SubqueryKind.EXISTS) {
      return RexSubQuery.exists(rel);
    }
    if (rel.getRowType().getFieldCount() > 1) {
      // A star with no schema, or a row that is compared as a whole.
      List<RexNode> fields = List.copyOf(REX.identityProjects(rel.getRowType()));
      List<RexNode> row = List.of(Opaque.call("COLUMNS", RelTypes.ANY, fields));
      rel = queries.conversion().project(rel, row, List.of(Built.REST), Set.of());
    }
    return subquery.operand() == null
        ? RexSubQuery.scalar(rel)
        : RexSubQuery.in(rel, ImmutableList.of(rex(subquery.operand())));
  }

  private RexNode spelled(Expr.Spelled spelled) {
    StringBuilder text = new StringBuilder();
    List<Integer> holes = spelled.template().holes();
    for (int i = 0; i <= holes.size(); i++) {
      text.append(spelled.template().texts().get(i));
      text.append(i < holes.size() ? "{" + holes.get(i) + "}" : "");
    }
    List<RexNode> args = all(spelled.args());
    args.add(0, RexLiterals.text(text.toString()));
    RelDataType type = RelTypes.toRel(spelled.type());
    if (spelled.over() == null) {
      return Opaque.call("VERBATIM", type, args);
    }
    Expr.Call verbatim =
        Function.Unknown.call("VERBATIM", Function.Kind.WINDOW, spelled.type(), List.of());
    return over(Opaque.folding(verbatim), args, Expr.Modifiers.NONE, spelled.over(), spelled.at());
  }

  private RexNode window(Expr.Call call, Window window) {
    List<RexNode> args = all(call.args());
    SqlAggFunction function = CallToRex.folding(call, RexUtil.types(args));
    Expr.Modifiers modifiers = call.modifiers();
    if (!modifiers.orderBy().isEmpty()) {
      queries.conversion().cannotExpress("an ordered aggregate over a window", call.at());
    }
    if (modifiers.filter() != null) {
      if (function instanceof Opaque.Folding) {
        queries.conversion().cannotExpress("FILTER on this window function", call.at());
      }
      // Calcite's windows have no FILTER, but its aggregates skip NULLs.
      RexNode value = args.isEmpty() ? RexLiterals.integer(1) : args.remove(0);
      RelDataType type = RelTypes.nullable(value.getType());
      List<RexNode> kept = List.of(condition(modifiers.filter()), value, REX.makeNullLiteral(type));
      args.add(0, REX.makeCall(type, SqlStdOperatorTable.CASE, kept));
    }
    return over(function, args, modifiers, window, call.at());
  }

  private RexNode over(
      SqlAggFunction function,
      List<RexNode> args,
      Expr.Modifiers modifiers,
      Window window,
      Span at) {
    ImmutableList.Builder<RexFieldCollation> order = ImmutableList.builder();
    for (SortKey key : window.orderBy()) {
      SqlKind nulls = key.nullsFirst() ? SqlKind.NULLS_FIRST : SqlKind.NULLS_LAST;
      order.add(
          new RexFieldCollation(
              rex(key.expr()),
              key.descending() ? Set.of(SqlKind.DESCENDING, nulls) : Set.of(nulls)));
    }
    Window.Frame frame = window.frame();
    if (frame != null && frame.unit() == Window.Unit.GROUPS) {
      queries.conversion().cannotExpress("a GROUPS frame", at);
    }
    boolean numbersRows = function.getKind() == SqlKind.ROW_NUMBER;
    RexWindowBound defaultEnd =
        window.orderBy().isEmpty() && !numbersRows
            ? RexWindowBounds.UNBOUNDED_FOLLOWING
            : RexWindowBounds.CURRENT_ROW;
    return REX.makeOver(
        function.inferReturnType(
            new Aggregate.AggCallBinding(
                Setup.TYPES, function, List.of(), RexUtil.types(args), true, false)),
        function,
        args,
        all(window.partitionBy()),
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
