package dev.tenon.runtime.reference;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.TextForm;
import dev.tenon.catalog.TextForm.Trait;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Walks;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out expressions for one row, in three-valued logic. */
final class Expressions {
  /** A cell of a mixed column that is no number, beside a column of numbers. It equals nothing. */
  private static final Object NOT_A_NUMBER = new Object();

  private final Joined row;
  private final BiFunction<Query, Joined, List<List<@Nullable Object>>> subqueries;
  private final Function<Expr.Call, @Nullable Object> overRows;

  /** {@code overRows} gives the value of an aggregate or window call for this row. */
  Expressions(
      Joined row,
      BiFunction<Query, Joined, List<List<@Nullable Object>>> subqueries,
      Function<Expr.Call, @Nullable Object> overRows) {
    this.row = row;
    this.subqueries = subqueries;
    this.overRows = overRows;
  }

  /** Refuses a query that reads text, for a source whose rule for that is a collation. */
  static void requireNoText(Query query) {
    Walks.visiting(
            expr -> {
              if (expr.type().isText()) {
                throw NoAnswer.unknown("the source's collation");
              }
            })
        .query(query);
  }

  boolean holds(@Nullable Expr condition) {
    return condition == null || Boolean.TRUE.equals(truth(condition));
  }

  /** The value as an output column shows it: a file's cell keeps its spelling. */
  @Nullable Object output(Expr expr) {
    if (expr instanceof Expr.ColumnRef ref) {
      return stored(ref);
    }
    if (expr instanceof Expr.Operation merged && merged.op() == Operator.MERGED_KEY) {
      return firstNotNull(merged, this::output);
    }
    return value(expr);
  }

  @Nullable Object value(Expr expr) {
    if (expr instanceof Expr.ColumnRef ref) {
      return meaning(stored(ref), ref.column());
    }
    if (expr instanceof Expr.Literal literal) {
      return literal.value() == null ? null : parsed(literal.value(), literal.type());
    }
    if (expr instanceof Expr.OutputRef ref) {
      return value(ref.expr());
    }
    if (expr instanceof Expr.Operation operation) {
      return operation.op().isPredicate() ? predicate(operation) : calculation(operation);
    }
    if (expr instanceof Expr.Case choice) {
      for (Expr.When branch : choice.branches()) {
        if (holds(branch.condition())) {
          return value(branch.result());
        }
      }
      return choice.otherwise() == null ? null : value(choice.otherwise());
    }
    if (expr instanceof Expr.Cast cast) {
      Object value = cast.type().isText() ? output(cast.arg()) : value(cast.arg());
      return value == null ? null : Scalars.cast(value, cast.type(), cast.truncates());
    }
    if (expr instanceof Expr.Call call) {
      Column tidied = call.is(TextFunction.IGNORE_BLANKS) ? Exprs.passedColumn(call.arg(0)) : null;
      if (tidied != null && tidied.form() != null && "".equals(ScalarFunctions.call(call, this))) {
        return null; // A file's cell of blanks is as good as empty.
      }
      return call.isAggregate() || call.modifiers().over() != null
          ? overRows.apply(call)
          : ScalarFunctions.call(call, this);
    }
    if (expr instanceof Expr.Subquery subquery) {
      return subquery(subquery);
    }
    throw NoAnswer.unknown(expr.at().excerpt("a dialect's own expression"));
  }

  private @Nullable Object stored(Expr.ColumnRef ref) {
    List<@Nullable Object> values = row.rowOf(ref.range());
    return values == null ? null : values.get(place(ref));
  }

  @SuppressWarnings("ReferenceEquality") // A subquery may have two columns that are alike.
  private static int place(Expr.ColumnRef ref) {
    List<Column> columns = ref.range().columns().known();
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i) == ref.column()) {
        return i;
      }
    }
    Name name = ref.column().name();
    if (ref.range().hidden().contains(name)) {
      return columns.size() + ref.range().hidden().indexOf(name);
    }
    Column named = ref.range().columns().find(name);
    if (named == null) {
      throw NoAnswer.unknown("the column " + name + ", which no schema lists");
    }
    return columns.indexOf(named);
  }

  /** What a file's cell stands for. */
  static @Nullable Object meaning(@Nullable Object stored, Column column) {
    if (column.form() == null || !(stored instanceof String text)) {
      return stored;
    }
    // It reads only cells that a CAST reads too, and leaves the file reader's own work to an
    // engine.
    if (column.form().doubt() != null
        || Stream.of(Trait.NULL_WORDS, Trait.DRESSED, Trait.SERIAL_DATES)
            .anyMatch(trait -> TextForm.has(column, trait))
        || (!column.type().isNumber() && TextForm.has(column, Trait.RESPELT))) {
      throw NoAnswer.unknown("the format of " + column.name());
    }
    return column.type().isText() ? text : parsed(text, column.type());
  }

  private static Object parsed(String text, SqlType type) {
    if (type.kind() == SqlType.Kind.INTERVAL || type.isSpatial()) {
      throw NoAnswer.unknown("the type " + type);
    }
    try {
      return Scalars.parse(text, type);
    } catch (IllegalArgumentException e) {
      throw NoAnswer.unknown("'" + text + "' as " + type);
    }
  }

  private @Nullable Boolean truth(Expr expr) {
    Object value = value(expr);
    if (value != null && !(value instanceof Boolean)) {
      throw NoAnswer.unknown("a condition that is not a BOOLEAN");
    }
    return (Boolean) value;
  }

  private @Nullable Boolean predicate(Expr.Operation operation) {
    List<Expr> args = operation.args();
    Expr first = args.get(0);
    List<@Nullable Boolean> parts = new ArrayList<>();
    switch (operation.op()) {
      case AND, OR -> args.forEach(arg -> parts.add(truth(arg)));
      case IN ->
          args.subList(1, args.size()).forEach(arg -> parts.add(compare(Operator.EQ, first, arg)));
      case BETWEEN -> {
        parts.add(compare(Operator.GE, first, args.get(1)));
        parts.add(compare(Operator.LE, first, args.get(2)));
      }
      case NOT -> {
        Boolean inner = truth(first);
        parts.add(inner == null ? null : !inner);
      }
      case IS_NULL -> parts.add(output(first) == null);
      case IS_NOT_NULL -> parts.add(output(first) != null);
      default -> parts.add(compare(operation.op(), first, args.get(1)));
    }
    return decide(parts, operation.op() == Operator.OR || operation.op() == Operator.IN);
  }

  /** An OR of the parts if {@code decisive} is true, else an AND. */
  private static @Nullable Boolean decide(List<@Nullable Boolean> parts, boolean decisive) {
    if (parts.contains(decisive)) {
      return decisive;
    }
    return parts.contains(null) ? null : !decisive;
  }

  /** One side of a comparison, in the form in which it meets the other. */
  @Nullable Object operand(Expr expr, Expr other) {
    Object value = value(expr);
    Column column = Exprs.passedColumn(expr);
    if (value instanceof String text && column != null && column.form() != null) {
      if (other.type().isNumber()) {

        value = Scalars.PLAIN_DECIMAL.matcher(text).matches() ? new BigDecimal(text) : NOT_A_NUMBER;
      } else if (!other.type().isText()) {
        throw NoAnswer.unknown("a comparison of a mixed column with " + other.type());
      }
    }
    boolean real = expr.type().isFloat() || other.type().isFloat();
    return real && value instanceof Number number ? (Object) number.doubleValue() : value;
  }

  private @Nullable Boolean compare(Operator op, Expr left, Expr right) {
    return compare(op, operand(left, right), operand(right, left));
  }

  private static @Nullable Boolean compare(
      Operator op, @Nullable Object left, @Nullable Object right) {
    if (left == null || right == null) {
      return op.isNullSafe() ? (Boolean) (left == null && right == null) : null;
    }
    if (left == NOT_A_NUMBER || right == NOT_A_NUMBER) {
      if (!op.isEquality()) {
        throw NoAnswer.unknown(op.symbol() + " between a number and a mixed column");
      }
      return false;
    }
    int order = Scalars.compare(left, right);
    return switch (op) {
      case NE -> order != 0;
      case LT -> order < 0;
      case LE -> order <= 0;
      case GT -> order > 0;
      case GE -> order >= 0;
      default -> order == 0;
    };
  }

  private @Nullable Object calculation(Expr.Operation operation) {
    Operator op = operation.op();
    if (op == Operator.COALESCE || op == Operator.MERGED_KEY) {
      return firstNotNull(operation, this::value);
    }
    Object left = op == Operator.NEGATE ? (Object) 0L : value(operation.arg(0));
    Object right = value(operation.arg(operation.args().size() - 1));
    if (left == null || right == null) {
      return null;
    }
    if (!(left instanceof Number a) || !(right instanceof Number b)) {
      throw NoAnswer.unknown(op.symbol() + " of " + left + " and " + right);
    }
    if (a instanceof Double || b instanceof Double) {
      return switch (op) {
        case PLUS -> a.doubleValue() + b.doubleValue();
        case TIMES -> a.doubleValue() * b.doubleValue();
        default -> a.doubleValue() - b.doubleValue();
      };
    }
    BigDecimal result =
        switch (op) {
          case PLUS -> Scalars.decimal(a).add(Scalars.decimal(b));
          case TIMES -> Scalars.decimal(a).multiply(Scalars.decimal(b));
          default -> Scalars.decimal(a).subtract(Scalars.decimal(b));
        };
    return Scalars.within(result, operation.type());
  }

  private static @Nullable Object firstNotNull(
      Expr.Operation operation, Function<Expr, @Nullable Object> valueOf) {
    for (Expr arg : operation.args()) {
      Object value = valueOf.apply(arg);
      if (value != null) {
        return value;
      }
    }
    return null;
  }

  private @Nullable Object subquery(Expr.Subquery subquery) {
    List<List<@Nullable Object>> rows = subqueries.apply(subquery.query(), row);
    if (subquery.kind() == Expr.SubqueryKind.EXISTS) {
      return !rows.isEmpty();
    }
    Column column = subquery.query().columns().known().get(0);
    if (subquery.operand() == null) {
      if (rows.size() > 1) {
        throw NoAnswer.undefined("a scalar subquery gives several rows");
      }
      return rows.isEmpty() ? null : meaning(rows.get(0).get(0), column);
    }
    Object operand = value(subquery.operand());
    List<@Nullable Boolean> matches = new ArrayList<>();
    rows.forEach(each -> matches.add(compare(Operator.EQ, operand, meaning(each.get(0), column))));
    return decide(matches, true);
  }
}
