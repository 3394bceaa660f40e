package dev.tenon.compiler.lower.values;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Expr.Subquery;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Query.SetOperation;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.Stars;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Converts values where an engine would bring them to one type in a way of its own: in comparisons,
 * calls, the branches of a CASE, IN subqueries and set operations.
 */
abstract class CommonType extends Rewriter {
  /** Whether a value of that type has to be converted among values of those types. */
  abstract boolean converts(SqlType type, List<SqlType> among);

  abstract Expr converted(Expr value, List<SqlType> among);

  /** Whether these operands compare rightly as they are. */
  boolean compareAsTheyAre(List<Expr> operands) {
    return false;
  }

  @Override
  public Query query(Query written) {
    Query query = super.query(written);
    if (!(query instanceof SetOperation set)) {
      return query;
    }
    List<Column> common = set.columns().known();
    List<Query> operands =
        map(set.operands(), operand -> columns(operand, place -> typeAt(common, place)));
    return new SetOperation(set.kind(), set.all(), operands, set.at());
  }

  @Override
  public Expr expr(Expr written) {
    Expr expr = super.expr(written);
    if (expr instanceof Operation operation) {
      Operator op = operation.op();
      boolean compares = op.comparesValues() || op == Operator.MERGED_KEY;
      return op == Operator.COALESCE || (compares && !compareAsTheyAre(operation.args()))
          ? operation.withArgs(together(operation.args()))
          : expr;
    }
    if (expr instanceof Expr.Call call) {
      // GROUPING names a key, and does not read its value.
      return call.is(AggregateFunction.GROUPING) ? expr : call.withArgs(together(call.args()));
    }
    if (expr instanceof Expr.Cast cast) {
      return cast.withArg(fitted(cast.arg(), List.of()));
    }
    if (expr instanceof Expr.Case choice) {
      List<SqlType> common = List.of(choice.type());
      List<Expr.When> branches =
          map(
              choice.branches(),
              when -> new Expr.When(when.condition(), fitted(when.result(), common)));
      Expr otherwise = choice.otherwise();
      return new Expr.Case(
          branches,
          otherwise == null ? null : fitted(otherwise, common),
          choice.type(),
          choice.at());
    }
    Expr operand = expr instanceof Subquery in ? in.operand() : null;
    if (operand != null) {
      Subquery in = (Subquery) expr;
      Expr value = fitted(operand, List.of(typeAt(in.query().columns().known(), 0)));
      return new Subquery(
          in.kind(), value, columns(in.query(), place -> operand.type()), in.type(), in.at());
    }
    return expr;
  }

  private List<Expr> together(List<Expr> values) {
    List<SqlType> types = values.stream().map(Expr::type).distinct().toList();
    return map(values, value -> fitted(value, types));
  }

  private Expr fitted(Expr value, List<SqlType> among) {
    return converts(value.type(), among) ? converted(value, among) : value;
  }

  /** The query with each of its own columns fitted to the type that it meets. */
  @SuppressWarnings("ReferenceEquality")
  private Query columns(Query query, IntFunction<SqlType> meets) {
    if (query instanceof Query.With with) {
      return new Query.With(with.ctes(), with.recursive(), columns(with.body(), meets));
    }
    if (query instanceof SetOperation set) {
      return new SetOperation(
          set.kind(), set.all(), map(set.operands(), operand -> columns(operand, meets)), set.at());
    }
    if (!(query instanceof Select select) || select.columns().isOpen()) {
      return query;
    }
    boolean changed = false;
    List<SelectItem> items = new ArrayList<>();
    for (Item item : Stars.expand(select, "a set operation")) {
      Expr value = fitted(item.expr(), List.of(meets.apply(items.size())));
      boolean converts = value != item.expr();
      items.add(converts ? new Item(value, item.outputName()) : item);
      changed |= converts;
    }
    return changed ? select.withItems(items) : query;
  }

  private static SqlType typeAt(List<Column> columns, int place) {
    return place < columns.size() ? columns.get(place).type() : SqlType.UNKNOWN;
  }
}
