package dev.tenon.compiler.lookup;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.aggregate.WindowFunction;
import dev.tenon.compiler.function.cast.CastFunction;
import dev.tenon.compiler.function.number.NumberFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Window;
import dev.tenon.diagnostic.Span;
import dev.tenon.spec.JoinType;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/** Shorthand for the calculations that lookups are made of. */
final class Terms {
  private Terms() {}

  static Expr number(BigDecimal value) {
    if (value.scale() <= 0 && value.toBigInteger().bitLength() < Long.SIZE) {
      return Exprs.integer(value.longValueExact());
    }
    int scale = Math.max(0, value.scale());
    SqlType type = SqlType.of(SqlType.Kind.DECIMAL, Math.max(value.precision(), scale + 1), scale);
    return new Expr.Literal(value.toPlainString(), type, Span.NONE);
  }

  static Expr plus(Expr one, Expr other) {
    return arithmetic(Operator.PLUS, one, other, Math::max);
  }

  static Expr minus(Expr one, Expr other) {
    return arithmetic(Operator.MINUS, one, other, Math::max);
  }

  static Expr times(Expr one, Expr other) {
    return arithmetic(Operator.TIMES, one, other, Integer::sum);
  }

  private static Expr arithmetic(Operator op, Expr one, Expr other, IntBinaryOperator scale) {
    SqlType type =
        SqlType.of(one.type().commonWith(other.type()).kind())
            .withFraction(one.type(), other.type(), scale);
    return new Expr.Operation(op, List.of(one, other), type, one.at());
  }

  static Expr abs(Expr value) {
    return NumberFunction.ABS.call(value);
  }

  /** The value as text. A file's cell is as it was written. */
  static Expr printed(Expr value) {
    Column column = Exprs.passedColumn(value);
    return (column != null && column.form() != null) || value.type().isText()
        ? Expr.Cast.of(value, SqlType.VARCHAR)
        : CastFunction.PRINTED.call(value);
  }

  static Expr equal(Expr one, Expr other) {
    return Exprs.predicate(Operator.EQ, one, other);
  }

  static Expr atMost(Expr value, Expr most) {
    return Exprs.predicate(Operator.LE, value, most);
  }

  static Expr and(Expr... terms) {
    return Exprs.and(List.of(terms));
  }

  static Expr over(Expr.Call call, List<Expr> partition, List<SortKey> order) {
    return call.over(new Window(partition, order, null));
  }

  static Expr rowNumber(List<Expr> partition, List<SortKey> order) {
    return over(WindowFunction.ROW_NUMBER.call(), partition, order);
  }

  static SelectItem item(Expr value, String name) {
    return new SelectItem.Item(value, Name.plain(name));
  }

  /** A table of the numbers from {@code first} to {@code last}, in the column n. */
  static From.Source numbers(Name alias, int first, int last) {
    List<List<Expr>> rows =
        IntStream.rangeClosed(first, last).mapToObj(n -> List.<Expr>of(Exprs.integer(n))).toList();
    return From.Source.derived(
        alias,
        new Query.Values(rows, Columns.of(List.of(Column.of("n", SqlType.INTEGER))), Span.NONE));
  }

  static From cross(From left, From right) {
    return Join.of(JoinType.CROSS, left, right, null);
  }
}
