package dev.tenon.compiler.calcite;

import static dev.tenon.compiler.function.aggregate.AggregateFunction.ANY_VALUE;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.AVG;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.BOOL_AND;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.BOOL_OR;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.COUNT;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.COUNT_ROWS;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.GROUPING;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.MAX;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.MIN;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.STDDEV_POP;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.STDDEV_SAMP;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.STRING_AGG;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.SUM;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.VAR_POP;
import static dev.tenon.compiler.function.aggregate.AggregateFunction.VAR_SAMP;
import static dev.tenon.compiler.function.aggregate.WindowFunction.CUME_DIST;
import static dev.tenon.compiler.function.aggregate.WindowFunction.DENSE_RANK;
import static dev.tenon.compiler.function.aggregate.WindowFunction.FIRST_VALUE;
import static dev.tenon.compiler.function.aggregate.WindowFunction.LAG;
import static dev.tenon.compiler.function.aggregate.WindowFunction.LAST_VALUE;
import static dev.tenon.compiler.function.aggregate.WindowFunction.LEAD;
import static dev.tenon.compiler.function.aggregate.WindowFunction.NTH_VALUE;
import static dev.tenon.compiler.function.aggregate.WindowFunction.NTILE;
import static dev.tenon.compiler.function.aggregate.WindowFunction.PERCENT_RANK;
import static dev.tenon.compiler.function.aggregate.WindowFunction.RANK;
import static dev.tenon.compiler.function.aggregate.WindowFunction.ROW_NUMBER;
import static dev.tenon.compiler.function.nested.NestedFunction.ARRAY;
import static dev.tenon.compiler.function.nested.NestedFunction.ARRAY_LENGTH;
import static dev.tenon.compiler.function.number.NumberFunction.ABS;
import static dev.tenon.compiler.function.number.NumberFunction.CEIL;
import static dev.tenon.compiler.function.number.NumberFunction.EXP;
import static dev.tenon.compiler.function.number.NumberFunction.FLOOR;
import static dev.tenon.compiler.function.number.NumberFunction.LN;
import static dev.tenon.compiler.function.number.NumberFunction.LOG10;
import static dev.tenon.compiler.function.number.NumberFunction.MOD;
import static dev.tenon.compiler.function.number.NumberFunction.POWER;
import static dev.tenon.compiler.function.number.NumberFunction.RANDOM;
import static dev.tenon.compiler.function.number.NumberFunction.ROUND;
import static dev.tenon.compiler.function.number.NumberFunction.ROUND_TO;
import static dev.tenon.compiler.function.number.NumberFunction.SIGN;
import static dev.tenon.compiler.function.number.NumberFunction.SQRT;
import static dev.tenon.compiler.function.number.NumberFunction.TRUNC;
import static dev.tenon.compiler.function.text.TextFunction.CONCAT;
import static dev.tenon.compiler.function.text.TextFunction.LENGTH;
import static dev.tenon.compiler.function.text.TextFunction.LIKE;
import static dev.tenon.compiler.function.text.TextFunction.LIKE_ESCAPE;
import static dev.tenon.compiler.function.text.TextFunction.LOWER;
import static dev.tenon.compiler.function.text.TextFunction.REPLACE;
import static dev.tenon.compiler.function.text.TextFunction.SUBSTRING;
import static dev.tenon.compiler.function.text.TextFunction.SUBSTRING_FROM;
import static dev.tenon.compiler.function.text.TextFunction.UPPER;
import static dev.tenon.compiler.function.time.TimeFunction.CURRENT_DATE;

import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.number.NumberFunction;
import dev.tenon.compiler.function.time.TimeFunction;
import dev.tenon.compiler.plan.DatePart;
import dev.tenon.compiler.plan.Function;
import java.util.List;
import java.util.Map;
import org.apache.calcite.avatica.util.TimeUnitRange;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** The registry's functions that have an operator of the same meaning in Calcite. */
final class SharedFunctions {
  /** One function, when it has from {@code fewest} to {@code most} arguments. */
  record Shared(Builtin function, SqlOperator operator, int fewest, int most) {
    Shared(Builtin function, SqlOperator operator, int arity) {
      this(function, operator, arity, arity);
    }

    boolean takes(int arity) {
      return arity >= fewest && arity <= most;
    }
  }

  static final List<Shared> ALL =
      List.of(
          new Shared(MOD, SqlStdOperatorTable.MOD, 2),
          new Shared(MOD, SqlStdOperatorTable.PERCENT_REMAINDER, 2),
          new Shared(ABS, SqlStdOperatorTable.ABS, 1),
          new Shared(SIGN, SqlStdOperatorTable.SIGN, 1),
          new Shared(FLOOR, SqlStdOperatorTable.FLOOR, 1),
          new Shared(CEIL, SqlStdOperatorTable.CEIL, 1),
          new Shared(TRUNC, SqlStdOperatorTable.TRUNCATE, 1),
          new Shared(ROUND, SqlStdOperatorTable.ROUND, 1),
          new Shared(ROUND_TO, SqlStdOperatorTable.ROUND, 2),
          new Shared(POWER, SqlStdOperatorTable.POWER, 2),
          new Shared(SQRT, SqlStdOperatorTable.SQRT, 1),
          new Shared(EXP, SqlStdOperatorTable.EXP, 1),
          new Shared(LN, SqlStdOperatorTable.LN, 1),
          new Shared(LOG10, SqlStdOperatorTable.LOG10, 1),
          new Shared(NumberFunction.SIN, SqlStdOperatorTable.SIN, 1),
          new Shared(NumberFunction.COS, SqlStdOperatorTable.COS, 1),
          new Shared(NumberFunction.TAN, SqlStdOperatorTable.TAN, 1),
          new Shared(NumberFunction.ASIN, SqlStdOperatorTable.ASIN, 1),
          new Shared(NumberFunction.ACOS, SqlStdOperatorTable.ACOS, 1),
          new Shared(NumberFunction.ATAN, SqlStdOperatorTable.ATAN, 1),
          new Shared(NumberFunction.ATAN2, SqlStdOperatorTable.ATAN2, 2),
          new Shared(NumberFunction.CBRT, SqlStdOperatorTable.CBRT, 1),
          new Shared(RANDOM, SqlStdOperatorTable.RAND, 0),
          new Shared(CONCAT, SqlStdOperatorTable.CONCAT, 2),
          new Shared(LENGTH, SqlStdOperatorTable.CHAR_LENGTH, 1),
          new Shared(LENGTH, SqlStdOperatorTable.CHARACTER_LENGTH, 1),
          new Shared(LOWER, SqlStdOperatorTable.LOWER, 1),
          new Shared(UPPER, SqlStdOperatorTable.UPPER, 1),
          new Shared(REPLACE, SqlStdOperatorTable.REPLACE, 3),
          new Shared(SUBSTRING_FROM, SqlStdOperatorTable.SUBSTRING, 2),
          new Shared(SUBSTRING, SqlStdOperatorTable.SUBSTRING, 3),
          new Shared(LIKE, SqlStdOperatorTable.LIKE, 2),
          new Shared(LIKE_ESCAPE, SqlStdOperatorTable.LIKE, 3),
          new Shared(CURRENT_DATE, SqlStdOperatorTable.CURRENT_DATE, 0),
          new Shared(TimeFunction.LOCAL_TIMESTAMP, SqlStdOperatorTable.LOCALTIMESTAMP, 0),
          new Shared(ARRAY, SqlStdOperatorTable.ARRAY_VALUE_CONSTRUCTOR, 1, Integer.MAX_VALUE),
          new Shared(ARRAY_LENGTH, SqlStdOperatorTable.CARDINALITY, 1),
          new Shared(COUNT_ROWS, SqlStdOperatorTable.COUNT, 0),
          new Shared(COUNT, SqlStdOperatorTable.COUNT, 1),
          new Shared(SUM, SqlStdOperatorTable.SUM, 1),
          new Shared(AVG, SqlStdOperatorTable.AVG, 1),
          new Shared(MIN, SqlStdOperatorTable.MIN, 1),
          new Shared(MAX, SqlStdOperatorTable.MAX, 1),
          new Shared(BOOL_OR, SqlStdOperatorTable.SOME, 1),
          new Shared(BOOL_AND, SqlStdOperatorTable.EVERY, 1),
          new Shared(STDDEV_SAMP, SqlStdOperatorTable.STDDEV_SAMP, 1),
          new Shared(STDDEV_POP, SqlStdOperatorTable.STDDEV_POP, 1),
          new Shared(VAR_SAMP, SqlStdOperatorTable.VAR_SAMP, 1),
          new Shared(VAR_POP, SqlStdOperatorTable.VAR_POP, 1),
          new Shared(ANY_VALUE, SqlStdOperatorTable.ANY_VALUE, 1),
          new Shared(STRING_AGG, SqlStdOperatorTable.LISTAGG, 2),
          new Shared(GROUPING, SqlStdOperatorTable.GROUPING, 1, Integer.MAX_VALUE),
          new Shared(ROW_NUMBER, SqlStdOperatorTable.ROW_NUMBER, 0),
          new Shared(RANK, SqlStdOperatorTable.RANK, 0),
          new Shared(DENSE_RANK, SqlStdOperatorTable.DENSE_RANK, 0),
          new Shared(PERCENT_RANK, SqlStdOperatorTable.PERCENT_RANK, 0),
          new Shared(CUME_DIST, SqlStdOperatorTable.CUME_DIST, 0),
          new Shared(NTILE, SqlStdOperatorTable.NTILE, 1),
          new Shared(LEAD, SqlStdOperatorTable.LEAD, 1, 3),
          new Shared(LAG, SqlStdOperatorTable.LAG, 1, 3),
          new Shared(FIRST_VALUE, SqlStdOperatorTable.FIRST_VALUE, 1),
          new Shared(LAST_VALUE, SqlStdOperatorTable.LAST_VALUE, 1),
          new Shared(NTH_VALUE, SqlStdOperatorTable.NTH_VALUE, 2));

  /** The parts of a date that both count alike. */
  static final Map<DatePart, TimeUnitRange> DATE_PARTS =
      Map.of(
          DatePart.YEAR, TimeUnitRange.YEAR,
          DatePart.QUARTER, TimeUnitRange.QUARTER,
          DatePart.MONTH, TimeUnitRange.MONTH,
          DatePart.DAY, TimeUnitRange.DAY,
          DatePart.HOUR, TimeUnitRange.HOUR,
          DatePart.MINUTE, TimeUnitRange.MINUTE);

  private SharedFunctions() {}

  static @Nullable SqlOperator operator(Function function, int arity) {
    return ALL.stream()
        .filter(each -> each.function.equals(function) && each.takes(arity))
        .map(Shared::operator)
        .findFirst()
        .orElse(null);
  }

  static @Nullable Builtin function(SqlOperator operator, int arity) {
    return ALL.stream()
        .filter(each -> each.operator.equals(operator) && each.takes(arity))
        .map(Shared::function)
        .findFirst()
        .orElse(null);
  }
}
