package dev.tenon.compiler.calcite;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.plan.Comparisons;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Window;
import dev.tenon.diagnostic.Span;
import java.math.RoundingMode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUnknownAs;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.rex.RexWindowExclusion;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.Sarg;

/** Reads Calcite's expressions, and undoes the forms that Calcite gives to simple ones. */
final class RexToExpr {
  /** The fields that the expressions of one node read. */
  private record Frame(RelNode reader, List<Expr> fields) {}

  private static final int ENGINE_DIGITS = 38;

  private final RelToQuery queries;
  private final RexBuilder rexBuilder;
  private final Deque<Frame> frames = new ArrayDeque<>();

  RexToExpr(RelToQuery queries, RexBuilder rexBuilder) {
    this.queries = queries;
    this.rexBuilder = rexBuilder;
  }

  /** Does the work with {@code fields} as what the node's field references mean. */
  <T> T within(RelNode reader, List<Expr> fields, Supplier<T> work) {
    frames.push(new Frame(reader, fields));
    T result = work.get();
    frames.pop();
    return result;
  }

  List<Expr> all(List<? extends RexNode> nodes) {
    List<Expr> all = new ArrayList<>(nodes.size());
    for (RexNode node : nodes) {
      all.add(expr(node));
    }
    return all;
  }

  /** A condition that only keeps or drops rows, so that FALSE and NULL are one. */
  Expr condition(RexNode node) {
    if (!(node instanceof RexCall written)) {
      return expr(node);
    }
    RexCall call = RelOptUtil.collapseExpandedIsNotDistinctFromExpr(written, rexBuilder);
    return switch (call.getKind()) {
      case AND -> Exprs.and(call.getOperands().stream().map(this::condition).toList());
      case OR -> Exprs.or(call.getOperands().stream().map(this::condition).toList());
      case IS_TRUE -> condition(call.getOperands().get(0));
      case CAST ->
          SqlTypeUtil.isBoolean(call.getOperands().get(0).getType())
              ? condition(call.getOperands().get(0))
              : expr(call);
      default -> expr(call);
    };
  }

  Expr expr(RexNode node) {
    if (node instanceof RexInputRef ref) {
      return frames.element().fields().get(ref.getIndex());
    }
    if (node instanceof RexLiteral literal) {
      return RexLiterals.fromRex(literal);
    }
    if (node instanceof RexFieldAccess access) {
      return access.getReferenceExpr() instanceof RexCorrelVariable variable
          ? correlated(variable).get(access.getField().getIndex())
          : RexCallReader.field(expr(access.getReferenceExpr()), access.getField().getName());
    }
    if (node instanceof RexSubQuery subquery) {
      return subquery(subquery);
    }
    if (node instanceof RexOver over) {
      return window(over);
    }
    if (node instanceof RexCall call) {
      return call(call);
    }
    throw CalciteErrors.cannotRead("the expression " + node);
  }

  /** The fields of the node that declares the variable, or of the only one that has its type. */
  private List<Expr> correlated(RexCorrelVariable variable) {
    for (Frame frame : frames) {
      if (frame.reader().getVariablesSet().contains(variable.id)) {
        return frame.fields();
      }
    }
    List<Frame> alike =
        frames.stream()
            .skip(1)
            .filter(frame -> frame.reader().getInput(0).getRowType().equals(variable.getType()))
            .toList();
    if (alike.size() != 1) {
      throw CalciteErrors.cannotRead("the variable " + variable + ", which no node declares,");
    }
    return alike.get(0).fields();
  }

  private Expr call(RexCall call) {
    List<RexNode> operands = call.getOperands();
    SqlType type = RelTypes.fromRel(call.getType());
    Operator op = SharedOperators.fromCalcite(call.getKind());
    if (op != null && op.isComparison()) {
      return compare(op, operands);
    }
    boolean onTimes = operands.stream().anyMatch(RexToExpr::isTime);
    if (op != null && (op.isPredicate() || op == Operator.COALESCE || !onTimes)) {
      return new Expr.Operation(op, all(operands), type, Span.NONE);
    }
    return switch (call.getKind()) {
      case IS_DISTINCT_FROM -> Exprs.not(compare(Operator.NULL_SAFE_EQ, operands));
      case IS_TRUE -> truth(condition(operands.get(0)), true);
      case IS_NOT_TRUE -> truth(condition(operands.get(0)), false);
      case IS_FALSE -> truth(Exprs.not(expr(operands.get(0))), true);
      case IS_NOT_FALSE -> truth(Exprs.not(expr(operands.get(0))), false);
      case PLUS_PREFIX -> expr(operands.get(0));
      case SEARCH -> search(call);
      case CASE -> choice(operands, type);
      case CAST, SAFE_CAST -> cast(call, type);
      default -> function(call);
    };
  }

  private static boolean isTime(RexNode node) {
    return SqlTypeUtil.isDatetime(node.getType()) || SqlTypeUtil.isInterval(node.getType());
  }

  private Expr function(RexCall call) {
    List<RexNode> operands = call.getOperands();
    if (call.isA(SqlKind.ITEM)
        && operands.get(1) instanceof RexLiteral name
        && expr(operands.get(0)) instanceof Expr.ColumnRef rest
        && Block.isRest(rest)) {
      Name column = Name.plain(String.valueOf(name.getValueAs(String.class)));
      return rest.range().ref(new Column(column, SqlType.UNKNOWN));
    }
    return new RexCallReader(this).scalar(call);
  }

  private static Expr truth(Expr test, boolean where) {
    return Exprs.when(test, where ? Exprs.TRUE : Exprs.FALSE, where ? Exprs.FALSE : Exprs.TRUE);
  }

  private Expr compare(Operator op, List<RexNode> operands) {
    Expr left = expr(operands.get(0));
    Expr right = expr(operands.get(1));
    Expr bareLeft = unwidened(left);
    Expr bareRight = unwidened(right);
    // Without its cast, an exact number would meet a float by each engine's own rule.
    boolean sameFamily = bareLeft.type().isFloat() == bareRight.type().isFloat();
    return sameFamily
        ? Comparisons.compare(op, bareLeft, bareRight, Span.NONE)
        : Comparisons.compare(op, left, right, Span.NONE);
  }

  /** Without the cast that Calcite adds to give both sides of a comparison one type. */
  private static Expr unwidened(Expr expr) {
    return expr instanceof Expr.Cast cast && widens(cast.arg().type(), cast.type())
        ? cast.arg()
        : expr;
  }

  private static boolean widens(SqlType from, SqlType to) {
    if (from.isText() && to.isText()) {
      return to.precision() < 0 || (from.precision() >= 0 && from.precision() <= to.precision());
    }
    if (from.isInteger() && to.isInteger()) {
      return from.kind().compareTo(to.kind()) <= 0;
    }
    if (from.isNumber() && !from.isFloat() && to.kind() == SqlType.Kind.DECIMAL) {
      RelDataType source = RelTypes.OWN.toRel(from);
      RelDataType target = RelTypes.OWN.toRel(to);
      // Calcite compares a BIGINT as DECIMAL(19,2) where its type system stops at 19 digits.
      return target.getScale() >= source.getScale()
          && target.getPrecision() - target.getScale() >= source.getPrecision() - source.getScale();
    }
    return from.kind() == to.kind()
        && from.isTemporal()
        && RelTypes.OWN.toRel(from).getPrecision() <= RelTypes.OWN.toRel(to).getPrecision();
  }

  private Expr search(RexCall call) {
    RexLiteral literal = (RexLiteral) call.getOperands().get(1);
    Sarg<?> sarg = Objects.requireNonNull(literal.getValueAs(Sarg.class));
    Expr expanded = expr(RexUtil.expandSearch(rexBuilder, null, call));
    boolean isList = sarg.isPoints() || sarg.isComplementedPoints();
    if (!isList
        || sarg.nullAs != RexUnknownAs.UNKNOWN
        || !(expanded instanceof Expr.Operation tests)
        || !tests.args().stream().allMatch(RexToExpr::isTestOfConstant)) {
      return expanded;
    }
    List<Expr> args = new ArrayList<>(List.of(((Expr.Operation) tests.arg(0)).arg(0)));
    tests.args().forEach(test -> args.add(((Expr.Operation) test).arg(1)));
    Expr in = Comparisons.compareEach(Operator.IN, args, Span.NONE);
    return sarg.isPoints() ? in : Exprs.not(in);
  }

  private static boolean isTestOfConstant(Expr expr) {
    return (Exprs.is(expr, Operator.EQ) || Exprs.is(expr, Operator.NE))
        && ((Expr.Operation) expr).arg(1) instanceof Expr.Literal;
  }

  private Expr choice(List<RexNode> operands, SqlType type) {
    List<Expr.When> branches = new ArrayList<>();
    for (int i = 0; i + 1 < operands.size(); i += 2) {
      branches.add(new Expr.When(condition(operands.get(i)), expr(operands.get(i + 1))));
    }
    RexNode last = operands.get(operands.size() - 1);
    return new Expr.Case(
        branches, RexUtil.isNullLiteral(last, false) ? null : expr(last), type, Span.NONE);
  }

  private Expr cast(RexCall call, SqlType type) {
    if (call.getOperands().size() > 1) {
      throw CalciteErrors.cannotRead("a CAST with a FORMAT");
    }
    RexNode operand = call.getOperands().get(0);
    Expr value = expr(operand);
    SqlType from = RelTypes.fromRel(operand.getType());
    if (type.equals(from) || type.isUnknown() || type.equals(SqlType.array(SqlType.UNKNOWN))) {
      return value;
    }
    if (type.kind() == SqlType.Kind.OTHER) {
      throw CalciteErrors.cannotRead("a CAST to " + call.getType());
    }
    RoundingMode rounding = rexBuilder.getTypeFactory().getTypeSystem().roundingMode();
    RelDataType target = call.getType();
    boolean losesDigits =
        SqlTypeUtil.isExactNumeric(target)
            && (from.isFloat()
                || (from.isNumber() && operand.getType().getScale() > target.getScale()));
    if (from.isNumber()
        && !losesDigits
        && SqlTypeUtil.isDecimal(target)
        && target.getPrecision() > ENGINE_DIGITS) {
      // Calcite's rules widen numbers to types that few engines have, and that change no value.
      return value;
    }
    boolean cuts = losesDigits && rounding == RoundingMode.DOWN;
    if (losesDigits && !cuts && rounding != RoundingMode.HALF_UP) {
      throw CalciteErrors.cannotRead("a CAST that rounds " + rounding);
    }
    if (cuts && !type.isInteger()) {
      value = RexCallReader.truncate(value, target.getScale());
    }
    return new Expr.Cast(
        value, type, call.isA(SqlKind.SAFE_CAST), cuts && type.isInteger(), "", Span.NONE);
  }

  private Expr subquery(RexSubQuery subquery) {
    List<Expr> operands = all(subquery.getOperands());
    Expr.SubqueryKind kind =
        switch (subquery.getKind()) {
          case EXISTS -> Expr.SubqueryKind.EXISTS;
          case SCALAR_QUERY -> Expr.SubqueryKind.SCALAR;
          case IN -> Expr.SubqueryKind.IN;
          default -> throw CalciteErrors.cannotRead("a subquery with " + subquery.getOperator());
        };
    if (operands.size() > 1) {
      throw CalciteErrors.cannotRead("an IN subquery of several columns");
    }
    return new Expr.Subquery(
        kind,
        operands.isEmpty() ? null : unwidened(operands.get(0)),
        queries.query(subquery.rel),
        RelTypes.fromRel(subquery.getType()),
        Span.NONE);
  }

  Expr aggregate(AggregateCall call, List<Expr> fields) {
    if (call.getAggregation().getKind() == SqlKind.LITERAL_AGG) {
      return expr(call.rexList.get(0));
    }
    if (call.distinctKeys != null) {
      throw CalciteErrors.cannotRead("an aggregate WITHIN DISTINCT");
    }
    Expr.Modifiers modifiers =
        new Expr.Modifiers(
            call.isDistinct(),
            call.hasFilter() ? fields.get(call.filterArg) : null,
            sortKeys(call.getCollation(), fields),
            false,
            call.ignoreNulls(),
            null);
    List<Expr> args = call.getArgList().stream().map(fields::get).toList();
    return RexCallReader.folding(call.getAggregation(), args, modifiers, call.getType());
  }

  static List<SortKey> sortKeys(RelCollation collation, List<Expr> fields) {
    return collation.getFieldCollations().stream()
        .map(key -> sortKey(fields.get(key.getFieldIndex()), key.getDirection(), key.nullDirection))
        .filter(key -> !(key.expr() instanceof Expr.Literal))
        .toList();
  }

  private static SortKey sortKey(
      Expr expr, RelFieldCollation.Direction direction, RelFieldCollation.NullDirection nulls) {
    return new SortKey(expr, direction.isDescending(), nullsFirst(direction, nulls));
  }

  static boolean nullsFirst(
      RelFieldCollation.Direction direction, RelFieldCollation.NullDirection nulls) {
    boolean unstated = nulls == RelFieldCollation.NullDirection.UNSPECIFIED;
    return (unstated ? direction.defaultNullDirection() : nulls)
        == RelFieldCollation.NullDirection.FIRST;
  }

  private Expr window(RexOver over) {
    RexWindow window = over.getWindow();
    if (window.getExclude() != RexWindowExclusion.EXCLUDE_NO_OTHER) {
      throw CalciteErrors.cannotRead("a window with " + window.getExclude());
    }
    List<SortKey> order =
        window.orderKeys.stream()
            .map(key -> sortKey(expr(key.left), key.getDirection(), key.getNullDirection()))
            .filter(key -> !(key.expr() instanceof Expr.Literal))
            .toList();
    boolean usualEnd =
        order.isEmpty()
            ? window.getUpperBound().isUnboundedFollowing()
                || (!window.isRows() && window.getUpperBound().isCurrentRow())
            : !window.isRows() && window.getUpperBound().isCurrentRow();
    Window.Frame frame =
        !over.getAggOperator().allowsFraming()
                || (usualEnd && window.getLowerBound().isUnboundedPreceding())
            ? null
            : new Window.Frame(
                window.isRows() ? Window.Unit.ROWS : Window.Unit.RANGE,
                bound(window.getLowerBound()),
                bound(window.getUpperBound()));
    Expr.Modifiers modifiers =
        new Expr.Modifiers(
            over.isDistinct(),
            null,
            List.of(),
            false,
            over.ignoreNulls(),
            new Window(all(window.partitionKeys), order, frame));
    return RexCallReader.folding(
        over.getAggOperator(), all(over.getOperands()), modifiers, over.getType());
  }

  private Window.Bound bound(RexWindowBound bound) {
    if (bound.isCurrentRow()) {
      return new Window.Bound(Window.Side.CURRENT_ROW, null);
    }
    RexNode offset = bound.getOffset();
    return new Window.Bound(
        bound.isPreceding() ? Window.Side.PRECEDING : Window.Side.FOLLOWING,
        offset == null ? null : expr(offset));
  }
}
