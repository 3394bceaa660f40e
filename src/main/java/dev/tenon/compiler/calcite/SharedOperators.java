package dev.tenon.compiler.calcite;

import dev.tenon.compiler.plan.Operator;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** The operators that the plan and Calcite both have. */
final class SharedOperators {
  private static final Map<Operator, SqlOperator> OPERATORS =
      Map.ofEntries(
          Map.entry(Operator.OR, SqlStdOperatorTable.OR),
          Map.entry(Operator.AND, SqlStdOperatorTable.AND),
          Map.entry(Operator.NOT, SqlStdOperatorTable.NOT),
          Map.entry(Operator.EQ, SqlStdOperatorTable.EQUALS),
          Map.entry(Operator.NE, SqlStdOperatorTable.NOT_EQUALS),
          Map.entry(Operator.LT, SqlStdOperatorTable.LESS_THAN),
          Map.entry(Operator.LE, SqlStdOperatorTable.LESS_THAN_OR_EQUAL),
          Map.entry(Operator.GT, SqlStdOperatorTable.GREATER_THAN),
          Map.entry(Operator.GE, SqlStdOperatorTable.GREATER_THAN_OR_EQUAL),
          Map.entry(Operator.NULL_SAFE_EQ, SqlStdOperatorTable.IS_NOT_DISTINCT_FROM),
          Map.entry(Operator.IS_NULL, SqlStdOperatorTable.IS_NULL),
          Map.entry(Operator.IS_NOT_NULL, SqlStdOperatorTable.IS_NOT_NULL),
          Map.entry(Operator.PLUS, SqlStdOperatorTable.PLUS),
          Map.entry(Operator.MINUS, SqlStdOperatorTable.MINUS),
          Map.entry(Operator.TIMES, SqlStdOperatorTable.MULTIPLY),
          Map.entry(Operator.NEGATE, SqlStdOperatorTable.UNARY_MINUS),
          Map.entry(Operator.COALESCE, SqlStdOperatorTable.COALESCE));

  /** For integers: these fail where the others wrap around. */
  private static final Map<Operator, SqlOperator> CHECKED =
      Map.of(
          Operator.PLUS,
          SqlStdOperatorTable.CHECKED_PLUS,
          Operator.MINUS,
          SqlStdOperatorTable.CHECKED_MINUS,
          Operator.TIMES,
          SqlStdOperatorTable.CHECKED_MULTIPLY,
          Operator.NEGATE,
          SqlStdOperatorTable.CHECKED_UNARY_MINUS);

  private static final Map<SqlKind, Operator> BY_KIND =
      Stream.concat(OPERATORS.entrySet().stream(), CHECKED.entrySet().stream())
          .collect(Collectors.toMap(entry -> entry.getValue().getKind(), Map.Entry::getKey));

  private SharedOperators() {}

  static SqlOperator toCalcite(Operator op) {
    Operator plain = op.isNullSafe() ? Operator.NULL_SAFE_EQ : op.isEquality() ? Operator.EQ : op;
    return Objects.requireNonNull(OPERATORS.get(plain));
  }

  static SqlOperator checked(Operator op) {
    return Objects.requireNonNull(CHECKED.get(op));
  }

  static @Nullable Operator fromCalcite(SqlKind kind) {
    return BY_KIND.get(kind);
  }
}
