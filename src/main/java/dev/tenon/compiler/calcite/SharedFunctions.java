package dev.tenon.compiler.calcite;

import java.util.List;
import java.util.Map;
import org.apache.calcite.avatica.util.TimeUnitRange;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** The catalog's functions that have an operator of the same meaning in Calcite. */
final class SharedFunctions {
  /** One function, when it has from {@code fewest} to {@code most} arguments. */
  record Shared(String name, SqlOperator operator, int fewest, int most) {
    Shared(String name, SqlOperator operator, int arity) {
      this(name, operator, arity, arity);
    }

    boolean takes(int arity) {
      return arity >= fewest && arity <= most;
    }
  }

  static final List<Shared> ALL =
      List.of(
          new Shared("mod", SqlStdOperatorTable.MOD, 2),
          new Shared("mod", SqlStdOperatorTable.PERCENT_REMAINDER, 2),
          new Shared("abs", SqlStdOperatorTable.ABS, 1),
          new Shared("sign", SqlStdOperatorTable.SIGN, 1),
          new Shared("floor", SqlStdOperatorTable.FLOOR, 1),
          new Shared("ceil", SqlStdOperatorTable.CEIL, 1),
          new Shared("trunc", SqlStdOperatorTable.TRUNCATE, 1),
          new Shared("round", SqlStdOperatorTable.ROUND, 1),
          new Shared("round_to", SqlStdOperatorTable.ROUND, 2),
          new Shared("power", SqlStdOperatorTable.POWER, 2),
          new Shared("sqrt", SqlStdOperatorTable.SQRT, 1),
          new Shared("exp", SqlStdOperatorTable.EXP, 1),
          new Shared("ln", SqlStdOperatorTable.LN, 1),
          new Shared("log10", SqlStdOperatorTable.LOG10, 1),
          new Shared("random", SqlStdOperatorTable.RAND, 0),
          new Shared("concat", SqlStdOperatorTable.CONCAT, 2),
          new Shared("length", SqlStdOperatorTable.CHAR_LENGTH, 1),
          new Shared("length", SqlStdOperatorTable.CHARACTER_LENGTH, 1),
          new Shared("lower", SqlStdOperatorTable.LOWER, 1),
          new Shared("upper", SqlStdOperatorTable.UPPER, 1),
          new Shared("replace", SqlStdOperatorTable.REPLACE, 3),
          new Shared("substring_from", SqlStdOperatorTable.SUBSTRING, 2),
          new Shared("substring", SqlStdOperatorTable.SUBSTRING, 3),
          new Shared("like", SqlStdOperatorTable.LIKE, 2),
          new Shared("like_escape", SqlStdOperatorTable.LIKE, 3),
          new Shared("current_date", SqlStdOperatorTable.CURRENT_DATE, 0),
          new Shared("array", SqlStdOperatorTable.ARRAY_VALUE_CONSTRUCTOR, 1, Integer.MAX_VALUE),
          new Shared("array_length", SqlStdOperatorTable.CARDINALITY, 1),
          new Shared("count", SqlStdOperatorTable.COUNT, 0, 1),
          new Shared("sum", SqlStdOperatorTable.SUM, 1),
          new Shared("avg", SqlStdOperatorTable.AVG, 1),
          new Shared("min", SqlStdOperatorTable.MIN, 1),
          new Shared("max", SqlStdOperatorTable.MAX, 1),
          new Shared("bool_or", SqlStdOperatorTable.SOME, 1),
          new Shared("bool_and", SqlStdOperatorTable.EVERY, 1),
          new Shared("stddev_samp", SqlStdOperatorTable.STDDEV_SAMP, 1),
          new Shared("stddev_pop", SqlStdOperatorTable.STDDEV_POP, 1),
          new Shared("var_samp", SqlStdOperatorTable.VAR_SAMP, 1),
          new Shared("var_pop", SqlStdOperatorTable.VAR_POP, 1),
          new Shared("any_value", SqlStdOperatorTable.ANY_VALUE, 1),
          new Shared("string_agg", SqlStdOperatorTable.LISTAGG, 2),
          new Shared("grouping", SqlStdOperatorTable.GROUPING, 1, Integer.MAX_VALUE),
          new Shared("row_number", SqlStdOperatorTable.ROW_NUMBER, 0),
          new Shared("rank", SqlStdOperatorTable.RANK, 0),
          new Shared("dense_rank", SqlStdOperatorTable.DENSE_RANK, 0),
          new Shared("percent_rank", SqlStdOperatorTable.PERCENT_RANK, 0),
          new Shared("cume_dist", SqlStdOperatorTable.CUME_DIST, 0),
          new Shared("ntile", SqlStdOperatorTable.NTILE, 1),
          new Shared("lead", SqlStdOperatorTable.LEAD, 1, 3),
          new Shared("lag", SqlStdOperatorTable.LAG, 1, 3),
          new Shared("first_value", SqlStdOperatorTable.FIRST_VALUE, 1),
          new Shared("last_value", SqlStdOperatorTable.LAST_VALUE, 1),
          new Shared("nth_value", SqlStdOperatorTable.NTH_VALUE, 2));

  /** The parts of a date that both count alike, by the catalog's name for each. */
  static final Map<String, TimeUnitRange> DATE_PARTS =
      Map.of(
          "extract.year", TimeUnitRange.YEAR,
          "extract.quarter", TimeUnitRange.QUARTER,
          "extract.month", TimeUnitRange.MONTH,
          "extract.day", TimeUnitRange.DAY,
          "extract.hour", TimeUnitRange.HOUR,
          "extract.minute", TimeUnitRange.MINUTE);

  private SharedFunctions() {}

  static @Nullable SqlOperator operator(String name, int arity) {
    return ALL.stream()
        .filter(each -> each.name.equals(name) && each.takes(arity))
        .map(Shared::operator)
        .findFirst()
        .orElse(null);
  }

  static @Nullable String name(SqlOperator operator, int arity) {
    return ALL.stream()
        .filter(each -> each.operator.equals(operator) && each.takes(arity))
        .map(Shared::name)
        .findFirst()
        .orElse(null);
  }
}
